// Finds things among the parts of a reading.

/**
 * @param {Part} part
 * @param {(part: Part) => boolean} [include] Which descendants count.
 */
function textOfPart(part, include = (child) => !child.tooltip || part.tooltip) {
  /** @type {(from: Part) => string} */
  const gather = (from) => from.content.map((item) => {
    if (typeof item === "string") return from.shown ? item : "";
    if (!include(item)) return "";
    return item.inline ? gather(item) : ` ${gather(item)} `;
  }).join("");
  return squeeze(gather(part));
}

/** @param {Part} part */
const childParts = (part) => part.content.filter((item) => typeof item !== "string");

/**
 * The first of a part and its descendants that passes a test.
 * @param {Part} part
 * @param {(part: Part) => boolean} test
 * @returns {Part | undefined}
 */
function findWithin(part, test) {
  if (test(part)) return part;
  for (const child of childParts(part)) {
    const found = findWithin(child, test);
    if (found) return found;
  }
  return undefined;
}

/**
 * The nearest of a part and its ancestors that passes a test.
 * @param {Part | null | undefined} part
 * @param {(part: Part) => boolean} test
 */
function findAround(part, test) {
  while (part && !test(part)) part = part.parent;
  return part ?? undefined;
}

/**
 * The part that a click at a point of a document's viewport would land on.
 * @param {Reading} reading
 * @param {Document} doc
 * @param {number} x
 * @param {number} y
 */
function partAt(reading, doc, x, y) {
  const hit = elementAt(doc, x, y);
  return hit ? reading.byElement.get(hit) : undefined;
}

/**
 * The element that takes a click at a point, inside open shadow roots too.
 * @param {Document} doc
 * @param {number} x
 * @param {number} y
 */
function elementAt(doc, x, y) {
  let hit = doc.elementFromPoint(x, y);
  for (let inner; (inner = hit?.shadowRoot?.elementFromPoint(x, y)) && inner !== hit; ) hit = inner;
  return hit;
}
