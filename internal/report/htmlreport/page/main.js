// The heading, the coverage view and the switch between views.
(() => {
  const { el, quoted, disclosure, count, table } = widgets;
  const { checks, held, sent } = reportData.coverage;
  const { comparison } = reportData;
  const pages = reportData.coverage.pages.filter((row) => !row.notMeasured);
  const notMeasured = reportData.coverage.pages.filter((row) => row.notMeasured);
  const lines = (/** @type {string[]} */ items) => el("ul", {}, ...items.map((item) => el("li", {}, quoted(item))));
  const code = (/** @type {string} */ text) => el("code", {}, text);

  function coverage() {
    const unwalked = reportData.walks.flatMap((walk) => walk.gaps);
    return el("div", {},
      el("p", {}, "What was not measured, and what a check could not decide, is unknown. It is not clean."),
      notMeasured.length > 0 && el("section", {}, el("h2", {}, `Not measured (${notMeasured.length})`),
        table(["Page", "Profile", "Reason"], notMeasured.map((row) => [code(row.page), row.profile, quoted(row.notMeasured)]))),
      comparison !== null && comparison.unstable.length > 0 && el("section", {}, el("h2", {}, `Unstable (${comparison.unstable.length})`),
        el("p", { class: "quiet" }, "One version does not hold these still, so a difference in them is no change."), lines(comparison.unstable)),
      unwalked.length > 0 && el("section", {}, el("h2", {}, "Not walked"), lines(unwalked)),
      held.length > 0 && el("section", {}, el("h2", {}, "Writes held back"), lines(held)),
      sent.length > 0 && el("section", {}, el("h2", {}, "Writes sent"), lines(sent)),
      checks.length > 0 && el("section", {}, el("h2", {}, "Checks"),
        table(["Check", "Findings", "Judged", "Abstained", "Not decided because"],
          checks.map((row) => [row.kind, row.findings, row.judged, row.abstained, lines(row.gaps)]))),
      pages.length > 0 && el("section", {}, el("h2", {}, "Pages"), disclosure([count(pages.length, "capture")], () =>
        table(["Page", "Profile", "Findings", "Incomplete evidence"], pages.map((row) => [code(row.page), row.profile, row.findings, row.gaps])))));
  }

  const counted = (/** @type {string} */ name, /** @type {number} */ n) => `${name} (${n.toLocaleString("en")})`;
  const views = [
    ...(comparison ? [{ id: "changes", name: counted("Changes", comparison.changes.length), draw: () => changeList(comparison), offered: true, kept: true }] : []),
    { id: "findings", name: counted(comparison ? "New faults" : "Faults", findingViews.total), draw: findingViews.list, offered: true, kept: true },
    { id: "changes", name: "Changes", draw: findingViews.changes, offered: !comparison && reportData.comparedWith !== "" },
    { id: "walk", name: "Walk", draw: walkView, offered: reportData.walks.length > 0 },
    { id: "coverage", name: notMeasured.length > 0 ? `Coverage (${notMeasured.length} not measured)` : "Coverage", draw: coverage, offered: true },
  ].filter((view) => view.offered).map((view) => ({ ...view, link: el("a", { href: `#/${view.id}` }, view.name) }));

  const main = el("main", {});
  /** @type {Map<string, Node>} */
  const drawn = new Map();
  function show() {
    const chosen = views.find((view) => view.link.hash === location.hash) ?? views[0];
    for (const view of views) view.link.setAttribute("aria-current", view === chosen ? "page" : "false");
    // The lists keep their filters between visits; other views are drawn anew.
    const content = drawn.get(chosen.id) ?? chosen.draw();
    if (chosen.kept) drawn.set(chosen.id, content);
    main.replaceChildren(content);
    labelling.refresh();
  }
  addEventListener("hashchange", show);
  show();

  document.body.append(
    el("header", { class: "top" },
      el("p", { class: "brand" }, "pagereel", el("span", { class: reportData.ok ? "badge fixed" : "badge high" }, reportData.ok ? "passed" : "failed")),
      el("h1", {}, quoted(reportData.verdict)),
      el("p", { class: "quiet" }, reportData.facts.join(" · ")),
      ...reportData.notices.map((notice) => el("p", { class: "notice" }, quoted(notice))),
      el("nav", { "aria-label": "Views" }, ...views.map((view) => view.link))),
    main);
})();
