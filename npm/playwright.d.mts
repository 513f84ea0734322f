export * from "./playwright.js";
export { test, test as default } from "./playwright.js";
