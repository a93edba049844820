// The paste box on large Drill profiles: time and memory from choosing the file to its preview.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { chromium } from "@playwright/test";

import { launchOptions } from "../tests/browser/chromium.js";
import { median, openLive, tenths } from "./harness.js";

const MB = 1e6;
/** Megabytes, and the indentation: Drill stores a profile compact, and its web UI indents it. */
const FILES = [[1, 0], [10, 0], [50, 0], [10, 2]];
const RUNS = 5;
const SAMPLE = readFileSync("tests/engines/drill/samples/profile_default.sys.drill", "utf8");

/** The sample as a larger cluster would write it: the same plan, run by more minor fragments. */
function profile(bytes, indent) {
  const whole = JSON.parse(SAMPLE);
  const parallel = whole.fragmentProfile.filter((major) => major.minorFragmentProfile.length > 1);
  const copies = Math.ceil(bytes / JSON.stringify({ parallel }, null, indent).length);
  for (const major of parallel) {
    const minors = Array.from({ length: copies }, () => major.minorFragmentProfile).flat();
    major.minorFragmentProfile = minors.map((minor, minorFragmentId) => ({ ...minor, minorFragmentId }));
  }
  return JSON.stringify(whole, null, indent);
}

/** The CPU time, peak memory and paged-in program code of the page's process, worker included. Memory is read on Linux only. */
async function usage(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const status = (id) => (process.platform === "linux" ? readFileSync(`/proc/${id}/status`, "utf8") : "");
  const renderers = processInfo.filter(({ type }) => type === "renderer");
  const total = (figure) => renderers.reduce((sum, renderer) => sum + figure(renderer), 0);
  const bytes = (name) => total(({ id }) => new RegExp(`${name}:\\s*(\\d+)`).exec(status(id))?.[1] * 1024);
  return { cpu: total(({ cpuTime }) => cpuTime * 1000), memory: bytes("VmHWM"), code: bytes("RssFile") };
}

const wasmMemory = (page) =>
  page.workers()[0].evaluate(async () => {
    const build = await import(new URL("reader.js", location.href).href);
    return (await build.default()).memory.buffer.byteLength;
  });

/** Resolves with the milliseconds from choosing a file to its preview. */
function watchForPreview() {
  window.elapsed = new Promise((resolve) => {
    let start;
    addEventListener("change", () => (start = performance.now()), true);
    const check = () => document.querySelector(".paste-values") && resolve(performance.now() - start);
    new MutationObserver(check).observe(document.body, { childList: true, subtree: true });
  });
}

/** In a new browser, whose worker has started but read nothing. */
async function measure(address, path) {
  const browser = await chromium.launch(launchOptions);
  const page = await browser.newPage({ serviceWorkers: "block" });
  await openLive(page, address);
  await page.getByText("What to paste").click();
  await page.getByRole("group", { name: "Engine" }).waitFor();
  await page.evaluate(watchForPreview);
  const before = await usage(browser);
  await page.getByLabel("Choose files").setInputFiles(path);
  const time = await page.evaluate(() => window.elapsed);
  const after = await usage(browser);
  const [cpu, growth, code] = ["cpu", "memory", "code"].map((name) => after[name] - before[name]);
  const result = { time, cpu, growth, allocated: growth - code, wasm: await wasmMemory(page) };
  await browser.close();
  return result;
}

export async function timePasting({ site }) {
  const folder = mkdtempSync(join(tmpdir(), "headroom-"));
  const rows = [];
  for (const [size, indent] of FILES) {
    const [path, text] = [join(folder, "profile.json"), profile(size * MB, indent)];
    writeFileSync(path, text);
    const runs = [];
    for (let run = 0; run < RUNS; run++) runs.push(await measure(site, path));
    const [time, cpu, wasm, growth, allocated] = ["time", "cpu", "wasm", "growth", "allocated"].map((name) => median(runs.map((run) => run[name])));
    rows.push({
      name: `${tenths(text.length / MB)} MB${indent ? ", indented" : ""}`,
      ms: Math.round(time),
      "CPU ms": Math.round(cpu),
      "time / first row's": tenths(time / (rows[0]?.ms ?? time)),
      "wasm memory / size": tenths(wasm / text.length),
      "allocated / size": tenths(allocated / text.length),
      "process growth / size": tenths(growth / text.length),
    });
  }
  rmSync(folder, { recursive: true });
  return rows;
}
