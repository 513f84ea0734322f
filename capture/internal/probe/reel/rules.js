// Reads the CSSOM and asks the browser which elements each rule matches.

const MAX_RULES = 50000;
const MAX_MATCHED = 1000;
const STATE_PSEUDO = /(?<!\\)(?:::[\w-]+(?:\([^()]*\))?|:(?:hover|focus-visible|focus-within|focus|active|visited|target|before|after|first-line|first-letter)(?![\w-]))/g;

/**
 * @typedef {object} FlatRule
 * @property {string} type
 * @property {string} selector
 * @property {string} written the prelude as the source has it
 * @property {string} declarations
 * @property {string} conditions
 * @property {boolean} holds
 */

/**
 * For each element, the rules that recolour it on hover or focus.
 * @type {WeakMap<Element, string>}
 */
let stateRulesOf = new WeakMap();

/** @param {Document | ShadowRoot} root */
const sheetsOf = (root) => [...root.styleSheets, ...root.adoptedStyleSheets];

/** @param {CSSStyleSheet} sheet */
function readableRulesOf(sheet) {
  try {
    return sheet.cssRules;
  } catch {
    return null; // Another origin's.
  }
}

/**
 * @param {CSSRuleList} list
 * @param {{parent: string, conditions: string, holds: boolean, near: Node}} scope
 * @param {FlatRule[]} into
 */
function flattenRules(list, scope, into) {
  for (const each of list) {
    const rule = /** @type {CSSStyleRule & CSSMediaRule & CSSKeyframeRule & CSSPropertyRule} */ (each);
    const kind = rule.constructor.name;
    const { conditions, holds, parent } = scope;
    const declarations = rule.style?.cssText ?? "";
    if (kind === "CSSStyleRule") {
      const selector = parent ? rule.selectorText.replace(/(?<!\\)&/g, () => `:is(${parent})`) : rule.selectorText;
      into.push({ type: "style", selector, written: rule.selectorText, declarations, conditions, holds });
      if (rule.cssRules.length) flattenRules(rule.cssRules, { ...scope, parent: selector }, into);
    } else if (kind === "CSSNestedDeclarations") {
      into.push({ type: "style", selector: parent, written: "", declarations, conditions, holds });
    } else if (kind === "CSSFontFaceRule") {
      into.push({ type: "font-face", selector: "", written: "@font-face", declarations, conditions, holds });
    } else if (kind === "CSSPropertyRule") {
      const body = rule.cssText.slice(rule.cssText.indexOf("{") + 1, -1).trim();
      into.push({ type: "property", selector: rule.name, written: `@property ${rule.name}`, declarations: body, conditions, holds });
    } else if (kind === "CSSKeyframeRule") {
      into.push({ type: "keyframe", selector: rule.keyText, written: "", declarations, conditions, holds });
    } else if (rule.cssRules) {
      const media = kind === "CSSMediaRule";
      const prelude = media ? `@media ${rule.conditionText}` : rule.cssText.slice(0, rule.cssText.indexOf("{")).trim();
      const met = media ? mediaHolds(scope.near, rule.conditionText) : kind !== "CSSSupportsRule" || CSS.supports(rule.conditionText);
      flattenRules(rule.cssRules, { ...scope, conditions: `${conditions} ${prelude}`.trim(), holds: holds && met }, into);
    }
  }
  return into;
}

/**
 * False only when every branch of the selector needs a class that no element has,
 * which spares the browser most of a framework's rules.
 * @param {string} selector
 * @param {Set<string>} classes
 */
function couldMatch(selector, classes) {
  if (/\\[0-9a-f(),[\]]/i.test(selector)) return true;
  let plain = selector.replace(/\[[^\]]*\]/g, "");
  for (let shorter = ""; shorter !== plain; ) [shorter, plain] = [plain, plain.replace(/\([^()]*\)/g, "")];
  return plain.split(",").some((branch) =>
    (branch.match(/(?<!\\)\.(?:\\.|[\w\u0080-\uffff-])+/g) ?? []).every((name) => classes.has(name.slice(1).replace(/\\(.)/g, "$1").toLowerCase())));
}

/**
 * @param {Document | ShadowRoot} root
 * @param {FlatRule} rule
 * @param {number} index
 */
function matchRule(root, rule, index) {
  const states = [...new Set(rule.selector.match(STATE_PSEUDO))].join(" ");
  const forms = [["", rule.selector], ...(states ? [[states, rule.selector.replace(STATE_PSEUDO, ":where(*)")]] : [])];
  return forms.flatMap(([state = "", selector = ""]) => {
    const matched = tryToSelect(root, selector);
    if (!matched.length) return [];
    const kept = matched.slice(0, MAX_MATCHED);
    if (/hover|focus/.test(state) && /color|background/.test(rule.declarations)) {
      for (const el of kept) stateRulesOf.set(el, `${stateRulesOf.get(el) ?? ""}|${rule.selector}`);
    }
    const varNames = [...new Set(Array.from(rule.declarations.matchAll(/var\(\s*(--[^\s,)]+)/g), (found) => found[1] ?? ""))];
    const sample = varNames.length ? getComputedStyle(kept.find(isRendered) ?? /** @type {Element} */ (kept[0])) : null;
    return { rule: index, state, count: matched.length, nodes: kept.map(handleOf), varNames, varValues: varNames.map((name) => sample?.getPropertyValue(name)) };
  });
}

