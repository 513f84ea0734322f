// Facts about the page that steer the recording.

/** Whether the page styles itself for, or declares, a dark colour scheme. */
function declaresDarkScheme() {
  const scheme = `${getComputedStyle(document.documentElement).colorScheme} ${document.querySelector("meta[name=color-scheme i]")?.getAttribute("content")}`;
  return /dark/.test(scheme) || document.querySelector("link[media*=prefers-color-scheme], style[media*=prefers-color-scheme], source[media*=prefers-color-scheme]") !== null;
}

/** Whether the page is a bot check that stands in for the real one. */
function isChallenge() {
  const titled = /^(just a moment|attention required|access denied|are you a (human|robot)|checking your browser|verify(ing)? you are human|pardon our interruption)/i.test(document.title);
  const marked = document.querySelector("#challenge-form, #challenge-running, #cf-challenge-running, #px-captcha, iframe[src*='captcha-delivery']") !== null;
  const asks = /captcha|human|robot|your browser|ray id|\bbots?\b/i;
  const text = titled || marked ? (document.body?.innerText ?? "") : "";
  return (marked || (titled && asks.test(`${document.title} ${text}`))) && text.length < 2000;
}

/** Whether the page shows nothing yet, or little but a loader or an empty root. */
function looksBare() {
  const region = /** @type {HTMLElement | null} */ (document.querySelector("main, [role=main]") ?? document.body);
  const text = region?.innerText ?? "";
  if (!region?.querySelector("img, svg, canvas, video, iframe") && !/\S/.test(text) && takeCensus().roots.length === 1) return true;
  const loaders = "[aria-busy=true], [role=progressbar]:not([aria-valuenow]), progress:not([value]), [class*=spin i], [class*=loader i], [class*=loading i], " +
    "[class*=skeleton i], [class*=shimmer i], [class*=animate-pulse], [id*=spinner i], [id*=loader i], [id*=loading i]";
  // A section about uploading, or a page that keeps the class "loading", is no loader.
  const covers = (/** @type {Element} */ element) => element.clientHeight >= innerHeight / 2 && (/** @type {HTMLElement} */ (element).innerText ?? "").length < 400;
  const shown = [...document.querySelectorAll(loaders)].filter((element) => element.checkVisibility({ opacityProperty: true, visibilityProperty: true }));
  const root = document.querySelector("#root, #app, #__next, #__nuxt, app-root");
  const emptyRoot = root !== null && !root.shadowRoot && !root.firstElementChild && !/\S/.test(root.textContent ?? "");
  return shown.some(covers) || (text.length < 400 && (shown.length > 0 || emptyRoot || /^\s*(loading|please wait)\b|\p{L}(…|\.\.\.)\s*$/imu.test(text)));
}

const readTraits = () => ({ dark: declaresDarkScheme(), challenge: isChallenge() });
