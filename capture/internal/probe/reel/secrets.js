// What the scrubber learns from. None of it is recorded.

/** Every password on the page, and every stored value and hidden field with its name. */
function readSecrets() {
  const census = takeCensus();
  /** @type {(type: string) => {name: string, value: string}[]} */
  const fieldsOf = (type) => /** @type {HTMLInputElement[]} */ (selectAll(census, `input[type=${type} i]`))
    .flatMap(({ name, value, defaultValue }) => [{ name, value }, { name, value: defaultValue }]);
  /** @type {{name: string, value: string}[]} */
  let stored;
  try {
    stored = [...Object.entries(localStorage), ...Object.entries(sessionStorage)].map(([name, value]) => ({ name, value }));
  } catch {
    stored = []; // A sandboxed document has no storage.
  }
  return { passwords: fieldsOf("password").map(({ value }) => value), stored: [...stored, ...fieldsOf("hidden")] };
}

/**
 * The words that say what a field takes.
 * @param {number} handle -1 for the field that has the focus
 */
function describeField(handle) {
  const field = /** @type {HTMLInputElement | null} */ (elementOf(handle) ?? focusedElement());
  if (!field) return "";
  const root = /** @type {Document} */ (field.getRootNode());
  const labels = [...(field.labels ?? []), ...attributeOf(field, "aria-labelledby").split(" ").map((id) => root.getElementById(id))];
  const masked = /disc|circle|square/.test(getComputedStyle(field).getPropertyValue("-webkit-text-security"));
  return [
    ...["type", "autocomplete", "name", "id", "aria-label", "placeholder", "data-testid"].map((name) => attributeOf(field, name)),
    ...labels.map((label) => label?.textContent ?? ""),
    masked ? "password" : "", field.maxLength === 1 ? "one-time-code" : "",
  ].join(" ");
}
