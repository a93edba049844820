// A web worker: loads the build that it is named after, and answers each request on the port that came with it.

/** @typedef {{ default(): Promise<unknown>, answer(name: string, request: Uint8Array, blobs: Blob[]): unknown }} Build */

const ready = import(new URL(`${self.name}.js`, import.meta.url).href).then(async (/** @type {Build} */ build) => {
  await build.default();
  return build;
});

addEventListener("message", ({ data: [name, request, blobs], ports: [port] }) => {
  ready.then((build) => port.postMessage(build.answer(name, request, blobs))).catch(reportError);
});
