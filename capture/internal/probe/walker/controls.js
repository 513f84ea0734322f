// Finds the controls that a user could reach.

/**
 * Pointer listeners, as "type@line:column". Only the browser's debugger can see them.
 * @type {WeakMap<object, string[]>}
 */
const heard = new WeakMap();

/**
 * The role that an element's markup gives it, or "" when it is no control by its markup.
 * @param {HTMLElement} el
 */
function markupRole(el) {
  const is = (/** @type {string} */ selector) => Element.prototype.matches.call(el, selector);
  if (!is(MARKUP.walked)) return "";
  const { type, readOnly } = /** @type {HTMLInputElement} */ (el);
  const inputRole = localNameOf(el) === "input" ? (MARKUP.inputRoles[type] ?? "textbox") : "";
  // What can be typed into is a textbox, whatever role it claims.
  if (inputRole === "textbox") return readOnly && attributeValueOf(el, "role") === "combobox" ? "combobox" : "textbox";
  return MARKUP.roles.find(({ selector }) => is(selector))?.role ?? inputRole;
}

/** @param {Part | null} part */
const hasPointer = (part) => part?.cursor === "pointer";

/** @param {Part} part */
const hasSize = (part) => part.rect.width > 1 && part.rect.height > 1;

/**
 * A checkbox is often made transparent and drawn by something else, and still takes the click.
 * @param {Part | undefined} part
 */
function isUsable(part) {
  return !!part && !part.muted && (part.shown || (part.transparent && isFormField(part) && markupRole(part.el) !== "textbox")) &&
    (hasSize(part) || (part.inline && childParts(part).some(hasSize)));
}

/**
 * The field that a label stands in for, where the field itself is hidden.
 * @param {Reading} reading
 * @param {Part} part
 */
function hiddenFieldOf(reading, part) {
  const field = /** @type {HTMLInputElement | null} */ (part.tag === "label" ? /** @type {HTMLLabelElement} */ (part.el).control : null);
  return field && ["checkbox", "radio", "file"].includes(field.type) && !isUsable(reading.byElement.get(field)) ? field : null;
}

/**
 * The label around an `a` that has no href, and is drawn as a link among the label's other words. A click on it falls to the label's field.
 * @param {Part} part
 */
function labelAroundLink(part) {
  const { parent } = part;
  if (part.tag !== "a" || "href" in part.attrs || !parent) return undefined;
  const label = findAround(parent, (outer) => outer.tag === "label" || !!markupRole(outer.el));
  if (label?.tag !== "label" || !(/** @type {HTMLLabelElement} */ (label.el).control)) return undefined;
  const worded = (/** @type {string} */ text) => /\p{L}/u.test(text);
  if (!worded(textOfPart(part)) || !worded(textOfPart(label, (child) => child !== part))) return undefined;
  const listens = heard.has(part.el);
  // A term that explains itself under the pointer promises nothing of a click.
  if (part.cursor === "help" || (part.attrs.title && !listens)) return undefined;
  const style = getComputedStyle(part.el);
  const standsOut = worded(parent.text) && style.color !== getComputedStyle(parent.el).color;
  return style.textDecorationLine.includes("underline") || standsOut || (listens && hasPointer(part)) ? label : undefined;
}

/** @param {Part} part */
function wiringOf(part) {
  const wiring = [];
  for (let /** @type {Part | null} */ at = part; at; at = at.parent) {
    wiring.push(...(heard.get(at.el) ?? []), ...((at.el.shadowRoot && heard.get(at.el.shadowRoot)) ?? []));
    if (at.tag === "html") wiring.push(...(heard.get(at.el.ownerDocument) ?? []));
  }
  return [...wiring, ...(heard.get(window) ?? [])].join(" ");
}

/**
 * Whether a part is one of several like items to which its parent's listener delegates.
 * @param {Part} part
 */
function isDelegate(part) {
  const { parent } = part;
  if (!parent || !(heard.has(parent.el) || (parent.tag === "tbody" && parent.parent && heard.has(parent.parent.el)))) return false;
  /** @type {(peer: Part) => boolean} */
  const isItem = (peer) => peer.tag === part.tag && (["li", "tr"].includes(peer.tag) || Object.keys(peer.attrs).some((name) => /^data-(?!v-|react|testid|slot|state)/.test(name)));
  const peers = childParts(parent);
  return parent.tag !== "body" && peers.length > 1 && peers.every(isItem);
}

/**
 * Whether an `a` with no href is filled like a button. It offers a click even where nothing listens.
 * @param {Part} part
 */
