// Decides how much of the page changed since its last full snapshot, and reads that much.

/**
 * @typedef {object} ReadRequest
 * @property {boolean} full read everything, whatever changed
 * @property {boolean} reread no input was sent since the last read
 * @property {number} target handle of the element under study, or -1 for the whole view
 * @property {boolean} topEdge sample the target along its top edge
 * @property {string[]} properties
 * @property {string[]} mediaQueries
 * @property {string[]} redact selectors
 * @property {number} maxElements
 */

const MAX_DEPTH = 1000;
const MAX_CHARACTERS = 50000000;
const MAX_RESTYLED = 40;
const MAX_TARGET_TEXTS = 5;
const STATES = {
  modal: ":modal", "popover-open": ":popover-open", hover: ":hover", "focus-visible": ":focus-visible",
  disabled: ":disabled", invalid: ":invalid", checked: ":checked:not(option)", selected: "option:checked",
};

const lastRead = { activity: "", result: "" };
let lastingAnimations = 0;
/** @type {{census: Census, mutations: number} | undefined} */
let lastCensus;

/** The latest census, unless the tree has mutated. Only a shadow root or a frame's document can be missing from it. */
function recentCensus() {
  noteMutations(mutationObserver.takeRecords());
  return lastCensus?.mutations === reshapings() ? lastCensus.census : takeCensus();
}

/** @param {string[]} mediaQueries */
function readMoment(mediaQueries) {
  const root = scrollingRoot();
  return {
    url: location.href, title: document.title,
    scrollX, scrollY, innerWidth, innerHeight,
    clientWidth: root.clientWidth, clientHeight: root.clientHeight, scrollWidth: root.scrollWidth, scrollHeight: root.scrollHeight,
    screenWidth: screen.width, scale: visualViewport?.scale ?? 1,
    media: mediaQueries.filter((query) => matchMedia(query).matches),
    fontsReady: document.fonts.status === "loaded",
    visibility: "prerendering" in document && document.prerendering ? "prerender" : document.visibilityState,
    readyState: document.readyState, charset: document.characterSet, quirks: document.compatMode === "BackCompat",
    focused: handleOf(focusedElement()),
  };
}

/**
 * Rules can be inserted with no mutation; their number gives that away.
 * @param {Census} census
 */
function countRules(census) {
  return census.roots.flatMap(sheetsOf).reduce((sum, sheet) => sum + (readableRulesOf(sheet)?.length ?? 0), 0);
}

/**
 * The style and geometry of an element, its text and its pseudo-elements.
 * @param {Element} el
 * @param {string[]} properties
 */
function readElement(el, properties) {
  /** @type {(rect: DOMRect) => number[]} */
  const inDocument = (rect) => [rect.x + scrollX, rect.y + scrollY, rect.width, rect.height];
  /** @param {string} [pseudo] */
  const valuesOf = (pseudo) => {
    const style = getComputedStyle(el, pseudo);
    return pseudo && style.content === "none" ? null : properties.map((name) => style.getPropertyValue(name));
  };
  return {
    node: handleOf(el),
    rect: Element.prototype.getClientRects.call(el).length ? inDocument(screenRectOf(el)) : null,
    style: valuesOf(),
    pseudos: { "::before": valuesOf("::before"), "::after": valuesOf("::after") },
    texts: ownTextOf(el).map((text) => ({ node: handleOf(text), lines: lineRectsOf(text).map(inDocument), ticked: activity.ticking.has(el) ? text.nodeValue?.toWellFormed() : "" })),
  };
}

/**
 * @param {Census} census
 * @param {string[]} redact
 */
function readStates(census, redact) {
  /** @type {Record<string, number[]>} */
  const states = {};
  const inAnyState = selectAll(census, Object.values(STATES).join());
  for (const [state, selector] of Object.entries(STATES)) states[state] = inAnyState.filter((el) => matchesSelector(el, selector)).map(handleOf);
  const redacted = redact.flatMap((selector) => selectAll(census, selector)).map(handleOf);
  const hosts = census.roots.flatMap((root) => (root.nodeType === Node.DOCUMENT_NODE ? [] : handleOf(/** @type {ShadowRoot} */ (root).host)));
  const filledSlots = /** @type {HTMLSlotElement[]} */ (selectFixed(census, "slot")).filter((slot) => slot.assignedNodes?.().length).map(handleOf);
  return { states, redacted, hosts, filledSlots };
}

/**
 * Samples a target and its text, and lists the elements whose style bears on it.
 * @param {Sampler} sampler
 * @param {Element} target
 * @param {boolean} topEdge
 */
function studyTarget(sampler, target, topEdge) {
  sampler.target(target, topEdge);
  const inside = [target, ...Element.prototype.querySelectorAll.call(target, "*"), ...(shadowOf(target)?.querySelectorAll("*") ?? [])].slice(0, MAX_RESTYLED);
  for (const el of inside.filter((each) => ownTextOf(each).length).slice(0, MAX_TARGET_TEXTS)) sampler.text(el);
  return new Set([...inside, ...lineageOf(target), ...sampler.samples.flatMap((sample) => lineageOf(sample.stack[0]))]);
}

