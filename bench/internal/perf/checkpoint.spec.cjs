// Times a checkpoint and a passing toHaveScreenshot in turn, and writes their medians to times.json.

const { writeFileSync } = require("node:fs");
const { test, expect } = require("pagereel/playwright");

const ROUNDS = 11;
const PAUSE_MS = 200;

test.use({ launchOptions: { executablePath: process.env.BROWSER, args: [process.env.BROWSER_FLAG] } });

test("checkpoint", async ({ page, reel }) => {
  await page.goto(process.env.PAGE, { waitUntil: "networkidle" });
  const works = { screenshotMs: () => expect(page).toHaveScreenshot("page.png", { maxDiffPixelRatio: 0.01 }), checkpointMs: () => reel.checkpoint("page") };
  const times = { screenshotMs: [], checkpointMs: [] };
  // The first round writes the baseline, and does not count.
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [name, work] of Object.entries(works)) {
      // A checkpoint is written after it returns, which must not slow the screenshot.
      await page.waitForTimeout(PAUSE_MS);
      const start = performance.now();
      await work();
      if (round) times[name].push(performance.now() - start);
    }
  }
  const medians = Object.entries(times).map(([name, all]) => [name, all.sort((a, b) => a - b)[ROUNDS >> 1]]);
  writeFileSync("times.json", JSON.stringify({ ...Object.fromEntries(medians), elements: await page.locator("*").count() }));
});
