// Defines <headroom-calculator>. The build puts this at the top of the site; src/ui/embed/element.rs is the other side.
import init, { showEmbed } from "bindings";

import { compile, downloads, linkStyles, once } from "./download.js";
import { prefetch, startModule } from "./packs.js";
import { steady } from "./steady.js";
import { followTheme, topBar } from "./surroundings.js";

const TAG = "headroom-calculator";
const site = new URL(".", import.meta.url).href;

/** One module serves every tag. */
const startOnce = once(async (name) => startModule(init, await compile(name)));

// A cached copy of this file may name a release that is gone, and a reload would use it again.
downloads.addEventListener("error", () => fetch(import.meta.url, { cache: "no-cache" }).catch(() => {}));

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {Partial<HTMLElementTagNameMap[Name]>} properties
 */
const element = (name, properties = {}) => Object.assign(document.createElement(name), properties);

/**
 * The event's fields, named as in the command line's JSON.
 * @param {string[]} parts
 */
function detail([sheet, scenario, outcome, verdict, missing, figures]) {
  const lines = figures.split("\n").slice(0, -1).map((line) => line.split("\t"));
  return {
    sheet,
    scenario,
    link: `${site}${sheet}/#${scenario}`,
    fits: outcome !== "does_not_fit",
    outcome,
    verdict,
    missing: missing.split(" ").filter(Boolean),
    figures: Object.fromEntries(lines.map(([id, value, text]) => [id, { value: JSON.parse(value), text }])),
  };
}

class HeadroomCalculator extends HTMLElement {
  static observedAttributes = ["sheet", "scenario", "inputs", "figures", "chart", "theme", "working", "verdict"];

  #shadow = this.attachShadow({ mode: "open" });
  /** Shows the tag's own content until the calculator is live. */
  #fallback = element("slot");
  #message = element("p", { className: "message" });
  #probe = element("div", { className: "probe" });
  #root = element("div", { className: "root" });
  #style = once((name) => linkStyles(name, this.#shadow).then(() => followTheme(this, this.#probe, this.#root)));
  #nearing = new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && this.#update(), {
    rootMargin: "400px",
  });
  #isStarted = false;
  #isUpdateDue = false;
  /** @type {string | undefined} */
  #firstScenario;

  #host = {
    /** @type {HTMLElement | undefined} */
    root: undefined,
    site,
    sheet: "",
    attributes: () => String(new URLSearchParams([...this.attributes].map(({ name, value }) => [name, value]))),
    show: () => this.#reveal(Boolean(this.#host.root)),
    fail: () => this.#fail(),
    announce: (/** @type {string[]} */ ...parts) => this.#announce(detail(parts)),
  };

  // A long form's results stick to the top of the window, and must stay below the host's own bar.
  #clearTopBar = () => {
    const { top, bottom, left } = this.getBoundingClientRect();
    if (top < innerHeight / 3 && bottom > 0) this.#root.style.setProperty("--top-bar", `${topBar(left)}px`);
  };

  constructor() {
    super();
    this.#shadow.append(this.#fallback, this.#message, this.#probe, this.#root);
    this.#reveal(false);
    steady(this.#root);
    // Documentation sites take letters and arrows as shortcuts, and cannot see that a field in here has the focus.
    this.#root.onkeydown = this.#root.onkeyup = this.#root.onkeypress = (event) => {
      if (event.key !== "Escape" && !event.ctrlKey && !event.metaKey) event.stopPropagation();
    };
  }

  connectedCallback() {
    addEventListener("scroll", this.#clearTopBar);
    if (!this.#isStarted) this.#nearing.observe(this);
  }

  disconnectedCallback() {
    removeEventListener("scroll", this.#clearTopBar);
    this.#nearing.disconnect();
    // A tag that is only being moved is back by then, and keeps its values.
    this.attributeChangedCallback();
  }

  attributeChangedCallback() {
    // Attributes that are set together apply together.
    if (this.#isUpdateDue || !this.#isStarted) return;
    this.#isUpdateDue = true;
    queueMicrotask(() => {
      this.#isUpdateDue = false;
      this.#update();
    });
  }

  async #update() {
    const sheet = this.getAttribute("sheet")?.trim() ?? "";
    this.#nearing.disconnect();
    this.#isStarted = this.isConnected;
    Object.assign(this.#host, { sheet, root: this.isConnected ? this.#root : undefined });
    if (!this.#fallback.hidden && !this.textContent?.trim()) this.#say("Loading the calculator…");
    const packs = ["embed", sheet].filter((name) => PACKS.includes(`${name}_full`));
    const fetchRest = () => prefetch(packs.map((name) => `${name}_full`));
    prefetch(packs);
    // The rest would share the line with what a tag needs first, but a working is part of it.
    if (this.hasAttribute("working")) fetchRest();
    try {
      await Promise.all([startOnce("app"), this.#style("embed")]);
      fetchRest();
      showEmbed(this.#host);
    } catch {
      this.#fail();
    }
  }

  /** @param {boolean} isLive */
  #reveal(isLive) {
    this.#fallback.hidden = isLive;
    this.#root.hidden = !isLive;
    this.#message.hidden = true;
  }

  /** @param {ReturnType<typeof detail>} detail */
  #announce(detail) {
    this.#firstScenario ??= detail.scenario;
    // The fallback is what the author wrote for paper, but it knows only the author's values.
    const isPrinted = detail.scenario === this.#firstScenario && Boolean(this.textContent?.trim());
    this.#fallback.classList.toggle("printed", isPrinted);
    this.dispatchEvent(new CustomEvent("headroom-change", { detail, bubbles: true, composed: true }));
  }

  #fail() {
    this.#reveal(false);
    const again = element("button", { type: "button", textContent: "Try again", onclick: () => this.#update() });
    this.#say("The calculator could not be loaded. ", again);
    this.#message.role = "alert";
  }

  /** @param {(string | Node)[]} content */
  #say(...content) {
    this.#message.replaceChildren(...content);
    this.#message.removeAttribute("role");
    this.#message.hidden = false;
  }
}

if (!customElements.get(TAG)) customElements.define(TAG, HeadroomCalculator);
