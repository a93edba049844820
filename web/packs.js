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

/** Its chunks compile while the module may still be on its way. */
const compileChunks = once(async (name) => {
  const sections = WebAssembly.Module.customSections(await compile(name), "chunk");
  const compileChunk = async (/** @type {ArrayBuffer} */ section) =>
    /** @type {const} */ ([new Uint8Array(section)[0], await WebAssembly.compile(new Uint8Array(section, 1))]);
  return Promise.all(sections.map(compileChunk));
});

/** @param {string} name */
function fetchPack(name) {
  const style = STYLES[name];
  return Promise.all([compileChunks(name), style && linkInHead(style)]);
}

/**
 * Downloads packs together and early, where the module would ask for one after another.
 * @param {string[]} names
 */
export const prefetch = (names) => names.forEach((name) => fetchPack(name).catch(() => {}));

/** @param {string} name */
async function addPack(name) {
  const [modules] = await fetchPack(name);
  await Promise.all(modules.map(([number, module]) => (chunks[number] ??= WebAssembly.instantiate(module, { __wasm_split: main }))));
}

/**
 * The function by which the module asks for a split. It answers through the module's table.
 * @param {string[]} names the packs that hold its chunks
 */
export const loader = (...names) => async (/** @type {number} */ callback, /** @type {number} */ context) => {
  const isAdded = await Promise.all(names.map(addPack)).then(() => true, () => false);
  /** @type {WebAssembly.Table} */ (main.__indirect_function_table).get(callback)(context, isAdded);
};
