// What the driver calls.

/** @typedef {{role: string, name: string, path: string, selector: string, tag: string, href: string}} Wanted */

/**
 * Finds a control again. Its name must still match, so that a walk never clicks something it has not vetted.
 * @param {Reading} reading
 * @param {Wanted} wanted
 */
function findAgain(reading, wanted) {
  const tag = wanted.path.replace(/^.*\/|:\d+$/g, "");
  const loose = (/** @type {string} */ name) => name.replace(/\d+/g, "#");
  const nameOf = (/** @type {Part} */ part) => namesOf(reading, part)[0] ?? "";
  const sameLink = (/** @type {Part} */ part) => tag !== "a" || URL.parse(destinationOf(part, null))?.origin === URL.parse(wanted.href)?.origin;
  const candidates = reading.parts.filter((part) => part.tag === tag && isUsable(part));
  const inPlace = candidates.find((part) => part.path === wanted.path);
  if (inPlace && nameOf(inPlace) === wanted.name && sameLink(inPlace)) return inPlace;
  const namesakes = candidates.filter((part) => nameOf(part) === wanted.name && sameLink(part));
  if (namesakes.length === 1 && wanted.name) return namesakes[0];
  // Menus and dialogs are added to the body in the order in which they were first opened.
  const anyPortal = (/** @type {string} */ path) => path.replace(/^(html\/body\/[^/:]+):\d+(?=\/)/, "$1");
  const moved = namesakes.filter((part) => anyPortal(part.path) === anyPortal(wanted.path) && findAround(part, (outer) => outer.floating));
  return namesakes.find((part) => uniqueSelector(reading, part.el) === wanted.selector) ?? (moved.length === 1 ? moved[0] : undefined) ??
    (inPlace && loose(nameOf(inPlace)) === loose(wanted.name) && sameLink(inPlace) ? inPlace : undefined);
}

/**
 * A point of the top viewport at which a click reaches the control and no other.
 * @param {Reading} reading
 * @param {Part} part
 */
function clickPoint(reading, part) {
  const doc = part.el.ownerDocument;
  const labels = [.../** @type {HTMLInputElement} */ (part.el).labels ?? []];
  const core = coreOf(part);
  // A rim is the bare box: an icon beside the core may have a delegated handler.
  const isBesideRim = (/** @type {Part} */ at) => !!core && (at === core || !findAround(core, (outer) => outer === at));
  const isOther = (/** @type {Part} */ at) => isBesideRim(at) || ((!!markupRole(at.el) || (heard.has(at.el) && !markupRole(part.el))) && textOfPart(at) !== textOfPart(part));
  const isOwn = (/** @type {Part} */ at) => at === part || labels.some((label) => label === at.el);
  for (const rect of [part, ...childParts(part)].flatMap((at) => [...at.el.getClientRects()]).slice(0, 6)) {
    for (const [across, down] of [[0.5, 0.5], [0.15, 0.5], [0.85, 0.5], [0.5, 0.15], [0.5, 0.85], [0.04, 0.1]]) {
      const [x, y] = [rect.left + rect.width * across, rect.top + rect.height * down];
      const receiver = findAround(partAt(reading, doc, x, y), (at) => isOwn(at) || isOther(at));
      const point = receiver && isOwn(receiver) && inTopViewport(reading, doc, x, y);
      if (point) return point;
    }
  }
  return undefined;
}

/**
 * @param {Reading} reading
 * @param {Document} doc
 * @param {number} x
 * @param {number} y
 * @returns {{x: number, y: number} | undefined}
 */
function inTopViewport(reading, doc, x, y) {
  const frame = doc.defaultView?.frameElement;
  if (!frame) return { x, y };
  const { left, top } = frame.getBoundingClientRect();
  const style = getComputedStyle(frame);
  const [outerX, outerY] = [x + left + frame.clientLeft + parseFloat(style.paddingLeft), y + top + frame.clientTop + parseFloat(style.paddingTop)];
  return partAt(reading, frame.ownerDocument, outerX, outerY)?.el === frame ? inTopViewport(reading, frame.ownerDocument, outerX, outerY) : undefined;
}

