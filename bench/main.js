// ./x bench [PEER_DIR]. ONLY=load,slider picks parts.
import { chromium } from "@playwright/test";

import { launchOptions } from "../tests/browser/chromium.js";
import { timeCommands } from "./command.js";
import { serveCompressed } from "./harness.js";
import { raceLoads } from "./load.js";
import { timePasting } from "./paste.js";
import { timeEmbedSliders, timeSliders, weighLongDrag } from "./slider.js";
import { timeTools } from "./tools.js";

const PARTS = {
  load: raceLoads,
  slider: timeSliders,
  embed: timeEmbedSliders,
  memory: weighLongDrag,
  tools: timeTools,
  paste: timePasting,
  command: timeCommands,
};

const browser = await chromium.launch(launchOptions);
const server = await serveCompressed("dist");
const bare = await serveCompressed("bench/bare");
try {
  for (const part of process.env.ONLY?.split(",") ?? Object.keys(PARTS)) {
    const rows = await PARTS[part]({ browser, site: server.address, barePage: bare.address, peerFolder: process.argv[2] });
    console.log(part);
    console.table(Object.fromEntries(rows.map(({ name, ...figures }) => [name, figures])));
  }
} finally {
  await browser.close();
  await server.close();
  await bare.close();
}
