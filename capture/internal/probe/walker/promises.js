// Finds what a control's markup points at, and sees whether a click got there.

/**
 * The panel that a control opens: the one that it names, or else the block of controls that follows it.
 * @param {HTMLElement} el
 */
function panelOf(el) {
  const named = attributeValueOf(el, "aria-controls");
  if (named) return /** @type {Document} */ (el.getRootNode()).getElementById?.(named);
  const next = el.nextElementSibling ?? el.parentElement?.nextElementSibling;
  return next?.querySelector(MARKUP.walked) ? next : null;
}

/**
 * The check box or radio button at a label that has the id in its `for`, where an earlier element has that id too.
 * @param {Part} part
 */
function bypassedFieldOf(part) {
  const label = /** @type {HTMLLabelElement} */ (part.el);
  if (part.tag !== "label" || !label.control || !label.htmlFor) return undefined;
  const near = /** @type {(HTMLInputElement | null)[]} */ ([label.querySelector("input"), label.previousElementSibling, label.nextElementSibling]);
  return near.includes(/** @type {HTMLInputElement} */ (label.control)) ? undefined : near.find((field) => field?.id === label.htmlFor && "checked" in field);
}

/**
 * Returns a function that says, after a click, what the control points at and the click did not reach: fragment, field, panel or "".
 * @param {Reading} before
 * @param {Part} part
 * @returns {(after: Reading) => string}
 */
function followPromise(before, part) {
  const bypassed = bypassedFieldOf(part);
  if (bypassed) {
    const other = /** @type {HTMLInputElement} */ (/** @type {HTMLLabelElement} */ (part.el).control);
    const [own, others] = [bypassed.checked, other.checked];
    return () => (bypassed.checked === own && other.checked !== others ? "field" : "");
  }
  return (after) => {
    if (!part.el.isConnected) return "";
    if (part.tag === "a" && location.hash && destinationOf(part, null) === location.href) {
      // Markdown renderers put a prefix before an author's ids, and a script follows the links that lack it.
      const names = ["", "user-content-"].map((prefix) => prefix + location.hash.slice(1));
      return document.querySelector(":target") || names.some((name) => document.getElementById(name) || document.getElementsByName(name).length) ? "" : "fragment";
    }
    const panel = panelOf(part.el);
    if (!panel?.textContent?.trim()) return "";
    const drawn = after.byElement.get(panel);
    if (drawn && textOfPart(drawn)) return "";
    const moved = (/** @type {Part} */ at) => {
      const old = before.byElement.get(at.el)?.rect ?? at.rect;
      return at.shown && Math.abs(old.x - at.rect.x) + Math.abs(old.right - at.rect.right) + Math.abs(old.bottom - at.rect.bottom) > 4 && !findAround(at, (outer) => outer.el === part.el);
    };
    return after.parts.some(moved) ? "" : "panel";
  };
}
