const { test: base, mergeTests } = require("@playwright/test");
const { test: reelTest, expect } = require("pagereel/playwright");

const team = base.extend({
  shop: async ({ page }, use) => {
    await page.goto("/");
    await use(page);
  },
});
const test = mergeTests(team, reelTest);

test("has a fixture of its own", async ({ shop, reel }) => {
  await shop.fill("#password", "tr0ub4dor-and-3");
  await shop.locator("#password").evaluate((field) => field.replaceWith(`You typed ${field.value}`));
  const [popup] = await Promise.all([shop.waitForEvent("popup"), shop.evaluate(() => void open("/about"))]);
  await reel.checkpoint("popup", { page: popup });
  await expect(popup.locator("h1")).toHaveText("About");
});

test("needs no page", () => expect(1).toBe(1));
