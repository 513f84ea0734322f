// A page is written twice over: v(a, b) is a in NAME-before.html, and b in NAME-after.html.
const v = (before, after) => (location.pathname.includes("after") ? after : before);

// Each case has a cell of its own, so that none pushes another.
function page(css, cases) {
  const cells = Object.entries(cases).map(([id, markup]) => `<section id="${id}">${markup}</section>`);
  document.write(`<style>
    body { margin: 0; font: 14px/20px "Liberation Sans"; display: grid; grid-template-columns: repeat(5, 240px); grid-auto-rows: 100px; gap: 8px }
    body > section { position: relative }
    p, ul { margin: 0 }
    ${css}</style><body>${cells.join("")}`);
}

const picture = (colour) => `data:image/svg+xml,${encodeURIComponent(`<svg xmlns="http://www.w3.org/2000/svg" width="60" height="40"><circle cx="30" cy="20" r="18" fill="${colour}"/></svg>`)}`;
