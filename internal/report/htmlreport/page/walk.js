// A walk as a map: a column for each depth, a box for each state, and the actions of the chosen state.
const walkView = (() => {
  const { el, quoted, badge, count, disclosure, paged } = widgets;
  const box = { width: 176, height: 140, gapX: 72, gapY: 14 };

  /** @param {Reel.Walk} walk */
  function layOut(walk) {
    /** @type {number[]} */
    const filled = [];
    return walk.states.map(({ depth }) => {
      const row = filled[depth] ?? 0;
      filled[depth] = row + 1;
      return { x: depth * (box.width + box.gapX), y: row * (box.height + box.gapY) };
    });
  }

  /**
   * @param {string} tag
   * @param {Record<string, string>} attributes
   */
  function svg(tag, attributes) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    return element;
  }

  /**
   * An arrow between the sides of two boxes that face each other.
   * @param {{x: number, y: number}} from
   * @param {{x: number, y: number}} to
   */
  function arrow(from, to) {
    const leaves = to.x >= from.x ? 1 : -1;
    const arrives = to.x > from.x ? -1 : 1;
    const side = (/** @type {number} */ x, /** @type {number} */ direction) => (direction > 0 ? x + box.width : x);
    // Arrows that lead back run lower, so that a pair in both directions stays apart.
    const level = box.height / 2 + (to.x > from.x ? 0 : 24);
    const [x1, y1, x2, y2] = [side(from.x, leaves), from.y + level, side(to.x, arrives), to.y + level];
    const bend = box.gapX * 0.6;
    return `M${x1} ${y1}C${x1 + leaves * bend} ${y1} ${x2 + arrives * bend} ${y2} ${x2} ${y2}m${arrives * 7} -5L${x2} ${y2}l${arrives * 7} 5`;
  }

  /**
   * @param {Reel.Walk} walk
   * @param {Reel.Edge} edge
   */
  function action(walk, edge) {
    const destination = edge.to >= 0 && edge.to !== edge.from && el("span", { class: "quiet" }, " to ", el("code", {}, walk.states[edge.to].route));
    const outcome = badge(edge.outcome);
    outcome.classList.toggle("high", edge.broken);
    const item = disclosure([outcome, " ", quoted(edge.control), destination], () =>
      el("div", {},
        edge.detail && el("p", {}, quoted(edge.detail)),
        edge.inferred && el("p", { class: "quiet" }, "Shared navigation, tried once in another state."),
        edge.shots.length > 0 ? el("div", { class: "pair" }, ...edge.shots.map(pictures.figure)) : el("p", { class: "quiet" }, "No screenshot was recorded.")), edge.broken);
    item.className = "action";
    return item;
  }

  /**
   * @param {Reel.Walk} walk
   * @param {number | undefined} linked the state that the address names
   */
  function map(walk, linked) {
    const spots = layOut(walk);
    const width = Math.max(0, ...spots.map((spot) => spot.x)) + box.width + box.gapX;
    const height = Math.max(0, ...spots.map((spot) => spot.y)) + box.height;
    const lines = svg("svg", { width: `${width}`, height: `${height}`, "aria-hidden": "true" });
    const actions = el("div", {});
    const leaving = (/** @type {number} */ state) => walk.edges.filter((edge) => edge.from === state);

    const states = walk.states.map((state, i) => {
      const broken = leaving(i).filter((edge) => edge.broken).length;
      const { shot } = state;
      const node = el("button", { type: "button", class: broken > 0 ? "state broken" : "state", title: state.title },
        shot && !shot.missing ? el("img", { src: reportData.images[shot.image], alt: "" }) : el("span", { class: "blank" }),
        el("code", {}, `${i + 1}. ${state.route}`),
        el("span", {}, count(leaving(i).length, "action"), broken > 0 && el("strong", {}, `, ${broken} broken`)));
      Object.assign(node.style, { left: `${spots[i].x}px`, top: `${spots[i].y}px`, width: `${box.width}px`, height: `${box.height}px` });
      node.addEventListener("click", () => choose(i));
      return node;
    });

    /** Draws every arrow of the chosen state, and for the rest only the way that each was first reached. @param {number} chosen */
    function choose(chosen) {
      states.forEach((node, i) => node.setAttribute("aria-current", `${i === chosen}`));
      const ways = walk.states.map((state, i) => walk.edges.find((edge) => edge.to === i && walk.states[edge.from].depth < state.depth));
      lines.replaceChildren();
      for (const edge of [...ways, ...leaving(chosen)]) {
        if (!edge || edge.to < 0 || edge.to === edge.from) continue;
        lines.append(svg("path", { d: arrow(spots[edge.from], spots[edge.to]), class: edge.broken ? "broken" : edge.from === chosen ? "chosen" : "" }));
      }
      const state = walk.states[chosen];
      const edges = leaving(chosen).sort((a, b) => Number(b.broken) - Number(a.broken));
      actions.replaceChildren(el("h3", {}, `Actions in state ${chosen + 1}:`, el("code", {}, state.route), quoted(state.title)),
        el("div", { class: "pair" }, state.shot !== null && pictures.figure(state.shot)),
        edges.length > 0 ? paged(edges, (edge) => action(walk, edge)) : el("p", { class: "quiet" }, "Nothing was tried here."));
    }
    const first = walk.edges.find((edge) => edge.broken);
    const opening = linked ?? first?.from ?? 0;

    const canvas = el("div", { class: "canvas" }, lines, ...states);
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    const frame = el("div", { class: "map" }, canvas);
    if (walk.states.length > 0) {
      choose(opening);
      // The frame has a size only once the caller has attached it.
      const { x, y } = spots[opening];
      queueMicrotask(() => {
        frame.scrollTo(x + box.width + box.gapX - frame.clientWidth, y + box.height + box.gapX - frame.clientHeight);
        if (linked !== undefined) states[linked].focus();
      });
    }
    return el("section", {}, el("h2", {}, walk.title), frame, actions);
  }

  return () => {
    // The address is #/walk, or #/walk/WALK/STATE with both counted from 1.
    const [chosen, state] = location.hash.split("/").slice(2).map((number) => Number(number) - 1);
    return el("div", {}, ...reportData.walks.map((walk, i) => map(walk, i === chosen && walk.states[state] ? state : undefined)));
  };
})();
