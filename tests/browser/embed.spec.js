// <headroom-calculator> and its iframe, in pages that send the strict content policy.
import { readFileSync } from "node:fs";

import { WIDTH, embed, expectTheme, header, recordRequests, snippet, tags, test, wasmFiles, whenEmbedIsComplete } from "./hosts.js";
import { SHEETS, expect, expectAccessible, expectFigure, field, figure, slider, verdict, whenLive } from "./site.js";

const GIB = 2 ** 30;

const values = (locator, name) => locator.evaluateAll((all, name) => all.map((one) => one.getAttribute(name)), name);
const setAttributes = (page, attributes) =>
  embed(page).evaluate((tag, pairs) => pairs.forEach((pair) => tag.setAttribute(...pair)), Object.entries(attributes));

async function loadAll(page) {
  for (const one of await embed(page).all()) {
    await one.scrollIntoViewIfNeeded();
    await whenEmbedIsComplete(one);
    await expect(verdict(one)).toBeVisible();
  }
}

test("the documented tag shows only what was picked, and calculates", async ({ page, manual }) => {
  await manual(snippet("embedding", "The tag", "html"));
  await expect(figure(page, "query_memory")).toContainText("6.4 GiB");
  expect(await values(page.getByRole("textbox"), "name")).toEqual(["direct_memory", "cores"]);
  expect(await values(page.locator("[data-figure]"), "data-figure")).toEqual(["query_memory"]);
  expect(await values(page.locator("[data-chart]"), "data-chart")).toEqual(["query_memory"]);

  await field(page, "direct_memory").fill("8");
  await expectFigure(page, "query_memory", 2 * GIB);
});

test("an excerpt shows the inputs that its verdict lacks only when the reader asks", async ({ page, manual }) => {
  await manual(snippet("embedding", "The tag", "html"));
  await expect(verdict(page)).toContainText("Cannot tell yet");
  await page.getByRole("button", { name: "Fill in" }).click();
  for (const key of ["cores", "concurrency", "sorts"]) await field(page, key).fill("2");
  await expect(verdict(page)).toContainText(/^Fits/);
});

