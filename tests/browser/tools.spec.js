// Recommend, Solve, Explore, Compare and Export.
import { readFileSync } from "node:fs";

import { expect, expectAccessible, expectFigure, field, open, openTool, press, SORT, test, verdict, whenLive } from "./site.js";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

// For each sheet, a scenario that does not fit, and a setting that the export must then hold.
const FAILING = {
  drill: ["cores=4&direct_memory=8G&concurrency=100&hash_joins=2", /exec\.queue\.small` = \d+;/],
  ignite: ["heap=2G&queryMemoryQuota=1m&operator.1.rows=5000", /"queryMemoryQuota" value="2097152"/],
  kylin: ["nodes=4&cores=16&host_memory=64G&yarn.nodemanager.resource.memory-mb=48G&source_size=10G&build.spark.executor.memory=10G", /maximum-allocation-mb<\/name>\s*<value>49152/],
  singlestore: ["aggregators=2&host_memory=128G&threads_per_query=40&memory_per_query=100M&leaves=10&partitions=148&reshuffles=2&concurrency=40", /max_connections_per_leaf = \d+;/],
};

const choose = (dialog, name, choice) => dialog.getByRole("combobox", { name }).selectOption(choice);
const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

for (const [sheet, [fragment, setting]] of Object.entries(FAILING)) {
  test(`${sheet}: from a failing scenario to copied settings`, async ({ page }) => {
    await open(page, `${sheet}/#${fragment}`);
    await expect(verdict(page)).toContainText("Does not fit");

    await press(await openTool(page, "Recommend"), "Apply these settings");
    await expect(verdict(page)).toContainText(/^Fits/);

    const dialog = await openTool(page, "Export");
    const change = dialog.locator(".code-block").first();
    await press(change, /^Copy/);
    await expect(dialog.getByText("Copied")).toBeVisible();
    expect(await clipboard(page)).toMatch(setting);
    expect(await clipboard(page)).toBe(await change.locator("pre").textContent());
  });

  test(`${sheet}: every ready-made question is answered, and Explore opens on a curve`, async ({ page }) => {
    await open(page, `${sheet}/`);
    const dialog = await openTool(page, "Solve");
    const status = dialog.locator(".answer[aria-busy=false] [role=status]:not(.waiting)");
    await expect(status).toBeVisible();
    const titles = await dialog.getByRole("combobox", { name: "Question" }).locator("option").allTextContents();
    for (const title of titles.reverse()) {
      const previous = await status.textContent();
      await choose(dialog, "Question", title);
      await expect(status).not.toHaveText(previous);
      const input = await dialog.getByRole("combobox", { name: "Input" }).locator(":checked").textContent();
      await expect(status).toContainText(`“${input.split(" · ")[0]}”`);
    }
    await page.keyboard.press("Escape");

    await expect((await openTool(page, "Explore")).locator("path.line").first()).toHaveAttribute("d", /\d/);
  });
}

test("recommended settings can be undone", async ({ page }) => {
  await open(page, SORT);
  await press(await openTool(page, "Recommend"), "Apply these settings");
  await press(page, "Undo");

  await expect(verdict(page)).toContainText("Does not fit");
  await expectFigure(page, "operator.1.max_rows", 3692);
});

test("a locked setting is left alone, even when nothing else will do", async ({ page }) => {
  await open(page, SORT);
  const dialog = await openTool(page, "Recommend");
  await press(dialog, "Keep “Query quota” at 1 MiB");
  await expect(dialog).toContainText("No settings will do");
  await expect(page).toHaveURL(/locked=queryMemoryQuota/);

  await press(dialog, "Unlock “Query quota”");
  await expect(dialog.getByRole("button", { name: "Apply these settings" })).toBeVisible();
});

test("a question of one's own is answered, and the answer can be used", async ({ page }) => {
  await open(page, SORT);
  const dialog = await openTool(page, "Solve");
  await choose(dialog, "Input", "operator.1.rows");
  await choose(dialog, "Find", "the most");
  await choose(dialog, "Goal", "The workload fits");
  await expect(dialog.getByRole("row", { name: /Just misses/ })).toContainText("3,693");

  await press(dialog, "Use 3,692");
  await expect(field(page, "operator.1.rows")).toHaveValue("3,692");
  await expect(verdict(page)).toContainText(/^Fits/);
});

test("a question that has no answer with the settings as they are has one when they may change", async ({ page }) => {
  // No heap makes up for a quota that is too small.
  await open(page, SORT);
  const dialog = await openTool(page, "Solve");
  await choose(dialog, "Input", "heap");
  await choose(dialog, "Find", "the least");
  await choose(dialog, "Goal", "The workload fits");
  await expect(dialog.getByRole("status")).toContainText("No answer");

  await dialog.getByLabel("Let the other settings change").check();
  await expect(dialog).toContainText("queryMemoryQuota=");
  await dialog.getByRole("button", { name: /^Use/ }).last().click();
  await expect(verdict(page)).toContainText(/^Fits/);
});

test("a bad target and a goal out of reach are each said so", async ({ page }) => {
  await open(page, SORT);
  const dialog = await openTool(page, "Solve");
  await choose(dialog, "Input", "concurrency");
  await choose(dialog, "Goal", "operator.1.max_rows");
  await choose(dialog, "Bound", "at least");

  await dialog.getByLabel("Target").fill("plenty");
  await expect(dialog.getByRole("alert")).toContainText("Enter a whole number");
  await dialog.getByLabel("Target").fill("5k");
  await expect(dialog.getByRole("status")).toContainText("No answer");
});

