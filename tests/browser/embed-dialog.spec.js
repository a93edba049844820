import { expectTheme, test } from "./hosts.js";
import { SHEETS, expect, expectAccessible, expectFigure, field, figure, open, openTool, verdict } from "./site.js";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

async function copySnippet(page, dialog) {
  await dialog.getByRole("button", { name: /^Copy/ }).press("Enter");
  await expect(dialog.getByText("Copied")).toBeVisible();
  return page.evaluate(() => navigator.clipboard.readText());
}

const shown = (scope) =>
  scope
    .locator(".embed :is([type=text], [data-figure], [data-chart])")
    .evaluateAll((all) => all.map(({ name, value, dataset }) => (value ? `${name}=${value}` : Object.values(dataset).join("="))));

for (const sheet of SHEETS) {
  test(`${sheet}: the copied tag shows what the preview did`, async ({ page, manual }) => {
    await open(page, `${sheet}/`);
    const dialog = await openTool(page, "Embed");
    await dialog.getByLabel("Headroom’s address").fill("/headroom");
    await expect(verdict(dialog)).toBeVisible();
    const previewed = await shown(dialog);
    expect(previewed).toHaveLength(3 + 4 + 1);

    await manual(await copySnippet(page, dialog));
    await expect.poll(() => shown(page)).toEqual(previewed);
    await expect(page.getByRole("alert")).toHaveCount(0);
  });
}

test("the keyboard changes the picks, and the preview is live without changing the page", async ({ page }) => {
  await open(page, "drill/#v=1&cores=16");
  const dialog = await openTool(page, "Embed");
  await expect(figure(dialog, "query_memory")).toBeVisible();
  await dialog.getByRole("checkbox", { name: "Memory of a query", exact: true }).press("Space");
  await expect(figure(dialog, "query_memory")).toBeHidden();
  await expect(dialog.locator("pre")).toContainText('figures="operator_memory ');

  await field(dialog, "cores").fill("4");
  await expectFigure(dialog, "width_per_node", 3);
  await dialog.getByRole("radio", { name: "Light" }).press("ArrowRight");
  await expectTheme(dialog, "dark");
  await dialog.getByRole("radio", { name: "What I pick" }).press("ArrowRight");
  await expect(dialog.getByRole("heading", { name: "Findings" })).toBeVisible();
  await expect(dialog.locator("pre")).toContainText('sheet="drill" scenario="v=1&amp;cores=16" theme="dark">');

  await page.keyboard.press("Escape");
  await expectFigure(page.getByRole("main"), "width_per_node", 11);
});

test("the copied iframe is tall enough for the previewed width", async ({ page, manual }) => {
  await open(page, "drill/#v=1&cores=16");
  const dialog = await openTool(page, "Embed");
  await expect(verdict(dialog)).toBeVisible();
  await dialog.getByLabel("Iframe").check();
  await dialog.getByLabel("320 px column").check();

  await manual(await copySnippet(page, dialog), { css: "main { width: 320px }", headers: {} });
  const frame = page.frameLocator("iframe");
  await expectFigure(frame, "width_per_node", 11);
  const spare = await frame.locator("body").evaluate((body) => innerHeight - body.offsetHeight);
  expect(spare).toBeGreaterThanOrEqual(0);
  expect(spare).toBeLessThan(100);
});

test("a user's text stays text in the snippet", async ({ page, manual }) => {
  const name = '"><b>&copy;';
  await open(page, `singlestore/#pool.1.name=${encodeURIComponent(name)}`);
  const dialog = await openTool(page, "Embed");
  await dialog.getByLabel("The whole sheet").check();
  await dialog.getByLabel("Headroom’s address").fill("/headroom/");
  await manual(await copySnippet(page, dialog));
  await expect(field(page, "pool.1.name")).toHaveValue(name);
});

for (const colorScheme of ["light", "dark"]) {
  for (const width of [360, 1440]) {
    test(`the Embed dialog is accessible: ${colorScheme}, ${width} px`, async ({ page }) => {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 900 });
      await open(page, "drill/");
      const dialog = await openTool(page, "Embed");
      await expectTheme(dialog, colorScheme);
      await expectAccessible(page);
      expect(await dialog.evaluate((one) => one.scrollWidth - one.clientWidth)).toBe(0);
    });
  }
}
