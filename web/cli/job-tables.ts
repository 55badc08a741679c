/** A job's part in `--table`: it spools each run's tables to a file of their own. */

import * as fs from "node:fs";
import { join } from "node:path";
import type { Experiment } from "../experiments/experiment.js";
import type { Run, Trial } from "../experiments/plan.js";
import { firstCells } from "../text/csv.js";
import { Spool } from "./table-spool.js";

/** The tables that each run keeps, and the folder that their spools go into. */
export interface SpooledTables {
  names: string[];
  folder: string;
}

/** The cells before `tick` in a row of the results, which say whose run it is. */
export function runCells(experiment: Experiment, row: string): string[] {
  return firstCells(row).slice(0, firstCells(experiment.header).indexOf("tick"));
}

export function spoolPath({ folder }: SpooledTables, index: number): string {
  return join(folder, String(index));
}

/** Gives a function that makes a run, and leaves its spool unless it fails. */
export function spoolingRuns(experiment: Experiment, tables: SpooledTables): (trial: Trial) => Run {
  let spool: Spool;
  let lead: string[];
  experiment.keepTables(tables.names, (name, tick, columns) =>
    spool.add(name, tick === undefined ? lead : [...lead, String(tick)], columns),
  );
  return (trial) => {
    const path = spoolPath(tables, trial.index);
    lead = runCells(experiment, experiment.failed(trial, "").csv);
    spool = new Spool(`${path}.writing`, "w+");
    const run = experiment.run(trial);
    spool.close();
    if (run.error === null) fs.renameSync(spool.path, path);
    else fs.rmSync(spool.path);
    return run;
  };
}
