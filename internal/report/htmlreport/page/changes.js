// The changes of a comparison, each with its two pictures.
const changeList = (() => {
  const { el, button, quoted, badge, count, whole, copyable, disclosure, paged, filterable, table } = widgets;

  /** @param {Reel.Shot[]} shots */
  const sideBySide = (shots) =>
    el("div", { class: "sides" }, ...shots.map((shot) => el("figure", {}, el("figcaption", {}, shot.caption), pictures.enlargeable(shot))));

  /** Before lies left of the handle, and after right of it. @param {Reel.Shot[]} shots */
  function slider(shots) {
    const width = Math.max(...shots.map((shot) => shot.width));
    const layers = shots.map((shot) => {
      const layer = pictures.frame(shot);
      layer.style.width = `${(100 * shot.width) / width}%`;
      return el("div", { class: "layer" }, layer);
    });
    const range = el("input", { type: "range", min: "0", max: "100", step: "2", value: "50", "aria-label": "How much of before to show" });
    const stack = el("div", { class: "stack" }, ...layers, range, el("div", { class: "handle" }));
    function move() {
      stack.style.setProperty("--split", `${range.value}%`);
      range.setAttribute("aria-valuetext", `${range.value}% before`);
    }
    range.addEventListener("input", move);
    move();
    const figure = el("figure", { class: "slider" }, el("figcaption", {}, ...shots.map((shot) => el("span", {}, shot.caption))), stack);
    figure.style.maxWidth = `${width}px`;
    return figure;
  }

  /** @type {[name: string, draw: (shots: Reel.Shot[]) => HTMLElement][]} */
  const layouts = [["Side by side", sideBySide], ["Slider", slider]];

  /** The pictures, and the buttons that choose their layout. @param {Reel.ChangePlace | undefined} place */
  function pair(place) {
    const shots = place?.before && place.after ? [place.before, place.after] : [];
    const missing = shots.find((shot) => shot.missing)?.missing;
    if (missing || shots.every((shot) => shot.offScreen)) {
      return { stage: el("p", { class: "unpictured" }, missing ?? "No pair of screenshots shows this part of the page in this state.") };
    }
    const stage = el("div", { class: "stage" });
    const buttons = layouts.map(([name], i) => button(name, () => choose(i), { value: name }));
    function choose(/** @type {number} */ chosen) {
      buttons.forEach((each, i) => each.setAttribute("aria-pressed", `${i === chosen}`));
      stage.replaceChildren(layouts[chosen][1](shots));
    }
    choose(0);
    return { stage, switcher: el("div", { class: "switcher", role: "group", "aria-label": "Layout of the pictures" }, ...buttons) };
  }

  /** @param {Reel.Change} change */
  function cause({ cause, origin }) {
    const value = (/** @type {string} */ text) => text || "(not set)";
    return cause !== null && el("p", { class: "cause" },
      el("code", {}, `${cause.property}: `, el("del", {}, value(cause.before)), " → ", el("ins", {}, value(cause.after))),
      origin && el("code", { class: "quiet" }, origin));
  }

  /** Draws a change as its first chosen place has it. @param {Reel.Match<Reel.Change>} match */
  function card({ item: change, places: [shown] }) {
    const { stage, switcher } = pair(shown);
    const where = change.places.length > 1
      ? disclosure([quoted(change.where)], () =>
        table(["Page", "Profile", "State"], change.places.map((place) => [el("code", {}, place.page), place.profile, quoted(place.state)])))
      : quoted(change.where);
    const facts = widgets.facts([
      ["Element", el("code", {}, change.selector), change.elements > 1 && ` and ${change.elements - 1} more`,
        change.affected > 0 && el("span", { class: "quiet" }, ` · ${count(change.affected, "other thing")} changed with it`)],
      ["Where", where],
      ["Pictured", switcher && change.places.length > 1 && el("span", {}, el("code", {}, shown.page), ` on ${shown.profile}`)],
      ["Gate", change.note],
      ["Accept", change.accept && copyable(change.accept, "the command that accepts this change")],
    ]);
    const heading = el("h3", {}, badge(change.severity), change.status !== "new" && badge(change.status), quoted(change.message));
    return el("article", { class: "card change", id: `change-${change.id}` }, el("header", {}, heading, switcher), cause(change), stage, facts);
  }

  /** @type {Reel.Facet<Reel.Change>[]} */
  const facets = [
    ["Severity", (_, change) => change.severity],
    ["Kind", (_, change) => change.kind],
    ["Page", (place) => place.page],
    ["Profile", (place) => place.profile],
  ];

  /** @type {Reel.Filtering<Reel.Change>["textOf"]} */
  const textOf = (place, change) => [change.id, change.selector, change.message, change.cause?.property, change.origin, place.page].join("\n");

  return (/** @type {Reel.Comparison} */ { changes, acceptAll }) => {
    // A list this short is read sooner than it is filtered.
    const few = 5;
    const open = changes.filter((change) => change.status === "new");
    const excused = changes.filter((change) => change.status !== "new");
    return el("div", {},
      open.length === 0 && el("p", { class: "card" }, "No change to review. Coverage says what was compared and what was not."),
      open.length > few ? filterable(open, { tally: (shown) => count(shown.length, "change"), facets, textOf, draw: card }) : paged(open.map(whole), card),
      acceptAll && el("section", {}, el("h2", {}, "If all are meant"), copyable(acceptAll, "the command that accepts all changes"),
        el("p", { class: "quiet" }, "Commit the baseline that it writes. Accepted changes pass when compare is given it with --baseline.")),
      excused.length > 0 && el("section", {}, el("h2", {}, `Accepted or waived (${excused.length})`), paged(excused.map(whole), card)),
      open.length === 0 && coverageView.seen());
  };
})();
