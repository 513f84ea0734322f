// Changes to a page's own controls, which are faults because its earlier views did not have them.

/** @type {Set<Element>} */
const plantChanged = new Set();

/**
 * The control gets no id, which would make it a stranger to what was learned. A finding must quote its words instead.
 * @param {(el: HTMLElement) => () => [boolean, string]} change
 * @param {(el: HTMLElement) => boolean} [suits]
 * @returns {PlantForm}
 */
function plantRegression(change, suits = () => true) {
  const { controls, elements, free, pick, box, view } = plantStage;
  const wordsOf = (/** @type {Element} */ el) => (el.textContent ?? "").trim().replace(/\s+/g, " ");
  return () => {
    const all = elements().filter((el) => el.matches("a, button")).map(wordsOf);
    const distinct = (/** @type {string} */ words) => /^[^"\\<>&]{3,50}$/.test(words) && all.filter((other) => other.includes(words)).length === 1;
    const el = pick(controls().filter((control) => free(control) && !plantChanged.has(control) && !control.matches("[aria-label], [name]") &&
      control.getClientRects().length === 1 && box(control).bottom < view().height && distinct(wordsOf(control)) && suits(control)));
    if (!el) return () => ({ took: false, proof: "no control with words of its own is left in sight" });
    plantChanged.add(el);
    const measure = change(el);
    return () => {
      const [took, proof] = measure();
      return { took, mention: wordsOf(el), proof: `${el.localName}: ${proof}` };
    };
  };
}

plantForms["expectation-broken/covered"] = plantRegression((el) => {
  const cover = plantStage.coverUp(el, "background: #fde68a; color: #222", "Sale");
  return () => [plantStage.hiddenBy(el, cover), "a badge lies over it"];
});
plantForms["expectation-broken/hidden"] = plantRegression((el) => {
  plantStage.style(el, "transition: none; visibility: hidden");
  return () => [!plantStage.shown(el), "it is hidden"];
});
plantForms["expectation-broken/deaf"] = plantRegression((el) => {
  plantStage.style(el, "pointer-events: none");
  return () => [plantStage.shown(el) && !plantStage.onTop(el).some((top) => el.contains(top)), "clicks pass through it"];
});
