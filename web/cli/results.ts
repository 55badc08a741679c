/**
 * An experiment's CSV and its manifest. Rows are written in order, and each second the manifest
 * is replaced by one that says how many bytes are whole. Resuming cuts off whatever follows them.
 */

import { createHash, type Hash } from "node:crypto";
import * as fs from "node:fs";
import {
  failedRun,
  jsonText,
  LISTED_FAILURES,
  type Manifest,
  type Outcome,
  type ResultsManifest,
} from "../experiments/plan.js";
import { checked, engine } from "../runtime/engine.js";
import { counted } from "../ui/text.js";
import { note, refuse, withFile } from "./errors.js";
import { piecesOf, readJson, writeWhole } from "./files.js";
import { planForFile, planFromFile } from "./plan-file.js";

const CHECKPOINT_MS = 1000;
export const MANIFEST_ENDING = ".manifest.json";

export function manifestPath(csv: string): string {
  return csv.replace(/\.csv$/, "") + MANIFEST_ENDING;
}

/** The manifest beside this CSV. */
export function readManifest(csv: string): ResultsManifest {
  const path = manifestPath(csv);
  const held = (readJson(path) ?? {}) as ResultsManifest;
  const isCount = (count: number): boolean => Number.isSafeInteger(count) && count >= 0;
  const isWhole =
    [held.runs, held.finished, held.bytes, held.failed].every(isCount) &&
    [held.fingerprint, held.shard, held.sha256].every((text) => typeof text === "string") &&
    Array.isArray(held.failures);
  if (!isWhole) refuse(`${path} is not the manifest of an experiment's results`);
  return { ...held, plan: planFromFile(held.plan, path) };
}

/** The running hash of the bytes that a manifest vouches for, unless they have changed. */
export function verifiedHash(csv: string, { bytes, sha256 }: ResultsManifest): Hash | undefined {
  const hash = createHash("sha256");
  for (const piece of piecesOf(csv, bytes)) hash.update(piece);
  return hash.copy().digest("hex") === sha256 ? hash : undefined;
}

/** What the file already holds of this experiment. Another's unfinished runs are not given up. */
function earlierWork(path: string, wanted: ResultsManifest): [ResultsManifest, Hash] | undefined {
  if (!fs.existsSync(path) || !fs.existsSync(manifestPath(path))) return undefined;
  const found = readManifest(path);
  if (found.fingerprint === wanted.fingerprint && found.shard === wanted.shard) {
    const hash = verifiedHash(path, found);
    if (!hash) note(`${path} has changed since it was written, so its runs are made again.`);
    return hash && [{ ...found, plan: wanted.plan }, hash];
  }
  const planned = checked(() => new engine.RawShard(found.shard)).count(found.runs);
  if (found.finished === 0 || found.finished >= planned) return undefined;
  return refuse(
    `${path} has ${found.finished} of the ${counted(planned, "run")} of another plan, model or ` +
      `shard. Choose another --out, or discard them with --restart`,
  );
}

export class ResultsFile {
  readonly #file: number;
  #checkpointDue?: NodeJS.Timeout;
  #isOpen = true;

  private constructor(
    private readonly path: string,
    readonly manifest: ResultsManifest,
    private readonly hash: Hash,
  ) {
    const flags = fs.constants.O_WRONLY | fs.constants.O_CREAT;
    this.#file = withFile("write", path, () => fs.openSync(path, flags));
    this.#checkpoint();
    fs.ftruncateSync(this.#file, manifest.bytes);
  }

  /** Goes on with this shard of this experiment if the file has begun it, and otherwise begins. */
  static open(
    path: string,
    { plan, formicary, fingerprint, runs }: Manifest,
    shard: string,
    header: string,
    restart = false,
  ): ResultsFile {
    if (path === "-" || fs.statSync(path, { throwIfNoEntry: false })?.isFile() === false) {
      refuse("--out must be an ordinary file, because a manifest goes beside it");
    }
    const progress = { finished: 0, bytes: 0, sha256: "", failed: 0, failures: [] };
    const blank = { formicary, fingerprint, runs, shard, ...progress, plan };
    const earlier = restart ? undefined : earlierWork(path, blank);
    const results = new ResultsFile(path, ...(earlier ?? [blank, createHash("sha256")]));
    if (results.manifest.bytes === 0) results.#write(header);
    return results;
  }

  add(outcome: Outcome): void {
    this.addRows(outcome.csv);
    if (outcome.error === null) return;
    this.manifest.failed++;
    if (this.manifest.failed <= LISTED_FAILURES) this.manifest.failures.push(failedRun(outcome));
  }

  /** Adds the rows of one run. */
  addRows(csv: string): void {
    this.#write(csv);
    this.manifest.finished++;
    this.#checkpointDue ??= setTimeout(() => this.#checkpoint(), CHECKPOINT_MS);
  }

  close(): void {
    if (!this.#isOpen) return;
    this.#isOpen = false;
    this.#checkpoint();
    fs.closeSync(this.#file);
  }

  #write(text: string): void {
    const bytes = Buffer.from(text);
    withFile("write", this.path, () => {
      for (let done = 0; done < bytes.length; ) {
        const position = this.manifest.bytes + done;
        done += fs.writeSync(this.#file, bytes, done, bytes.length - done, position);
      }
    });
    this.hash.update(bytes);
    this.manifest.bytes += bytes.length;
  }

  #checkpoint(): void {
    clearTimeout(this.#checkpointDue);
    this.#checkpointDue = undefined;
    fs.fdatasyncSync(this.#file);
    const path = manifestPath(this.path);
    this.manifest.sha256 = this.hash.copy().digest("hex");
    writeWhole(path, jsonText({ ...this.manifest, plan: planForFile(this.manifest.plan, path) }));
  }
}
