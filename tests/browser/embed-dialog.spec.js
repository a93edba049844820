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

test("the keyboard changes the picks, and the preview's values go into the snippet but not the page", async ({ page }) => {
  await open(page, "drill/#v=1&cores=16");
  const dialog = await openTool(page, "Embed");
  await expect(figure(dialog, "query_memory")).toBeVisible();
  await dialog.getByRole("checkbox", { name: "Budget of a query", exact: true }).press("Space");
  await expect(figure(dialog, "query_memory")).toBeHidden();
  await expect(dialog.locator("pre")).toContainText('figures="memory_use max_running operator_memory"');

  await field(dialog, "cores").fill("4");
  await expect(dialog.locator("pre")).toContainText("cores=4");
  await dialog.getByRole("radio", { name: "Light" }).press("ArrowRight");
  await expectTheme(dialog, "dark");
  await dialog.getByRole("radio", { name: "What I pick" }).press("ArrowRight");
  await expect(dialog.getByRole("heading", { name: "Findings" })).toBeVisible();
  await expectFigure(dialog, "width_per_node", 3);
  await expect(dialog.locator("pre")).toContainText('sheet="drill" scenario="v=1&amp;cores=4" theme="dark">');

  await page.keyboard.press("Escape");
  await expectFigure(page.getByRole("main"), "width_per_node", 11);
});

test("the copied iframe is tall enough for a phone", async ({ page, manual }) => {
  await open(page, "drill/#v=1&cores=16");
  const dialog = await openTool(page, "Embed");
  await expect(verdict(dialog)).toBeVisible();
  await dialog.getByLabel("Iframe").check();
  await expect(dialog.locator(".embed-preview")).toHaveCSS("width", "320px");

  await manual(await copySnippet(page, dialog), { css: "main { width: 320px }", headers: {} });
  const frame = page.frameLocator("iframe");
  await expectFigure(frame, "query_memory", 2 * 2 ** 30);
  const spare = await frame.locator("body").evaluate((body) => innerHeight - body.offsetHeight);
  expect(spare).toBeGreaterThanOrEqual(0);
  expect(spare).toBeLessThan(100);
});

test("the copied tag gives the author's figures and a link without JavaScript", async ({ page, browser }) => {
  await open(page, "drill/#v=1&cores=16&direct_memory=8G&concurrency=2&sorts=1");
  const dialog = await openTool(page, "Embed");
  await dialog.getByLabel("Headroom’s address").fill("https://docs.example/headroom/embed.js");
  const label = await figure(dialog, "query_memory").locator(".label").textContent();
  const copied = await copySnippet(page, dialog);

  const plain = await browser.newPage({ javaScriptEnabled: false });
  await plain.setContent(copied);
  await expect(plain.getByText("Cores: 16")).toBeVisible();
  await expect(plain.getByRole("listitem").filter({ hasText: label })).toHaveText(/: 2 GiB/);
  await expect(plain.getByRole("link")).toHaveAttribute("href", "https://docs.example/headroom/drill/#v=1&cores=16&direct_memory=8G&concurrency=2&sorts=1");
  await plain.close();
});

test("each input is listed once, and a search finds a session's copy too", async ({ page }) => {
  await open(page, "drill/");
  const dialog = await openTool(page, "Embed");
  const inputs = dialog.getByRole("group", { name: /^Inputs/ });
  await expect(inputs).toBeVisible();
  const labels = await inputs.locator("label").allTextContents();
  expect(labels).toEqual([...new Set(labels)]);

  await dialog.getByRole("searchbox").fill("session max_per_node");
  await inputs.getByRole("checkbox").check();
  await expect(dialog.locator("pre")).toContainText(' session.planner.width.max_per_node"');
});

test("an address that cannot work gives no snippet", async ({ page }) => {
  await open(page, "drill/");
  const dialog = await openTool(page, "Embed");
  const address = dialog.getByLabel("Headroom’s address");
  for (const wrong of ["", "docs.example/headroom", "javascript:alert(1)", "https://", "/head room/", "/headroom/#x"]) {
    await address.fill("/headroom");
    await expect(dialog.locator("pre")).toBeVisible();
    await address.fill(wrong);
    await expect(address).toHaveAttribute("aria-invalid", "true");
    await expect(address).toBeFocused();
    await expect(dialog.locator("pre")).toHaveCount(0);
  }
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

test("the snippet's fallback passes no placeholder off as the author's", async ({ page }) => {
  await open(page, "drill/#v=1&cores=16");
  const snippet = (await openTool(page, "Embed")).locator("pre");
  await expect(snippet).toContainText(/Queries that safely run at once: <b>[^<]*<\/b> \(with placeholders\)/);
  await expect(snippet).toContainText("Cannot tell yet");
});
