// From a slider's event to updated figures and charts, and memory over a very long drag.
import { DESKTOP, median, openLive, percentile, PHONE, tenths, withPage } from "./harness.js";
import { addressOf, SCENARIOS } from "./scenarios.js";

const MOVES = 400;
const LONG_DRAG = 10_000;

/**
 * Sweeps a slider back and forth. `script` covers the event and the app's work, and `whole` also the
 * browser's style and layout. Throws if the page did not follow within that time.
 */
export async function drag(slider, { moves, waitsForFrames }) {
  const channel = new MessageChannel();
  const nextTask = () => new Promise((resolve) => ((channel.port1.onmessage = resolve), channel.port2.postMessage(0)));
  const stops = Number(slider.max);
  const times = [];
  slider.focus();
  for (let move = 0; move < moves; move++) {
    if (waitsForFrames) await new Promise(requestAnimationFrame);
    await nextTask();
    const position = String(Math.abs((move % (2 * stops)) - stops));
    if (slider.value === position) continue;
    const before = slider.ariaValueText;
    const start = performance.now();
    slider.value = position;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    for (let turn = 0; slider.ariaValueText === before; turn++) {
      if (turn > 1000) throw new Error("the page did not follow the slider");
      await (turn < 10 ? undefined : nextTask());
    }
    const script = performance.now() - start;
    if (waitsForFrames) slider.getBoundingClientRect();
    times.push({ script, whole: performance.now() - start });
  }
  return times;
}

const sliderOf = (page, scenario) => page.locator(`[id="slider-${scenario.slider}"]`);

export const timeSliders = ({ browser, site, barePage }) =>
  timeDrags(browser, [
    { name: "a bare page", address: barePage, slider: "rows" },
    ...SCENARIOS.map((scenario) => ({ ...scenario, address: addressOf(site, scenario) })),
  ]);

export function timeEmbedSliders({ browser, site }) {
  const framed = ({ sheet, link }) => `${site}embed/?sheet=${sheet}${link && `#${link}`}`;
  return timeDrags(browser, SCENARIOS.map((scenario) => ({ ...scenario, address: framed(scenario) })));
}

async function timeDrags(browser, scenarios) {
  const rows = [];
  for (const scenario of scenarios) {
    const row = { name: scenario.name };
    for (const [screen, viewport] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
      const times = await withPage(browser, { slowCpu: true, viewport }, async (page) => {
        await page.goto(scenario.address, { waitUntil: "networkidle" });
        await page.waitForTimeout(2500);
        return sliderOf(page, scenario).evaluate(drag, { moves: MOVES, waitsForFrames: true });
      });
      const [script, whole] = ["script", "whole"].map((part) => times.map((time) => time[part]));
      row[`${screen} script ms`] = tenths(median(script));
      row[`${screen} median`] = tenths(median(whole));
      row[`${screen} 95th`] = tenths(percentile(whole, 0.95));
    }
    rows.push(row);
  }
  return rows;
}

function keepWasmMemories() {
  const instantiate = WebAssembly.instantiateStreaming;
  window.memories = [];
  WebAssembly.instantiateStreaming = async (...request) => {
    const result = await instantiate(...request);
    window.memories.push(Object.values(result.instance.exports).find((item) => item instanceof WebAssembly.Memory));
    return result;
  };
}

export function weighLongDrag({ browser, site }) {
  const [scenario] = SCENARIOS;
  return withPage(browser, {}, async (page, devtools) => {
    await page.addInitScript(keepWasmMemories);
    await openLive(page, addressOf(site, scenario));
    await page.waitForTimeout(2500);
    const weighAfter = async (moves) => {
      await sliderOf(page, scenario).evaluate(drag, { moves, waitsForFrames: false });
      await devtools.send("HeapProfiler.collectGarbage");
      return {
        name: `after ${moves} more moves`,
        "wasm KB": await page.evaluate(() => window.memories.reduce((sum, { buffer }) => sum + (buffer.byteLength >> 10), 0)),
        "JavaScript KB": (await devtools.send("Runtime.getHeapUsage")).usedSize >> 10,
        "DOM nodes": (await devtools.send("Memory.getDOMCounters")).nodes,
      };
    };
    return [await weighAfter(1000), await weighAfter(LONG_DRAG)];
  });
}
