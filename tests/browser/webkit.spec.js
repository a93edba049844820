// A smoke test in WebKitGTK, the nearest thing to Safari on Linux, over plain WebDriver.
import { spawn } from "node:child_process";
import { once } from "node:events";

import { freeAddress, test as base } from "./hosts.js";
import { SHEETS, SMOKE_CASES, expect } from "./site.js";

const test = base.extend({
  display: async ({}, use) => {
    const server = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1440x900x24"]);
    const [number] = await once(server.stdout, "data");
    await use(`:${String(number).trim()}`);
    server.kill();
  },
  /** Sends a WebDriver command to a new session. */
  webkit: async ({ display, daemon, folder }, use) => {
    const { href, hostname, port } = await freeAddress();
    const env = { ...process.env, DISPLAY: display, HOME: folder, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
    await daemon(`${href}status`, "WebKitWebDriver", [`--host=${hostname}`, `--port=${port}`], { env });
    async function send(path, body, method = "POST") {
      const { value } = await (await fetch(href + path, { method, body: JSON.stringify(body) })).json();
      if (value?.error) throw new Error(`${path}: ${value.error} ${value.message}`);
      return value;
    }
    const { sessionId } = await send("session", { capabilities: {} });
    await use((command, body) => send(`session/${sessionId}/${command}`, body));
    await send(`session/${sessionId}`, undefined, "DELETE");
  },
});

/** Waits for an element, in the embed if the page has one, and gives what `read` makes of it. */
async function withElement(webkit, selector, read) {
  const script = `const root = document.querySelector("headroom-calculator")?.shadowRoot ?? document;
    const found = root.querySelector(arguments[0]);
    return found && [(${read})(found)];`;
  let result;
  await expect.poll(async () => (result = await webkit("execute/sync", { script, args: [selector] })), selector).toBeTruthy();
  return result[0];
}

async function type(webkit, text) {
  const actions = [...text].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value })));
  await webkit("actions", { actions: [{ type: "key", id: "keyboard", actions }] });
}

async function calculate(webkit, [, key, typed, id, before, after]) {
  const value = () => withElement(webkit, `[data-figure="${id}"]`, ({ dataset }) => Number(dataset.value));
  await expect.poll(value).toBe(before);
  await withElement(webkit, `[name="${key}"]`, (input) => {
    input.closest("details")?.setAttribute("open", "");
    input.focus();
    input.select();
  });
  await type(webkit, typed);
  await expect.poll(value).toBe(after);
  expect(await withElement(webkit, ".chart > svg", (svg) => svg.getBoundingClientRect().width)).toBeGreaterThan(200);
}

test("every sheet calculates and exports in WebKit, and an embed calculates", async ({ webkit, site }) => {
  test.slow();
  for (const sheet of SHEETS) {
    await webkit("url", { url: `${site}${sheet}/#${SMOKE_CASES[sheet][0]}` });
    await withElement(webkit, "html[data-live]", () => {});
    await calculate(webkit, SMOKE_CASES[sheet]);
    await withElement(webkit, "#open-Export", (button) => button.click());
    expect(await withElement(webkit, "dialog[open] pre", (code) => code.textContent)).toMatch(/\w/);
  }

  await webkit("url", { url: `${site}embed/?sheet=drill&inputs=cores&figures=width_per_node&chart=threads#cores=16` });
  await calculate(webkit, SMOKE_CASES.drill);
  await withElement(webkit, ".embed", () => (document.body.style.cssText = "background: #111; color: #eee"));
  await expect.poll(() => withElement(webkit, ".embed", (embed) => getComputedStyle(embed).colorScheme)).toBe("dark");
});