/** @type {(root: Document | ShadowRoot, selector: string) => Element[]} */
function tryToSelect(root, selector) {
  if (selector === ":host") return root.nodeType === Node.DOCUMENT_NODE ? [] : [/** @type {ShadowRoot} */ (root).host];
  try {
    return [...root.querySelectorAll(selector)];
  } catch {
    return []; // Valid in a sheet, but not as a query.
  }
}

/**
 * A sheet after those that it imports, which is their order in the cascade.
 * @param {CSSStyleSheet} sheet
 * @param {boolean} active
 * @param {Node} near
 * @returns {{sheet: CSSStyleSheet, active: boolean}[]}
 */
function withImports(sheet, active, near) {
  const on = active && !sheet.disabled && mediaHolds(near, sheet.media.mediaText);
  const imported = [];
  for (const rule of readableRulesOf(sheet) ?? []) {
    const inner = /** @type {CSSImportRule} */ (rule).styleSheet;
    if (inner) imported.push(...withImports(inner, on, near));
    else if (!/Import|LayerStatement/.test(rule.constructor.name)) break;
  }
  return [...imported, { sheet, active: on }];
}

/** @typedef {{origin: string, url: string, readable: boolean, text: string, rules: FlatRule[]}} Sheet */

/**
 * A sheet as the recorder gets it, without the rules and text if it has those already.
 * @param {Sheet} sheet
 * @param {string[]} known digests
 */
function sheetToSend(sheet, known) {
  const digest = hashText([sheet.origin, sheet.url, ...sheet.rules.map((rule) => `${rule.conditions}${rule.selector}{${rule.declarations}`)].join("\0"));
  const inactive = sheet.rules.flatMap((rule, i) => (rule.holds ? [] : i));
  return { ...(known.includes(digest) ? {} : sheet), digest, inactive };
}

/**
 * @param {Record<string, string>} foreign the text of other origins' sheets, by URL
 * @param {string[]} known the digests of the sheets that the recorder has
 */
function readRules(foreign, known) {
  const { sheets, ...rest } = matchRules(foreign);
  return { ...rest, sheets: sheets.map((sheet) => sheetToSend(sheet, known)) };
}

/** @param {Record<string, string>} foreign */
function matchRules(foreign) {
  const census = takeCensus();
  const classes = new Set(census.elements.flatMap((el) => attributeOf(el, "class").toLowerCase().split(/\s+/)));
  /** @type {Map<CSSStyleSheet, number>} */
  const indexOf = new Map();
  /** @type {Sheet[]} */
  const sheets = [];
  const uses = [];
  let total = 0;
  stateRulesOf = new WeakMap();
  for (const root of census.roots) {
    for (const { sheet, active } of sheetsOf(root).flatMap((top) => withImports(top, true, root))) {
      if (total > MAX_RULES) return { sheets, uses, truncated: true };
      if (!indexOf.has(sheet)) {
        indexOf.set(sheet, sheets.push(describeSheet(sheet, root, foreign)) - 1);
        total += sheets.at(-1)?.rules.length ?? 0;
      }
      const index = indexOf.get(sheet) ?? 0;
      const matches = (active ? (sheets[index]?.rules ?? []) : []).flatMap((rule, i) =>
        rule.type === "style" && rule.holds && couldMatch(rule.selector, classes) ? matchRule(root, rule, i) : []);
      const host = root.nodeType === Node.DOCUMENT_NODE ? null : /** @type {ShadowRoot} */ (root).host;
      uses.push({ sheet: index, owner: handleOf(sheet.ownerNode), host: handleOf(host), active, matches });
    }
  }
  return { sheets, uses, truncated: false };
}

/**
 * @param {CSSStyleSheet} sheet
 * @param {Document | ShadowRoot} root
 * @param {Record<string, string>} foreign
 */
function describeSheet(sheet, root, foreign) {
  let list = readableRulesOf(sheet);
  const text = foreign[sheet.href ?? ""];
  if (!list && text !== undefined) {
    const copy = new CSSStyleSheet();
    copy.replaceSync(text);
    list = copy.cssRules;
  }
  const origin = sheet.ownerRule ? "import" : sheet.href ? "link" : sheet.ownerNode ? "style" : "adopted";
  return {
    origin,
    url: sheet.href ?? sheet.ownerNode?.ownerDocument?.URL ?? "",
    readable: list !== null,
    text: origin === "style" ? (sheet.ownerNode?.textContent ?? "") : "",
    rules: list ? flattenRules(list, { parent: "", conditions: "", holds: true, near: root }, []) : [],
  };
}
