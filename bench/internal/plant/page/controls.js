// Controls that are hard to hit, to follow or to read to their end.
(() => {
  const { make, style, claim, insert, rules, box, rootOf, inSight, button, proven } = plantStage;

  /** @param {string} css @param {Partial<HTMLElement>} marks @param {string} overflow @returns {PlantForm} */
  const clipped = (css, marks, overflow) => (id) => {
    const el = Object.assign(claim(make("div", `display: block; position: absolute; margin: 0; opacity: 1; background: #eef; color: #222; font-size: 14px; ${css}`, "Rename"), id), marks);
    insert(make("div", `position: relative; width: 160px; height: 60px; background: #fff; color: #222; ${overflow}`, el));
    return () => {
      const r = box(el);
      const showsAt = (/** @type {number} */ share) => el.contains(rootOf(el).elementFromPoint(r.x + r.width * share, r.y + r.height * share));
      return proven(el, showsAt(0.1) && !showsAt(0.6), `its start ${showsAt(0.1) ? "shows" : "is hidden"}, and its second half ${showsAt(0.6) ? "shows" : "is hidden"}`);
    };
  };
  plantForms["popover-clipped/menu-below"] = clipped("left: 0; top: 20px; width: 140px; height: 120px", { className: "row-menu" }, "overflow: hidden");
  plantForms["popover-clipped/tooltip-beside"] = clipped("left: 100px; top: 8px; width: 160px; height: 40px", { role: "tooltip" }, "overflow-x: clip");

  /** @param {string} direction @param {(label: string) => HTMLElement} build @returns {PlantForm} */
  const crowded = (direction, build) => (id) => {
    const [el, next] = ["Edit", "Delete"].map((label) => style(build(label), "display: block; flex: none; margin: 0; padding: 0; min-width: 0; min-height: 0; border: 0"));
    insert(make("div", `display: flex; flex-direction: ${direction}; width: 120px; background: #fff`, claim(el, id), next));
    return () => {
      const [a, b] = [box(el), box(next)];
      const apart = Math.hypot(a.x - b.x, a.y - b.y);
      return proven(el, inSight(el) && inSight(next) && Math.min(a.width, a.height) < 20 && apart < 20, `${a.width} by ${a.height} px, and ${apart} px from the next`);
    };
  };
  plantForms["a11y-target-size/icon-row"] = crowded("row", (label) => Object.assign(make("button", "width: 16px; height: 16px; background: #555"), { ariaLabel: label }));
  plantForms["a11y-target-size/link-stack"] = crowded("column", (label) =>
    Object.assign(make("a", "height: 16px; font-size: 13px; line-height: 16px; color: #024", label), { href: `/${label.toLowerCase()}` }));

  /** @param {string} outline @returns {PlantForm} */
  const unmarked = (outline) => (id) => {
    const el = claim(style(button("Account"), "position: absolute; z-index: 2147480000; top: 2px; left: 45%; transition: none"), id);
    // It is the next Tab stop, also where the page has put the focus in a field.
    const focused = document.activeElement instanceof HTMLElement ? document.activeElement : document.body;
    if (focused === document.body) focused.prepend(el);
    else focused.after(el);
    rules(`#${id}:focus { outline: ${outline} !important; box-shadow: none !important }`);
    const look = () => {
      const css = getComputedStyle(el);
      return [...css].filter((name) => !/^(outline|--)/.test(name)).map((name) => css.getPropertyValue(name)).join();
    };
    const atRest = look();
    el.focus({ preventScroll: true });
    const { outlineStyle, outlineColor } = getComputedStyle(el);
    const same = el.matches(":focus-visible") && look() === atRest && (outlineStyle === "none" || outlineColor === "rgba(0, 0, 0, 0)");
    // Only focusing the body sends Tab back to the start of the page.
    document.body.tabIndex = -1;
    focused.focus({ preventScroll: true });
    document.body.removeAttribute("tabindex");
    return () => proven(el, same, `with focus, its outline is ${outlineStyle} ${outlineColor}`);
  };
  plantForms["a11y-focus-indicator/outline-none"] = unmarked("none");
  plantForms["a11y-focus-indicator/outline-clear"] = unmarked("2px solid transparent");

  /** @param {(first: HTMLElement, second: HTMLElement) => unknown} swap @returns {PlantForm} */
  const swapping = (swap) => (id) => {
    const [first, second] = [claim(button("Archive"), id), claim(button("Delete all"), `${id}-next`)];
    const row = /** @type {HTMLElement} */ (insert(first).parentElement);
    first.addEventListener("click", () => swap(first, second));
    const { x, y, width, height } = box(first);
    first.click();
    const took = document.elementFromPoint(x + width / 2, y + height / 2) === second;
    row.replaceChildren(first);
    return () => ({ took, mention: second.id, proof: `after a click, ${took ? "another" : "no other"} button lies under the pointer` });
  };
  plantForms["tap-target-swapped/replaced"] = swapping((first, second) => first.replaceWith(second));
  plantForms["tap-target-swapped/overlaid"] = swapping((first, second) => first.after(style(second, "position: relative; margin-top: -32px")));
})();
