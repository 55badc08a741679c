// `npm run bench -- --drawing`: frames per second in Chromium, and how soon Pause answers.

import { startStage } from "../tests/render/stage.mjs";
import { median, printTable, printTarget } from "./report.mjs";

const ROUNDS = 5;

const stage = await startStage("tests/render/benchmark-page.mjs");
try {
  const page = await stage.open({ viewport: { width: 1200, height: 800 } });
  /** @type {string[]} */
  const trials = await page.evaluate("Object.keys(trials)");
  /** @type {Record<string, number[]>} */
  const figures = Object.fromEntries(trials.map((trial) => [trial, /** @type {number[]} */ ([])]));
  // Taking turns spreads any other load on the machine evenly.
  for (let round = 0; round < ROUNDS; round++) {
    for (const [trial, results] of Object.entries(figures)) {
      results.push(await page.evaluate(`trials.${trial}()`));
    }
  }
  const rate = (/** @type {string} */ trial) => median(figures[trial]);
  printTable(
    `Drawing in Chromium (median of ${ROUNDS})`,
    ["Scene", "Frames per second"],
    [
      ["100,000 moving turtles, a Canvas 2D path each", rate("paths")],
      ["The same turtles in `<formicary-world>`", rate("world")],
      ["100,000 turtles of `agents`, running flat out in a Worker", rate("live")],
      ["`colony`, established", rate("colony")],
      ["`colony`, mature", rate("matureColony")],
    ],
  );
  printTarget("Frames per second over a path each", rate("world") / rate("paths"), "at least", 3);
  printTarget("Most frames until Pause shows, flat out", Math.max(...figures.pause), "at most", 5);
  printTable(
    "The largest worlds, flat out",
    ["Scene", "Frames per second", "Milliseconds until Pause shows"],
    [
      ["1,000,000 turtles of `agents`", rate("walkers"), rate("walkersPause")],
      ["`life` on 4096 × 4096 cells", rate("life"), rate("lifePause")],
    ],
  );
  if (stage.errors.length > 0) throw new Error(stage.errors.join("\n"));
} finally {
  await stage.close();
}