/**
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @param {string} value
 */
function setFieldValue(field, value) {
  field.value = value;
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true, composed: type === "input" }));
}

/**
 * The words that CSS draws around an element, as tooltips without markup do.
 * @param {Element} el
 */
function generatedText(el) {
  return ["::before", "::after"].map((pseudo) => getComputedStyle(el, pseudo))
    .filter((style) => style.content.startsWith('"') && style.display !== "none" && style.visibility === "visible" && style.opacity !== "0")
    .map((style) => style.content).join(" ");
}

// A stored value longer than this may be a token that the server has since replaced, so it is never put back.
const SETTING_LENGTH = 32;

/** The keys of local and session storage, with their values where those are short. */
function storedSettings() {
  return [localStorage, sessionStorage].map((store) => Object.fromEntries(Object.entries(store).map(([key, value]) => [key, value.length > SETTING_LENGTH ? null : value])));
}

/**
 * Puts storage back as it was, and gives the page an address that no load will take for a reload or a change of fragment.
 * @param {Record<string, string | null>[] | null} settings
 */
function leavePage(settings) {
  if (!/^https?:$/.test(location.protocol)) return;
  [localStorage, sessionStorage].forEach((store, i) => {
    const saved = settings?.[i] ?? {};
    for (const key of Object.keys(store)) if (!Object.hasOwn(saved, key)) store.removeItem(key);
    for (const [key, value] of Object.entries(saved)) if (value !== null) store.setItem(key, value);
  });
  history.replaceState(null, "", `${location.origin}${location.pathname}?pagereel-leaving`);
}

function historyEntry() {
  const entry = /** @type {any} */ (globalThis).navigation?.currentEntry;
  return { id: String(entry?.id), index: Number(entry?.index), url: location.href, state: history.state };
}

const STEP_ROWS = 300;
const IDLE_ROWS = 3000;

class WalkProbe {
  constructor() {
    /** That of the latest glance. */
    this.reading = emptyReading();
    /** The page before the pointer came near the target. */
    this.rest = this.reading;
    /** @type {Part | undefined} */
    this.target = undefined;
    /** @type {Watch | undefined} */
    this.watching = undefined;
    this.generated = "";
    /** @type {((after: Reading) => string) | undefined} */
    this.unreached = undefined;
    this.entry = historyEntry();
    /** @type {object[]} */
    this.listening = [];
    /** @type {Map<string, number>} The controls that the driver has been sent, with their numbers. */
    this.sent = new Map();
    /** @type {Map<string, number>} */
    this.numbersByText = new Map();
    /** @type {WeakMap<object, number>} */
    this.numbers = new WeakMap();
  }

  /**
   * Returns the selectors that the browser cannot parse.
   * @param {string[]} selectors
   */
  invalid(selectors) {
    return selectors.filter((selector) => {
      try {
        document.createDocumentFragment().querySelector(selector);
        return false;
      } catch {
        return true;
      }
    });
  }

  /**
   * Reads the page and returns a digest of it, so that a screen seen before need not be described again.
   * @param {boolean} still As for present.
   */
  glance(still) {
    this.reading = this.present(still);
    // Whether a field is filled shows in the digest, but not what it holds.
    const state = (/** @type {Part} */ part) => (part.tag === "select" ? part.value : part.value.slice(0, 13).replace(/^(\S+ \S+ ).+/, "$1x"));
    const lines = this.reading.parts.map((part) => `${part.path}${part.shown}${part.text}${state(part)}${Object.values(part.attrs)}`);
    const headings = this.reading.parts.filter(isHeadingPart).map((part) => shorten(textOfPart(part), 200)).filter(Boolean);
    return { digest: reel.hashText(location.href + lines.join("\n")), url: location.href, title: document.title, headings };
  }

  /**
   * The page as it is now.
   * @param {boolean} still It has had neither time nor input since it was last read.
   */
  present(still) {
    return still && latestReading.parts.length ? latestReading : readScreen();
  }

