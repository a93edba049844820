// Starts the app on a page. web/boot.js imports this, and src/ui/page/host.rs is the other side.
import init, { startPage } from "bindings";

import { assets, compile, downloads } from "./download.js";
import { startWorker } from "./jobs.js";
import { prefetch, startModule } from "./packs.js";
import { resume } from "./session.js";
import { steady } from "./steady.js";
import { swapIn } from "./swap.js";

const OFFLINE_DELAY_MS = 2000;

/** @param {{ site: string, early: import("./boot.js").Early, fail(): void, recover(): void }} boot */
export async function start({ site, early, fail, recover }) {
  const session = resume(site, early);
  downloads.addEventListener("error", recover);
  // What is pasted before the app has started need not wait for it to fetch the readers.
  const fetchReaders = () => document.querySelector(".paste [data-typed]") && startWorker("reader");
  document.getElementById("app")?.addEventListener("input", fetchReaders);
  fetchReaders();

  const root = document.createElement("div");
  async function show() {
    await swapIn(root, early);
    session.refill();
    const keepOffline = () => import(`${assets}offline.js`).then((offline) => offline.register());
    setTimeout(() => keepOffline().catch(() => {}), OFFLINE_DELAY_MS);
  }
  steady(document.documentElement);
  const { dataset } = document.documentElement;
  prefetch([dataset.pack ?? ""]);
  await startModule(init, await compile("app"));
  const fetchRest = () => prefetch(["page", `${dataset.pack}_full`].filter((name) => PACKS.includes(name)));
  const complete = () => (dataset.complete = "");
  startPage({ root, site, show, fetchRest, complete, fail, keep: session.keep, kept: session.kept });
}
