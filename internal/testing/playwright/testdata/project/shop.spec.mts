import { test, expect, type Page } from "pagereel/playwright";

const open = (page: Page) => page.getByRole("button", { name: "Cart" }).click();

test.beforeEach(({ page }) => page.goto(`/?order=${Math.random()}#/pay?token=${crypto.randomUUID()}`));

test.describe("cart", () => {
  test("opens", async ({ page, reel }) => {
    await reel.checkpoint("closed");
    await open(page);
    await reel.checkpoint("open");
    await reel.checkpoint("open");
    await expect(page.locator("#cart")).toBeVisible();
  });

  test("is clean at the second try", async ({ page, reel }, { retry }) => {
    if (!retry) {
      await open(page);
      await reel.checkpoint("first try");
      await reel.checkpoint("first try again");
    }
    expect(retry).toBe(1);
    await reel.expectClean();
  });
});

test("ends on a link", ({ page }) => page.evaluate(() => void setTimeout(() => (location.href = "/about"), 0)));
