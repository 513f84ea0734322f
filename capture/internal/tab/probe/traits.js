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

/** Whether the main region shows no text yet, as when a worker or a database is still at work. */
function looksBare() {
  const region = /** @type {HTMLElement | null} */ (document.querySelector("main, [role=main]") ?? document.body);
  return !region?.querySelector("img, svg, canvas, video, iframe") && !/\S/.test(region?.innerText ?? "") && takeCensus().roots.length === 1;
}

const readTraits = () => ({ dark: declaresDarkScheme(), challenge: isChallenge() });

/** Every stored value and secret field, for the scrubber to learn. None of them is recorded. */
function readSecrets() {
  const census = takeCensus();
  /** @type {(selector: string) => string[]} */
  const valuesOf = (selector) => /** @type {HTMLInputElement[]} */ (selectAll(census, selector)).flatMap((field) => [field.value, field.defaultValue]);
  /** @type {string[]} */
  let stored;
  try {
    stored = [...Object.values(localStorage), ...Object.values(sessionStorage)];
  } catch {
    stored = []; // A sandboxed document has no storage.
  }
  const tokens = selectAll(census, "meta[name*=token i], meta[name*=csrf i]").map((meta) => attributeOf(meta, "content"));
  return { passwords: valuesOf("input[type=password i]"), stored: [...stored, ...tokens, ...valuesOf("input[type=hidden i]")] };
}
