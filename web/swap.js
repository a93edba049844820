// Puts the live page in place of the prerendered one.

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement | null} */ (document.getElementById(id));

/**
 * Does to a control of the live page what was done to its prerendered twin.
 * @param {HTMLInputElement} old
 */
function repeat({ id, type, value, checked, files }) {
  const twin = files ? document.querySelector("[type=file]") : byId(id);
  const name = /checkbox|select|file/.test(type) ? "change" : "input";
  if (twin) Object.assign(twin, files ? { files } : { value, checked }).dispatchEvent(new Event(name, { bubbles: true }));
}

/**
 * Keeps what the user typed, opened, scrolled to and focused.
 * @param {HTMLElement} root
 * @param {import("./boot.js").Early} early
 */
export async function swapIn(root, early) {
  await early.released;
  const page = document.documentElement;
  const old = /** @type {HTMLElement} */ (byId("app"));
  const { id, selectionStart, selectionEnd } = /** @type {HTMLInputElement} */ (document.activeElement);
  const scrolled = old.querySelector(".form")?.scrollTop;
  const popover = [...old.querySelectorAll("[popover]")].find((one) => one.clientHeight);
  root.id = "app";
  page.dataset.revealed = "all";
  old.replaceWith(root);
  for (const details of old.querySelectorAll("details[id][open]")) byId(details.id)?.setAttribute("open", "");
  if (old.querySelector(".paste-guide[open]")) root.querySelector(".paste-guide")?.setAttribute("open", "");
  if (scrolled) root.querySelector(".form")?.scrollTo(0, scrolled);
  early.used.forEach(repeat);
  byId(id)?.focus({ preventScroll: true });
  if (typeof selectionStart === "number") byId(id)?.setSelectionRange(selectionStart, selectionEnd);
  if (popover) byId(popover.id)?.showPopover();
  if (early.used.size > 0) await new Promise((resolve) => setTimeout(resolve));
  // The front page was live before.
  page.dataset.live = page.dataset.started = "";
  page.removeAttribute("data-pending");
  byId("failure")?.setAttribute("hidden", "");
  byId(early.opener)?.click();
}
