import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { writeProfiles } from "./profiles.js";
import { expect, expectAccessible, field, open, openTool, test, verdict, whenLive } from "./site.js";

const SECRET = "hunter2";
const EXECUTOR = "build.spark.executor.memory";
const PROPERTIES = `# Сборка кубов
kylin.metadata.url=kylin@jdbc,url=jdbc:mysql://${SECRET}.example.com/kylin,password=${SECRET}
kylin.engine.spark-conf.spark.executor.memory=6G
kylin.engine.spark-conf.spark.executor.cores=${SECRET}
`;

const sample = (path) => readFileSync(`tests/engines/${path}`, "utf8");
const box = (scope) => scope.getByRole("textbox", { name: "Text to read" });
const row = (page, key) => page.locator(`[data-key="${key}"]`);
const apply = (page) => page.getByRole("dialog").getByRole("button", { name: /^Apply/ }).click();

async function paste(page, scope, text) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await box(scope).press("ControlOrMeta+V");
}

/** Drags files over the page, which on a sheet opens the dialog, and drops them. */
async function dragAndDrop(page, files, target = "dialog .paste") {
  const dataTransfer = await page.evaluateHandle((entries) => {
    const carried = new DataTransfer();
    for (const [name, bytes] of entries) carried.items.add(new File([new Uint8Array(bytes)], name));
    return carried;
  }, Object.entries(files).map(([name, content]) => [name, typeof content === "number" ? content : [...content]]));
  await page.dispatchEvent("body", "dragenter", { dataTransfer });
  await expect(page.locator(target)).toBeVisible();
  await page.dispatchEvent(target, "drop", { dataTransfer });
}

test("pasted text is previewed, applied and undone in one step", async ({ page }) => {
  await open(page, `kylin/#v=1&nodes=7&${EXECUTOR}=2G`);
  await paste(page, await openTool(page, "Paste"), PROPERTIES);

  await expect(row(page, EXECUTOR).getByRole("cell")).toHaveText(["2 GiB", "6 GiB", "Pasted text, line 3: 6G"]);
  await expect(page.locator(".paste-remarks")).toContainText("line 4");
  expect(page.url()).toContain(`${EXECUTOR}=2G`);

  await apply(page);
  await expect(page).toHaveURL(/nodes=7.*executor\.memory=6G/);
  await expect(verdict(page)).toContainText("incomplete");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(page).toHaveURL(new RegExp(`#v=1&nodes=7&${EXECUTOR}=2G$`));
  await expect(verdict(page)).not.toContainText("incomplete");
});

test("the other inputs can be reset to their defaults", async ({ page }) => {
  await open(page, "kylin/#v=1&nodes=7");
  await paste(page, await openTool(page, "Paste"), PROPERTIES);
  await page.getByLabel("Reset all other inputs").check();
  await expect(page.getByText("Removed or reset").locator("..")).toContainText(/nodes/i);
  await apply(page);
  await expect(page).toHaveURL(/executor\.memory=6G/);
  expect(page.url()).not.toContain("nodes=");
});