const isButtonLink = (part) => part.tag === "a" && getComputedStyle(part.el).backgroundColor.startsWith("rgb(");

/**
 * Whether an element that is no control by its markup is used as one.
 * @param {Part} part
 * @param {Set<Part>} inner The controls found so far, which include all those within it.
 */
function actsAsControl(part, inner) {
  if (["html", "body", "form", "iframe"].includes(part.tag) || (part.tag === "label" && /** @type {HTMLLabelElement} */ (part.el).control)) return false;
  const listens = heard.has(part.el);
  const invites = hasPointer(part) && !hasPointer(part.parent);
  if (!listens && !((invites || "data-action" in part.attrs) && wiringOf(part)) && !isDelegate(part) && !(invites && isButtonLink(part))) return false;
  if (findAround(part.parent, (outer) => outer.tag === "label" || !!markupRole(outer.el))) return false;
  if (findWithin(part, (child) => inner.has(child) || isFormField(child))) {
    return listens && hasPointer(part) && textOfPart(part, (child) => !inner.has(child)) !== "";
  }
  const small = part.rect.width * part.rect.height < (innerWidth * innerHeight) / 4;
  const named = textOfPart(part) !== "" || !!(part.attrs["aria-label"] || part.attrs.title || part.attrs.alt);
  return part.tag !== "canvas" && (hasPointer(part) ? small || named : small && named);
}

/**
 * @param {Part} part
 * @param {Set<Part>} inner The controls found so far.
 */
function isRim(part, inner) {
  const core = coreOf(part);
  return !!core && inner.has(core) && !findAround(part.parent, (outer) => outer.tag === "label" || !!markupRole(outer.el) || (heard.has(outer.el) && hasPointer(outer)));
}

/**
 * The dialog or backdrop that keeps the user from the rest of the page.
 * @param {Reading} reading
 */
function blockingLayer(reading) {
  const modal = reading.parts.findLast((part) => part.tag === "dialog" && part.el.ownerDocument === document && part.el.matches(":modal"));
  const coversView = (/** @type {Part} */ part) => part.floating && part.rect.width * part.rect.height >= 0.9 * innerWidth * innerHeight;
  return modal ?? [[0.5, 0.5], [0.02, 0.5], [0.98, 0.5], [0.5, 0.98]]
    .map(([x, y]) => findAround(partAt(reading, document, x * innerWidth, y * innerHeight), (part) => coversView(part) && (part.fixed || !!part.parent?.fixed)))
    .find(Boolean);
}

/**
 * @param {Reading} reading
 * @param {Part} part
 * @param {Part} layer
 */
function isBehind(reading, part, layer) {
  if (findAround(part, (outer) => outer === layer)) return false;
  if (layer.tag === "dialog") return true;
  // A control that is scrolled out of sight is judged by the panel or frame that holds it.
  const inTop = (/** @type {Part} */ outer) => outer.el.ownerDocument === document;
  for (let at = findAround(part, inTop); at && at.tag !== "body"; at = findAround(at.parent, (outer) => outer.floating)) {
    const probe = at;
    const hit = partAt(reading, document, probe.rect.left + probe.rect.width / 2, probe.rect.top + probe.rect.height / 2);
    if (hit && !findAround(hit, (outer) => outer === layer) && findAround(hit, (outer) => outer === probe || outer === probe.parent)) return false;
  }
  return true;
}

/** @param {Reading} reading */
function reachableControls(reading) {
  /** @type {Set<Part>} */
  const found = new Set();
  for (const part of reading.parts.toReversed()) {
    if (isUsable(part) && !part.tooltip && (markupRole(part.el) || hiddenFieldOf(reading, part) || labelAroundLink(part) || actsAsControl(part, found) || isRim(part, found))) found.add(part);
  }
  const layer = blockingLayer(reading);
  const all = [...found].reverse();
  const reachable = all.filter((part) => !layer || !isBehind(reading, part, layer));
  if (layer && layer.tag !== "dialog" && reachable.every((part) => part === layer) && isClearOver(layer, layer.rect) && !textOfPart(layer)) {
    // A clear backdrop with nothing above it lies over its own menu too.
    return all.filter((part) => part === layer || findAround(part, (outer) => outer.attrs.role === "menu" && !!findAround(outer, (at) => at.floating)));
  }
  // A fixed background that the page's own content lies over blocks nothing.
  const isBackground = layer && layer.tag !== "dialog" && reachable.some((part) => !findAround(part, (outer) => outer.floating));
  return isBackground ? all : reachable;
}
