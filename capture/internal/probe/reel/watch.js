// Collects what the page does between two reads.

/**
 * @typedef {object} PageEvent
 * @property {number} at performance.now()
 * @property {string} type
 * @property {string} [name]
 * @property {string} [text]
 * @property {string} [url]
 * @property {string} [source]
 * @property {number} [value]
 * @property {Node | null} [node]
 * @property {(Node | null)[]} [nodes]
 * @property {number[]} [rects]
 * @property {string[]} [flags]
 * @property {Event} [input] read late, once the page has had its chance to prevent it
 */

// Past this many mutated elements between two drains, the rest are only counted.
const MAX_MUTATED = 200;
const MAX_ADDED = 5;
const MAX_QUEUED = 5000;
// The text of these is not laid out as a page's own is.
const UNLAID_TEXT = "style, script, textarea, option, svg *";
const MAX_TICKING = 50;
const MAX_TICKING_TEXT = 200;

const activity = {
  /** Counts mutations; equal counts mean an untouched tree. */
  mutations: 0,
  /** Counts those mutations that changed only the digits of a text, as a clock does. */
  ticks: 0,
  /**
   * The elements that have ticked since the last full snapshot.
   * @type {Set<Element>}
   */
  ticking: new Set(),
  /** Counts loads, inputs and scrolls, which change a page without mutating it. */
  stirs: 0,
  dropped: 0,
  /** @type {PageEvent[]} */
  queue: [],
  /** @type {Map<Node | null, Map<string, PageEvent>>} */
  tallies: new Map(),
  /** @type {Set<Element>} */
  scrolled: new Set(),
};

/** @param {PageEvent} event */
function noteEvent(event) {
  if (activity.queue.length < MAX_QUEUED) activity.queue.push(event);
  else activity.dropped++;
  return event;
}

/**
 * Counts a frequent event into one row for its node.
 * @param {Node | null} node
 * @param {string} type
 * @param {string} name
 * @param {string} text
 * @returns {PageEvent}
 */
function tallyEvent(node, type, name, text) {
  if (node && type === "mutation" && !activity.tallies.has(node) && activity.tallies.size >= MAX_MUTATED) {
    return tallyEvent(null, type, "more", "");
  }
  const own = activity.tallies.get(node) ?? new Map();
  const key = `${type} ${name} ${text}`;
  const event = own.get(key) ?? noteEvent({ at: performance.now(), type, name, text, node, nodes: [], value: 0 });
  event.value++;
  activity.tallies.set(node, own.set(key, event));
  return event;
}

/** Counts the mutations that can have changed the tree, its styles or its words. */
const reshapings = () => activity.mutations - activity.ticks;

/**
 * Whether a mutation left a short text as it was, but for the values of its digits. One more digit may no longer fit.
 * @param {MutationRecord} record
 */
function isTick({ type, target, oldValue, addedNodes, removedNodes }) {
  /** @type {(before: string | null, after: string | null) => boolean} */
  const alike = (before, after) => !!before && !!after && after.length <= MAX_TICKING_TEXT && /\d/.test(after) && before.replace(/\d/g, "0") === after.replace(/\d/g, "0");
  const parent = type === "characterData" ? realParentOf(target) : target;
  if (!parent || nodeTypeOf(parent) !== Node.ELEMENT_NODE || ownerOf(parent) !== document || matchesSelector(/** @type {Element} */ (parent), UNLAID_TEXT)) return false;
  if (type === "characterData") return nodeTypeOf(target) === Node.TEXT_NODE && alike(oldValue, target.nodeValue);
  const [added, removed] = [addedNodes[0], removedNodes[0]];
  if (!added || !removed || addedNodes.length + removedNodes.length > 2 || realChildrenOf(target).length > 1) return false;
  return nodeTypeOf(added) === Node.TEXT_NODE && nodeTypeOf(removed) === Node.TEXT_NODE && alike(removed.nodeValue, added.nodeValue);
}

