// The service worker: holds one whole release for use offline. The build fills the gaps.
//
// A page names its release's folder of assets, whose files never change, so releases cannot mix.
// Pages come from the network when it answers, so nobody who is online gets old formulas.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const FOLDER = "{{ assets }}";
const PATIENCE_MS = 2000;

/** @param {string} path */
const address = (path) => new URL(path, location.href).href;
const PAGES = "{{ pages }}".split(" ").map(address);
const ASSETS = "{{ files }}".split(" ").map(address);
// Caches belong to the origin, which other sites may share. Ours are named by their folders' addresses.
const CACHE = address(FOLDER);
const ANY_RELEASE = address("assets/");

/** Fails, leaving the last release in charge, unless every file arrives and is this release's. */
async function store() {
  const pages = await Promise.all(PAGES.map(fetchPageOfRelease));
  const cache = await caches.open(CACHE);
  await cache.addAll(ASSETS);
  await Promise.all(pages.map((page, position) => cache.put(PAGES[position], page)));
}

/** @param {string} page */
async function fetchPageOfRelease(page) {
  const response = await fetch(page, { cache: "no-cache" });
  const text = await response.text();
  if (!text.includes(FOLDER)) throw new Error(`${page} is not of ${FOLDER}`);
  // A new response, since one that was redirected cannot answer a navigation.
  return new Response(text, { headers: response.headers });
}

/** Deletes the other releases, but for those that open pages hold locks on. */
async function sweep() {
  const [names, { held = [] }] = await Promise.all([caches.keys(), navigator.locks.query()]);
  if (worker.registration.installing || worker.registration.waiting) return;
  const others = names.filter((name) => name.startsWith(ANY_RELEASE) && name !== CACHE);
  const unused = others.filter((name) => !held.some((lock) => lock.name === name));
  await Promise.all(unused.map((name) => caches.delete(name)));
}

async function takeOver() {
  await worker.clients.claim();
  await sweep();
  for (const client of await worker.clients.matchAll()) client.postMessage({ headroom: CACHE });
}

/**
 * @param {Request} request
 * @param {string} page
 */
async function newestPage(request, page) {
  const stored = await caches.match(page, { cacheName: CACHE, ignoreVary: true });
  if (!stored) return fetch(request);
  const fetched = fetch(request, { cache: "no-cache" }).then((response) => (response.status < 400 ? response : stored));
  /** @type {Promise<Response>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, stored));
  return Promise.race([fetched.catch(() => stored), late]);
}

/** @param {Request} request */
const asset = async (request) => (await caches.match(request, { ignoreVary: true })) ?? fetch(request);

worker.addEventListener("install", (event) => event.waitUntil(store().then(() => worker.skipWaiting())));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("message", (event) => event.waitUntil(sweep()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const page = request.url.replace(/(index\.html)?([?#].*)?$/, "").replace(/\/?$/, "/");
  if (request.mode === "navigate" && PAGES.includes(page)) event.respondWith(newestPage(request, page));
  else if (request.url.startsWith(ANY_RELEASE)) event.respondWith(asset(request));
});
