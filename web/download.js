// Fetches the release's assets. A download that stalls fails, and one that has failed can be tried again.

const STALL_MS = 15_000;

export const assets = new URL(ASSETS, import.meta.url).href;

/** Hears "error" whenever a download fails. */
export const downloads = new EventTarget();

/**
 * Remembers a success, but not a failure.
 * @template T
 * @param {(name: string) => Promise<T>} load
 * @returns {(name: string) => Promise<T>}
 */
export function once(load) {
  /** @type {Map<string, Promise<T>>} */
  const loads = new Map();
  return (name) => {
    const loading = loads.get(name) ?? load(name);
    if (!loads.has(name)) {
      loads.set(name, loading);
      loading.catch(() => {
        loads.delete(name);
        downloads.dispatchEvent(new Event("error"));
      });
    }
    return loading;
  };
}

/** Compiles NAME.wasm as it arrives, whichever type the host gives it. */
export const compile = once(async (name) => {
  const stalled = new AbortController();
  let timer = 0;
  const keepWaiting = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stalled.abort(), STALL_MS);
  };
  const watch = new TransformStream({
    transform(bytes, output) {
      keepWaiting();
      output.enqueue(bytes);
    },
  });
  keepWaiting();
  try {
    const { body, status } = await fetch(`${assets}${name}.wasm`, { signal: stalled.signal });
    const headers = { "content-type": "application/wasm" };
    return await WebAssembly.compileStreaming(new Response(body?.pipeThrough(watch), { status, headers }));
  } finally {
    clearTimeout(timer);
  }
});

/**
 * Links NAME.css.
 * @param {string} name
 * @param {ParentNode} parent
 */
export function linkStyles(name, parent) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: `${assets}${name}.css` });
  const linked = new Promise((onload, onerror) => {
    parent.append(Object.assign(link, { onload, onerror }));
    setTimeout(onerror, 2 * STALL_MS);
  });
  linked.catch(() => link.remove());
  return linked;
}
