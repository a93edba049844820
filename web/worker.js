// A web worker: gets its module from web/jobs.js, and answers each request on the port that came with it.
import * as build from "bindings";

import { prefetch, startModule } from "./packs.js";

const ready = new Promise((resolve) => {
  addEventListener("message", ({ data: { module } }) => module && resolve(startModule(build.default, module)));
});

/** Files up to this size are read together, which is several times as fast as one after another. */
const SMALL_BYTES = 2 ** 20;
/** @type {Promise<unknown>} No request may overtake one whose files are still being read. */
let reading = Promise.resolve();

/** @param {Blob} blob */
function textIfSmall(blob) {
  if (blob.size > SMALL_BYTES) return blob;
  const reader = new FileReader();
  reader.readAsText(blob);
  return new Promise((resolve) => (reader.onloadend = () => resolve(reader.result ?? blob)));
}

/**
 * Gives nothing when the adviser cannot be downloaded.
 * @param {{ name: string, sheet: string, request: Uint8Array, blobs: Blob[] }} job
 */
async function answer({ name, sheet, request, blobs }) {
  if (sheet) prefetch([`worker-${sheet}`]);
  const contents = reading.then(() => Promise.all(blobs.map(textIfSmall)));
  reading = contents.then(() => {});
  await Promise.all([ready, reading]);
  if (sheet && !(await build.loadAdviser(sheet))) return undefined;
  return build.answer(name, request, await contents);
}

addEventListener("message", ({ data, ports: [port] }) => {
  if (port) answer(data).then((output) => port.postMessage(output), reportError);
});
