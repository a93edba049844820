// Follows the prerendered markup: reveals it, starts the wasm, and swaps that in for the markup.
(() => {
  const page = document.documentElement;
  const site = new URL(page.dataset.site ?? "", location.href).href;
  const assets = new URL(page.dataset.assets ?? "", location.href).href;
  /** @param {string} id */
  const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
  const isLive = () => "live" in page.dataset;

  // A link's visitor must not take the prerendered example for their own numbers.
  const hideExample = () => page.toggleAttribute("data-pending", location.hash.length > 1 && !isLive());
  hideExample();
  addEventListener("hashchange", hideExample);

  /** @param {() => void} use */
  const ifStorageWorks = (use) => {
    try {
      use();
    } catch {
      // With storage blocked, a theme lasts for this visit only.
    }
  };
  ifStorageWorks(() => (page.dataset.theme = localStorage.getItem("headroom-theme") ?? ""));

  // The answer gets a frame to itself. See "Revealing" in style/page.css.
  const revealAll = () => (page.dataset.revealed = "all");
  page.dataset.revealed = "answer";
  requestAnimationFrame(() => setTimeout(revealAll));

  addEventListener("click", (event) => {
    if (event.target !== byId("theme")) return;
    const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const theme = (page.dataset.theme || usual) === "dark" ? "light" : "dark";
    page.dataset.theme = theme;
    ifStorageWorks(() => localStorage.setItem("headroom-theme", theme));
  });

  /** @type {Set<HTMLInputElement>} Controls that were used before the page was live, in order. */
  const usedEarly = new Set();
  addEventListener("input", (event) => {
    if (isLive()) return;
    const control = /** @type {HTMLInputElement} */ (event.target);
    control.dataset.typed = "";
    usedEarly.delete(control);
    usedEarly.add(control);
  });

  let pressedEarly = "";
  addEventListener("click", ({ target }) => {
    if (!isLive() && target instanceof HTMLElement && target.ariaHasPopup) pressedEarly = target.id;
  });

  // Swapping the page under a finger would end its drag or lose its click.
  let released = Promise.resolve();
  addEventListener("pointerdown", () => {
    released = new Promise((resolve) => {
      for (const name of ["pointerup", "pointercancel", "contextmenu", "change"]) {
        addEventListener(name, () => setTimeout(resolve), { once: true });
      }
    });
  });

  /**
   * Replaces the markup on show, keeping what the user typed, opened, scrolled to and focused.
   * @param {HTMLElement} root
   */
  async function show(root) {
    await released;
    const old = byId("app");
    const focused = /** @type {HTMLInputElement} */ (document.activeElement);
    const refused = /** @type {NodeListOf<HTMLInputElement>} */ (old.querySelectorAll("[aria-invalid]"));
    const typed = [...usedEarly, ...refused].filter(({ id }) => root.querySelector(`[id="${id}"]`));
    const scrolled = old.querySelector(".form")?.scrollTop;
    root.id = "app";
    revealAll();
    old.replaceWith(root);
    for (const { id } of old.querySelectorAll("details[id][open]")) byId(id)?.setAttribute("open", "");
    if (scrolled) root.querySelector(".form")?.scrollTo(0, scrolled);
    for (const { id, value, checked, type } of typed) {
      const name = type === "checkbox" || type === "select-one" ? "change" : "input";
      Object.assign(byId(id), { value, checked }).dispatchEvent(new Event(name, { bubbles: true }));
    }
    byId(focused.id)?.focus({ preventScroll: true });
    if (focused.type === "text") byId(focused.id)?.setSelectionRange(focused.selectionStart, focused.selectionEnd);
    if (old.querySelector(":popover-open")) byId("examples").showPopover();
    root.querySelector("dialog")?.showModal();
    if (typed.length > 0) await new Promise((resolve) => setTimeout(resolve));
    usedEarly.clear();
    page.dataset.live = "";
    hideExample();
    byId(pressedEarly)?.click();
    pressedEarly = "";
  }

  /** @typedef {{ default(): Promise<unknown>, start(host: object): void }} Build */

  /** @param {string} name */
  async function load(name) {
    const build = /** @type {Build} */ (await import(`${assets}${name}.js`));
    await build.default();
    return build;
  }

  /** @type {Promise<Build> | undefined} */
  let app;
  function loadApp() {
    app ??= Promise.all([
      load("app"),
      new Promise((onload, onerror) => {
        const link = { rel: "stylesheet", href: `${assets}dialogs.css`, onload, onerror };
        document.head.append(Object.assign(document.createElement("link"), link));
      }),
    ]).then(([build]) => build);
    app.catch(() => (app = undefined));
    return app;
  }

  /** @param {Build} build */
  function start(build, handover = "") {
    const root = document.createElement("div");
    /** @param {string} state */
    const startApp = (state) => loadApp().then((whole) => start(whole, state));
    build.start({ root, site, handover, loadApp, startApp, show: () => show(root) });
  }

  const keepOffline = () => import(`${assets}offline.js`).then((offline) => offline.register());

  const first = page.dataset.build === "app" ? loadApp() : load(page.dataset.build ?? "");
  first
    .then((build) => {
      start(build);
      import(`${assets}steady.js`).then(({ steadyDrag }) => (page.onpointerdown = steadyDrag), () => {});
      // Ready by the time that it is wanted. If it fails, the page says so then.
      setTimeout(() => loadApp().then(keepOffline).catch(() => {}), 1000);
    })
    .catch(() => (byId("failure").hidden = false));
})();
