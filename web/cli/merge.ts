/** `formicary merge`: shards back into the file that one machine would have written. */

import { createHash } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { Command } from "commander";
import { Analysis, mergeOrder, runsOf } from "../experiments/experiment.js";
import { LISTED_FAILURES, type Plan, type ResultsManifest } from "../experiments/plan.js";
import { withTables } from "../experiments/plan-tables.js";
import { counted } from "../text/text.js";
import { checkTable, layoutOption, writeTable } from "./behavior-space.js";
import type { OutputOptions } from "./earlier-results.js";
import { note, refuse } from "./errors.js";
import { realPath, textPiecesOf } from "./files.js";
import { lockOutputs } from "./locks.js";
import {
  checkResultsPath,
  MANIFEST_ENDING,
  manifestPath,
  manifestText,
  placeName,
  readManifest,
  verifiedHash,
} from "./manifest.js";
import { addReads, type Reads } from "./model-folder.js";
import { OUT_HELP, overwriteOption, repeatable, SUMMARY_HELP, tableFiles } from "./options.js";
import { checkOutputs, inLargePieces, writeOutputs } from "./outputs.js";
import { expandPattern } from "./patterns.js";
import { needsAnalysis, report } from "./report.js";
import { mergedTable, type ShardResults, tablesOfShard } from "./shard-tables.js";
import { exitOnStopSignal } from "./signals.js";
import { untrackedText } from "./source.js";

interface MergeOptions extends OutputOptions {
  table?: string[];
}

const MORE = `
Each shard's manifest must lie beside it. Nothing is written if a shard is
missing, repeated, unfinished, altered or of another experiment.

Examples:
  formicary merge part-*.csv --out all.csv
  formicary merge part-*.csv --out all.csv --table deaths=deaths.csv`;

export function mergeCommand(): Command {
  return new Command("merge")
    .usage("SHARD.csv...")
    .description("join the shards of an experiment")
    .argument("<SHARD...>", "the CSV of every shard, in any order, or a pattern with * or ?")
    .requiredOption("--out <FILE.csv>", OUT_HELP)
    .option("--summary <FILE>", SUMMARY_HELP)
    .option(
      "--table <NAME=FILE.csv>",
      "join the shards' tables of this name (repeatable)",
      repeatable,
    )
    .addOption(overwriteOption())
    .addOption(layoutOption())
    .addHelpText("after", MORE)
    .action(merge);
}

/** A plan without the paths and limits that may differ from one machine to the next. */
function sharedPart(plan: Plan): object {
  const withoutFiles = withTables(plan, ({ columns }) => ({ columns, rows: [] }));
  const { model, load, timeout, ...shared } = withoutFiles;
  return shared;
}

function tablePathsOf(shards: ShardResults[]): string[] {
  return shards.flatMap((shard) => [...tablesOfShard(shard).values()].map(({ file }) => file));
}

/** A pattern such as part-* matches the shards' manifests and tables too. */
function shardsAmong(paths: string[]): ShardResults[] {
  const read = (file: string): ShardResults => ({ file, manifest: readManifest(file) });
  const files = paths.filter((path) => !path.endsWith(MANIFEST_ENDING));
  const hasManifest = (file: string): boolean => existsSync(manifestPath(file));
  const shards = files.filter(hasManifest).map(read);
  const tables = new Set(tablePathsOf(shards).map(realPath));
  const strays = files.filter((file) => !hasManifest(file) && !tables.has(realPath(file)));
  // Reading the manifest of one of those gives the refusal.
  return [...shards, ...strays.map(read)];
}

/** Shards 1 to N, if these are all of them and are as they were written. */
function checkedShards(given: ShardResults[]): ShardResults[] {
  const order = mergeOrder(given.map(({ file, manifest }) => ({ ...manifest, file })));
  const shards = order.map((place) => given[place]);
  const plans = shards.map(({ manifest }) => sharedPart(manifest.plan));
  const edited = plans.findIndex((plan) => !isDeepStrictEqual(plan, plans[0]));
  if (edited >= 0) {
    const names = [0, edited].map((place) => manifestPath(shards[place].file)).join(" and ");
    refuse(`the plans in ${names} differ, so one has been edited. Run that shard again`);
  }
  const altered = shards.filter(
    ({ file, manifest }) => !verifiedHash(file, manifest) || statSync(file).size !== manifest.bytes,
  );
  if (altered.length > 0) {
    refuse(
      `changed since it was written: ${altered.map(({ file }) => file).join(", ")}. ` +
        "Copy it again without converting or saving it, or run that shard again",
    );
  }
  return shards;
}

