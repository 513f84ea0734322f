// Names and selectors of controls.

const NAME_LENGTH = 80;

/** @param {string} text */
const shorten = (text, length = NAME_LENGTH) => squeeze(text).slice(0, length).toWellFormed().trim();

/** @param {Part} part */
const isFormField = (part) => ["input", "select", "textarea"].includes(part.tag);

/**
 * Every source of a control's name, best first. Text is as written in the DOM, less decoration.
 * @param {Reading} reading
 * @param {Part} part
 */
function namesOf(reading, part) {
  const el = /** @type {HTMLInputElement} */ (part.el);
  const { attrs } = part;
  if (part.masked) return [MASK];
  /** @type {(source: Element | null) => string} */
  const rawText = (source) => {
    const { selector } = redaction;
    return !source || (selector && (source.closest(selector) || source.querySelector(selector))) ? "" : (source.textContent ?? "");
  };
  const root = /** @type {Document} */ (el.getRootNode());
  /** @type {(source: Element | null) => string} */
  const wording = (source) => {
    const labelPart = source && reading.byElement.get(source);
    return (labelPart && textOfPart(labelPart, (child) => !child.muted && !child.tooltip)) || rawText(source);
  };
  const isButton = part.tag === "input" && ["button", "submit", "reset", "image"].includes(el.type);
  const typedInto = isFormField(part) || el.isContentEditable;
  const picture = findWithin(part, (child) => !!(child.attrs.alt || child.attrs["aria-label"] || child.attrs.title));
  const names = [
    (attrs["aria-labelledby"] ?? "").split(/\s+/).map((id) => wording(id ? root.getElementById(id) : null)).join(" "),
    attrs["aria-label"],
    isFormField(part) ? [...(el.labels ?? [])].map(wording).join(" ") : "",
    isButton ? el.value || attrs.alt || el.type : "",
    typedInto ? "" : textOfPart(part, (child) => !child.muted && !child.tooltip),
    attrs.title, attrs.placeholder, picture?.attrs.alt, picture?.attrs["aria-label"], picture?.attrs.title,
    typedInto ? "" : rawText(el.querySelector("svg title")),
    attrs["data-tooltip"], attrs["data-bs-original-title"],
    typedInto ? attrs.name : textOfPart(part),
    typedInto ? "" : rawText(el),
  ].map((name) => shorten(name ?? "")).filter(Boolean);
  const worded = names.find((name) => /[\p{L}\p{N}]/u.test(name));
  return [...new Set(worded ? [worded, ...names] : names)];
}

/** @param {Part} part */
function hintsOf(part) {
  const icon = childParts(part).map((child) => findWithin(child, (inner) => ["svg", "i", "img"].includes(inner.tag))).find(Boolean);
  const sprite = icon && childParts(icon)[0]?.attrs.href;
  const { id, name, autocomplete, "data-action": action, "data-testid": testID, "data-method": method } = part.attrs;
  return shorten([id, name, autocomplete, action, testID, method, icon?.attrs.class, icon?.attrs["data-icon"], icon?.attrs["data-testid"], sprite, part.attrs.class].join(" "), 240);
}

/**
 * The text around a control, from the widest ancestor that holds no namesake of it.
 * @param {Part} part
 * @param {Map<Part, number>} namesakes How many of them each part holds.
 */
function contextOf(part, namesakes) {
  let scope = part;
  while (scope.parent && namesakes.get(scope.parent) === 1) scope = scope.parent;
  if (scope === part) return "";
  const heading = findWithin(scope, isHeadingPart);
  return shorten(heading ? textOfPart(heading) : textOfPart(scope, (child) => child !== part && child.tag !== "button" && !child.tooltip), 40);
}

/** @param {Part} part */
function isHeadingPart(part) {
  return (/^h[1-6]$/.test(part.tag) || part.attrs.role === "heading") && part.shown && !part.tooltip && part.rect.width > 1 && part.rect.height > 1;
}

const DOUBTFUL_ID = MARKUP.doubtfulID.map(({ pattern, ignoreCase, minPart }) => ({ minPart, sign: new RegExp(pattern, ignoreCase ? "i" : "") }));

/**
 * Frameworks number their ids in order of rendering, so those would not find the element twice.
 * @param {string} id
 */
function isDoubtfulID(id) {
  return DOUBTFUL_ID.some(({ sign, minPart }) => (minPart ? id.split(/[-_]/) : [id]).some((part) => part.length >= minPart && sign.test(part)));
}

function stableIDs() {
  const open = (/** @type {Element} */ el) => !redaction.selector || !Element.prototype.closest.call(el, redaction.selector);
  return [...document.querySelectorAll("[id]")].filter(open).map((el) => shorten(attributeValueOf(el, "id"))).filter((id) => !isDoubtfulID(id)).slice(0, 2000);
}

/**
 * An element's step in a selector. Those of all its siblings are worked out with it, once for a reading.
 * @param {Reading} reading
 * @param {Element} el
 */
function stepAmongSiblings({ steps }, el) {
  if (!steps.has(el)) {
    const siblings = childListOf(parentNodeOf(el)).filter((node) => node.nodeType === ELEMENT_NODE);
    for (const [tag, peers] of Map.groupBy(siblings, (sibling) => localNameOf(sibling))) {
      peers.forEach((peer, i) => steps.set(peer, CSS.escape(tag) + (peers.length > 1 ? `:nth-of-type(${i + 1})` : "")));
    }
  }
  return steps.get(el);
}

/**
 * @param {Reading} reading
 * @param {Element} el
 * @returns {string}
 */
function uniqueSelector(reading, el) {
  const root = /** @type {Document | ShadowRoot} */ (el.getRootNode());
  const host = "host" in root && root.nodeType !== Node.DOCUMENT_NODE ? root.host : el.ownerDocument.defaultView?.frameElement;
  const steps = [];
  for (let node = el; ; ) {
    const anchor = ownSelector(node, root);
    const tag = localNameOf(node);
    const parent = parentNodeOf(node);
    if (anchor || tag === "body" || tag === "html") {
      steps.unshift(anchor || tag);
      break;
    }
    steps.unshift(stepAmongSiblings(reading, node));
    if (parent === root) {
      if (root.querySelectorAll(steps.join(" > ")).length > 1) steps.unshift(":host");
      break;
    }
    node = parent;
  }
  return (host ? `${uniqueSelector(reading, host)} >>> ` : "") + steps.join(" > ");
}

/**
 * @param {Element} el
 * @param {ParentNode} root
 */
function ownSelector(el, root) {
  const id = attributeValueOf(el, "id");
  const testID = attributeValueOf(el, "data-testid");
  const candidates = [id && !isDoubtfulID(id) && `#${CSS.escape(id)}`, testID && `[data-testid="${testID.replace(/["\\\n]/g, CSS.escape)}"]`];
  return candidates.find((selector) => selector && root.querySelectorAll(selector).length === 1) || "";
}
