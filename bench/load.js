// Cold loads on a throttled phone profile, taking turns with a peer's site.
import { median, openLive, serveCompressed, SHEETS, tenths, withPage } from "./harness.js";

const RUNS = Number(process.env.RUNS ?? 7);
const OURS = { answer: "[data-figure]", live: "html[data-live]" };
/** The peer is PGTune, which shows nothing until it is live. */
const PEER = {
  path: "?dbVersion=17&osType=linux&dbType=dw&cpuNum=16&totalMemory=64&totalMemoryUnit=GB&connectionNum=100&hdType=ssd&dbSize=mid_ram",
  selectors: { answer: "pre code", live: "pre code" },
};

function watchFrames(selectors) {
  window.seenAt = {};
  const look = () => {
    for (const [name, selector] of Object.entries(selectors)) {
      const isShown = document.querySelector(selector)?.checkVisibility({ visibilityProperty: true, opacityProperty: true });
      if (isShown) window.seenAt[name] ??= performance.now();
    }
    if (Object.keys(window.seenAt).length < 2) requestAnimationFrame(look);
  };
  requestAnimationFrame(look);
}

function load(browser, { address, selectors }) {
  return withPage(browser, { slowNetwork: true, slowCpu: true }, async (page) => {
    await page.addInitScript(watchFrames, selectors);
    await page.goto(address, { waitUntil: "commit" });
    await page.waitForFunction(() => window.seenAt?.answer && window.seenAt?.live, null, { polling: 100 });
    return page.evaluate(() => {
      const entries = [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")];
      const needed = entries.filter((entry) => entry.responseEnd <= window.seenAt.live);
      const wasm = needed.find((entry) => entry.name.endsWith(".wasm"));
      const bytes = needed.reduce((sum, entry) => sum + entry.encodedBodySize, 0);
      return { ...window.seenAt, bytes, asked: wasm?.startTime ?? 0, arrived: wasm?.responseEnd ?? 0 };
    });
  });
}

async function sharedLink(browser, address) {
  return withPage(browser, {}, async (page) => {
    await openLive(page, address);
    await page.waitForURL(/#v=/);
    return page.url();
  });
}

export async function raceLoads({ browser, site, barePage, peerFolder }) {
  const peer = peerFolder && (await serveCompressed(peerFolder));
  const entrants = peer ? [{ name: "peer", address: peer.address + PEER.path, selectors: PEER.selectors }] : [];
  entrants.push({ name: "a bare page", address: barePage, selectors: OURS });
  for (const sheet of SHEETS) {
    entrants.push({ name: sheet, address: `${site}${sheet}/`, selectors: OURS });
    entrants.push({ name: `${sheet}, from a link`, address: await sharedLink(browser, `${site}${sheet}/`), selectors: OURS });
  }
  const runs = entrants.map(() => []);
  // The first round only fills the servers' caches of compressed files.
  for (let round = 0; round <= RUNS; round++) {
    for (const [position, entrant] of entrants.entries()) runs[position].push(await load(browser, entrant));
  }
  await peer?.close();

  const middle = (position, key) => Math.round(median(runs[position].slice(1).map((run) => run[key])));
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
