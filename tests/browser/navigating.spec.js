import { expect, expectFigure, field, open, openTool, test, verdict, whenLive } from "./site.js";

const tab = (page, name) => page.getByRole("navigation").getByRole("link", { name });

test("the address holds the scenario, and a reload opens it", async ({ page }) => {
  await open(page, "drill/#cores=4");
  await field(page, "cores").fill("45");
  await expect(page).toHaveURL(/\/drill\/#v=1&cores=45$/);
  await page.reload();
  await expectFigure(page, "width_per_node", 31);
});

test("Share copies the link", async ({ page, context, site }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page, "kylin/#nodes=2");
  await field(page, "nodes").fill("3");
  await page.getByRole("button", { name: "Share", exact: true }).click();
  await expect(page.getByText("Link copied")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(`${site}kylin/#v=1&nodes=3`);
});

test("Share copies nothing while a field's text is refused", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page, "drill/#nodes=2");
  await page.evaluate(() => navigator.clipboard.writeText("as it was"));
  await field(page, "nodes").fill("20000");
  await page.getByRole("button", { name: "Share", exact: true }).click();
  await expect(page.getByText("No link was copied: correct “Nodes” first.")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("as it was");
});

test("a reload keeps the last keystroke, the other sheets and the paste box's text", async ({ page }) => {
  await open(page, "singlestore/#partitions=77");
  await (await openTool(page, "Paste")).getByRole("textbox").fill("half a thought");
  await page.keyboard.press("Escape");
  await tab(page, "Drill").click();
  await field(page, "cores").fill("12");
  await expect(page).toHaveURL(/cores=12&/);
  const reloaded = page.waitForEvent("load");
  await field(page, "cores").evaluate(async (input) => {
    for (const value of ["13", "125"]) {
      Object.assign(input, { value }).dispatchEvent(new Event("input"));
      await new Promise((resolve) => setTimeout(resolve));
    }
    setTimeout(() => location.reload());
  });
  await reloaded;
  await whenLive(page);
  await expect(field(page, "cores")).toHaveValue("125");
  expect(await page.evaluate(() => sessionStorage.length)).toBe(0);

  await tab(page, "SingleStore").click();
  await expect(field(page, "partitions")).toHaveValue("77");
  await expect((await openTool(page, "Paste")).getByRole("textbox")).toHaveValue("half a thought");
});

test("on a phone, a card opens its sheet at the top, where Recommend is the main action", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await open(page, "/");
  await page.getByRole("link", { name: /^SingleStore ./ }).click();
  await expect(page.getByRole("heading", { level: 1, name: "SingleStore" })).toBeInViewport();
  expect(await page.evaluate(() => scrollY)).toBe(0);
  await expect(page.locator(":is(header, .sheet-title) .primary")).toHaveText(["Recommend"]);
});

test("changing sheet reloads nothing and keeps each sheet's inputs, and Back works", async ({ page }) => {
  await open(page, "drill/#cores=4");
  await page.evaluate(() => (window.isSameDocument = true));
  await field(page, "cores").fill("64");

  await tab(page, "SingleStore").click();
  await field(page, "partitions").fill("77");
  await expect(page).toHaveTitle(/SingleStore/);
  await tab(page, "Drill").click();
  await expectFigure(page, "width_per_node", 45);

  await page.goBack();
  await expect(field(page, "partitions")).toHaveValue("77");
  await page.goBack();
  await expect(field(page, "cores")).toHaveValue("64");
  expect(await page.evaluate(() => window.isSameDocument)).toBe(true);
});

test("Back straight after an edit loses nothing", async ({ page }) => {
  await open(page, "/");
  await tab(page, "Drill").click();
  await field(page, "cores").pressSequentially("0");
  await page.evaluate(() => {
    Object.assign(document.querySelector("[name=cores]"), { value: "64" }).dispatchEvent(new Event("input"));
    history.back();
  });
  await expect(page.getByRole("heading", { name: "Will it fit?" })).toBeVisible();
  await page.goForward();
  await expectFigure(page, "width_per_node", 45);
});

test("the front page leads to each sheet, and an example is a step back", async ({ page }) => {
  await open(page, "/");
  await page.getByRole("link", { name: /Apache Drill/ }).click();
  await field(page, "cores").fill("85");
  await page.getByRole("button", { name: "Examples" }).click();
  await page.getByRole("button", { name: "Four logical cores give a width of 3" }).click();
  await expectFigure(page, "width_per_node", 3);
  await page.goBack();
  await expectFigure(page, "width_per_node", 59);
});

test("editing the fragment opens that scenario", async ({ page }) => {
  await open(page, "drill/index.html#cores=4");
  await page.evaluate(() => (location.hash = "cores=8"));
  await expectFigure(page, "width_per_node", 6);
});

test("a bad or unknown key is named, and costs only itself", async ({ page }) => {
  await open(page, "drill/#v=1&nodes=lots&<b>x</b>=1&cores=8");
  await expect(page.getByRole("alert")).toContainText("nodes=lots was not used");
  await expect(page.getByRole("alert")).toContainText("<b>x</b> is not an input");
  await expect(verdict(page)).toContainText("(incomplete)");
  await expectFigure(page, "width_per_query", 6);
});

test("a newer link opens, marked incomplete", async ({ page }) => {
  await open(page, "drill/#v=2&cores=8");
  await expect(verdict(page)).toContainText("(incomplete)");
  await expectFigure(page, "width_per_node", 6);
});

test("opening a tool keeps refused text, open sections, notices and the undo", async ({ page }) => {
  await open(page, "ignite/#heap=2G&queryMemoryQuota=1m&operator.1.rows=5000&typo=1");
  await page.getByRole("button", { name: "Fix it" }).click();
  await page.locator("summary", { hasText: "Advanced" }).click();
  await field(page, "nodes").fill("few");
  await openTool(page, "Export");
  await page.keyboard.press("Escape");

  await expect(page.getByRole("button", { name: "Export" })).toBeFocused();
  await expect(field(page, "nodes")).toBeVisible();
  await expect(field(page, "nodes")).toHaveValue("few");
  await expect(page.getByRole("alert")).toContainText("typo");
  await page.getByRole("button", { name: "Undo" }).click();
  await page.getByRole("button", { name: "Undo" }).click();
  await expectFigure(page, "operator.1.max_rows", 3692);
});

test("the theme switches, and is remembered", async ({ page }) => {
  await open(page, "drill/");
  await page.getByRole("button", { name: "Switch theme" }).click();
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});
