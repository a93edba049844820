// Defines <headroom-calculator>. The build puts this file at the top of the site and fills its gap.

const TAG = "headroom-calculator";
const site = new URL(".", import.meta.url).href;
const assets = `${site}{{ assets }}`;

/** @typedef {{ update(): void, destroy(): void }} Calculator */
/** @typedef {{ default(): Promise<unknown>, Calculator: new (host: object) => Calculator }} Build */

/** @type {Promise<Build> | undefined} One download serves every tag. */
let build;

function loadBuild() {
  build ??= Promise.all([import(`${assets}embed.js`), fetch(`${assets}embed_bg.wasm`)]).then(async ([script, wasm]) => {
    await script.default({ module_or_path: wasm });
    return script;
  });
  return build;
}

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {Partial<HTMLElementTagNameMap[Name]>} properties
 */
const element = (name, properties = {}) => Object.assign(document.createElement(name), properties);

/**
 * Every site switches theme in its own way, but all then change the colour of their text. The probe
 * inherits that colour, and embed.css gives it a transition, whose end is the only event there is.
 * @param {HTMLElement} probe
 * @param {HTMLElement} themed
 */
function followTheme(probe, themed) {
  const follow = () => {
    const lightness = parseFloat(getComputedStyle(probe).backgroundColor.slice("lab(".length));
    themed.dataset.theme = lightness > 55 ? "dark" : "light";
  };
  probe.addEventListener("transitionend", follow);
  // Nothing transitions while it is hidden, as in a closed tab, but its animation restarts once it shows.
  probe.addEventListener("animationend", follow);
  follow();
}

/**
 * How far down the window a bar of the host's reaches, at a distance from the left.
 * @param {number} left
 */
function topBar(left) {
  const pinned = document.elementsFromPoint(left, 1).filter((one) => /fixed|sticky/.test(getComputedStyle(one).position));
  const bottoms = pinned.map((one) => one.getBoundingClientRect().bottom);
  return Math.max(0, ...bottoms.filter((bottom) => bottom < innerHeight / 3));
}

class HeadroomCalculator extends HTMLElement {
  static observedAttributes = ["sheet", "scenario", "inputs", "figures", "chart", "theme"];

  #root = element("div");
  #styled;
  #nearing = new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && this.#start(), {
    rootMargin: "400px",
  });
  /** @type {Calculator | undefined} */
  #calculator;
  #isUpdateDue = false;

  // A long form's results stick to the top of the window, and must stay below the host's own bar.
  #clearTopBar = () => {
    const { top, bottom, left } = this.getBoundingClientRect();
    if (top < innerHeight / 3 && bottom > 0) this.#root.style.setProperty("--top-bar", `${topBar(left)}px`);
  };

  constructor() {
    super();
    const link = element("link", { rel: "stylesheet", href: `${assets}embed.css` });
    const probe = element("div", { className: "probe" });
    this.#styled = new Promise((onload, onerror) => Object.assign(link, { onload, onerror }));
    this.#styled.then(
      () => followTheme(probe, this.#root),
      () => this.#fail(),
    );
    this.attachShadow({ mode: "open" }).append(link, probe, this.#root);
    // Documentation sites take single keys as shortcuts, and cannot see that a field in here has the focus.
    this.#root.addEventListener("keydown", (event) => {
      const isTyping = event.key?.length === 1 && !event.ctrlKey && !event.metaKey;
      if (isTyping && event.target instanceof HTMLInputElement) event.stopPropagation();
    });
  }

  connectedCallback() {
    addEventListener("scroll", this.#clearTopBar);
    if (this.#calculator) return;
    this.#say("Loading the calculator…");
    this.#nearing.observe(this);
  }

  disconnectedCallback() {
    removeEventListener("scroll", this.#clearTopBar);
    // A tag that is only being moved is back by then, and keeps its values.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#nearing.disconnect();
      this.#calculator?.destroy();
      this.#calculator = undefined;
    });
  }

  attributeChangedCallback() {
    // Attributes that are set together apply together.
    if (this.#isUpdateDue) return;
    this.#isUpdateDue = true;
    queueMicrotask(() => {
      this.#isUpdateDue = false;
      this.#calculator?.update();
    });
  }

  async #start() {
    this.#nearing.disconnect();
    const loaded = await Promise.all([loadBuild(), import(`${assets}steady.js`), this.#styled]).catch(() => this.#fail());
    if (!loaded || this.#calculator || !this.isConnected) return;
    this.#root.onpointerdown = loaded[1].steadyDrag;
    this.#calculator = new loaded[0].Calculator({
      root: this.#root,
      site,
      attributes: () => String(new URLSearchParams([...this.attributes].map(({ name, value }) => [name, value]))),
      announce: (/** @type {object} */ detail) =>
        this.dispatchEvent(new CustomEvent("headroom-change", { detail, bubbles: true, composed: true })),
    });
  }

  #fail() {
    // A cached copy of this file may name a release that is gone, and a reload would use it again.
    fetch(import.meta.url, { cache: "no-cache" }).catch(() => {});
    this.#say(`The calculator could not be loaded from ${site}. Check the connection and reload.`).role = "alert";
  }

  /** @param {string} textContent */
  #say(textContent) {
    const message = element("p", { className: "embed waiting", textContent });
    this.#root.replaceChildren(message);
    return message;
  }
}

if (!customElements.get(TAG)) customElements.define(TAG, HeadroomCalculator);