test("the link opens the reader's values in the full page", async ({ page, manual }) => {
  await manual(tags(WIDTH), { headers: {} });
  await field(page, "cores").fill("10");
  await expectFigure(page, "width_per_node", 7);
  const [full] = await Promise.all([page.waitForEvent("popup"), page.getByRole("link").click()]);
  await whenLive(full);
  await expect(full).toHaveURL(/\/headroom\/drill\/#v=1&cores=10$/);
  await expectFigure(full, "width_per_node", 7);
});

test("an excerpt can fix a failing scenario, and undo that", async ({ page, manual }) => {
  await manual(tags('sheet="ignite" scenario="heap=2G&queryMemoryQuota=1m&operator.1.rows=5000" inputs="operator.1.rows"'));
  await page.getByRole("button", { name: "Fix it" }).click();
  await expect(verdict(page)).toContainText(/^Fits/);
  await expect(field(page, "queryMemoryQuota"), "the setting that it changed is not hidden").toBeVisible();
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(verdict(page)).toContainText("Does not fit");
});

test("an excerpt can show its formula without a verdict, and return to the author's values", async ({ page, manual }) => {
  await manual(snippet("embedding", "In place of prose", "html"));
  await expect(page.locator(".workings")).toContainText(/16.* = 11/);
  await expect(page.locator(".verdict")).toHaveCount(0);
  await field(page, "cores").fill("10");
  await expect(page.locator(".workings")).toContainText(/10.* = 7/);
  await page.getByRole("button", { name: /^Reset/ }).last().click();
  await expect(field(page, "cores")).toHaveValue("16");
  await expectFigure(page, "width_per_node", 11);
});

test("the documented chart ids all draw", async ({ page, manual }) => {
  const scenarios = { singlestore: 'scenario="maximum_memory=64G&pool.1.name=etl&pool.1.memory_percentage=40"' };
  const table = readFileSync("docs/embedding.md", "utf8").split("| Chart ids |")[1];
  const charts = (sheet) => table.match(new RegExp(`\`${sheet}\` \\|(.*)`))[1].match(/\w+/g);
  await manual(tags(...SHEETS.map((sheet) => `sheet="${sheet}" ${scenarios[sheet] ?? ""} chart="${charts(sheet).join(" ")}"`)));
  await loadAll(page);
  expect(await values(page.locator("[data-chart]"), "data-chart")).toEqual(SHEETS.flatMap(charts));
});

test("ten embeds download each file once, keep their own values and leave the host alone", async ({ page, manual }) => {
  const requests = recordRequests(page);
  const others = [...SHEETS, ...SHEETS].map((sheet) => `sheet="${sheet}" inputs="" figures=""`);
  const address = await manual(tags(WIDTH, WIDTH, ...others));
  const markup = await page.content();
  await loadAll(page);
  await field(embed(page).first(), "cores").fill("4");
  await expectFigure(embed(page).first(), "width_per_node", 3);
  await expectFigure(embed(page).nth(1), "width_per_node", 11);

  expect(wasmFiles(requests)).toEqual(["app", ...["embed", ...SHEETS].flatMap((sheet) => [sheet, `${sheet}_full`])].sort());
  expect(requests.filter((url) => !url.startsWith(address))).toEqual([]);
  expect([page.url(), await page.content()]).toEqual([address, markup]);
  expect(await page.context().storageState({ indexedDB: true })).toEqual({ cookies: [], origins: [] });
  expect(await page.evaluate(() => [sessionStorage.length, document.adoptedStyleSheets.length])).toEqual([0, 0]);
});

test("it loads only when scrolled near, and only its own engine", async ({ page, manual }) => {
  const requests = recordRequests(page);
  await manual(tags(WIDTH), { css: "h1 { height: 4000px }" });
  await page.waitForLoadState("networkidle");
  expect(wasmFiles(requests)).toEqual([]);
  await embed(page).scrollIntoViewIfNeeded();
  await whenEmbedIsComplete(page);
  await expectFigure(page, "width_per_node", 11);
  expect(wasmFiles(requests)).toEqual(["app", "drill", "drill_full", "embed", "embed_full"]);
});

test("it follows the host's theme, however that changes, unless it has its own", async ({ page, manual }) => {
  const css = ".night { color: oklch(0.9 0 0); transition: color 0.2s } .system { color-scheme: light dark }";
  const setClass = (name) => page.evaluate((name) => (document.body.className = name), name);
  await page.emulateMedia({ colorScheme: "dark" });
  await manual(tags(WIDTH, `${WIDTH} theme="light"`), { css: `${css} .system { color: CanvasText }` });
  await loadAll(page);
  await expectTheme(page, "light");

  await setClass("night");
  await expectTheme(page, "dark");
  await expectTheme(embed(page).last(), "light");
  await setClass("system");
  await page.emulateMedia({ colorScheme: "light" });
  await expectTheme(page, "light");

  await page.evaluate(() => (document.querySelector("main").hidden = true));
  await expect(embed(page).first()).toBeHidden();
  await page.emulateMedia({ colorScheme: "dark" });
  await page.evaluate(() => (document.querySelector("main").hidden = false));
  await expectTheme(page, "dark");
});

test("it follows its attributes, and keeps the reader's values while it can", async ({ page, manual }) => {
  await manual(tags(WIDTH));
  await field(page, "cores").fill("10");
  await setAttributes(page, { inputs: "nodes cores", theme: "dark" });
  await embed(page).evaluate((tag) => document.body.append(tag));
  await expect(field(page, "nodes")).toBeVisible();
  await expectTheme(page, "dark");
  await expectFigure(page, "width_per_node", 7);

  await setAttributes(page, { scenario: "https://example.org/headroom/drill/#v=1&cores=4" });
  await expectFigure(page, "width_per_node", 3);

  const scenario = "leaves=10&broadcasts=2&reshuffles=0";
  await setAttributes(page, { sheet: "singlestore", scenario, inputs: "leaves", figures: "connections_per_query" });
  await expectFigure(page, "connections_per_query", 21);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a tag that is taken out and put back later works again", async ({ page, manual }) => {
  await manual(tags(WIDTH));
  await expectFigure(page, "width_per_node", 11);
  const tag = await embed(page).elementHandle();
  await tag.evaluate((tag) => tag.remove());
  await tag.evaluate((tag) => document.body.append(tag));
  await field(page, "cores").fill("4");
  await expectFigure(page, "width_per_node", 3);
});

test("it emits its figures, once for each change", async ({ page, manual }) => {
  const record = "window.details = []; addEventListener('headroom-change', (event) => details.push(event.detail));";
  const script = record + snippet("embedding", "Scripting", "js");
  const address = await manual(`${snippet("embedding", "The tag", "html")}<p id="budget"></p>`, { script });
  await expect(page.locator("#budget")).toHaveText("6.4 GiB");
  await field(page, "direct_memory").fill("8");
  await expect(page.locator("#budget")).toHaveText("2 GiB");
  await expect(page.getByRole("status")).toHaveText(await verdict(page).textContent());

  const scenario = "v=1&direct_memory=8G";
  expect(await page.evaluate(() => window.details)).toMatchObject([
    { scenario: "v=1&direct_memory=128G" },
    {
      sheet: "drill",
      scenario,
      link: `${address}headroom/drill/#${scenario}`,
      fits: true,
      figures: { query_memory: { value: 2 * GIB, text: "2 GiB" }, width_per_node: { value: 3 } },
    },
  ]);
});

test("its event says what is missing, and the outcome once that is given", async ({ page, manual }) => {
  const script = "addEventListener('headroom-change', (event) => (window.detail = event.detail));";
  await manual(tags('sheet="singlestore" scenario="aggregators=2&leaves=4&concurrency=4&broadcasts=0&reshuffles=1" inputs="partitions"'), { script });
  await expect.poll(() => page.evaluate(() => window.detail)).toMatchObject({ outcome: "unknown", missing: ["partitions"], fits: true });
  await field(page, "partitions").fill("16");
  await expect.poll(() => page.evaluate(() => window.detail)).toMatchObject({ outcome: "fits", missing: [] });
});

test("typing in it sets off none of the host's shortcuts", async ({ page, manual }) => {
  await manual(tags(WIDTH), { script: "addEventListener('keydown', (event) => event.preventDefault())" });
  await field(page, "cores").selectText();
  await page.keyboard.type("10");
  await expectFigure(page, "width_per_node", 7);
});

test("each wrong attribute is explained in place", async ({ page, manual }) => {
  const mistakes = {
    "": "The sheet attribute is missing. Use one of drill, ignite, kylin, singlestore.",
    'sheet="<b>dril</b>"': "<b>dril</b> is not a sheet",
    'sheet="drill" inputs="cors"': "cors is not an input of the Drill sheet. Did you mean cores?",
    'sheet="ignite" inputs="operator.3.rows"': "operator.3.rows needs operator 3 in the scenario",
    'sheet="drill" inputs="" figures="query_memry"': "Did you mean query_memory?",
    'sheet="drill" inputs="" chart="pie"': "pie is not a chart of this scenario. Use one of node_memory",
    'sheet="drill" inputs="" verdict="maybe"': "maybe is neither true nor false",
    'sheet="drill" inputs="" theme="blue"': "blue is not a theme",
    'sheet="drill" inputs="" figure="query_memory"': "figure is not an attribute. Did you mean figures?",
    'sheet="drill" inputs="" scenario="cores=many"': "cores=many was not used",
  };
  await manual(tags(...Object.keys(mistakes)));
  for (const [position, message] of Object.values(mistakes).entries()) {
    await embed(page).nth(position).scrollIntoViewIfNeeded();
    await expect(embed(page).nth(position).getByRole("alert")).toContainText(message);
  }
  await expectAccessible(page);
});

for (const width of [320, 680]) {
  test(`every sheet, and an excerpt of an example, fits a ${width} px column without scrollbars`, async ({ page, manual }) => {
    const sheets = SHEETS.map((sheet) => `sheet="${sheet}"`);
    await manual(tags(WIDTH, 'sheet="drill" inputs="cores"', ...sheets), { css: `main { width: ${width}px }` });
    await loadAll(page);
    await page.locator("details.section").evaluateAll((all) => all.forEach((one) => (one.open = true)));
    const excess = await embed(page).evaluateAll((all) => all.map((tag) => [tag.scrollWidth, tag.scrollHeight - tag.clientHeight]));
    expect(excess).toEqual(excess.map(() => [width, 0]));
  });
}

test("it loads from a second origin that sends the documented header, and only from such", async ({ page, manual, host }) => {
  const embedFrom = async (headers) => {
    const { address } = await host("dist", { headers });
    const policy = header("embedding", "Content policy");
    for (const name in policy) policy[name] = policy[name].replace(/(default|script)-src/g, `$& ${address}`);
    await manual(tags(WIDTH).replace("/headroom/", address).replace("></headroom", ">The author's words</headroom"), { headers: policy });
    return address;
  };
  await embedFrom({});
  await expect(page.getByText("The author's words")).toBeVisible();
  expect(await page.evaluate(() => customElements.get("headroom-calculator"))).toBeUndefined();

  const address = await embedFrom(header("embedding", "From another origin"));
  await slider(page, "cores").press("Home");
  await expectFigure(page, "width_per_node", 1);
  await expect(page.getByRole("link")).toHaveAttribute("href", `${address}drill/#v=1&cores=1`);
});

test("the documented iframe calculates, also from a plain second origin in a sandbox", async ({ page, manual, site }) => {
  const own = snippet("embedding", "Iframe", "html");
  const foreign = own.replace('src="/headroom/', `sandbox="allow-scripts allow-same-origin allow-popups" src="${site}`);
  await page.setViewportSize({ width: 336, height: 900 });
  for (const [iframe, options] of [[own], [foreign, { headers: {} }]]) {
    await manual(iframe, options);
    const frame = page.frameLocator("iframe");
    await whenEmbedIsComplete(frame);
    await expectFigure(frame, "width_per_node", 11);
    await field(frame, "cores").fill("4");
    await expectFigure(frame, "width_per_node", 3);
    expect(await frame.locator("html").evaluate((html) => html.scrollHeight - innerHeight)).toBe(0);
  }
});

test("two forms on one page are accessible", async ({ page, manual }) => {
  await manual(tags('sheet="ignite" figures=""', 'sheet="ignite" figures=""'));
  await loadAll(page);
  await expectAccessible(page);
});

for (const colorScheme of ["light", "dark"]) {
  for (const width of [360, 1440]) {
    test.describe(`${colorScheme}, ${width} px`, () => {
      test.use({ colorScheme, viewport: { width, height: 900 } });
      const css = "html { color-scheme: light dark; background: Canvas }";

      for (const sheet of SHEETS) {
        test(`${sheet}'s embed is accessible`, async ({ page, manual }) => {
          await manual(tags(WIDTH, `sheet="${sheet}"`), { css });
          await loadAll(page);
          await expectTheme(page, colorScheme);
          await expectAccessible(page);
        });
      }

      test("the iframe's page is accessible", async ({ page }) => {
        await page.goto("embed/?sheet=drill&inputs=cores&chart=threads");
        await whenEmbedIsComplete(page);
        await expect(verdict(page)).toBeVisible();
        await expectTheme(page, colorScheme);
        await expectAccessible(page);
      });
    });
  }
}
