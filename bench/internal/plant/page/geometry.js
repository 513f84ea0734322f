// Faults of the size, place and edge of single boxes.
(() => {
  const { make, claim, insert, box, view, prose, coverUp, proven, rules, shown } = plantStage;

  const plain = "box-sizing: border-box; margin: 0; background: #fff; color: #222; font: 14px/20px sans-serif; text-align: left; direction: ltr";
  const sentence = "Orders placed before noon are sent the same day, and all others on the next working day.";

  /** Puts a box into the page, on a card with room around it. @param {HTMLElement} el @param {number} height */
  const staged = (el, height) => insert(make("div", `${plain}; width: 300px; height: ${height}px; padding: 4px`, el));

  /** @param {Element} el */
  function lines(el) {
    const range = document.createRange();
    range.selectNodeContents(el);
    return [...range.getClientRects()];
  }

  plantForms["content-overlap/under-a-box"] = (id) => {
    const el = prose(id, (own) => box(own).width > 120 && box(own).height < 50);
    const cover = coverUp(el, "background: #567");
    cover.style.width = "60px";
    /** @param {DOMRect} line */
    const under = (line, r = box(cover)) => line.left < r.right - 20 && line.right > r.left + 20 && line.top < r.bottom - 8 && line.bottom > r.top + 8;
    return () => proven(el, lines(el).some((line) => under(line)), "a box lies over the start of the text");
  };
  plantForms["content-overlap/under-a-button"] = (id) => {
    const el = claim(make("p", `${plain}; width: 280px`, sentence), id);
    const close = make("button", `${plain}; position: absolute; left: 100px; top: 20px; width: 70px; height: 26px; padding: 0; background: #ddd`, "Close");
    staged(make("div", "position: relative", el, close), 70);
    return () => proven(el, lines(el).some((line) => line.bottom > box(close).top + 8 && line.right > box(close).right), "a button lies over the second line");
  };

  /** @param {string} css @param {string} text @returns {PlantForm} */
  const outgrown = (css, text) => (id) => {
    const el = claim(make("div", `${plain}; display: block; width: 200px; padding: 0; border: 1px solid #555; overflow-wrap: normal; word-break: normal; ${css}`, make("p", `${plain}; background: none`, text)), id);
    staged(el, 100);
    return () => proven(el, el.scrollHeight > el.clientHeight + 8 || el.scrollWidth > el.clientWidth + 8, `it holds ${el.scrollWidth} by ${el.scrollHeight} px in ${el.clientWidth} by ${el.clientHeight}`);
  };
  plantForms["content-spill/fixed-height"] = outgrown("height: 32px", sentence);
  plantForms["content-spill/long-word"] = outgrown("", "reference_0f3a9c_reference_0f3a9c");
  plantForms["content-clipped/fixed-height"] = outgrown("height: 52px; overflow: hidden", sentence);
  plantForms["content-clipped/second-line"] = outgrown("overflow: hidden", "Ticket reference_0f3a9c_reference_0f3a9c");

  plantForms["content-unreachable/centred-scroller"] = (id) => {
    const months = ["January", "February", "March", "April"].map((month) => make("p", `${plain}; flex: none; width: 110px`, month));
    const scroller = make("div", `${plain}; display: flex; justify-content: center; overflow: auto; width: 240px`, claim(months[0], id), ...months.slice(1));
    staged(scroller, 50);
    return () => proven(months[0], box(months[0]).left < box(scroller).left - 60 && scroller.scrollLeft === 0, "it lies before the start of its scroller");
  };
  plantForms["content-unreachable/fixed-toast"] = (id) => {
    const el = claim(make("p", `${plain}; white-space: nowrap`, "Your order is on its way to you"), id);
    document.body.append(make("div", `${plain}; position: fixed; z-index: 2147480000; top: 45vh; right: -70px; width: 200px; background: #def`, el));
    return () => proven(el, lines(el)[0].right > view().width + 20, `the text ends ${Math.round(lines(el)[0].right - view().width)} px past the screen`);
  };

  plantForms["content-collapsed/letter-a-line"] = (id) => {
    const el = claim(make("p", `${plain}; overflow-wrap: anywhere; min-width: 0`, "Orders"), id);
    staged(make("div", "display: flex; width: 280px", el, make("p", `${plain}; flex: none; width: 270px`, "Sent today")), 130);
    return () => proven(el, lines(el).length >= 5, `six letters take ${lines(el).length} lines`);
  };
  plantForms["content-collapsed/squeezed-avatar"] = (id) => {
    const el = claim(make("div", "width: 40px; height: 40px; min-width: 0; border-radius: 50%; background: #396"), id);
    staged(make("div", "display: flex; width: 280px", el, make("p", plain, sentence)), 80);
    return () => proven(el, box(el).width < 26, `a square of 40 px is ${Math.round(box(el).width)} px wide`);
  };

  /** @param {string} css @returns {PlantForm} */
  const grown = (css) => (id) => {
    const icon = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    icon.id = id;
    icon.setAttribute("viewBox", "0 0 24 24");
    icon.innerHTML = '<path d="M2 2h20v20z" fill="#567"/>';
    icon.style.cssText = css;
    insert(make("div", `${plain}; display: grid; grid-template-columns: 160px`, icon));
    return () => proven(icon, box(icon).width >= 150 && box(icon).height >= 150, `an icon of 24 units is ${Math.round(box(icon).width)} px wide`);
  };
  plantForms["icon-oversized/no-size"] = grown("");
  plantForms["icon-oversized/full-width"] = grown("width: 100%; height: auto");

  /** @param {string} direction @param {string} nudge @param {"top" | "left"} edge @returns {PlantForm} */
  const outOfLine = (direction, nudge, edge) => (id) => {
    const tiles = ["S", "M", "L", "XL"].map((size, i) => make("div", `${plain}; flex: none; width: 50px; height: 24px; background: #cde; ${i === 1 ? nudge : ""}`, size));
    claim(tiles[1], id);
    staged(make("div", `display: flex; flex-direction: ${direction}; align-items: flex-start; gap: 4px`, ...tiles), direction === "row" ? 50 : 120);
    return () => proven(tiles[1], box(tiles[1])[edge] - box(tiles[0])[edge] >= 8, `it lies ${box(tiles[1])[edge] - box(tiles[0])[edge]} px out of line`);
  };
  plantForms["odd-one-out/in-a-row"] = outOfLine("row", "margin-top: 10px", "top");
  plantForms["odd-one-out/in-a-stack"] = outOfLine("column", "margin-left: 12px", "left");

  /** @param {string} css @returns {PlantForm} */
  const edgeless = (css) => (id) => {
    const el = claim(make("input", `${plain}; display: block; width: 200px; height: 28px; margin: 30px 8px; box-shadow: none; outline: none; ${css}`), id);
    staged(el, 100);
    return () => proven(el, getComputedStyle(el).backgroundColor === "rgb(255, 255, 255)", "an empty white field on white");
  };
  plantForms["field-invisible/no-border"] = edgeless("border: 0");
  plantForms["field-invisible/clear-border"] = edgeless("border: 1px solid transparent");

  /** @param {() => HTMLElement} build @returns {PlantForm} */
  const otherTheme = (build) => (id) => {
    const el = claim(build(), id);
    insert(make("div", `${plain}; width: 300px; padding: 12px; background: #161616`, el));
    return () => proven(el, shown(el), `${getComputedStyle(el).color} on a dark panel`);
  };
  plantForms["theme-mismatch/dark-text"] = otherTheme(() => make("p", `${plain}; background: none; color: #444`, "Sent the same day"));
  plantForms["theme-mismatch/field-text"] = otherTheme(() => Object.assign(make("input", `${plain}; width: 200px; height: 28px; padding: 4px; color: #eee`), { value: "Orchard Row" }));

  /** @param {string} buttonClass @param {boolean} inCard @returns {PlantForm} */
  const unstyled = (buttonClass, inCard) => (id) => {
    const button = Object.assign(make("button", "all: revert", "Join"), { className: buttonClass });
    const el = inCard ? Object.assign(make("div", "", Object.assign(make("p", "", "Seed swap"), { className: "planted-title-b2" }), button), { className: "planted-card-b2" }) : button;
    staged(claim(el, id), 110);
    rules(".planted-card-a1 { background: #def } .planted-title-a1 { font-weight: bold } .planted-go-a1, .planted-btn { background: #246; color: #fff }", el);
    return () => proven(el, getComputedStyle(button).backgroundColor === "rgb(239, 239, 239)", "the button has the browser's own look");
  };
  plantForms["styles-lost/rehashed-card"] = unstyled("planted-go-b2", true);
  plantForms["styles-lost/renamed-button"] = unstyled("planted-button", false);
})();
