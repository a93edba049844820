import { setTimeout } from "node:timers/promises";

import { serve } from "./server.js";
import { expect, expectAccessible, field, open, SHEETS, slider, test, verdict } from "./site.js";

const overflow = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);

/** The verdict is announced at the pause after a change, when every part catches up. */
const settled = (page) =>
  page.waitForFunction(() => document.querySelector(".verdict [role=status]").textContent === document.querySelector(".verdict p").textContent);

function sumLayoutShifts() {
  window.shifted = 0;
  new PerformanceObserver((list) => list.getEntries().forEach(({ value }) => (window.shifted += value))).observe({ type: "layout-shift", buffered: true });
}

/** Sends a page in small pieces, so that the browser could paint each. */
async function trickle(response, body, path) {
  const piece = path.endsWith(".html") ? 400 : body.length;
  for (let start = 0; start < body.length; start += piece) {
    response.write(body.subarray(start, start + piece));
    await setTimeout(20);
  }
  response.end();
}

for (const width of [360, 1440]) {
  test.describe(`at ${width} px`, () => {
    test.use({ viewport: { width, height: 800 } });

    for (const path of ["", ...SHEETS.map((sheet) => `${sheet}/`)]) {
      test(`/${path} breaks no axe rule in either theme, and does not scroll sideways`, async ({ page }) => {
        await open(page, path || "/");
        await page.locator("details.section").evaluateAll((sections) => sections.forEach((section) => (section.open = true)));
        for (const colorScheme of ["light", "dark"]) {
          await page.emulateMedia({ colorScheme });
          await expectAccessible(page);
        }
        expect(await overflow(page)).toBeLessThanOrEqual(0);
      });
    }

    test("findings, notices and refusals break no axe rule", async ({ page }) => {
      await open(page, "ignite/#heap=2G&queryMemoryQuota=1m&operator.1.rows=5000&nodes=2&typo=1&assumed=nodes");
      await expect(page.getByRole("button", { name: "Fix it" })).toBeVisible();
      for (const colorScheme of ["light", "dark"]) {
        await page.emulateMedia({ colorScheme });
        await expectAccessible(page);
        await field(page, "nodes").fill("none");
      }
      expect(await overflow(page)).toBeLessThanOrEqual(0);
    });

    for (const sheet of SHEETS) {
      test(`nothing shifts while ${sheet} loads`, async ({ page }) => {
        const slowHost = await serve("dist", { send: trickle });
        await page.addInitScript(sumLayoutShifts);
        await open(page, `${slowHost.address}${sheet}/`);
        await expect(page.locator(".verdict [role=status]")).not.toBeEmpty();
        expect(await page.evaluate(() => window.shifted)).toBe(0);
        await slowHost.close();
      });

      test(`the sliders, the verdict and the charts of ${sheet} stay put during a drag`, async ({ page }) => {
        await open(page, `${sheet}/`);
        const places = () =>
          page.locator(".verdict, .key-figures, .chart, .field:visible, .findings, .working").evaluateAll((parts) => parts.map((part) => part.getBoundingClientRect().top));
        for (const position of [0, 1, 4]) {
          const dragged = page.getByRole("slider").nth(position);
          await dragged.evaluate((element) => element.scrollIntoView({ block: "center" }));
          await settled(page);
          const [before, { x, y, width: length, height }] = [await places(), await dragged.boundingBox()];
          await page.mouse.move(x + length / 2, y + height / 2);
          await page.mouse.down();
          for (const share of [0, 1, 0.25]) {
            await page.mouse.move(x + length * share, y + height / 2, { steps: 5 });
            await settled(page);
            expect(await places()).toEqual(before);
          }
          await expect(verdict(page)).toBeInViewport();
          await page.mouse.up();
          await expect(page.locator("main [style]")).toHaveCount(0);
        }
      });
    }
  });
}

test("at 200% zoom and with reduced motion the page still works", async ({ page }) => {
  await page.setViewportSize({ width: 720, height: 400 });
  await page.emulateMedia({ reducedMotion: "reduce" });
  await open(page, "drill/#cores=4");
  await slider(page, "cores").press("ArrowRight");
  await expect(field(page, "cores")).toHaveValue("5");
  await expect(slider(page, "cores")).toBeInViewport();
  expect(await overflow(page)).toBeLessThanOrEqual(0);
  expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
});
