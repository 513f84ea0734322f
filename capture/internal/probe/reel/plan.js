// Chooses and reaches the elements of the standard interactions and of steps.

/** @type {(el: Element) => boolean} */
const isSizeable = (el) => isRendered(el) && rectOf(el).width >= 2 && rectOf(el).height >= 2;

/**
 * The first of each group that shares a key.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => string} keyOf
 */
const distinctBy = (items, keyOf) => [...Map.groupBy(items, keyOf).values()].map((group) => /** @type {T} */ (group[0]));

/**
 * Controls that would each look different under the pointer, those that a rule recolours first.
 * @param {number} limit
 */
function chooseHovers(limit) {
  const controls = selectAll(recentCensus(), MARKUP.sampled).filter((el) => !matchesSelector(el, ":disabled, label") && isSizeable(el) && rectOf(el).right > 0);
  /** @type {(el: Element) => string} */
  const rulesOf = (el) => [el, flatParent(el), ...[...el.querySelectorAll("*")].slice(0, 5)].map((each) => (each && stateRulesOf.get(each)) ?? "").join("");
  /** @type {(el: Element) => boolean} */
  const reachable = (el) => {
    const rect = aimRectOf(el);
    return rect ? isOnTop(el, stackAt(document, ...pointIn(rect, 0.5, 0.5))) : rectOf(el).top > 0 && rectOf(el).left < innerWidth;
  };
  const looks = Map.groupBy(controls, (el) => {
    const { color, backgroundColor } = getComputedStyle(el);
    return [el.localName, color, backgroundColor, rulesOf(el)].join();
  });
  const chosen = [...looks.values()].flatMap((group) => group.slice(0, 10).find(reachable) ?? []);
  return chosen.sort((a, b) => Number(!rulesOf(a)) - Number(!rulesOf(b))).slice(0, limit).map(handleOf);
}

/**
 * Plain in-page links with a target that can be seen. One that scripts use as a
 * button or a tab is left alone, since a scan activates no control.
 * @param {number} limit
 */
function chooseAnchors(limit) {
  const links = /** @type {HTMLAnchorElement[]} */ ([...document.querySelectorAll("a[href*='#']")]).flatMap((link) => {
    const scripted = link.getAttributeNames().some((name) => /^(role|onclick|target|download|aria-(controls|expanded|haspopup))$|^data-.*(toggle|dismiss|slide|action|method)/.test(name));
    const samePage = typeof link.href === "string" && link.href.split("#")[0] === location.href.split("#")[0];
    const named = !scripted && samePage && link.hash.length > 1 ? anchorTargetOf(link.hash.slice(1)) : null;
    const target = named && (rectOf(named).height ? named : ([...named.querySelectorAll("*")].find(isSizeable) ?? named.nextElementSibling));
    return target && isSizeable(target) && isSizeable(link) && rectOf(link).right > 0 && rectOf(link).bottom + scrollY > 0 ? { link, target } : [];
  });
  // A target in the middle of the page can be scrolled to the very top; one near either end cannot.
  const lastTop = scrollingRoot().scrollHeight - innerHeight;
  /** @type {(pair: {target: Element}) => number} */
  const atAnEnd = ({ target }) => Number(rectOf(target).top + scrollY > lastTop || rectOf(target).top + scrollY < 100);
  const sorted = links.sort((a, b) => atAnEnd(a) - atAnEnd(b));
  return distinctBy(sorted, ({ target }) => `${target.localName} ${getComputedStyle(target).scrollMarginTop}`)
    .slice(0, limit)
    .map(({ link, target }) => ({ link: handleOf(link), target: handleOf(target), fragment: link.hash, names: [link.innerText, link.ariaLabel ?? "", link.title] }));
}

/** @param {string} fragment */
function anchorTargetOf(fragment) {
  const name = new URLSearchParams(`=${fragment.replaceAll("+", "%2B")}`).get("") ?? fragment;
  return document.getElementById(name) ?? document.getElementsByName(name)[0] ?? null;
}

/** The largest see-through element that lay over a control in the latest view, with the point where it does. */
function chooseLayer() {
  const layers = coveredControls.flatMap(({ element: control, x, y, stack }) => {
    const layer = stack[0];
    if (!layer || !control || ownerOf(layer) !== document || !stack.includes(control) || lineageOf(control).includes(layer)) return [];
    if (lineageOf(layer).some((el) => matchesSelector(el, MARKUP.sampled) && !lineageOf(control).includes(el))) return [];
    const style = getComputedStyle(layer);
    const faded = lineageOf(layer).reduce((opacity, el) => opacity * Number(getComputedStyle(el).opacity), 1) < 0.05;
    const clear = /^(?!rgb\().*[,/] 0(\.0[0-4]\d*)?\)$/.test(style.backgroundColor) && style.backgroundImage === "none" &&
      !/\S/.test(/** @type {HTMLElement} */ (layer).innerText ?? "x") && !/^(img|canvas|video|iframe|object|embed)$/.test(layer.localName);
    return (faded || clear) && style.cursor !== "pointer" ? { layer, x, y, area: rectOf(layer).width * rectOf(layer).height } : [];
  });
  const [largest] = layers.sort((a, b) => b.area - a.area);
  return largest && stackAt(document, largest.x, largest.y)[0] === largest.layer ? { ...largest, layer: handleOf(largest.layer) } : null;
}

