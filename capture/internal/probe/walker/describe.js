// Describes controls for the driver.

const STATE_ATTRIBUTES = [
  "role", "disabled", "aria-current", "aria-selected", "aria-pressed", "aria-expanded", "aria-checked", "aria-disabled", "data-state", "data-active", "data-disabled",
];

/**
 * Each control comes in two halves: what it is, which is often the same object as before, and how it is placed.
 * @param {Reading} reading
 * @param {string[]} declared The selectors given with --field.
 * @param {string} only The selector given with --only, or "".
 */
function describeControls(reading, declared, only) {
  const parts = reachableControls(reading);
  const common = commonClasses(reading);
  const controls = parts.map((part) => recallControl(reading, part, declared));
  const places = parts.map((part, i) => placeOf(reading, part, controls[i], common, only));
  for (const group of Map.groupBy(controls.keys(), (i) => `${controls[i].role}|${controls[i].name}`).values()) {
    if (group.length < 2 && controls[group[0]].name) continue;
    /** @type {Map<Part, number>} */
    const namesakes = new Map();
    for (const i of group) {
      for (let /** @type {Part | null} */ at = parts[i]; at; at = at.parent) namesakes.set(at, (namesakes.get(at) ?? 0) + 1);
    }
    for (const i of group) places[i].context = group.length > 1 ? contextOf(parts[i], namesakes) : "";
  }
  return controls.map((control, i) => ({ control, place: places[i] }));
}

/** @type {WeakMap<object, ReturnType<typeof describeControl>>} The descriptions that draw on nothing but their part's substance. */
const described = new WeakMap();

/**
 * @param {Reading} reading
 * @param {Part} part
 * @param {string[]} declared
 */
function recallControl(reading, part, declared) {
  // These draw on other elements, or on their own size.
  const depends = (/** @type {Part} */ at) => at.tag === "label" || isDialog(at);
  if (isFormField(part) || "aria-labelledby" in part.attrs || /** @type {HTMLButtonElement} */ (part.el).form || findAround(part, depends) || coreOf(part)) {
    return describeControl(reading, part, declared);
  }
  const control = described.get(part.substance) ?? describeControl(reading, part, declared);
  // A selection may lie in a hidden field, which changes with no mutation.
  if (!control.selection) described.set(part.substance, control);
  return control;
}

/** @param {Part} part */
const isDialog = (part) => part.tag === "dialog" || /dialog$/.test(part.attrs.role ?? "");

/**
 * What changes about a control when the page around it does.
 * @param {Reading} reading
 * @param {Part} part
 * @param {ReturnType<typeof describeControl>} control
 * @param {Set<string>} common
 * @param {string} only
 */
function placeOf(reading, part, control, common, only) {
  const core = coreOf(part) ?? part;
  const wiring = wiringOf(part);
  const isSelected = (/** @type {Part} */ at) => Element.prototype.matches.call(at.el, only);
  return {
    context: "",
    selector: uniqueSelector(reading, part.el),
    href: destinationOf(core, control.traits.includes("submit") ? /** @type {HTMLButtonElement} */ (core.el).form : null),
    traits: only && !findAround(part, isSelected) ? [...control.traits, "unselected"] : control.traits,
    listeners: [...new Set((heard.get(part.el) ?? []).map((listener) => listener.split("@")[0]))],
    wiring: wiring && reel.hashText(wiring),
    commonClasses: [...control.classes, ...control.parentClasses].filter((name) => common.has(name)),
    onlyChild: !!core.parent && core.parent.content.every((item) => item === core || typeof item === "string"),
  };
}

/**
 * @param {Reading} reading
 * @param {Part} part
 * @param {string[]} declared
 */
function describeControl(reading, part, declared) {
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
  const dialog = findAround(part, isDialog);
  const label = labelAroundLink(part);
  const labelled = label && /** @type {HTMLLabelElement} */ (label.el).control;
  // The click may reach the label's field, so the label's words are vetted too.
  if (label) names.push(shorten(textOfPart(label)));
  // A rim has no words of its own, so its markup alone tells what a delegated handler would do.
  if (core) names.push(...namesOf(reading, core), hintsOf(part));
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
    role: role || (tag === "a" ? "link" : "clickable"), name, names, tag,
    hints: hintsOf(core ?? part),
    dialog: dialog ? shorten(textOfPart(dialog)) : "",
    path: part.path,
    type: typed ? el.type : "",
    form: form ? (reading.byElement.get(form)?.path ?? uniqueSelector(reading, form)) : "",
    traits: Object.entries(traits).filter(([, holds]) => holds).map(([trait]) => trait),
    options: choices.map((option) => shorten(option.label)),
    values: choices.map((option) => option.value),
    min: part.attrs.min ?? part.attrs.minlength ?? "",
    declared: role === "textbox" || isFormField(part) || el !== part.el ? declared.findIndex((selector) => el.matches(selector)) : -1,
    selection: selectionOf(el),
    labelPath: label?.path ?? "",
    labelField: (labelled && reading.byElement.get(labelled)?.path) ?? "",
    ...marksOf(core ?? part),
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
 */
function marksOf(part) {
  const { parent } = part;
  return {
    classes: classesOf(part),
    parentClasses: classesOf(parent),
    attributes: stateAttributesOf(part),
    parentAttributes: stateAttributesOf(parent),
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
