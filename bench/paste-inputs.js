// What the readers are measured on: large profiles, awkward files and folders. Each writes itself to a path.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { writeProfiles } from "../tests/browser/profiles.js";

const MB = 1e6;
const SAMPLE = readFileSync("tests/engines/drill/samples/profile_default.sys.drill", "utf8");
/** Makes the readers of every format look at what follows. */
const LURE = "# drill kylin. spark. yarn. DRILL_HEAP=1G -Xmx1g maximum_memory CREATE ALTER SET\n";

/** The sample as a larger cluster would write it: the same plan, run by more minor fragments. */
function profile(bytes, indent) {
  const whole = JSON.parse(SAMPLE);
  const parallel = whole.fragmentProfile.filter((major) => major.minorFragmentProfile.length > 1);
  const copies = Math.ceil(bytes / JSON.stringify({ parallel }, null, indent).length);
  for (const major of parallel) {
    const minors = Array.from({ length: copies }, () => major.minorFragmentProfile).flat();
    major.minorFragmentProfile = minors.map((minor, minorFragmentId) => ({ ...minor, minorFragmentId }));
  }
  return JSON.stringify(whole, null, indent);
}

/** Numbered parts, until they fill about this many bytes. */
const filled = (bytes, part) => Array.from({ length: bytes / part(9_999_999).length }, (_, number) => part(number)).join("");
const logLine = (number) =>
  `2025-03-04 01:00:14,301 INFO [Thread-7] yarn.Client:57 : Application report for application_1_${number} (state: ACCEPTED)\r\n`;
const file = (text) => (path) => writeFileSync(path, text());

function writeScripts(folder, count) {
  mkdirSync(folder);
  for (let number = 0; number < count; number++) {
    writeFileSync(join(folder, `${number}.sh`), `export DRILL_HEAP=${1 + (number % 9)}G\n`);
  }
}

/** @type {Record<string, (path: string) => void>} */
export const INPUTS = {
  "profile, 1 MB": file(() => profile(MB, 0)),
  "profile, 10 MB, indented": file(() => profile(10 * MB, 2)),
  "profile, 50 MB": file(() => profile(50 * MB, 0)),
  "short lines, 15 MB": file(() => LURE + "a\n".repeat(7.5 * MB)),
  "short lines, 60 MB": file(() => LURE + "a\n".repeat(30 * MB)),
  "unknown CSV, 60 MB": file(() => `id,name,amount,state\n${filled(60 * MB, (n) => `${n},name${n % 97},${n % 1000}.5,ok\n`)}`),
  "log, 60 MB": file(() => LURE + filled(60 * MB, logLine)),
  "one tag's attributes, 60 MB": file(() => `<bean${filled(60 * MB, (n) => ` a${n}="1"`)}/>`),
  "1,000 scripts": (path) => writeScripts(path, 1000),
  "10,000 scripts": (path) => writeScripts(path, 10_000),
  "1,000 profiles": (path) => writeProfiles(path, 1000),
  "10,000 profiles": (path) => writeProfiles(path, 10_000),
};
