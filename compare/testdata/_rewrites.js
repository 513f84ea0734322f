const shuffled = (items) => items.map((item) => [Math.random(), item]).sort().map(([, item]) => item);

page(`
  #flex-to-grid div { display: ${v("flex", "grid; grid-template-columns: 60px 60px")} }
  #flex-to-grid p { width: 60px; background: #ddd }
  #gap div { display: flex; ${v("", "gap: 8px")} }
  #gap p + p { ${v("margin-left: 8px", "")} }
  #units p { ${v("padding: 16px; color: #ff0000", "padding-block: 1rem; padding-inline: 1rem; color: color(srgb 1 0 0)")} }
  #rule hr { margin: 0; border: 0; height: 2px; background: #333 }
  #rule p { ${v("border-bottom: 2px solid #333", "")} }
  #generated p::after { content: ${v('"*"', "none")} }
  .box-${v("a1b2c3", "z9y8x7")} { background: #9cf; padding: 6px }
  #sub-pixel p { margin-left: ${v(4, 4.3)}px }
  #overridden p { color: ${v("red", "blue")} }
  #overridden p.kept { color: #333 }
  #covered div { position: absolute; inset: 0; background: #456 }
  #covered p { color: ${v("red", "blue")} }
  #faint p { margin-top: 10px; box-shadow: ${v("0 1px 2px rgb(0 0 0 / 0.06)", "0 1px 4px rgb(0 0 0 / 0.06)")} }
  #faint p + p { box-shadow: ${v("0 1px 3px rgb(0 0 0 / 0.04)", "none")} }
  #faint b { font-size: ${v(20, 20.1)}px }
  #faint i { background: #333; border-radius: ${v(3, 2.4)}px }
  #faint svg { fill: ${v("#626d7d", "#636e7e")} }
  #faint u { background: linear-gradient(#f90, #c60) ${v("transparent", "#eee")} }
  #faint s { position: ${v("relative", "static")}; border-bottom: 2px solid white }
  #logical input { text-align: ${v("left", "start")} }
  #spinner div { width: 30px; height: 30px; border-top: 4px solid; animation: spin ${v(1.3, 0.53)}s linear infinite }
  @keyframes spin { to { transform: rotate(1turn) } }
`, {
  "flex-to-grid": `<div><p>One</p><p>Two</p></div>`,
  gap: `<div><p>One</p><p>Two</p></div>`,
  units: `<p>Sale</p>`,
  rule: `<p>Heading</p>${v("", "<hr>")}`,
  generated: `<p>Name${v("", "<span>*</span>")}</p>`,
  rehashed: `${v("", "<div><div>")}<p class="box-${v("a1b2c3", "z9y8x7")}" id="ember${v(12, 345)}">Tools</p>${v("", "</div></div>")}`,
  "to-link": v(`<button style="all: unset; outline: revert">Join</button>`, `<a href="/join" style="color: inherit; text-decoration: none">Join</a>`),
  alias: `<p style="font-family: ${v("'Liberation Sans'", "Unheard-of, 'Liberation Sans'")}">One font</p>`,
  recut: `<p>${v("Sow in rows of ten", "Sow in <span>rows</span> of ten")}</p>`,
  tags: v(`<ul style="list-style: none; padding: 0"><li>Dig</li><li>Sow</li></ul>`, `<div><div>Dig</div><div>Sow</div></div>`),
  "sub-pixel": `<p>Nearly still</p>`,
  overridden: `<p class="kept">Grey</p>`,
  unseen: `<p hidden>${v("Old", "New")}</p>${v("", `<p style="position: absolute; width: 1px; height: 1px; overflow: hidden; clip: rect(0 0 0 0)">For readers</p>`)}`,
  covered: `<p>Beneath</p><div></div>`,
  // These two lie between the screens that are pictured.
  faint: `<div style="position: absolute; top: 9000px; width: 200px"><p>Soft</p><p>Softer <b>+</b></p><i>5</i> <u>Send</u> <s>Tab</s>
    <svg width="20" height="20"><circle cx="10" cy="10" r="8"/></svg></div>`,
  logical: `<input style="position: absolute; top: 9000px" value="Leeks"><p style="position: absolute; top: 12000px">The end</p>`,
  counter: `<p>${v(15, 14)}</p>`,
  spinner: `<div></div>`,
  clock: `<p>It is ${new Date().toISOString().slice(11, 19)}</p>`,
  relative: `<p>Edited ${v("just now", "3 minutes ago")}</p>`,
  readings: `<p>Page: <b>${v("11ms", "3ms")}</b> Template: <b>${v("4ms", "11ms")}</b></p>`,
  "off-by-one": `<article><div><div><div><h4 style="background: #ddd">A row</h4><p>The next</p></div></div></div></article>`,
  // It stands for what a script adds on some loads only.
  race: `<p>Menu</p>${location.pathname.endsWith("before.html") ? "<div>More</div>" : ""}`,
  chance: `<p>Ticket ${Math.random().toString(36).slice(2, 10)}</p>`,
  shuffled: `<ul>${shuffled(["Ash", "Beech", "Cedar", "Damson", "Elder"]).map((name) => `<li>${name}</li>`).join("")}</ul>`,
});
// A finished animation changes the height with no declaration.
document.querySelector("#off-by-one h4").animate({ height: v("20px", "21px") }, { fill: "forwards" });
// It stands for a number that a busy machine had not finished counting up to.
addEventListener("scroll", () => (document.querySelector("#counter p").textContent = 15));
