// Compares readings of the page, and watches it over a window of time.

/** @typedef {{part: Part, facet: string, name?: string, before?: string, after?: string}} Difference */
/**
 * @typedef {object} ChangeRow
 * @property {string} path
 * @property {string} within
 * @property {string} facet
 * @property {string} name
 * @property {string} before
 * @property {string} after
 * @property {string} relation
 * @property {string[]} traits
 * @property {number} firstMS
 * @property {number} lastMS
 * @property {number} times
 * @property {string[]} [outerRoles]
 * @property {string[]} [innerRoles]
 * @property {boolean} [hasText]
 * @property {string} [tooltipText]
 * @property {boolean} [drawnByCSS]
 */

const EXCERPT_LENGTH = 200;
const INPUT_EVENTS = ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "keydown", "keypress", "keyup", "input", "change", "submit"];

/**
 * Parts are paired by element, or else by place, so that redrawing the same screen changes nothing.
 * @param {Reading} before
 * @param {Reading} after
 * @returns {Difference[]}
 */
function differences(before, after) {
  const replaced = new Map(before.parts.filter((part) => !after.byElement.has(part.el)).map((part) => [part.path, part]));
  const order = new Map(before.parts.map((part, i) => [part, i]));
  /** @type {Map<Part | null, number>} */
  const lastChild = new Map();
  const [kept, appeared, vanished] = /** @type {Set<Part | null>[]} */ ([new Set(), new Set(), new Set()]);
  /** @type {Difference[]} */
  const found = [];
  for (const part of after.parts) {
    const old = before.byElement.get(part.el) ?? replaced.get(part.path);
    if (!part.shown && !part.transparent) continue;
    if (!old || (!old.shown && (part.shown || !old.transparent))) {
      if (!part.shown) continue;
      appeared.add(part);
      if (!appeared.has(part.parent)) found.push({ part, facet: "shown", name: part.attrs.class, after: textOfPart(part) });
      continue;
    }
    if (old.shown && !part.shown) continue;
    kept.add(old);
    const position = order.get(old) ?? 0;
    if (position < (lastChild.get(part.parent) ?? 0)) found.push({ part: part.parent ?? part, facet: "order" });
    lastChild.set(part.parent, position);
    found.push(...facetDifferences(old, part));
  }
  for (const part of before.parts) {
    if (!part.shown || kept.has(part)) continue;
    vanished.add(part);
    if (!vanished.has(part.parent)) found.push({ part, facet: "hidden", name: part.attrs.class, before: textOfPart(part) });
  }
  return found;
}

/**
 * @param {Part} old
 * @param {Part} part
 * @returns {Generator<Difference>}
 */
function* facetDifferences(old, part) {
  if (old.value !== part.value) yield { part, facet: "value" };
  if (!part.shown) return;
  if (old.text !== part.text) yield { part, facet: "text", before: old.text, after: part.text };
  if (old.scroll !== part.scroll && old.scroll && part.scroll) yield { part, facet: "scroll", before: old.scroll, after: part.scroll };
  if (old.look !== part.look) yield { part, facet: "look", before: old.look, after: part.look };
  if (old.attrs === part.attrs) return;
  for (const name in { ...old.attrs, ...part.attrs }) {
    let [before = "", after = ""] = [old.attrs[name], part.attrs[name]];
    if (old.attrs[name] === part.attrs[name] || (name === "id" && old.el !== part.el)) continue;
    if (name === "class") {
      const [had, has] = [before, after].map((names) => names.split(/\s+/).filter(Boolean));
      before = had.filter((token) => !has.includes(token)).join(" ");
      after = has.filter((token) => !had.includes(token)).join(" ");
    }
    if (before !== after || (name !== "class" && name !== "style")) yield { part, facet: "attribute", name, before, after };
  }
}

/** @param {Reading} reading */
function focusedPart(reading) {
  let el = /** @type {any} */ (document.activeElement);
  for (let inner; (inner = el?.shadowRoot?.activeElement ?? el?.contentDocument?.activeElement); ) el = inner;
  return el && localNameOf(el) !== "body" ? reading.byElement.get(el) : undefined;
}

/**
 * @param {Difference} difference
 * @param {Part | undefined} target
 * @param {boolean} direct
 * @returns {ChangeRow}
 */
