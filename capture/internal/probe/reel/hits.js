// Sampling plan 1: the points at which the browser is asked what lies there.
// docs/format.md describes it; a change of the points is a new plan version.

const DIALOGS = "dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true]";
const MAX_POINTS = 4000;
const GRID = [0.1, 0.3, 0.5, 0.7, 0.9];

/** @typedef {[number, number]} Point */
/** @typedef {{purpose: string, element: Element | null, x: number, y: number, stack: Element[]}} Sample */

/**
 * The elements under a point, topmost first. A root reports only its own and
 * outer elements, so each shadow host's list is merged in and frames are entered.
 * @param {Document} doc
 * @param {number} x
 * @param {number} y
 * @returns {Element[]}
 */
function stackAt(doc, x, y) {
  const origin = originOf(doc);
  const stack = doc.elementsFromPoint(x - origin.x, y - origin.y);
  const hosts = stack.filter((el) => shadowOf(el));
  for (const host of hosts) {
    let at = stack.length;
    for (const el of shadowOf(host)?.elementsFromPoint(x - origin.x, y - origin.y).reverse() ?? []) {
      const known = stack.indexOf(el);
      if (known >= 0) {
        at = known;
        continue;
      }
      stack.splice(at, 0, el);
      if (shadowOf(el)) hosts.push(el);
    }
  }
  return stack.flatMap((el) => {
    const inner = frameDocumentOf(el);
    return inner ? [...stackAt(inner, x, y), el] : el;
  });
}

/** @type {(rect: DOMRect, across: number, down: number) => Point} */
const pointIn = (rect, across, down) => [rect.x + rect.width * across, rect.y + rect.height * down];
/** @type {(rect: DOMRect) => Point[]} */
const insetPoints = (rect) => [pointIn(rect, 0.25, 0.25), pointIn(rect, 0.75, 0.25), pointIn(rect, 0.25, 0.75), pointIn(rect, 0.75, 0.75)];
/** @type {(point: Point) => boolean} */
const isOnScreen = ([x, y]) => x >= 0 && y >= 0 && x < innerWidth - 1 && y < innerHeight - 1;
/** @type {(el: Element, stack: Element[]) => boolean} */
const isOnTop = (el, stack) => lineageOf(stack[0]).includes(el);

/** @type {(a: DOMRect, b: DOMRect) => DOMRect | null} */
function overlapOf(a, b) {
  const [x, y] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
  const [width, height] = [Math.min(a.right, b.right) - x, Math.min(a.bottom, b.bottom) - y];
  return width > 0 && height > 0 ? new DOMRect(x, y, width, height) : null;
}

/** @param {DOMRect} rect */
const shownPartOf = (rect) => overlapOf(rect, new DOMRect(0, 0, innerWidth, innerHeight));

/**
 * The part of an element to aim at: a wrapped link's box has holes, so its largest line.
 * @param {Element} el
 */
function aimRectOf(el) {
  const lines = [...Element.prototype.getClientRects.call(el)].sort((a, b) => b.width * b.height - a.width * a.height);
  return lines[0] ? shownPartOf(toScreen(lines[0], el)) : null;
}

/**
 * The points of the latest view at which a control was not on top.
 * @type {Sample[]}
 */
let coveredControls = [];

/** Collects samples, asking the browser once for each point. */
class Sampler {
  /** @type {Sample[]} */
  samples = [];
  /** @type {Map<number, Element[]>} */
  stacks = new Map();
  truncated = false;

  /**
   * Returns the stack at the first point.
   * @param {string} purpose
   * @param {Element | null} element
   * @param {Point[]} points
   */
  add(purpose, element, points) {
    const first = this.samples.length;
    for (const point of points.filter(isOnScreen)) {
      const [x, y] = [Math.floor(point[0]), Math.floor(point[1])];
      if (this.samples.slice(first).some((sample) => sample.x === x && sample.y === y)) continue;
      const key = y * 100000 + x;
      if (!this.stacks.has(key) && this.stacks.size >= MAX_POINTS) {
        this.truncated = true;
        continue;
      }
      const stack = this.stacks.get(key) ?? stackAt(document, x, y);
      this.stacks.set(key, stack);
      this.samples.push({ purpose, element, x, y, stack });
    }
    return this.samples[first]?.stack ?? [];
  }

  /** @param {Element} el */
  text(el) {
    const texts = ownTextOf(el);
    const lines = texts.map((text) => lineRectsOf(text).flatMap((line) => shownPartOf(line) ?? [])).find((shown) => shown.length) ?? [];
    const [first, last, box] = [lines[0], lines.at(-1), shownPartOf(screenRectOf(el))];
    if (!first || !last) return;
    const points = [pointIn(first, 0.5, 0.5), pointIn(last, 0.5, 0.5)];
    // The centre of the box adds nothing when it lies on the one line that was just sampled.
    const centre = box && pointIn(box, 0.5, 0.5);
    if (centre && !(first === last && overlapOf(first, new DOMRect(...centre, 1, 1)))) points.push(centre);
    this.add("text", el, points);
  }

  /** @param {Element} el */
  control(el) {
    const rect = aimRectOf(el);
    if (rect && !isOnTop(el, this.add("control", el, [pointIn(rect, 0.5, 0.5)]))) this.add("control", el, insetPoints(rect));
  }

  /** @param {Element} el */
  dialog(el) {
    const rect = shownPartOf(screenRectOf(el));
    if (rect) this.add("dialog", el, [0.1, 0.5, 0.9].flatMap((down) => [0.1, 0.5, 0.9].map((across) => pointIn(rect, across, down))));
  }

  /**
   * @param {Element} el the hovered or focused element, or an anchor's target
   * @param {boolean} topEdge
   */
  target(el, topEdge) {
    const whole = screenRectOf(el);
    const rect = aimRectOf(el);
    if (topEdge) this.add("target", el, [0.25, 0.5, 0.75].map((across) => [whole.x + whole.width * across, whole.y + 4]));
    else if (rect) this.add("target", el, [pointIn(rect, 0.5, 0.5), ...insetPoints(rect)]);
  }

  /**
   * @param {Census} census
   * @param {Element[]} shown the elements on screen
   */
  view(census, shown) {
    const screen = new DOMRect(0, 0, innerWidth, innerHeight);
    this.add("grid", null, GRID.flatMap((down) => GRID.map((across) => pointIn(screen, across, down))));
    for (const el of selectAll(census, DIALOGS)) if (isRendered(el)) this.dialog(el);
    for (const el of shown) if (matchesSelector(el, MARKUP.sampled) && isRendered(el)) this.control(el);
    coveredControls = this.samples.filter(({ purpose, element, stack }) => purpose === "control" && element && !isOnTop(element, stack));
    for (const el of shown) this.text(el);
  }

  rows() {
    return this.samples.map(({ element, stack, ...rest }) => ({ ...rest, node: handleOf(element), stack: stack.map(handleOf) }));
  }
}
