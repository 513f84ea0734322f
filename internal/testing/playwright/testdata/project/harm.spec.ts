import { test, expect } from "pagereel/playwright";

const state = () => JSON.stringify([
  scrollY, innerWidth, innerHeight, devicePixelRatio, matchMedia("(prefers-color-scheme: dark)").matches, matchMedia("(pointer: coarse)").matches,
  document.activeElement?.id, document.querySelector("input")?.selectionStart, document.documentElement.outerHTML, Object.keys(window), Date.now(),
  document.getAnimations().map((animation) => animation.playState), (window as any).heard,
]);

test("leaves the page as it was", async ({ page, reel }) => {
  await page.clock.install({ time: 0 });
  await page.goto("/");
  await page.clock.pauseAt(60_000);
  await page.getByRole("button", { name: "Cart" }).click();
  await page.fill("#note", "by the door");
  await page.evaluate(async () => {
    document.querySelector("h1")!.animate({ opacity: [1, 0.9] }, 9000);
    await new Promise((resolve) => (addEventListener("scroll", resolve), scrollTo(0, 40)));
    const heard = ((window as any).heard = [] as string[]);
    for (const type of ["scroll", "resize", "blur", "focus", "pointermove", "keydown", "visibilitychange"]) addEventListener(type, () => heard.push(type), true);
  });
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  const before = await page.evaluate(state);
  await reel.checkpoint("mid-flow");
  expect(await page.evaluate(state)).toBe(before);
  expect(requests).toEqual([]);
});