/**
 * Whether a target is covered, and each of its texts' colour with the backgrounds under it.
 * @param {Sampler} sampler
 * @param {Element} target
 */
function glanceAt(sampler, target) {
  const own = sampler.samples.filter((sample) => sample.purpose === "target");
  const texts = sampler.samples.filter((sample) => sample.purpose === "text");
  return {
    covered: own.length > 0 && !own.some((sample) => isOnTop(target, sample.stack)),
    colours: texts.map(({ element, stack }) => [getComputedStyle(element ?? target).color, ...stack.map((el) => getComputedStyle(el).backgroundColor)]),
  };
}

/** @type {(has: string, limit: number) => {refusal: string}} */
const refusal = (has, limit) => ({ refusal: `the page has ${has}, and at most ${limit} can be read` });

/**
 * Why a snapshot of the page would exhaust the browser's stack or memory, if it would.
 * @param {Census} census
 */
function refusalOf(census) {
  const characters = document.documentElement.textContent?.length ?? 0;
  if (characters > MAX_CHARACTERS) return refusal(`${characters} characters of text`, MAX_CHARACTERS);
  /** @type {Map<Node | null, number>} */
  const depths = new Map();
  for (const el of census.elements.length > MAX_DEPTH ? census.elements : []) {
    const depth = (depths.get(realParentOf(el)) ?? 0) + 1;
    if (depth > MAX_DEPTH) return refusal(`more than ${MAX_DEPTH} levels of nesting`, MAX_DEPTH);
    depths.set(el, depth);
  }
  return null;
}

/** @param {ReadRequest} request */
async function readPage(request) {
  if (restoreFailure) return { refusal: restoreFailure };
  const census = request.target < 0 ? takeCensus() : recentCensus();
  if (census.elements.length > request.maxElements) return refusal(`${census.elements.length} elements`, request.maxElements);
  watchRoots(census);
  lastCensus = { census, mutations: reshapings() };
  const finished = finishAnimations(census);
  lastingAnimations += finished.lasting;
  // The page hears of a finished animation in the next frame, and often answers by changing.
  if (finished.lasting || (finished.any && request.target < 0)) await nextFrame();
  const assets = await readAssets(census);
  if (borrowed) noteDrawing(census);
  const drained = drainEvents();
  const moment = readMoment(request.mediaQueries);
  const pointed = [handleOf(selectAll(census, ":hover").at(-1)), moment.focused];
  const content = JSON.stringify([reshapings(), lastingAnimations, countRules(census), assets, innerWidth, innerHeight]);
  const fingerprint = content + pointed;
  const activityNow = JSON.stringify([fingerprint, activity.ticks, activity.stirs, moment]);
  const common = { ...drained, moment, elements: census.elements.length };
  if (request.reread && !request.full && !finished.any && activityNow === lastRead.activity) return { ...common, read: "unchanged" };
  lastRead.activity = activityNow;

  const animations = runningAnimations(census);
  const target = elementOf(request.target);
  const animated = new Set(animations.filter((each) => !each.pseudo).map((each) => each.element));
  const changed = request.full || (!target && fingerprint !== baseline.fingerprint);
  const { moves, vanished, resized } = changed ? { moves: [], vanished: [], resized: true } : readMoves(content, animated, target);
  // A target is read by itself, so what changed elsewhere can wait for the next view, unless elements were replaced.
  const replaced = (target && !(target.isConnected && (baseline.rects.has(target) || ownerOf(target) !== document))) || vanished.some((el) => !el.isConnected);
  const full = changed || !baseline.fingerprint || (target ? replaced : resized);
  if (full) {
    const refused = refusalOf(census);
    if (refused) return refused;
    takeBaseline(census, fingerprint, content);
  }
  const sampler = new Sampler();
  const restyled = [...new Set([...(target ? studyTarget(sampler, target, request.topEdge) : []), ...tickedElements()])];
  const changes = {
    ...readStates(census, request.redact),
    animations: animations.map(({ element, ...rest }) => ({ ...rest, node: handleOf(element) })),
    moves: full ? [] : moves.map(([el, dx, dy]) => ({ node: handleOf(el), dx, dy })),
    vanished: full ? [] : vanished.map(handleOf),
    scrolls: [...activity.scrolled].map((el) => ({ node: handleOf(el), x: el.scrollLeft, y: el.scrollTop })),
    restyled: full ? [] : restyled.map((el) => readElement(el, request.properties)),
  };
  const result = JSON.stringify([moment, request.target, changes]);
  const unchanged = !full && request.reread && result === lastRead.result;
  lastRead.result = result;
  if (unchanged) return { ...common, read: "unchanged" };
  if (!target) sampler.view(census, elementsOnScreen(census, new Set(moves.map(([el]) => el))));
  return { ...common, ...changes, ...assets, read: full ? "full" : "partial", hits: sampler.rows(), hitsTruncated: sampler.truncated, target: target && glanceAt(sampler, target) };
}
