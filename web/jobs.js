// The page's side of the web worker, which starts on first use.

/** @type {Worker | undefined} */
let worker;

/**
 * @param {string} name
 * @param {Uint8Array} request
 * @param {Blob[]} blobs
 * @returns {Promise<Uint8Array | undefined>}
 */
export function ask(name, request, blobs) {
  const asked = (worker ??= new Worker(new URL("worker-main.js", import.meta.url), { type: "module" }));
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve, reject) => {
    /** @param {Event} error */
    const fail = (error) => {
      // A worker that has crashed is not asked again.
      asked.terminate();
      if (worker === asked) worker = undefined;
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
