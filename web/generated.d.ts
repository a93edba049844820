// What the build supplies: wasm-bindgen's script, the way from a bundle to the assets, and the names of the packs.

declare const ASSETS: string;
declare const PACKS: string[];

declare module "bindings" {
  export default function init(source: { module_or_path: WebAssembly.Module }): Promise<WebAssembly.Exports>;
  export function startPage(host: object): void;
  export function showEmbed(host: object): void;
  export function loadAdviser(sheet: string): Promise<boolean>;
  export function answer(name: string, request: Uint8Array, blobs: Blob[]): Uint8Array | undefined;
}
