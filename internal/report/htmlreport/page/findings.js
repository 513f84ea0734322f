// The list of findings, and the same findings as changes against a baseline.
const findingViews = (() => {
  const { el, button, quoted, badge, count, copyable, picture, disclosure, paged, table } = widgets;
  const current = reportData.entries.filter((entry) => entry.status !== "fixed");

  /** @param {Reel.Entry} entry */
  function places(entry) {
    const pages = [...new Set(entry.places.map((place) => place.page))];
    const profiles = [...new Set(entry.places.map((place) => place.profile))].join(", ");
    if (pages.length === 1) return el("span", {}, el("code", {}, pages[0]), ` on ${profiles}`);
    return disclosure([`${count(pages.length, "page")} on ${profiles}`], () =>
      table(["Page", "Profile"], entry.places.map((place) => [el("code", {}, place.page), place.profile])));
  }

  /** @param {Reel.Entry} entry */
  function card(entry) {
    const facts = el("dl", {});
    /**
     * @param {string} name
     * @param {...(Node | string | false)} content
     */
    function fact(name, ...content) {
      if (content.some(Boolean)) facts.append(el("dt", {}, name), el("dd", {}, ...content));
    }
    fact("Element", entry.selector && el("code", {}, entry.selector), entry.elements > 1 && ` and ${entry.elements - 1} more`,
      entry.target && el("div", { class: "quiet" }, quoted(entry.target)));
    fact("Where", places(entry));
    fact("Measured", ...entry.measured.map((measure) => el("code", { class: "measure" }, measure)));
    fact("Threshold", entry.threshold);
    fact("Likely rule", entry.rule && el("code", {}, entry.rule));
    fact(entry.fix ? "Fix" : "Advice", entry.fix && copyable(entry.fix, "the fix"), entry.advice && el("div", {}, quoted(entry.advice)));
    fact("Reproduce", entry.command && copyable(entry.command, "the command"));
    fact("Gate", [...new Set(entry.places.map((place) => place.note))].filter(Boolean).join("; "));

    const heading = el("h3", {}, badge(entry.severity), entry.kind, entry.status && badge(entry.status));
    return el("article", { class: entry.shots.length > 0 ? "card illustrated" : "card" },
      el("header", {}, heading, entry.status !== "fixed" && labelling.buttons(entry)),
      entry.message && el("p", { class: "message" }, quoted(entry.message)),
      entry.shots.length > 0 && el("div", { class: "shots" }, ...entry.shots.map(picture)),
      facts);
  }

  /** @type {[name: string, valuesOf: (entry: Reel.Entry) => string[]][]} */
  const facets = [
    ["Severity", (entry) => [entry.severity]],
    ["Kind", (entry) => [entry.kind]],
    ["Page", (entry) => entry.places.map((place) => place.page)],
    ["Profile", (entry) => entry.places.map((place) => place.profile)],
    ["Status", (entry) => [entry.status]],
  ];

  /** A menu for each facet that tells some findings from others. */
  function menus() {
    return facets.flatMap(([name, valuesOf]) => {
      /** @type {Map<string, number>} */
      const tally = new Map();
      for (const entry of current) {
        for (const value of new Set(valuesOf(entry))) tally.set(value, (tally.get(value) ?? 0) + 1);
      }
      if (tally.size < 2) return [];
      const values = name === "Severity" ? ["high", "medium", "low"].filter((value) => tally.has(value)) : [...tally.keys()].sort();
      const select = el("select", { id: name.toLowerCase() }, el("option", { value: "" }, "All"),
        ...values.map((value) => el("option", { value }, `${value} (${tally.get(value)})`)));
      return [{ name, select, passes: (/** @type {Reel.Entry} */ entry) => !select.value || valuesOf(entry).includes(select.value) }];
    });
  }

  function list() {
    if (current.length === 0) return el("p", { class: "card" }, "No findings. Coverage says what was judged and what was not.");
    const searchable = current.map((entry) =>
      [entry.kind, entry.selector, entry.target, entry.message, entry.rule, ...entry.places.map((place) => place.page)].join("\n").toLowerCase());
    const search = el("input", { id: "search", type: "search", placeholder: "Selector, text or page" });
    const unlabelled = el("input", { id: "unlabelled", type: "checkbox" });
    const filters = menus();
    const shown = el("p", { id: "shown", role: "status" });
    const results = el("div", {});
    const reset = button("Show all", () => {
      for (const control of [search, ...filters.map((filter) => filter.select)]) control.value = "";
      unlabelled.checked = false;
      refresh();
      search.focus();
    });

    function refresh() {
      const words = search.value.toLowerCase().split(/\s+/);
      const matching = current.filter((entry, i) =>
        words.every((word) => searchable[i].includes(word)) && filters.every((filter) => filter.passes(entry)) &&
        !(unlabelled.checked && labelling.verdictOf(entry)));
      const chosen = [search.value.trim(), ...filters.map((filter) => filter.select.value), unlabelled.checked && "unlabelled"].filter(Boolean);
      shown.textContent = chosen.length > 0
        ? `${matching.length.toLocaleString("en")} of ${count(current.length, "fault")}: ${chosen.join(", ")}`
        : count(current.length, "fault");
      reset.hidden = chosen.length === 0;
      results.replaceChildren(paged(matching, card));
    }

    const form = el("div", { class: "filters", role: "search" }, el("label", { class: "wide" }, "Search", search),
      ...filters.map((filter) => el("label", {}, filter.name, filter.select)));
    for (const control of [form, unlabelled]) control.addEventListener("input", refresh);
    refresh();
    return el("div", {}, form,
      el("div", { class: "tally" }, shown, el("label", {}, unlabelled, "Unlabelled only"), reset, labelling.bar), results);
  }

  function changes() {
    const having = (/** @type {Reel.Status} */ status) => reportData.entries.filter((entry) => entry.status === status);
    /**
     * @param {string} title
     * @param {Reel.Entry[]} entries
     */
    const section = (title, entries) =>
      el("section", {}, el("h2", {}, `${title} (${entries.length})`), entries.length > 0 ? paged(entries, card) : el("p", { class: "quiet" }, "None."));
    return el("div", {},
      el("p", {}, "Against ", el("code", {}, reportData.comparedWith), `. Unchanged: ${having("known").length}. Waived: ${having("waived").length}.`),
      section("New", having("new")), section("Fixed", having("fixed")));
  }

  return { list, changes, total: current.length };
})();
