// Reads the rendered page, through open shadow roots and same-origin frames, into a tree of parts.

/**
 * @typedef {object} Part One rendered element, as it was at one moment.
 * @property {HTMLElement} el
 * @property {Part | null} parent
 * @property {(Part | string)[]} content Children and text, in order.
 * @property {string} tag
 * @property {string} path
 * @property {Record<string, string>} attrs
 * @property {string} text Its own text.
 * @property {DOMRect} rect
 * @property {boolean} shown
 * @property {boolean} transparent Hidden by nothing but its own opacity.
 * @property {boolean} inline
 * @property {boolean} floating
 * @property {boolean} fixed
 * @property {string} cursor
 * @property {number} opacity
 * @property {boolean} tooltip Under role=tooltip.
 * @property {boolean} muted Under aria-hidden or inert.
 * @property {boolean} masked Under a --redact selector.
 * @property {string} look
 * @property {string} value
 * @property {string} scroll
 * @property {CSSStyleDeclaration} style It is live.
 * @property {object} setting A token that passes to the next reading's part if neither it nor an ancestor has changed. Colours, boxes and content do not count.
 * @property {object} substance A token that passes on if the setting does, and the content is unchanged too.
 */

/** @typedef {{left: number, top: number, right: number, bottom: number}} Area */
/** @typedef {{flow: Area, absolute: Area, faded: boolean, added: boolean}} Inherited What an element's ancestors let it show, and whether one of them is new. */
/** @typedef {{parts: Part[], byElement: Map<Node, Part>, roots: (Document | ShadowRoot)[], steps: Map<Element, string>}} Reading */

/** @type {Area} */
const EVERYWHERE = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };
/** @type {Area} */
const NOWHERE = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };

// A form's fields shadow its properties by name, so these are read from the prototypes.
const parentNodeOf = reel.builtIn(Node.prototype, "parentNode");
const firstChildOf = reel.builtIn(Node.prototype, "firstChild");
const nextSiblingOf = reel.builtIn(Node.prototype, "nextSibling");
const attributeNamesOf = reel.builtIn(Element.prototype, "getAttributeNames");
const attributeValueOf = reel.builtIn(Element.prototype, "getAttribute");
const localNameOf = reel.builtIn(Element.prototype, "localName");

const { TEXT_NODE, ELEMENT_NODE } = Node;

/**
 * Following siblings is several times faster than iterating over childNodes.
 * @param {Node} node
 * @returns {any[]}
 */
function childListOf(node) {
  const children = [];
  for (let child = firstChildOf(node); child; child = nextSiblingOf(child)) children.push(child);
  return children;
}

/** @param {string} text */
const squeeze = (text) => text && text.replace(/\s+/g, " ").trim();

/** The selector of what must not be recorded, or "". */
const redaction = { selector: "" };
const MASK = "[redacted]";

/**
 * Ends the transitions of a tree, which run on real time, and returns whether there were any.
 * @param {Document | ShadowRoot} root
 */
function finishRunning(root) {
  const running = root.getAnimations().filter((a) => a.playState === "running" && a.playbackRate !== 0 && a.effect?.getComputedTiming().endTime !== Infinity);
  for (const animation of running) animation.finish();
  return running.length > 0;
}

/** @returns {Reading} */
const emptyReading = () => ({ parts: [], byElement: new Map(), roots: [], steps: new Map() });

let latestReading = emptyReading();

/** @returns {Reading} */
function readScreen() {
  const reading = emptyReading();
  mutations.catchUp();
  readDocument(reading, document, null);
  mutations.follow(reading);
  return (latestReading = reading);
}

/**
 * @param {Reading} reading
 * @param {Document} doc
 * @param {Part | null} frame
 */
function readDocument(reading, doc, frame) {
  const root = doc.documentElement;
  const view = doc.defaultView;
  if (!root || !view) return;
  reading.roots.push(doc);
  finishRunning(doc);
  const spare = view.getComputedStyle(root).direction === "rtl" ? root.scrollWidth - root.clientWidth : 0;
  const left = -view.scrollX - spare;
  const page = { left, top: -view.scrollY, right: left + root.scrollWidth, bottom: Infinity };
  readPart(reading, root, frame, frame ? `${frame.path}/html` : "html", { flow: page, absolute: page, faded: false, added: !mutations.roots.has(doc) });
}

