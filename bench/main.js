// ./x bench [PEER_DIR] prints a Markdown table for each part. ONLY=load,slider picks parts.
import { chromium } from "@playwright/test";

import { launchOptions } from "../tests/browser/chromium.js";
import { timeCommands } from "./command.js";
import { timeEditing } from "./editing.js";
import { serveCompressed } from "./harness.js";
import { raceLoads } from "./load.js";
import { timePasting } from "./paste.js";
import { timeSliders, weighLongDrag } from "./slider.js";
import { timePlans, timeTools } from "./tools.js";

const PARTS = {
  load: raceLoads,
  slider: timeSliders,
  memory: weighLongDrag,
  editing: timeEditing,
  tools: timeTools,
  plan: timePlans,
  command: timeCommands,
  paste: timePasting,
};

function markdown(rows) {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const line = (cells) => `| ${cells.join(" | ")} |`;
  const cells = (row) => columns.map((column) => row[column]?.toLocaleString("en") ?? "");
  return [line(columns), `|---|${"--:|".repeat(columns.length - 1)}`, ...rows.map(cells).map(line)].join("\n");
}

const browser = await chromium.launch(launchOptions);
const server = await serveCompressed("dist");
const bare = await serveCompressed("bench/bare");
try {
  for (const part of process.env.ONLY?.split(",") ?? Object.keys(PARTS)) {
    const rows = await PARTS[part]({ browser, site: server.address, barePage: bare.address, peerFolder: process.argv[2] });
    console.log(`\n${part}\n\n${markdown(rows)}`);
  }
} finally {
  await browser.close();
  await server.close();
  await bare.close();
}
