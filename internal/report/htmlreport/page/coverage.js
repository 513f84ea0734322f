// What was judged, and what was not.
const coverageView = (() => {
  const { el, quoted, disclosure, count, table } = widgets;
  const { notMeasured, cutShort, incomplete, pages, checks, held, sent, judged, unjudged } = reportData.coverage;
  const lines = (/** @type {string[]} */ items) => el("ul", {}, ...items.map((item) => el("li", {}, quoted(item))));
  const code = (/** @type {string} */ text) => el("code", {}, text);
  const gallery = (/** @type {Reel.Shot[]} */ shots) => el("div", { class: "gallery" }, ...shots.map(pictures.figure));

  /**
   * @param {string} title
   * @param {Reel.Gap[]} rows
   * @param {string} meaning
   * @param {...Node} more
   */
  const gaps = (title, rows, meaning, ...more) =>
    rows.length > 0 && el("section", {}, el("h2", {}, `${title} (${rows.length})`), el("p", { class: "quiet" }, meaning),
      table(["Page", "Profile", "Reason"], rows.map((row) => [code(row.page), row.profile, quoted(row.reason)])), ...more);

  /** Pictures of the pages that were measured. */
  const seen = () =>
    judged.length > 0 && el("section", { id: "seen" }, el("h2", {}, "What was judged"),
      judged.length < pages.length && el("p", { class: "quiet" }, `${judged.length} of ${count(pages.length, "page view")}.`), gallery(judged));

  function draw() {
    const unwalked = reportData.walks.flatMap((walk) => walk.gaps);
    const unstable = reportData.comparison?.unstable ?? [];
    return el("div", {},
      el("p", {}, "What was not measured, and what a check could not decide, is unknown. It is not clean."),
      gaps("Not measured", notMeasured, "The result says nothing of these.", gallery(unjudged.filter((shot) => !shot.missing))),
      gaps("Cut short", cutShort, "These were judged as far as they were read. The rest of each page may have faults."),
      gaps("Incomplete evidence", incomplete, "Checks that need what is missing may have missed faults here."),
      unstable.length > 0 && el("section", {}, el("h2", {}, `Unstable (${unstable.length})`),
        el("p", { class: "quiet" }, "One version does not hold these still, so a difference in them is no change."), lines(unstable)),
      unwalked.length > 0 && el("section", {}, el("h2", {}, "Not walked"), lines(unwalked)),
      held.length > 0 && el("section", {}, el("h2", {}, "Writes held back"), lines(held)),
      sent.length > 0 && el("section", {}, el("h2", {}, "Writes sent"), lines(sent)),
      seen(),
      checks.length > 0 && el("section", {}, el("h2", {}, "Checks"),
        table(["Check", "Faults", "Findings", "Judged", "Undecided", "Undecided because"],
          checks.map((row) => [row.kind, row.faults, row.findings, row.judged, row.abstained, lines(row.gaps)]))),
      pages.length > 0 && el("section", {}, el("h2", {}, "Pages"), disclosure([count(pages.length, "page view")], () =>
        table(["Page", "Profile", "Findings"], pages.map((row) => [code(row.page), row.profile, row.findings])))));
  }

  const troubles = [notMeasured.length > 0 && `${notMeasured.length} not measured`, cutShort.length > 0 && `${cutShort.length} cut short`].filter(Boolean);
  return { draw, seen, name: troubles.length > 0 ? `Coverage (${troubles.join(", ")})` : "Coverage" };
})();
