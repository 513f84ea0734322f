// Finds the elements that the user's steps name.

/**
 * What one part of a step's selector searches under an element: its shadow tree or frame, or else its descendants.
 * @param {Element} el
 * @returns {ParentNode}
 */
function insideOf(el) {
  if (!/^i?frame$/.test(el.localName)) return shadowOf(el) ?? el;
  const inner = frameDocumentOf(el);
  if (!inner) throw new Error("the frame is of another origin, which steps cannot reach");
  return inner;
}

/**
 * @param {ParentNode} root
 * @param {string} part CSS, or :frame(N) for the Nth frame of a document, from 0
 */
function matchPart(root, part) {
  const index = /^:frame\((\d+)\)$/.exec(part)?.[1];
  if (index === undefined) return [...root.querySelectorAll(part)];
  const view = /** @type {Document} */ (root).defaultView?.[Number(index)];
  return /** @type {HTMLIFrameElement[]} */ ([...root.querySelectorAll("iframe, frame")]).filter((frame) => view && frame.contentWindow === view);
}

/**
 * The first rendered match of a step's selector, or -1, and how many there are.
 * Its first part is looked for in every open root, and " >>> " steps inside a match.
 * @param {string} selector
 */
function matchStep(selector) {
  const [outer = "", ...inner] = selector.split(" >>> ");
  let found = (outer.startsWith(":frame(") ? [document] : takeCensus().roots).flatMap((root) => matchPart(root, outer));
  for (const part of inner) found = found.flatMap((el) => matchPart(insideOf(el), part));
  const rendered = found.filter(isRendered);
  return { first: handleOf(rendered[0]), count: rendered.length };
}

/**
 * The point at an offset from an element's corner; null when the element is not there, as at another width.
 * @param {number} handle
 * @param {[number, number]} offset
 */
function aimAtOffset(handle, [right, down]) {
  const el = elementOf(handle);
  if (!el) return null;
  const [x, y] = [screenRectOf(el).x + right, screenRectOf(el).y + down];
  return isOnScreen([x, y]) && isOnTop(el, stackAt(document, x, y)) ? { x, y, clear: true, top: -1 } : null;
}
