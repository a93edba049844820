// What is known: placeholders, the example, pasted errors, and advice that waits for its inputs.
import { expect, expectAccessible, field, open, openTool, press, SHEETS, slider, test, verdict, whenLive } from "./site.js";

const QUOTA_ERROR = "ignite/#error.query_quota_error=&heap=8G";
const needed = (scope) => scope.locator(".needed li");
const origin = (page, key) => page.locator(".field", { has: field(page, key) });

for (const sheet of SHEETS) {
  test(`${sheet} starts blank, cannot tell yet, and leads to each input that it needs`, async ({ page }) => {
    await open(page, `${sheet}/`);
    await press(page, "Start blank");
    await expect(verdict(page)).toContainText("Cannot tell yet");
    await expect(page).toHaveURL(/#v=1$/);
    await expect(page.locator(".key-figures [data-placeholder]").first()).toContainText("placeholder");
    await expectAccessible(page);

    const inputs = await needed(page).all();
    expect(inputs.length).toBeGreaterThan(1);
    for (const input of inputs) {
      await expect(input.locator("span"), "how to find it").not.toBeEmpty();
      await input.getByRole("button").click();
      await expect(page.locator('[data-origin="needed"] :focus')).toBeInViewport();
      await expect(page.locator("[type=text]:focus, select:focus")).toHaveValue("");
    }
  });

  test(`${sheet}'s example is labelled and listed until it is kept or cleared`, async ({ page }) => {
    await open(page, `${sheet}/`);
    await expect(page).toHaveURL(/example=/);
    const keys = new URLSearchParams(new URL(page.url()).hash.slice(1)).get("example").split(" ");
    await page.locator(".example summary").click();
    await expect(page.locator(".example li:visible")).toHaveCount(keys.length);
    await expect(await openTool(page, "Export")).toContainText("the example’s values, not yours");
    await page.keyboard.press("Escape");

    await press(page, "Keep the example’s values");
    await expect(page.locator(".example")).toHaveCount(0);
    await expect(verdict(page)).toContainText(/^Fits/);
    await press(page, "Undo");
    await press(page, "Clear the example’s values");
    await expect(verdict(page)).toContainText("Cannot tell yet");
  });
}

test("a value that is changed in the example is the user's, and outlasts its clearing", async ({ page }) => {
  await open(page, "drill/");
  await field(page, "cores").fill("12");
  await expect(verdict(page)).toContainText(/^Fits/);
  await expect(origin(page, "nodes")).toContainText("example");
  await expect(origin(page, "cores")).not.toContainText("example");

  await press(page, "Clear the example’s values");
  await expect(page).toHaveURL(/#v=1&cores=12$/);
});

test("a placeholder is not the field's value until it is confirmed", async ({ page }) => {
  await open(page, "drill/#direct_memory=64G&concurrency=2&hash_joins=1");
  await expect(verdict(page)).toContainText(/^Cannot tell yet.*Cores/);
  await expect(field(page, "cores")).toHaveValue("");
  await slider(page, "concurrency").focus();
  await expect(page.locator(".slider .unknown")).toHaveCount(1);
  await expect(page.locator(".slider .fits")).toHaveCount(0);

  await press(page, /^Confirm 4 for Cores/);
  await expect(field(page, "cores")).toHaveValue("4");
  await expect(verdict(page)).toContainText(/^Fits/);
});

test("a pasted error is the verdict through a reload and Share, until it is dismissed", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page, "ignite/");
  const dialog = await openTool(page, "Paste");
  await dialog.getByRole("textbox").fill("org.apache.ignite.IgniteException: Query quota exceeded");
  await press(dialog, /^Apply/);
  await expect(verdict(page)).toContainText(/^Does not fit.*quota/);
  await expect(needed(page).filter({ hasText: /quota/i })).toHaveCount(1);
  const said = await verdict(page).textContent();

  await page.reload();
  await whenLive(page);
  await press(page, "Share");
  await expect(page.getByText("Link copied")).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.goto("about:blank");
  await open(page, link);
  await expect(verdict(page)).toHaveText(said);

  await press(page.locator(".verdict"), "Dismiss the pasted error");
  await expect(verdict(page)).toContainText("Cannot tell yet");
  await press(page, "Undo");
  await expect(verdict(page)).toHaveText(said);
});

