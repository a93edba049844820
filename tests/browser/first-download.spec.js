// Sheets and embeds are live on their first download, which bench/budget.js weighs, and lose nothing when the rest arrives.
import { embed, tags, test, whenEmbedIsComplete, WIDTH } from "./hosts.js";
import { expect, expectFigure, field, press, SHEETS, slider, SMOKE_CASES, SORT, verdict, whenLive } from "./site.js";

const FIRST = /\/(page\.js|embed\.css|(app|embed|drill|ignite|kylin|singlestore)\.wasm)$/;
const isLater = ({ pathname }) => pathname.includes("/assets/") && !FIRST.test(pathname);
const whenStarted = (page) => page.locator("html[data-live]").waitFor({ state: "attached" });

/** Keeps back all but the first download, until the returned function is called. */
async function holdBackRest(page, whenComplete = whenLive) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(isLater, (route) => released.then(() => route.continue()));
  return () => (release(), whenComplete(page));
}

async function openBriefly(page, path) {
  const arrive = await holdBackRest(page);
  await page.goto(path, { waitUntil: "commit" });
  await whenStarted(page);
  return arrive;
}

const results = (page) =>
  page.evaluate(() => ({
    verdict: document.querySelector(".verdict p").textContent,
    figures: [...document.querySelectorAll("[data-figure]")].map(({ dataset }) => `${dataset.figure} ${dataset.value}`),
    charts: [...document.querySelectorAll(".chart > svg")].map((chart) => chart.ariaLabel),
  }));

for (const sheet of SHEETS) {
  test(`${sheet}'s sliders, figures, verdict and charts respond on the first download, as they do later`, async ({ page }) => {
    const arrive = await openBriefly(page, `${sheet}/`);
    const opening = await results(page);
    for (const each of await page.getByRole("slider").all()) await each.press("ArrowRight");
    const moved = await results(page);
    for (const part of ["verdict", "figures", "charts"]) expect(moved[part]).not.toEqual(opening[part]);
    await arrive();
    expect(await results(page)).toEqual(moved);
  });

  test(`a link to ${sheet} opens on the first download`, async ({ page }) => {
    const [link, key, typed, id, before, after] = SMOKE_CASES[sheet];
    await openBriefly(page, `${sheet}/#${link}`);
    await expectFigure(page, id, before);
    await field(page, key).fill(typed);
    await expectFigure(page, id, after);
  });
}

test("what is done before the rest arrives happens in its order, reaches the address and can be undone", async ({ page, site }) => {
  const arrive = await openBriefly(page, "drill/#nodes=3");
  await field(page, "concurrency").fill("9");
  await press(page, "Start blank");
  await expect(page.getByText("Loading…")).toBeVisible();
  await field(page, "cores").fill("6");
  await arrive();
  await page.keyboard.type("4");
  await expect(page).toHaveURL(`${site}drill/#v=1&cores=64`);
  await press(page, "Undo");
  await press(page, "Undo");
  await expect(page).toHaveURL(`${site}drill/#v=1&nodes=3&concurrency=9`);
});

test("a drag goes on while the rest arrives", async ({ page }) => {
  const arrive = await openBriefly(page, "drill/");
  const { x, y, width, height } = await slider(page, "cores").boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 4, y + height / 2, { steps: 4 });
  await arrive();
  await page.mouse.move(x, y + height / 2, { steps: 4 });
  await page.mouse.up();
  await expect(field(page, "cores")).toHaveValue("1");
  await press(page, "Undo");
  await expect(field(page, "cores")).toHaveValue("16");
});

test("the fix comes with the rest", async ({ page }) => {
  const arrive = await openBriefly(page, SORT);
  await expect(verdict(page)).toContainText("Does not fit");
  await arrive();
  await press(page, "Fix it");
  await expect(verdict(page)).toContainText("Fits");
});

