import { execFileSync } from "node:child_process";

import { expect, expectFigure, field, figure, open, readLines, SHEETS, slider, test, verdict } from "./site.js";

const GIB = 2 ** 30;

for (const { name, sheet, inputs, expect: figures } of readLines("tests/cases.jsonl")) {
  test(`a link and the menu both open: ${name}`, async ({ page }) => {
    const expectFigures = async () => {
      for (const [id, value] of Object.entries(figures)) await expectFigure(page, id, value);
    };
    await open(page, `${sheet}/#${new URLSearchParams(inputs)}`);
    await expectFigures();
    await expect(page.getByRole("alert")).toHaveCount(0);

    await page.goto("about:blank");
    await open(page, `${sheet}/`);
    await page.getByRole("button", { name: "Examples" }).click();
    await page.getByRole("button", { name, exact: true }).click();
    await expectFigures();
  });
}

for (const sheet of SHEETS) {
  test(`${sheet} opens with a verdict, key figures, their working and charts`, async ({ page }) => {
    await open(page, `${sheet}/`);
    await expect(verdict(page)).toHaveText(/^Fits.*: .+\.$/);
    await expect(page.locator(".key-figures [data-figure]")).toHaveCount(4);
    await expect(page.getByRole("img").first()).toBeInViewport();
    expect(await page.getByRole("img").count()).toBeGreaterThanOrEqual(2);

    const first = page.locator("[data-figure]").first();
    await first.locator("summary").click();
    await expect(first.locator(".formula")).toHaveText(/ = \d/);
  });

  test(`${sheet} gives each figure the basis that the command line gives it`, async ({ page }) => {
    await open(page, `${sheet}/`);
    await page.waitForURL(/#v=1/);
    const pairs = [...new URLSearchParams(new URL(page.url()).hash.slice(1))].map((pair) => pair.join("="));
    const printed = execFileSync("target/release/headroom", ["calc", sheet, ...pairs, "--json"], { encoding: "utf8" });
    for (const [id, { basis }] of Object.entries(JSON.parse(printed).figures)) {
      await expect(figure(page, id).locator(".basis"), id).toHaveText(basis);
    }
  });

  test(`${sheet} shows real numbers at both ends of every slider`, async ({ page }) => {
    await open(page, `${sheet}/`);
    const oddities = await page.evaluate(async () => {
      const found = [];
      for (const { id, max } of document.querySelectorAll("[type=range]")) {
        for (const position of [max, "0"]) {
          Object.assign(document.getElementById(id) ?? new EventTarget(), { value: position }).dispatchEvent(new Event("input"));
          await new Promise((resolve) => setTimeout(resolve));
          if (/\bNaN\b|\binf\b|Infinity|\{\}/.test(document.querySelector("main").innerHTML)) found.push(`${id} at ${position}`);
        }
      }
      return found;
    });
    expect(oddities).toEqual([]);
    await expect(page.locator("[aria-invalid]")).toHaveCount(0);
  });
}

test("dragging a slider changes the figures, the chart and the verdict as it moves", async ({ page }) => {
  await open(page, "drill/#cores=4&direct_memory=8G&concurrency=1&hash_joins=2");
  const chart = page.getByRole("img").first();
  const before = await chart.getAttribute("aria-label");
  const { x, y, width, height } = await slider(page, "concurrency").boundingBox();
  await expect(verdict(page)).toContainText("Fits");

  await page.mouse.move(x + 8, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.98, y + height / 2, { steps: 10 });
  await expect(verdict(page)).toContainText("Does not fit");
  await expect(chart).not.toHaveAttribute("aria-label", before);
  await page.mouse.up();

  const concurrency = Number((await field(page, "concurrency").inputValue()).replace(",", ""));
  await expectFigure(page, "percent_for_target", 0.5 / concurrency);
  await expect(page.locator(".verdict [role=status]")).toContainText(`Does not fit: ${concurrency.toLocaleString("en")} queries`);
});

test("a figure that is out of sight follows each single step at once, and a drag when it pauses or ends", async ({ page }) => {
  await page.clock.install({ time: 0 });
  await open(page, "drill/#concurrency=1");
  await expect(figure(page, "percent_for_target")).not.toBeInViewport();
  await page.clock.pauseAt(3_600_000);
  const control = slider(page, "concurrency");
  const moveTo = async (concurrency) => {
    await control.evaluate((range) => range.stepUp());
    await control.dispatchEvent("input");
    await expect(field(page, "concurrency")).toHaveValue(String(concurrency));
  };

  await moveTo(2);
  await expectFigure(page, "percent_for_target", 0.5 / 2);
  await moveTo(3);
  await control.dispatchEvent("change");
  await expectFigure(page, "percent_for_target", 0.5 / 3);
  await moveTo(4);
  await moveTo(5);
  await page.clock.runFor(1000);
  await expectFigure(page, "percent_for_target", 0.5 / 5);
});

test("each chart in sight follows a drag within a few moves", async ({ page }) => {
  await page.setViewportSize({ width: 1440, height: 1600 });
  await page.clock.install({ time: 0 });
  await open(page, "drill/");
  await page.clock.pauseAt(3_600_000);
  const control = slider(page, "direct_memory");
  const words = () => page.locator(".chart > svg").evaluateAll((charts) => charts.map((chart) => chart.ariaLabel));
  const moveBy = async (stops) => {
    for (let move = 0; move < stops; move++) {
      await control.evaluate((range) => range.stepDown());
      await control.dispatchEvent("input");
    }
    return words();
  };

  const [before, during] = [await moveBy(1), await moveBy(8)];
  await control.dispatchEvent("change");
  const changed = (charts) => charts.map((chart, position) => chart !== before[position]);
  const after = await words();
  expect(during[0]).toBe(after[0]);
  expect(changed(during).slice(0, 3)).toEqual(changed(after).slice(0, 3));
  expect(changed(after).filter(Boolean).length).toBeGreaterThan(1);
});

test("a field takes its own unit, any other, and values beyond its slider", async ({ page }) => {
  await open(page, "drill/#v=1");
  for (const [typed, direct] of [["100", 100 * GIB], ["102400m", 100 * GIB], ["10 TiB", 10240 * GIB]]) {
    await field(page, "direct_memory").fill(typed);
    await expectFigure(page, "query_memory", direct / 20);
    await expect(field(page, "direct_memory")).toHaveValue(typed);
  }
  await page.getByRole("button", { name: "Reset Direct memory" }).click();
  await expectFigure(page, "query_memory", 2 * GIB);
});

for (const typed of ["", "many", "1e99", "4097", "-3", "1,5", "<b>4</b>"]) {
  test(`“${typed}” cores is refused at the field, and stays there`, async ({ page }) => {
    await open(page, "drill/#cores=16");
    await field(page, "cores").fill(typed);
    await field(page, "nodes").fill("2");

    await expect(field(page, "cores")).toHaveValue(typed);
    await expect(field(page, "cores")).toHaveAccessibleDescription(/Enter a whole number from 1 to 4,096/);
    await expect(verdict(page)).toHaveText(/^Out of date: .*Cores/);
    await expectFigure(page, "width_per_query", 22);

    await field(page, "cores").fill("8");
    await expect(verdict(page)).not.toContainText("Out of date");
    await expectFigure(page, "width_per_query", 12);
  });
}

test("the keyboard alone reaches a slider, moves it, and reads a chart", async ({ page }) => {
  await open(page, "drill/#cores=4&hash_joins=1");
  const tabTo = async (target) => {
    for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
      expect(presses).toBeLessThan(60);
      await page.keyboard.press("Tab");
    }
    await expect(target).toHaveCSS("outline-style", "solid");
  };

  await tabTo(page.getByRole("img").first());
  const readout = page.locator(".readout").first();
  await expect(readout).toHaveText(/: [\d.]+ [MG]iB$/);
  expect(await page.getByRole("img").first().getAttribute("aria-label")).toContain(await readout.textContent());

  await tabTo(slider(page, "cores"));
  await page.keyboard.press("ArrowRight");
  await expect(field(page, "cores")).toHaveValue("5");
  await expectFigure(page, "width_per_node", 4);

  await tabTo(field(page, "host_memory"));
  await page.keyboard.type("64");
  await expect(slider(page, "host_memory")).toHaveAttribute("aria-valuetext", "64 GiB");
});

