/** An experiment that is made in the page, on a pool of Workers. */

import { RUN_NUMBER } from "../experiments/behavior-space/generated.js";
import {
  conditionsOf,
  type Fit,
  failedRun,
  isSensitivity,
  LISTED_FAILURES,
  MOST_WARNINGS,
  type Outcome,
  type Plan,
  type Report,
  type ResultsManifest,
  type Run,
  type Trial,
} from "../experiments/plan.js";
import { RunClock, type TimedRun } from "../experiments/run-clock.js";
import type { Prepared } from "../experiments/services.js";
import { timeLeftText } from "../experiments/words.js";
import { runOnPool } from "../live/pool.js";
import type { DataFile, Declaration, Intervention, Value } from "../protocol/index.js";
import { freshId } from "../ui/fresh-id.js";
import { Connection } from "../worker/connection.js";
import type { ModelSource } from "../worker/envelope.js";
import type { Spawn } from "../worker/port.js";
import { type ArchiveEntry, Archiver } from "./archive.js";
import { libraryNameOf } from "./subject.js";

/** The page holds every row in memory, which the command line does not. */
export const MOST_RUNS_IN_PAGE = 100_000;
export const MOST_CSV_MIB = 200;
const REPORT_REST_MS = 400;
const LOOK_EVERY_MS = 1000;
const HAS_CHANGED =
  "Formicary has changed since these runs were made, so start the experiment again";

/** All that a Worker needs to make runs. */
export interface ModelSetup {
  model: ModelSource;
  spawn: Spawn;
  declaration: Declaration;
  files: DataFile[];
}

/** The detail of `open-run`: how to repeat one run of an experiment. */
export interface ChosenRun {
  seed: number;
  params: Record<string, Value>;
  files: DataFile[];
  interventions: Intervention[];
  tick: number;
  /** The model as a BehaviorSpace experiment runs it, if the run is of one. */
  model?: ModelSource;
}

/** Does some work in a Worker of its own, which then ends. */
export async function inWorker<T>(
  { model, spawn }: ModelSetup,
  work: (worker: Connection) => Promise<T>,
): Promise<T> {
  const worker = new Connection(model, {}, spawn);
  return work(worker).finally(() => worker.end());
}

/** Checks a plan in a Worker, which is then ready to make its runs. */
export function prepare(worker: Connection, setup: ModelSetup, plan: Plan): Promise<Prepared> {
  const { model, files } = setup;
  const text = "source" in model ? model.source : undefined;
  return worker.call("prepareExperiment", plan, files, { text, libraryName: libraryNameOf(model) });
}

