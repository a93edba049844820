// Whole processes of the command line.
import { spawnSync } from "node:child_process";

import { median, tenths } from "./harness.js";
import { SCENARIOS } from "./scenarios.js";

const RUNS = 41;
const MOST_MS = 700;

function timeProcess(program, words) {
  const times = [];
  const deadline = performance.now() + MOST_MS;
  while (times.length < RUNS && performance.now() < deadline) {
    const start = performance.now();
    const { status, stderr } = spawnSync(program, words, { stdio: ["ignore", "ignore", "pipe"] });
    if (status !== 0 && status !== 1) throw new Error(`${words.join(" ")}: ${stderr}`);
    times.push(performance.now() - start);
  }
  return tenths(median(times));
}

export function timeCommands() {
  const rows = SCENARIOS.map(({ name, sheet, link, slider }) => {
    const pairs = link.split("&").filter(Boolean);
    const time = (command, ...flags) => timeProcess("target/release/headroom", [command, sheet, ...pairs, ...flags]);
    return {
      name: name.replace("opening", "defaults"),
      "calc ms": time("calc"),
      "recommend ms": time("recommend"),
      "solve --recommended ms": time("solve", "--least", slider, "--recommended"),
      "export ms": time("export"),
    };
  });
  return [...rows, { name: "an empty process (true)", "calc ms": timeProcess("true", []) }];
}
