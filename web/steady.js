// Keeps a calculator steady under fingers and keys: nothing moves during a drag, nothing is set by
// a swipe or by the second half of a double click, and the focus is never dropped.

/** Parts whose height follows the figures. */
const HELD =
  ".verdict, .key-figures, .needs, .unchecked, .chart > :is(svg, figcaption), .legend, .field, .field-head, .findings, .working .figure";
/** Where the focus goes when the button that had it has gone. */
const REGIONS = ".field, .item, .section, .findings, .verdict, .bar, dialog";
const CONTROLS = "input, select, summary, button:not([hidden], .icon)";
const OPEN_POPUP = "[name=popup][open]";
/** How far a finger must move sideways, in pixels, before it means to slide. */
const LEAST_SLIDE = 6;
const DOUBLE_TAP_MS = 400;
const CAPTURE = { capture: true };

let buttonPressedAt = -Infinity;

/** @param {Event} event */
const origin = (event) => /** @type {HTMLElement} */ (event.composedPath()[0]);

/** @param {Event} event */
const swallow = (event) => {
  event.preventDefault();
  event.stopImmediatePropagation();
};

/**
 * Calls `end` at the first of these events, when the signal that it returns is aborted too.
 * @param {string[]} names
 * @param {() => void} end
 */
function until(names, end = () => {}) {
  const going = new AbortController();
  going.signal.onabort = end;
  for (const name of names) addEventListener(name, () => going.abort(), { capture: true, signal: going.signal });
  return going.signal;
}

/** @param {HTMLElement} root */
function holdHeights(root) {
  const all = /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(HELD));
  const parts = [...all].filter((part) => part.checkVisibility?.({ contentVisibilityAuto: true }) ?? true);
  const heights = parts.map((part) => part.getBoundingClientRect().height);
  parts.forEach((part, position) => (part.style.height = `${heights[position]}px`));
  until(["pointerup", "pointercancel", "contextmenu"], () => parts.forEach((part) => part.removeAttribute("style")));
}

/**
 * A browser moves the thumb to a finger as it lands, even one that goes on to scroll. Its value
 * counts only once the finger slides, or lifts without having scrolled.
 * @param {HTMLInputElement} slider
 * @param {PointerEvent} press
 */
function ignoreUnlessMeant(slider, press) {
  const { value } = slider;
  const options = { capture: true, signal: until(["touchend", "touchcancel"]) };
  let isMeant = false;
  let landed = value;
  /** @param {PointerEvent} move */
  const follow = ({ clientX, clientY }) => {
    isMeant ||= Math.abs(clientX - press.clientX) > Math.max(LEAST_SLIDE, Math.abs(clientY - press.clientY));
  };
  /** @param {Event} input */
  const takeBack = (input) => {
    if (isMeant) return;
    swallow(input);
    landed = slider.value;
    slider.value = value;
  };
  const tap = () => {
    if (isMeant || landed === value || press.timeStamp - buttonPressedAt < DOUBLE_TAP_MS) return;
    isMeant = true;
    slider.value = landed;
    for (const name of ["input", "change"]) slider.dispatchEvent(new Event(name, { bubbles: true }));
  };
  addEventListener("pointerup", tap, options);
  addEventListener("pointermove", follow, options);
  addEventListener("input", takeBack, options);
}

/**
 * What a button does can put another button, or a slider, under the pointer.
 * @param {HTMLElement} root
 */
function ignoreSecondClicks(root) {
  let isAfterButton = false;
  /** @param {MouseEvent} event */
  const judge = (event) => {
    if (event.detail === 1) isAfterButton = origin(event).closest("button:not([data-history])") !== null;
    else if (event.detail > 1 && isAfterButton) swallow(event);
    if (isAfterButton) buttonPressedAt = event.timeStamp;
  };
  root.addEventListener("mousedown", judge, CAPTURE);
  root.addEventListener("click", judge, CAPTURE);
}

/**
 * @param {HTMLElement} root
 * @param {MouseEvent} click
 */
function keepFocus(root, click) {
  const button = origin(click).closest("button");
  // On a touch screen, the focus in a field would bring up the keyboard.
  if (!button?.matches(":focus") || /** @type {PointerEvent} */ (click).pointerType === "touch") return;
  const regions = click.composedPath().filter((part) => part instanceof HTMLElement && part.matches(REGIONS));
  // Yew may turn it into another button, such as Reset into Confirm.
  const { className } = button;
  const watcher = new MutationObserver(() => {
    if (button.isConnected && !button.hidden && button.className === className) return;
    watcher.disconnect();
    const region = /** @type {HTMLElement[]} */ (regions).find((part) => part.isConnected);
    if (region) focusWithin(region);
  });
  watcher.observe(root, { subtree: true, childList: true, attributeFilter: ["hidden", "class"] });
  root.addEventListener("focusin", () => watcher.disconnect(), { once: true });
  until(["pointerdown"], () => watcher.disconnect());
}

/** @param {HTMLElement} region */
function focusWithin(region) {
  const control = /** @type {HTMLElement | null} */ (region.querySelector(region.matches(".field") ? "[name]" : CONTROLS));
  if (!control) region.tabIndex = -1;
  (control ?? region).focus({ preventScroll: true });
}

/**
 * Closes an opened key figure, or the example's list, on Escape or a click outside.
 * @param {HTMLElement} popup
 */
function closeOnLeaving(popup) {
  const watching = new AbortController();
  const options = { capture: true, signal: watching.signal };
  const close = () => {
    watching.abort();
    if (popup.querySelector(":focus")) popup.querySelector("summary")?.focus();
    popup.removeAttribute("open");
  };
  addEventListener("click", (click) => click.composedPath().includes(popup) || close(), options);
  addEventListener("keydown", (press) => /** @type {KeyboardEvent} */ (press).key === "Escape" && close(), options);
}

/**
 * Text that is typed outside the form, as in a dialog, keeps the browser's own undo.
 * @param {HTMLElement} root
 * @param {KeyboardEvent} press
 */
function travel(root, press) {
  const key = press.key.toLowerCase();
  const isOtherText = origin(press).matches("textarea, [type=text]:not(.field *), [type=search]");
  if (!(press.ctrlKey || press.metaKey) || press.altKey || !["z", "y"].includes(key) || isOtherText) return;
  const name = key === "z" && !press.shiftKey ? "Undo" : "Redo";
  const calculator = origin(press).closest(".calculator, .excerpt") ?? root;
  const button = /** @type {HTMLElement | null} */ (calculator.querySelector(`[data-history=${name}]`));
  if (!button) return;
  press.preventDefault();
  button.click();
}

/** @param {HTMLElement} root Holds one calculator. Call this before the calculator is mounted in it. */
export function steady(root) {
  ignoreSecondClicks(root);
  root.addEventListener("pointerdown", (press) => {
    const slider = origin(press);
    if (!(slider instanceof HTMLInputElement && slider.type === "range")) return;
    holdHeights(root);
    if (press.pointerType === "touch") ignoreUnlessMeant(slider, press);
  });
  root.addEventListener("click", (click) => keepFocus(root, click), CAPTURE);
  root.addEventListener("keydown", (press) => travel(root, press));
  root.addEventListener("toggle", ({ target }) => {
    if (target instanceof HTMLElement && target.matches(OPEN_POPUP)) closeOnLeaving(target);
  }, CAPTURE);
}
