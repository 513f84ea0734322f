// The report's scripts are joined into one, in the order that render.go lists them.

/** @type {Reel.Data} */
const reportData = JSON.parse(document.getElementById("data")?.textContent ?? "");

const widgets = (() => {
  /** @typedef {Node | string | false | undefined} Child */

  /**
   * Builds an element. Strings become text nodes, so page text is never markup.
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {Record<string, string>} attributes
   * @param {...Child} children
   */
  function el(tag, attributes, ...children) {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    for (const child of children) if (child) element.append(child);
    return element;
  }

  /**
   * @param {string} text
   * @param {(button: HTMLButtonElement) => void} onClick
   * @param {Record<string, string>} attributes
   */
  function button(text, onClick, attributes = {}) {
    const element = el("button", { type: "button", ...attributes }, text);
    element.addEventListener("click", () => onClick(element));
    return element;
  }

  /** Text that came from the page under test. @param {string} text */
  const quoted = (text) => el("samp", {}, text);

  /** @param {string} name */
  const badge = (name) => el("span", { class: `badge ${name}` }, name);

  /**
   * @param {number} n
   * @param {string} noun
   */
  const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

  /**
   * Counts faults as the heading does.
   * @param {Reel.Match<Reel.Entry>[]} faults
   */
  function countFaults(faults) {
    const findings = faults.reduce((sum, { places }) => sum + places.length, 0);
    return count(faults.length, "fault") + (findings === faults.length ? "" : ` (${count(findings, "finding")})`);
  }

  /**
   * An item with all of its places.
   * @template {Reel.Placed} Item
   * @param {Item} item
   * @returns {Reel.Match<Item>}
   */
  const whole = (item) => ({ item, places: item.places });

  /**
   * @param {string} text
   * @param {string} what
   */
  function copyable(text, what) {
    // A line must not break after the dashes of a flag.
    const code = el("code", {}, ...text.split(/(--[\w-]+)/).map((part, i) => (i % 2 ? el("span", { class: "flag" }, part) : part)));
    const copy = button("Copy", async () => {
      try {
        await navigator.clipboard.writeText(text);
        copy.textContent = "Copied";
      } catch {
        // Browsers keep the clipboard from pages on plain http.
        getSelection()?.selectAllChildren(code);
        copy.textContent = "Selected";
      }
    }, { "aria-label": `Copy ${what}`, "aria-live": "polite" });
    copy.addEventListener("blur", () => (copy.textContent = "Copy"));
    return el("div", { class: "copyable" }, code, copy);
  }

  /** A list of named facts, without the empty ones. @param {[name: string, ...content: Child[]][]} rows */
  const facts = (rows) =>
    el("dl", {}, ...rows.flatMap(([name, ...content]) => (content.some(Boolean) ? [el("dt", {}, name), el("dd", {}, ...content)] : [])));

  /**
   * A disclosure whose content is built when it is first opened.
   * @param {Child[]} summary
   * @param {() => Node} content
   * @param {boolean} open
   */
  function disclosure(summary, content, open = false) {
    const details = el("details", {}, el("summary", {}, ...summary));
    details.open = open;
    if (open) details.append(content());
    else details.addEventListener("toggle", () => details.append(content()), { once: true });
    return details;
  }

  /**
   * A list that is drawn a batch at a time, which keeps thousands of items quick.
   * @template Item
   * @param {Item[]} items
   * @param {(item: Item) => HTMLElement} draw
   */
  function paged(items, draw) {
    const batch = 40;
    const list = el("div", { class: "list" });
    const more = button("", () => {
      const first = extend();
      first.tabIndex = -1;
      first.focus();
    }, { class: "more" });
    function extend() {
      const drawn = items.slice(list.childElementCount, list.childElementCount + batch).map(draw);
      list.append(...drawn);
      const left = items.length - list.childElementCount;
      more.textContent = `Show more (${left.toLocaleString("en")} left)`;
      more.hidden = left === 0;
      return drawn[0];
    }
    extend();
    return el("div", {}, list, more);
  }

  /**
   * A menu for each facet that tells some items from others.
   * @template {Reel.Placed} Item
   * @param {Item[]} items
   * @param {Reel.Facet<Item>[]} facets
   */
  function menus(items, facets) {
    return facets.flatMap(([name, valueOf]) => {
      /** @type {Map<string, number>} */
      const tally = new Map();
      for (const item of items) {
        for (const value of new Set(item.places.map((place) => valueOf(place, item)))) tally.set(value, (tally.get(value) ?? 0) + 1);
      }
      if (tally.size < 2) return [];
      const values = name === "Severity" ? ["high", "medium", "low"].filter((value) => tally.has(value)) : [...tally.keys()].sort();
      const select = el("select", { id: name.toLowerCase() }, el("option", { value: "" }, "All"),
        ...values.map((value) => el("option", { value }, `${value} (${tally.get(value)})`)));
      return [{ name, select, valueOf }];
    });
  }

  /**
   * A paged list under a search field and menus. They choose places, so that an item is drawn as it is on the chosen page and profile.
   * @template {Reel.Placed} Item
   * @param {Item[]} items
   * @param {Reel.Filtering<Item>} filtering
   */
  function filterable(items, { tally, facets, textOf, draw, only, bar }) {
    const searchable = items.map((item) => item.places.map((place) => textOf(place, item).toLowerCase()));
    const search = el("input", { id: "search", type: "search", placeholder: "Selector, text or page" });
    const narrowed = el("input", { id: only?.id ?? "", type: "checkbox" });
    const filters = menus(items, facets);
    const shown = el("p", { id: "shown", role: "status" });
    const results = el("div", {});
    const reset = button("Show all", () => {
      for (const control of [search, ...filters.map((filter) => filter.select)]) control.value = "";
      narrowed.checked = false;
      refresh();
      search.focus();
    });

    function refresh() {
      const words = search.value.toLowerCase().split(/\s+/);
      const matching = items.flatMap((item, i) => {
        const places = item.places.filter((place, j) =>
          words.every((word) => searchable[i][j].includes(word)) && filters.every(({ select, valueOf }) => !select.value || valueOf(place, item) === select.value));
        return places.length > 0 && (!narrowed.checked || only?.passes(item)) ? [{ item, places }] : [];
      });
      const chosen = [search.value.trim(), ...filters.map((filter) => filter.select.value), narrowed.checked && only?.id].filter(Boolean);
      shown.textContent = tally(matching) + (chosen.length > 0 ? ` of ${items.length.toLocaleString("en")}: ${chosen.join(", ")}` : "");
      reset.hidden = chosen.length === 0;
      results.replaceChildren(paged(matching, draw));
    }

    const form = el("div", { class: "filters", role: "search" }, el("label", { class: "wide" }, "Search", search),
      ...filters.map((filter) => el("label", {}, filter.name, filter.select)));
    for (const control of [form, narrowed]) control.addEventListener("input", refresh);
    refresh();
    return el("div", {}, form, el("div", { class: "tally" }, shown, only && el("label", {}, narrowed, only.label), reset, bar), results);
  }

  /**
   * @param {string[]} headings
   * @param {(Child | number)[][]} rows
   */
  function table(headings, rows) {
    const align = (/** @type {number} */ column) => ({ class: typeof rows[0]?.[column] === "number" ? "number" : "text" });
    const head = el("tr", {}, ...headings.map((heading, column) => el("th", { scope: "col", ...align(column) }, heading)));
    const body = el("tbody", {});
    for (const row of rows) {
      body.append(el("tr", {}, ...row.map((cell, column) => el("td", align(column), typeof cell === "number" ? cell.toLocaleString("en") : cell))));
    }
    return el("div", { class: "scroller" }, el("table", {}, el("thead", {}, head), body));
  }

  return { el, button, quoted, badge, count, countFaults, whole, copyable, facts, disclosure, paged, filterable, table };
})();
