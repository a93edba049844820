// Other people's sites, which host Headroom or embed it, and the documentation that they follow.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { copyFile, mkdir, mkdtemp, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";

import { serve } from "./server.js";
import { test as base, expect } from "./site.js";

export const run = promisify(execFile);

/** The first block in a language under a heading of a page in docs/. */
export function snippet(page, heading, language) {
  const section = readFileSync(`docs/${page}.md`, "utf8").split(`\n## ${heading}\n`)[1].split("\n## ")[0];
  return section.split(`\`\`\`${language}\n`)[1].split("\n```")[0];
}

export const header = (page, heading) => Object.fromEntries([snippet(page, heading, "http").split(/: (.*)/, 2)]);

export const SCRIPT = '<script type="module" src="/headroom/embed.js"></script>';
export const WIDTH = 'sheet="drill" scenario="cores=16" inputs="cores" figures="width_per_node"';

export const tags = (...lists) => SCRIPT + lists.map((list) => `<headroom-calculator ${list}></headroom-calculator>`).join("");
export const embed = (page) => page.locator("headroom-calculator");
export const whenEmbedIsComplete = (scope) => scope.locator(".embed[data-complete]").waitFor();

/** Unpacks the archive of `./x package` as the docs say. */
export async function unpack(cwd) {
  const archive = "headroom-site.tar.gz";
  await mkdir(cwd, { recursive: true });
  await copyFile(join("target", archive), join(cwd, archive));
  await run("sh", ["-c", snippet("hosting", "The archive", "sh").split("\n")[0]], { cwd });
}

/** A path that scripts/install.sh exports. */
export async function installed(variable) {
  const script = `. scripts/install.sh && need_hosts >&2 && printf %s "$${variable}"`;
  return (await run("bash", ["-ec", script])).stdout;
}

export async function freeAddress() {
  const { address, close } = await serve("dist");
  await close();
  return new URL(address);
}

const hostPage = (body) => `<!doctype html><html lang="en"><meta charset="utf-8"><title>A manual</title>
  <link rel="icon" href="data:,"><link rel="stylesheet" href="host.css"><main><h1>A manual</h1>${body}</main>`;

export const test = base.extend({
  /** An empty folder outside the checkout. */
  folder: async ({}, use) => {
    const folder = await mkdtemp(join(tmpdir(), "headroom-"));
    await use(folder);
    await rm(folder, { recursive: true });
  },
  /** `serve`, closed after the test. */
  host: async ({}, use) => {
    const servers = [];
    await use(async (...args) => {
      servers.push(await serve(...args));
      return servers.at(-1);
    });
    await Promise.all(servers.map((server) => server.close()));
  },
  /** Starts a server's program, waits until the address answers, and ends it after the test. */
  daemon: async ({}, use) => {
    const children = [];
    await use(async (address, program, args, options) => {
      const child = spawn(program, args, { stdio: ["ignore", "ignore", "pipe"], ...options });
      children.push([child, once(child, "exit")]);
      let complaints = "";
      child.stderr.on("data", (text) => (complaints += text));
      await expect.poll(() => fetch(address).then(({ status }) => status, () => complaints)).toBe(200);
    });
    await Promise.all(children.map(([child, exited]) => child.kill() && exited));
  },
  /** Opens a page of a site that has Headroom at /headroom/, under the docs' policy for embeds. */
  manual: async ({ page, folder, host }, use) => {
    await symlink(resolve("dist"), join(folder, "headroom"));
    await use(async (body, { css = "", script = "", headers = header("embedding", "Content policy") } = {}) => {
      const files = { "index.html": hostPage(`<script src="host.js"></script>${body}`), "host.css": css, "host.js": script };
      for (const [name, text] of Object.entries(files)) await writeFile(join(folder, name), text);
      const { address } = await host(folder, { headers });
      await page.goto(address);
      return address;
    });
  },
});

/** Every address that the page and its workers ask for from now on. */
export function recordRequests(page) {
  const addresses = [];
  page.context().on("request", (request) => addresses.push(request.url()));
  return addresses;
}

/** The names of the wasm files among some addresses, in order, each as often as it was asked for. */
export const wasmFiles = (addresses) => addresses.flatMap((address) => address.match(/\w+(?=\.wasm$)/) ?? []).sort();

export const PAPER = { light: "rgb(255, 255, 255)", dark: "rgb(20, 23, 28)" };

export const expectTheme = (scope, theme) => expect(scope.locator(".embed").first()).toHaveCSS("background-color", PAPER[theme]);
