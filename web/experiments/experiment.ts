/** Experiments, in the thread that holds the model. */

import type { RawEvaluator } from "#engine";
import type { RawAnalysis, RawExperiment, RawShard } from "#engines/experiments.js";
import { checked, engineNamed } from "../engine/engine.js";
import { type DataFile, DRIVE, type PageColumn } from "../protocol/index.js";
import { refuse } from "../protocol/refusal.js";
import type { LoadedModel } from "../runtime/models.js";
import { plain, unpack } from "../runtime/wire.js";
import type { ShardFile } from "./generated.js";
import libraryHashes from "./library-hashes.json" with { type: "json" };
import type {
  Fit,
  Manifest,
  Outcome,
  Plan,
  PlannedTable,
  Report,
  Run,
  Trial,
  WaitingRun,
} from "./plan.js";
import { tablesOf, withoutRows } from "./plan-tables.js";

const experiments = () => engineNamed("experiments");

/** What a fingerprint knows a model by. A built-in model has neither. */
export interface ModelCode {
  text?: string;
  /** Its name, if it is the library's own file. */
  libraryName?: string;
}

/**
 * A library model keeps the hash of its first released text for as long as it gives the same runs,
 * so that a new label or comment does not orphan stored results. A test holds it to those runs.
 */
const RELEASED_HASHES = new Map<string | undefined, { xxh3: string }>(
  Object.entries(libraryHashes),
);

/** Takes a page of a table. One of events comes without a tick, since it has a column for that. */
type TableSink = (name: string, tick: number | undefined, columns: PageColumn[]) => void;

/** A typed array in the form in which the engine takes it. */
function packed(array: Uint32Array | Float64Array): object {
  const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
  return { typedArray: array.constructor.name, bytes };
}

/**
 * A plan that has been checked against its model.
 *
 * Any number of them can `run` trials. One more leads: it hands out the trials of each batch, and
 * is given every result in order, from which its design plans the next batch.
 */
export class Experiment {
  readonly #raw: RawExperiment;
  /** In the model's own engine, which makes the runs. */
  readonly #evaluator: RawEvaluator;
  /** The model whose BehaviorSpace experiment this is. */
  readonly #stored?: LoadedModel["netlogo"];

  constructor(model: LoadedModel, plan: Partial<Plan>, files: DataFile[]) {
    const { RawExperiment } = experiments();
    const evaluator = checked(() => new model.engine.RawEvaluator(model.raw, plain(files)));
    this.#stored = plan.name == null ? undefined : model.netlogo;
    this.#stored?.raw.takeRuns(evaluator);
    try {
      this.#raw = checked(() => new RawExperiment(evaluator, plain(plan)));
    } catch (error) {
      evaluator.free();
      throw error;
    }
    this.#evaluator = evaluator;
  }

  get header(): string {
    return this.#raw.header();
  }

