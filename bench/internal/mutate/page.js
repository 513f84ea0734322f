// Lists the declarations that apply to a page, and edits one of them in the CSSOM.

/**
 * A rule by its content, since the order in which sheets arrive may vary.
 * @typedef {{conditions: string, selector: string, block: string}} RuleText
 * @typedef {{rule: RuleText, property: string, after: string}} RuleEdit
 * @typedef {{style: CSSStyleDeclaration, conditions: string, selector: string, sheet: string, root: Document | ShadowRoot}} LiveRule
 */

const mutator = (() => {
  // An edit is given up this long after the load, which is before the page is first read.
  const PATIENCE_MS = 900;
  const POLL_MS = 50;
  const PSEUDO_ELEMENT = /::(?!selection|backdrop|part|slotted)[\w-]+/g;

  /** @type {(root: Document | ShadowRoot) => (Document | ShadowRoot)[]} */
  const rootsUnder = (root) => [root, ...[...root.querySelectorAll("*")].flatMap((el) => (el.shadowRoot ? rootsUnder(el.shadowRoot) : []))];

  /**
   * The style rules whose conditions hold.
   * @param {CSSStyleSheet | CSSGroupingRule} parent
   * @param {Omit<LiveRule, "style" | "selector">} scope
   * @returns {Generator<LiveRule>}
   */
  function* rulesIn(parent, scope) {
    let rules;
    try {
      rules = parent.cssRules;
    } catch {
      return; // Another origin's.
    }
    for (const rule of rules) {
      if (rule instanceof CSSStyleRule) {
        yield { ...scope, style: rule.style, selector: rule.selectorText };
      } else if (rule instanceof CSSImportRule && rule.styleSheet) {
        yield* rulesOfSheet(rule.styleSheet, scope.root);
      } else if (rule instanceof CSSLayerBlockRule) {
        yield* rulesIn(rule, scope);
      } else if (rule instanceof CSSMediaRule ? matchMedia(rule.conditionText).matches : rule instanceof CSSSupportsRule && CSS.supports(rule.conditionText)) {
        const group = /** @type {CSSConditionRule} */ (rule);
        yield* rulesIn(group, { ...scope, conditions: `${scope.conditions} ${group.conditionText}`.trim() });
      }
    }
  }

  /** @type {(sheet: CSSStyleSheet, root: Document | ShadowRoot) => Iterable<LiveRule>} */
  const rulesOfSheet = (sheet, root) =>
    sheet.disabled || !matchMedia(sheet.media.mediaText).matches ? [] : rulesIn(sheet, { conditions: "", root, sheet: sheet.href ? new URL(sheet.href).pathname : "" });

  /** @param {Document | ShadowRoot} root */
  const rulesOfRoot = (root) => [...root.styleSheets, ...root.adoptedStyleSheets].flatMap((sheet) => [...rulesOfSheet(sheet, root)]);

  /**
   * A rule for :hover, :focus or the like matches nothing at rest.
   * @param {LiveRule} rule
   */
  function matchesAnElement({ root, selector }) {
    if (selector === ":host") return root !== document;
    try {
      return root.querySelector(selector.replace(PSEUDO_ELEMENT, ":where(*)")) !== null;
    } catch {
      return false; // Valid in a sheet, but not as a query.
    }
  }

  /** The rules that match an element, but for those that one tree has twice: an edit could not tell them apart. */
  function listRules() {
    /** @type {Map<string, RuleText & {sheet: string}>} */
    const found = new Map();
    const twins = new Set();
    for (const root of rootsUnder(document)) {
      const here = new Set();
      for (const { conditions, selector, style, sheet } of rulesOfRoot(root).filter(matchesAnElement)) {
        const key = `${conditions}|${selector}|${style.cssText}`;
        (here.has(key) ? twins : here).add(key);
        found.set(key, { conditions, selector, block: style.cssText, sheet });
      }
    }
    return [...found].filter(([key]) => !twins.has(key)).map(([, rule]) => rule);
  }

  /**
   * Each instance of a component has its own copy of a rule.
   * @param {RuleText} text
   */
  const copiesOf = ({ conditions, selector, block }) =>
    rootsUnder(document).flatMap(rulesOfRoot).filter((rule) => rule.selector === selector && rule.conditions === conditions && rule.style.cssText === block);

  /** @param {string} block */
  function styleOf(block) {
    const { style } = document.createElement("p");
    style.cssText = block;
    return style;
  }

  /** The edited rule's declarations. @type {string | undefined} */
  let edited;

  /**
   * Makes the edit as soon as its rule is there.
   * @param {RuleEdit} edit
   */
  function editSoon({ rule, property, after }) {
    const attempt = () => {
      for (const { style } of edited === undefined ? copiesOf(rule) : []) {
        style.setProperty(property, after, style.getPropertyPriority(property));
        edited = style.cssText;
      }
    };
    /** @param {number} waitedMs */
    const poll = (waitedMs) => {
      attempt();
      if (edited === undefined && waitedMs < PATIENCE_MS) setTimeout(poll, POLL_MS, waitedMs + POLL_MS);
    };
    document.addEventListener("load", (event) => event.target instanceof HTMLLinkElement && attempt(), true);
    document.addEventListener("DOMContentLoaded", attempt);
    addEventListener("load", () => poll(0));
  }

  /**
   * Whether the page has the edited rule and no other copy, and each property that sets a longhand which the edit changed.
   * @param {RuleEdit} edit
   */
  function confirm({ rule, property }) {
    if (edited === undefined) return { problem: "the rule was not there before the page settled" };
    if (edited === rule.block) return { problem: "the browser refused the value, or writes it as before" };
    if (copiesOf(rule).length || !copiesOf({ ...rule, block: edited }).length) return { problem: "the page brought the rule back" };
    const [before, after] = [styleOf(rule.block), styleOf(edited)];
    /** @param {string} name */
    const longhandsOf = (name) => [...styleOf(`${name}: inherit`)];
    const differing = longhandsOf(property).filter((name) => before.getPropertyValue(name) !== after.getPropertyValue(name));
    // The longhands of a shorthand with var() have no values to compare.
    const changed = differing.length ? differing : longhandsOf(property);
    const names = new Set([property]);
    for (const key in before) {
      const name = key.replace(/^webkit/, "-webkit").replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
      if (longhandsOf(name).some((longhand) => changed.includes(longhand))) names.add(name);
    }
    return { names: [...names].sort() };
  }

  return { listRules, editSoon, confirm };
})();

Object.assign(globalThis, { mutator });
