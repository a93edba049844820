// The archive of `./x package`, unpacked outside the checkout and served as the docs say.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { userInfo } from "node:os";
import { join } from "node:path";

import serveHandler from "serve-handler";

import { expectTheme, freeAddress, header, installed, recordRequests, run, snippet, test, unpack, wasmFiles } from "./hosts.js";
import { expect, expectFigure, field, figure, open, openTool, slider, verdict, whenLive } from "./site.js";

const [, SERVE] = snippet("hosting", "The archive", "sh").split("\n");

/** Uses a page, a dialog, the worker and an embed, which must all come from the site alone. */
async function useSite(page, site) {
  const requests = recordRequests(page);
  const refused = [];
  page.on("response", (response) => response.status() >= 400 && refused.push(response.url()));

  await open(page, `${site}drill/#cores=16`);
  await field(page, "cores").fill("4");
  await expectFigure(page, "width_per_node", 3);
  await expect((await openTool(page, "Export")).locator("pre").first()).toContainText(/\w/);
  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: "Kylin", exact: true }).click();
  await expect(page).toHaveURL(/kylin\//);
  await page.reload();
  await whenLive(page);
  await expect(figure(page, "executors_granted")).toBeVisible();
  await open(page, site);
  await page.goto(`${site}embed/?sheet=drill#cores=16`);
  await expectFigure(page, "width_per_node", 11);

  expect(requests.filter((url) => !url.startsWith(site) && !url.startsWith("blob:"))).toEqual([]);
  expect(refused).toEqual([]);
}

test("python's http.server serves it from a subfolder", async ({ page, folder, daemon }) => {
  await unpack(folder);
  const { href, port } = await freeAddress();
  await daemon(href, "sh", ["-c", `exec ${SERVE.replace("8000", port)}`], { cwd: folder });
  await useSite(page, `${href}headroom/`);
});

