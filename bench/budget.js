// Fails when a download in dist/ has grown past its budget of brotli bytes.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";

import { SHEETS } from "./harness.js";

const UNTIL_LIVE = 150_000;
const EMBED = 170_000;
const REST_OF_PAGE = 65_000;
const WORKER = 300_000;
const READERS = 400_000;

const folder = join("dist/assets", readdirSync("dist/assets")[0]);
const assets = (...names) => names.map((name) => join(folder, name));
const downloads = [
  ...SHEETS.map((sheet) => [sheet, UNTIL_LIVE, [`dist/${sheet}/index.html`, ...assets("page.js", "app.wasm", `${sheet}.wasm`)]]),
  ...SHEETS.map((sheet) => [`rest of ${sheet}`, REST_OF_PAGE, assets("page.wasm", "details.css", `${sheet}_full.wasm`)]),
  ...SHEETS.map((sheet) => [`embed of ${sheet}`, EMBED, ["dist/embed.js", ...assets("embed.css", "app.wasm", "embed.wasm", `${sheet}.wasm`)]]),
  ...SHEETS.map((sheet) => [`worker for ${sheet}`, WORKER, assets("worker.js", "worker.wasm", `worker-${sheet}.wasm`)]),
  ["reader", READERS, assets("reader.js", "reader.wasm")],
];

for (const [name, budget, files] of downloads) {
  const bytes = files.reduce((sum, file) => sum + brotliCompressSync(readFileSync(file)).length, 0);
  console.log(`${name}: ${bytes} of ${budget} brotli bytes${bytes > budget ? ", over budget" : ""}`);
  if (bytes > budget) process.exitCode = 1;
}
