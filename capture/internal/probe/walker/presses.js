// Presses a control where a visitor would: where it shows, even if something else takes the click there.

/** @param {string} colour */
const isClearColour = (colour) => /^rgba\(.*, 0\)$|\/ 0\)$/.test(colour);

/** @param {CSSStyleDeclaration} style */
const hasFill = (style) => !isClearColour(style.backgroundColor) || style.backgroundImage !== "none" || style.backdropFilter !== "none";

/**
 * Whether a part itself draws nothing over a rectangle.
 * @param {Part} part
 * @param {DOMRect} rect
 * @param {boolean} [onlyGenerated] Only its ::before and ::after lie above.
 */
function isClearOver(part, rect, onlyGenerated = false) {
  const { el, tag } = part;
  if (!part.shown || tag === "html") return true;
  // The body's background is the canvas's, unless the root has one.
  if (tag === "body" && !hasFill(getComputedStyle(el.ownerDocument.documentElement))) return true;
  if (["img", "canvas", "video", "iframe", "embed", "object"].includes(tag) || el.namespaceURI?.endsWith("svg") || isFormField(part)) return false;
  const generated = ["::before", "::after"].map((pseudo) => getComputedStyle(el, pseudo)).filter((style) => style.content !== "none" && style.opacity !== "0");
  if (generated.some(hasFill)) return false;
  if (onlyGenerated) return true;
  if (hasFill(getComputedStyle(el))) return false;
  return !childListOf(el).some((child) => {
    if (child.nodeType !== TEXT_NODE || !child.data.trim()) return false;
    const range = new Range();
    range.selectNode(child);
    return [...range.getClientRects()].some((line) => overlaps(line, rect));
  });
}

const allHittable = new CSSStyleSheet();
allHittable.replaceSync("* { pointer-events: auto !important }");

/**
 * Whether a control is what shows at a point of the top viewport.
 * @param {Reading} reading
 * @param {Part} part
 * @param {number} x
 * @param {number} y
 */
function showsAt(reading, part, x, y) {
  // With the sheet, the hit test lists what ignores the pointer too, in the order of painting.
  document.adoptedStyleSheets.push(allHittable);
  const stack = document.elementsFromPoint(x, y).map((el) => reading.byElement.get(el));
  document.adoptedStyleSheets.pop();
  const depth = stack.findIndex((at) => findAround(at, (outer) => outer === part));
  return depth >= 0 && stack.slice(0, depth).every((above) => above && isClearOver(above, part.rect, stack.includes(above, depth)));
}

/** @param {Part} part */
const ignoresPointer = (part) => getComputedStyle(part.el).pointerEvents === "none";

/** @param {string} colour */
function isVivid(colour) {
  const channels = /^rgb\((\d+), (\d+), (\d+)\)$/.exec(colour)?.slice(1).map(Number) ?? [0];
  return Math.max(...channels) - Math.min(...channels) > 60;
}

/**
 * Whether a control that ignores the pointer still looks ready, and so was not switched off on purpose.
 * @param {Part} part
 */
