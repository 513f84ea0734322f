// Controls that no longer do their job, for the walker.
(() => {
  const { controls, elements, pick, free, claim, shown, make, proven } = plantStage;

  // Listening first, and on the window, keeps every handler of the page from a broken control.
  /** @type {Map<EventTarget, () => void>} */
  const broken = new Map();
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    addEventListener(type, (event) => {
      const control = event.composedPath().find((target) => broken.has(target));
      if (!control) return;
      event.stopImmediatePropagation();
      if (type !== "click") return;
      event.preventDefault();
      if (event.isTrusted) broken.get(control)?.();
    }, true);
  }

  // A walk must not click these, and a control that is already chosen rightly does nothing.
  const risky = /delete|remove|clear|reset|discard|cancel|archive|log ?out|sign ?out|pay|buy|purchase|checkout|subscri|send|publish/i;
  const chosen = "[aria-current], [aria-selected=true], [aria-pressed=true], [class*=active], [class*=current], [class*=selected]";

  /** @param {HTMLElement} el @param {string[]} names */
  function suits(el, names) {
    const name = el.innerText.trim();
    const leads = !(el instanceof HTMLAnchorElement) || (el.origin === location.origin && el.pathname !== location.pathname && !el.target);
    const submits = el instanceof HTMLButtonElement && el.form !== null;
    return leads && !submits && free(el) && !risky.test(name) && !el.matches(chosen) && !el.parentElement?.matches(chosen) &&
      names.filter((other) => other === name).length === 1;
  }

  /** @param {string} spare @param {() => void} instead @returns {PlantForm} */
  const rewired = (spare, instead) => (id) => {
    const names = elements().filter((el) => el.matches("a, button")).map((el) => el.innerText.trim());
    // A short walk must be able to reach the fault.
    const first = elements().filter((el) => el.matches("a[href], button, input, select, summary, [role=button]") && shown(el)).slice(0, 12);
    let own = pick(controls().filter((control) => first.includes(control) && suits(control, names)));
    if (!own) {
      own = make("button", `position: fixed; z-index: 2147480000; right: 8px; bottom: ${8 + 36 * broken.size}px; color: #222; background: #ddd`, spare);
      document.body.prepend(own);
    }
    const el = claim(own, id);
    broken.set(el, instead);
    return () => {
      let heard = false;
      const hear = () => { heard = true; };
      el.addEventListener("click", hear);
      const prevented = !el.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, composed: true }));
      el.removeEventListener("click", hear);
      return proven(el, prevented && !heard, `no click reaches ${JSON.stringify(el.innerText.trim().slice(0, 30))}`);
    };
  };
  plantForms["no-effect/unwired"] = rewired("Show details", () => {});
  plantForms["error/throws"] = rewired("Compare plans", () => { throw new TypeError("Cannot read properties of undefined (reading 'id')"); });
  plantForms["error/request-fails"] = rewired("Load more", () => { void fetch("/_planted/fail/server-error/items"); });
})();
