// Faults in what text says and in how it is drawn.
(() => {
  const { prose, ownText, style, box, proven } = plantStage;

  /** @param {HTMLElement} el */
  function lines(el) {
    const range = document.createRange();
    range.selectNodeContents(el);
    return [...range.getClientRects()];
  }

  /** @param {string} words @returns {PlantForm} */
  const saying = (words) => (id) => {
    const el = prose(id);
    /** @type {Text} */ (ownText(el)).insertData(0, `${words} `);
    return () => proven(el, (el.textContent ?? "").includes(words) && lines(el).length > 0, `shows ${JSON.stringify(words)}`);
  };
  plantForms["text-template-leak/object"] = saying(`By ${{}}`);
  plantForms["text-template-leak/currency-nan"] = saying(`Total $${Number("n/a").toFixed(2)}`);
  plantForms["text-template-leak/mustache"] = saying("Hello {{ user.name }},");
  plantForms["text-template-leak/invalid-date"] = saying(`Due ${new Date("soon")}`);
  plantForms["text-placeholder/lorem-ipsum"] = saying("Lorem ipsum");
  plantForms["text-placeholder/dolor-sit-amet"] = saying("Ut dolor sit amet elit.");
  plantForms["text-encoding/mojibake"] = saying(new TextDecoder("windows-1252").decode(new TextEncoder().encode("Today\u2019s caf\u00e9")));
  plantForms["text-encoding/replacement-character"] = saying(new TextDecoder().decode(new Uint8Array([0x4d, 0xfc, 0x6e, 0x63, 0x68, 0x65, 0x6e])));
  plantForms["text-encoding/escaped-twice"] = saying("Terms &amp; more");
  plantForms["text-raw-markdown/bold"] = saying("**Please note:**");
  plantForms["text-raw-markdown/link"] = saying("See [our guide](https://example.com/guide).");
  plantForms["text-warped/lone-surrogate"] = saying("Thanks \u{1F389}".slice(0, -1));

  /** Whether the element's text is whole, opaque and of two words or more. @param {HTMLElement} el */
  const plainWords = (el) => /\p{L}{2}\s+\p{L}{2}/u.test(el.innerText) && !getComputedStyle(el).color.startsWith("rgba") &&
    plantStage.lineage(el).every((up) => getComputedStyle(up).opacity === "1" && getComputedStyle(up).textOverflow === "clip");

  /** @param {string} css @param {(el: HTMLElement) => [boolean, string]} measure @returns {PlantForm} */
  const drawn = (css, measure) => (id) => {
    const el = prose(id, plainWords);
    style(el, `${getComputedStyle(el).display === "inline" ? "display: inline-block;" : ""} ${css}`);
    return () => proven(el, ...measure(el));
  };
  /** @param {HTMLElement} el */
  const matrix = (el) => new DOMMatrix(getComputedStyle(el).transform);

  plantForms["text-warped/mirrored"] = drawn("transform: scaleX(-1)", (el) => [matrix(el).a < 0, String(matrix(el))]);
  plantForms["text-warped/skewed"] = drawn("transform: skewX(-40deg)", (el) => [Math.abs(matrix(el).c) > 0.5, String(matrix(el))]);
  plantForms["text-warped/letter-spacing"] = drawn("letter-spacing: 0.7em", (el) => {
    const { letterSpacing, fontSize } = getComputedStyle(el);
    return [parseFloat(letterSpacing) > 0.6 * parseFloat(fontSize), `${letterSpacing} between letters of ${fontSize}`];
  });
  plantForms["text-warped/tiny"] = drawn("font-size: 6px", (el) => [lines(el)[0]?.height < 10, `a line is ${lines(el)[0]?.height} px tall`]);
  plantForms["text-warped/overlapping-lines"] = drawn("line-height: 0.3; width: min-content; min-width: 0; padding: 0.5em 0; white-space: normal; overflow: visible", (el) => {
    const [first, second] = lines(el).filter((line) => line.width >= 8);
    return [Boolean(second) && second.top > first.top && first.bottom - second.top > 0.6 * first.height, `${lines(el).length} lines lie on each other`];
  });
  plantForms["text-warped/clipped"] = drawn("display: block; overflow: hidden; line-height: 1.2; height: 0.6em; min-height: 0; padding: 0", (el) => {
    const line = lines(el)[0];
    const share = line ? (box(el).bottom - line.top) / line.height : 0;
    return [share > 0.3 && share < 0.7, `${Math.round(share * 100)}% of the first line shows`];
  });
})();