  /**
   * Takes the page's pointer listeners.
   * @param {string[][]} listeners
   * @param {object[]} targets
   */
  hear(listeners, targets) {
    for (const target of this.listening) heard.delete(target);
    targets.forEach((target, i) => target && heard.set(target, listeners[i]));
    this.listening = targets;
  }

  /**
   * Describes the screen of the latest glance. Controls go by number, and only those that are new are sent.
   * @param {string[]} declared
   * @param {string} only
   * @param {number} known How many controls the driver has kept.
   */
  describe(declared, only, known) {
    if (known !== this.sent.size) this.sent.clear();
    const first = this.sent.size;
    /** @type {object[]} */
    const fresh = [];
    const numbers = describeControls(this.reading, declared, only).map(({ control, place }) => {
      const key = `${this.numberOf(control)}${JSON.stringify(place)}`;
      if (!this.sent.has(key)) this.sent.set(key, first + fresh.push({ ...control, ...place }) - 1);
      return this.sent.get(key);
    });
    const [page] = this.reading.parts;
    return { text: page ? textOfPart(page).slice(0, 100000).toWellFormed() : "", ids: stableIDs(), first, fresh, numbers };
  }

  /**
   * A number that equal descriptions share.
   * @param {object} control
   */
  numberOf(control) {
    if (!this.numbers.has(control)) {
      const text = JSON.stringify(control);
      if (!this.numbersByText.has(text)) this.numbersByText.set(text, this.numbersByText.size);
      this.numbers.set(control, this.numbersByText.get(text) ?? 0);
    }
    return this.numbers.get(control);
  }

  /**
   * Finds a control, and scrolls to it unless a click can reach it already.
   * @param {Wanted} wanted
   * @param {boolean} still As for present.
   */
  aim(wanted, still) {
    refuseTransitions();
    this.rest = this.present(still);
    const part = (this.target = findAgain(this.rest, wanted));
    if (!part) return { found: false };
    const field = /** @type {HTMLInputElement} */ (part.el);
    const point = clickPoint(this.rest, part);
    const state = { found: true, disabled: field.matches(":disabled, [aria-disabled=true]"), refused: ["submit", "image"].includes(field.type) && isRefused(field) };
    let scrollY = 0;
    for (let /** @type {Part | null} */ at = part; at; at = at.parent) scrollY += Number(at.scroll.split(",")[1] ?? 0);
    if (point) return { ...state, ...point, scrollY, reachable: true };
    part.el.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
    const { left, top } = part.el.getBoundingClientRect();
    const scrolled = left !== part.rect.left || top !== part.rect.top || part.el.ownerDocument !== document;
    return { ...state, scrolled, scrollY, ...(scrolled ? {} : obstructedPoint(this.rest, part)) };
  }

  /**
   * Touches a point of the target, and returns whether a click is to follow.
   * @param {number} x
   * @param {number} y
   */
  async touch(x, y) {
    const hit = partAt(this.watching?.latest ?? this.rest, document, x, y);
    if (!hit || hit.tag === "iframe") return true;
    // What the touch has brought under the finger is not vetted.
    return (await touchAt(hit.el, x, y)) && isStillAt(hit.el, this.target?.el, x, y);
  }

  /**
   * Starts to watch, and returns what changed since aim.
   * @param {"idle" | "rest" | "approached"} from
   * @param {boolean} still As for present.
   */
  watch(from, still) {
    this.watching?.end();
    if (from === "idle") this.target = undefined;
    const baseline = from === "rest" ? this.rest : this.present(still);
    if (this.target) this.entry = historyEntry();
    this.watching = new Watch(baseline, this.target);
    this.generated = this.target ? generatedText(this.target.el) : "";
    this.unreached = this.target && followPromise(baseline, this.target);
    return from === "approached" ? this.since(baseline) : [];
  }