test("the front page finds the engine, and loads the readers only then", async ({ page }) => {
  await open(page, "");
  expect(page.workers()).toEqual([]);
  await paste(page, page, sample("singlestore/samples/show_leaves.txt"));
  await page.getByRole("button", { name: "Apply to the SingleStore sheet" }).click();
  await expect(page).toHaveURL(/singlestore\//);
  await expect(field(page, "leaves")).toHaveValue("4");
});

test("dropped files combine, UTF-16 included, and open their own engine's sheet", async ({ page }) => {
  await open(page, "drill/");
  await dragAndDrop(page, {
    "kylin.properties": Buffer.from(`\ufeff${PROPERTIES.replaceAll("\n", "\r\n")}`, "utf16le"),
    "yarn-site.xml": Buffer.from(sample("kylin/samples/yarn-site.xml")),
  });
  await expect(row(page, EXECUTOR)).toContainText("kylin.properties, line 3");
  await apply(page);
  await expect(page).toHaveURL(/kylin\/#.*executor\.memory=6G/);
  await expect(field(page, "yarn.nodemanager.resource.cpu-vcores")).toHaveValue("10");
});

test("a chosen file's table and columns can be picked", async ({ page }) => {
  await open(page, "ignite/#v=1");
  const dialog = await openTool(page, "Paste");
  await dialog.getByLabel("Choose files").setInputFiles("tests/engines/ignite/samples/tables.sql");
  const table = dialog.getByRole("combobox");
  await table.selectOption(await table.getByRole("option", { name: /country/i }).textContent());
  await expect(row(page, "operator.1.columns")).toContainText("VARCHAR(60)");
  await dialog.getByRole("checkbox", { name: /^code/i }).uncheck();
  await expect(row(page, "operator.1.columns").locator(".becomes")).toHaveText("name VARCHAR(60)");
  await expect(row(page, "operator.1.columns")).toContainText("Assumed.");

  await dialog.getByRole("button", { name: "Remove tables.sql" }).click();
  await expect(table).toBeHidden();
});

test("an error message is explained, even with no engine", async ({ page }) => {
  await open(page, "");
  await box(page).fill("class org.apache.ignite.IgniteException: Query quota exceeded [quota=1048576]");
  await expect(page.locator("[data-diagnosis]")).toContainText(/1 MiB.*queryMemoryQuota/);
  await box(page).fill("java.lang.OutOfMemoryError: Java heap space");
  await expect(page.locator("[data-diagnosis]")).toContainText("-Xmx");
  await expect(page.locator(".paste-footer")).toBeHidden();
});

test("a pasted error is the verdict, through a second paste and a reload", async ({ page }) => {
  await open(page, "ignite/#v=1");
  await paste(page, await openTool(page, "Paste"), "Query quota exceeded [quota=67108864]");
  await apply(page);
  await expect(verdict(page)).toContainText("Does not fit");

  await paste(page, await openTool(page, "Paste"), "JVM_OPTS=-Xmx8g");
  await apply(page);
  await expect(page).toHaveURL(/heap=8G/);
  await page.reload();
  await whenLive(page);
  await expect(verdict(page)).toContainText(/Does not fit.*quota/);
});

test("a paste replaces the example, and adds to what the user gave", async ({ page }) => {
  await open(page, "drill/");
  await field(page, "nodes").fill("37");
  await paste(page, await openTool(page, "Paste"), "export DRILL_HEAP=6G");
  await expect(page.getByRole("dialog")).toContainText("replaces the example");
  await apply(page);
  await expect(page).toHaveURL(/nodes=37.*DRILL_HEAP=6G/);
  expect(page.url()).not.toMatch(/example=|cores=/);
});

test("the front page adds its text and dropped files to the sheet as it was left", async ({ page }) => {
  await page.setViewportSize({ width: 1440, height: 600 });
  await open(page, "kylin/#v=1&nodes=7");
  await page.getByRole("link", { name: "Headroom" }).first().click();
  await box(page).fill(`${PROPERTIES}Container killed by YARN for exceeding memory limits.`);
  await expect(page.locator(".paste-status > :first-child")).toHaveAttribute("data-diagnosis", "container_killed");
  await expect(page.locator("[data-diagnosis]")).toBeInViewport();

  await dragAndDrop(page, { "yarn-site.xml": Buffer.from(sample("kylin/samples/yarn-site.xml")) }, "body");
  await expect(row(page, "yarn.nodemanager.resource.cpu-vcores")).toBeVisible();
  await page.getByRole("button", { name: "Apply to the Kylin sheet" }).click();
  await expect(page).toHaveURL(/nodes=7/);
  await expect(page).toHaveURL(/executor\.memory=6G/);
  await expect(page).toHaveURL(/cpu-vcores=10/);
});

test("text that names no engine is asked about", async ({ page }) => {
  await open(page, "");
  await box(page).fill("CREATE TABLE t (id INT PRIMARY KEY, name VARCHAR(20));");
  await page.getByRole("group", { name: /Which is it from/ }).getByRole("button", { name: "Ignite" }).click();
  await page.getByRole("button", { name: "Apply to the Ignite sheet" }).click();
  await expect(page).toHaveURL(/ignite\/#.*VARCHAR/);
});

test("a folder of profiles becomes a workload, with progress, charts and what was left out", async ({ page }, { outputDir }) => {
  writeProfiles(outputDir, 450);
  writeFileSync(join(outputDir, "notes.txt"), "Ask before restarting.");
  await open(page, "drill/#v=1&nodes=9");
  const dialog = await openTool(page, "Paste");
  // The bar can come and go between two looks.
  const steps = await dialog.evaluateHandle((dialog) => {
    const seen = new Set();
    const note = () => dialog.querySelectorAll("progress").forEach(({ value, max }) => seen.add(`${value} of ${max}`));
    new MutationObserver(note).observe(dialog, { childList: true, subtree: true, attributes: true });
    return seen;
  });
  await dialog.getByLabel("Choose a folder").setInputFiles(outputDir);
  await expect(dialog.locator("[data-chart]")).toHaveCount(2, { timeout: 60_000 });
  expect(await steps.evaluate((seen) => [...seen])).toEqual(["200 of 451", "400 of 451"]);
  await expect(dialog).toContainText("450 files: Drill · Many profiles");
  await expect(dialog).toContainText("notes.txt: No known setting");
  await expect(dialog).toContainText("At most 12 ran at once");
  await expectAccessible(page);
  await apply(page);
  await expect(page).toHaveURL(/nodes=9.*class\.2\.concurrency=/);
});

test("Esc and a click outside keep the files and choices, which then apply to the sheet as it is", async ({ page }) => {
  await open(page, "ignite/#v=1");
  const dialog = await openTool(page, "Paste");
  await dialog.getByLabel("Choose files").setInputFiles("tests/engines/ignite/samples/tables.sql");
  const table = dialog.getByRole("combobox").first();
  const country = await table.getByRole("option", { name: /country/i }).textContent();
  await table.selectOption(country);
  await page.keyboard.press("Escape");
  await openTool(page, "Paste");
  await page.mouse.click(5, 5);
  await field(page, "heap").fill("5");

  await openTool(page, "Paste");
  await expect(table).toHaveValue(country);
  await expect(dialog.getByRole("button", { name: "Apply" })).toHaveAttribute("aria-disabled", "false");
  await apply(page);
  await expect(page).toHaveURL(/heap=5G.*code/);
});

test("text in the box survives a reload", async ({ page }) => {
  await open(page, "kylin/#v=1");
  await box(await openTool(page, "Paste")).fill(PROPERTIES);
  await page.reload();
  await expect(box(page)).toHaveValue(PROPERTIES);
  await expect(row(page, EXECUTOR)).toBeVisible();
});

test("text in a closed box survives a reload too", async ({ page }) => {
  await open(page, "kylin/#v=1");
  await box(await openTool(page, "Paste")).fill(PROPERTIES);
  await page.keyboard.press("Escape");
  await page.reload();
  await expect(box(await openTool(page, "Paste"))).toHaveValue(PROPERTIES);
});

test("Close stays on a phone's screen with large text", async ({ page }) => {
  await page.setViewportSize({ width: 240, height: 430 });
  await open(page, "ignite/#v=1");
  const dialog = await openTool(page, "Paste");
  await box(dialog).fill(sample("ignite/samples/tables.sql"));
  await expect(dialog.getByRole("combobox").first()).toBeVisible();
  await dialog.getByText("What to paste").click();
  await expect(dialog.getByRole("group", { name: "Engine" })).toBeVisible();
  await expect(dialog.getByRole("button", { name: "Close" })).toBeInViewport({ ratio: 1 });
  expect(await dialog.evaluate((frame) => frame.scrollWidth - frame.clientWidth)).toBe(0);
});

test("a password reaches no link, storage, request, export or message", async ({ page, context }) => {
  const seen = [];
  context.on("request", (request) => seen.push(request.url(), request.postData()));
  page.on("console", (message) => seen.push(message.text()));
  await open(page, "kylin/#v=1");
  await dragAndDrop(page, { a: Buffer.from(PROPERTIES), b: Buffer.from(`<${SECRET}></a>`) });
  await expect(row(page, EXECUTOR)).toBeVisible();
  seen.push(await page.content());

  await apply(page);
  await expect(page).toHaveURL(/executor\.memory=6G/);
  const exports = await openTool(page, "Export");
  await expect(exports.locator("pre").first()).toBeVisible();
  const stored = () => JSON.stringify([{ ...sessionStorage }, history.state, document.title]);
  seen.push(page.url(), await page.content(), await page.evaluate(stored));
  seen.push(JSON.stringify(await context.storageState({ indexedDB: true })));
  expect(seen.join("\n")).not.toContain(SECRET);
});

test("a long paste stays out of the field, and a huge file is refused", async ({ page }) => {
  await open(page, "kylin/#v=1");
  const dialog = await openTool(page, "Paste");
  await paste(page, dialog, "# comment\n".repeat(30_000) + PROPERTIES);
  await expect(row(page, EXECUTOR)).toContainText("line 30003");
  await expect(box(dialog)).toHaveValue("");

  await dragAndDrop(page, { "huge.log": 64 * 2 ** 20 + 1 });
  await expect(dialog).toContainText("huge.log: It is larger than 64 MiB");
});

test("each kind's command can be copied, and all works by keyboard", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page, "singlestore/#v=1");
  await page.getByRole("button", { name: "Paste", exact: true }).press("Enter");
  await expect(box(page)).toBeFocused();
  await page.getByRole("button", { name: "Copy the command for SHOW LEAVES" }).press("Enter");
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe("SHOW LEAVES;");

  await box(page).pressSequentially("SET GLOBAL workload_management_max_queue_depth = 7;");
  await expect(row(page, "workload_management_max_queue_depth").locator(".becomes")).toHaveText("7");
  for (let stop = 0; stop < 3; stop++) await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/max_queue_depth=7/);
});

for (const [width, colorScheme] of [[360, "light"], [360, "dark"], [1440, "light"], [1440, "dark"]]) {
  test(`the preview is accessible at ${width} px, ${colorScheme}`, async ({ page }) => {
    await page.setViewportSize({ width, height: 900 });
    await page.emulateMedia({ colorScheme });
    await open(page, "ignite/#v=1");
    const dialog = await openTool(page, "Paste");
    await box(dialog).fill(`${sample("ignite/samples/tables.sql")}\nQuery quota exceeded [quota=1048576]`);
    await expect(dialog.getByRole("combobox")).toBeVisible();
    await dialog.getByText("What to paste").click();
    await expect(dialog.getByRole("group", { name: "Engine" })).toBeVisible();
    await expectAccessible(page);
    expect(await dialog.evaluate((frame) => frame.scrollWidth - frame.clientWidth)).toBe(0);
  });
}