/** The merged CSV: the header, and then one run from each shard in turn. */
function* mergedRows(shards: ShardResults[]): Generator<string> {
  const { plan, runs } = shards[0].manifest;
  const readers = shards.map(({ file }) => runsOf(plan, textPiecesOf(file)));
  const next = (place: number): string =>
    readers[place].next().value ?? refuse(`${shards[place].file} has too few runs`);
  const [header] = readers.map((_reader, place) => next(place));
  yield header;
  for (let index = 0; index < runs; index++) yield next(index % shards.length);
}

/** The files that a NetLogo model's runs read, which must be the same for every shard. */
function mergedReads(shards: ShardResults[]): Reads | undefined {
  if (!shards[0].manifest.reads) return undefined;
  const reads: Reads = {};
  for (const { file, manifest } of shards) {
    for (const path of addReads(reads, manifest.reads)) {
      refuse(`the runs in ${file} read another ${path} than those of an earlier shard`);
    }
  }
  return reads;
}

/** All but the CSV's length and hash. */
function mergedManifest(shards: ShardResults[]): ResultsManifest {
  const manifests = shards.map(({ manifest }) => manifest);
  const failures = manifests.flatMap((own) => own.failures);
  failures.sort((one, other) => one.index - other.index);
  return {
    ...manifests[0],
    shard: "1/1",
    finished: manifests[0].runs,
    bytes: 0,
    failed: manifests.reduce((sum, own) => sum + own.failed, 0),
    failures: failures.slice(0, LISTED_FAILURES),
    reads: mergedReads(shards),
    tableFiles: undefined,
  };
}

async function merge(patterns: string[], given: MergeOptions): Promise<void> {
  const { out, summary, behaviorspace } = given;
  const asked = tableFiles(given.table);
  checkResultsPath(given);
  const manifestOut = out === "-" ? undefined : manifestPath(out);
  const written = [out, manifestOut, summary, behaviorspace, ...asked.map(({ file }) => file)];
  if (asked.length > 0 && written.filter((path) => path === "-").length > 1) {
    refuse("only one result can go to standard output");
  }
  const found = shardsAmong(patterns.flatMap(expandPattern));
  const files = found.flatMap(({ file }) => [file, manifestPath(file)]);
  checkOutputs(written, [...files, ...tablePathsOf(found)]);
  const shards = checkedShards(found);
  const tables = asked.map(({ name, file }) => ({
    path: file,
    content: mergedTable(shards, name),
  }));
  checkTable(shards[0].manifest.plan, given, true);
  await lockOutputs(written);
  exitOnStopSignal(() => note("Stopped before the merge was finished."));

  const manifest = mergedManifest(shards);
  if (manifest.untracked) note(untrackedText(manifest.untracked));
  const analysis = needsAnalysis(manifest.plan, summary) ? new Analysis(manifest) : undefined;
  const hash = createHash("sha256");
  function* csv(): Generator<string> {
    for (const piece of inLargePieces(mergedRows(shards))) {
      hash.update(piece);
      manifest.bytes += Buffer.byteLength(piece);
      analysis?.read(piece);
      yield piece;
    }
  }
  function* itsManifest(): Generator<string> {
    yield manifestText(out, { ...manifest, sha256: hash.digest("hex") });
  }
  if (manifestOut === undefined) {
    for (const piece of csv()) process.stdout.write(piece);
  } else {
    const outputs = [
      { path: out, content: csv() },
      { path: manifestOut, content: itsManifest() },
    ];
    await writeOutputs(outputs, given.overwrite);
  }
  const runs = counted(manifest.runs, "run");
  note(`Merged ${runs} from ${counted(shards.length, "shard")} into ${placeName(out)}.`);
  await writeOutputs(tables, given.overwrite);
  for (const name of new Set(shards.flatMap((shard) => [...tablesOfShard(shard).keys()]))) {
    if (asked.some((table) => table.name === name)) continue;
    note(`The shards also have the table ${name}. To join it, add --table ${name}=FILE.csv.`);
  }
  await writeTable(manifest.plan, given);
  await report(manifest, analysis, given);
}