/**
 * @param {Reading} reading
 * @param {HTMLElement} el
 * @param {Part | null} parent
 * @param {string} path
 * @param {Inherited} inherited
 */
function readPart(reading, el, parent, path, inherited) {
  const earlier = inherited.added || mutations.added.has(el) ? undefined : latestReading.byElement.get(el);
  const style = earlier?.style ?? getComputedStyle(el);
  const { display } = style;
  const boxless = display === "contents";
  if (display === "none" || (!boxless && !el.checkVisibility())) return;
  const { position } = style;
  const tag = localNameOf(el);
  const rect = el.getBoundingClientRect();
  const fixed = position === "fixed";
  const view = (fixed && el.ownerDocument.defaultView) || window;
  let area = position === "absolute" ? inherited.absolute : inherited.flow;
  if (fixed) area = { left: 0, top: 0, right: view.innerWidth, bottom: view.innerHeight };
  const present = !inherited.faded && style.visibility === "visible" && (boxless || overlaps(rect, area));
  const opacity = Number(style.opacity);
  const faded = opacity === 0;
  const masked = !!parent?.masked || (!!redaction.selector && Element.prototype.matches.call(el, redaction.selector));
  const intact = earlier?.masked === masked && !mutations.holding.has(el);
  const attrs = intact ? earlier.attrs : readAttributes(el, masked, earlier?.attrs);
  /** @type {Part} */
  const part = {
    el, parent, tag, path, attrs, rect, fixed, masked, style, content: [], text: "", setting: {}, substance: {},
    shown: present && !faded,
    transparent: present && faded,
    inline: boxless || (display === "inline" && tag !== "br"),
    floating: fixed || position === "absolute",
    cursor: style.cursor,
    opacity,
    tooltip: attrs.role === "tooltip" || !!parent?.tooltip,
    muted: attrs["aria-hidden"] === "true" || "inert" in attrs || !!parent?.muted,
    look: `${style.color} ${style.backgroundColor} ${style.fontSize}`,
    value: liveValue(el, tag),
    scroll: "",
  };
  reading.parts.push(part);
  reading.byElement.set(el, part);
  parent?.content.push(part);
  if (earlier && hasSettingOf(part, earlier)) part.setting = earlier.setting;
  if (firstChildOf(el) || el.shadowRoot || ["slot", "iframe", "frame"].includes(tag)) {
    const added = !earlier || (!!el.shadowRoot && !mutations.roots.has(el.shadowRoot));
    readContent(reading, part, passDown(part, position, area, { ...inherited, faded: inherited.faded || faded, added }));
  }
  if (intact && part.setting === earlier.setting && hasContentOf(part, earlier)) part.substance = earlier.substance;
}

/**
 * Returns the earlier attributes themselves if they are equal.
 * @param {Element} el
 * @param {boolean} masked
 * @param {Record<string, string> | undefined} earlier
 */
function readAttributes(el, masked, earlier) {
  /** @type {Record<string, string>} */
  const attrs = Object.create(null);
  /** @type {string[]} */
  const names = attributeNamesOf(el);
  for (const name of names) {
    const secret = masked ? name !== "class" && name !== "role" : name === "value" && localNameOf(el) === "input";
    attrs[name] = secret ? "" : (attributeValueOf(el, name) ?? "");
  }
  return earlier && `${Object.keys(earlier)}` === `${names}` && names.every((name) => earlier[name] === attrs[name]) ? earlier : attrs;
}

/** @type {(a: Part, b: Part) => boolean} */
const hasSettingOf = (a, b) => a.parent?.setting === b.parent?.setting && a.attrs === b.attrs && a.path === b.path && a.masked === b.masked &&
  a.shown === b.shown && a.inline === b.inline && a.cursor === b.cursor && a.opacity === b.opacity && a.value === b.value;

/** @param {Part | string} item */
const substanceOf = (item) => (typeof item === "string" ? item : item.substance);

/** @type {(a: Part, b: Part) => boolean} */
const hasContentOf = (a, b) => a.content.length === b.content.length && a.content.every((item, i) => substanceOf(item) === substanceOf(b.content[i]));

/**
 * Notes how far a part is scrolled, and returns what it lets its content show.
 * @param {Part} part
 * @param {string} position
 * @param {Area} area
 * @param {Inherited} inherited
 * @returns {Inherited}
 */