function changeRow({ part, facet, name = "", before = "", after = "" }, target, direct) {
  const isTarget = (/** @type {Part} */ at) => at.el === target?.el || (at.path === target?.path && !target.el.isConnected);
  const whole = facet === "shown" || facet === "hidden";
  const holds = (/** @type {(part: Part) => boolean} */ test) => (whole ? !!findWithin(part, test) : test(part));
  const traits = {
    direct,
    floating: part.floating,
    dialog: holds((inner) => inner.tag === "dialog" || "popover" in inner.attrs || /^(alertdialog|dialog|menu|listbox)$/.test(inner.attrs.role ?? "")),
    graphic: holds((inner) => ["svg", "img", "canvas", "video", "i"].includes(inner.tag)),
    control: holds((inner) => !!markupRole(inner.el)) || (facet === "look" && !!findAround(part, (outer) => !!markupRole(outer.el))),
  };
  let relation = "";
  if (isTarget(part)) relation = "self";
  else if (findAround(part, isTarget)) relation = "inside";
  else if (findAround(target, (outer) => outer.el === part.el)) relation = "around";
  const [from, to] = excerpts(before, after);
  return {
    path: part.path, within: shorten(findAround(part, (outer) => !!outer.attrs.id)?.attrs.id ?? ""), facet, name: shorten(name), before: from, after: to, relation,
    traits: Object.entries(traits).filter(([, applies]) => applies).map(([trait]) => trait),
    firstMS: 0, lastMS: 0, times: 0,
    outerRoles: rolesAround(part),
    ...(whole || part.floating ? contentsOf(part) : {}),
  };
}

/** @param {string[]} roles */
const distinctRoles = (roles) => [...new Set(roles)].filter(Boolean).map((role) => shorten(role));

/** @param {Part} part */
function rolesAround(part) {
  const roles = [];
  for (let /** @type {Part | null} */ at = part; at; at = at.parent) roles.push(at.attrs.role);
  return distinctRoles(roles);
}

/** @param {Part} part */
function contentsOf(part) {
  /** @type {(at: Part) => string[]} */
  const rolesWithin = (at) => [at.attrs.role, markupRole(at.el), ...childParts(at).flatMap(rolesWithin)];
  const tooltip = findWithin(part, (inner) => inner.tooltip);
  return {
    innerRoles: distinctRoles(rolesWithin(part)),
    hasText: textOfPart(part) !== "",
    tooltipText: tooltip ? textOfPart(tooltip).slice(0, EXCERPT_LENGTH).toWellFormed() : "",
  };
}

/**
 * Cuts two long values short around the first place where they differ.
 * @param {string} a
 * @param {string} b
 */
function excerpts(a, b) {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  const start = same < EXCERPT_LENGTH ? 0 : a.lastIndexOf(";", same) + 1 || same - 20;
  return [a, b].map((text) => text.slice(start, start + EXCERPT_LENGTH).toWellFormed());
}

/**
 * A digest of the constructed stylesheets of each root, which change with no mutation.
 * @param {Reading} reading
 */
function adoptedDigests({ roots }) {
  const sheets = new Set(roots.flatMap((root) => [...root.adoptedStyleSheets]));
  const rulesOf = (/** @type {CSSStyleSheet} */ sheet) => (sheet.disabled || sheet === noTransitions ? "" : [...sheet.cssRules].map((rule) => rule.cssText).join(""));
  const digests = new Map([...sheets].map((sheet) => {
    const rules = rulesOf(sheet);
    return [sheet, rules && reel.hashText(sheet.media.mediaText + rules)];
  }));
  return new Map(roots.map((root) => [root, root.adoptedStyleSheets.map((sheet) => digests.get(sheet)).join("")]));
}

/** Reads the page again whenever it mutates, so that what comes and goes is seen too. */
class Watch {
  /**
   * @param {Reading} baseline
   * @param {Part | undefined} target
   */
  constructor(baseline, target) {
    this.latest = baseline;
    this.target = target;
    this.started = performance.now();
    this.title = document.title;
    this.focused = focusedPart(baseline)?.el;
    this.selection = String(getSelection());
    this.sheets = adoptedDigests(baseline);
    this.readings = 0;
    this.timer = 0;
    /** @type {Map<string, ChangeRow>} */
    this.rows = new Map();
    /** @type {Set<Node>} What mutated while an input event was being dispatched. */
    this.direct = new Set();
    /** @type {Event[]} */
    this.inputs = [];
    this.ended = new AbortController();
    this.observer = new MutationObserver((records) => this.mutated(records));
    for (const root of baseline.roots) {
      this.observer.observe(root, EVERY_MUTATION);
      const view = /** @type {Document} */ (root).defaultView;
      // Focus that a click takes from a field and the page gives back has moved too.
      view?.addEventListener("focusin", () => (this.focused = undefined), { capture: true, passive: true, signal: this.ended.signal });
      for (const type of INPUT_EVENTS) view?.addEventListener(type, (event) => this.inputs.push(event), { capture: true, passive: true, signal: this.ended.signal });
    }
  }

