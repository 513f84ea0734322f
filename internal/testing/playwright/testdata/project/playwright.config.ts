import { defineConfig, devices } from "@playwright/test";
import type { ReelOptions } from "pagereel/playwright";

const launchOptions = { executablePath: process.env.CHROMIUM, args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"] };

export default defineConfig<ReelOptions>({
  fullyParallel: true,
  workers: 2,
  reporter: [["json", { outputFile: "report.json" }], ["list"]],
  use: { baseURL: process.env.APP, launchOptions },
  projects: [
    { name: "desk", testMatch: /(shop|team|harm|trouble|unwritten)\.spec/, use: { recordEnd: true } },
    { name: "phone", testMatch: /harm/, use: { ...devices["Pixel 5"], colorScheme: "dark" } },
    { name: "other", testMatch: /other/ },
  ],
});
