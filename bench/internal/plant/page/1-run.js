// Plants a plan's faults once the page has content, and sends the proofs to the proxy.

/** @param {PlantPlan} plan */
async function plantAll(plan) {
  const { wait, once, elements, ownText, shown, reseed } = plantStage;
  const send = fetch.bind(window);
  const forWalk = /^(no-effect|error)\//.test(plan.orders[0].form);
  await once(window, "load");
  // A walk reads the page as soon as it is quiet, so its faults cannot wait.
  if (!forWalk) await wait(300);
  for (let tries = 0; tries < 40 && !elements().some((el) => ownText(el) && shown(el)); tries++) await wait(50);
  for (const animation of document.getAnimations()) {
    if (Number.isFinite(animation.effect?.getComputedTiming().endTime) && animation.playbackRate) animation.finish();
  }
  reseed(plan.seed);

  // A fix on trial is set aside while planting, so that the fault is the one that it was made for.
  const fix = document.adoptedStyleSheets.find((sheet) => sheet.cssRules[0]?.cssText.startsWith("fix-on-trial"));
  if (fix) fix.disabled = true;
  const confirmers = [];
  for (const order of plan.orders) {
    try {
      confirmers.push(await plantForms[order.form](order.id, plan));
    } catch (error) {
      confirmers.push(() => ({ took: false, proof: String(error) }));
    }
  }
  if (fix) fix.disabled = false;
  if (!forWalk) await wait(750);
  await send("/_planted/proof", { method: "POST", body: JSON.stringify(confirmers.map((confirm, index) => ({ index, ...confirm() }))) });
}
