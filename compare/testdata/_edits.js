page(`
  :root { --brand: ${v("#0b5394", "#b45f06")} }
  .brand { color: var(--brand) }
  #centred p { width: 100px; background: #ddd; ${v("margin: 0 auto", "")} }
  #wrapped p { width: ${v("220px", "90px")} }
  #clipped div { overflow: hidden; height: ${v("auto", "20px")} }
  #hidden .title { ${v("", "display: none")} }
  #inherited { color: ${v("#111", "#ddd")} }
  #restacked div { position: absolute; width: 90px; height: 40px; background: #fc9; z-index: 2 }
  #restacked .shade { top: 5px; background: #333; z-index: ${v(1, 3)} }
  #generated a::after { content: ${v('" (new)"', "none")} }
  #cleared i, #clearfix i { float: left; width: 60px; height: 40px; background: #9cf }
  #clearfix div::after { display: block; clear: both; content: ${v('""', "none")} }
  #bordered p { border: 1px solid ${v("#333", "#e00")} }
  #lost-class .tag { background: #cfc; padding: 4px 12px }
  #hovered button { background: #eee; border: 0 }
  #hovered button:hover { background: ${v("#9cf", "#f66")} }
  #first-margin div { background: #eef }
  #first-margin h4 { margin: 0 0 ${v(12, 0)}px }
  #collapsed-margin div { border-bottom: 1px solid }
  #collapsed-margin p { margin-top: ${v(0, 14)}px }
  #ellipsis p { width: 120px; overflow: hidden; white-space: nowrap; text-overflow: ${v("ellipsis", "clip")} }
  #placeholder ::placeholder { color: ${v("#777", "#c00")} }
  #pushed-rewrite p:first-child { height: ${v(20, 40)}px; background: #ddd }
  #pushed-rewrite p + p { display: ${v("block", "flow-root")} }
  #pushes p:first-child { padding-bottom: ${v(0, 20)}px }
  #column-width td, #column-width th { text-align: ${v("left", "start")}; border: 1px solid }
  #lifted p { height: 30px; width: 90px; box-shadow: ${v("0 1px 2px rgb(0 0 0 / 0.06)", "0 4px 10px rgb(0 0 0 / 0.3)")} }
  #spinning div { width: 30px; margin-left: ${v(0, 60)}px }
  #spinning i { display: block; height: 30px; border-top: 4px solid; animation: spin 1s linear infinite }
  @keyframes spin { to { transform: rotate(1turn) } }
  #deep-margin article { border: 1px solid }
  #deep-margin p { margin-bottom: ${v(0, 20)}px }
  #cut-shadow div { overflow: hidden; height: ${v(30, 70)}px }
  #cut-shadow p { width: 90px; height: 30px; box-shadow: 0 20px #333 }
  #under-bar { padding-top: ${v(30, 0)}px }
  #under-bar nav { position: absolute; inset: 0 0 auto; height: 28px; background: #234 }
  #ticked input { appearance: none; position: relative; width: 16px; height: 16px; background: #286 }
  #ticked input::after { content: ${v('""', "none")}; position: absolute; inset: 6px 4px; background: #fff }
  .card-${v("a1b2c3", "z9y8x7")} { border-radius: ${v(12, 0)}px; background: #9cf; height: 40px }
`, {
  columns: `<div class="cards">${"<p class=card>Kale</p>".repeat(3)}</div>`,
  centred: `<p>Open on Sundays</p>`,
  wrapped: `<p>Seeds to borrow this spring</p>`,
  clipped: `<div><p>First line</p><p>Second line</p></div>`,
  hidden: `<p class="title">Your basket</p>`,
  inherited: `<div><p><span>Deep inside</span></p></div>`,
  variable: `<p class="brand">One</p><p class="brand">Two</p>`,
  restacked: `<div>A menu</div><div class="shade"></div>`,
  generated: `<a>Bulbs</a>`,
  clearfix: `<div><i></i></div><p>Below the float</p>`,
  cleared: `<i></i>${v("", '<div style="clear: both"></div>')}<p>Beside the float</p>`,
  bordered: `<p>Coupon</p>`,
  "lost-class": `<span class="${v("tag", "")}">In stock</span>`,
  hovered: `<button>Reserve</button>`,
  "first-margin": `<div><h4>A note</h4><p>Water weekly</p></div>`,
  pushes: `<p>Top</p><p>Second</p><p>Third</p><p>Fourth</p>`,
  rehashed: `${v("", "<div>")}<div class="card-${v("a1b2c3", "z9y8x7")}" id=":r${v(1, 7)}:">Tools</div>${v("", "</div>")}`,
  "collapsed-margin": `<article><div><p>Pushes its parent</p></div></article>`,
  ellipsis: `<p>Notes on MULCHING WITH MANURE</p>`,
  placeholder: `<input placeholder="Your allotment number">`,
  "pushed-rewrite": `<p>Grows</p><p>Is only pushed</p>`,
  numbering: `<ol start="${v(4, 1)}"><li>Water</li></ol>`,
  direction: `<p dir="rtl"><span ${v('dir="ltr"', "")}>+44 20 7946 0321</span></p>`,
  count: `<p>${v(4, 0)} items</p>`,
  hours: `<p>Opens on 3 March at ${v("9:15", "10:45")}</p>`,
  inserted: `<ul><li>Apples</li>${v("", "<li>Damsons</li>")}<li>Pears</li><li>Plums</li></ul>`,
  reordered: `<ul>${v("<li>Dig</li><li>Sow</li><li>Weed</li><li>Reap</li>", "<li>Reap</li><li>Dig</li><li>Sow</li><li>Weed</li>")}</ul>`,
  attribute: `<table border><tr><td colspan="${v(2, 1)}">Bed</td></tr><tr><td>North side</td><td>South side</td></tr></table>`,
  "column-width": `<table style="width: 220px"><col style="width: ${v(60, 120)}px"><col><tr><th>Crop</th><th>Row</th></tr><tr><td>Leek</td><td>Two</td></tr></table>`,
  lifted: `<p>A card</p>`,
  spinning: `<div><i></i></div>`,
  "deep-margin": `<article><div><div><p>Two boxes down</p></div></div></article>`,
  "cut-shadow": `<div><p>Raised</p></div>`,
  "under-bar": `<nav></nav><p>The title</p>`,
  ticked: `<input type="checkbox" checked aria-label="Remember">`,
  shadow: `<div><template shadowrootmode="open"><style>b { font-style: ${v("normal", "italic")} }</style><b>In a shadow root</b></template></div>`,
  frame: `<iframe height="60" width="200" srcdoc="<p>${v("Framed", "Reframed")}</p>"></iframe>`,
  image: `<img alt="Logo" src="${picture(v("green", "red"))}">`,
  drawing: `<svg width="60" height="40"><path d="${v("M0 0h60v40z", "M0 0v40h60z")}"/></svg>`,
  canvas: `<canvas width="60" height="40"></canvas>`,
});
document.querySelector("canvas").getContext("2d").fillRect(0, 0, v(50, 15), 40);