/** Gives "" on plain HTTP, which has no hashing. The command line then makes the runs again. */
export async function sha256(text: string): Promise<string> {
  if (!isSecureContext) return "";
  const bytes = new TextEncoder().encode(text);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function outcomeOf(run: Run | Outcome): Outcome {
  const { series, warnings, ...outcome } = run as Run;
  return outcome;
}

/** Fires `working` when it starts or stops, and `progress` whenever there is more to show. */
export class Study extends EventTarget {
  id = freshId();
  began = Date.now();
  readonly plan: Plan;
  /** The runs from the first up to the first that is unfinished. */
  readonly outcomes: Outcome[] = [];
  readonly failures: Outcome[] = [];
  readonly warnings = new Set<string>();
  readonly archiver = new Archiver(this);
  report?: Report;
  /** What a calibration found, once it has every run. */
  fit?: Fit;
  /** Why it stopped early, unless it was cancelled. */
  error = "";
  /** By index, the runs that ended before an earlier one. */
  readonly #waiting = new Map<number, Run | Outcome>();
  /** The last of `outcomes`, which the leading Worker has not been given yet. */
  #unrecorded: (Run | Outcome)[] = [];
  #characters = 0;
  #working?: { stop: AbortController; began: number; first: number; clock: RunClock };

  /** `stored` are runs that were made elsewhere. */
  constructor(
    readonly setup: ModelSetup,
    readonly prepared: Prepared,
    stored: Run[] = [],
  ) {
    super();
    this.plan = prepared.manifest.plan;
    for (const run of stored) this.#take(run);
  }

  static restored(setup: ModelSetup, entry: ArchiveEntry, outcomes: Outcome[]): Study {
    const study = new Study(setup, entry.prepared);
    [study.id, study.began] = [entry.id, entry.began];
    for (const outcome of outcomes) study.#putInOrder(outcome);
    return study;
  }

  get runs(): number {
    return this.prepared.manifest.runs;
  }

  get finished(): number {
    return this.outcomes.length + this.#waiting.size;
  }

  get working(): boolean {
    return this.#working !== undefined;
  }

  get timeLeft(): string {
    if (!this.#working) return "";
    const { began, first } = this.#working;
    return timeLeftText(
      this.finished - first,
      this.runs - this.finished,
      performance.now() - began,
    );
  }

  /** A run that has taken far longer than the others, and may be stuck. */
  get overdue(): TimedRun | undefined {
    return this.#working?.clock.overdue();
  }

  /** Makes the runs that are missing, and reports. With no Workers it only reports. */
  async work(workers: number): Promise<void> {
    const [stop, clock] = [new AbortController(), new RunClock(this.plan.timeout)];
    this.#working = { stop, clock, began: performance.now(), first: this.finished };
    this.#unrecorded = [...this.outcomes];
    this.error = "";
    this.#changed("working");
    const looking = setInterval(() => this.#changed(), LOOK_EVERY_MS);
    const leader = new Connection(this.setup.model, {}, this.setup.spawn);
    // A model that never finishes loading must not keep the panel busy.
    const endLeader = (): void => leader.end();
    stop.signal.addEventListener("abort", endLeader);
    try {
      const { manifest } = await prepare(leader, this.setup, this.plan);
      stop.signal.removeEventListener("abort", endLeader);
      await this.#record(leader);
      if (workers === 0) return;
      if (manifest.fingerprint !== this.prepared.manifest.fingerprint) throw new Error(HAS_CHANGED);
      await this.#makeRuns(leader, workers, stop.signal, clock);
    } catch (error) {
      if (!stop.signal.aborted) this.error = (error as Error).message;
    } finally {
      clearInterval(looking);
      leader.end();
      await this.archiver.flush();
      this.#working = undefined;
      this.#changed("working");
    }
  }

  cancel(): void {
    this.#working?.stop.abort();
  }

  /** The CSV, in pieces. */
  csv(): string[] {
    return [this.prepared.header, ...this.outcomes.map((outcome) => outcome.csv)];
  }

  /** What the command line would keep beside that CSV, so that it can go on from there. */
  async manifest(): Promise<ResultsManifest> {
    const csv = this.csv().join("");
    const { plan, ...identity } = this.prepared.manifest;
    return {
      ...identity,
      shard: "1/1",
      finished: this.outcomes.length,
      bytes: new Blob([csv]).size,
      failed: this.failures.length,
      failures: this.failures.slice(0, LISTED_FAILURES).map(failedRun),
      sha256: await sha256(csv),
      plan,
    };
  }

  chosenRun({ index, seed, values, tick, error }: Outcome): ChosenRun {
    const { params, interventions } = conditionsOf(this.plan, values);
    if (this.plan.name != null) {
      const numbered = { ...params, [RUN_NUMBER]: index + 1 };
      return { seed, params: numbered, files: [], interventions, tick, model: this.setup.model };
    }
    // A row is observed before its tick's interventions, but a failure came after them.
    const acted = (own: Intervention): boolean => error !== null || (own.tick ?? 0) < tick;
    const { files } = this.setup;
    return { seed, params, files, interventions: interventions.filter(acted), tick };
  }

  async #makeRuns(
    leader: Connection,
    workers: number,
    signal: AbortSignal,
    clock: RunClock,
  ): Promise<void> {
    let reportDue = 0;
    const reportIfDue = async (): Promise<void> => {
      const began = performance.now();
      if (began < reportDue) return;
      reportDue = Number.POSITIVE_INFINITY;
      await this.#record(leader);
      // Reports grow with the settings, so they are kept to a small share of the time.
      reportDue = began + REPORT_REST_MS + 20 * (performance.now() - began);
    };
    const causes = new Map<Trial, string>();
    const failures: Promise<void>[] = [];
    await runOnPool({
      ...this.setup,
      workers,
      signal,
      tasks: this.#missingTrials(leader, signal),
      prepare: (worker) => prepare(worker, this.setup, this.plan),
      perform: async (worker, trial, endWorker) => {
        const abandon = (cause: string): void => {
          causes.set(trial, cause);
          endWorker(cause);
        };
        this.#take(await clock.time(trial, worker.call<Run>("runTrial", trial), abandon));
        if (this.#characters > MOST_CSV_MIB << 20) {
          throw new Error(`the rows have passed ${MOST_CSV_MIB} MiB; go on from the command line`);
        }
        await reportIfDue();
      },
      onCrash: (trial, reason) => {
        const cause = causes.get(trial) ?? `the run crashed: ${reason}`;
        failures.push(leader.call<Run>("failTrial", trial, cause).then((run) => this.#take(run)));
      },
    }).finally(async () => {
      await Promise.all(failures);
      await this.#record(leader);
    });
  }

  /** Waits at the end of each batch, so that the same Workers go on to the next. */
  async *#missingTrials(leader: Connection, signal: AbortSignal): AsyncGenerator<Trial> {
    for (;;) {
      const batch = await leader.call<Trial[]>("plannedTrials", this.outcomes.length);
      if (batch.length === 0) return;
      const end = this.outcomes.length + batch.length;
      yield* batch.filter(({ index }) => !this.#waiting.has(index));
      while (this.outcomes.length < end) {
        await new Promise((resolve) => this.addEventListener("progress", resolve, { once: true }));
        signal.throwIfAborted();
      }
      await this.#record(leader);
    }
  }

  #take(run: Run): void {
    for (const text of run.warnings)
      if (this.warnings.size < MOST_WARNINGS) this.warnings.add(text);
    this.archiver.add(outcomeOf(run));
    this.#putInOrder(run);
    this.#changed();
  }

  #putInOrder(run: Run | Outcome): void {
    // Two tabs that went on with one experiment have both kept its runs.
    if (run.index < this.outcomes.length) return;
    this.#waiting.set(run.index, run);
    this.#characters += run.csv.length;
    let next = this.#waiting.get(this.outcomes.length);
    for (; next; next = this.#waiting.get(this.outcomes.length)) {
      const outcome = outcomeOf(next);
      this.#waiting.delete(next.index);
      this.#unrecorded.push(next);
      this.outcomes.push(outcome);
      if (outcome.error !== null) this.failures.push(outcome);
    }
  }

  /** A sweep has means for the settings so far, but sensitivity indices need every run. */
  async #record(leader: Connection): Promise<void> {
    const runs = this.#unrecorded.splice(0);
    const wantsReport = !isSensitivity(this.plan.method) || this.outcomes.length === this.runs;
    this.report = (await leader.call<Report | null>("recordRuns", runs, wantsReport)) ?? undefined;
    if (this.plan.calibration && this.outcomes.length === this.runs) {
      this.fit ??= (await leader.call<Fit | null>("calibrationFit")) ?? undefined;
    }
    this.#changed();
  }

  #changed(type: "progress" | "working" = "progress"): void {
    this.dispatchEvent(new Event(type));
  }
}
