// What a caller may ask to have put into a page before it runs.

/** @typedef {{name: string, value: string}[] | null} StoredItems */

/**
 * Fills the storage of the origin that it was saved from. A key that the page has set since is kept.
 * @param {{origin: string, localStorage: StoredItems, indexedDB?: SavedDatabase[] | null}[] | null} local
 * @param {{origin: string, items: StoredItems}[] | null} session
 */
function restoreStorage(local, session) {
  /** @type {(store: Storage, items: StoredItems) => void} */
  const fill = (store, items) => items?.forEach(({ name, value }) => store.getItem(name) ?? store.setItem(name, value));
  for (const saved of (local ?? []).filter(({ origin }) => origin === location.origin)) {
    fill(localStorage, saved.localStorage);
    saved.indexedDB?.forEach(restoreDatabase);
  }
  for (const saved of session ?? []) if (saved.origin === location.origin) fill(sessionStorage, saved.items);
}

/**
 * Adds a stylesheet that comes after the page's own, and that no content security policy refuses.
 * @param {string} css
 */
function adoptStyles(css) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  document.adoptedStyleSheets.push(sheet);
}

/** The name of every computed property. */
const listProperties = () => [...getComputedStyle(document.documentElement)].filter((name) => !name.startsWith("--"));

/** @param {string[]} names */
const unknownProperties = (names) => names.filter((name) => name.startsWith("--") || !CSS.supports(name, "initial"));
