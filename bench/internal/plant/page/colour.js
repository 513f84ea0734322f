// Faults of colour. The arithmetic is the planter's own, so that it shares no mistake with the checks.
(() => {
  const { prose, style, rules, lineage, rootOf, box, controls, insert, make, proven } = plantStage;

  /** Lets the browser convert any colour form. @param {string} css @returns {PlantColour} */
  function parse(css) {
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true }));
    pen.fillStyle = css;
    pen.fillRect(0, 0, 1, 1);
    const [r, g, b, a] = pen.getImageData(0, 0, 1, 1).data;
    return [r, g, b, a / 255];
  }

  /** @param {PlantColour} under @param {PlantColour} over @param {number} share @returns {PlantColour} */
  const mix = (under, over, share) => /** @type {PlantColour} */ ([...[0, 1, 2].map((i) => under[i] + (over[i] - under[i]) * share), 1]);
  /** @param {PlantColour} c */
  const text = (c) => `rgb(${c.slice(0, 3).map(Math.round).join(" ")})`;

  /** @param {PlantColour} a @param {PlantColour} b */
  function contrast(a, b) {
    const linear = (/** @type {number} */ v) => (v / 255 <= 0.04045 ? v / 255 / 12.92 : ((v / 255 + 0.055) / 1.055) ** 2.4);
    const [low, high] = [a, b].map((c) => 0.2126 * linear(c[0]) + 0.7152 * linear(c[1]) + 0.0722 * linear(c[2]) + 0.05).sort((x, y) => x - y);
    return high / low;
  }

  /** A colour that has the given contrast with another. @param {PlantColour} base @param {number} ratio */
  function apart(base, ratio) {
    /** @type {PlantColour} */
    const pole = contrast(base, [0, 0, 0, 1]) > 4.5 ? [0, 0, 0, 1] : [255, 255, 255, 1];
    let share = 0;
    while (share < 1 && contrast(base, mix(base, pole, share)) < ratio) share += 0.004;
    return mix(base, pole, share);
  }

  /** The flat colour that the element's ancestors paint behind it, if that is all that they paint. @param {HTMLElement} el */
  function behind(el) {
    const scheme = getComputedStyle(document.documentElement).colorScheme;
    const dark = scheme.includes("dark") && (!scheme.includes("light") || matchMedia("(prefers-color-scheme: dark)").matches);
    /** @type {PlantColour | undefined} */
    let colour = dark ? [18, 18, 18, 1] : [255, 255, 255, 1];
    for (const layer of lineage(el).reverse()) {
      const css = getComputedStyle(layer);
      const fill = parse(css.backgroundColor);
      if (css.opacity !== "1" || css.filter !== "none") return undefined;
      colour = css.backgroundImage !== "none" || css.backdropFilter !== "none" ? undefined : fill[3] === 1 ? fill : colour && mix(colour, fill, fill[3]);
    }
    return colour;
  }

  /** @param {HTMLElement} el */
  function onFlatColour(el) {
    const r = el.getClientRects()[0];
    const stack = rootOf(el).elementsFromPoint(r.x + r.width / 2, r.y + r.height / 2);
    const line = new Set(/** @type {Element[]} */ (lineage(el)));
    return box(el).bottom < innerHeight && getComputedStyle(el).textShadow === "none" && stack.every((layer) => line.has(layer)) && ratioOf(el) >= 3;
  }

  /** @param {HTMLElement} el */
  function ratioOf(el) {
    const [back, ink] = [behind(el), parse(getComputedStyle(el).webkitTextFillColor)];
    return back ? contrast(back, mix(back, ink, ink[3])) : NaN;
  }

  /** @param {HTMLElement} el @param {number} limit */
  const fainterThan = (el, limit) => proven(el, ratioOf(el) < limit, `contrast ${ratioOf(el).toFixed(2)}:1`);

  /** @param {(back: PlantColour, ink: PlantColour) => string} declare @returns {PlantForm} */
  const recoloured = (declare) => (id) => {
    const el = prose(id, onFlatColour);
    style(el, declare(behind(el) ?? [255, 255, 255, 1], parse(getComputedStyle(el).color)));
    return () => fainterThan(el, 1.5);
  };
  plantForms["text-invisible/same-colour"] = recoloured((back) => `color: ${text(back)}`);
  plantForms["text-invisible/ratio-1.3"] = recoloured((back) => `color: ${text(apart(back, 1.3))}`);
  plantForms["text-invisible/background-matches"] = recoloured((_, ink) => `background-color: ${text(ink)}`);

  for (const [ratio, largestPx] of [[2.5, Infinity], [4, 18]]) {
    plantForms[`a11y-contrast/ratio-${ratio}`] = (id) => {
      const el = prose(id, (candidate) => onFlatColour(candidate) && parseFloat(getComputedStyle(candidate).fontSize) <= largestPx);
      style(el, `color: ${text(apart(behind(el) ?? [255, 255, 255, 1], ratio))}`);
      return () => fainterThan(el, ratio + 0.3);
    };
  }

  plantForms["expectation-broken/faded"] = plantRegression((el) => {
    style(el, `transition: none; color: ${text(apart(behind(el) ?? [255, 255, 255, 1], 2))}`);
    return () => [ratioOf(el) < 2.5, `contrast ${ratioOf(el).toFixed(2)}:1`];
  }, (el) => Boolean(plantStage.ownText(el)) && onFlatColour(el));

  for (const [paint, css] of [["fill", "fill: #fff; stroke: none"], ["stroke", "fill: none; stroke: currentcolor; stroke-width: 2"]]) {
    plantForms[`icon-invisible/${paint}`] = (id) => {
      const el = make("button", "display: block; width: 36px; height: 36px; padding: 0; border: 0; background: #fff; color: #f8f8f8");
      el.ariaLabel = "Add";
      el.innerHTML = `<svg width="20" height="20" viewBox="0 0 20 20"><path d="M8 2h4v6h6v4h-6v6H8v-6H2V8h6z" style="${css}"/></svg>`;
      insert(plantStage.claim(el, id));
      return () => {
        const ratio = contrast(parse(getComputedStyle(el).backgroundColor), parse(getComputedStyle(el.querySelector("path") ?? el).getPropertyValue(paint)));
        return proven(el, ratio < 1.1, `its icon has a contrast of ${ratio.toFixed(2)}:1`);
      };
    };
  }

  // A script cannot hover, so an attribute that shares the rule stands in while the colours are read.
  for (const [state, pseudo] of [["hover", ":hover"], ["focus", ":focus-visible"]]) {
    plantForms[`text-invisible/on-${state}`] = () => {
      const plain = (/** @type {HTMLElement} */ el) => plantStage.ownText(el) && plantStage.free(el) && onFlatColour(el);
      const sample = controls().find(plain) ?? insert(make("button", "font-size: 16px", "Track order"));
      const chosen = `:is(a, button):is(${pseudo}, [data-in-state])`;
      rules(`${chosen}, ${chosen} * { color: #fdfdfd !important; background: #fff !important; transition: none !important }`, sample);
      sample.toggleAttribute("data-in-state", true);
      const proof = fainterThan(sample, 1.5);
      sample.toggleAttribute("data-in-state", false);
      return () => ({ ...proof, named: false, mention: `"state":"${state}"` });
    };
  }

  /** A colour that leaves text faint once it is lost. @type {Record<string, (el: HTMLElement, value: string) => string>} */
  const relyingOn = {
    color: (el, value) => `background: ${text(apart(parse(getComputedStyle(el.parentElement ?? el).color), 2))} !important; color: ${value} !important`,
    background: (el, value) => `color: ${text(apart(behind(el.parentElement ?? el) ?? [255, 255, 255, 1], 1.1))} !important; background: ${value} !important`,
  };

  /** @param {string} property @param {string} value @param {string} name @param {string} [definition] @returns {PlantForm} */
  const lostToken = (property, value, name, definition = "") => (id) => {
    const el = prose(id, (candidate) => rootOf(candidate) === document && onFlatColour(candidate));
    rules(`${definition && `:root { ${name}: ${definition} }`} #${id} { ${relyingOn[property](el, value)} }`);
    return () => {
      const proof = fainterThan(el, 3);
      const lost = getComputedStyle(el).getPropertyValue(name) === definition && !CSS.supports(property, value.replace(`var(${name})`, definition));
      return { ...proof, took: proof.took && lost, mention: name };
    };
  };
  plantForms["css-var-undefined/color"] = lostToken("color", "var(--on-accent-strong)", "--on-accent-strong");
  plantForms["css-var-undefined/background"] = lostToken("background", "var(--accent-strong)", "--accent-strong");
  plantForms["css-var-invalid/wrapped-twice"] = lostToken("color", "hsl(var(--on-accent-soft))", "--on-accent-soft", "#ffffff");
  plantForms["css-var-invalid/bare-channels"] = lostToken("background", "var(--accent-soft)", "--accent-soft", "222 47% 11%");
})();
