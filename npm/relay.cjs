// Carries a worker's requests, and the DevTools sessions of its pages, to one pagereel process.
// A frame is a channel's name, a space, JSON and a zero byte. The channel "-" is for requests.

const { spawn } = require("node:child_process");
const { once } = require("node:events");
const { binary } = require("./suite.cjs");

const EVENTS = [
  "Inspector.targetCrashed", "Runtime.consoleAPICalled", "Runtime.exceptionThrown", "Runtime.bindingCalled",
  ...["requestWillBeSent", "responseReceived", "responseReceivedExtraInfo", "dataReceived", "loadingFinished", "loadingFailed"].map((name) => `Network.${name}`),
  ...["Created", "HandshakeResponseReceived", "Closed"].map((name) => `Network.webSocket${name}`),
  ...["frameStartedLoading", "frameStoppedLoading", "frameNavigated", "navigatedWithinDocument", "domContentEventFired", "loadEventFired"].map((name) => `Page.${name}`),
  "Page.javascriptDialogOpening", "Page.javascriptDialogClosed",
];

/** @typedef {{error?: string, read?: number, dir?: string, ok?: boolean, doubtful?: boolean, text?: string, pictures?: {name: string, jpeg: string}[]}} Reply */

class Relay {
  /** @type {import("node:child_process").ChildProcessWithoutNullStreams | undefined} */
  #child;
  /** @type {Map<number, (reply: Reply) => void>} */
  #waiting = new Map();
  /** @type {Map<string, import("@playwright/test").CDPSession>} */
  #sessions = new Map();
  #lastID = 0;
  #failure = "";
  #cwd = process.cwd();
  #args;

  /** @param {string[]} args */
  constructor(args) {
    this.#args = args;
  }

  /**
   * @param {object} request
   * @returns {Promise<Reply>}
   */
  async ask(request) {
    const id = ++this.#lastID;
    /** @type {Reply} */
    const reply = this.#failure ? { error: this.#failure } : await new Promise((resolve) => {
      this.#waiting.set(id, resolve);
      this.#send("-", { ...request, id });
    });
    if (reply.error) throw new Error(reply.error);
    return reply;
  }

  /**
   * Opens a channel to a page, which lasts until the page closes or `detach`.
   * @param {import("@playwright/test").Page} page
   */
  async attach(page) {
    const session = await page.context().newCDPSession(page);
    const channel = String(++this.#lastID);
    this.#sessions.set(channel, session);
    for (const method of EVENTS) session.on(/** @type {any} */ (method), (params) => this.#sessions.has(channel) && this.#send(channel, { method, params }));
    page.once("close", () => this.detach(channel));
    await this.ask({ do: "attach", page: channel });
    return channel;
  }

  /** @param {string} channel */
  async detach(channel) {
    const session = this.#sessions.get(channel);
    if (!this.#sessions.delete(channel)) return;
    // A page that has gone, or hangs, has nothing to detach.
    session?.detach().catch(() => {});
    await this.ask({ do: "detach", page: channel }).catch(() => {});
  }

  async close() {
    if (!this.#child || this.#failure) return;
    this.#child.stdin.end();
    await once(this.#child, "close");
  }

  /** @type {(channel: string, message: object) => void} */
  #send = (channel, message) => {
    (this.#child ??= this.#start()).stdin.write(`${channel} ${JSON.stringify(message)}\0`);
  };

  #start() {
    const child = spawn(binary, this.#args, { cwd: this.#cwd });
    let said = "";
    let unread = "";
    const fail = (/** @type {string} */ why) => {
      this.#failure ||= why;
      for (const resolve of this.#waiting.values()) resolve({ error: this.#failure });
    };
    child.on("error", (error) => fail(`${binary} did not start: ${error.message}`));
    child.on("close", (code, signal) => fail(said.trim().replace(/^pagereel: /, "") || `its process ended with ${code ?? signal}`));
    child.stdin.on("error", () => {});
    child.stderr.setEncoding("utf8").on("data", (text) => (said += text));
    child.stdout.setEncoding("utf8").on("data", (text) => {
      const frames = (unread + text).split("\0");
      unread = frames.pop() ?? "";
      for (const frame of frames) this.#receive(frame.slice(0, frame.indexOf(" ")), JSON.parse(frame.slice(frame.indexOf(" "))));
    });
    return child;
  }

  /** @type {(channel: string, message: any) => void} */
  #receive = (channel, { id, method, params, ...reply }) => {
    if (channel === "-") {
      this.#waiting.get(id)?.(reply);
      this.#waiting.delete(id);
      return;
    }
    this.#sessions.get(channel)?.send(method, params).then(
      (result) => this.#send(channel, { id, result }),
      (error) => (/has been closed/.test(error.message) ? this.detach(channel) : this.#send(channel, { id, error: { code: -32000, message: error.message } })),
    );
  };
}

module.exports = { Relay };
