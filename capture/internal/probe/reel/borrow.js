// What a page needs that someone else drives: it is found in mid-life, and must be left as it was.

let borrowed = false;

function borrow() {
  borrowed = true;
  watchRoots(takeCensus());
}

function leave() {
  listening.abort();
  mutationObserver.disconnect();
  shiftObserver.disconnect();
}

/** The profile that the page is shown in. A phone's page may be wider than its screen. */
function readDevice() {
  const mobile = /Mobi|Android|iPad/.test(navigator.userAgent) && matchMedia("(pointer: coarse)").matches;
  const [width, height] = mobile && visualViewport ? [visualViewport.width * visualViewport.scale, visualViewport.height * visualViewport.scale] : [innerWidth, innerHeight];
  return {
    width: Math.round(width), height: Math.round(height), mobile, pixelRatio: Math.round(devicePixelRatio),
    dark: matchMedia("(prefers-color-scheme: dark)").matches,
  };
}

/** The requests that the page remembers, its own first. The status of another origin's answer is 0. */
function listRequests() {
  const entries = /** @type {(PerformanceResourceTiming & {contentType?: string})[]} */ (["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type)));
  /** @type {Record<string, string>} */
  const types = { navigation: "document", fetch: "fetch", xmlhttprequest: "xhr", script: "script", img: "image", video: "media", audio: "media", beacon: "ping" };
  return entries.map((entry) => ({ url: entry.name, type: types[entry.initiatorType] ?? "other", status: entry.responseStatus, mime: entry.contentType ?? "" }));
}

/**
 * A thumbnail of each canvas on screen, as text. No shim tells of a borrowed page's drawing.
 * @param {Census} census
 */
function glimpseCanvases(census) {
  const SIDE = 64;
  const canvases = /** @type {HTMLCanvasElement[]} */ (selectFixed(census, "canvas"));
  return canvases.filter((canvas) => canvas.width && canvas.height && shownPartOf(screenRectOf(canvas))).map((canvas) => {
    const thumbnail = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(SIDE, SIDE).getContext("2d"));
    thumbnail.imageSmoothingQuality = "medium";
    try {
      thumbnail.drawImage(canvas, 0, 0, SIDE, SIDE);
      return new Uint32Array(thumbnail.getImageData(0, 0, SIDE, SIDE).data.buffer).join();
    } catch {
      return "unreadable"; // It holds another origin's picture.
    }
  }).join(" ");
}

/** @type {string | undefined} */
let lastGlimpse;

/**
 * Logs that a canvas was drawn on since the last reading.
 * @param {Census} census
 */
function noteDrawing(census) {
  const glimpse = glimpseCanvases(census);
  if ((lastGlimpse ?? glimpse) !== glimpse) noteEvent({ at: performance.now(), type: "call", name: "canvas" });
  lastGlimpse = glimpse;
}

/**
 * Whether a font or a picture is loading, a canvas is being drawn, or an animation is about to end.
 * @param {number} withinMs
 */
async function isSettling(withinMs) {
  const census = recentCensus();
  const glimpse = glimpseCanvases(census);
  if (glimpse) {
    await nextFrame().then(nextFrame);
    if (glimpseCanvases(census) !== glimpse) return true;
  }
  const endsSoon = (/** @type {Animation} */ animation) => {
    const { endTime, localTime } = animation.effect?.getComputedTiming() ?? {};
    return animation.playState === "running" && typeof endTime === "number" && endTime - Number(localTime) <= withinMs;
  };
  const images = /** @type {HTMLImageElement[]} */ (selectFixed(census, "img"));
  return document.fonts.status !== "loaded" || images.some((img) => !img.complete && img.loading !== "lazy") || census.roots.some((root) => root.getAnimations().some(endsSoon));
}
