// Embeds among other people's styles, keys and faults.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";

import { SCRIPT, WIDTH, embed, expectTheme, installed, run, snippet, tags, test, unpack, whenEmbedIsComplete } from "./hosts.js";
import { expect, expectFigure, field, figure, slider } from "./site.js";

const FALLBACK = "<p>Sixteen cores give 11 threads.</p>";
const WITH_FALLBACK = `${SCRIPT}<headroom-calculator ${WIDTH}>${FALLBACK}</headroom-calculator>`;

const fallback = (page) => page.getByText("Sixteen cores give");

/** Where each part lies within the calculator. */
const layout = (page) =>
  page.locator(".embed").evaluate((whole) => {
    const origin = whole.getBoundingClientRect();
    const place = ({ x, y, width, height }) => [x - origin.x, y - origin.y, width, height].map(Math.round);
    return [whole, ...whole.querySelectorAll("label, input, .value, .verdict")].map((part) => place(part.getBoundingClientRect()));
  });

const HOSTILE_STYLES = {
  "a rule for every element's font": "* { font: italic 30px/3 serif !important; letter-spacing: 5px; box-sizing: content-box }",
  "a centred flex column": "main { display: flex; flex-direction: column; align-items: center }",
  "a centred grid": "main { display: grid; justify-items: center }",
  "right-to-left text": "html { direction: rtl; text-align: center; white-space: pre }",
};

for (const [name, css] of Object.entries(HOSTILE_STYLES)) {
  test(`${name} changes nothing inside`, async ({ page, manual }) => {
    await manual(tags(WIDTH));
    await whenEmbedIsComplete(page);
    await expectFigure(page, "width_per_node", 11);
    const plain = await layout(page);
    await manual(tags(WIDTH), { css });
    await whenEmbedIsComplete(page);
    await expectFigure(page, "width_per_node", 11);
    expect(await layout(page)).toEqual(plain);
    await expect(figure(page, "width_per_node")).toHaveCSS("direction", "ltr");
  });
}

test("in an inner scroller, it does not make the page longer", async ({ page, manual }) => {
  await manual(tags('sheet="drill"'), { css: "main { height: 400px; overflow: auto }" });
  await whenEmbedIsComplete(page);
  await expect(figure(page, "query_memory")).toBeAttached();
  expect(await page.evaluate(() => document.documentElement.scrollHeight - innerHeight)).toBe(0);
});

for (const [css, theme] of [
  ["body { color: #999 }", "light"],
  ["body { color: #ccc; background: white }", "light"],
  ["body { color: #888; background: #111 }", "dark"],
  ["body { color: white; background: white } main { background: linear-gradient(#000, #123) }", "dark"],
]) {
  test(`it is ${theme} under ${css}`, async ({ page, manual }) => {
    await manual(tags(WIDTH), { css });
    await expectTheme(page, theme);
  });
}

test("the fallback shows until the wasm has arrived, and in print until a value changes", async ({ page, manual }) => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/*.wasm", (route) => released.then(() => route.continue()));
  await manual(WITH_FALLBACK);
  await page.waitForFunction(() => document.querySelector("headroom-calculator").shadowRoot?.styleSheets.length);
  await expect(fallback(page)).toBeVisible();
  release();
  await expect(figure(page, "width_per_node")).toBeVisible();
  await expect(fallback(page)).toBeHidden();

  await page.emulateMedia({ media: "print" });
  await expect(fallback(page)).toBeVisible();
  await expect(figure(page, "width_per_node")).toBeHidden();
  await page.emulateMedia({ media: "screen" });
  await field(page, "cores").fill("4");
  await page.emulateMedia({ media: "print" });
  await expect(figure(page, "width_per_node")).toBeVisible();
  await expect(fallback(page)).toBeHidden();
});

for (const file of ["app.wasm", "drill.wasm", "drill_full.wasm", "embed.wasm", "embed_full.wasm", "embed.css"]) {
  test(`without ${file} the fallback stays, a later tag still loads, and so does a second try`, async ({ page, manual }) => {
    await page.route(`**/${file}`, (route) => route.abort());
    await manual(`${WITH_FALLBACK}<hr><headroom-calculator ${WIDTH}></headroom-calculator>`, { css: "hr { margin-top: 4000px }" });
    await expect(page.getByRole("alert")).toContainText("could not be loaded");
    await expect(fallback(page)).toBeVisible();

    await page.unroute(`**/${file}`);
    await embed(page).last().scrollIntoViewIfNeeded();
    await expectFigure(embed(page).last(), "width_per_node", 11);
    await page.getByRole("button", { name: "Try again" }).click();
    await expect(figure(embed(page).first(), "width_per_node")).toBeVisible();
    await expect(page.getByRole("alert")).toHaveCount(0);
  });
}

test("Sphinx: an embed calculates, and its arrow keys do not turn the page", async ({ page, folder, host }) => {
  const files = {
    "conf.py": `${snippet("embedding", "Sphinx", "python")}\nhtml_theme_options = {"navigation_with_keys": True}`,
    "index.rst": `Memory\n======\n\n${snippet("embedding", "Sphinx", "rst")}\n\n.. toctree::\n\n   queues`,
    "queues.rst": "Queues\n======",
  };
  for (const [name, text] of Object.entries(files)) await writeFile(join(folder, name), text);
  await unpack(join(folder, "_static"));
  await run(await installed("SPHINX"), ["--quiet", "--fail-on-warning", ".", "site"], { cwd: folder });
  const { address } = await host(join(folder, "site"));

  await page.goto(address);
  await expect(figure(page, "query_memory")).toContainText("6.4 GiB");
  await slider(page, "direct_memory").press("ArrowRight");
  await expect(figure(page, "query_memory")).not.toContainText("6.4 GiB");
  await field(page, "direct_memory").press("ArrowRight");
  await field(page, "direct_memory").fill("8");
  await expectFigure(page, "query_memory", 2 ** 31);
  expect(page.url()).toBe(address);

  await page.getByRole("heading", { name: "Memory" }).click();
  await page.keyboard.press("ArrowRight");
  await expect(page).toHaveURL(`${address}queues.html`);
});
