// Registers the service worker. web/boot.js imports this once the page is live and fully loaded.

const assets = new URL(".", import.meta.url).href;
const site = new URL("../..", assets).href;

function offerReload() {
  const toast = Object.assign(document.createElement("p"), { id: "release", className: "toast", role: "status" });
  /** @param {string} textContent @param {() => void} onclick */
  const button = (textContent, onclick) => Object.assign(document.createElement("button"), { textContent, onclick });
  toast.append(
    "Headroom has a new release.",
    button("Reload", () => location.reload()),
    button("Later", () => toast.remove()),
  );
  document.getElementById(toast.id)?.remove();
  document.body.append(toast);
}

export async function register() {
  // The link is relative, and the app changes the address.
  document.querySelector("link[rel=manifest]")?.setAttribute("href", `${site}manifest.webmanifest`);
  // A plain-http host has no service workers.
  if (!navigator.serviceWorker) return;

  // While this page is open, the lock keeps its release in the cache.
  await new Promise((held) => navigator.locks.request(assets, { mode: "shared" }, () => new Promise(held)));
  navigator.serviceWorker.onmessage = ({ data }) => data.headroom && data.headroom !== assets && offerReload();
  const registration = await navigator.serviceWorker.register(`${site}sw.js`);
  await registration.update().catch(() => {});
  // A new worker sweeps when it takes over, and work for the old one would keep it waiting.
  if (!registration.installing && !registration.waiting) registration.active?.postMessage("sweep");
  // An installed app may stay open for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
}
