import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { test, expect } from "pagereel/playwright";

test.use({ recordEnd: false });

test("loses its store", async ({ page, reel }) => {
  await page.goto("/");
  await reel.expectClean("kept");
  const runs = `${process.env.PAGEREEL_STORE}/runs`;
  const captures = `${runs}/${readdirSync(runs).sort().at(-1)}/captures`;
  rmSync(captures, { recursive: true });
  writeFileSync(captures, "");
  await reel.checkpoint("lost");
  await expect(page).toHaveTitle("Shop");
});
