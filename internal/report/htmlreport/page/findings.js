// The list of findings, and the same findings as changes against a baseline.
const findingViews = (() => {
  const { el, quoted, badge, count, countFaults, whole, copyable, disclosure, paged, filterable, table } = widgets;
  const current = reportData.entries.filter((entry) => entry.status !== "fixed");
  const distinct = (/** @type {string[]} */ values) => [...new Set(values)];

  /** @param {Reel.Entry} entry */
  function where({ places }) {
    const pages = distinct(places.map((place) => place.page));
    const profiles = distinct(places.map((place) => place.profile)).join(", ");
    const statuses = distinct(places.map((place) => place.status));
    if (pages.length === 1 && statuses.length === 1) return el("span", {}, el("code", {}, pages[0]), ` on ${profiles}`);
    const rows = places.map((place) => [el("code", {}, place.page), place.profile]);
    const summary = `${count(pages.length, "page")} on ${profiles}`;
    if (statuses.length === 1) return disclosure([summary], () => table(["Page", "Profile"], rows));
    const tally = statuses.map((status) => `${count(places.filter((place) => place.status === status).length, "finding")} ${status}`);
    return disclosure([`${summary}: ${tally.join(", ")}`], () => table(["Page", "Profile", "Status"], rows.map((row, i) => [...row, places[i].status])));
  }

  /** @param {Reel.Place} place */
  const stateLinks = (place) => place.states.flatMap(({ walk, state }, i) =>
    [i > 0 && ", ", el("a", { href: `#/walk/${walk + 1}/${state + 1}` }, `State ${state + 1}: `, el("code", {}, reportData.walks[walk].states[state].route))]);

  /** Draws a fault as its first chosen finding has it. @param {Reel.Match<Reel.Entry>} match */
  function card({ item: entry, places: [shown] }) {
    const { severity } = entry.places[0];
    const facts = widgets.facts([
      ["Element", shown.selector && el("code", {}, shown.selector), shown.elements > 1 && ` and ${shown.elements - 1} more`,
        shown.target && el("div", { class: "quiet" }, quoted(shown.target))],
      ["Where", where(entry)],
      ["Severity", shown.severity !== severity && `${shown.severity} on this page and profile`],
      ["On the map", ...stateLinks(shown)],
      ["Measured", ...shown.measured.map((measure) => el("code", { class: "measure" }, measure))],
      ["Threshold", shown.threshold],
      ["Likely rule", shown.rule && el("code", {}, shown.rule)],
      [shown.fix ? "Fix" : "Advice", shown.fix && copyable(shown.fix, "the fix"), shown.advice && el("div", {}, quoted(shown.advice))],
      ["Reproduce", shown.command && copyable(shown.command, "the command")],
      ["Gate", distinct(entry.places.map((place) => place.note)).filter(Boolean).join("; ")],
    ]);

    const heading = el("h3", {}, badge(severity), entry.kind, entry.status && badge(entry.status));
    return el("article", { class: shown.shot ? "card illustrated" : "card" },
      el("header", {}, heading, entry.status !== "fixed" && labelling.buttons(entry)),
      shown.message && el("p", { class: "message" }, quoted(shown.message)),
      shown.shot !== null && pictures.figure(shown.shot),
      facts);
  }

  /** @type {Reel.Facet<Reel.Entry>[]} */
  const facets = [
    ["Severity", (_, entry) => entry.places[0].severity],
    ["Kind", (_, entry) => entry.kind],
    ["Page", (place) => place.page],
    ["Profile", (place) => place.profile],
    ["Status", (_, entry) => entry.status],
  ];

  /** @type {Reel.Filtering<Reel.Entry>["textOf"]} */
  const textOf = (place, entry) => [entry.kind, place.selector, place.target, place.message, place.rule, place.page].join("\n");

  function list() {
    const none = reportData.comparison ? "No new findings." : "No findings.";
    if (current.length === 0) return el("div", {}, el("p", { class: "card" }, `${none} Coverage says what was judged and what was not.`), coverageView.seen());
    const only = { id: "unlabelled", label: "Unlabelled only", passes: (/** @type {Reel.Entry} */ entry) => !labelling.verdictOf(entry) };
    return el("div", {},
      current.some((entry) => entry.places.length > 1) &&
        el("p", { class: "quiet lead" }, "A fault is listed once. It has a finding for each page and profile that shows it."),
      filterable(current, { tally: countFaults, facets, textOf, draw: card, only, bar: labelling.bar }),
      reportData.ok && coverageView.seen());
  }

  function changes() {
    const having = (/** @type {Reel.Status} */ status) => reportData.entries.filter((entry) => entry.status === status).map(whole);
    /**
     * @param {string} title
     * @param {Reel.Match<Reel.Entry>[]} faults
     */
    const section = (title, faults) =>
      el("section", {}, el("h2", {}, `${title} (${faults.length})`), faults.length > 0 ? paged(faults, card) : el("p", { class: "quiet" }, "None."));
    /** @type {Reel.Status[]} */
    const statuses = ["new", "unjudged", "known", "waived", "fixed"];
    const findings = reportData.entries.flatMap((entry) => entry.places);
    const listed = statuses.filter((status) => status !== "unjudged" || findings.some((finding) => finding.status === status));
    const tally = (/** @type {{status: Reel.Status}[]} */ items) =>
      listed.map((status) => `${items.filter((item) => item.status === status).length} ${status}`).join(", ");
    return el("div", {},
      el("p", {}, "Faults against ", el("code", {}, reportData.comparedWith), `: ${tally(reportData.entries)}.`),
      findings.length > reportData.entries.length &&
        el("p", { class: "quiet" }, `Their findings: ${tally(findings)}. A fault is new if any of its findings is.`),
      section("New", having("new")), section("Fixed", having("fixed")));
  }

  return { list, changes, total: current.length };
})();
