// Measures where elements are, against where they were at the last full snapshot.

/** What the page was like at its last full snapshot. */
let baseline = {
  fingerprint: "",
  /** The part of the fingerprint that leaves out the pointer and the focus. */
  content: "",
  rects: /** @type {Map<Element, DOMRect>} */ (new Map()),
  scroll: { x: 0, y: 0 },
  /** @type {Element[] | undefined} The elements that scrolling alone can move or resize, once they are needed. */
  loose: undefined,
};

/**
 * @param {Census} census
 * @param {string} fingerprint
 * @param {string} content
 */
function takeBaseline(census, fingerprint, content) {
  const own = census.roots.length === 1 ? census.elements : census.elements.filter((el) => ownerOf(el) === document);
  activity.ticking.clear();
  baseline = { fingerprint, content, rects: new Map(own.map((el) => [el, rectOf(el)])), scroll: { x: scrollX, y: scrollY }, loose: undefined };
}

/** @param {Element} el */
function isLoose(el) {
  const { position, contentVisibility } = getComputedStyle(el);
  return position === "fixed" || position === "sticky" || contentVisibility === "auto";
}

/**
 * Adds an element and all that is drawn within it.
 * @param {Element} el
 * @param {Set<Element>} into
 */
function addSubtree(el, into) {
  if (into.has(el)) return;
  into.add(el);
  const slotted = el instanceof HTMLSlotElement ? el.assignedElements() : [];
  for (const child of [...childElementsOf(el), ...(shadowOf(el)?.children ?? []), ...slotted]) addSubtree(child, into);
}

/**
 * What can have moved in a page whose content is as it was. Whatever else a
 * hover or a focus moves, it does by resizing or moving one of these.
 * @param {Set<Element>} animated
 * @param {Element | undefined} target
 */
function suspectsOf(animated, target) {
  baseline.loose ??= [...baseline.rects.keys()].filter(isLoose);
  /** @type {Set<Element>} */
  const suspects = new Set();
  for (const el of [...baseline.loose, ...activity.scrolled, ...activity.ticking, ...animated, ...(target ? [target] : [])]) addSubtree(el, suspects);
  for (const el of lineageOf(target)) suspects.add(el);
  return suspects;
}

/**
 * How far each element has moved since the baseline, as [element, dx, dy]; null
 * offsets mean "with its parent", for what an animation moves all the time.
 * @param {Iterable<Element>} elements
 * @param {Set<Element>} animated
 */
function measureMoves(elements, animated) {
  /** @type {[Element, number | null, number | null][]} */
  const moves = [];
  /** @type {Element[]} */
  const vanished = [];
  let [resized, pushed] = [false, false];
  const [dScrollX, dScrollY] = [scrollX - baseline.scroll.x, scrollY - baseline.scroll.y];
  for (const el of elements) {
    const was = baseline.rects.get(el);
    if (!was) continue;
    const { x, y, width, height } = rectOf(el);
    const [dx, dy] = [x - was.x + dScrollX, y - was.y + dScrollY];
    const sameSize = Math.abs(width - was.width) < 0.1 && Math.abs(height - was.height) < 0.1;
    const boxless = !width && !height && !x && !y;
    if (sameSize && (boxless || (Math.abs(dx) < 0.1 && Math.abs(dy) < 0.1))) continue;
    if (boxless) {
      resized = true;
      vanished.push(el);
      continue;
    }
    if (animated.size && lineageOf(el).some((at) => animated.has(at))) moves.push([el, null, null]);
    else moves.push([el, dx, dy]);
    const ticked = activity.ticking.has(el) && Math.abs(height - was.height) < 0.1;
    pushed ||= ticked;
    resized ||= !sameSize && !ticked && moves.at(-1)?.[1] !== null;
  }
  return { moves, vanished, resized, pushed };
}

/** The elements that have ticked, and their parents, whose own text they may have pushed. */
const tickedElements = () => [...activity.ticking].flatMap((el) => [flatParent(el) ?? el, el]);

/**
 * Measuring is most of the cost of a read, so every element is measured only when the content has changed or a suspect was resized, by a tick too.
 * @param {string} content
 * @param {Set<Element>} animated
 * @param {Element | undefined} target
 */
function readMoves(content, animated, target) {
  const likely = content === baseline.content && measureMoves(suspectsOf(animated, target), animated);
  return likely && !likely.resized && !likely.pushed ? likely : measureMoves(baseline.rects.keys(), animated);
}

/**
 * The elements whose boxes reach the screen. Text can overflow a box of no size, or belong to an element with no box at all.
 * @param {Census} census
 * @param {Set<Element>} moved
 */
function elementsOnScreen(census, moved) {
  const [width, height] = [innerWidth, innerHeight];
  const scrolled = { x: scrollX - baseline.scroll.x, y: scrollY - baseline.scroll.y };
  return census.elements.filter((el) => {
    const was = moved.has(el) ? undefined : baseline.rects.get(el);
    const rect = was ?? screenRectOf(el);
    const { x, y } = was && (was.width || was.height || was.x || was.y) ? scrolled : { x: 0, y: 0 };
    return rect.bottom >= y && rect.top < y + height && rect.right >= x && rect.left < x + width;
  });
}