test("the limit that is typed after an error is the one that ran out, digit by digit too", async ({ page }) => {
  await open(page, QUOTA_ERROR);
  const finding = page.locator('[data-finding="query_quota_error"]');
  await expect(finding).toContainText("For a fix, give");

  await field(page, "queryMemoryQuota").pressSequentially("512m", { delay: 200 });
  await page.keyboard.press("Enter");
  await expect(finding).toHaveAttribute("data-severity", "error");
  await press(page, "Fix it");
  await expect(finding).toHaveAttribute("data-severity", "note");
  await expect(slider(page, "queryMemoryQuota")).toHaveAttribute("aria-valuetext", "1 GiB");
});

test("Recommend, Solve, Explore and Export say what they need, and lead to it", async ({ page }) => {
  await open(page, "drill/#v=1&nodes=4");
  for (const tool of ["Recommend", "Solve", "Explore", "Export"]) {
    const dialog = await openTool(page, tool);
    await expect(dialog.locator("[data-verdict]").first()).toHaveAttribute("data-verdict", "unknown");
    await press(dialog, "Enter “Queries at once”");
    await expect(field(page, "concurrency")).toBeFocused();
  }
});

test("a setting that came with the link has a way back, and one that is first typed has none", async ({ page }) => {
  await open(page, "ignite/#heap=8G&queryMemoryQuota=1G&operator.1.rows=5000");
  await field(page, "queryMemoryQuota").pressSequentially("0");
  await field(page, "queryMemoryQuota").fill("2g");
  for (const typed of ["3g", "4g"]) {
    await field(page, "globalMemoryQuota").fill(typed);
    await page.keyboard.press("Enter");
  }
  await expect(page).toHaveURL(/globalMemoryQuota=4G.*&was\.queryMemoryQuota=1G$/);
  await expect(page).not.toHaveURL(/was\.globalMemoryQuota/);

  const dialog = await openTool(page, "Export");
  await expect(dialog.locator("pre").first()).toContainText(`"queryMemoryQuota" value="${2 * 2 ** 30}"`);
  await expect(dialog.locator(".way-back pre")).toContainText(`"queryMemoryQuota" value="${2 ** 30}"`);
});

test("a trade-off is taken only by its name", async ({ page }) => {
  await open(page, "singlestore/#aggregators=2&leaves=10&partitions=148&reshuffles=2&concurrency=400");
  const tradeOff = page.locator(".trade-off").first();
  const name = await tradeOff.getByRole("button").textContent();
  const key = await tradeOff.locator("span code").first().textContent();
  await expect(page).not.toHaveURL(new RegExp(key));

  await tradeOff.getByRole("button").click();
  await expect(page).toHaveURL(new RegExp(`&${key}=`));
  await expect(page.locator(".latest")).toHaveText(`${name}.`);
});

test("a lock on a proposed pool holds, and adds no pool", async ({ page }) => {
  const classes = "concurrency=8&reshuffles=1&class.2.concurrency=2&class.2.reshuffles=2";
  await open(page, `singlestore/#aggregators=4&leaves=4&partitions=32&maximum_memory=100G&${classes}`);
  const dialog = await openTool(page, "Recommend");
  const rows = dialog.getByRole("row", { name: /pool\.\d\.name/ });
  await expect(rows).toHaveCount(2);
  await press(rows.first(), /^Keep/);

  await expect(page).toHaveURL(/locked=/);
  await expect(page).not.toHaveURL(/pool\.\d/);
  await expect.poll(() => rows.count()).toBeLessThan(2);
});

test("a pool's queries follow it when it is renamed, and move to no other when it is removed", async ({ page }) => {
  await open(page, "singlestore/#pool.1.name=etl&pool.2.name=et&resource_pool=etl");
  await page.locator("details.section").evaluateAll((sections) => sections.forEach((section) => (section.open = true)));
  await field(page, "pool.1.name").selectText();
  await page.keyboard.type("etl2");
  await expect(page).toHaveURL(/resource_pool=etl2(&|$)/);

  await press(page, /^Remove .*pool 1/);
  await expect(page).not.toHaveURL(/[#&]resource_pool=/);
});

test("a key figure that does not apply is a dash", async ({ page }) => {
  await open(page, "drill/#cores=8&direct_memory=64G&concurrency=2&sorts=0&hash_joins=0&hash_aggregates=0");
  await expect(page.locator('.key-figures [data-figure="operator_memory"] .value')).toHaveText("–");
});
