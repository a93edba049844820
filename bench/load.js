// Cold loads of each way in, on a throttled profile, taking turns with a peer's site.
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

import { median, openLive, serveCompressed, SHEETS, tenths, withPage } from "./harness.js";

const RUNS = Number(process.env.RUNS ?? 5);
const SHEET = { answer: "[data-figure]", live: "html[data-live]" };
/** The peer is PGTune, which shows nothing until it is live. */
const PEER = {
  path: "?dbVersion=17&osType=linux&dbType=dw&cpuNum=16&totalMemory=64&totalMemoryUnit=GB&connectionNum=100&hdType=ssd&dbSize=mid_ram",
  selectors: { answer: "pre code", live: "pre code" },
};
const MANUAL = `<!doctype html><meta charset="utf-8"><title>A manual</title><link rel="icon" href="data:,">
  <script type="module" src="headroom/embed.js"></script>
  <headroom-calculator sheet="drill" scenario="direct_memory=128G" inputs="direct_memory cores" figures="query_memory"
    chart="query_memory"><p>A query gets 6.4 GiB.</p></headroom-calculator>`;

/** Runs in the page. Notes when each selector first shows, and pastes a text once the page responds. */
function watchFrames({ selectors, pasted }) {
  window.seenAt = {};
  const find = (selector) => document.querySelector(selector) ?? document.querySelector("headroom-calculator")?.shadowRoot?.querySelector(selector);
  const look = () => {
    for (const [name, selector] of Object.entries(selectors)) {
      if (find(selector)?.checkVisibility({ visibilityProperty: true, opacityProperty: true })) window.seenAt[name] ??= performance.now();
    }
    if (pasted && window.seenAt.live) {
      Object.assign(find("textarea"), { value: pasted }).dispatchEvent(new Event("input", { bubbles: true }));
      pasted = "";
    }
    if (Object.keys(window.seenAt).length < 2) requestAnimationFrame(look);
  };
  requestAnimationFrame(look);
}

function load(browser, { address, selectors, pasted }) {
  return withPage(browser, { slowNetwork: true, slowCpu: true }, async (page) => {
    await page.addInitScript(watchFrames, { selectors, pasted });
    await page.goto(address, { waitUntil: "commit" });
    await page.waitForFunction(() => window.seenAt?.answer && window.seenAt?.live, null, { polling: 100, timeout: 90_000 });
    return page.evaluate(() => {
      const entries = [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")];
      const needed = entries.filter((entry) => entry.responseEnd <= window.seenAt.live);
      const wasm = needed.filter((entry) => entry.name.endsWith(".wasm"));
      const bytes = needed.reduce((sum, entry) => sum + entry.encodedBodySize, 0);
      return { ...window.seenAt, bytes, asked: wasm[0]?.startTime, arrived: Math.max(...wasm.map((entry) => entry.responseEnd)) };
    });
  });
}

function sharedLink(browser, address) {
  return withPage(browser, {}, async (page) => {
    await openLive(page, address);
    await page.waitForURL(/#v=/);
    return page.url();
  });
}

/** Someone's documentation, with an excerpt in it. */
async function serveManual() {
  const folder = mkdtempSync(join(tmpdir(), "headroom-"));
  symlinkSync(resolve("dist"), join(folder, "headroom"));
  writeFileSync(join(folder, "index.html"), MANUAL);
  const { address, close } = await serveCompressed(folder);
  return { address, close: () => close().then(() => rmSync(folder, { recursive: true })) };
}

export async function raceLoads({ browser, site, barePage, peerFolder }) {
  const peer = peerFolder && (await serveCompressed(peerFolder));
  const manual = await serveManual();
  const entrants = peer ? [{ name: "peer", address: peer.address + PEER.path, selectors: PEER.selectors }] : [];
  entrants.push({ name: "a bare page", address: barePage, selectors: SHEET });
  for (const sheet of SHEETS) {
    entrants.push({ name: sheet, address: `${site}${sheet}/`, selectors: SHEET });
    entrants.push({ name: `${sheet}, from a link`, address: await sharedLink(browser, `${site}${sheet}/`), selectors: SHEET });
  }
  entrants.push(
    { name: "an embedded excerpt", address: manual.address, selectors: { answer: "headroom-calculator > p", live: "[data-figure]" } },
    { name: "the front page, and a paste's preview", address: site, selectors: { ...SHEET, answer: ".paste-values" }, pasted: "export DRILL_HEAP=8G" },
  );
  const runs = entrants.map(() => []);
  // The first round only fills the servers' caches of compressed files.
  for (let round = 0; round <= RUNS; round++) {
    for (const [position, entrant] of entrants.entries()) runs[position].push(await load(browser, entrant));
  }
  await peer?.close();
  await manual.close();

  const middle = (position, key) => {
    const value = median(runs[position].slice(1).map((run) => run[key]));
    return Number.isFinite(value) ? Math.round(value) : undefined;
  };
  const sooner = (position, key) => peer && tenths(middle(0, key) / middle(position, key));
  return entrants.map(({ name }, position) => ({
    name,
    "answer ms": middle(position, "answer"),
    "times sooner": sooner(position, "answer"),
    "wasm asked": middle(position, "asked"),
    "wasm arrived": middle(position, "arrived"),
    "live ms": middle(position, "live"),
    "live, times sooner": sooner(position, "live"),
    "brotli bytes": middle(position, "bytes"),
  }));
}
