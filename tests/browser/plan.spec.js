// Planning a cluster.
import { expect, expectAccessible, field, open, openTool, test, verdict, whenLive } from "./site.js";

const WORKLOAD = "singlestore/#v=1&rowstore_data=1T&concurrency=40&broadcasts=0&reshuffles=1&memory_per_query=64M";
const PRICES = "Preisliste;;;\nName;Cores;Memory;Price\ntiny;2;1;9,90 €\n<b>mid</b>;16;128;410,00 €\nbig;32;256;1.190,00 €\n";

const rows = (dialog) => dialog.locator(".plan[aria-busy=false] .options tbody tr");
const nodesOf = async (row) => Number((await row.locator("th").textContent()).split(" ")[0]);

async function usePrices(dialog, table) {
  await dialog.locator(".machines summary").click();
  const box = dialog.getByRole("textbox", { name: "Machines" });
  await expect(box).toHaveValue(/^name,cores/);
  await box.fill(table);
  await dialog.getByRole("button", { name: "Use this list" }).click();
}

test("an option opens as a scenario that fits, and no smaller cluster does", async ({ page }) => {
  await open(page, WORKLOAD);
  const dialog = await openTool(page, "Plan");
  await expect(dialog.locator(".headline")).toContainText("The smallest cluster is");
  await expect(dialog.locator("[data-chart=plan]")).toBeVisible();
  await expectAccessible(page);
  const nodes = await nodesOf(rows(dialog).first());

  await rows(dialog).first().getByRole("button", { name: /^Open/ }).click();
  await expect(field(page, "leaves")).toHaveValue(String(nodes));
  await expect(verdict(page).first()).toContainText(/^Fits/);
  await field(page, "leaves").fill(String(nodes - 2));
  await expect(verdict(page).first()).toContainText("Does not fit");
});

test("a pasted price list ranks by cost, stays text and survives a reload", async ({ page }) => {
  await open(page, WORKLOAD);
  let dialog = await openTool(page, "Plan");
  await usePrices(dialog, PRICES);
  await expect(dialog.locator(".headline")).toContainText(/cheapest cluster is \d+ × <b>mid<\/b>, for €/);
  const cost = (await nodesOf(rows(dialog).first())) * 410;
  await expect(rows(dialog).first().locator(".cost")).toHaveText(`€${cost.toLocaleString("en")}`);
  await expect(dialog.locator(".ruled-out")).toContainText("tiny");

  await rows(dialog).first().getByRole("button", { name: /^Open/ }).click();
  await expect(page).toHaveURL(/machines=.*big/);
  await page.reload();
  await whenLive(page);
  dialog = await openTool(page, "Plan");
  await expect(rows(dialog)).toHaveCount(2);
  await dialog.getByText("Report for a ticket").click();
  await expect(dialog.locator("pre")).toContainText("### Assumptions");
});

test("a faulty list names its line and stays in the box", async ({ page }) => {
  await open(page, WORKLOAD);
  const dialog = await openTool(page, "Plan");
  await usePrices(dialog, "name;cores;memory\na;four;16");
  await expect(dialog.getByRole("alert")).toContainText("Line 2");
  await expect(dialog.getByRole("textbox", { name: "Machines" })).toHaveValue("name;cores;memory\na;four;16");

  await dialog.getByLabel("Open a price list").setInputFiles({ name: "p.csv", mimeType: "text/csv", buffer: Buffer.from(`\ufeff${PRICES}`, "utf16le") });
  await expect(dialog.locator(".headline")).toContainText("cheapest");
});

test("growth asks for more nodes, and two options can be compared", async ({ page }) => {
  await open(page, WORKLOAD);
  const dialog = await openTool(page, "Plan");
  await usePrices(dialog, PRICES);
  await expect(dialog.locator(".headline")).toContainText("cheapest");
  const today = await nodesOf(rows(dialog).first());
  for (const [name, value] of [["Data growth in a year", "100%"], ["Months ahead", "12"]]) {
    await dialog.getByRole("textbox", { name }).fill(value);
    await page.keyboard.press("Tab");
  }
  await expect(dialog.locator(".assumptions")).toContainText("100% a year");
  expect(await nodesOf(rows(dialog).first())).toBeGreaterThan(today * 1.5);

  for (const position of [0, 1]) await rows(dialog).nth(position).getByRole("checkbox").check();
  await expect(dialog.locator(".compared")).toContainText("host_memory");
});

test("a blank sheet is asked for its workload", async ({ page }) => {
  await open(page, "singlestore/#v=1");
  const dialog = await openTool(page, "Plan");
  await expect(dialog.locator(".outcome")).toContainText("Cannot tell yet");
  await expect(dialog.locator(".needed")).toContainText("Queries at once");
});

test("the first screen says whether a node may be lost, and when growth reaches a limit", async ({ page }) => {
  const cluster = `${WORKLOAD}&aggregators=2&leaves=16&partitions=64&host_memory=256G&redundancy_level=`;
  await open(page, `${cluster}1`);
  await expect(page.getByText("It does not survive losing a node.")).toBeInViewport();
  await page.goto(`${cluster}2&growth=0.5`);
  await expect(page.getByText(/the first limit is reached in month \d+/)).toBeInViewport();
  await expect(page.locator("[data-chart=growth]")).toBeAttached();
});
