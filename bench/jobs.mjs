// Two jobs against one, and peak memory against the number of runs. Run it on an idle machine.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { availableParallelism, cpus, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const COMMAND = fileURLToPath(new URL("../lib/cli.js", import.meta.url));
const PRINT_PEAK = `data:text/javascript,${encodeURIComponent(`
  import { writeSync } from "node:fs";
  import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => writeSync(1, String(process.resourceUsage().maxRSS)));
`)}`;

const TIMED = "antz --vary evaporation=0.01:0.1:0.01 --replicates 6 --ticks 1000";
const TRIALS = 3;
const LEAST_SPEED_UP = 1.7;
/** A model of each kind, with runs so short that anything kept per run soon shows. */
const WEIGHED = {
  "life (Rust)": ["life --set cols=32 --set rows=32 --ticks 2", 10_000],
  "sir (JavaScript)": ["sir --ticks 2", 5_000],
};
const MORE_RUNS = 10;
/** The garbage collector's timing alone moves a peak by this much. */
const MOST_GROWTH = 1.15;

const folder = mkdtempSync(join(tmpdir(), "formicary-jobs-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/**
 * Times a whole command, start-up included.
 * @param {string} options
 */
function sweep(options) {
  const out = join(folder, "runs.csv");
  const words = ["--import", PRINT_PEAK, COMMAND, "sweep", ...options.split(" ")];
  const began = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, [
    ...words,
    "--restart",
    "--out",
    out,
  ]);
  const seconds = (performance.now() - began) / 1000;
  if (status !== 0) throw new Error(String(stderr));
  return { seconds, mebibytes: Number(stdout) / 1024, csv: readFileSync(out, "utf8") };
}

/** @param {number[]} values */
function median(values) {
  return values.sort((one, other) => one - other)[values.length >> 1];
}

/**
 * @param {string} finding
 * @param {boolean} isMet
 */
function judge(finding, isMet) {
  console.log(`${isMet ? "met   " : "MISSED"}  ${finding}`);
  if (!isMet) process.exitCode = 1;
}

const machine = `${availableParallelism()} cores of ${cpus()[0].model}`;
console.log(`${machine}, Node ${process.version}, load ${loadavg()[0].toFixed(1)}`);

const trials = Array.from({ length: TRIALS }, () =>
  [1, 2].map((jobs) => sweep(`${TIMED} --jobs ${jobs}`)),
);
const [one, two] = [0, 1].map((place) => median(trials.map((pair) => pair[place].seconds)));
judge(
  "one job and two write the same bytes",
  new Set(trials.flat().map(({ csv }) => csv)).size === 1,
);
judge(
  `two jobs are ${(one / two).toFixed(2)} times as fast as one (${two.toFixed(1)} s against ${one.toFixed(1)} s)`,
  one / two >= LEAST_SPEED_UP,
);

for (const [name, [options, least]] of Object.entries(WEIGHED)) {
  const counts = [Number(least), Number(least) * MORE_RUNS];
  const peaks = counts.map((runs) => sweep(`${options} --jobs 2 --replicates ${runs}`).mebibytes);
  const texts = peaks.map((peak, place) => `${peak.toFixed(0)} MiB in ${counts[place]} runs`);
  judge(`${name} peaks at ${texts.join(", and ")}`, peaks[1] <= peaks[0] * MOST_GROWTH);
}
