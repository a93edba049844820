// What the benchmarks share: a compressing server, a slowed browser and a little statistics.
import { brotliCompressSync } from "node:zlib";

import { serve } from "../tests/browser/server.js";

export const SHEETS = ["drill", "ignite", "kylin", "singlestore"];

export const DESKTOP = { width: 1440, height: 900 };
export const PHONE = { width: 390, height: 844 };

const SLOW_4G = { offline: false, latency: 150, downloadThroughput: 200_000, uploadThroughput: 93_750 };
const CPU_SLOWDOWN = 4;

export function serveCompressed(folder) {
  const bodies = new Map();
  const encode = (body, path) => bodies.get(path) ?? bodies.set(path, brotliCompressSync(body)).get(path);
  const send = (response, body, path) => response.end(encode(body, path));
  return serve(folder, { headers: { "content-encoding": "br" }, send });
}

/** Runs `measure` on a page with an empty cache. */
export async function withPage(browser, { slowNetwork = false, slowCpu = false, viewport = DESKTOP }, measure) {
  const context = await browser.newContext({ serviceWorkers: "block", viewport });
  const page = await context.newPage();
  const devtools = await context.newCDPSession(page);
  if (slowNetwork) {
    await devtools.send("Network.enable");
    await devtools.send("Network.emulateNetworkConditions", SLOW_4G);
  }
  if (slowCpu) await devtools.send("Emulation.setCPUThrottlingRate", { rate: CPU_SLOWDOWN });
  try {
    return await measure(page, devtools);
  } finally {
    await context.close();
  }
}

export async function openLive(page, address) {
  await page.goto(address);
  await page.locator("html[data-started][data-complete]").waitFor({ state: "attached" });
}

export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)];
export const median = (values) => percentile(values, 0.5);
export const tenths = (value) => Math.round(value * 10) / 10;
