// Faults that a media query confines to a band of widths. Each is confirmed only by a load inside its band.
(() => {
  const { make, claim, rules, view, box, proven } = plantStage;
  const html = document.documentElement;

  /** @param {(selector: string) => string} css @param {(el: HTMLElement, lines: DOMRect[]) => [boolean, string]} measure @returns {PlantForm} */
  const banded = (css, measure) => (id, plan) => {
    const { from, to } = plan.orders.find((order) => order.id === id) ?? { from: 0, to: 0 };
    const el = claim(make("div", "flex: none; font-size: 16px; color: #222; background: #fff", "Orders placed before noon are sent today"), id);
    plantStage.column(document.body).append(el);
    rules(`@media (min-width: ${from}px) and (max-width: ${to}px) { ${css(`#${id}`)} }`);
    return () => {
      const range = document.createRange();
      range.selectNodeContents(el);
      const [holds, proof] = measure(el, [...range.getClientRects()]);
      return proven(el, holds && innerWidth >= from && innerWidth <= to, `at ${innerWidth} px, ${proof}`);
    };
  };
  const hidesOverflow = () => [html, document.body].some((root) => ["hidden", "clip"].includes(getComputedStyle(root).overflowX));

  plantForms["page-overflow-x/in-band"] = banded((el) => `${el} { min-width: 130vw }`, (el) =>
    [html.scrollWidth >= box(el).width - 1 && box(el).width > view().width && !hidesOverflow(), `the page scrolls ${html.scrollWidth - view().width} px sideways`]);

  plantForms["text-warped/in-band"] = banded((el) => `${el} { width: 90px; line-height: 0.3; padding: 1em 0 }`, (_, [first, second]) =>
    [Boolean(second) && first.bottom - second.top > 0.6 * first.height && second.top > first.top, "its lines lie on each other"]);

  plantForms["content-cut-off/in-band"] = banded((el) => `html { overflow-x: hidden } ${el} { min-width: 120vw; text-align: end }`, (el, [line]) => {
    const beyond = Math.max(line.right - view().width, -line.left);
    const scrolls = plantStage.lineage(el).some((up) => up !== html && up !== document.body && getComputedStyle(up).overflowX !== "visible");
    return [beyond > 40 && hidesOverflow() && !scrolls, `its text runs ${Math.round(beyond)} px past the edge`];
  });
})();
