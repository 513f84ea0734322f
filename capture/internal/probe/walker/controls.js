// Finds and describes the controls that a user could reach.

/**
 * Pointer listeners, as "type@line:column". Only the browser's debugger can see them.
 * @type {WeakMap<object, string[]>}
 */
const heard = new WeakMap();

const STATE_ATTRIBUTES = [
  "role", "disabled", "aria-current", "aria-selected", "aria-pressed", "aria-expanded", "aria-checked", "aria-disabled", "data-state", "data-active", "data-disabled",
];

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

/**
 * @param {Reading} reading
 * @param {string[]} declared The selectors given with --field.
 * @param {string} only The selector given with --only, or "".
 */
function describeControls(reading, declared, only) {
  const parts = reachableControls(reading);
  const common = commonClasses(reading);
  const controls = parts.map((part) => describeControl(reading, part, declared, common));
  const isSelected = (/** @type {Part} */ part) => Element.prototype.matches.call(part.el, only);
  parts.forEach((part, i) => only && !isSelected(part) && !findAround(part, isSelected) && controls[i].traits.push("unselected"));
  for (const group of Map.groupBy(controls.keys(), (i) => `${controls[i].role}|${controls[i].name}`).values()) {
    if (group.length < 2 && controls[group[0]].name) continue;
    /** @type {Map<Part, number>} */
    const namesakes = new Map();
    for (const i of group) {
      for (let /** @type {Part | null} */ at = parts[i]; at; at = at.parent) namesakes.set(at, (namesakes.get(at) ?? 0) + 1);
    }
    for (const i of group) controls[i].context = group.length > 1 ? contextOf(parts[i], namesakes) : "";
  }
  return controls;
}

/**
 * @param {Reading} reading
 * @param {Part} part
 * @param {string[]} declared
 * @param {Set<string>} common
 */
function describeControl(reading, part, declared, common) {
  // A rim is vetted and excused as its core is.
  const core = coreOf(part);
  const el = /** @type {HTMLInputElement} */ (hiddenFieldOf(reading, part) ?? (core ?? part).el);
  const tag = localNameOf(el);
  const role = markupRole(el);
  const [name = "", ...names] = namesOf(reading, part);
  const typed = tag === "input" || tag === "button";
  const form = typed || isFormField(part) ? el.form : null;
  const submit = !!form && (el.type === "submit" || el.type === "image");
  const options = tag === "select" && !part.masked ? [.../** @type {HTMLSelectElement} */ (part.el).options].filter((o) => !o.selected && !o.hidden && !o.matches(":disabled")) : [];
  const choices = options.toSorted((a, b) => Number(!a.value) - Number(!b.value)).slice(0, 12);
  const dialog = findAround(part, (outer) => outer.tag === "dialog" || /dialog$/.test(outer.attrs.role ?? ""));
  const label = labelAroundLink(part);
  const labelled = label && /** @type {HTMLLabelElement} */ (label.el).control;
  // The click may reach the label's field, so the label's words are vetted too.
  if (label) names.push(shorten(textOfPart(label)));
  // A rim has no words of its own, so its markup alone tells what a delegated handler would do.
  if (core) names.push(...namesOf(reading, core), hintsOf(part));
  const wiring = wiringOf(part);
  const traits = {
    disabled: el.matches(":disabled, [aria-disabled=true], [aria-disabled=true] *, .disabled, .disabled > *") || (role === "textbox" && !!el.readOnly),
    checked: !!el.checked || part.attrs["aria-checked"] === "true",
    required: !!el.required,
    empty: isFormField(part) ? el.value === "" : role === "textbox" && textOfPart(part) === "",
    submit,
    "invalid-form": submit && isRefused(el),
    plain: !role,
    rim: !!core,
    operable: Number(part.attrs.tabindex) >= 0 || /\w/.test((part.attrs.onclick ?? "").replace(/\w+\.stopPropagation\(\)/, "")),
    masked: part.masked,
    landmark: !!findAround(part, isLandmark) && !dialog,
  };
  return {
    role: role || (tag === "a" ? "link" : "clickable"), name, names, tag, context: "",
    hints: hintsOf(core ?? part),
    dialog: dialog ? shorten(textOfPart(dialog)) : "",
    selector: uniqueSelector(reading, part.el),
    path: part.path,
    type: typed ? el.type : "",
    href: destinationOf(core ?? part, submit ? form : null),
    form: form ? (reading.byElement.get(form)?.path ?? uniqueSelector(reading, form)) : "",
    traits: Object.entries(traits).filter(([, holds]) => holds).map(([trait]) => trait),
    listeners: [...new Set((heard.get(part.el) ?? []).map((listener) => listener.split("@")[0]))],
    wiring: wiring && reel.hashText(wiring),
    options: choices.map((option) => shorten(option.label)),
    values: choices.map((option) => option.value),
    min: part.attrs.min ?? part.attrs.minlength ?? "",
    declared: role === "textbox" || isFormField(part) || el !== part.el ? declared.findIndex((selector) => el.matches(selector)) : -1,
    selection: selectionOf(el),
    labelPath: label?.path ?? "",
    labelField: (labelled && reading.byElement.get(labelled)?.path) ?? "",
    ...marksOf(core ?? part, common),
  };
}

