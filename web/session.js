// Carries what the address does not hold across a reload: the other sheets, the last keystrokes and pasted text.
// It is in the tab's session storage only from leaving the page to the next load.

const PASTE_BOXES = ".paste textarea";

/**
 * @typedef {object} Session
 * @property {Record<string, string>} links each sheet's link
 * @property {Record<string, string>} texts what each paste box held, by its id
 * @property {string} [address] the address on leaving
 * @property {string} [ahead] the fragment that it was about to get
 * @property {string} [opener] the id of the button whose dialog was open
 */

/**
 * @param {string} key
 * @returns {Session | undefined}
 */
function take(key) {
  try {
    const stored = sessionStorage.getItem(key);
    sessionStorage.removeItem(key);
    const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    // A link that is followed opens as it is written.
    return stored && load?.type !== "navigate" ? JSON.parse(stored) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} site
 * @param {import("./boot.js").Early} early
 */
export function resume(site, early) {
  const key = `headroom ${site}`;
  const session = take(key) ?? { links: {}, texts: {} };
  const { texts } = session;
  if (session.address === location.href) {
    if (session.ahead) history.replaceState(null, "", `#${session.ahead}`);
    early.opener ||= session.opener ?? "";
  }

  function store() {
    try {
      sessionStorage.setItem(key, JSON.stringify(session));
    } catch {
      // With storage blocked or full, the address still holds the sheet on show.
    }
  }

  const boxes = () => /** @type {NodeListOf<HTMLTextAreaElement>} */ (document.querySelectorAll(PASTE_BOXES));
  /** @type {Set<HTMLTextAreaElement>} A closed dialog keeps its body outside the document. */
  const used = new Set();
  addEventListener("input", () => boxes().forEach((box) => used.add(box)));
  addEventListener("pagehide", () => {
    const inUse = [...used, ...boxes()].filter((box) => box.isConnected || box.closest(".dialog-body"));
    session.texts = { ...texts, ...Object.fromEntries(inUse.map(({ id, value }) => [id, value])) };
    session.address = location.href;
    session.ahead = "";
    session.opener = document.querySelector("dialog[open]") ? early.opener : "";
    store();
  });

  /** Gives each paste box its text back, when it next appears. */
  function refill() {
    const fill = () => {
      for (const box of boxes()) {
        if (texts[box.id] && !box.value) Object.assign(box, { value: texts[box.id] }).dispatchEvent(new Event("input", { bubbles: true }));
        delete texts[box.id];
      }
      if (!Object.values(texts).some(Boolean)) watcher.disconnect();
    };
    const watcher = new MutationObserver(fill);
    watcher.observe(document.body, { childList: true, subtree: true });
    fill();
  }

  return {
    refill,
    kept: (/** @type {string} */ sheet) => session.links[sheet] ?? "",
    /** @type {(sheet: string, link: string, isAhead: boolean) => void} */
    keep(sheet, link, isAhead) {
      session.links[sheet] = link;
      if (isAhead) session.ahead = link;
      store();
    },
  };
}
