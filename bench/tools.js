// From pressing a tool's button to its answer on screen, once the worker has been loaded.
import { median, openLive, tenths, withPage } from "./harness.js";
import { addressOf, PLANS, SCENARIOS } from "./scenarios.js";

const RUNS = 3;
const TOOLS = ["Recommend", "Solve", "Explore", "Export"];

/** Runs in the page. A dialog keeps its answer, so a slider moves first. */
async function timeOpening({ tool, key }) {
  const frame = () => new Promise(requestAnimationFrame);
  const slider = document.getElementById(`slider-${key}`);
  slider.value = slider.valueAsNumber + (slider.valueAsNumber > slider.max / 2 ? -1 : 1);
  for (const name of ["input", "change"]) slider.dispatchEvent(new Event(name, { bubbles: true }));
  await new Promise((resolve) => setTimeout(resolve, 200));

  const start = performance.now();
  document.getElementById(`open-${tool}`).click();
  while (!document.querySelector("dialog[open]") || document.querySelector("dialog :is(.waiting, [aria-busy=true])")) await frame();
  const time = performance.now() - start;
  const options = document.querySelectorAll("dialog .options tbody tr").length;
  document.querySelector("dialog").close();
  while (document.querySelector("dialog")) await frame();
  return { time, options };
}

async function timeTool(page, tool, { slider }) {
  const runs = [];
  for (let run = 0; run <= RUNS; run++) runs.push(await page.evaluate(timeOpening, { tool, key: slider }));
  return { time: tenths(median(runs.slice(1).map(({ time }) => time))), options: runs[0].options };
}

async function eachScenario({ browser, site }, scenarios, measure) {
  const rows = [];
  for (const scenario of scenarios) {
    await withPage(browser, {}, async (page) => {
      await openLive(page, addressOf(site, scenario));
      rows.push({ name: scenario.name, ...(await measure(page, scenario)) });
    });
  }
  return rows;
}

export const timeTools = (setting) =>
  eachScenario(setting, SCENARIOS, async (page, scenario) => {
    const row = {};
    for (const tool of TOOLS) row[`${tool.toLowerCase()} ms`] = (await timeTool(page, tool, scenario)).time;
    return row;
  });

export const timePlans = (setting) =>
  eachScenario(setting, PLANS, async (page, scenario) => {
    const { time, options } = await timeTool(page, "Plan", scenario);
    return { "plan ms": time, "options shown": options };
  });
