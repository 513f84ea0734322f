// The list of findings, and the same findings as changes against a baseline.
const findingViews = (() => {
  const { el, quoted, badge, count, copyable, picture, disclosure, paged, filterable, table } = widgets;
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
    const facts = widgets.facts([
      ["Element", entry.selector && el("code", {}, entry.selector), entry.elements > 1 && ` and ${entry.elements - 1} more`,
        entry.target && el("div", { class: "quiet" }, quoted(entry.target))],
      ["Where", places(entry)],
      ["Measured", ...entry.measured.map((measure) => el("code", { class: "measure" }, measure))],
      ["Threshold", entry.threshold],
      ["Likely rule", entry.rule && el("code", {}, entry.rule)],
      [entry.fix ? "Fix" : "Advice", entry.fix && copyable(entry.fix, "the fix"), entry.advice && el("div", {}, quoted(entry.advice))],
      ["Reproduce", entry.command && copyable(entry.command, "the command")],
      ["Gate", [...new Set(entry.places.map((place) => place.note))].filter(Boolean).join("; ")],
    ]);

    const heading = el("h3", {}, badge(entry.severity), entry.kind, entry.status && badge(entry.status));
    return el("article", { class: entry.shots.length > 0 ? "card illustrated" : "card" },
      el("header", {}, heading, entry.status !== "fixed" && labelling.buttons(entry)),
      entry.message && el("p", { class: "message" }, quoted(entry.message)),
      entry.shots.length > 0 && el("div", { class: "shots" }, ...entry.shots.map(picture)),
      facts);
  }

  /** @type {Reel.Facet<Reel.Entry>[]} */
  const facets = [
    ["Severity", (entry) => [entry.severity]],
    ["Kind", (entry) => [entry.kind]],
    ["Page", (entry) => entry.places.map((place) => place.page)],
    ["Profile", (entry) => entry.places.map((place) => place.profile)],
    ["Status", (entry) => [entry.status]],
  ];

  /** @param {Reel.Entry} entry */
  const textOf = (entry) => [entry.kind, entry.selector, entry.target, entry.message, entry.rule, ...entry.places.map((place) => place.page)].join("\n");

  function list() {
    const none = reportData.comparison ? "No new findings." : "No findings.";
    if (current.length === 0) return el("p", { class: "card" }, `${none} Coverage says what was judged and what was not.`);
    const only = { id: "unlabelled", label: "Unlabelled only", passes: (/** @type {Reel.Entry} */ entry) => !labelling.verdictOf(entry) };
    return filterable(current, { noun: "fault", facets, textOf, draw: card, only, bar: labelling.bar });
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