/** @param {MutationRecord[]} records */
function noteMutations(records) {
  for (const record of records) {
    const { target, type, attributeName } = record;
    const isElement = nodeTypeOf(target) === Node.ELEMENT_NODE;
    if (attributeName && record.oldValue === Element.prototype.getAttribute.call(target, attributeName)) continue;
    activity.mutations++;
    const node = isElement ? target : (/** @type {ShadowRoot} */ (target).host ?? flatParent(target));
    if (type !== "attributes" && activity.ticking.size < MAX_TICKING && isTick(record)) {
      activity.ticks++;
      activity.ticking.add(/** @type {Element} */ (isElement ? target : realParentOf(target)));
    }
    const name = { attributes: "attribute", childList: "children", characterData: "text" }[type];
    const { nodes } = tallyEvent(node, "mutation", name, attributeName ?? "");
    for (const added of record.addedNodes) {
      if (nodeTypeOf(added) === Node.ELEMENT_NODE && nodes && nodes.length < MAX_ADDED) nodes.push(added);
    }
  }
}

const mutationObserver = new MutationObserver(noteMutations);
/** @type {WeakSet<Node>} */
const watchedRoots = new WeakSet();

/** @param {Event} event */
function receiverOf(event) {
  const node = /** @type {Node} */ (event.composedPath()[0]);
  return "nodeType" in node && nodeTypeOf(node) === Node.ELEMENT_NODE ? /** @type {Element} */ (node) : null;
}

const listening = new AbortController();

/** @type {(target: EventTarget, type: string, listener: (event: Event) => unknown) => void} */
const listenTo = (target, type, listener) => target.addEventListener(type, listener, { capture: true, passive: true, signal: listening.signal });

/**
 * These events do not leave their shadow tree, so each root needs its own listeners.
 * @param {Document | ShadowRoot} root
 */
function listenInRoot(root) {
  for (const type of ["load", "error", "scroll", "toggle", "slotchange", "loadedmetadata"]) listenTo(root, type, () => activity.stirs++);
  listenTo(root, "error", (event) => {
    const el = /** @type {HTMLImageElement & HTMLLinkElement | null} */ (receiverOf(event));
    if (el) noteEvent({ at: performance.now(), type: "load-error", name: el.localName, node: el, url: String(el.currentSrc || el.src || el.href || "") });
  });
  listenTo(root, "scroll", (event) => {
    const el = receiverOf(event);
    if (el) activity.scrolled.add(el);
    tallyEvent(el, "scroll", "", "");
  });
}

/** @param {Document} doc */
function listenInDocument(doc) {
  for (const name of ["pointerdown", "click", "wheel", "keydown", "submit"]) {
    listenTo(doc.defaultView ?? doc, name, (input) => noteEvent({ at: performance.now(), type: "input", name, node: receiverOf(input), input }));
  }
  listenTo(doc, "focusin", (event) => noteEvent({ at: performance.now(), type: "focus", node: receiverOf(event) }));
  listenTo(doc, "securitypolicyviolation", (event) => {
    const { effectiveDirective, blockedURI, sourceFile, disposition } = /** @type {SecurityPolicyViolationEvent} */ (event);
    noteEvent({ at: performance.now(), type: "csp-violation", name: effectiveDirective, url: blockedURI, source: sourceFile, flags: [disposition], node: receiverOf(event) });
  });
  listenTo(doc.fonts, "loadingdone", () => {
    activity.stirs++;
    noteEvent({ at: performance.now(), type: "fonts-loaded" });
  });
}

/**
 * Starts watching the roots that are new.
 * @param {Census} census
 */
function watchRoots(census) {
  for (const root of census.roots) {
    if (watchedRoots.has(root)) continue;
    watchedRoots.add(root);
    activity.mutations++;
    mutationObserver.observe(root, { subtree: true, childList: true, attributes: true, attributeOldValue: true, characterData: true, characterDataOldValue: true });
    if (root === document) continue;
    listenInRoot(root);
    if (root.nodeType === Node.DOCUMENT_NODE) listenInDocument(/** @type {Document} */ (root));
  }
}

