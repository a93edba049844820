// While a slider is held, parts whose height follows the figures keep the height that they had, so
// that nothing moves under the finger.

const PARTS = ".chart > svg, .legend, .unchecked, .field, .field-head, .findings, .working .figure";

/** @param {PointerEvent} press */
export function steadyDrag({ target, currentTarget }) {
  if (!(target instanceof HTMLInputElement && target.type === "range")) return;
  const root = /** @type {HTMLElement} */ (currentTarget);
  const all = /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(PARTS));
  const parts = [...all].filter((part) => part.checkVisibility({ contentVisibilityAuto: true }));
  const heights = parts.map((part) => part.getBoundingClientRect().height);
  parts.forEach((part, position) => (part.style.height = `${heights[position]}px`));

  const held = new AbortController();
  const release = () => {
    held.abort();
    parts.forEach((part) => part.removeAttribute("style"));
  };
  for (const name of ["pointerup", "pointercancel", "contextmenu"]) {
    addEventListener(name, release, { capture: true, signal: held.signal });
  }
}