  /** @param {MutationRecord[]} records */
  mutated(records) {
    // Observers run as each listener returns, while the event is still on its way.
    if (this.inputs.some((event) => event.eventPhase !== Event.NONE)) {
      for (const { target, type } of records) this.direct.add(type === "characterData" ? (parentNodeOf(target) ?? target) : target);
      // The page is read before its own timers can touch the same elements.
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.read());
    }
    // Readings grow rarer on a page that never rests, and uneven, so as not to keep step with a blinking thing.
    this.timer ||= setTimeout(() => this.read(), Math.min(60 + 47 * this.readings, 530));
  }

  read() {
    clearTimeout(this.timer);
    this.timer = 0;
    this.readings++;
    const [before, after] = [this.latest, readScreen()];
    for (const difference of differences(before, after)) {
      const { part, facet } = difference;
      const redrawn = facet === "shown" || facet === "hidden" || !before.byElement.has(part.el);
      const caused = (/** @type {Part} */ at) => this.direct.has(at.el) || (!!at.el.shadowRoot && this.direct.has(at.el.shadowRoot));
      const survivor = redrawn ? findAround(part.parent, (outer) => before.byElement.has(outer.el) && after.byElement.has(outer.el)) : undefined;
      this.note(difference, caused(part) || (!!survivor && caused(survivor)));
    }
    this.direct.clear();
    this.latest = after;
  }

  /**
   * @param {Difference} difference
   * @param {boolean} direct
   */
  note(difference, direct) {
    const key = `${difference.part.path}|${difference.facet}|${difference.name}`;
    const elapsed = performance.now() - this.started;
    const row = this.rows.get(key) ?? { ...changeRow(difference, this.target, direct), firstMS: elapsed };
    row.lastMS = elapsed;
    row.times++;
    this.rows.set(key, row);
  }

  /**
   * What has changed so far.
   * @param {number} limit The most rows to return.
   */
  changes(limit) {
    this.read();
    const [page] = this.latest.parts;
    const focused = focusedPart(this.latest);
    if (page && document.title !== this.title) this.note({ part: page, facet: "title", before: this.title, after: document.title }, false);
    if (page && String(getSelection()) !== this.selection && String(getSelection())) this.note({ part: page, facet: "selection" }, false);
    if (focused && focused.el !== this.focused) this.note({ part: focused, facet: "focus" }, false);
    this.noteSheets();
    return limited([...this.rows.values()], limit);
  }

  noteSheets() {
    const sheets = adoptedDigests(this.latest);
    for (const [root, after] of sheets) {
      const before = this.sheets.get(root) ?? after;
      const part = this.latest.byElement.get(/** @type {Document} */ (root).documentElement ?? /** @type {ShadowRoot} */ (root).host);
      if (part && before !== after) this.note({ part, facet: "sheet", before, after }, false);
    }
    this.sheets = sheets;
  }

  end() {
    clearTimeout(this.timer);
    this.observer.disconnect();
    this.ended.abort();
  }
}

/**
 * Keeps the rows that say most, and notes when others that matter were left out.
 * @param {ChangeRow[]} rows
 * @param {number} limit
 */
function limited(rows, limit) {
  if (rows.length <= limit) return rows;
  const rank = (/** @type {ChangeRow} */ row) => (row.facet === "look" ? 2 : Number(!row.traits.includes("direct")));
  const sorted = rows.toSorted((a, b) => rank(a) - rank(b));
  const { facet, within, firstMS, lastMS, times } = sorted[limit];
  const overflow = { path: "html", facet: "overflow", name: "", before: "", after: "", relation: "", traits: [], within, firstMS, lastMS, times };
  return facet === "look" ? sorted.slice(0, limit) : [...sorted.slice(0, limit), overflow];
}
