// The page's side of the web workers, which start on first use.
import { assets, compile, downloads } from "./download.js";

/** @type {Map<string, { worker: Worker, failed: Promise<never> }>} */
const running = new Map();

/**
 * The page downloads the worker's wasm, to save it a round trip and to notice a stall.
 * @param {string} build
 */
export function startWorker(build) {
  let started = running.get(build);
  if (started) return started;
  const worker = new Worker(`${assets}${build}.js`, { type: "module" });
  /** @type {Promise<never>} */
  const failed = new Promise((_, fail) => {
    worker.onerror = fail;
    compile(build).then((module) => worker.postMessage({ module }), fail);
  });
  // A worker that has crashed is not asked again.
  failed.catch(() => {
    worker.terminate();
    running.delete(build);
    downloads.dispatchEvent(new Event("error"));
  });
  started = { worker, failed };
  running.set(build, started);
  return started;
}

/**
 * @param {string} build
 * @param {string} name
 * @param {string} sheet whose adviser it needs; may be empty
 * @param {Uint8Array} request
 * @param {Blob[]} blobs
 * @returns {Promise<Uint8Array | undefined>}
 */
export function ask(build, name, sheet, request, blobs) {
  const { worker, failed } = startWorker(build);
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ name, sheet, request, blobs }, [port2]);
  const answered = new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
  answered.then((output) => output ?? downloads.dispatchEvent(new Event("error")));
  return Promise.race([answered, failed]).finally(() => port1.close());
}
