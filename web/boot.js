// Inline after the prerendered markup: reveals it, notes what the user does to it, and starts web/page.js.

const PATIENCE_MS = 20_000;

// Some hosts serve a folder's page without its last slash, and relative addresses need that.
const slash = /\/(index(\.html)?)?$/.test(location.pathname) ? "" : "/";
// `?open=Plan` opens that tool, this once.
const tool = new URLSearchParams(location.search).get("open");
if (slash || tool) history.replaceState(null, "", location.pathname + slash + location.hash);

const page = document.documentElement;
const site = new URL(page.dataset.site ?? "", location.href).href;
const assets = new URL(page.dataset.assets ?? "", location.href).href;
const failure = /** @type {HTMLElement} */ (document.getElementById("failure"));
const prerendered = /** @type {HTMLElement} */ (document.getElementById("app"));
const picker = /** @type {HTMLInputElement | null} */ (prerendered.querySelector("[type=file]"));

/** What was done to the prerendered markup, for the app to take over. */
const early = {
  /** @type {Set<HTMLInputElement>} The controls that were used, in order. */
  used: new Set(),
  /** The id of the last button that asked for a dialog. */
  opener: tool ? `open-${tool}` : "",
  /** Resolves once no pointer is down. */
  released: Promise.resolve(),
};
/** @typedef {typeof early} Early */

// A link's visitor must not take the prerendered example for their own numbers.
const hideExample = () => page.toggleAttribute("data-pending", location.hash.length > 1 && prerendered.isConnected);
hideExample();
addEventListener("hashchange", hideExample);

/** @param {() => void} use */
function ifStorageWorks(use) {
  try {
    use();
  } catch {
    // With storage blocked, a theme lasts for this visit only.
  }
}
ifStorageWorks(() => (page.dataset.theme = localStorage.getItem("headroom-theme") ?? ""));

function switchTheme() {
  const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = (page.dataset.theme || usual) === "dark" ? "light" : "dark";
  page.dataset.theme = theme;
  ifStorageWorks(() => localStorage.setItem("headroom-theme", theme));
}

addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement)) return;
  if (target.id === "theme") switchTheme();
  if (target.hasAttribute("aria-haspopup")) early.opener = target.id;
});

/** @param {HTMLInputElement} control */
function noteUse(control) {
  control.dataset.typed = "";
  early.used.delete(control);
  early.used.add(control);
}
prerendered.oninput = (/** @type {Event} */ event) => noteUse(/** @type {HTMLInputElement} */ (event.target));

// Swapping the page under a finger would end its drag or lose its click.
prerendered.onpointerdown = () => {
  early.released = new Promise((resolve) => {
    for (const name of ["pointerup", "pointercancel", "contextmenu", "change"]) {
      addEventListener(name, () => setTimeout(resolve), { once: true });
    }
  });
};

if (picker) {
  // The front page is links and a box that keeps what it is given, so it responds without the wasm.
  window.ondragover = window.ondrop = (event) => {
    if (!prerendered.isConnected || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type !== "drop") return;
    picker.files = event.dataTransfer.files;
    noteUse(picker);
  };
  page.dataset.revealed = "all";
  page.dataset.live = "";
} else {
  // The answer gets a frame to itself. See "Revealing" in style/page.css.
  page.dataset.revealed = "answer";
  requestAnimationFrame(() => setTimeout(() => (page.dataset.revealed = "all")));
}

/** A newer release may have taken this one's files away. The app keeps its values across a reload. */
async function reloadIfReplaced() {
  const response = await fetch(location.href, { cache: "no-cache" });
  const newest = (await response.text()).match(/data-assets="(.*?)"/)?.[1];
  if (response.ok && newest && new URL(newest, location.href).href !== assets) location.reload();
}

const recover = () => reloadIfReplaced().catch(() => {});
const fail = () => (failure.hidden = false);
const stalled = setTimeout(fail, PATIENCE_MS);
import(`${assets}page.js`)
  .finally(() => clearTimeout(stalled))
  .then(({ start }) => start({ site, early, fail, recover }))
  .catch(() => {
    fail();
    recover();
  });
