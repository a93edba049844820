// What an embed reads from the page around it.

/** Text at least this light, on no background that can be read, means a dark page. Greys on white are darker. */
const LIGHT_TEXT = 72;

/**
 * A colour's lightness from 0 to 100, or NaN if it is mostly see-through.
 * @param {HTMLElement} probe
 * @param {string} colour
 */
function lightness(probe, colour) {
  probe.style.backgroundColor = `color-mix(in lab, ${colour}, ${colour})`;
  const [light, , , alpha = "1"] = getComputedStyle(probe).backgroundColor.match(/-?[\d.]+(e-\d+)?/g) ?? [];
  return Number(alpha) > 0.5 ? Number(light) : NaN;
}

/**
 * @param {Element} tag
 * @param {HTMLElement} probe
 */
function isOnDark(tag, probe) {
  for (let around = tag.parentElement; around; around = around.parentElement) {
    const { backgroundColor, backgroundImage } = getComputedStyle(around);
    const behind = lightness(probe, backgroundColor);
    if (behind >= 0) return behind < 50;
    if (backgroundImage !== "none") break;
  }
  return lightness(probe, "Canvas") < 50 || lightness(probe, "currentColor") > LIGHT_TEXT;
}

/**
 * Every site switches theme in its own way, but all then change the colour of their text. The probe
 * inherits that colour, and embed.css gives it a transition, whose end is the only event there is.
 * @param {Element} tag
 * @param {HTMLElement} probe
 * @param {HTMLElement} themed
 */
export function followTheme(tag, probe, themed) {
  const look = () => (themed.dataset.theme = isOnDark(tag, probe) ? "dark" : "light");
  const follow = () => {
    look();
    // A background may still be fading.
    const fades = document.getAnimations().filter((one) => one instanceof CSSTransition);
    Promise.allSettled(fades.map((fade) => fade.finished)).then(look);
  };
  probe.ontransitionend = follow;
  // Nothing transitions while it is hidden, as in a closed tab, but its animation restarts once it shows.
  probe.onanimationend = follow;
  look();
}

/**
 * How far down the window a bar of the host's reaches, at a distance from the left.
 * @param {number} left
 */
export function topBar(left) {
  const pinned = document.elementsFromPoint(left, 1).filter((one) => /fixed|sticky/.test(getComputedStyle(one).position));
  const bottoms = pinned.map((one) => one.getBoundingClientRect().bottom);
  return Math.max(0, ...bottoms.filter((bottom) => bottom < innerHeight / 3));
}
