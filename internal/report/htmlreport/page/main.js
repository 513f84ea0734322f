// The heading and the switch between views.
(() => {
  const { el, quoted } = widgets;
  const { comparison } = reportData;

  const counted = (/** @type {string} */ name, /** @type {number} */ n) => `${name} (${n.toLocaleString("en")})`;
  const views = [
    ...(comparison ? [{ id: "changes", name: counted("Changes", comparison.changes.length), draw: () => changeList(comparison), offered: true, kept: true }] : []),
    { id: "findings", name: counted(comparison ? "New faults" : "Faults", findingViews.total), draw: findingViews.list, offered: true, kept: true },
    { id: "changes", name: "Changes", draw: findingViews.changes, offered: !comparison && reportData.comparedWith !== "" },
    { id: "walk", name: "Walk", draw: walkView, offered: reportData.walks.length > 0 },
    { id: "coverage", name: coverageView.name, draw: coverageView.draw, offered: true },
  ].filter((view) => view.offered).map((view) => ({ ...view, link: el("a", { href: `#/${view.id}` }, view.name) }));

  const main = el("main", {});
  /** @type {Map<string, Node>} */
  const drawn = new Map();
  function show() {
    const chosen = views.find((view) => `${location.hash}/`.startsWith(`${view.link.hash}/`)) ?? views[0];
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
