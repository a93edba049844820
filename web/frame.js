// The iframe's page: its query gives the tag's attributes, and its fragment the scenario.

const calculator = /** @type {HTMLElement} */ (document.querySelector("headroom-calculator"));
const query = new URLSearchParams(location.search);

for (const name of ["sheet", "scenario", "inputs", "figures", "chart", "theme", "working", "verdict"]) {
  const value = query.get(name);
  if (value !== null) calculator.setAttribute(name, value);
}

const followFragment = () => location.hash && calculator.setAttribute("scenario", location.hash);
followFragment();
addEventListener("hashchange", followFragment);