/** @typedef {PerformanceEntry & {value: number, hadRecentInput: boolean, sources: {node: Node | null, previousRect: DOMRect, currentRect: DOMRect}[]}} LayoutShift */

/** @param {PerformanceEntryList} entries */
function noteShifts(entries) {
  for (const shift of /** @type {LayoutShift[]} */ (entries)) {
    noteEvent({
      at: Math.min(shift.startTime, performance.now()),
      type: "layout-shift",
      value: shift.value,
      flags: shift.hadRecentInput ? ["recent-input"] : [],
      nodes: shift.sources.map(({ node }) => (node?.nodeType === Node.TEXT_NODE ? flatParent(node) : node)),
      rects: shift.sources.flatMap((s) => [s.previousRect, s.currentRect]).flatMap((r) => [r.x, r.y, r.width, r.height]),
    });
  }
}

const shiftObserver = new PerformanceObserver((list) => noteShifts(list.getEntries()));

function startWatching() {
  shiftObserver.observe({ type: "layout-shift", buffered: true });
  listenInRoot(document);
  listenInDocument(document);
  // The parser's own insertions are not the page changing.
  listenTo(document, "DOMContentLoaded", () => watchRoots(takeCensus()));
}

/** Hands over the events since the last drain. */
function drainEvents() {
  noteMutations(mutationObserver.takeRecords());
  noteShifts(shiftObserver.takeRecords());
  const now = performance.now();
  const events = activity.queue.map(({ at, node, nodes, input, flags, ...rest }) => ({
    ...rest,
    agoMs: now - at,
    node: handleOf(node),
    nodes: nodes?.map(handleOf),
    flags: input?.defaultPrevented ? ["prevented"] : flags,
  }));
  activity.queue = [];
  activity.tallies.clear();
  return { events, dropped: activity.dropped, mutations: activity.mutations };
}

/** Resolves as a frame begins; the next call into the page runs after its layout. */
function nextFrame() {
  return new Promise((resolve) => {
    frameWaiters.push(resolve);
    // A borrowed tab in the background draws no frame, and must not be woken.
    if (borrowed && document.hidden) releaseFrameWaiters();
    else lastFrameRequest = requestAnimationFrame(releaseFrameWaiters);
  });
}

let lastFrameRequest = 0;

/** Whether the page may have asked for a frame since nextFrame did. The requests of a document are numbered in one series. */
function awaitsFrame() {
  const [before, request] = [lastFrameRequest, requestAnimationFrame(() => {})];
  cancelAnimationFrame(request);
  lastFrameRequest = request;
  return request !== before + 1 || window.length > 0;
}

/** @type {((value: null) => void)[]} */
const frameWaiters = [];

/** Also called by the recorder when no frame comes, as while a view transition holds rendering. */
function releaseFrameWaiters() {
  for (const resolve of frameWaiters.splice(0)) resolve(null);
}

let drawnActivity = -1;

/**
 * Lets a frame be drawn, and drains the events.
 * Layout shifts are only reported from frame to frame.
 * @param {"always" | "if-stirred" | "never"} frame
 */
async function tick(frame) {
  noteMutations(mutationObserver.takeRecords());
  const stirred = drawnActivity !== activity.mutations + activity.stirs;
  if (frame === "always" || (frame === "if-stirred" && stirred)) {
    await nextFrame();
    drawnActivity = activity.mutations + activity.stirs;
  }
  return { ...drainEvents(), fontsReady: document.fonts.status === "loaded", scrollY, originMs: performance.timeOrigin, nowMs: Date.now() };
}

/** Resolves after the page's own idle callbacks, or soon on a page that is never idle. */
function nextIdle() {
  return new Promise((resolve) => requestIdleCallback(() => resolve(null), { timeout: 100 }));
}
