// From pressing a tool's button to its answer on screen, once the worker has been loaded.
import { median, openLive, tenths, withPage } from "./harness.js";
import { addressOf, SCENARIOS } from "./scenarios.js";

const RUNS = 7;
const TOOLS = ["Recommend", "Solve", "Explore", "Export"];

// Runs in the page.
async function timeOpening(tool) {
  const frame = () => new Promise(requestAnimationFrame);
  const start = performance.now();
  document.getElementById(`open-${tool}`).click();
  while (!document.querySelector("dialog[open]") || document.querySelector("dialog .waiting")) await frame();
  const time = performance.now() - start;
  document.querySelector("dialog").close();
  while (document.querySelector("dialog")) await frame();
  return time;
}

export async function timeTools({ browser, site }) {
  const rows = [];
  for (const scenario of SCENARIOS) {
    await withPage(browser, {}, async (page) => {
      await openLive(page, addressOf(site, scenario));
      const row = { name: scenario.name };
      for (const tool of TOOLS) {
        await page.evaluate(timeOpening, tool);
        const times = [];
        for (let run = 0; run < RUNS; run++) times.push(await page.evaluate(timeOpening, tool));
        row[`${tool.toLowerCase()} ms`] = tenths(median(times));
      }
      rows.push(row);
    });
  }
  return rows;
}
