// Reading files and folders, in the paste box and with `headroom check`: time and memory. Memory is read on Linux only.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { chromium } from "@playwright/test";

import { launchOptions } from "../tests/browser/chromium.js";
import { median, openLive, tenths } from "./harness.js";
import { INPUTS } from "./paste-inputs.js";

const MB = 1e6;
const RUNS = Number(process.env.RUNS ?? 3);
const POLL_MS = 2;
const PATIENCE_MS = 300_000;

function statusBytes(id, name) {
  try {
    return new RegExp(`${name}:\\s*(\\d+)`).exec(readFileSync(`/proc/${id}/status`, "utf8"))?.[1] * 1024;
  } catch {
    return NaN;
  }
}

/** The CPU time of the page's process, worker included, and its peak memory less Chromium's own code. */
async function usage(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const renderers = processInfo.filter(({ type }) => type === "renderer");
  const total = (figure) => renderers.reduce((sum, renderer) => sum + figure(renderer), 0);
  const memory = total(({ id }) => statusBytes(id, "VmHWM") - statusBytes(id, "RssFile"));
  return { cpu: total(({ cpuTime }) => cpuTime * 1000), memory };
}

/** Resolves with the milliseconds from choosing the files to their preview. */
function watchForPreview() {
  window.elapsed = new Promise((resolve) => {
    let start;
    addEventListener("change", () => (start = performance.now()), true);
    const check = () => document.querySelector(".paste-status > :not(.hint)") && resolve(performance.now() - start);
    new MutationObserver(check).observe(document.body, { childList: true, subtree: true });
  });
}

/** In a new browser, whose worker has started but read nothing. */
async function inPage(address, path) {
  const browser = await chromium.launch(launchOptions);
  const page = await browser.newPage({ serviceWorkers: "block" });
  await openLive(page, address);
  await page.getByText("What to paste").click();
  await page.getByRole("group", { name: "Engine" }).waitFor();
  await page.evaluate(watchForPreview);
  const before = await usage(browser);
  const picker = page.getByLabel(statSync(path).isDirectory() ? "Choose a folder" : "Choose files");
  await picker.setInputFiles(path, { timeout: PATIENCE_MS });
  const time = await page.evaluate(() => window.elapsed);
  const after = await usage(browser);
  await browser.close();
  return { time, cpu: after.cpu - before.cpu, memory: after.memory - before.memory };
}

async function onCommandLine(path) {
  const start = performance.now();
  const child = spawn("target/release/headroom", ["check", path], { stdio: "ignore" });
  let memory = 0;
  const poll = setInterval(() => (memory = statusBytes(child.pid, "VmHWM") || memory), POLL_MS);
  const [status] = await once(child, "exit").finally(() => clearInterval(poll));
  if (![0, 1, 2].includes(status)) throw new Error(`headroom check ${path} crashed`);
  return { time: performance.now() - start, memory };
}

async function medians(measure) {
  const runs = [];
  for (let run = 0; run < RUNS; run++) runs.push(await measure());
  return Object.fromEntries(Object.keys(runs[0]).map((name) => [name, median(runs.map((run) => run[name]))]));
}

function sizeOf(path) {
  if (!statSync(path).isDirectory()) return statSync(path).size;
  return readdirSync(path).reduce((sum, name) => sum + statSync(join(path, name)).size, 0);
}

export async function timePasting({ site }) {
  const rows = [];
  for (const [name, write] of Object.entries(INPUTS)) {
    const folder = mkdtempSync(join(tmpdir(), "headroom-"));
    const path = join(folder, "input");
    write(path);
    const page = await medians(() => inPage(site, path));
    const command = await medians(() => onCommandLine(path));
    rows.push({
      name,
      MB: tenths(sizeOf(path) / MB),
      "page ms": Math.round(page.time),
      "page CPU ms": Math.round(page.cpu),
      "page MB": Math.round(page.memory / MB),
      "check ms": Math.round(command.time),
      "check MB": Math.round(command.memory / MB),
    });
    rmSync(folder, { recursive: true });
  }
  return rows;
}
