/** Checking a plan against its model, and taking over the file that its runs go to. */

import { Experiment, Shard } from "../experiments/experiment.js";
import {
  type Manifest,
  type Plan,
  planText,
  type ResultsManifest,
  shortPlan,
} from "../experiments/plan.js";
import { tablesOf } from "../experiments/plan-tables.js";
import { isTimeout } from "../experiments/run-clock.js";
import type { DataFile, Declaration } from "../protocol/index.js";
import { loadModel } from "../runtime/models.js";
import { firstCells } from "../text/csv.js";
import { counted } from "../text/text.js";
import { hasClient, tellClient } from "./client.js";
import { type OutputOptions, takeOverResults } from "./earlier-results.js";
import { note } from "./errors.js";
import { readWithSideFiles } from "./files.js";
import { refuseOtherOutputs } from "./idle-options.js";
import { lockOutputs } from "./locks.js";
import { manifestPath } from "./manifest.js";
import type { Reads } from "./model-folder.js";
import type { FoundModel } from "./models.js";
import { checkOutputs } from "./outputs.js";
import { withNamedTables } from "./plan-file.js";
import { ResultsFile } from "./results.js";
import { modelCode, untrackedText } from "./source.js";

export interface RunPlanOptions extends Partial<OutputOptions> {
  jobs: number;
  timeout?: number;
  shard?: string;
  dryRun?: boolean;
  band?: string;
  json?: boolean;
  table?: string[];
}

export interface GivenPlan {
  plan: Plan;
  found: FoundModel;
  /** The file that held the plan. */
  path?: string;
  /** The fingerprint in that file, if it is a manifest. */
  fingerprint?: string;
  /** The files that its runs read. */
  reads?: Reads;
}

export interface CheckedPlan {
  source: GivenPlan;
  experiment: Experiment;
  /** As it was given, since the jobs read it in the same way. */
  plan: Plan;
  files: DataFile[];
  /** The files that the command writes. */
  outputs: string[];
  manifest: Manifest;
  shard: Shard;
}

/** The columns of the varied parameters that are texts, which a CSV cannot tell from numbers. */
function textColumns({ vary }: Plan, { inputs }: Declaration, { header }: Experiment): string[] {
  const varied = vary.map((text) => text.split("=")[0]);
  return inputs
    .filter(({ name }) => varied.includes(name))
    .filter(({ value, choices }) => [value, ...choices].every((own) => typeof own === "string"))
    .map(({ name }) => (firstCells(header).includes(`param.${name}`) ? `param.${name}` : name));
}

/** `written` are the files that the command writes. */
export async function checkPlan(
  source: GivenPlan,
  given: RunPlanOptions,
  written: (string | undefined)[],
): Promise<CheckedPlan> {
  const { found } = source;
  refuseOtherOutputs(source.plan, given);
  const plan = { ...source.plan, timeout: given.timeout ?? source.plan.timeout };
  const files = readWithSideFiles(plan.load);
  const experiment = new Experiment(loadModel(found.model), plan, files);
  const outputs = written.filter((path) => path !== undefined);
  const code = await modelCode(found, outputs);
  const untracked = code.untracked.length > 0 ? code.untracked : undefined;
  const manifest = { untracked, ...experiment.manifest(code) };
  const shard = new Shard(given.shard ?? "1/1");
  const isRepeat = source.fingerprint !== undefined;
  const hasOtherFiles = Boolean(found.netlogo?.folder.changedSince(source.reads).length);
  if (isRepeat && (source.fingerprint !== manifest.fingerprint || hasOtherFiles)) {
    note(`The plan, model, data or version is not the one that ${source.path} recorded.`);
  }
  if (untracked) note(untrackedText(untracked));
  for (const text of experiment.warnings) note(`warning: ${text}`);
  if (hasClient) tellClient({ texts: textColumns(manifest.plan, found.declaration, experiment) });
  return { source, experiment, plan, files, outputs, manifest, shard };
}

/** What `--dry-run` prints. */
export function printPlan({ source, manifest, shard }: CheckedPlan, tables?: Plan["tables"]): void {
  const plan = { ...shortPlan(manifest.plan, source.found.declaration), tables };
  process.stdout.write(planText(withNamedTables(plan)));
  const { generations } = manifest;
  const steps = generations ? ` in ${counted(generations.length, "generation")}` : "";
  note(`This plan makes ${counted(shard.count(manifest.runs), "run")}${steps}.`);
}

/** Refuses outputs that cannot be written or are also inputs, and locks the rest. */
export async function claimOutputs(
  { source, plan }: CheckedPlan,
  rows: string,
  others: (string | undefined)[],
): Promise<void> {
  const manifest = rows === "-" ? undefined : manifestPath(rows);
  const data = [...plan.load, ...tablesOf(plan)].map(({ file }) => file ?? undefined);
  checkOutputs([rows, ...others, manifest], [source.found.path, ...data]);
  // A repeat may rewrite the manifest that it was given.
  const isRepeat = source.fingerprint !== undefined;
  checkOutputs([rows, ...others, isRepeat ? undefined : manifest], [source.path]);
  await lockOutputs([rows, manifest, ...others]);
}

/** The manifest of results that have no run yet. */
export function blankManifest({ source, manifest, shard }: CheckedPlan): ResultsManifest {
  const { plan, ...identity } = manifest;
  const progress = { finished: 0, bytes: 0, sha256: "", failed: 0, failures: [] };
  const reads = source.found.netlogo?.folder.takeReads();
  return { ...identity, shard: shard.name, ...progress, reads, plan };
}

/** Opens the file of runs, with those that it already has of this plan. */
export function openResults(checked: CheckedPlan, given: OutputOptions): ResultsFile {
  const { experiment, source } = checked;
  const blank = blankManifest(checked);
  const earlier = takeOverResults(blank, given, source.found.netlogo?.folder);
  if (!earlier) return new ResultsFile(given.out, blank, experiment.header, []);
  const { finished, bytes, failed, failures, reads = blank.reads, plan } = earlier.manifest;
  const hasMoreTime = (blank.plan.timeout ?? Number.POSITIVE_INFINITY) > (plan.timeout ?? 0);
  if (hasMoreTime && failures.some(({ error }) => isTimeout(error))) {
    note("Runs that timed out earlier stay failed; --restart makes every run again.");
  }
  const manifest = { ...blank, finished, bytes, failed, failures, reads };
  // A calibration cannot name its waiting runs until it has read the earlier ones.
  const waiting = plan.calibration ? [] : (earlier.manifest.waiting ?? []);
  const held = waiting.map((run) => experiment.waitingRun(run));
  return new ResultsFile(given.out, manifest, experiment.header, held, earlier.hash);
}
