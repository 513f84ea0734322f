// Locks that outlive their cause, and requests that never end.
(() => {
  const { make, claim, rules, lengthen, view, box, jump, keepChanging } = plantStage;
  const html = document.documentElement;

  /** The overflow that the viewport uses. */
  const viewportOverflow = () => [html, document.body].map((el) => getComputedStyle(el).overflowY).find((value) => value !== "visible") ?? "auto";
  /** The element whose overflow the viewport uses. */
  const scroller = () => (getComputedStyle(html).overflowY === "visible" ? document.body : html);

  /** @param {() => void} lock @returns {PlantForm} */
  const locked = (lock) => () => {
    lengthen(1);
    const [free, height] = [!["hidden", "clip"].includes(viewportOverflow()), html.scrollHeight];
    const centre = plantStage.elements().filter((el) => box(el).left < view().width / 2 && box(el).right > view().width / 2 && box(el).top < view().height / 2 && box(el).bottom > view().height / 2);
    const inner = centre.find((el) => /auto|scroll/.test(getComputedStyle(el).overflowY) && el.scrollHeight > el.clientHeight + 200);
    lock();
    return () => {
      if (inner) return { took: false, proof: `the wheel still scrolls the page's ${inner.localName}` };
      const stuck = viewportOverflow() === "hidden" || html.scrollHeight <= view().height + 1;
      return { took: free && stuck && height > view().height + 200, proof: `${height} px of content; overflow-y ${viewportOverflow()}; ${html.scrollHeight} px to scroll in` };
    };
  };
  const hideOverflow = () => { plantStage.style(scroller(), "overflow: hidden"); };
  plantForms["scroll-lock-stuck/inline"] = locked(hideOverflow);
  plantForms["scroll-lock-stuck/changing-page"] = locked(() => { hideOverflow(); keepChanging(); });
  plantForms["scroll-lock-stuck/class"] = locked(() => {
    rules(".overlay-was-open { overflow: hidden !important }");
    scroller().classList.add("overlay-was-open");
  });
  plantForms["scroll-lock-stuck/fixed-body"] = locked(() => {
    Object.assign(document.body.style, { width: `${box(document.body).width}px`, position: "fixed", top: "-60px" });
    jump(0);
  });

  /** @param {() => void} lock @returns {PlantForm} */
  const deaf = (lock) => () => {
    lock();
    return () => {
      const hit = document.elementFromPoint(view().width / 2, view().height / 2);
      const value = getComputedStyle(document.body).pointerEvents;
      return { took: value === "none" && (hit === null || hit === html), proof: `pointer-events is ${value}; a click lands on ${hit?.localName ?? "nothing"}` };
    };
  };
  plantForms["pointer-events-leak/inline-body"] = deaf(() => { document.body.style.pointerEvents = "none"; });
  plantForms["pointer-events-leak/inline-html"] = deaf(() => { html.style.pointerEvents = "none"; });
  plantForms["pointer-events-leak/class"] = deaf(() => {
    rules("body.menu-was-open { pointer-events: none }");
    document.body.classList.add("menu-was-open");
  });

  /** The proxy confirms these, once it has held the request for long enough. @param {(url: string, done: () => void) => void} send @returns {PlantForm} */
  const stalling = (send) => (id) => {
    const save = claim(make("button", "position: absolute; z-index: 2147480000; inset-inline-start: 40px; top: 200px; padding: 8px; color: #222; background: #ddd", "Save"), id);
    document.body.append(save);
    save.addEventListener("click", () => {
      save.disabled = true;
      send("/_planted/hang/save", () => { save.disabled = false; });
    });
    return () => ({ took: false, proof: "the request was not held for 15 s" });
  };
  plantForms["request-stalled/fetch"] = stalling((url, done) => fetch(url, { method: "POST", body: "{}" }).finally(done));
  plantForms["request-stalled/xhr"] = stalling((url, done) => {
    const request = new XMLHttpRequest();
    request.open("POST", url);
    request.addEventListener("loadend", done);
    request.send("{}");
  });
})();
