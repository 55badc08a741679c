/**
 * The runs of a calibration's shards. Each shard keeps one file for all generations, and reads the
 * others' to plan the next, so no step is needed between generations.
 */

import { readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { runsOf, Shard } from "../experiments/experiment.js";
import type { ResultsManifest } from "../experiments/plan.js";
import type { CheckedPlan } from "./checked-plan.js";
import { note, refuse } from "./errors.js";
import { piecesOf } from "./files.js";
import type { MadeRun } from "./jobs.js";
import { readManifest, stemOf, verifiedHash } from "./manifest.js";

interface ShardFile {
  path: string;
  manifest: ResultsManifest;
  shard: Shard;
  /** The rows of each of its runs. */
  rows: string[];
}

const SHARD_NAME = /^\.shard-\d+-of-\d+\.manifest\.json$/;

/** Where a shard keeps its runs of the calibration whose posterior goes to `out`. */
export function shardPath(out: string, shard: Shard): string {
  return `${stemOf(out)}.shard-${shard.name.replace("/", "-of-")}.csv`;
}

/** A shard may be writing, so only the bytes that its manifest counts are read. */
function readShard(path: string, { manifest: wanted, source }: CheckedPlan): ShardFile[] {
  const manifest = readManifest(path);
  const changed = source.found.netlogo?.folder.changedSince(manifest.reads) ?? [];
  if (manifest.fingerprint !== wanted.fingerprint || changed.length > 0) {
    note(`${path} is of another plan, model or data, so its runs are not used.`);
    return [];
  }
  if (manifest.finished === 0) return [];
  if (!verifiedHash(path, manifest)) {
    refuse(`${path} has changed since it was written. Run that shard again`);
  }
  const decoder = new TextDecoder();
  const pieces = piecesOf(path, manifest.bytes);
  const texts = Array.from(pieces, (piece) => decoder.decode(piece, { stream: true }));
  const [_header, ...rows] = runsOf(manifest.plan, texts);
  return [{ path, manifest, shard: new Shard(manifest.shard), rows }];
}

export class ShardRuns {
  /** How many runs have been found. */
  taken = 0;
  readonly #byIndex = new Map<number, { rows: string; file: ShardFile }>();

  constructor(
    out: string,
    private readonly checked: CheckedPlan,
  ) {
    const stem = basename(stemOf(out));
    const isShard = (name: string): boolean =>
      name.startsWith(stem) && SHARD_NAME.test(name.slice(stem.length));
    for (const name of readdirSync(dirname(out)).filter(isShard).sort()) {
      const path = join(dirname(out), name.replace(/\.manifest\.json$/, ".csv"));
      for (const file of readShard(path, checked)) {
        for (const [place, rows] of file.rows.entries()) {
          this.#byIndex.set(file.shard.index(place), { rows, file });
        }
      }
    }
  }

  /** A run of the present generation, if a shard has made it. */
  run(index: number): MadeRun | undefined {
    const found = this.#byIndex.get(index);
    if (!found) return undefined;
    const { path, manifest } = found.file;
    const run = this.checked.experiment.storedRun(index, found.rows);
    if (run.csv !== found.rows) {
      refuse(`${path} went on from runs that have since changed. Run that shard with --restart`);
    }
    this.taken++;
    const failure = run.error === null ? {} : manifest.failures.find((own) => own.index === index);
    return { ...run, ...failure, reads: manifest.reads };
  }
}
