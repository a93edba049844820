// A smoke test in Firefox, over WebDriver BiDi, since Playwright drives only its own patched build.
import puppeteer from "puppeteer-core";

import { run } from "./hosts.js";
import { SHEETS, SMOKE_CASES, expect, test as base } from "./site.js";

const test = base.extend({
  firefox: [
    async ({}, use) => {
      const executablePath = process.env.FIREFOX ?? (await run("which", ["firefox-esr"])).stdout.trim();
      const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 80_000 });
      await use(browser);
      await browser.close();
    },
    { scope: "worker", timeout: 90_000 },
  ],
  tab: async ({ firefox }, use) => {
    const tab = await firefox.newPage();
    const faults = [];
    tab.on("pageerror", (error) => faults.push(error.message));
    await tab.setViewport({ width: 1440, height: 900 });
    await use(tab);
    await tab.close();
    expect(faults).toEqual([]);
  },
});

test.describe.configure({ mode: "default" });

/** Waits for an element, in the embed if the page has one. */
async function find(tab, selector) {
  const query = (css) => (document.querySelector("headroom-calculator")?.shadowRoot ?? document).querySelector(css);
  let found;
  await expect.poll(async () => (found = (await tab.evaluateHandle(query, selector)).asElement()), selector).toBeTruthy();
  return found;
}

async function calculate(tab, [, key, typed, id, before, after]) {
  const value = async () => (await find(tab, `[data-figure="${id}"]`)).evaluate(({ dataset }) => Number(dataset.value));
  await expect.poll(value).toBe(before);

  await (await find(tab, `[name="${key}"]`)).evaluate((input) => {
    input.closest("details")?.setAttribute("open", "");
    input.focus();
    input.select();
  });
  await tab.keyboard.type(typed);
  await expect.poll(value).toBe(after);
  await (await find(tab, `[id="slider-${key}"]`)).press("Home");
  await expect.poll(value).not.toBe(after);
  expect((await (await find(tab, ".chart > svg")).boundingBox()).width).toBeGreaterThan(200);
}

for (const sheet of SHEETS) {
  test(`${sheet} calculates and exports in Firefox`, async ({ tab, site }) => {
    await tab.goto(`${site}${sheet}/#${SMOKE_CASES[sheet][0]}`);
    await find(tab, "html[data-live]");
    await calculate(tab, SMOKE_CASES[sheet]);

    await (await find(tab, "#open-Export")).click();
    expect(await (await find(tab, "dialog[open] pre")).evaluate((code) => code.textContent)).toMatch(/\w/);
  });
}

test("an embed calculates and follows the theme in Firefox", async ({ tab, site }) => {
  await tab.goto(`${site}embed/?sheet=drill&inputs=cores&figures=width_per_node&chart=threads#${SMOKE_CASES.drill[0]}`);
  await calculate(tab, SMOKE_CASES.drill);

  const embed = await find(tab, ".embed");
  for (const [text, theme] of [["white", "dark"], ["black", "light"]]) {
    await tab.evaluate((color) => (document.body.style.color = color), text);
    await expect.poll(() => embed.evaluate((one) => getComputedStyle(one).colorScheme)).toBe(theme);
  }
});
