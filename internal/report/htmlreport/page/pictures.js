// Screenshots, what is drawn over them, and the dialog that enlarges one.
const pictures = (() => {
  const { el, button, quoted } = widgets;

  /**
   * @param {string} name
   * @param {number[] | undefined} shares
   */
  function mark(name, shares) {
    if (!shares) return undefined;
    const box = el("span", { class: name });
    [box.style.left, box.style.top, box.style.width, box.style.height] = shares.map((share) => `${share * 100}%`);
    return box;
  }

  /** A screenshot with its marks. @param {Reel.Shot} shot */
  const frame = (shot) => el("span", { class: "frame" },
    el("img", { src: reportData.images[shot.image], width: `${shot.width}`, height: `${shot.height}`, alt: `Screenshot: ${shot.caption}` }),
    mark("overhang", shot.overhang), mark("outline", shot.outline));

  /** @param {Reel.Shot} shot */
  const captionOf = (shot) => shot.caption + (shot.overhang ? ". The striped part lies past the edge of the screen." : "");

  /**
   * Shows the screen that a picture was cut from, or else the picture itself, scrolled to its outline.
   * @param {Reel.Shot} shot
   * @param {HTMLElement} opener
   */
  function enlarge(shot, opener) {
    const large = { ...(shot.screen ?? shot), caption: shot.caption };
    const framed = frame(large);
    const stage = el("div", { class: "viewer", tabindex: "0", role: "group", "aria-label": "The picture, which the arrow keys scroll" }, framed);
    const zoom = button("Zoom", () => resize(zoom.getAttribute("aria-pressed") !== "true"), { id: "zoom" });
    const dialog = el("dialog", { "aria-labelledby": "enlarged" },
      el("header", {}, el("p", { id: "enlarged" }, quoted(captionOf(shot))), zoom, button("Close", () => dialog.close(), { id: "close", autofocus: "" })), stage);

    /** @param {boolean} zoomed */
    function resize(zoomed) {
      // A picture that nearly fits is made to, and on a phone none is shrunk to the size that it had.
      const fitting = Math.min(Math.max(stage.clientWidth, 0.8 * large.width), 2 * large.width);
      const width = Math.max(fitting, 1.25 * opener.clientWidth);
      framed.style.width = `${zoomed ? 2 * width : width}px`;
      zoom.setAttribute("aria-pressed", `${zoomed}`);
      framed.querySelector(".outline")?.scrollIntoView({ block: "center", inline: "center" });
      if (large.overhang) {
        // The edge of the screen is the side of the overhang that lies inside the picture.
        const [left, , across] = large.overhang;
        stage.scrollLeft = (left || across) * framed.offsetWidth - stage.clientWidth / 2;
      }
    }

    const closed = new AbortController();
    addEventListener("hashchange", () => dialog.close(), { signal: closed.signal });
    // Only the backdrop has the dialog itself as its target.
    dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
    dialog.addEventListener("close", () => {
      closed.abort();
      dialog.remove();
      opener.focus();
    });
    document.body.append(dialog);
    dialog.showModal();
    resize(false);
  }

  /** A picture that can be enlarged. @param {Reel.Shot} shot */
  function enlargeable(shot) {
    const opener = button("", () => enlarge(shot, opener), { class: "enlarge", title: "Enlarge", "aria-label": `Enlarge: ${shot.caption}`, "aria-haspopup": "dialog" });
    opener.append(frame(shot));
    return opener;
  }

  /** A picture with its caption, or why there is none. @param {Reel.Shot} shot */
  const figure = (shot) =>
    el("figure", {}, shot.missing ? el("p", { class: "unpictured" }, shot.missing) : enlargeable(shot), el("figcaption", {}, quoted(captionOf(shot))));

  return { frame, enlargeable, figure };
})();