/**
 * Whether a list, or an item that can be picked, holds a selection: "some" or "none". Other elements give "".
 * @param {HTMLElement} el
 */
function selectionOf(el) {
  const is = (/** @type {string} */ selector) => Element.prototype.matches.call(el, selector);
  const { multiple, size } = /** @type {HTMLSelectElement} */ (el);
  const selectable = localNameOf(el) === "select" ? multiple || size > 1 : is("input[type=checkbox], input[type=radio], [role=checkbox], [role=listbox], [role=option], [aria-selected]:not([role=tab])");
  if (!selectable) return "";
  const picked = ":checked, [aria-checked=true], [aria-selected=true]";
  return is(picked) || el.querySelector(picked) ? "some" : "none";
}

/**
 * @param {Part} part
 * @param {HTMLFormElement | null} form
 */
function destinationOf(part, form) {
  const written = form ? (part.attrs.formaction ?? attributeValueOf(form, "action")) || undefined : part.tag === "a" ? part.attrs.href : undefined;
  if (written === undefined) return "";
  const address = URL.parse(written, part.el.baseURI)?.href ?? "";
  return address.startsWith("data:") ? "data:" : address;
}

/**
 * Whether the browser would refuse to submit a button's form, and could point at a field to fill in. checkValidity() would fire events at the page.
 * @param {HTMLInputElement} button
 */
function isRefused({ form, formNoValidate }) {
  if (!form || formNoValidate || !Element.prototype.matches.call(form, ":invalid:not([novalidate])")) return false;
  const invalid = [...Element.prototype.querySelectorAll.call(form, ":invalid:not(fieldset)")];
  return invalid.length === 0 || invalid.some((field) => field.checkVisibility({ visibilityProperty: true }));
}

/** @param {Part | null} part */
const classesOf = (part) => (part?.attrs.class ?? "").split(/\s+/).filter(Boolean);

/** @param {Part | null} part */
function stateAttributesOf(part) {
  const attrs = part?.attrs ?? {};
  return STATE_ATTRIBUTES.filter((name) => name in attrs).map((name) => `${name}=${attrs[name].slice(0, NAME_LENGTH).toWellFormed()}`);
}

/**
 * The classes that two sibling buttons share, anywhere on the page.
 * @param {Reading} reading
 */
function commonClasses(reading) {
  /** @type {Set<string>} */
  const common = new Set();
  for (const part of reading.parts) {
    const seen = new Set();
    for (const name of childParts(part).filter((child) => child.tag === "button").flatMap(classesOf)) {
      if (seen.has(name)) common.add(name);
      seen.add(name);
    }
  }
  return common;
}

/**
 * How a control and its parent are marked. The Go package walk says what the marks mean.
 * @param {Part} part
 * @param {Set<string>} common
 */
function marksOf(part, common) {
  const { parent } = part;
  const [classes, parentClasses] = [classesOf(part), classesOf(parent)];
  return {
    classes, parentClasses,
    attributes: stateAttributesOf(part),
    parentAttributes: stateAttributesOf(parent),
    commonClasses: [...classes, ...parentClasses].filter((name) => common.has(name)),
    onlyChild: !!parent && parent.content.every((item) => item === part || typeof item === "string"),
    // A picture's address is left out.
    cursor: part.cursor.replace(/^[\w-]*\(.*/s, "url"),
    opacity: part.opacity,
  };
}

/** @param {Part} part */
function isLandmark(part) {
  if (part.tag === "nav" || ["navigation", "banner", "contentinfo"].includes(part.attrs.role)) return true;
  return ["header", "aside", "footer"].includes(part.tag) && !findAround(part, (outer) => ["main", "article", "section"].includes(outer.tag));
}
