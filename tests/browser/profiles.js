// A folder of Drill profiles, for the paste box's tests and its benchmark.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const AT_ONCE = 12;
const SECONDS_APART = 5;
const SAMPLES = ["default", "hash_join_spilled", "small_queue"].map((name) =>
  readFileSync(`tests/engines/drill/samples/profile_${name}.sys.drill`, "utf8"),
);

/** Copies of the samples, about 30 KB each, whose memory varies and of which twelve run at a time. */
export function writeProfiles(folder, count) {
  mkdirSync(folder, { recursive: true });
  for (let number = 0; number < count; number++) {
    const scale = number % 20 === 0 ? 16 : 1 + (number % 7) / 4;
    const scaled = (key, value) => (/^(maxMemoryUsed|peakLocalMemoryAllocated)$/.test(key) ? Math.round(value * scale) : value);
    const profile = JSON.parse(SAMPLES[number % SAMPLES.length], scaled);
    const start = 1.7e12 + number * SECONDS_APART * 1000;
    Object.assign(profile, { start, end: start + AT_ONCE * SECONDS_APART * 1000, queryId: String(number) });
    writeFileSync(join(folder, `${number}.sys.drill`), JSON.stringify(profile));
  }
}
