// Verdicts given in the report, kept in the browser until they are exported as a label file.
const labelling = (() => {
  const { el, button, count } = widgets;
  const storageKey = `pagereel-labels:${reportData.run}`;

  /** @typedef {{page: string, kind: string, selector: string, profile: string, verdict: string}} Label */
  /** @type {Map<string, Label>} */
  let given = new Map();
  try {
    given = new Map(JSON.parse(localStorage.getItem(storageKey) ?? "[]"));
  } catch {
    // Without storage, verdicts last until the tab closes.
  }

  /**
   * @param {Reel.Entry} entry
   * @param {Reel.Place} place
   */
  const keyOf = (entry, place) => JSON.stringify([place.page, entry.kind, place.selector, place.profile]);

  /** The verdict that all of an entry's places share, or "". @param {Reel.Entry} entry */
  function verdictOf(entry) {
    const verdicts = new Set(entry.places.map((place) => given.get(keyOf(entry, place))?.verdict ?? place.verdict));
    return verdicts.size === 1 ? [...verdicts][0] : "";
  }

  const author = el("input", { id: "author", type: "text", autocomplete: "name", placeholder: "Your name" });
  const exportButton = button("", () => {
    const labels = [...given.values()].map((label) => ({ ...label, by: author.value.trim() }));
    const file = new Blob([JSON.stringify(labels, null, 2) + "\n"], { type: "application/json" });
    el("a", { href: URL.createObjectURL(file), download: "labels.json" }).click();
  }, { id: "export", class: "primary" });
  const bar = el("div", { class: "labelling" }, el("label", {}, "Labelled by", author), exportButton);

  function refreshBar() {
    exportButton.textContent = given.size > 0 ? `Export ${count(given.size, "label")}` : "Export labels";
    exportButton.disabled = given.size === 0;
  }
  refreshBar();

  /**
   * Gives a verdict, or takes it back if it was given already.
   * @param {Reel.Entry} entry
   * @param {string} verdict
   */
  function toggle(entry, verdict) {
    const takeBack = verdictOf(entry) === verdict;
    for (const place of entry.places) {
      if (takeBack) given.delete(keyOf(entry, place));
      else given.set(keyOf(entry, place), { page: place.page, kind: entry.kind, selector: place.selector, profile: place.profile, verdict });
    }
    refreshBar();
    try {
      localStorage.setItem(storageKey, JSON.stringify([...given]));
    } catch {
      // As above.
    }
  }

  /** @param {Reel.Entry} entry */
  function buttons(entry) {
    const choices = [["real", "Real fault"], ["false", "False report"]].map(([verdict, text]) =>
      button(text, () => {
        toggle(entry, verdict);
        refresh();
      }, { value: verdict }));
    function refresh() {
      for (const choice of choices) choice.setAttribute("aria-pressed", `${choice.value === verdictOf(entry)}`);
    }
    refresh();
    return el("div", { class: "verdicts", role: "group", "aria-label": "Label this finding" }, ...choices);
  }

  return { bar, buttons, verdictOf };
})();
