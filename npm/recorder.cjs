// The checkpoints of one attempt at a test.

/** @typedef {import("@playwright/test").Page} Page */
/** @typedef {{name: string, watch?: boolean, ending?: boolean}} Checkpoint */

/** @type {Set<string>} */
const warnedOf = new Set();

class Recorder {
  /** @type {Map<Page, Promise<string>>} */
  #channels = new Map();
  /** @type {string[]} */
  #names = [];
  /**
   * The checkpoints that are written while the test goes on. Each gives its error, if it has one.
   * @type {Promise<unknown>[]}
   */
  #storing = [];
  #attended = false;
  #relay;
  #browserName;
  #testInfo;

  /**
   * @param {import("./relay.cjs").Relay} relay
   * @param {string} browserName
   * @param {import("@playwright/test").TestInfo} testInfo
   */
  constructor(relay, browserName, testInfo) {
    this.#relay = relay;
    this.#browserName = browserName;
    this.#testInfo = testInfo;
  }

  /**
   * Starts to log a page's requests. If that fails, only a checkpoint does.
   * @param {Page} page
   */
  async attend(page) {
    this.#attended = true;
    if (this.#browserName === "chromium") await this.#channelOf(page).catch(() => {});
  }

  /** @type {(page: Page, name: string) => Promise<void>} */
  checkpoint = async (page, name) => {
    if (!this.#canRecord()) return;
    const store = await this.#read(page, this.#next(name));
    this.#storing.push(store().then(() => null, (error) => error));
  };

  /** @type {(page: Page, name: string) => Promise<void>} */
  expectClean = async (page, name) => {
    if (!this.#canRecord()) return;
    const checkpoint = this.#next(name);
    const judge = async (/** @type {boolean} */ watch) => this.#relay.ask({ do: "judge", dirs: [await this.#record(page, { ...checkpoint, watch })] });
    const glance = await judge(false);
    if (glance.ok && !glance.doubtful) return;
    // As with Playwright's own assertions, what passes by itself is no failure.
    const { ok, doubtful, text, pictures = [] } = await judge(true);
    if (ok && doubtful) this.#warn(`the checkpoint "${checkpoint.name}" was still loading, so a suspected fault was left undecided`);
    if (ok) return;
    for (const { name, jpeg } of pictures) await this.#testInfo.attach(name, { body: Buffer.from(jpeg, "base64"), contentType: "image/jpeg" });
    throw new Error(`pagereel: the checkpoint "${checkpoint.name}" is not clean\n\n${text}`);
  };

  /**
   * Never fails the test, which was not written for it.
   * @param {Page} page
   */
  async recordEnd(page) {
    const ranOut = this.#testInfo.status !== "passed" && this.#testInfo.status !== "failed";
    if (ranOut || page.isClosed() || !this.#canRecord()) return;
    try {
      if (page.url() === "about:blank" && !(await page.evaluate("document.body?.firstChild != null"))) return;
      await this.#record(page, { ...this.#next("end"), ending: true });
    } catch (error) {
      this.#warn(/** @type {Error} */ (error).message.replace(/^pagereel: /, ""));
    }
  }

  /** @param {boolean} endWanted */
  async release(endWanted) {
    if (endWanted && !this.#attended && this.#testInfo.status !== "skipped") this.#warn("no end was recorded for a test that does not use Playwright's own `page`");
    await Promise.allSettled([...this.#channels.values()].map(async (channel) => this.#relay.detach(await channel)));
    const failure = (await Promise.all(this.#storing)).find(Boolean);
    if (failure) throw failure;
  }

  /** @param {Page} page */
  #channelOf(page) {
    const channel = this.#channels.get(page) ?? this.#relay.attach(page);
    this.#channels.set(page, channel);
    return channel;
  }

  #canRecord() {
    if (this.#browserName !== "chromium") this.#warn(`nothing was recorded or judged in ${this.#browserName}, since only Chromium can be`);
    return this.#browserName === "chromium";
  }

  /** @param {string} description */
  #warn(description) {
    const { annotations } = this.#testInfo;
    if (!annotations.some((each) => each.description === description)) annotations.push({ type: "pagereel", description });
    if (!warnedOf.has(description)) console.warn(`pagereel: ${description}`);
    warnedOf.add(description);
  }

  /** @param {string} name */
  #next(name) {
    if (typeof name !== "string" || !name.trim()) throw new Error("pagereel: a checkpoint needs a name, as in reel.checkpoint('cart open')");
    let unique = name;
    for (let n = 2; this.#names.includes(unique); n++) unique = `${name} (${n})`;
    const { project, titlePath, line, retry, repeatEachIndex } = this.#testInfo;
    return { project: project.name, test: titlePath, line, retry, repeat: repeatEachIndex, name: unique, index: this.#names.push(unique) - 1 };
  }

  /**
   * @param {Page} page
   * @param {Checkpoint} checkpoint
   */
  async #record(page, checkpoint) {
    const store = await this.#read(page, checkpoint);
    return store();
  }

  /**
   * Returns the rest of the work, which does not need the page.
   * @param {Page} page
   * @param {Checkpoint} checkpoint
   */
  async #read(page, checkpoint) {
    /** @type {(error: Error) => never} */
    const fail = (error) => {
      throw new Error(`pagereel: the checkpoint "${checkpoint.name}" was not recorded: ${error.message}`);
    };
    const { read } = await this.#channelOf(page).then((channel) => this.#relay.ask({ do: "read", page: channel, checkpoint })).catch(fail);
    return () => this.#relay.ask({ do: "store", read }).then(({ dir }) => dir, fail);
  }
}

module.exports = { Recorder };
