// Scrolls a page, and each element in it that scrolls, past the camera.

const tour = (() => {
  // Screens overlap, so that what a sticky header hides in one shows in the next.
  const STRIDE = 0.85;

  /** @type {{name: string, el: Element, left: number, top: number}[]} */
  let stops = [];

  /** @type {(root: Document | ShadowRoot) => Element[]} */
  const elementsUnder = (root) => [...root.querySelectorAll("*")].flatMap((el) => (el.shadowRoot ? [el, ...elementsUnder(el.shadowRoot)] : el));

  /**
   * The offsets at which a length is seen whole. The last may lie past the end, so that it keeps its name when the end moves.
   * @type {(content: number, shown: number, screen: number) => number[]}
   */
  function offsets(content, shown, screen) {
    const stride = Math.max(1, Math.round(Math.min(shown, screen) * STRIDE));
    return Array.from({ length: 1 + Math.ceil(Math.max(0, content - shown) / stride) }, (_, i) => i * stride);
  }

  /** @type {(el: Element, name: string, across: boolean, down: boolean) => typeof stops} */
  function stopsOf(el, name, across, down) {
    const direction = getComputedStyle(el).direction === "rtl" ? -1 : 1;
    const lefts = across ? offsets(el.scrollWidth, el.clientWidth, innerWidth) : [0];
    const tops = down ? offsets(el.scrollHeight, el.clientHeight, innerHeight) : [0];
    return tops.flatMap((top) => lefts.map((left) => ({ name: `${name} at ${left},${top}`, el, left: left * direction, top })));
  }

  /** Names every position that a visitor can scroll to: the page's first, and then those of its scrollers. */
  function plan() {
    const page = document.scrollingElement ?? document.documentElement;
    const own = getComputedStyle(document.documentElement);
    const viewport = own.overflow === "visible" ? document.body : document.documentElement;
    const { overflowX, overflowY } = getComputedStyle(viewport);
    stops = stopsOf(page, "the page", !/hidden|clip/.test(overflowX), !/hidden|clip/.test(overflowY));
    elementsUnder(document).forEach((el, index) => {
      if (el === page || el === viewport || !el.clientHeight || !el.clientWidth) return;
      if (el.scrollHeight <= el.clientHeight && el.scrollWidth <= el.clientWidth) return;
      const style = getComputedStyle(el);
      const inner = stopsOf(el, `<${el.localName}> ${index}`, /auto|scroll/.test(style.overflowX), /auto|scroll/.test(style.overflowY));
      if (inner.length > 1 && el.checkVisibility({ visibilityProperty: true, opacityProperty: true })) stops.push(...inner);
    });
    return stops.map(({ name }) => name);
  }

  /**
   * Scrolls to a stop, and stills what moves by itself.
   * @param {number} index
   */
  async function goTo(index) {
    const { el, left, top } = stops[index];
    if (el !== document.scrollingElement) el.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
    el.scrollTo({ left, top, behavior: "instant" });
    // Scroll events and intersection observers wait for a frame, and what they ask for, for another.
    await reel.nextFrame();
    await reel.nextFrame();
    const roots = [document, ...elementsUnder(document).flatMap((host) => host.shadowRoot ?? [])];
    for (const animation of roots.flatMap((root) => root.getAnimations())) {
      if (animation.playState !== "running" || animation.timeline !== document.timeline || !animation.playbackRate) continue;
      if (Number.isFinite(animation.effect?.getComputedTiming().endTime)) {
        animation.finish();
      } else {
        animation.pause();
        animation.currentTime = 0;
      }
    }
    for (const root of roots) {
      if (root.activeElement instanceof HTMLElement) root.activeElement.style.caretColor = "transparent";
    }
  }

  return { plan, goTo };
})();

Object.assign(globalThis, { tour });
