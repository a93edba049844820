// At full speed: from opening a link to a live page, and from an edit, an undo and a redo to the frame that shows it.
import { median, openLive, tenths, withPage } from "./harness.js";
import { addressOf, LARGEST, SCENARIOS } from "./scenarios.js";

const RUNS = 5;

/** Runs in the page. Throws unless each step shows in the field. */
async function timeSteps(field) {
  async function time(act) {
    await new Promise((resolve) => setTimeout(resolve, 250));
    const before = field.value;
    const start = performance.now();
    act();
    // Yew yields to the browser during long work, so a frame may come before the step shows.
    while (field.value === before) {
      if (performance.now() - start > 5000) throw new Error(`${field.name} did not change`);
      await new Promise((resolve) => setTimeout(resolve));
    }
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return performance.now() - start;
  }
  const slider = document.getElementById(`slider-${field.name}`);
  const press = (name) => () => document.querySelector(`[data-history=${name}]`).click();
  const edit = await time(() => {
    slider.value = slider.valueAsNumber + (slider.valueAsNumber > slider.max / 2 ? -2 : 2);
    for (const name of ["input", "change"]) slider.dispatchEvent(new Event(name, { bubbles: true }));
  });
  return { edit, undo: await time(press("Undo")), redo: await time(press("Redo")) };
}

export async function timeEditing({ browser, site }) {
  const rows = [];
  for (const scenario of [...SCENARIOS.filter(({ link }) => !link), ...LARGEST]) {
    const row = await withPage(browser, {}, async (page) => {
      await page.addInitScript(() => {
        const note = () => (window.liveAt ??= performance.now());
        new MutationObserver(note).observe(document, { subtree: true, attributeFilter: ["data-live"] });
      });
      // Once before, so that the server has compressed the files.
      await openLive(page, `${site}${scenario.sheet}/?warm`);
      await openLive(page, addressOf(site, scenario));
      const live = await page.evaluate(() => window.liveAt);
      const runs = [];
      for (let run = 0; run < RUNS; run++) runs.push(await page.locator(`[name="${scenario.slider}"]`).evaluate(timeSteps));
      const middle = (step) => [`${step} ms`, tenths(median(runs.map((run) => run[step])))];
      return { "live ms": Math.round(live), ...Object.fromEntries(["edit", "undo", "redo"].map(middle)) };
    });
    rows.push({ name: scenario.name, "link bytes": scenario.link.length, ...row });
  }
  return rows;
}
