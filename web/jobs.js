// The page's side of the web workers, which start on first use.

/** @type {Map<string, Worker>} */
const workers = new Map();

/**
 * @param {string} build
 * @param {string} name
 * @param {Uint8Array} request
 * @param {Blob[]} blobs
 * @returns {Promise<Uint8Array | undefined>}
 */
export function ask(build, name, request, blobs) {
  const asked = workers.get(build) ?? new Worker(new URL("worker-main.js", import.meta.url), { type: "module", name: build });
  workers.set(build, asked);
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve, reject) => {
    /** @param {Event} error */
    const fail = (error) => {
      // A worker that has crashed is not asked again.
      asked.terminate();
      if (workers.get(build) === asked) workers.delete(build);
      reject(error);
    };
    asked.addEventListener("error", fail);
    port1.onmessage = ({ data }) => {
      asked.removeEventListener("error", fail);
      port1.close();
      resolve(data);
    };
    asked.postMessage([name, request, blobs], [port2]);
  });
}
