(() => {
  /**
   * @param {string} selector
   * @param {string} type
   * @param {(element: HTMLElement) => void} listener
   */
  function on(selector, type, listener) {
    for (const element of document.querySelectorAll(selector)) {
      if (element instanceof HTMLElement) element.addEventListener(type, () => listener(element));
    }
  }

  /**
   * @param {string} id
   * @param {string} text
   */
  function show(id, text) {
    document.getElementById(id)?.replaceChildren(text);
  }

  const dollars = (/** @type {number} */ amount) => `$${amount.toFixed(2)}`;

  let added = 0;
  on("[data-add]", "click", (button) => show("status", `Added ${button.dataset.add} (${++added} new in your basket)`));

  on("#kind", "change", (select) => {
    const kind = /** @type {HTMLSelectElement} */ (select).value;
    for (const card of document.querySelectorAll(".card")) {
      card.toggleAttribute("hidden", kind !== "" && card.getAttribute("data-kind") !== kind);
    }
    document.getElementById("reverse")?.toggleAttribute("disabled", document.querySelectorAll(".card:not([hidden])").length < 2);
  });

  on("#reverse", "click", () => {
    const list = document.getElementById("teas");
    list?.append(...[...list.children].reverse());
  });

  // Planted: the button's id is "wishlist", so nothing listens to it.
  on("#wish-list", "click", () => show("status", "Saved for later"));

  // Planted: the offer arrives late, and no space was kept for it.
  const offer = document.getElementById("offer");
  if (offer) {
    setTimeout(() => {
      offer.className = "offer";
      offer.textContent = "This week only: a free sample with every tin.";
    }, 1200);
  }

  /** @type {Record<string, number>} */
  const rates = { tin: 11, shipping: 4.5, salesTax: 0.08 };
  let tins = 2;
  function showBasket() {
    show("tins", String(tins));
    show("subtotal", dollars(tins * rates.tin));
    show("shipping", dollars(tins * rates.tin > 40 ? 0 : rates.shipping));
    // Planted: the rate is called salesTax.
    show("tax", dollars(tins * rates.tin * rates.tax));
  }
  showBasket();
  on("[data-step]", "click", (button) => {
    tins = Math.max(0, tins + Number(button.dataset.step));
    showBasket();
  });
  on("#gift", "change", () => document.getElementById("gift-note")?.toggleAttribute("hidden"));
  on("#review", "click", () => document.querySelector("dialog")?.showModal());

  on("#refresh", "click", async () => {
    const response = await fetch("/api/orders");
    show("status", response.ok ? "Your orders are up to date." : "We could not check just now.");
  });

  // Planted: the server answers 500, and the page says nothing.
  on("#invoice", "click", async () => {
    const response = await fetch("/api/invoices/latest");
    if (response.ok) show("status", "Your invoice is ready.");
  });
})();
