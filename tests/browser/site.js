// What every browser test starts from: the built site, served, and ways to read its page.
import { readFileSync } from "node:fs";

import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";

import { serve } from "./server.js";

export { expect };

export const SHEETS = ["drill", "ignite", "kylin", "singlestore"];

/** A sort whose 3,693rd row passes its quota. */
export const SORT = "ignite/#heap=2G&queryMemoryQuota=1m&operator.1.rows=5000";
// For each sheet: a link, a field, what to type in it, a figure, and its value before and after.
export const SMOKE_CASES = {
  drill: ["cores=16", "cores", "4", "width_per_node", 11, 3],
  ignite: ["heap=2G&queryMemoryQuota=4m", "queryMemoryQuota", "1m", "operator.1.max_rows", 14768, 3692],
  kylin: ["build.spark.executor.memory=3G&build.spark.executor.memoryOverhead=1G", "build.spark.executor.memory", "7G", "executor_container", 2 ** 32, 2 ** 33],
  singlestore: ["leaves=10&broadcasts=2&reshuffles=0", "leaves", "20", "connections_per_query", 21, 41],
};

export const test = base.extend({
  site: [
    async ({}, use) => {
      const server = await serve("dist");
      await use(server.address);
      await server.close();
    },
    { scope: "worker" },
  ],
  baseURL: ({ site }, use) => use(site),
  // A panic, an exception or a breach of the content policy fails whichever test meets it.
  page: async ({ page }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** With the rest of the page, too. */
export const whenLive = (page) => page.locator("html[data-started][data-complete]").waitFor({ state: "attached" });

export async function open(page, path) {
  await page.goto(path);
  await whenLive(page);
}

export async function openTool(page, name) {
  await page.getByRole("button", { name, exact: true }).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toBeVisible();
  return dialog;
}

export const press = (scope, name) => scope.getByRole("button", { name }).click();

export const field = (page, key) => page.locator(`[name="${key}"]`);
export const slider = (page, key) => page.locator(`[id="slider-${key}"]`);
export const figure = (page, id) => page.locator(`[data-figure="${id}"]`);
export const verdict = (page) => page.locator(".verdict p");

export const expectFigure = (page, id, value) => expect(figure(page, id)).toHaveAttribute("data-value", String(value));

export async function expectAccessible(page) {
  // To preload a shadow root's CSS, axe inlines it, which the content policy refuses. No default rule reads it.
  const { violations } = await new AxeBuilder({ page }).options({ preload: false }).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target)}`)).toEqual([]);
}

export const readLines = (path) => readFileSync(path, "utf8").trim().split("\n").map((line) => JSON.parse(line));
