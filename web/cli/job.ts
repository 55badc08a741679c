/** A process of `--jobs`. It is sent its plan and then one trial at a time, and answers each. */

import { once } from "node:events";
import { join } from "node:path";
import { Experiment } from "../experiments/experiment.js";
import type { Trial } from "../experiments/plan.js";
import { describeThrown } from "../model/blame.js";
import type { WrittenFile } from "../protocol/index.js";
import { loadModel } from "../runtime/models.js";
import { becomeChild } from "./child.js";
import { spoolingRuns } from "./job-tables.js";
import type { JobAnswer, JobSetup } from "./jobs.js";
import { becomeModelThread, findModel } from "./models.js";
import { settingsIn } from "./netlogo.js";
import { writeFiles } from "./netlogo-results.js";
import { modelCode } from "./source.js";

function answer(message: JobAnswer): void {
  process.send?.(message);
}

process.on("uncaughtException", (error) => answer({ crash: describeThrown(error) }));

const [{ plan, files, outputs, tables, keptFiles, mostBytes }] = (await once(
  process,
  "message",
)) as [JobSetup];
becomeChild(mostBytes);
becomeModelThread();
const found = await findModel(plan.model, settingsIn(plan));
const experiment = new Experiment(loadModel(found.model), plan, files);
const make = tables ? spoolingRuns(experiment, tables) : (trial: Trial) => experiment.run(trial);
const written: WrittenFile[] = [];
if (keptFiles) experiment.keepFiles((name, bytes) => written.push({ name, bytes }));
process.on("message", async (trial: Trial | "end") => {
  if (trial === "end") process.exit();
  const run = make(trial);
  if (keptFiles) {
    const folder = join(keptFiles.folder, `run-${trial.index + 1}`);
    const faults = await writeFiles(written.splice(0), folder, outputs, keptFiles.overwrite);
    run.warnings.push(...faults.map((fault) => fault.message));
  }
  answer({ value: { ...run, reads: found.netlogo?.folder.takeReads() } });
});
answer({ value: experiment.manifest(await modelCode(found, outputs)).fingerprint });