function looksReady(part) {
  if (!markupRole(part.el) || Number(part.attrs.tabindex) < 0) return false;
  const source = findAround(part, (at) => !at.parent || !ignoresPointer(at.parent));
  // A floating layer ignores the pointer for the sake of what lies under it. A section of the page does so as a preview, or while it is locked.
  if (source !== part) return !!source?.floating;
  const style = getComputedStyle(part.el);
  const wired = heard.has(part.el) || /^[^#]|^#./.test(part.attrs.href ?? "");
  return wired && isVivid(isClearColour(style.backgroundColor) ? style.color : style.backgroundColor);
}

/**
 * Whether a click that is meant for a control can fall to another part, which nobody has vetted, and set nothing off.
 * @param {Reading} reading
 * @param {Part} receiver
 * @param {Part} part
 */
function isIdle(reading, receiver, part) {
  if (findAround(receiver, (at) => !!markupRole(at.el) || at.tag === "label" || "data-action" in at.attrs)) return false;
  if (findAround(part, (at) => at === receiver)) {
    // What listens at the app's root would hear a click on the control too.
    const isRoot = (/** @type {Part} */ at) => !at.parent || at.tag === "body" || (at.parent.tag === "body" && at !== receiver);
    return !findAround(receiver, (at) => (heard.has(at.el) && !isRoot(at)) || isDelegate(at));
  }
  // A cover that has words, or is named for waiting, is there on purpose.
  const deliberate = textOfPart(receiver) || receiver.attrs["aria-label"] || receiver.attrs.title || /load|busy|spinner|disabled|locked/i.test(hintsOf(receiver));
  return !deliberate && (!wiringOf(receiver) || receiver === blockingLayer(reading));
}

/**
 * The middle of a control that shows in full strength and that no click reaches, with what takes the click there.
 * There is none where that might act on the click.
 * @param {Reading} reading
 * @param {Part} part
 */
function obstructedPoint(reading, part) {
  const [rect] = part.el.getClientRects();
  if (!rect || !part.shown || part.el.ownerDocument !== document || Math.min(rect.width, rect.height) < 8) return undefined;
  if (findAround(part, (at) => at.opacity < 1 || at.attrs["aria-busy"] === "true" || /gray|blur|opacity/.test(getComputedStyle(at.el).filter))) return undefined;
  const [x, y] = [rect.left + rect.width / 2, rect.top + rect.height / 2];
  const receiver = partAt(reading, document, x, y);
  if (!receiver || !["auto", "default"].includes(receiver.cursor) || receiver.tag === "iframe") return undefined;
  if (!isIdle(reading, receiver, part) || !showsAt(reading, part, x, y)) return undefined;
  if (!ignoresPointer(part)) return { x, y, obstacle: uniqueSelector(reading, receiver.el) };
  return looksReady(part) ? { x, y, obstacle: "pointer-events: none" } : undefined;
}

/**
 * The one link or button in a much larger box that has its words and shows a pointer cursor all over. The rest of the box is its rim.
 * @param {Part} part
 */
function coreOf(part) {
  if (!hasPointer(part) || hasPointer(part.parent) || heard.has(part.el) || markupRole(part.el) || part.tag === "label") return undefined;
  // Such a box has a job of its own, which its cursor may stand for.
  if (part.attrs.draggable === "true" || "data-action" in part.attrs) return undefined;
  const core = findWithin(part, (inner) => inner !== part && (!!markupRole(inner.el) || heard.has(inner.el)));
  if (!core || !isUsable(core) || isFormField(core) || !textOfPart(core) || textOfPart(core) !== textOfPart(part)) return undefined;
  const size = (/** @type {Part} */ at) => at.rect.width * at.rect.height;
  const stretched = ["::before", "::after"].some((pseudo) => getComputedStyle(core.el, pseudo).position === "absolute");
  const alone = !findWithin(part, (inner) => inner !== part && !!markupRole(inner.el) && !findAround(inner, (outer) => outer === core));
  return alone && !stretched && size(part) > 2 * size(core) && !childParts(core).some((child) => size(child) > size(core)) ? core : undefined;
}

/**
 * Whether a point still holds what was touched there, a new copy of it, or another piece of its control.
 * @param {Element} touched
 * @param {Element | undefined} control
 * @param {number} x
 * @param {number} y
 */
function isStillAt(touched, control, x, y) {
  const now = elementAt(document, x, y);
  return now === touched || !!control?.contains(now) || (!touched.isConnected && !!now?.isEqualNode(touched));
}

/**
 * Puts a finger down at a point and lifts it. It returns whether a browser would follow that with a click.
 * The protocol's own touches snap to nearby controls, and their click comes by real time.
 * @param {Element} target
 * @param {number} x
 * @param {number} y
 */
async function touchAt(target, x, y) {
  const place = { clientX: x, clientY: y, screenX: x, screenY: y };
  const finger = [new Touch({ identifier: 1, target, ...place, pageX: x + scrollX, pageY: y + scrollY })];
  const spread = { bubbles: true, cancelable: true, composed: true };
  const began = target.dispatchEvent(new TouchEvent("touchstart", { ...spread, touches: finger, targetTouches: finger, changedTouches: finger }));
  // Frameworks draw between the two events, in a microtask.
  await Promise.resolve();
  const ended = target.dispatchEvent(new TouchEvent("touchend", { ...spread, changedTouches: finger }));
  if (began && ended) return true;
  for (const type of ["pointerdown", "pointerup"]) {
    target.dispatchEvent(new PointerEvent(type, { ...spread, ...place, pointerId: 1, pointerType: "touch", isPrimary: true, buttons: Number(type === "pointerdown") }));
  }
  return false;
}

/** Clicks the body itself. A real click beside a menu could land on a control that nobody has vetted. */
function clickAside() {
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    const Kind = type.startsWith("mouse") ? MouseEvent : PointerEvent;
    document.body?.dispatchEvent(new Kind(type, { bubbles: true, cancelable: true, composed: true, detail: 1, pointerType: "mouse", isPrimary: true }));
  }
}
