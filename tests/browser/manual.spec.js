// docs/, as it is published with the site.
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";

import { SHEETS, expect, expectAccessible, open, test } from "./site.js";

const pages = (folder, ending) => readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(ending));

/** Whether an address, as a page of dist/ gives it, names a file and one of its ids. */
function leadsSomewhere(href, page) {
  const address = new URL(href, pathToFileURL(page));
  const file = fileURLToPath(address).replace(/\/$/, "/index.html");
  return existsSync(file) && (!address.hash || readFileSync(file, "utf8").includes(`id="${address.hash.slice(1)}"`));
}

test("every page of the docs is published, and no link in them is broken", () => {
  expect(pages("dist/docs", ".html")).toEqual(expect.arrayContaining(pages("docs", ".md").map((name) => name.replace(".md", ".html"))));
  const broken = pages("dist/docs", ".html").flatMap((name) => {
    const links = [...readFileSync(`dist/docs/${name}`, "utf8").matchAll(/<[a-z][^>]* (?:href|src)="(?!https?:)([^"]*)"/g)];
    return links.filter(([, href]) => !leadsSomewhere(href, `dist/docs/${name}`)).map(([, href]) => `${name}: ${href}`);
  });
  expect(broken).toEqual([]);
});

for (const sheet of SHEETS) {
  test(`${sheet} and its figures link to their places in the manual`, async ({ page }) => {
    await open(page, `${sheet}/`);
    await page.locator("[data-figure] summary").first().click();
    await expect(page.locator('[data-figure] a[href*="#figure-"]').first()).toBeVisible();
    const links = await page.locator('a[href*="docs/"]').evaluateAll((all) => all.map((link) => link.getAttribute("href")));
    expect(links).toContain(`../docs/${sheet}.html`);
    expect(links.filter((href) => !leadsSomewhere(href, `dist/${sheet}/index.html`))).toEqual([]);
  });
}

test("the front page leads to the manual, which fits a phone", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await open(page, "/");
  await page.getByRole("link", { name: "Manual" }).click();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Embedding" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Embedding");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});
