/** Running a calibration's plan. Its runs are kept beside the posterior, as a sweep's are. */

import { runsOf } from "../experiments/experiment.js";
import type { Fit, Run } from "../experiments/plan.js";
import { durationText } from "../experiments/words.js";
import { FormicaryError } from "../protocol/index.js";
import { counted } from "../text/text.js";
import { makeRuns } from "./batches.js";
import {
  blankManifest,
  type CheckedPlan,
  checkPlan,
  claimOutputs,
  type GivenPlan,
  openResults,
  printPlan,
  type RunPlanOptions,
} from "./checked-plan.js";
import { note, refuse } from "./errors.js";
import { isStream, textPiecesOf } from "./files.js";
import { fitText } from "./fit-report.js";
import { noteIdle } from "./idle-options.js";
import { manifestPath, placeName, stemOf } from "./manifest.js";
import { type OrderedRuns, StreamedRuns } from "./ordered-runs.js";
import { setAside, writeOutputs } from "./outputs.js";
import { noteFailures } from "./report.js";
import type { ResultsFile } from "./results.js";
import { ShardRuns, shardPath } from "./shard-runs.js";
import { print, printJson } from "./terminal.js";

type Options = RunPlanOptions & { out: string };

/** Where the runs behind the posterior at `out` are kept. */
export function runsPath(out: string): string {
  return `${stemOf(out)}.runs.csv`;
}

/** Gives the design the runs that the file already has, which must be those that it asks for. */
function catchUp({ experiment }: CheckedPlan, { manifest, path }: ResultsFile): void {
  const stored = runsOf(manifest.plan, textPiecesOf(path));
  // The header comes first.
  stored.next();
  let index = 0;
  for (const rows of stored) {
    const run = experiment.storedRun(index++, rows);
    if (run.csv !== rows)
      refuse(`${path} has other runs than this calibration makes; add --restart`);
    experiment.record(run);
  }
}

/** Gives the design the shards' runs, and counts the generations that they have finished. */
function catchUpWithShards(checked: CheckedPlan, out: string): number {
  const { experiment, manifest } = checked;
  const shards = new ShardRuns(out, checked);
  let [finished, index] = [0, 0];
  for (const size of manifest.generations ?? []) {
    for (const end = index + size; index < end; index++) {
      const run = shards.run(index);
      if (!run) return finished;
      experiment.record(run);
    }
    finished++;
  }
  return finished;
}

/** Makes this shard's part of the first generation that the shards have not finished. */
async function makeShard(checked: CheckedPlan, given: Options): Promise<void> {
  const { experiment, manifest, shard } = checked;
  if (isStream(given.out)) refuse("the shards of a calibration find each other by --out FILE.csv");
  for (const option of ["summary", "band", "json"] as const) {
    if (given[option]) noteIdle(option, "only the command without --shard has the findings");
  }
  const path = shardPath(given.out, shard);
  await claimOutputs(checked, path, []);
  const results = openResults(checked, { ...given, out: path, summary: undefined });
  const number = catchUpWithShards(checked, given.out) + 1;
  const generations = manifest.generations ?? [];
  const name = `generation ${number} of ${generations.length}`;
  const missing = shard.count(experiment.planned) - results.manifest.finished;
  if (missing > 0) await makeRuns(checked, { results, jobs: given.jobs });
  else results.close();

  const last = "the same command without --shard writes the posterior";
  if (number > generations.length) note(`Every generation is finished, and ${last}.`);
  else if (missing <= 0)
    note(`Shard ${shard.name} has its part of ${name}, which waits for others.`);
  else {
    const then = number < generations.length ? "run each again for the next" : last;
    note(`Wrote ${counted(missing, "run")} of ${name} to ${path}. When all shards have, ${then}.`);
  }
}

async function makeAll(checked: CheckedPlan, given: Options, path: string): Promise<void> {
  const { experiment, manifest } = checked;
  let results: OrderedRuns = new StreamedRuns(blankManifest(checked), "", () => {});
  let shards: ShardRuns | undefined;
  if (path !== "-") {
    const file = openResults(checked, { ...given, out: path, summary: undefined });
    catchUp(checked, file);
    [results, shards] = [file, given.restart ? undefined : new ShardRuns(given.out, checked)];
  }
  const wasFinished = results.manifest.finished === manifest.runs;
  const began = performance.now();
  const madeElsewhere = (index: number): Run | undefined => shards?.run(index);
  await makeRuns(checked, { results, jobs: given.jobs, madeElsewhere });

  const runs = `${counted(manifest.runs, "run")} (master seed ${manifest.plan.seed})`;
  const taken = shards?.taken ? `, of which the shards had made ${shards.taken}` : "";
  if (wasFinished) note(`${path} already has its ${runs}; --restart repeats them.`);
  else note(`Finished ${runs} in ${durationText(performance.now() - began)}${taken}.`);
  noteFailures(results.manifest, path);
  await reportFit(experiment.fit() as Fit, given, experiment.warnings);
}

/** `said` are the warnings that the command has given already. */
async function reportFit(fit: Fit, given: Options, said: string[]): Promise<void> {
  const { posteriorCsv, summaryCsv, bandCsv, particles, ...findings } = fit;
  const tables = [
    { path: given.out, content: posteriorCsv },
    { path: given.summary, content: summaryCsv },
    { path: given.band, content: bandCsv },
  ].flatMap(({ path, content }) => (path === undefined ? [] : [{ path, content }]));
  // An earlier posterior must not pass for the result of this calibration.
  setAside(tables.filter(({ content }) => content === "").map(({ path }) => path));
  const made = tables.filter(({ content }) => content !== "");
  await writeOutputs(made, given.overwrite);

  const say = tables.some(({ path }) => path === "-") ? note : print;
  if (given.json) printJson(findings);
  else if (fit.targets.length > 0) say(fitText(fit));
  for (const text of fit.warnings) if (!said.includes(text)) note(`warning: ${text}`);
  if (!fit.fits) {
    const message =
      `nothing came near the targets, so there is no posterior.\n  ${fit.misses.join("\n  ")}\n` +
      "Check the targets and their units, widen the priors, or allow more runs.";
    throw new FormicaryError({ code: "model", message });
  }
  const rows = counted(particles.length, fit.method === "optimise" ? "fresh run" : "particle");
  note(`Wrote ${rows} to ${placeName(given.out)}.`);
}

export async function runCalibration(source: GivenPlan, options: RunPlanOptions): Promise<void> {
  const { out = "-", summary, band } = options;
  const path = isStream(out) ? "-" : runsPath(out);
  const checked = await checkPlan(source, options, [out, path, manifestPath(path), summary, band]);
  if (options.dryRun) return printPlan(checked);
  if (options.out === undefined)
    refuse("--out FILE.csv is needed, to say where the posterior goes");
  const given = { ...options, out };
  if (!checked.shard.isWhole) return makeShard(checked, given);

  const printed = [out, summary, band, given.json && "-"].filter((own) => own === "-");
  if (printed.length > 1) {
    refuse("only one of --out, --summary, --band and --json can go to standard output");
  }
  await claimOutputs(checked, path, [out, summary, band]);
  await makeAll(checked, given, path);
}