test("a fix is one click, and can be undone", async ({ page }) => {
  await open(page, "ignite/#heap=2G&queryMemoryQuota=1m&operator.1.rows=5000");
  await expect(verdict(page)).toContainText("Does not fit");
  await page.getByRole("button", { name: "Fix it" }).click();
  await expect(verdict(page)).toContainText("Fits");
  await expect(field(page, "operator.1.rows")).toHaveValue("5,000");

  await page.getByRole("button", { name: "Undo" }).click();
  await expectFigure(page, "operator.1.max_rows", 3692);
});

test("advice leaves a locked setting alone", async ({ page }) => {
  await open(page, "ignite/#heap=2G&queryMemoryQuota=1m&operator.1.rows=5000");
  await page.getByRole("button", { name: "Keep advice from changing Query quota" }).click();
  await expect(page).toHaveURL(/locked=queryMemoryQuota/);
  await expect(page.locator(".verdict").getByRole("button")).toHaveText("See options");
});

test("the slider in use marks the range that fits", async ({ page }) => {
  await open(page, "ignite/#heap=8G&queryMemoryQuota=1G&globalMemoryQuota=3m&concurrency=1&operator.1.rows=5000");
  await slider(page, "concurrency").focus();
  // 1.38 MiB each in 3 MiB: the stops 1 and 2.
  await expect(page.locator(".slider path")).toHaveAttribute("d", /^(M[^M]+){2}$/);
});

test("items of a group can be added, chosen from lists and removed", async ({ page }) => {
  await open(page, "ignite/#operator.1.rows=1000");
  await page.getByRole("button", { name: "Add operator" }).click();
  await field(page, "operator.2.columns").fill("INT");
  await field(page, "operator.2.kind").selectOption("hash_join");
  await expectFigure(page, "operator.2.row_size", 40);

  await page.getByRole("button", { name: "Remove operator 1" }).click();
  await expectFigure(page, "operator.1.row_size", 40);
  await expect(field(page, "operator.1.kind")).toHaveValue("hash_join");
  await expect(figure(page, "operator.2.row_size")).toHaveCount(0);

  await field(page, "operator.1.kind").selectOption("spool");
  await page.getByRole("button", { name: "Reset Step that holds rows" }).click();
  await expect(field(page, "operator.1.kind")).toHaveValue("sort");
});
