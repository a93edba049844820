import { expect, expectFigure, field, figure, open, SHEETS, slider, test, whenLive } from "./site.js";

/** Opens a page and keeps its wasm back until the returned function is called. */
async function openStalled(page, path) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/*.wasm", (route) => released.then(() => route.continue()));
  await page.goto(path, { waitUntil: "domcontentloaded" });
  return () => (release(), whenLive(page));
}

const figuresOf = (page) =>
  page.locator(".key-figures [data-figure]").evaluateAll((figures) => figures.map(({ dataset }) => [dataset.figure, dataset.value]));

for (const sheet of SHEETS) {
  test(`${sheet} shows its opening example before the wasm arrives`, async ({ page }) => {
    const arrive = await openStalled(page, `${sheet}/`);
    await expect(page.locator("[data-figure]").first()).toBeVisible();
    const prerendered = await figuresOf(page);
    await arrive();
    expect(await figuresOf(page)).toEqual(prerendered);
  });
}

test("a link's visitor never sees the example's numbers", async ({ page }) => {
  const arrive = await openStalled(page, "drill/#cores=8");
  await expect(page.locator("[data-figure], .verdict, .chart").filter({ visible: true })).toHaveCount(0);
  await expect(field(page, "cores")).toHaveCSS("color", "rgba(0, 0, 0, 0)");
  await arrive();
  await expect(figure(page, "width_per_node")).toBeVisible();
  await expectFigure(page, "width_per_node", 6);
});

test("what is typed or slid before the page is live is kept, and so is the focus", async ({ page }) => {
  const arrive = await openStalled(page, "drill/#nodes=3");
  await slider(page, "concurrency").press("Home");
  await field(page, "cores").fill("6");
  await arrive();
  await page.keyboard.type("4");
  await expectFigure(page, "width_per_query", 3 * 45);
  await expect(slider(page, "concurrency")).toHaveValue("0");
});

test("a tool that is asked for before the page is live opens once it is", async ({ page }) => {
  const arrive = await openStalled(page, "drill/");
  await page.getByRole("button", { name: "Export" }).click();
  await arrive();
  await expect(page.getByRole("dialog", { name: "Export" })).toBeVisible();
});

test("the page says so when the wasm fails to load", async ({ page }) => {
  await page.route("**/*.wasm", (route) => route.abort());
  await page.goto("drill/#cores=8");
  await expect(page.getByRole("alert")).toContainText("could not be loaded");
  await expect(figure(page, "width_per_node")).toBeHidden();
});

test("the sheet keeps working when the rest of the app fails to load, and tries again", async ({ page }) => {
  await page.route("**/dialogs.wasm", (route) => route.abort());
  await open(page, "drill/");
  await page.getByRole("button", { name: "Export" }).click();
  await expect(page.getByText("That could not be loaded")).toBeVisible();
  await field(page, "cores").fill("8");
  await expectFigure(page, "width_per_node", 6);

  await page.unroute("**/dialogs.wasm");
  await page.getByRole("button", { name: "Export" }).click();
  await expect(page.getByRole("dialog", { name: "Export" })).toBeVisible();
});

test("no request carries what was entered, or goes to another origin", async ({ page, site }) => {
  const requests = [];
  page.on("request", (request) => requests.push(`${request.method()} ${request.url().split("#")[0]}`));
  await open(page, "singlestore/#pool.1.name=payroll");
  await field(page, "partitions").fill("31337");
  await page.getByRole("button", { name: "Export" }).click();
  await expect(page.getByRole("dialog")).toBeVisible();
  expect(requests.filter((request) => !request.startsWith(`GET ${site}`) || /payroll|31337/.test(request))).toEqual([]);
});
