/** What a Worker does for the Experiments panel. */

import type { DataFile } from "../protocol/index.js";
import type { LoadedModel } from "../runtime/models.js";
import { analyse, Experiment, readPlan, runsOf } from "./experiment.js";
import type { Manifest, Outcome, Plan, Report } from "./plan.js";

export interface Prepared {
  manifest: Manifest;
  header: string;
}

let experiment: Experiment;

export const experimentServices = {
  /** Checks a plan, and makes it the one that this Worker runs. */
  prepareExperiment(model: LoadedModel, plan: Plan, files: DataFile[], source?: string): Prepared {
    const next = new Experiment(model, plan, files);
    experiment?.dispose();
    experiment = next;
    return { manifest: next.manifest(source), header: next.header };
  },
  experimentRun: (_model: LoadedModel, index: number): Outcome => experiment.run(index),
  crashedRun: (_model: LoadedModel, index: number, cause: string): Outcome =>
    experiment.crashed(index, cause),
  recallRuns(_model: LoadedModel, plan: Plan, csv: string): Outcome[] {
    const [_header, ...runs] = runsOf(plan, [csv]);
    return runs.map((rows, index) => experiment.recalled(index, rows));
  },
  readPlan: (_model: LoadedModel, held: unknown): Plan => readPlan(held),
  analyseExperiment: (_model: LoadedModel, plan: Plan, csv: string[]): Report => analyse(plan, csv),
};
