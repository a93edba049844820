// The service worker. "Offline" means that the server is gone, not that the browser pretends so.
import { cp, readFile, readdir, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";

import { launchOptions } from "./chromium.js";
import { recordRequests, snippet, test } from "./hosts.js";
import { SHEETS, expect, expectFigure, field, figure, open, openTool, verdict, whenLive } from "./site.js";

test.use({ serviceWorkers: "allow" });

const [OLD, NEW] = ["Drill 1.22", "Drill 9.99"];
const NEW_FOLDER = "0123456789ab";
// As GitHub Pages does, which leaves old pages in the browser's ordinary cache.
const CACHING = { headers: { "cache-control": "max-age=600" } };

const whenStored = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);
const cacheNames = (page) => page.evaluate(() => caches.keys());
const expectRelease = (page, versions) => expect(page.locator(".working > .hint")).toContainText(versions);

/** Tries to install the published release, and gives the state that its worker ends in. */
const update = (page) =>
  page.evaluate(async () => {
    const { installing: worker } = await (await navigator.serviceWorker.ready).update();
    while (!["activated", "redundant"].includes(worker.state)) await new Promise((done) => (worker.onstatechange = done));
    return worker.state;
  });

/** Turns a copy of the site into a later release, whose pages and wasm name another Drill version. */
async function publishNewRelease(site) {
  const [old] = await readdir(join(site, "assets"));
  await rename(join(site, "assets", old), join(site, "assets", NEW_FOLDER));
  const entries = await readdir(site, { recursive: true, withFileTypes: true });
  for (const path of entries.filter((entry) => entry.isFile()).map((file) => join(file.parentPath, file.name))) {
    const bytes = await readFile(path, "latin1");
    await writeFile(path, bytes.replaceAll(old, NEW_FOLDER).replaceAll(OLD, NEW), "latin1");
  }
}

async function visitCopy(page, folder, host, options) {
  const copy = join(folder, "tools/headroom");
  await cp("dist", copy, { recursive: true });
  const server = await host(folder, options);
  const site = `${server.address}tools/headroom/`;
  await open(page, `${site}drill/`);
  await whenStored(page);
  return { copy, site, server };
}

async function readPaste(page) {
  const dialog = await openTool(page, "Paste");
  await dialog.getByLabel("Choose files").setInputFiles("tests/engines/singlestore/samples/show_leaves.txt");
  await dialog.getByRole("button", { name: /^Apply/ }).click();
  await expect(field(page, "leaves")).toHaveValue("4");
}

test("after one visit, every sheet, the readers and the tools work offline", async ({ page, folder, host }) => {
  const { site, server } = await visitCopy(page, folder, host);
  await server.close();

  for (const sheet of SHEETS) {
    await open(page, `${site}${sheet}/index.html?from=bookmark`);
    await expect(verdict(page)).toContainText(/fit|cannot tell/i);
  }
  await open(page, `${site}drill#cores=16`);
  await field(page, "cores").fill("4");
  await expectFigure(page, "width_per_node", 3);
  await expect(verdict(await openTool(page, "Embed"))).toBeVisible();
  await open(page, site);
  await page.getByRole("link", { name: "Kylin", exact: true }).click();
  await readPaste(page);
});

test("a new release shows on the next load and replaces the stored one whole", async ({ page, folder, host }) => {
  const { copy, site, server } = await visitCopy(page, folder, host, CACHING);
  await page.evaluate(() => caches.open("a neighbour's"));
  await publishNewRelease(copy);

  await page.goto("about:blank");
  const requests = recordRequests(page);
  await open(page, `${site}drill/`);
  await expectRelease(page, NEW);
  await expect.poll(() => cacheNames(page)).toEqual(["a neighbour's", `${site}assets/${NEW_FOLDER}/`]);

  await server.close();
  await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
  await page.reload();
  await whenLive(page);
  await expectRelease(page, NEW);
  await readPaste(page);
  expect(requests.filter((url) => url.includes("/assets/") && !url.includes(NEW_FOLDER))).toEqual([]);
});

