// From a slider's event to updated figures and charts, and memory over a very long drag.
import { DESKTOP, median, openLive, percentile, PHONE, tenths, withPage } from "./harness.js";
import { addressOf, SCENARIOS } from "./scenarios.js";

const MOVES = 150;
const LONG_DRAG = 5000;
/** By then the page has fetched its dialogs. */
const SETTLING_MS = 2000;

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

async function timeDrag(browser, address, scenario, viewport) {
  const times = await withPage(browser, { slowCpu: true, viewport }, async (page) => {
    await page.goto(address);
    await sliderOf(page, scenario).waitFor({ state: "attached" });
    await page.waitForTimeout(SETTLING_MS);
    return sliderOf(page, scenario).evaluate(drag, { moves: MOVES, waitsForFrames: true });
  });
  const whole = times.map((time) => time.whole);
  return { script: tenths(median(times.map((time) => time.script))), spread: `${Math.round(median(whole))} / ${Math.round(percentile(whole, 0.95))}` };
}

/** Each cell is the median and the 95th percentile, in ms. */
export async function timeSliders({ browser, site, barePage }) {
  const bare = await timeDrag(browser, barePage, { slider: "rows" }, DESKTOP);
  const rows = [{ name: "a bare page", "page, 1440 px": bare.spread, "script alone": bare.script }];
  for (const scenario of SCENARIOS) {
    const { name, sheet, link } = scenario;
    const desktop = await timeDrag(browser, addressOf(site, scenario), scenario, DESKTOP);
    const phone = await timeDrag(browser, addressOf(site, scenario), scenario, PHONE);
    const embed = await timeDrag(browser, `${site}embed/?sheet=${sheet}${link && `#${link}`}`, scenario, DESKTOP);
    rows.push({ name, "page, 1440 px": desktop.spread, "script alone": desktop.script, "page, 390 px": phone.spread, "embed, 1440 px": embed.spread });
  }
  return rows;
}

function keepWasmMemories() {
  const instantiate = WebAssembly.instantiate;
  window.memories = [];
  WebAssembly.instantiate = async (...request) => {
    const result = await instantiate(...request);
    window.memories.push(...Object.values((result.instance ?? result).exports).filter((item) => item instanceof WebAssembly.Memory));
    return result;
  };
}

export function weighLongDrag({ browser, site }) {
  const [scenario] = SCENARIOS;
  return withPage(browser, {}, async (page, devtools) => {
    await page.addInitScript(keepWasmMemories);
    await openLive(page, addressOf(site, scenario));
    await page.waitForTimeout(SETTLING_MS);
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
