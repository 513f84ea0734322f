// Loads each page in a fresh context and runs every rule of axe-core on it.
// Run by Node as: node -e SOURCE -- BROWSER FLAG URL...
(async () => {
  const { require: load, process } = /** @type {any} */ (globalThis);
  const { source, version } = load("axe-core");
  const [executablePath, flag, ...urls] = process.argv.slice(1);
  const browser = await load("playwright-core").chromium.launch({ executablePath, args: [flag] });
  let runMs = 0;
  for (const url of urls) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, serviceWorkers: "block" });
    await page.goto(url);
    await page.evaluate(source);
    runMs += await page.evaluate("(async () => { const start = performance.now(); await axe.run(); return performance.now() - start; })()");
    await page.close();
  }
  await browser.close();
  console.log(JSON.stringify({ version, runMs }));
})();
