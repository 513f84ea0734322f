// The files of this folder are joined into one function that runs in an
// isolated world of the top document. They read the page and never write to it.

/** @type {WeakMap<Node, number>} */
const handles = new WeakMap();
/** @type {WeakRef<Node>[]} */
const handled = [];
/**
 * Nodes whose handles the recorder has yet to learn.
 * @type {Node[]}
 */
let unannounced = [];

/**
 * A number that stands for a node in JSON; -1 for none.
 * @param {Node | null | undefined} node
 */
function handleOf(node) {
  if (!node) return -1;
  let handle = handles.get(node);
  if (handle === undefined) {
    handle = handled.push(new WeakRef(node)) - 1;
    handles.set(node, handle);
    unannounced.push(node);
  }
  return handle;
}

/** @param {number} handle */
function elementOf(handle) {
  return /** @type {HTMLElement | undefined} */ (handled[handle]?.deref());
}

/**
 * The answer to one call: its JSON, the first new handle, and the new nodes.
 * @param {unknown} result
 */
function answerWith(result) {
  const nodes = unannounced;
  unannounced = [];
  return [JSON.stringify(result ?? null), handled.length - nodes.length, ...nodes];
}

// A form's fields shadow its properties, so a field named "parentNode" or
// "matches" would derail anything read off the element itself.
/** @type {(prototype: object, name: string) => (node: Node, ...args: string[]) => any} */
const builtIn = (prototype, name) => {
  const { get, value } = /** @type {PropertyDescriptor} */ (Object.getOwnPropertyDescriptor(prototype, name));
  return Function.prototype.call.bind(get ?? value);
};
/** @type {(node: Node) => Node | null} */
const realParentOf = builtIn(Node.prototype, "parentNode");
/** @type {(node: Node) => number} */
const nodeTypeOf = builtIn(Node.prototype, "nodeType");
/** @type {(node: Node) => Document} */
const ownerOf = builtIn(Node.prototype, "ownerDocument");
/** @type {(node: Node) => NodeListOf<ChildNode>} */
const realChildrenOf = builtIn(Node.prototype, "childNodes");
/** @type {(el: Element) => HTMLCollection} */
const childElementsOf = builtIn(Element.prototype, "children");
/** @type {(el: Element) => ShadowRoot | null} */
const shadowOf = builtIn(Element.prototype, "shadowRoot");
/** @type {(el: Node) => HTMLSlotElement | null} */
const slotOf = builtIn(Element.prototype, "assignedSlot");
/** @param {Element} el */
const rectOf = (el) => Element.prototype.getBoundingClientRect.call(el);
/** @type {(el: Element, selector: string) => boolean} */
const matchesSelector = (el, selector) => Element.prototype.matches.call(el, selector);
/** @type {(el: Element, name: string) => string} */
const attributeOf = (el, name) => Element.prototype.getAttribute.call(el, name) ?? "";
/** @param {Element} el */
const isRendered = (el) => Element.prototype.checkVisibility.call(el, { visibilityProperty: true });

/**
 * The parent in the flat tree, through slots, shadow roots and frames.
 * @param {Node} node
 * @returns {Element | null}
 */
function flatParent(node) {
  const slot = nodeTypeOf(node) === Node.ELEMENT_NODE ? slotOf(node) : /** @type {Text} */ (node).assignedSlot;
  const parent = slot ?? realParentOf(node);
  if (!parent) return null;
  if (nodeTypeOf(parent) === Node.DOCUMENT_FRAGMENT_NODE) return /** @type {ShadowRoot} */ (parent).host ?? null;
  if (nodeTypeOf(parent) === Node.DOCUMENT_NODE) return /** @type {Document} */ (parent).defaultView?.frameElement ?? null;
  return /** @type {Element | null} */ (parent);
}

/** @param {Element | null | undefined} el */
function lineageOf(el) {
  const lineage = [];
  for (let at = el; at; at = flatParent(at)) lineage.push(at);
  return lineage;
}

/** @param {Element} el */
function frameDocumentOf(el) {
  return el.localName === "iframe" || el.localName === "frame" ? /** @type {HTMLIFrameElement} */ (el).contentDocument : null;
}

/** @typedef {{roots: (Document | ShadowRoot)[], elements: Element[], selected: Map<string, Element[]>}} Census */

/**
 * Every root and element that a script can reach.
 * @returns {Census}
 */
function takeCensus() {
  /** @type {Census} */
  const census = { roots: [document], elements: [], selected: new Map() };
  for (const root of census.roots) {
    const all = root.querySelectorAll("*");
    const hasFrames = root.querySelector("iframe, frame") !== null;
    for (let i = 0, { length } = all; i < length; i++) {
      const el = /** @type {Element} */ (all[i]);
      census.elements.push(el);
      const inner = shadowOf(el) ?? (hasFrames && frameDocumentOf(el));
      if (inner) census.roots.push(inner);
    }
  }
  return census;
}

/** @type {(census: Census, selector: string) => Element[]} */
const selectAll = (census, selector) => census.roots.flatMap((root) => [...root.querySelectorAll(selector)]);

/**
 * selectAll for a selector whose matches only a mutation can change.
 * @param {Census} census
 * @param {string} selector
 */
function selectFixed(census, selector) {
  const found = census.selected.get(selector) ?? selectAll(census, selector);
  census.selected.set(selector, found);
  return found;
}

/** @param {Census} census */
const documentsOf = (census) => /** @type {Document[]} */ (census.roots.filter((root) => root.nodeType === Node.DOCUMENT_NODE));

/**
 * Where a document's viewport starts in the top viewport.
 * @param {Document} doc
 * @returns {{x: number, y: number}}
 */
function originOf(doc) {
  const frame = doc === document ? null : doc.defaultView?.frameElement;
  if (!frame) return { x: 0, y: 0 };
  const box = screenRectOf(frame);
  const style = getComputedStyle(frame);
  return { x: box.x + frame.clientLeft + parseFloat(style.paddingLeft), y: box.y + frame.clientTop + parseFloat(style.paddingTop) };
}

/**
 * A rectangle of a node's document, in the top viewport.
 * @param {DOMRect} rect
 * @param {Node} node
 * @returns {DOMRect}
 */
function toScreen(rect, node) {
  if (ownerOf(node) === document || !ownerOf(node)) return rect;
  const origin = originOf(ownerOf(node));
  return new DOMRect(rect.x + origin.x, rect.y + origin.y, rect.width, rect.height);
}

/** @type {(el: Element) => DOMRect} */
const screenRectOf = (el) => toScreen(rectOf(el), el);

/** @param {Node} text */
function lineRectsOf(text) {
  const range = document.createRange();
  range.selectNodeContents(text);
  return [...range.getClientRects()].map((rect) => toScreen(rect, text));
}

/**
 * The text nodes directly under an element that are more than white space.
 * @param {Element} el
 */
function ownTextOf(el) {
  return Array.from(realChildrenOf(el)).filter((node) => nodeTypeOf(node) === Node.TEXT_NODE && /\S/.test(node.nodeValue ?? ""));
}

function focusedElement() {
  let el = document.activeElement;
  while (el) {
    const inner = (shadowOf(el) ?? frameDocumentOf(el))?.activeElement;
    if (!inner) break;
    el = inner;
  }
  return el === document.body ? null : el;
}

// After document.open() there is no root.
const scrollingRoot = () => document.scrollingElement ?? document.documentElement ?? document.createElement("html");
