import { recordRequests, wasmFiles } from "./hosts.js";
import { expect, expectFigure, field, figure, open, openTool, SHEETS, slider, test, whenLive } from "./site.js";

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

test("the front page responds without the wasm, and keeps text that is pasted meanwhile", async ({ page }) => {
  const arrive = await openStalled(page, "/");
  await expect(page.locator("html")).toHaveAttribute("data-live");
  await page.getByRole("textbox").fill("export DRILL_MAX_DIRECT_MEMORY=24G");
  await expect.poll(() => page.locator(".paste-status").evaluate((one) => getComputedStyle(one, "::after").content)).toContain("Reading");
  await arrive();
  await page.getByRole("button", { name: /^Apply/ }).click();
  await expect(field(page, "direct_memory")).toHaveValue("24");
});

for (const [how, give] of Object.entries({
  chosen: (page, text) => page.getByLabel("Choose files").setInputFiles({ name: "drill-env.sh", mimeType: "text/plain", buffer: Buffer.from(text) }),
  dropped: (page, text) =>
    page.evaluate((text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "drill-env.sh"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, text),
})) {
  test(`the front page keeps a file that is ${how} before the wasm arrives`, async ({ page }) => {
    const arrive = await openStalled(page, "/");
    await give(page, "export DRILL_MAX_DIRECT_MEMORY=24G");
    await arrive();
    await page.getByRole("button", { name: /^Apply/ }).click();
    await expect(field(page, "direct_memory")).toHaveValue("24");
  });
}

test("the front page's link to a plan works before the wasm arrives, and after", async ({ page }) => {
  const arrive = await openStalled(page, "/");
  await page.getByRole("link", { name: "Plan for Ignite" }).click({ noWaitAfter: true });
  await page.waitForURL(/ignite/, { waitUntil: "commit" });
  await arrive();
  await expect(page.getByRole("dialog", { name: "Plan" })).toBeVisible();
  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: "Headroom" }).click();
  await page.getByRole("link", { name: "Plan for Drill" }).click();
  await expect(page.getByRole("dialog", { name: "Plan" })).toBeVisible();
  await expect(page).toHaveURL(/\/drill\/#/);
});

test("a sheet downloads no other engine", async ({ page }) => {
  const requests = recordRequests(page);
  await open(page, "kylin/");
  await page.getByRole("button", { name: "Embed" }).click();
  await expect(page.getByRole("dialog")).toBeVisible();
  expect(wasmFiles(requests)).toEqual(["app", "dialogs", "kylin", "kylin_full", "page"]);
});

test("a sheet that cannot be loaded leaves the address, later edits and Share with the one on show", async ({ page, context, site }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.route("**/kylin.wasm", (route) => route.abort());
  await open(page, "drill/#cores=4");
  await page.getByRole("link", { name: "Kylin", exact: true }).click();
  await expect(page.getByText("That could not be loaded")).toBeVisible();
  await field(page, "cores").fill("8");
  await expect(page).toHaveURL(`${site}drill/#v=1&cores=8`);
  await page.getByRole("button", { name: "Share", exact: true }).click();
  await expect(page.getByText("Link copied")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(`${site}drill/#v=1&cores=8`);
});

for (const file of ["page.js", "app.wasm", "drill.wasm", "dialogs.wasm", "worker.wasm"]) {
  test(`a stalled download of ${file} times out`, async ({ page }) => {
    await page.clock.install();
    await page.route(`**/${file}`, () => {});
    await page.goto("drill/", { waitUntil: "commit" });
    await page.getByRole("button", { name: "Export" }).click();
    const failure = page.getByText(/could not be (loaded|worked out)/).filter({ visible: true });
    if (/dialogs|worker/.test(file)) await whenLive(page);
    if (/worker/.test(file)) await expect(page.getByRole("dialog")).toBeVisible();
    await expect(failure).toHaveCount(0);
    await page.clock.fastForward(25_000);
    await expect(failure).toBeVisible();
  });
}

test("the page says so when the wasm fails to load", async ({ page }) => {
  await page.route("**/*.wasm", (route) => route.abort());
  await page.goto("drill/#cores=8");
  await expect(page.getByRole("alert")).toContainText("could not be loaded");
  await expect(figure(page, "width_per_node")).toBeHidden();
});

test("the sheet keeps working when the dialogs fail to load, and tries again", async ({ page }) => {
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

test("a tool says so when its engine's adviser cannot be loaded, and tries again", async ({ page }) => {
  await page.route("**/worker-drill.wasm", (route) => route.abort());
  await open(page, "drill/");
  await expect((await openTool(page, "Export")).getByText("could not be worked out")).toBeVisible();
  await page.keyboard.press("Escape");
  await page.unroute("**/worker-drill.wasm");
  await expect((await openTool(page, "Recommend")).locator(".recommendation")).toBeVisible();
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
