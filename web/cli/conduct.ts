/** Carrying out a plan: its runs, its file, and what is said along the way. */

import { constants } from "node:os";
import { Experiment } from "../experiments/experiment.js";
import { jsonText, type Outcome, type Plan, shortPlan, variedName } from "../experiments/plan.js";
import { durationText } from "../experiments/words.js";
import { checked, engine } from "../runtime/engine.js";
import { loadModel } from "../runtime/models.js";
import { counted } from "../ui/text.js";
import { note, refuse } from "./errors.js";
import { checkOutputs, readData } from "./files.js";
import { runJobs } from "./jobs.js";
import { type FoundModel, wholeSource } from "./models.js";
import { report } from "./report.js";
import { manifestPath, ResultsFile } from "./results.js";
import { ProgressBar } from "./terminal.js";

export interface ConductOptions {
  out?: string;
  summary?: string;
  jobs: number;
  shard?: string;
  restart?: boolean;
  dryRun?: boolean;
}

interface Planned {
  plan: Plan;
  found: FoundModel;
  /** The file that held the plan. */
  path?: string;
  /** That of the manifest which is being repeated. */
  fingerprint?: string;
}

const SPOKEN_FAILURES = 5;

function failureText(plan: Plan, { values, replicate, seed, error }: Outcome): string {
  const setting = plan.vary.map((entry, place) => `${variedName(entry)}=${values[place]}`);
  const which = [...setting, `replicate ${replicate}`, `seed ${seed}`].join(", ");
  return `A run failed (${which}): ${error}`;
}

function stopOnSignals(results: ResultsFile, bar: ProgressBar, total: number): void {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.once(signal, () => {
      results.close();
      bar.clear();
      const kept = `${results.manifest.finished} of ${counted(total, "run")}`;
      note(`Stopped, with ${kept} kept. The same command goes on from there.`);
      process.exit(128 + constants.signals[signal]);
    });
  }
}

export async function conduct(planned: Planned, given: ConductOptions): Promise<void> {
  const { plan, found } = planned;
  const files = plan.load.map(readData);
  const experiment = new Experiment(loadModel(found.model), plan, files);
  const manifest = experiment.manifest(await wholeSource(found));
  const shard = checked(() => new engine.RawShard(given.shard ?? "1/1"));
  const total = shard.count(manifest.runs);
  const isRepeat = planned.fingerprint !== undefined;
  if (isRepeat && planned.fingerprint !== manifest.fingerprint) {
    note(`The plan, model, data or version is not the one that ${planned.path} recorded.`);
  }
  if (given.dryRun) {
    process.stdout.write(jsonText(shortPlan(manifest.plan, found.declaration)));
    return note(`This plan makes ${counted(total, "run")}.`);
  }
  const out = given.out ?? refuse("--out FILE.csv is needed, to say where the rows go");
  if (given.summary !== undefined && total < manifest.runs) {
    refuse('one shard cannot be summarised; give --summary to "formicary merge"');
  }
  const inputs = [found.path, planned.path, ...plan.load.map(({ file }) => file)];
  // A repeat may rewrite the manifest that it was given.
  const outputs = [out, given.summary, isRepeat ? undefined : manifestPath(out)];
  checkOutputs(outputs, inputs);

  const results = ResultsFile.open(out, manifest, shard.name(), experiment.header, given.restart);
  const first = results.manifest.finished;
  const began = performance.now();
  if (first > 0 && first < total) note(`Resuming after ${first} of ${counted(total, "run")}.`);
  const bar = new ProgressBar(total, "run", first);
  stopOnSignals(results, bar, total);
  try {
    await runJobs({
      brief: { plan, files },
      jobs: given.jobs,
      count: total - first,
      indexAt: (place) => shard.index(first + place),
      crashed: (index, cause) => experiment.crashed(index, cause),
      take(outcome) {
        results.add(outcome);
        if (outcome.error !== null && results.manifest.failed <= SPOKEN_FAILURES) {
          bar.clear();
          note(failureText(plan, outcome));
        }
        bar.show(results.manifest.finished);
      },
    });
  } finally {
    results.close();
    bar.clear();
  }
  const runs = `${counted(total, "run")} (master seed ${plan.seed})`;
  if (first > 0 && first === total) note(`${out} already has its ${runs}; --restart repeats them.`);
  else note(`Wrote ${runs} to ${out} in ${durationText(performance.now() - began)}.`);
  report(out, results.manifest, given.summary);
}
