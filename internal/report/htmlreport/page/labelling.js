// Verdicts given in the report, kept in the browser until they are exported as a label file.
const labelling = (() => {
  const { el, button, count } = widgets;
  // Each verdict has a storage key of its own, so that no tab writes over another's.
  const runKey = `pagereel-labels:${reportData.run}`;
  const prefix = `${runKey}:`;
  const authorKey = "pagereel-author";

  /** @param {Omit<Reel.Label, "verdict">} label */
  const keyOf = (label) => JSON.stringify([label.page, label.kind, label.selector, label.profile ?? ""]);

  /** The labels that the report was made with. */
  const loaded = new Map(reportData.labels.map((label) => [keyOf(label), label]));
  /**
   * The labels given here. One with no verdict takes back a loaded one.
   * @type {Map<string, Reel.Label>}
   */
  const given = new Map();

  /** @param {(storage: Storage) => void} use */
  function withStorage(use) {
    try {
      use(localStorage);
    } catch {
      // Without storage, verdicts last until the tab closes.
    }
  }

  /** @param {Reel.Label} label */
  function give(label) {
    const key = keyOf(label);
    if (label.verdict || loaded.has(key)) {
      given.set(key, label);
      withStorage((storage) => storage.setItem(prefix + key, JSON.stringify(label)));
    } else {
      given.delete(key);
      withStorage((storage) => storage.removeItem(prefix + key));
    }
  }

  /**
   * @param {string} storageKey
   * @param {string | null} value
   */
  function takeStored(storageKey, value) {
    if (storageKey === authorKey) author.value = value ?? "";
    if (!storageKey.startsWith(prefix)) return;
    const key = storageKey.slice(prefix.length);
    if (value) given.set(key, JSON.parse(value));
    else given.delete(key);
  }

  /** @param {string} key */
  const labelAt = (key) => given.get(key) ?? loaded.get(key);

  const allLabels = () => [...new Map([...loaded, ...given]).values()].filter((label) => label.verdict);

  /**
   * @param {Reel.Entry} entry
   * @param {Reel.Place} place
   */
  const subjectOf = (entry, place) => ({ page: place.page, kind: entry.kind, selector: place.selector, profile: place.profile });

  /** A label for one profile wins over one for all. @param {Omit<Reel.Label, "verdict">} subject */
  const verdictOn = (subject) => labelAt(keyOf(subject))?.verdict || labelAt(keyOf({ ...subject, profile: "" }))?.verdict || "";

  /** The verdict that all of an entry's places share, or "". @param {Reel.Entry} entry */
  function verdictOf(entry) {
    const verdicts = new Set(entry.places.map((place) => verdictOn(subjectOf(entry, place))));
    return verdicts.size === 1 ? [...verdicts][0] : "";
  }

  /**
   * Gives a verdict, or takes it back if it was given already.
   * @param {Reel.Entry} entry
   * @param {string} verdict
   */
  function toggle(entry, verdict) {
    const takeBack = verdictOf(entry) === verdict;
    for (const subject of entry.places.map((place) => subjectOf(entry, place))) {
      give({ ...subject, verdict: takeBack ? "" : verdict });
      if (takeBack && verdictOn(subject) === verdict) give({ ...subject, profile: "", verdict: "" });
    }
    refresh();
  }

  function exportLabels() {
    const by = author.value.trim();
    const labels = allLabels().map((label) => (given.has(keyOf(label)) ? { ...label, by } : label));
    const file = new Blob([JSON.stringify(labels, null, 2) + "\n"], { type: "application/json" });
    el("a", { href: URL.createObjectURL(file), download: "labels.json" }).click();
  }

  const author = el("input", { id: "author", type: "text", autocomplete: "name", placeholder: "Your name" });
  author.addEventListener("input", () => withStorage((storage) => storage.setItem(authorKey, author.value)));
  const exportButton = button("", exportLabels, { id: "export", class: "primary" });
  const bar = el("div", { class: "labelling" }, el("label", {}, "Labelled by", author), exportButton);

  /** @type {WeakMap<Element, Reel.Entry>} */
  const entryOf = new WeakMap();

  /** @param {Element} choice */
  function showPressed(choice) {
    const entry = entryOf.get(choice);
    if (entry) choice.setAttribute("aria-pressed", `${choice.getAttribute("value") === verdictOf(entry)}`);
  }

  /** Brings the export button, and the buttons of the view that is showing, up to date. */
  function refresh() {
    const total = allLabels().length;
    exportButton.textContent = total > 0 ? `Export ${count(total, "label")}` : "Export labels";
    exportButton.disabled = total === 0;
    for (const choice of document.querySelectorAll(".verdicts button")) showPressed(choice);
  }

  /** @param {Reel.Entry} entry */
  function buttons(entry) {
    const choices = [["real", "Real fault"], ["false", "False report"]].map(([verdict, text]) =>
      button(text, () => toggle(entry, verdict), { value: verdict }));
    for (const choice of choices) {
      entryOf.set(choice, entry);
      showPressed(choice);
    }
    return el("div", { class: "verdicts", role: "group", "aria-label": "Label this finding" }, ...choices);
  }

  withStorage((storage) => {
    // Reports of the first release keep a run's labels under one key.
    for (const [key, label] of JSON.parse(storage.getItem(runKey) ?? "[]")) {
      loaded.set(key, label);
      given.set(key, label);
    }
    for (const key of Object.keys(storage)) takeStored(key, storage.getItem(key));
  });
  addEventListener("storage", (event) => {
    takeStored(event.key ?? "", event.newValue);
    refresh();
  });
  refresh();

  return { bar, buttons, verdictOf, refresh };
})();
