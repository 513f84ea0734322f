// What a field takes. This file also runs by itself, so it uses no other.

/**
 * The words that say what a field takes.
 * @param {HTMLInputElement} field
 */
function wordsOfField(field) {
  const attribute = (/** @type {string} */ name) => Element.prototype.getAttribute.call(field, name) ?? "";
  const root = /** @type {Document} */ (field.getRootNode());
  const labels = [...(field.labels ?? []), ...attribute("aria-labelledby").split(" ").map((id) => root.getElementById?.(id))];
  const masked = /disc|circle|square/.test(getComputedStyle(field).getPropertyValue("-webkit-text-security"));
  return [
    ...["type", "autocomplete", "name", "id", "aria-label", "placeholder", "data-testid"].map(attribute),
    ...labels.map((label) => label?.textContent ?? ""),
    masked ? "password" : "", field.maxLength === 1 ? "one-time-code" : "",
  ].join(" ");
}

/** @param {HTMLInputElement} field */
const takesText = (field) => field.localName === "textarea" || (field.localName === "input" && !/^(checkbox|radio|file|range|color|submit|button|reset|image|hidden)$/.test(field.type));

/**
 * Tells the scrubber what someone else types, since the field may be gone before the page is read.
 * @param {string} binding
 */
function reportTyping(binding) {
  addEventListener("input", (event) => {
    const field = /** @type {HTMLInputElement} */ (event.composedPath()[0]);
    if (takesText(field) && field.value) Reflect.get(globalThis, binding)?.(JSON.stringify({ about: wordsOfField(field), value: field.value }));
  }, { capture: true, passive: true });
}
