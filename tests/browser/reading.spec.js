// The page can be read and reached: nothing is cut off, and nothing covers anything else.
import { expect, field, figure, open, openTool, press, SHEETS, SORT, test } from "./site.js";

const BILLIONS = "ignite/#heap=900G&queryMemoryQuota=500G&globalMemoryQuota=800G&operator.1.rows=9000m&operator.1.columns=INT";
const repeat = (count, pairs) => Array.from({ length: count }, (_, position) => pairs(position + 1)).join("&");

/** Runs in the page. */
function crowdedLabels() {
  const faults = [];
  for (const chart of document.querySelectorAll(".chart")) {
    const frame = chart.getBoundingClientRect();
    const labels = [...chart.querySelectorAll("text")].map((text) => [text.textContent, text.getBoundingClientRect()]);
    labels.filter(([, box]) => box.width > 0).forEach(([words, box], position, shown) => {
      if (box.left < frame.left || box.right > frame.right) faults.push(`“${words}” is cut off`);
      for (const [other, { left, right, top, bottom }] of shown.slice(position + 1)) {
        const shared = Math.min(box.bottom, bottom) - Math.max(box.top, top);
        if (box.left < right && left < box.right && shared > box.height / 3) faults.push(`“${words}” covers “${other}”`);
      }
    });
  }
  return faults;
}

const cutOff = (parts) =>
  parts.evaluateAll((all) =>
    all.filter((one) => one.scrollWidth > one.clientWidth + 1 || one.scrollHeight > one.clientHeight + 4).map((one) => one.textContent));

for (const sheet of SHEETS) {
  test(`no label, verdict or key figure of a ${sheet} example is cut off or covered`, async ({ page }) => {
    test.slow();
    await open(page, `${sheet}/`);
    const faults = new Set();
    for (const example of await page.locator("#examples button").all()) {
      await example.dispatchEvent("click");
      for (const width of [360, 900, 1100]) {
        await page.setViewportSize({ width, height: 800 });
        const parts = page.locator(".verdict, .key-figures summary > *");
        for (const fault of [...(await page.evaluate(crowdedLabels)), ...(await cutOff(parts))]) faults.add(`${width}: ${fault}`);
      }
    }
    expect([...faults]).toEqual([]);
  });

  test(`${sheet} has its findings before its further charts, and links to the manual`, async ({ page }) => {
    await open(page, `${sheet}/`);
    const order = await page.locator(".chart, .findings").evaluateAll((parts) => parts.map((part) => part.className));
    expect(order.slice(0, 3)).toEqual(["chart", "findings", "chart"]);

    for (const address of await page.locator(".calculator a").evaluateAll((links) => [...new Set(links.map((link) => link.href))])) {
      const [path, id] = address.split("#");
      const response = await page.request.get(path);
      expect(response.ok(), path).toBe(true);
      if (id) expect(await response.text(), address).toContain(`id="${id}"`);
    }
  });
}

test("billions of rows fit the key figures and the axes", async ({ page }) => {
  await open(page, BILLIONS);
  for (const width of [360, 900, 1000]) {
    await page.setViewportSize({ width, height: 800 });
    expect(await page.evaluate(crowdedLabels)).toEqual([]);
    expect(await cutOff(page.locator(".verdict, .key-figures summary > *"))).toEqual([]);
  }
});

test("a field shows its key and default only while it has the focus", async ({ page }) => {
  await open(page, SORT);
  await expect(page.locator(".origin:visible")).toHaveCount(0);
  await field(page, "queryMemoryQuota").focus();
  await expect(page.locator(".origin:visible")).toHaveText(/^queryMemoryQuota · default .+, written 0$/);
});

test("an opened key figure closes on Esc, and on a click outside", async ({ page }) => {
  await open(page, SORT);
  const card = page.locator(".key-figures details").first();
  for (const leave of [() => page.keyboard.press("Escape"), () => page.getByRole("heading", { level: 1 }).click()]) {
    await card.locator("summary").click();
    await card.locator(".formula").click();
    await expect(card.locator(".formula")).toBeVisible();
    await leave();
    await expect(card.locator(".formula")).toBeHidden();
  }
});

test("a printed page has long columns and exact quotas in full", async ({ page }) => {
  const columns = "INT, VARCHAR(100), DECIMAL(18,2), TIMESTAMP, BIGINT, VARCHAR(2000), DOUBLE, BOOLEAN, UUID";
  await open(page, `ignite/#queryMemoryQuota=10312577001B&operator.1.columns=${encodeURIComponent(columns)}`);
  await page.setViewportSize({ width: 720, height: 1000 });
  await page.emulateMedia({ media: "print" });
  await expect(page.getByText(columns, { exact: true })).toBeVisible();
  expect(await cutOff(page.locator(".form :is(.printed, [type=text]):visible"))).toEqual([]);
});

test("a notice with code is one paragraph in a dialog", async ({ page }) => {
  await open(page, `${SORT}&typo=1`);
  await expect((await openTool(page, "Recommend")).getByText("is not an input").locator("code")).toHaveCSS("display", "inline");
});

test("with large text on a phone, a dialog's Close is on the screen", async ({ page }) => {
  await page.setViewportSize({ width: 180, height: 370 });
  await open(page, SORT);
  await expect((await openTool(page, "Paste")).getByRole("button", { name: "Close" })).toBeInViewport({ ratio: 1 });
});

test("one added class is a few rows in Compare", async ({ page }) => {
  await open(page, "drill/");
  await press(await openTool(page, "Compare"), "Pin this scenario");
  await press(page, "Add query class");
  const inputs = (await openTool(page, "Compare")).getByRole("table").first();
  await expect(inputs.getByRole("row")).toHaveCount(2);
  await expect(inputs).toContainText("query class 2");
});

test("colours are set where `light-dark()` is unknown", async ({ page }) => {
  await page.route("**/drill/", async (route) => {
    const body = await (await route.fetch()).text();
    const withoutPolicy = body.replace(/<meta http-equiv="Content-Security-Policy"[^>]*>/, "");
    await route.fulfill({ contentType: "text/html", body: withoutPolicy.replaceAll("light-dark(", "unknown(") });
  });
  await open(page, "drill/");
  await expect(page.locator(".verdict strong")).toHaveCSS("color", "rgb(18, 105, 61)");
  await expect(page.locator(".area.s0").first()).toHaveCSS("fill", "rgb(0, 114, 178)");
});

test("the largest scenario renders few fields, has every figure, and unfolds on demand", async ({ page }) => {
  test.slow();
  const operators = (prefix) => repeat(64, (operator) => `${prefix}operator.${operator}.rows=${operator}`);
  await open(page, `ignite/#heap=64G&${repeat(64, (item) => operators(item === 1 ? "" : `class.${item}.`))}`);
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect(await page.locator(".field").count()).toBeLessThan(400);
  await expect(figure(page, "class.64.operator.64.row_size")).toHaveAttribute("data-value", /^\d+$/);

  const last = page.locator(".item", { has: page.getByRole("button", { name: "Remove query class 64" }) });
  await last.locator("summary").first().click();
  await expect(field(page, "class.64.operator.2.rows")).toHaveValue("2");
});
