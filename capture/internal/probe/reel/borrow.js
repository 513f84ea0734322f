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
    dark: matchMedia("(prefers-color-scheme: dark)").matches, hidden: document.hidden,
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
 * Whether a font, a picture on screen or an animation is about to end.
 * @param {number} withinMs
 */
function isSettling(withinMs) {
  const census = recentCensus();
  const endsSoon = (/** @type {Animation} */ animation) => {
    const { endTime, localTime } = animation.effect?.getComputedTiming() ?? {};
    return animation.playState === "running" && typeof endTime === "number" && endTime - Number(localTime) <= withinMs;
  };
  const images = /** @type {HTMLImageElement[]} */ (selectFixed(census, "img"));
  return document.fonts.status !== "loaded" || images.some((img) => !img.complete && img.loading !== "lazy") || census.roots.some((root) => root.getAnimations().some(endsSoon));
}
