// Playwright's own exports, with a `test` that has the fixture `reel`.

const playwright = require("@playwright/test");
const { Recorder } = require("./recorder.cjs");
const { Relay } = require("./relay.cjs");
const { suiteArguments } = require("./suite.cjs");

const suite = suiteArguments();

/** @typedef {import("./playwright").ReelOptions & {reel: import("./playwright").Reel, _reelRecorder: Recorder}} TestFixtures */

/** @type {import("@playwright/test").Fixtures<TestFixtures, {_reelRelay: Relay}, playwright.PlaywrightTestArgs, playwright.PlaywrightWorkerOptions>} */
const fixtures = {
  recordEnd: [process.env.PAGEREEL_RECORD_END === "1", { option: true }],

  // Playwright reads a fixture's needs from its first parameter, which must be a pattern.
  // eslint-disable-next-line no-empty-pattern
  _reelRelay: [async ({}, use) => {
    const relay = new Relay(suite);
    await use(relay);
    await relay.close();
  }, { scope: "worker", box: true }],

  _reelRecorder: [async ({ _reelRelay, browserName, recordEnd }, use, testInfo) => {
    const recorder = new Recorder(_reelRelay, browserName, testInfo);
    await use(recorder);
    await recorder.release(recordEnd);
  }, { auto: true, box: true }],

  // Only a session that is there before a page loads has its requests, and hooks load pages before a test asks for `reel`.
  page: async ({ page, recordEnd, _reelRecorder }, use) => {
    await _reelRecorder.attend(page);
    await use(page);
    if (recordEnd) await _reelRecorder.recordEnd(page);
  },

  reel: async ({ page, _reelRecorder }, use) => {
    await use({
      checkpoint: (name, options) => test.step(`reel.checkpoint ${name}`, () => _reelRecorder.checkpoint(options?.page ?? page, name), { box: true }),
      expectClean: (name = "clean", options) => test.step(`reel.expectClean ${name}`, () => _reelRecorder.expectClean(options?.page ?? page, name), { box: true }),
    });
  },
};

/** @type {typeof import("./playwright").test} */
const test = playwright.test.extend(fixtures);

module.exports = { ...playwright, __esModule: true, test, default: test };
