/** `formicary merge`: shards back into the file that one machine would have written. */

import { statSync } from "node:fs";
import { Command } from "commander";
import { runsOf } from "../experiments/experiment.js";
import { LISTED_FAILURES } from "../experiments/plan.js";
import { checked, engine } from "../runtime/engine.js";
import { counted } from "../ui/text.js";
import { note, refuse } from "./errors.js";
import { checkOutputs, textPiecesOf } from "./files.js";
import { OUT_HELP, SUMMARY_HELP } from "./options.js";
import { report } from "./report.js";
import {
  MANIFEST_ENDING,
  manifestPath,
  ResultsFile,
  readManifest,
  verifiedHash,
} from "./results.js";

const MORE = `
Each shard's manifest must lie beside it. Nothing is written if a shard is
missing, repeated, unfinished, altered or of another experiment.

Example:
  formicary merge part-*.csv --out all.csv`;

export function mergeCommand(): Command {
  return new Command("merge")
    .usage("SHARD.csv...")
    .description("join the shards of an experiment")
    .argument("<SHARD...>", "the CSV of every shard, in any order")
    .requiredOption("--out <FILE.csv>", OUT_HELP)
    .option("--summary <FILE>", SUMMARY_HELP)
    .addHelpText("after", MORE)
    .action(merge);
}

function merge(paths: string[], { out, summary }: { out: string; summary?: string }): void {
  // A pattern such as part-* matches the manifests too.
  const files = paths.filter((path) => !path.endsWith(MANIFEST_ENDING));
  checkOutputs([out, manifestPath(out), summary], [...files, ...files.map(manifestPath)]);
  const given = files.map((file) => ({ ...readManifest(file), file }));
  const order = checked(() => engine.RawShard.mergeOrder(given));
  const shards = Array.from(order, (place) => given[place]);
  const altered = shards.filter(
    (shard) => !verifiedHash(shard.file, shard) || statSync(shard.file).size !== shard.bytes,
  );
  if (altered.length > 0) {
    refuse(`changed since it was written: ${altered.map(({ file }) => file).join(", ")}`);
  }

  const [{ plan, runs }] = shards;
  const readers = shards.map(({ file }) => runsOf(plan, textPiecesOf(file)));
  const next = (place: number): string =>
    readers[place].next().value ?? refuse(`${shards[place].file} has too few runs`);
  const [header] = readers.map((_reader, place) => next(place));
  const results = ResultsFile.open(out, shards[0], "1/1", header, true);
  for (let index = 0; index < runs; index++) results.addRows(next(index % shards.length));
  const failures = shards.flatMap((shard) => shard.failures);
  failures.sort((one, other) => one.index - other.index);
  results.manifest.failures = failures.slice(0, LISTED_FAILURES);
  results.manifest.failed = shards.reduce((sum, shard) => sum + shard.failed, 0);
  results.close();
  note(`Merged ${counted(runs, "run")} from ${counted(shards.length, "shard")} into ${out}.`);
  report(out, results.manifest, summary);
}