test("nginx serves it from a subfolder, precompressed", async ({ page, folder, daemon, request }) => {
  await unpack(folder);
  const [nginx, { href, host }] = [await installed("NGINX_ROOT"), await freeAddress()];
  const scratch = ["client_body", "fastcgi", "proxy", "scgi", "uwsgi"].map((kind) => `${kind}_temp_path ${kind};`);
  await writeFile(
    join(folder, "nginx.conf"),
    `load_module ${nginx}/usr/lib/nginx/modules/ngx_http_brotli_static_module.so;
    daemon off; user ${userInfo().username}; pid nginx.pid; events {}
    http {
      include ${nginx}/etc/nginx/mime.types; access_log off; ${scratch.join(" ")}
      server { listen ${host}; ${snippet("hosting", "nginx", "nginx").replace("/var/www", folder)} }
    }`,
  );
  const site = `${href}headroom/`;
  await daemon(site, `${nginx}/usr/sbin/nginx`, ["-p", folder, "-c", "nginx.conf", "-e", "stderr"]);
  await useSite(page, site);

  const headers = async (path, encoding = "br") =>
    (await request.head(site + path, { headers: { "accept-encoding": encoding } })).headers();
  const [assets] = (await readFile("dist/embed.js", "utf8")).match(/assets\/\w+\//);
  for (const encoding of ["br", "gzip"]) {
    expect(await headers(`${assets}app.wasm`, encoding)).toMatchObject({
      "content-type": "application/wasm",
      "content-encoding": encoding,
      "cache-control": expect.stringMatching(/^max-age=\d{8}/),
      "access-control-allow-origin": "*",
    });
  }
  for (const path of ["drill/", "embed.js", "sw.js"]) expect(await headers(path)).toMatchObject({ "cache-control": "no-cache" });
  expect(await headers("manifest.webmanifest")).toMatchObject({ "content-type": "application/manifest+json" });
});

for (const trailingSlash of [undefined, false]) {
  test(`npm's serve, with trailingSlash ${trailingSlash}, serves pages without a last slash`, async ({ page, folder }) => {
    await unpack(folder);
    const server = createServer((request, response) => serveHandler(request, response, { public: folder, trailingSlash }));
    await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
    const site = `http://127.0.0.1:${server.address().port}/headroom`;
    try {
      for (const path of ["/drill#cores=16", "/drill/index.html#cores=8"]) {
        await page.goto("about:blank");
        await open(page, site + path);
        await field(page, "cores").fill("4");
        await expectFigure(page, "width_per_node", 3);
        await expect(page).toHaveURL(`${site}/drill/#v=1&cores=4`);
      }
      await open(page, site);
      await page.getByRole("link", { name: "Kylin", exact: true }).click();
      await expect(figure(page, "executors_granted")).toBeAttached();
    } finally {
      server.close().closeAllConnections();
    }
  });
}

test("it works under the header that suits every release, which still lets in no inline script", async ({ page, host }) => {
  const { address } = await host("dist", { headers: header("hosting", "Content policy") });
  await useSite(page, address);

  const other = await page.context().newPage();
  await other.goto(`${address}drill/`);
  await expect(other.addScriptTag({ content: "window.hasRun = true" })).rejects.toThrow("Content Security Policy");
});

test("it works with the pages' own policy as the header", async ({ page, folder, host }) => {
  await unpack(folder);
  const { stdout } = await run("sh", ["-c", snippet("hosting", "Content policy", "sh")], { cwd: folder });
  expect(stdout).toMatch(/^default-src 'self';.*sha256-/);
  expect(stdout).not.toContain("unsafe-inline");
  const { address } = await host(folder, { headers: { "content-security-policy": stdout.trim() } });
  await useSite(page, `${address}headroom/`);
});

test("MkDocs Material: embeds calculate, follow the theme and survive instant navigation", async ({ page, folder, host }) => {
  const { address } = await host(join(folder, "site"));
  const palette = (scheme, name) => `{ scheme: ${scheme}, toggle: { icon: material/brightness-4, name: ${name} } }`;
  const files = {
    "mkdocs.yml": `site_name: Runbook\nsite_url: ${address}\n${snippet("embedding", "MkDocs Material", "yaml")}
theme: { name: material, font: false, features: [navigation.instant],
  palette: [${palette("default", "Go dark")}, ${palette("slate", "Go light")}] }`,
    "docs/index.md": `# Memory\n\n${snippet("embedding", "MkDocs Material", "markdown")}\n\nNext: [queues](guides/queues.md).`,
    "docs/guides/queues.md": `# Queues\n\n<headroom-calculator sheet="singlestore" scenario="leaves=10&broadcasts=2&reshuffles=0"></headroom-calculator>`,
  };
  await mkdir(join(folder, "docs/guides"), { recursive: true });
  for (const [name, text] of Object.entries(files)) await writeFile(join(folder, name), text);
  await unpack(join(folder, "docs"));
  await run(await installed("MKDOCS"), ["build", "--quiet"], { cwd: folder });

  const requests = recordRequests(page);
  await page.goto(address, { waitUntil: "networkidle" });
  await expect(figure(page, "query_memory")).toContainText("6.4 GiB");
  const track = await slider(page, "direct_memory").boundingBox();
  await slider(page, "direct_memory").hover();
  await page.mouse.down();
  await page.mouse.move(track.x + track.width / 10, track.y + track.height / 2, { steps: 5 });
  await page.mouse.up();
  await expect(figure(page, "query_memory")).not.toContainText("6.4 GiB");
  expect(page.url()).toBe(address);

  await expectTheme(page, "light");
  await page.getByTitle("Go dark").click();
  await expectTheme(page, "dark");

  await page.getByRole("article").getByRole("link", { name: "queues" }).click();
  await expectFigure(page, "connections_per_query", 21);
  await expectTheme(page, "dark");
  await field(page, "leaves").fill("20");
  await expectFigure(page, "connections_per_query", 41);
  await page.mouse.wheel(0, 400);
  const gap = async () => {
    const [bar, summary] = await Promise.all([".md-header", ".summary"].map((name) => page.locator(name).boundingBox()));
    return Math.round(summary.y - bar.height);
  };
  await expect.poll(gap, "the verdict sticks just below the theme's header").toBe(0);
  await page.goBack();
  await expect(figure(page, "query_memory")).toContainText("6.4 GiB");
  await expect(verdict(page)).toHaveCount(1);
  expect(wasmFiles(requests)).toEqual(["app", "drill", "drill_full", "embed", "embed_full", "singlestore", "singlestore_full"]);
});