/**
 * The largest elements that scroll by themselves, if they fill a fifth of the screen.
 * @param {number} limit
 */
function chooseScrollers(limit) {
  /** @type {(el: Element) => number} */
  const shownArea = (el) => {
    const shown = shownPartOf(rectOf(el));
    return shown ? shown.width * shown.height : 0;
  };
  return recentCensus().elements
    .filter((el) => el.scrollHeight > el.clientHeight + 50 && ownerOf(el) === document && el !== scrollingRoot())
    .filter((el) => /auto|scroll/.test(getComputedStyle(el).overflowY) && isRendered(el) && shownArea(el) >= (innerWidth * innerHeight) / 5)
    .sort((a, b) => shownArea(b) - shownArea(a))
    .slice(0, limit)
    .map(handleOf);
}

/**
 * Scrolls an element, or the page for -1, and says where it got to.
 * @param {number} handle
 * @param {number | null} top null only measures
 */
function scrollWithin(handle, top) {
  const el = elementOf(handle) ?? scrollingRoot();
  if (top !== null) el.scrollTo({ top, behavior: "instant" });
  const root = getComputedStyle(document.documentElement).overflowY;
  const overflow = root === "visible" && document.body ? getComputedStyle(document.body).overflowY : root;
  const height = handle < 0 ? innerHeight : el.clientHeight;
  return { top: el.scrollTop, height, max: Math.max(0, el.scrollHeight - height), locked: handle < 0 && /hidden|clip/.test(overflow) };
}

/**
 * Brings an element on screen if it is not, and gives the point to aim at.
 * @param {number} handle
 */
function aimAt(handle) {
  const el = elementOf(handle);
  if (!el?.isConnected) return null;
  const aim = () => {
    const rect = aimRectOf(el);
    if (!rect) return null;
    const [x, y] = pointIn(rect, 0.5, 0.5);
    const stack = stackAt(document, x, y);
    return { x, y, clear: isOnTop(el, stack), top: handleOf(stack[0]) };
  };
  const first = aim();
  if (first?.clear) return first;
  el.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  return aim();
}

/**
 * The first rendered match of a step's selector, in any open root; -1 for none.
 * " >>> " steps into a shadow tree or a frame.
 * @param {string} selector
 */
function findRendered(selector) {
  const [outer = "", ...inner] = selector.split(" >>> ");
  let found = selectAll(takeCensus(), outer);
  for (const part of inner) found = found.flatMap((host) => [...((shadowOf(host) ?? frameDocumentOf(host))?.querySelectorAll(part) ?? [])]);
  return handleOf(found.find(isRendered));
}

/**
 * Picks the option with a value or label, as choosing it by hand would.
 * @param {number} handle
 * @param {string} wanted
 */
function chooseOption(handle, wanted) {
  const select = /** @type {HTMLSelectElement | undefined} */ (elementOf(handle));
  const options = [...(select?.options ?? [])];
  const option = options.find((each) => each.value === wanted) ?? options.find((each) => each.label.trim() === wanted);
  if (!select || !option) return false;
  option.selected = true;
  for (const type of ["input", "change"]) select.dispatchEvent(new Event(type, { bubbles: true, composed: type === "input" }));
  return true;
}

/**
 * Focuses a field with its content selected, so that typing replaces it. Says what kind it is.
 * @param {number} handle
 */
function enterField(handle) {
  const field = /** @type {HTMLInputElement | undefined} */ (elementOf(handle));
  field?.focus();
  if (field?.select) field.select();
  else if (field?.isContentEditable) getSelection()?.selectAllChildren(field);
  return field?.localName === "input" ? field.type : (field?.localName ?? "");
}

const focusedHandle = () => handleOf(focusedElement());

/** @type {Map<Element, number[]>} */
let rememberedScroll = new Map();

function rememberScroll() {
  rememberedScroll = new Map([scrollingRoot(), ...activity.scrolled].map((el) => [el, [el.scrollLeft, el.scrollTop]]));
}

/** Undoes all scrolling since rememberScroll, that of inner scrollers too. */
async function restoreScroll() {
  let moved = false;
  for (const el of [scrollingRoot(), ...activity.scrolled]) {
    const [left, top] = rememberedScroll.get(el) ?? [0, 0];
    moved ||= el.scrollLeft !== left || el.scrollTop !== top;
    el.scrollTo({ left, top, behavior: "instant" });
  }
  if (moved) await nextFrame();
  drawnActivity = moved ? -1 : activity.mutations + activity.stirs;
}

/**
 * Whether the page has stayed put although its content runs past the screen.
 * @param {number} top where it was before the wheel
 */
function wheelWasInVain(top) {
  const content = Math.max(scrollingRoot().scrollHeight, document.body?.scrollHeight ?? 0);
  return scrollingRoot().scrollTop === top && content > innerHeight + 1;
}
