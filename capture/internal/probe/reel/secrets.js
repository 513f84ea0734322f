// What the scrubber learns from. None of it is recorded.

/** Every password on the page, and every stored value and hidden field with its name. On a borrowed page, every filled field too. */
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
  const filled = /** @type {HTMLInputElement[]} */ (borrowed ? selectAll(census, "input, textarea") : []).filter((field) => takesText(field) && field.value);
  return { fields: filled.map((field) => ({ about: wordsOfField(field), value: field.value })), passwords: fieldsOf("password").map(({ value }) => value), stored: [...stored, ...fieldsOf("hidden")] };
}

/**
 * The words that say what a field takes.
 * @param {number} handle -1 for the field that has the focus
 */
function describeField(handle) {
  const field = /** @type {HTMLInputElement | null} */ (elementOf(handle) ?? focusedElement());
  return field ? wordsOfField(field) : "";
}