test("Explore shades what does not fit, and a click moves the input", async ({ page }) => {
  await open(page, SORT);
  const dialog = await openTool(page, "Explore");
  await choose(dialog, "Figure", "query_memory");
  await choose(dialog, "Input", "operator.1.rows");
  await dialog.getByLabel("From").fill("2000");
  await dialog.getByRole("textbox", { name: "To" }).fill("4k");
  await expect(dialog).toContainText("the workload fits from 2,000 to 3,690.");
  await expect(dialog.locator("path.area.over")).toHaveCount(1);

  await dialog.getByRole("img").first().click();
  await expect(field(page, "operator.1.rows")).toHaveValue("3,000");
  await expect(dialog.locator(".outcome")).toContainText(/^Fits/);
});

test("a pinned scenario is compared, travels in the link, and can be swapped and unpinned", async ({ page }) => {
  await open(page, SORT);
  await press(await openTool(page, "Compare"), "Pin this scenario");
  await field(page, "queryMemoryQuota").fill("2m");
  await expect(page).toHaveURL(/&queryMemoryQuota=2M.*&pinned\.queryMemoryQuota=1M/);
  await page.reload();
  await whenLive(page);

  const dialog = await openTool(page, /^Compare/);
  const rows = dialog.getByRole("row", { name: /max_rows/ }).getByRole("cell");
  await expect(rows).toHaveText(["3,692", "7,384", "+3,692 (+100%)"]);
  await expect(dialog.getByRole("row", { name: /^Heap heap/ })).toHaveCount(0);
  await dialog.getByLabel("Show what is the same").check();
  await expect(dialog.getByRole("row", { name: /^Heap heap/ })).toHaveCount(1);

  await press(dialog, "Swap");
  await expect(rows).toHaveText(["7,384", "3,692", "−3,692 (−50%)"]);
  await press(dialog, "Unpin");
  await expect(page).not.toHaveURL(/pinned/);
});

test("a report downloads with a name as it was typed, and a link back", async ({ page, site }) => {
  const name = "<b>r&d</b>|'x'";
  await open(page, `singlestore/#pool.1.name=${encodeURIComponent(name)}`);
  const dialog = await openTool(page, "Export");
  await dialog.getByRole("radio", { name: "Markdown" }).check();
  await expect(dialog.locator("pre")).toContainText(`(<${site}singlestore/#v=1&`);

  await dialog.getByRole("radio", { name: "JSON" }).check();
  const [download] = await Promise.all([page.waitForEvent("download"), dialog.getByText("Download").click()]);
  expect(download.suggestedFilename()).toBe("singlestore-sizing.json");
  expect(JSON.parse(readFileSync(await download.path(), "utf8")).inputs["pool.1.name"]).toBe(name);
  await expect(dialog.locator("b")).toHaveCount(0);
});

test("the printed page has the results and every changed input, and no controls", async ({ page }) => {
  await open(page, `${SORT}&compressed_oops=false`);
  await openTool(page, "Export");
  await page.emulateMedia({ media: "print", colorScheme: "dark" });

  for (const shown of [verdict(page), field(page, "heap"), field(page, "compressed_oops")]) await expect(shown).toBeVisible();
  await expect(field(page, "compact_headers")).toBeHidden();
  await expect(page.locator("button:visible, [type=range]:visible, dialog:visible")).toHaveCount(0);
  await expect(page.locator("html")).toHaveCSS("background-color", "rgb(255, 255, 255)");
});

test("a dialog says when a field's text is not reflected", async ({ page }) => {
  await open(page, SORT);
  await field(page, "heap").fill("lots");

  await expect(await openTool(page, "Export")).toContainText("does not reflect what is typed in “Heap”");
});

test("settings are recommended, applied and copied by keyboard alone", async ({ page }) => {
  const activate = async (name) => {
    const button = page.getByRole("button", { name }).first();
    await button.waitFor();
    const isBehind = await button.evaluate((node) => node.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_FOLLOWING);
    for (let tabs = 0; tabs < 40 && !(await button.evaluate((node) => node === document.activeElement)); tabs++) {
      await page.keyboard.press(isBehind ? "Shift+Tab" : "Tab");
    }
    await page.keyboard.press("Enter");
  };
  await open(page, SORT);
  for (const name of [/^Recommend$/, "Apply these settings", /^Export$/, /^Copy/]) await activate(name);

  await expect.poll(() => clipboard(page)).toMatch(FAILING.ignite[1]);
});

for (const [colorScheme, width] of ["light", "dark"].flatMap((scheme) => [[scheme, 360], [scheme, 1440]])) {
  test(`every dialog is accessible and fits: ${colorScheme}, ${width} px`, async ({ page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await open(page, "drill/#cores=4&direct_memory=8G&concurrency=8&hash_joins=2&locked=heap&pinned.cores=8");
    const shown = { Recommend: "table", Solve: "table", Explore: "figure", Compare: "table", Export: "pre" };
    for (const [tool, content] of Object.entries(shown)) {
      const dialog = await openTool(page, new RegExp(`^${tool}`));
      await expect(dialog.locator(content).first()).toBeVisible();
      await expectAccessible(page);
      expect(await dialog.evaluate((node) => node.scrollWidth - node.clientWidth)).toBe(0);
      await page.keyboard.press("Escape");
    }
  });
}