function passDown(part, position, area, inherited) {
  const { el, tag, rect, style } = part;
  let inner = area;
  if (tag === "html") {
    const view = el.ownerDocument.defaultView ?? window;
    part.scroll = `${Math.round(view.scrollX)},${Math.round(view.scrollY)}`;
  } else if (!part.inline && (style.overflowY !== "visible" || style.overflowX !== "visible")) {
    part.scroll = `${Math.round(el.scrollLeft)},${Math.round(el.scrollTop)}`;
    if (tag !== "body") inner = clipBy(rect, area, style);
  }
  const positioned = inner === inherited.absolute || position !== "static" || style.transform !== "none";
  return { ...inherited, flow: inner, absolute: positioned ? inner : inherited.absolute };
}

/**
 * @param {Reading} reading
 * @param {Part} part
 * @param {Inherited} inherited
 */
function readContent(reading, part, inherited) {
  const { el, tag } = part;
  if (tag === "select" || tag === "textarea") return;
  if (tag === "iframe" || tag === "frame") {
    const doc = /** @type {HTMLIFrameElement} */ (el).contentDocument;
    if (doc && part.shown) readDocument(reading, doc, part);
    return;
  }
  if (el.shadowRoot) {
    reading.roots.push(el.shadowRoot);
    finishRunning(el.shadowRoot);
  }
  const assigned = tag === "slot" ? /** @type {HTMLSlotElement} */ (el).assignedNodes() : [];
  /** @type {Record<string, number>} */
  const seen = Object.create(null);
  for (const child of assigned.length ? assigned : childListOf(el.shadowRoot ?? el)) {
    const { nodeType } = child;
    if (nodeType === TEXT_NODE) {
      if (tag === "details" && !("open" in part.attrs)) continue;
      // Masked text is still compared, as a value, which is never sent out.
      if (part.masked) part.value += child.data;
      const text = part.masked && child.data.trim() ? MASK : child.data;
      part.content.push(text);
      part.text += text;
    } else if (nodeType === ELEMENT_NODE) {
      const name = localNameOf(child);
      seen[name] = (seen[name] ?? 0) + 1;
      readPart(reading, child, part, `${part.path}/${name}${seen[name] > 1 ? `:${seen[name]}` : ""}`, inherited);
    }
  }
  part.text = squeeze(part.text);
}

/**
 * @param {Area} rect
 * @param {Area} area
 */
function overlaps(rect, area) {
  /** @type {(from: number, to: number, low: number, high: number) => boolean} */
  const meets = (from, to, low, high) => low < high && (from === to ? from >= low && from <= high : to > low && from < high);
  return meets(rect.left, rect.right, area.left, area.right) && meets(rect.top, rect.bottom, area.top, area.bottom);
}

/**
 * What an element with overflow lets its content show. A user can scroll to all of a scroller.
 * @param {DOMRect} rect
 * @param {Area} area
 * @param {CSSStyleDeclaration} style
 * @returns {Area}
 */
function clipBy(rect, area, { overflowX, overflowY }) {
  if (!overlaps(rect, area) || (overflowX !== "visible" && rect.width < 1) || (overflowY !== "visible" && rect.height < 1)) return NOWHERE;
  const inner = { ...area };
  if (overflowX === "auto" || overflowX === "scroll") Object.assign(inner, { left: EVERYWHERE.left, right: EVERYWHERE.right });
  else if (overflowX !== "visible") Object.assign(inner, { left: Math.max(area.left, rect.left), right: Math.min(area.right, rect.right) });
  if (overflowY === "auto" || overflowY === "scroll") Object.assign(inner, { top: EVERYWHERE.top, bottom: EVERYWHERE.bottom });
  else if (overflowY !== "visible") Object.assign(inner, { top: Math.max(area.top, rect.top), bottom: Math.min(area.bottom, rect.bottom) });
  return inner;
}

/**
 * State that lives in properties, where no attribute shows it. It is compared here and never sent out.
 * @param {any} el
 * @param {string} tag
 */
function liveValue(el, tag) {
  if (tag === "input") return `${el.checked} ${el.indeterminate} ${el.value}`;
  // A label stands in for a checkbox that is not rendered.
  if (tag === "label" && el.control?.checked) return "checked";
  if (tag === "textarea" || tag === "select") return String(el.value);
  if (tag === "video" || tag === "audio") return `${el.paused} ${el.muted} ${el.volume} ${el.playbackRate} ${el.paused && el.currentTime}`;
  return "";
}
