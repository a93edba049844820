// A web worker: gets its module from web/jobs.js, and answers each request on the port that came with it.
import * as build from "bindings";

import { prefetch, startModule } from "./packs.js";

const ready = new Promise((resolve) => {
  addEventListener("message", ({ data: { module } }) => module && resolve(startModule(build.default, module)));
});

/**
 * Gives nothing when the adviser cannot be downloaded.
 * @param {{ name: string, sheet: string, request: Uint8Array, blobs: Blob[] }} job
 */
async function answer({ name, sheet, request, blobs }) {
  if (sheet) prefetch([`worker-${sheet}`]);
  await ready;
  if (sheet && !(await build.loadAdviser(sheet))) return undefined;
  return build.answer(name, request, blobs);
}

addEventListener("message", ({ data, ports: [port] }) => {
  if (port) answer(data).then((output) => port.postMessage(output), reportError);
});
