// Whole processes of the command line.
import { spawnSync } from "node:child_process";

import { median, tenths } from "./harness.js";
import { SCENARIOS } from "./scenarios.js";

const RUNS = 41;

function timeProcess(program, words) {
  const times = Array.from({ length: RUNS }, () => {
    const start = performance.now();
    const { status, stderr } = spawnSync(program, words, { stdio: ["ignore", "ignore", "pipe"] });
    if (status !== 0 && status !== 1) throw new Error(`${words.join(" ")}: ${stderr}`);
    return performance.now() - start;
  });
  return tenths(median(times));
}

export function timeCommands() {
  const rows = SCENARIOS.map(({ name, sheet, link }) => {
    const time = (command) => timeProcess("target/release/headroom", [command, sheet, ...link.split("&").filter(Boolean)]);
    return { name: name.replace("opening", "defaults"), "calc ms": time("calc"), "recommend ms": time("recommend"), "export ms": time("export") };
  });
  return [...rows, { name: "an empty process (true)", "calc ms": timeProcess("true", []) }];
}
