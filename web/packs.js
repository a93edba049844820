// Starts the module, and adds to it the packs of chunks that src/bin/site/packs.rs wrote.
import { compile, linkStyles, once } from "./download.js";

/** @type {Record<string, string | undefined>} The stylesheet that a pack's views need. */
const STYLES = { page: "details", dialogs: "dialogs", front: "dialogs" };

/** @type {WebAssembly.Exports} */
let main;
/** @type {Promise<unknown>[]} By number. Packs share chunks, and a second copy would reset its data. */
const chunks = [];

const linkInHead = once((name) => linkStyles(name, document.head));

/**
 * @param {(source: { module_or_path: WebAssembly.Module }) => Promise<WebAssembly.Exports>} init
 * @param {WebAssembly.Module} module
 */
export async function startModule(init, module) {
  main = await init({ module_or_path: module });
}

/** @param {ArrayBuffer} section */
function addChunk(section) {
  const [number] = new Uint8Array(section);
  return (chunks[number] ??= WebAssembly.instantiate(new Uint8Array(section, 1), { __wasm_split: main }));
}

/** @param {string} name */
export function fetchPack(name) {
  const style = STYLES[name];
  return Promise.all([compile(name), style && linkInHead(style)]);
}

/** @param {string} name */
async function addPack(name) {
  const [pack] = await fetchPack(name);
  await Promise.all(WebAssembly.Module.customSections(pack, "chunk").map(addChunk));
}

/**
 * The function by which the module asks for a split. It answers through the module's table.
 * @param {string[]} names the packs that hold its chunks
 */
export const loader = (...names) => async (/** @type {number} */ callback, /** @type {number} */ context) => {
  const isAdded = await Promise.all(names.map(addPack)).then(() => true, () => false);
  /** @type {WebAssembly.Table} */ (main.__indirect_function_table).get(callback)(context, isAdded);
};