test("an open page keeps its own release, and offers the new one", async ({ page, folder, host }) => {
  const { copy } = await visitCopy(page, folder, host);
  await publishNewRelease(copy);
  expect(await update(page)).toBe("activated");

  await readPaste(page);
  await page.getByRole("link", { name: "Drill", exact: true }).click();
  await expectRelease(page, OLD);
  await field(page, "cores").fill("10");
  await expect(page).toHaveURL(/cores=10/);

  await page.getByRole("button", { name: "Reload" }).click();
  await expectRelease(page, NEW);
  await expectFigure(page, "width_per_node", 7);
  await expect.poll(() => cacheNames(page)).toHaveLength(1);
});

test.describe("without a service worker", () => {
  test.use({ serviceWorkers: "block" });

  test("a page whose files a new release has removed reloads with the user's values", async ({ page, folder, host }) => {
    await cp("dist", folder, { recursive: true });
    const { address } = await host(folder, CACHING);
    await open(page, `${address}singlestore/#partitions=77`);
    await page.getByRole("link", { name: "Drill", exact: true }).click();
    await field(page, "cores").fill("10");
    await publishNewRelease(folder);

    await page.getByRole("button", { name: "Export" }).click();
    await expectRelease(page, NEW);
    await expect(page.getByRole("dialog").locator("pre").first()).toContainText(/\w/);
    await page.keyboard.press("Escape");
    await expectFigure(page, "width_per_node", 7);
    await page.getByRole("link", { name: "SingleStore", exact: true }).click();
    await expect(field(page, "partitions")).toHaveValue("77");
  });
});

const HALF_PUBLISHED = {
  "lacks a file": (copy) => rm(join(copy, "assets", NEW_FOLDER, "worker.wasm")),
  "still has an old page": (copy) => cp("dist/kylin/index.html", join(copy, "kylin/index.html")),
};

for (const [fault, spoil] of Object.entries(HALF_PUBLISHED)) {
  test(`a release that ${fault} does not replace the stored one`, async ({ page, folder, host }) => {
    const { copy, server } = await visitCopy(page, folder, host);
    await publishNewRelease(copy);
    await spoil(copy);
    expect(await update(page)).toBe("redundant");

    await server.close();
    await page.reload();
    await whenLive(page);
    await expectRelease(page, OLD);
    await readPaste(page);
  });
}

test("the service worker registers only once the page is live, and never for an embed", async ({ page, manual }) => {
  const calls = [];
  await page.exposeFunction("recordCall", (isLive) => calls.push(isLive));
  await page.addInitScript(() => {
    navigator.serviceWorker.register = async () => window.recordCall("live" in document.documentElement.dataset);
  });
  await page.clock.install();
  const address = await manual(snippet("embedding", "The tag", "html") + snippet("embedding", "Iframe", "html"), { headers: {} });
  await expect(figure(page, "query_memory")).toBeVisible();
  await expect(figure(page.frameLocator("iframe"), "width_per_node")).toBeVisible();
  await page.clock.runFor(60_000);
  expect(calls).toEqual([]);

  await open(page, `${address}headroom/drill/`);
  await expect.poll(() => calls).toEqual([true]);
});

test("Chromium finds the site installable, also after the app has changed the address", async ({ playwright, folder, site }) => {
  // A private window, which the other tests use, can install nothing.
  const context = await playwright.chromium.launchPersistentContext(folder, { ...launchOptions, serviceWorkers: "allow" });
  const page = await context.newPage();
  await open(page, site);
  await page.getByRole("link", { name: "Drill", exact: true }).click();
  await whenStored(page);
  const browser = await context.newCDPSession(page);
  expect(await browser.send("Page.getAppManifest")).toMatchObject({ url: `${site}manifest.webmanifest`, errors: [] });
  expect(await browser.send("Page.getInstallabilityErrors")).toEqual({ installabilityErrors: [] });
  await context.close();
});