for (const [what, path, answer] of [
  ["a pasted error", "kylin/#error.container_killed=", "Does not fit"],
  ["a table", "ignite/#heap=2G&data_regions=1G&table.1.rows=900m&table.1.columns=id+BIGINT", "Does not fit"],
  ["a fault", "drill/#cores=many", "(incomplete)"],
]) {
  test(`a link with ${what} shows no verdict until the rest has arrived`, async ({ page }) => {
    const arrive = await holdBackRest(page);
    const asked = page.waitForRequest(/_full\.wasm/);
    await page.goto(path, { waitUntil: "commit" });
    await asked;
    await page.waitForTimeout(500);
    await expect(verdict(page)).toBeHidden();
    await arrive();
    await expect(verdict(page)).toContainText(answer);
    await expect(page.locator(".notices")).toHaveCount(what === "a fault" ? 1 : 0);
  });
}

test("when the rest cannot be loaded the page says so, keeps the values and drops the waiting presses", async ({ page, site }) => {
  let fail;
  const failing = new Promise((resolve) => (fail = resolve));
  await page.route("**/page.wasm", (route) => failing.then(() => route.abort()));
  await page.goto("drill/#nodes=3", { waitUntil: "commit" });
  await whenStarted(page);
  await field(page, "cores").fill("8");
  await press(page, "Start blank");
  fail();
  await expect(page.getByText("Part of the page could not be loaded")).toBeVisible();
  await page.unroute("**/page.wasm");
  await field(page, "concurrency").fill("2");
  await expect(page).toHaveURL(`${site}drill/#v=1&nodes=3&cores=8&concurrency=2`);
  await expect(page.getByText("could not be loaded").filter({ visible: true })).toHaveCount(0);
});

test("a link that is followed before the rest arrives is the one that opens", async ({ page }) => {
  const arrive = await openBriefly(page, "drill/#cores=4");
  await page.evaluate(() => (location.hash = "cores=8"));
  await arrive();
  await expectFigure(page, "width_per_node", 6);
});

test("an embed responds on its first download, and what was done to it can later be undone", async ({ page, manual }) => {
  const arrive = await holdBackRest(page, whenEmbedIsComplete);
  const script = "window.seen = []; addEventListener('headroom-change', ({ detail }) => seen.push(detail.scenario));";
  await manual(tags(`${WIDTH} chart="threads"`), { script });
  const chart = page.locator(".chart > svg");
  const opening = await chart.getAttribute("aria-label");
  await field(page, "cores").fill("10");
  await expectFigure(page, "width_per_node", 7);
  await expect(chart).not.toHaveAttribute("aria-label", opening);
  await arrive();
  await expect(field(page, "cores")).toBeFocused();
  expect(await page.evaluate(() => window.seen)).toEqual(["v=1&cores=16", "v=1&cores=10"]);
  await press(page, "Undo");
  await expectFigure(page, "width_per_node", 11);
});

test("an embed follows attributes that change before the rest arrives, and keeps the reader's values", async ({ page, manual }) => {
  const arrive = await holdBackRest(page, whenEmbedIsComplete);
  await manual(tags(WIDTH));
  await field(page, "cores").fill("10");
  await embed(page).evaluate((tag) => tag.setAttribute("inputs", "nodes cores"));
  await arrive();
  await expect(field(page, "nodes")).toBeVisible();
  await expectFigure(page, "width_per_node", 7);
});

for (const [what, attributes, answer] of [
  ["a working", `${WIDTH} working`, /16.* = 11/],
  ["a pasted error", 'sheet="kylin" scenario="error.container_killed=" inputs=""', "Does not fit"],
]) {
  test(`an embed with ${what} keeps its fallback until the rest has arrived`, async ({ page, manual }) => {
    const arrive = await holdBackRest(page, whenEmbedIsComplete);
    const asked = page.waitForRequest(/_full\.wasm/);
    await manual(tags(attributes));
    await asked;
    await page.waitForTimeout(500);
    await expect(page.getByText("Loading the calculator…")).toBeVisible();
    await arrive();
    await expect(page.locator(".embed")).toContainText(answer);
  });
}
