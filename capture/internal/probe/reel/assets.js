// Reads the state of images, fonts, media, stylesheet links and animations.

/** @param {HTMLImageElement} img */
async function imageStateOf(img) {
  if (!img.currentSrc && !img.getAttribute("src") && !img.srcset) return "empty";
  if (!img.complete) return "loading";
  if (img.naturalWidth > 0) return "loaded";
  // An SVG may have no natural size and still be whole; a broken image rejects at once.
  const decoded = img.decode().then(() => "loaded", () => "broken");
  return Promise.race([decoded, nextFrame().then(() => "loaded")]);
}

/** @param {HTMLMediaElement} el */
function mediaStateOf(el) {
  const sources = el.hasAttribute("src") ? [{ src: el.src, type: "" }] : [...el.querySelectorAll("source")];
  return {
    node: handleOf(el),
    url: el.currentSrc,
    errorCode: el.error?.code ?? -1,
    networkState: el.networkState,
    readyState: el.readyState,
    paused: el.paused,
    sourceUrls: sources.map((source) => source.src),
    sourceTypes: sources.map((source) => source.type),
    canPlay: sources.map((source) => el.canPlayType(source.type)),
    lacksH264: !el.canPlayType('video/mp4; codecs="avc1.42E01E, mp4a.40.2"'),
  };
}

/** @param {Census} census */
async function readAssets(census) {
  const images = /** @type {HTMLImageElement[]} */ (selectFixed(census, "img"));
  const links = /** @type {HTMLLinkElement[]} */ (selectFixed(census, "link[rel~=stylesheet i]"));
  const states = await Promise.all(images.map(imageStateOf));
  return {
    images: images.map((img, i) => ({
      node: handleOf(img), url: img.currentSrc || img.src, state: states[i], naturalWidth: img.naturalWidth, naturalHeight: img.naturalHeight,
    })),
    fonts: documentsOf(census).flatMap((doc) => [...doc.fonts]).map((face) => ({
      family: face.family.replace(/^["']|["']$/g, ""), weight: face.weight, style: face.style, range: face.unicodeRange, display: face.display, status: face.status,
    })),
    media: /** @type {HTMLMediaElement[]} */ (selectFixed(census, "video, audio")).filter((el) => "canPlayType" in el).map(mediaStateOf),
    links: links.map((link) => ({
      node: handleOf(link), url: link.href, mediaMatches: mediaHolds(link, link.media), disabled: link.disabled, hasSheet: link.sheet !== null,
    })),
  };
}

/** @type {(near: Node, query: string) => boolean} */
const mediaHolds = (near, query) => !query || ((near.ownerDocument ?? /** @type {Document} */ (near)).defaultView ?? window).matchMedia(query).matches;

// An animation longer than this is scenery, such as a slow pan, and not something to wait out.
const MAX_FINISHED_MS = 10000;

/**
 * Animations run on real time, which the recorder skips, so the finite ones are
 * sent to their end. Returns how many of those were not transitions.
 * @param {Census} census
 */
function finishAnimations(census) {
  const finished = { any: 0, lasting: 0 };
  // The end of an animation may close what a borrowed page's driver has open.
  for (const animation of borrowed ? [] : census.roots.flatMap((root) => root.getAnimations())) {
    const end = animation.effect?.getComputedTiming().endTime;
    if (animation.playState !== "running" || animation.playbackRate === 0 || typeof end !== "number" || end > MAX_FINISHED_MS) continue;
    animation.finish();
    finished.any++;
    if (!("transitionProperty" in animation)) finished.lasting++;
  }
  return finished;
}

/** @param {Census} census */
function runningAnimations(census) {
  const notProperties = ["offset", "computedOffset", "easing", "composite"];
  return census.roots.flatMap((root) => root.getAnimations()).flatMap((animation) => {
    const effect = /** @type {KeyframeEffect | null} */ (animation.effect);
    if (animation.playState !== "running" || !effect?.target) return [];
    const { animationName, transitionProperty, id } = /** @type {CSSAnimation & CSSTransition} */ (animation);
    const keys = effect.getKeyframes().flatMap(Object.keys).filter((key) => !notProperties.includes(key));
    return {
      element: effect.target,
      pseudo: effect.pseudoElement ?? "",
      name: animationName ?? transitionProperty ?? id,
      properties: [...new Set(keys)].map((key) => key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)),
      timeline: typeof animation.timeline?.currentTime === "number" ? "time" : "scroll",
    };
  });
}
