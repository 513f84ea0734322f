// Things that lie over controls and dialogs.
(() => {
  const { make, style, claim, controls, insert, pick, free, pinned, inSight, elements, box, view, jump, lengthen, column, keepChanging, button, hiddenBy, coverUp, proven } = plantStage;

  const above = "z-index: 2147480000";

  /** @param {string} css @param {(Node | string)[]} children */
  function fixed(css, ...children) {
    const el = make("div", `position: fixed; margin: 0; box-sizing: border-box; ${above}; ${css}`, ...children);
    document.body.append(el);
    return el;
  }

  /** @param {string} css @param {boolean} changing @returns {PlantForm} */
  const layer = (css, changing) => (id) => {
    const control = pick(controls()) ?? insert(button("Continue"));
    const el = claim(fixed(css), id);
    if (changing) keepChanging();
    return () => ({ took: hiddenBy(control, el), named: true, proof: `it takes the clicks of ${control.localName} ${JSON.stringify(control.innerText.slice(0, 30))}` });
  };
  plantForms["click-blocked/faded-backdrop"] = layer("inset: 0; background: #000; opacity: 0", false);
  plantForms["click-blocked/transparent-layer"] = layer("position: absolute; left: 0; top: 0; width: 100%; height: 100vh", false);
  plantForms["click-blocked/changing-page"] = layer("inset: 0; background: rgb(0 0 0 / 0)", true);

  /** Places a control at a height on the screen, as part of the page. @param {HTMLElement} el @param {number} y */
  function place(el, y) {
    document.body.append(style(el, "position: absolute; z-index: 1500; top: 0; left: 24px"));
    return style(el, `top: ${y - box(el).top}px`);
  }

  /** @param {(control: DOMRect) => string} across @param {string[]} links @returns {PlantForm} */
  const unreachable = (across, ...links) => (id) => {
    jump(1e7);
    const low = controls().filter((el) => box(el).top > view().height - 120 && box(el).bottom <= view().height && el.getClientRects().length === 1 && free(el) && !pinned(el));
    const control = claim(pick(low) ?? place(button("Send order"), view().height - 44), id);
    const cover = fixed(`bottom: 0; height: ${view().height - box(control).top + 12}px; background: #1f2937; color: #fff; ${across(box(control))}`, "We are online");
    cover.append(...links.map((label) => Object.assign(make("a", "margin: 0 12px; color: #fff", label), { href: `/${label.toLowerCase()}` })));
    const [covered, height] = [hiddenBy(control, cover), document.documentElement.scrollHeight];
    jump(0);
    return () => proven(control, covered && height === document.documentElement.scrollHeight, `${covered ? "covered" : "not covered"} at the end of the page`);
  };
  plantForms["control-unreachable/bar"] = unreachable(() => "left: 0; right: 0");
  plantForms["control-unreachable/bubble"] = unreachable((r) => `left: ${r.left - 16}px; width: ${r.width + 32}px; border-radius: 16px 16px 0 0`);
  plantForms["bar-hides-control/tab-bar"] = unreachable(() => "left: 0; right: 0; display: flex; justify-content: space-around", "Home", "Search", "Account");
  plantForms["bar-hides-control/promotion"] = unreachable(() => "left: 0; right: 0", "Offers");

  /** @param {string} css @param {string[]} words @returns {PlantForm} */
  const covered = (css, ...words) => (id) => {
    const own = controls().filter((el) => free(el) && !pinned(el) && el.getClientRects().length === 1 && box(el).bottom < view().height && box(el).height < 100);
    const control = claim(pick(own) ?? insert(button("Continue")), id);
    const cover = coverUp(control, css, ...words);
    return () => proven(control, hiddenBy(control, cover), `${hiddenBy(control, cover) ? "a box" : "nothing"} takes its clicks`);
  };
  plantForms["control-covered/clear-box"] = covered("background: none");
  plantForms["control-covered/faded-toast"] = covered("opacity: 0; background: #1f2937; color: #fff", "Saved");

  /** @param {string} css @returns {PlantForm} */
  const tallPanel = (css) => (id) => {
    const last = style(button("Sign out"), "width: 80px");
    const el = claim(fixed(`z-index: 2000; top: 0; inset-inline-end: 0; width: 90px; background: #eef; color: #222; ${css}`, make("div", `height: ${view().height + 40}px`, "Filters"), last), id);
    return () => proven(el, box(last).top > view().height, `its button starts at ${Math.round(box(last).top)} px of ${view().height}`);
  };
  plantForms["panel-too-tall/grows"] = tallPanel("height: auto");
  plantForms["panel-too-tall/clips"] = tallPanel("height: 100vh; overflow: hidden");

  /** @param {number} height */
  const header = (height) => fixed(`inset: 0 0 auto; height: ${height}px; background: #1f2937; color: #fff`, "Holiday hours apply");

  plantForms["focus-obscured/anchor"] = async (id) => {
    lengthen(2);
    const end = document.documentElement.scrollHeight - view().height;
    const headings = elements().filter((el) => el.matches("h2, h3, h4, h5") && el.getRootNode() === document && box(el).top > view().height && box(el).top < end &&
      box(el).height < 80 && free(el) && plantStage.shown(el) && !pinned(el));
    const target = claim(pick(headings) ?? place(make("h2", "margin: 0; color: #222; background: #fff", "Delivery"), view().height * 1.2), id);
    const link = Object.assign(make("a", "color: #024; background: #fff", "Go to section"), { href: `#${id}` });
    document.body.prepend(place(link, 110));
    const cover = header(96);
    // The link is really followed, since a page's router may take it and scroll nowhere.
    const address = location.href;
    style(document.documentElement, "scroll-behavior: auto");
    link.click();
    await plantStage.wait(50);
    const [top, covered] = [box(target).top, hiddenBy(target, cover)];
    history.replaceState(history.state, "", address);
    document.documentElement.style.removeProperty("scroll-behavior");
    jump(0);
    return () => proven(target, covered, `the link scrolls it to ${Math.round(top)} px, under a header of 96 px`);
  };

  plantForms["focus-obscured/focus"] = (id) => {
    const firstStops = elements().filter((el) => el.tabIndex >= 0 && !el.matches(":disabled") && el.checkVisibility({ visibilityProperty: true })).slice(0, 4);
    let target = pick(firstStops.filter((el) => el.matches("a[href], button") && !el.matches("[href^='#']") && box(el).bottom < 140 && free(el) && inSight(el)));
    if (!target) document.body.prepend((target = place(button("Account"), 12)));
    const stop = claim(target, id);
    const cover = header(box(stop).bottom + 12);
    return () => proven(stop, hiddenBy(stop, cover), "an early Tab stop lies under a header");
  };

  /** @param {string} id @param {string} css @param {string} bodyCSS */
  function dialog(id, css, bodyCSS) {
    const confirm = button("Confirm");
    const el = make("div", `position: fixed; left: 10%; width: 80%; background: #fff; color: #222; ${css}`, make("p", bodyCSS, "Change your address?"), confirm);
    return { el: Object.assign(claim(el, id), { role: "dialog", ariaLabel: "Change address" }), confirm };
  }

  plantForms["dialog-covered/under-header"] = (id) => {
    const { el, confirm } = dialog(id, "top: 8px; height: 220px; z-index: 3000", "margin: 0; height: 30px");
    document.body.append(el);
    const cover = header(130);
    return () => proven(el, hiddenBy(confirm, cover), "its button lies under a header");
  };
  plantForms["dialog-covered/under-backdrop"] = (id) => {
    const { el, confirm } = dialog(id, "top: 20vh; z-index: 2147483000", "height: 80px");
    column(document.body).append(make("div", "position: relative; z-index: 2500", el));
    const cover = fixed("inset: 0; background: rgb(0 0 0 / 0.5)");
    return () => proven(el, hiddenBy(confirm, cover), "a stacking context keeps it under its backdrop");
  };
  plantForms["dialog-covered/too-tall"] = (id) => {
    const { el, confirm } = dialog(id, `top: 40px; ${above}`, `height: ${view().height}px`);
    document.body.append(el);
    return () => proven(el, box(confirm).top > view().height, `its button starts at ${Math.round(box(confirm).top)} px of ${view().height}`);
  };
})();
