// Finds places for faults in a page, and builds the parts that a page lacks.
const plantStage = (() => {
  let state = 1;
  /** @type {Set<Element>} */
  const claimed = new Set();

  /** @param {number} seed */
  const reseed = (seed) => { state = seed || 1; };

  /** @template T @param {T[]} items @returns {T | undefined} */
  function pick(items) {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return items[Math.floor((state / 2 ** 32) * items.length)];
  }

  /** @param {number} ms */
  const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

  /** Resolves at the first of the events. @param {EventTarget} target @param {string[]} types */
  const once = (target, ...types) => new Promise((resolve) => types.forEach((type) => target.addEventListener(type, resolve, { capture: true, once: true })));

  /** Every HTML element, through open shadow roots. @param {ParentNode} [root] @returns {HTMLElement[]} */
  function elements(root = document.body) {
    return [...root.querySelectorAll("*")].flatMap((el) => (el instanceof HTMLElement ? [el, ...(el.shadowRoot ? elements(el.shadowRoot) : [])] : []));
  }

  /** The element and its ancestors, through shadow roots. @param {Element} el */
  function lineage(el) {
    const line = [];
    for (let /** @type {Node | null} */ node = el; node; node = node instanceof ShadowRoot ? node.host : node.parentNode) {
      if (node instanceof HTMLElement) line.push(node);
    }
    return line;
  }

  /** @param {Element} el */
  const box = (el) => el.getBoundingClientRect();
  /** @param {Element} el */
  const rootOf = (el) => /** @type {Document | ShadowRoot} */ (el.getRootNode());
  const view = () => ({ width: document.documentElement.clientWidth, height: innerHeight });

  /** @param {Element} el */
  function shown(el) {
    const { width, height } = box(el);
    return width >= 4 && height >= 4 && el.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
      !lineage(el).some((up) => up.matches("[aria-hidden=true], [inert]"));
  }

  /** What is on top at the element's centre and four inner points. @param {Element} el */
  function onTop(el) {
    const r = el.getClientRects()[0] ?? box(el);
    return [[0.5, 0.5], [0.25, 0.25], [0.75, 0.25], [0.25, 0.75], [0.75, 0.75]]
      .map(([x, y]) => rootOf(el).elementFromPoint(r.x + r.width * x, r.y + r.height * y));
  }

  /** Whether a visitor sees the element now, uncovered. @param {Element} el */
  function inSight(el) {
    const r = box(el);
    return r.top >= 0 && r.top < view().height && r.left >= 0 && shown(el) && onTop(el).every((top) => el.contains(top));
  }

  /** @param {Element} el */
  const pinned = (el) => lineage(el).some((up) => ["fixed", "sticky"].includes(getComputedStyle(up).position));

  /** @param {Element} el */
  const free = (el) => !el.id && ![...claimed].some((other) => other.contains(el) || el.contains(other));

  /** @template {HTMLElement} E @param {E} el @param {string} id */
  function claim(el, id) {
    claimed.add(el);
    el.id = id;
    return el;
  }

  /**
   * Sets declarations through the CSSOM, which no content security policy blocks.
   * Each is important only where it would otherwise lose, as an author would write it.
   * @template {HTMLElement} E @param {E} el @param {string} css
   */
  function style(el, css) {
    for (const [, name, value] of css.matchAll(/([\w-]+):\s*([^;]+)/g)) {
      const [forced, plain] = ["important", ""].map((priority) => {
        el.style.setProperty(name, value, priority);
        return getComputedStyle(el).getPropertyValue(name);
      });
      if (plain !== forced) el.style.setProperty(name, value, "important");
    }
    return el;
  }

  /** @template {keyof HTMLElementTagNameMap} T @param {T} tag @param {string} css @param {(Node | string)[]} children */
  function make(tag, css, ...children) {
    const el = style(document.createElement(tag), css);
    el.append(...children);
    return el;
  }

  /** Adds rules that apply where the element is. @param {string} css @param {Element} [el] */
  function rules(css, el = document.body) {
    const root = rootOf(el);
    (root instanceof ShadowRoot ? root : document.head).append(Object.assign(document.createElement("style"), { textContent: css }));
  }

  /** The main region, or the body. */
  const region = () => /** @type {HTMLElement[]} */ ([...document.querySelectorAll("main, [role=main]")]).find(shown) ?? document.body;

  /** The outermost container in which a new first child pushes the content down. @param {HTMLElement} [el] @returns {HTMLElement} */
  function column(el = region()) {
    const { display, flexDirection } = getComputedStyle(el);
    const area = (/** @type {Element} */ child) => box(child).width * box(child).height;
    const largest = [...el.children].filter((child) => child instanceof HTMLElement).sort((a, b) => area(b) - area(a))[0];
    const sideways = display.includes("grid") || (display.includes("flex") && flexDirection.startsWith("row"));
    return sideways && largest && !largest.shadowRoot ? column(largest) : el;
  }

  /** Puts an element into the page's flow, as near the top as it can be seen. @template {HTMLElement} E @param {E} el */
  function insert(el) {
    const start = column();
    const row = make("div", "position: relative; flex: none; margin: 8px 0", el);
    for (const sibling of [...start.children].slice(0, 4)) {
      sibling.before(row);
      if (inSight(el)) return el;
    }
    start.prepend(row);
    // A fixed header hides the top of the column.
    for (let gap = 40; gap <= 200 && !inSight(el) && box(el).top < 200; gap += 40) style(row, `padding-top: ${gap}px`);
    return el;
  }

  /** @param {Element} el */
  const ownText = (el) => [...el.childNodes].filter((node) => node instanceof Text).find((text) => text.data.trim().length > 0);

  const notProse = "code, pre, kbd, samp, var, textarea, select, option, rt, [contenteditable], :disabled, [aria-disabled=true], [aria-busy=true]";

  /** Claims one of the page's own lines of prose, or adds one if none is left. @param {string} id @param {(el: HTMLElement) => boolean} [suits] */
  function prose(id, suits = () => true) {
    const own = elements().filter((el) => el.childElementCount === 0 && (ownText(el)?.data.match(/\p{L}/gu)?.length ?? 0) >= 5 &&
      inSight(el) && free(el) && !lineage(el).some((up) => up.matches(notProse)) && suits(el));
    const added = () => {
      const line = insert(make("p", "margin: 0", "Orders placed before noon are sent the same day"));
      style(/** @type {HTMLElement} */ (line.parentElement), "background: #fff; color: #222; font-size: 16px");
      return line;
    };
    return style(claim(pick(own) ?? added(), id), "transition: none");
  }

  /** The links and buttons in sight that have a name. */
  const controls = () => elements().filter((el) => el.matches("a[href], button:enabled") && el.innerText.trim() && inSight(el));

  /** Makes sure that the page scrolls by some screens, with something to read at the end. @param {number} screens */
  function lengthen(screens) {
    const missing = view().height * (1 + screens) - document.documentElement.scrollHeight;
    if (missing > 0) column().append(make("div", `flex: none; padding-top: ${missing + view().height}px`, "Opening hours and directions"));
  }

  /** @param {number} top */
  const jump = (top) => scrollTo({ top, behavior: "instant" });

  /** Keeps the DOM changing, as a live log or a clock does. */
  function keepChanging() {
    const clock = make("div", "position: fixed; right: 0; top: 0; font-size: 12px; color: #222; background: #fff", "0");
    document.body.append(clock);
    let ticks = 0;
    setInterval(() => clock.replaceChildren(make("span", "", `${++ticks} updates`)), 200);
  }

  /** @param {string} label */
  const button = (label) => make("button", "display: block; width: 120px; height: 32px; margin: 0; color: #222; background: #ddd; font-size: 14px", label);

  /** @param {Element} el @param {Element} cover */
  const hiddenBy = (el, cover) => onTop(el).every((top) => cover.contains(top));

  /** Lays a box over an element, as part of the page. @param {Element} el @param {string} css @param {string[]} words */
  function coverUp(el, css, ...words) {
    const r = box(el);
    const cover = make("div", `position: absolute; z-index: 2147480000; left: 0; top: 0; margin: 0; width: ${r.width + 4}px; height: ${r.height + 4}px; overflow: hidden; ${css}`, ...words);
    document.body.append(cover);
    return style(cover, `left: ${r.left - 2 - box(cover).left}px; top: ${r.top - 2 - box(cover).top}px`);
  }

  /** The usual proof: the element shows, and what was measured holds. @param {Element} el @param {boolean} holds @param {string} proof @returns {PlantProof} */
  const proven = (el, holds, proof) => ({ took: holds && shown(el), named: true, proof: `${el.localName}: ${shown(el) ? proof : "not shown"}` });

  return {
    reseed, pick, wait, once, elements, lineage, box, rootOf, view, shown, onTop, inSight, pinned, free, claim, style, make, rules,
    region, column, insert, ownText, prose, controls, lengthen, jump, keepChanging, button, hiddenBy, coverUp, proven,
  };
})();

/** Each form of fault, by "kind/name". @type {Record<string, PlantForm>} */
const plantForms = {};
