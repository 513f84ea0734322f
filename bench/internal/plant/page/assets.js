// Fonts, images, media and stylesheets that fail.
(() => {
  const { prose, style, rules, make, insert, claim, pick, elements, inSight, free, box, once, proven } = plantStage;

  /** @param {string} failure @param {string} file */
  const failing = (failure, file) => `/_planted/fail/${failure}/${file}`;

  /** Declares a face, and returns what reads its status. @param {string} family @param {string} failure */
  async function face(family, failure) {
    rules(`@font-face { font-family: "${family}"; src: url("${failing(failure, `${family.replaceAll(" ", "-")}.woff2`)}") }`);
    await document.fonts.load(`16px "${family}"`).catch(() => {});
    return () => [...document.fonts].findLast((font) => font.family.includes(family))?.status;
  }

  for (const failure of ["not-found", "corrupt"]) {
    plantForms[`font-failed/${failure}`] = async (id) => {
      const el = style(prose(id), 'font-family: "House Grotesk", sans-serif');
      const status = await face("House Grotesk", failure);
      return () => ({ ...proven(el, status() === "error", `the face's status is ${status()}`), mention: "House Grotesk" });
    };
  }

  /** @param {string} id @param {HTMLElement} icon @param {string} family */
  async function iconBeside(id, icon, family) {
    const label = prose("", (el) => !el.matches("button"));
    label.removeAttribute("id");
    label.prepend(style(claim(icon, id), `display: inline-block; font: normal 18px "${family}"; text-transform: none; margin-right: 4px`));
    rules(".glyph-cart::before { content: '\\f07a' }", icon);
    const status = await face(family, "not-found");
    return () => proven(icon, status() === "error", `the face's status is ${status()}`);
  }
  plantForms["icon-font-failed/ligature"] = (id) =>
    iconBeside(id, Object.assign(make("span", "", "shopping_cart"), { className: "material-icons" }), "Material Icons Two");
  plantForms["icon-font-failed/private-use"] = (id) =>
    iconBeside(id, Object.assign(make("i", ""), { className: "glyph-cart", ariaHidden: "false" }), "Shop Glyphs");

  /** Claims one of the page's own raster images, or adds one. @param {string} id */
  async function image(id) {
    const own = elements().filter((el) => el instanceof HTMLImageElement).filter((img) =>
      img.naturalWidth >= 48 && !/\.svg|^data:/.test(img.currentSrc) && !img.closest("picture") && box(img).width >= 48 && box(img).height >= 48 && free(img) && inSight(img));
    let img = pick(own);
    if (!img) {
      img = insert(Object.assign(make("img", "display: block; width: 120px; height: 80px"), { alt: "Workshop", src: "/_planted/photo/240x160.png" }));
      await once(img, "load", "error");
    }
    return style(claim(img, id), `display: block; transition: none; width: ${box(img).width}px; height: ${box(img).height}px`);
  }

  for (const failure of ["not-found", "corrupt", "html-answer"]) {
    plantForms[`image-broken/${failure}`] = async (id) => {
      const img = await image(id);
      Object.assign(img, { srcset: "", loading: "eager", src: failing(failure, "workshop.jpg") });
      await once(img, "load", "error");
      return () => proven(img, img.complete && img.naturalWidth === 0 && box(img).height >= 16, `complete, with natural width ${img.naturalWidth}`);
    };
  }

  for (const [name, factor] of Object.entries({ stretched: 0.5, squashed: 2, slightly: 1.12 })) {
    plantForms[`image-distorted/${name}`] = async (id) => {
      const img = await image(id);
      const natural = img.naturalWidth / img.naturalHeight;
      const width = Math.max(Math.min(box(img).width, 300), 52 * natural / factor, 52);
      style(img, `object-fit: fill; box-sizing: content-box; padding: 0; flex: none; max-width: none; max-height: none; width: ${width}px; height: ${(width / natural) * factor}px`);
      return () => {
        const off = Math.abs(img.clientWidth / img.clientHeight / natural - 1);
        return proven(img, off > 0.08 && img.clientHeight >= 48, `${img.naturalWidth}x${img.naturalHeight} drawn at ${img.clientWidth}x${img.clientHeight}`);
      };
    };
  }

  /** @param {string} failure @param {(el: HTMLElement, css: string) => void} declare @returns {PlantForm} */
  const backdrop = (failure, declare) => (id) => {
    const blocks = elements().filter((el) => box(el).width >= 100 && box(el).height >= 30 && box(el).height <= 300 && free(el) && inSight(el));
    const el = claim(pick(blocks) ?? insert(make("div", "height: 60px")), id);
    const url = failing(failure, "texture.png");
    declare(el, `background-image: url("${url}")`);
    return () => {
      const status = /** @type {PerformanceResourceTiming | undefined} */ (performance.getEntriesByName(location.origin + url)[0])?.responseStatus ?? 0;
      return proven(el, status >= 400 && getComputedStyle(el).backgroundImage.includes(url), `its background got ${status}`);
    };
  };
  plantForms["image-css-broken/rule-not-found"] = backdrop("not-found", (el, css) => rules(`#${el.id} { ${css} !important }`, el));
  plantForms["image-css-broken/inline-server-error"] = backdrop("server-error", style);

  /** @param {"video" | "audio"} tag @param {string[]} urls @returns {PlantForm} */
  const player = (tag, ...urls) => async (id) => {
    const el = claim(insert(make(tag, `display: block; width: 200px; height: ${tag === "video" ? 112 : 40}px`)), id);
    el.controls = true;
    const sources = urls.map((src) => Object.assign(document.createElement("source"), { src }));
    if (urls.length > 1) el.append(...sources);
    else el.src = urls[0];
    await once(urls.length > 1 ? sources[1] : el, "error");
    return () => proven(el, el.error !== null || el.networkState === el.NETWORK_NO_SOURCE, `error ${el.error?.code ?? "none"}, network state ${el.networkState}`);
  };
  plantForms["media-failed/video-not-found"] = player("video", failing("not-found", "tour.mp4"));
  plantForms["media-failed/audio-corrupt"] = player("audio", failing("corrupt", "episode.mp3"));
  plantForms["media-failed/every-source"] = player("video", failing("not-found", "tour.webm"), failing("html-answer", "tour.mp4"));

  for (const failure of ["not-found", "html-answer", "server-error"]) {
    plantForms[`stylesheet-failed/${failure}`] = (_, plan) => () => {
      const link = [...document.querySelectorAll("link")].find((el) => el.rel === "stylesheet" && decodeURI(new URL(el.href).pathname) === plan.sheet);
      let count = 0;
      try {
        count = link?.sheet?.cssRules.length ?? 0;
      } catch {
        // A sheet that failed may refuse to be read.
      }
      return { took: Boolean(link) && !link?.disabled && count === 0, mention: encodeURI(plan.sheet), proof: `${plan.sheet} has ${count} rules` };
    };
  }

  /** @param {string} directive @param {() => void} offend @returns {PlantForm} */
  const blocked = (directive, offend) => () => {
    let violations = 0;
    addEventListener("securitypolicyviolation", (event) => { violations += Number(event.effectiveDirective === directive); });
    offend();
    return () => ({ took: violations > 0, mention: directive, proof: `${violations} violations of ${directive}` });
  };
  const dot = "data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7";
  for (const [directive, offend] of Object.entries({
    "img-src": () => insert(Object.assign(make("img", "width: 40px; height: 40px"), { alt: "Badge", src: dot })),
    "font-src": () => face("House Serif", "corrupt").then(() => style(prose("planted-font"), 'font-family: "House Serif", serif')),
    "style-src-attr": () => insert(make("div", "", Object.assign(document.createElement("p"), { textContent: "Free returns" })))
      .firstElementChild?.setAttribute("style", "font-weight: bold"),
    "media-src": () => insert(Object.assign(make("audio", "display: block"), { controls: true, src: failing("corrupt", "jingle.mp3") })),
  })) {
    plantForms[`csp-blocked/${directive}`] = blocked(directive, offend);
  }
})();
