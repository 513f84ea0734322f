// Content that never arrives, or arrives as the wrong thing.
(() => {
  const { make, style, claim, insert, prose, rules, rootOf, box, view, pinned, shown, proven } = plantStage;

  /** @param {"input" | "textarea"} tag @param {unknown} value @returns {PlantForm} */
  const holding = (tag, value) => (id) => {
    const el = insert(claim(make(tag, "display: block; width: 160px; height: 28px; color: #222; background: #fff"), id));
    el.value = String(value);
    return () => proven(el, el.value === String(value), `holds ${JSON.stringify(el.value)}`);
  };
  plantForms["field-value-leak/nan"] = holding("input", Number("n/a"));
  plantForms["field-value-leak/undefined"] = holding("textarea", undefined);
  plantForms["field-value-leak/object"] = holding("input", {});

  /** @param {string} css @param {string} className @returns {PlantForm} */
  const ligature = (css, className) => (id) => {
    const el = insert(Object.assign(claim(make("span", `display: inline-block; font-size: 20px; ${css}`, "shopping_cart"), id), { className }));
    return () => proven(el, box(el).width > 60, `an icon of 20 px is ${Math.round(box(el).width)} px wide`);
  };
  plantForms["icon-name-shown/by-class"] = ligature("", "material-icons");
  plantForms["icon-name-shown/by-family"] = ligature('font-family: "Material Symbols Rounded"', "symbol");

  /** @param {string} attribute @param {string} standIn @returns {PlantForm} */
  const lazy = (attribute, standIn) => (id) => {
    const el = claim(make("img", "display: block; width: 48px; height: 48px"), id);
    const address = new URL("/_planted/photo/96x96.png", location.href).href;
    el.setAttribute(attribute, address);
    if (standIn) el.src = standIn;
    insert(el);
    return () => proven(el, el.naturalWidth <= 1 && performance.getEntriesByName(address).length === 0, "its file was never requested");
  };
  plantForms["image-lazy-stuck/no-source"] = lazy("data-src", "");
  plantForms["image-lazy-stuck/stand-in"] = lazy("data-lazy-src", "/_planted/photo/1x1.png");

  /** @param {string} name @param {string} property @returns {PlantForm} */
  const purged = (name, property) => (id) => {
    // The page gets a small utility build, from which the class is missing.
    rules([71, 72, 73, 74, 75].map((step) => `.mt-${step} { --tw-space: ${step / 4}rem; margin-top: var(--tw-space) }`).join("\n"));
    const el = prose(id, (candidate) => rootOf(candidate) === document);
    const before = getComputedStyle(el).getPropertyValue(property);
    el.classList.add(name);
    return () => ({ ...proven(el, getComputedStyle(el).getPropertyValue(property) === before, `${name} leaves ${property} at ${before}`), mention: name });
  };
  plantForms["utility-class-missing/colour"] = purged("bg-fuchsia-300", "background-color");
  plantForms["utility-class-missing/layout"] = purged("grid-cols-11", "grid-template-columns");

  /** @param {(el: HTMLElement) => unknown} hide @returns {PlantForm} */
  const unrevealed = (hide) => (id) => {
    const own = prose(id, (el) => el.innerText.length >= 35 && getComputedStyle(el).display === "block" && getComputedStyle(el).position === "static" &&
      box(el).top < view().height / 2 && !pinned(el));
    // A copy takes its place, since the fault is content that was never seen.
    const el = claim(/** @type {HTMLElement} */ (own.cloneNode(true)), id);
    own.replaceWith(el);
    const couldShow = shown(el);
    hide(el);
    return () => ({ took: couldShow && getComputedStyle(el).opacity === "0" && box(el).height > 0, named: true, proof: `${el.localName}: opacity ${getComputedStyle(el).opacity}` });
  };
  plantForms["content-hidden/inline"] = unrevealed((el) => style(el, "opacity: 0"));
  plantForms["content-hidden/reveal-class"] = unrevealed((el) => {
    rules(".reveal-on-scroll:not(.revealed) { opacity: 0 }", el);
    el.classList.add("reveal-on-scroll");
  });
})();
