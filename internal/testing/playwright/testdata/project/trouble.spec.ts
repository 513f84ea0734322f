import { test, expect } from "pagereel/playwright";

test.use({ recordEnd: false });
test.beforeEach(({ page }) => page.goto("/"));

// A picture that never comes keeps the recording waiting, for the trouble to meet it.
const stall = () => void (document.body.appendChild(new Image()).src = "/never");

test("closes", async ({ page, reel }) => {
  await page.evaluate(stall);
  const recording = expect(reel.checkpoint("closing")).rejects.toThrow(/"closing" was not recorded: .*closed/);
  await page.close();
  await recording;
});

test("navigates", async ({ page, reel }) => {
  await page.evaluate(stall);
  await page.evaluate(() => void setTimeout(() => location.reload(), 500));
  await expect(reel.checkpoint("leaving")).rejects.toThrow(/navigated while it was being recorded/);
});

test("asks", async ({ page, reel }) => {
  const asked = page.waitForEvent("dialog");
  const answer = page.evaluate(() => confirm("Sure?"));
  const dialog = await asked;
  await expect(reel.checkpoint("asking")).rejects.toThrow(/dialog is open/);
  await dialog.accept();
  expect(await answer).toBe(true);
});

test("ends with its checkpoint still to write", async ({ page, reel }) => {
  await reel.checkpoint("last");
  await page.close();
});

test("blocks a picture", async ({ page, reel }) => {
  await page.route("**/blocked.png", (route) => route.abort());
  await page.route("**/refused.png", (route) => route.fulfill({ status: 500 }));
  await page.evaluate(() => document.body.insertAdjacentHTML("afterbegin", "<img src=/blocked.png width=80 height=80><img src=/refused.png width=80 height=80>"));
  await reel.expectClean("blocked");
});

test("has a passing fault", async ({ page, reel }) => {
  await page.evaluate(() => {
    const { style } = document.querySelector("h1")!;
    style.color = "#fff";
    setTimeout(() => (style.color = ""), 900);
  });
  await reel.expectClean("passing");
});

test("has lasting faults", async ({ page, reel }) => {
  test.fail();
  await page.evaluate(() => {
    void fetch("/never");
    document.querySelector("h1")!.style.color = "#fff";
    document.body.insertAdjacentHTML("afterbegin", "<img src=/missing.png width=80 height=80><div id=veil style='position:fixed;inset:0'></div>");
  });
  await reel.expectClean("lasting");
});