  /** Returns what the watch has seen, or null in a document that came later. */
  changes() {
    if (!this.watching) {
      // The driver takes the page as read.
      readScreen();
      return null;
    }
    const rows = this.watching.changes(this.target ? STEP_ROWS : IDLE_ROWS);
    const generated = this.target?.el.isConnected ? generatedText(this.target.el) : this.generated;
    if (this.target && generated !== this.generated) {
      rows.push({ ...changeRow({ part: this.target, facet: "text", before: this.generated, after: generated }, this.target, false), traits: [], drawnByCSS: true, times: 1 });
    }
    return rows;
  }

  /** Ends the page's transitions and lets a frame be drawn. It returns whether there were any. */
  async hurry() {
    const finished = [...new Set([document, ...(this.watching?.latest ?? this.rest).roots])].map(finishRunning);
    await reel.nextFrame();
    return finished.includes(true);
  }

  /** What became of the click that is being watched. */
  clickFate() {
    return {
      cancelled: !!this.watching?.inputs.some((event) => event.type === "click" && event.defaultPrevented),
      wroteHistory: historyEntry().id !== this.entry.id,
      unreached: (this.watching && this.unreached?.(this.watching.latest)) ?? "",
    };
  }

  /** Whether the latest input went back through the history. */
  wentBack() {
    return historyEntry().index < this.entry.index;
  }

  /** Tells the page's router that the address is again what it was before the latest input. history.back() would stop virtual time. */
  turnBack() {
    const { url, state } = this.entry;
    const left = new URL(location.href);
    history.replaceState(state, "", url);
    dispatchEvent(new PopStateEvent("popstate", { state }));
    if (left.hash !== location.hash) dispatchEvent(new HashChangeEvent("hashchange", { oldURL: left.href, newURL: url }));
  }

  /** Ends the watch. */
  unwatch() {
    this.watching?.end();
    this.watching = undefined;
  }

  blur() {
    focusedPart(this.watching?.latest ?? this.rest)?.el.blur();
  }

  /** Returns how the page differs from before the pointer came near. */
  residue() {
    return this.since(readScreen());
  }

  /** @param {Reading} reading */
  since(reading) {
    return limited(differences(this.rest, reading).map((difference) => ({ ...changeRow(difference, this.target, false), times: 1 })), STEP_ROWS);
  }

  /**
   * Chooses an option of the target, by value or else by label.
   * @param {string} wanted
   */
  choose(wanted) {
    const select = /** @type {HTMLSelectElement} */ (this.target?.el);
    const options = [...select.options];
    const option = options.find(({ value }) => value === wanted) ?? options.find(({ label }) => squeeze(label) === wanted);
    if (option) setFieldValue(select, option.value);
    return !!option;
  }

  /**
   * Gives the target a value. It returns true where the driver must type it, now that the field has the focus.
   * @param {string} value
   */
  prepare(value) {
    const target = /** @type {Part} */ (this.target);
    const field = /** @type {HTMLInputElement} */ (hiddenFieldOf(this.rest, target) ?? target.el);
    if (target.tag === "select") {
      this.choose(value);
    } else if (field.type === "checkbox" || field.type === "radio") {
      if (field.checked === /^(false|off|no|0|)$/i.test(value)) field.click();
    } else if (/date|time|month|week|range|color/.test(field.type ?? "") || value === "") {
      setFieldValue(field, value);
    } else {
      field.focus();
      if (isFormField(target)) field.select();
      else field.ownerDocument.getSelection()?.selectAllChildren(field);
      return true;
    }
    return false;
  }
}

// A transition between pages holds back every frame until real time catches up with the page's clock.
const noTransitions = new CSSStyleSheet();
noTransitions.replaceSync("@view-transition { navigation: none }");

/** A page may replace its list of sheets, so this is repeated before each input. */
function refuseTransitions() {
  if (!document.adoptedStyleSheets.includes(noTransitions)) document.adoptedStyleSheets.push(noTransitions);
}
refuseTransitions();

Object.assign(globalThis, { walker: Object.assign(new WalkProbe(), { clickAside, storedSettings, leavePage, redaction }) });
