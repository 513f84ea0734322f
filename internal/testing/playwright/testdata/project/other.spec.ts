import { test as base } from "pagereel/playwright";

// Chromium stands in, since the fixture goes by the name alone.
const test = base.extend({
  browserName: ["firefox", { scope: "worker" }],
  browser: [async ({ playwright, launchOptions }, use) => {
    const browser = await playwright.chromium.launch(launchOptions);
    await use(browser);
    await browser.close();
  }, { scope: "worker" }],
});

test("is in another browser", async ({ page, reel }) => {
  await page.goto("/");
  await reel.checkpoint("nothing");
});
