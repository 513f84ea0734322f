import fixtures from "./playwright.cjs";

export * from "@playwright/test";
export const test = fixtures.test;
export default test;