  manifest({ text = "", libraryName }: ModelCode): Manifest {
    // A checkout on Windows has other line ends, and is the same model.
    const source = text.replaceAll("\r\n", "\n");
    const hash = RELEASED_HASHES.get(libraryName)?.xxh3;
    const { plan, ...identity }: Manifest = this.#raw.manifest(source, hash);
    const spans = plan.method === "morris" ? this.#raw.spans() : undefined;
    const whole: Plan = this.#raw.plan();
    const generations = whole.calibration ? [...this.#raw.batches()] : undefined;
    return { ...identity, spans, generations, plan: whole };
  }

  /** What the plan leaves out or assumes. */
  get warnings(): string[] {
    return this.#raw.warnings();
  }

  /** What a calibration has found, once every run has been recorded. */
  fit(): Fit | null {
    return checked(() => this.#raw.fit());
  }

  /** The number of runs up to the end of the present batch. */
  get planned(): number {
    return this.#raw.planned();
  }

  trial(index: number): Trial {
    return checked(() => this.#raw.trial(index));
  }

  record({ series, tick, error }: Run): void {
    const { ticks, values } = series;
    const evaluation = { series: { ticks: packed(ticks), values: packed(values) }, tick, error };
    checked(() => this.#raw.record(evaluation));
  }

  /** Records a run from its rows of a stored CSV. */
  recordRows(rows: string): void {
    checked(() => this.#raw.recordRows(rows));
  }

  /** Has every later run of a BehaviorSpace experiment give `keep` each file that it writes. */
  keepFiles(keep: (name: string, bytes: Uint8Array) => void): void {
    this.#stored?.raw.takeRuns(this.#evaluator, keep);
  }

  /** Has every later run give `sink` these tables, a page at a time. */
  keepTables(names: string[], sink: TableSink): void {
    const take = (place: number, tick: number | undefined, columns: PageColumn[]): void =>
      sink(names[place], tick, unpack(columns));
    checked(() => this.#evaluator.keepTables(names, { take }));
  }

  run(trial: Trial): Run {
    return unpack(checked(() => this.#raw.run(trial)));
  }

  /** A run that crashed or took too long. */
  failed(trial: Trial, cause: string): Run {
    return unpack(checked(() => this.#raw.failed(trial, cause)));
  }

  /** A run of the present batch from its stored rows, which do not say when or why it failed. */
  storedRun(index: number, rows: string): Run {
    return unpack(checked(() => this.#raw.stored(this.trial(index), rows)));
  }

  waitingRun({ index, csv, tick, error = null }: WaitingRun): Run {
    return { ...this.storedRun(index, csv), tick, error };
  }

  dispose(): void {
    this.#raw.free();
    this.#evaluator.free();
  }
}

/** Takes an experiment's runs in order, and gives their means or sensitivity indices. */
export class Analysis {
  readonly #raw: RawAnalysis;

  constructor({ plan, spans }: Manifest) {
    this.#raw = checked(() => new (experiments().RawAnalysis)(plain(withoutRows(plan)), spans));
  }

  add({ csv }: Outcome): void {
    checked(() => this.#raw.add(csv));
  }

  /** Takes the next piece of a stored CSV, whose runs come before any that are added. */
  read(piece: string): void {
    checked(() => this.#raw.read(piece));
  }

  report(): Report {
    return checked(() => this.#raw.report());
  }
}

/** One machine's part of an experiment. */
export class Shard {
  readonly #raw: RawShard;
  /** `K/N`. */
  readonly name: string;

  constructor(text: string) {
    this.#raw = checked(() => new (experiments().RawShard)(text));
    this.name = this.#raw.name();
  }

  get isWhole(): boolean {
    return this.name === "1/1";
  }

  /** How many of an experiment's first `runs` are this shard's. */
  count(runs: number): number {
    return this.#raw.count(runs);
  }

  /** The experiment's index of this shard's run at `place`. */
  index(place: number): number {
    return this.#raw.index(place);
  }
}

/** The places of shards 1 to N among `files`. The error lists all that is wrong with them. */
export function mergeOrder(files: ShardFile[]): number[] {
  return [...checked(() => experiments().RawShard.mergeOrder(files))];
}

/** Checks a plan's shape, and fills in what it leaves out. Its drive joins the files to load. */
export function readPlan(held: unknown): Plan {
  const { drive, ...plan }: Plan = checked(() => experiments().readPlan(held));
  const read = partsOf(plan);
  for (const [place, part] of partsOf(held as Plan).entries()) {
    const known = Object.keys(read[place]);
    const stray = Object.keys(part).find((key) => !known.includes(key));
    if (stray === undefined) continue;
    refuse(`unknown plan field "${stray}"; its place takes ${known.join(", ")}`, "malformed");
  }
  return drive ? { ...plan, load: [...plan.load, { file: drive, store: DRIVE }] } : plan;
}

/** The objects in a plan in which the engine would pass over a misspelt field. */
function partsOf(plan: Plan): object[] {
  const parts = [plan.calibration, ...tablesOf(plan), ...(plan.treatments ?? [])];
  return parts.filter((part) => part != null);
}

/** Reads a design, a posterior or observations from a CSV file. */
export function readTable({ name, bytes, decimal }: DataFile): [PlannedTable, warnings: string[]] {
  return checked(() => experiments().readTable(name, bytes, { decimal }));
}

/** The header of this plan's CSV, and then the rows of each run. */
export function* runsOf(plan: Plan, csv: Iterable<string>): Generator<string, undefined> {
  const splitter = new (experiments().RawSplitter)(plain(withoutRows(plan)));
  for (const piece of csv) yield* splitter.push(piece);
  const last = splitter.finish();
  if (last !== undefined) yield last;
}
