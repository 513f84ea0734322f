// Faults of the page's layout as a whole.
(() => {
  const { make, style, claim, column, region, view, box, wait, once, elements, ownText, shown, proven } = plantStage;

  const excess = () => document.documentElement.scrollWidth - document.documentElement.clientWidth;

  /** @param {() => HTMLElement} build @returns {PlantForm} */
  const overflowing = (build) => (id) => {
    const before = excess();
    const el = claim(build(), id);
    // The page's own containers come first, unless they clip.
    for (const host of [column(), column(document.body), document.body]) {
      host.prepend(el);
      if (excess() > before + 1) break;
    }
    return () => {
      const root = [document.documentElement, document.body].map((up) => getComputedStyle(up).overflowX).find((value) => value !== "visible");
      return proven(el, excess() > before + 1 && root !== "hidden" && root !== "clip", `the page scrolls ${excess()} px sideways, and ${before} px before; overflow-x ${root ?? "visible"}`);
    };
  };
  const panel = "flex: none; background: #eef; color: #222; height: 40px";
  plantForms["page-overflow-x/wide-block"] = overflowing(() => make("div", `${panel}; min-width: 130vw`, "Spring sale"));
  plantForms["page-overflow-x/unbroken-word"] = overflowing(() =>
    make("p", "flex: none; font-size: 16px; overflow-wrap: normal; word-break: normal; hyphens: none", "reference0f3a9c".repeat(Math.ceil(view().width / 90))));
  plantForms["page-overflow-x/off-canvas-panel"] = overflowing(() => {
    const forward = getComputedStyle(document.body).direction === "rtl" ? -1 : 1;
    return make("aside", `${panel}; position: absolute; top: 80px; width: 280px; max-width: none; transform: translateX(${forward * view().width}px)`, "Menu");
  });

  for (const form of ["removed", "fixed-width"]) {
    plantForms[`viewport-meta-missing/${form}`] = () => () => ({
      took: view().width >= 1.5 * screen.width && !document.querySelector('meta[name=viewport][content*="device-width"]'),
      proof: `laid out ${view().width} px wide on a screen of ${screen.width} px`,
    });
  }

  /** @param {(host: HTMLElement, height: number) => unknown} push @returns {PlantForm} */
  const shifting = (push) => async () => {
    let score = 0;
    const observer = new PerformanceObserver((list) => add(list.getEntries()));
    const add = (/** @type {PerformanceEntry[]} */ entries) => {
      for (const shift of /** @type {PlantShift[]} */ (entries)) score += shift.hadRecentInput ? 0 : shift.value;
    };
    // Setting a phone's viewport counts as input for half a second, and only what has been painted can shift.
    await wait(300);
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    observer.observe({ type: "layout-shift" });
    await push(column(document.body), Math.round(view().height * 0.85));
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    add(observer.takeRecords());
    observer.disconnect();
    return () => ({ took: score > 0.26, proof: `the shifts score ${score.toFixed(3)}` });
  };
  plantForms["layout-shift/late-banner"] = shifting((host, height) => host.prepend(make("div", `${panel}; height: ${height}px`, "Join our newsletter")));
  plantForms["layout-shift/late-padding"] = shifting((host, height) => style(host, `transition: none; padding-top: ${height}px`));
  plantForms["layout-shift/unsized-image"] = shifting((host, height) => {
    const img = Object.assign(make("img", "display: block; flex: none; align-self: start"), { alt: "", src: `/_planted/photo/200x${height}.png` });
    host.prepend(img);
    return once(img, "load", "error");
  });

  /** @param {string} css */
  const slot = (css) => Object.assign(make("div", `flex: none; background: #fde68a; color: #222; ${css}`, "Buy now"), { className: "ad-slot" });
  /** The share of an area from the top of the page that slots cover. @param {HTMLElement[]} slots @param {number} height @param {number} limit */
  function covering(slots, height, limit) {
    const area = slots.map(box).reduce((sum, r) => sum + Math.min(r.width, view().width) * Math.max(0, Math.min(r.bottom, height) - Math.max(r.top, 0)), 0);
    const share = area / (view().width * height);
    return { took: slots.every(shown) && share > limit, proof: `${slots.length} slots cover ${Math.round(share * 100)}%` };
  }
  const pageHeight = () => document.documentElement.scrollHeight;
  plantForms["ad-heavy/density"] = () => {
    const slots = [];
    const height = Math.max(250, pageHeight() / 12);
    while (slots.length < 40 && !(slots.length > 1 && covering(slots, pageHeight(), 0.36).took)) {
      slots.push(slot(`height: ${height}px; margin: 8px 0`));
      column(document.body).append(slots[slots.length - 1]);
    }
    return covering.bind(null, slots, pageHeight(), 0.32);
  };
  plantForms["ad-heavy/sticky"] = () => {
    const ad = slot("position: fixed; z-index: 2000; inset: auto 0 0; height: 36vh");
    document.body.append(ad);
    return () => covering([ad], view().height, 0.32);
  };
  plantForms["ad-heavy/first-screen"] = () => {
    const slots = [2, 32].map((top) => slot(`position: absolute; z-index: 2000; left: 0; top: ${top}vh; width: ${view().width}px; height: 29vh`));
    document.body.append(...slots);
    return () => covering(slots, view().height, 0.52);
  };

  /** @param {(main: HTMLElement) => unknown} blank @returns {PlantForm} */
  const blanked = (blank) => () => {
    const main = region();
    const content = () => [main, ...elements(main)].filter((el) => (ownText(el) || el.matches("img, video, canvas, iframe")) && shown(el)).length +
      [...main.querySelectorAll("svg")].filter(shown).length;
    const before = content();
    blank(style(main, `transition: none; animation: none; min-height: 60vh; min-width: 50vw`));
    return () => ({ took: before > 0 && content() === 0, proof: `${main.localName} shows ${content()} of ${before} pieces of content` });
  };
  plantForms["page-blank/emptied"] = blanked((main) => main.replaceChildren());
  plantForms["page-blank/transparent"] = blanked((main) => style(main, "opacity: 0"));
  plantForms["page-blank/hidden"] = blanked((main) => [main, ...elements(main)].forEach((el) => el.parentElement === main && style(el, "display: none")));

  /** @param {(main: HTMLElement) => HTMLElement} crash @returns {PlantForm} */
  const crashed = (crash) => () => {
    const sign = crash(region());
    return () => ({ took: sign.isConnected && shown(sign), proof: `the page shows "${sign.textContent}"` });
  };
  /** @param {HTMLElement} main @param {HTMLElement} sign */
  const inPlace = (main, sign) => {
    main.replaceChildren(sign);
    return sign;
  };
  const legible = "background: #fff; color: #222; padding: 24px";
  plantForms["app-crashed/boundary"] = crashed((main) => inPlace(main, make("h2", legible, "Something went wrong")));
  plantForms["app-crashed/loader"] = crashed((main) => inPlace(main, make("p", legible, "Loading…")));
  plantForms["app-crashed/overlay"] = crashed(() =>
    document.body.appendChild(make("pre", `${legible}; position: fixed; inset: 0; margin: 0; z-index: 2147483647`, "Failed to compile.")));
})();
