/** An experiment that is made in the page, on a pool of Workers. */

import { runOnPool } from "../live/pool.js";
import type { DataFile, Declaration, Intervention, Value } from "../protocol/index.js";
import { Connection } from "../worker/connection.js";
import type { ModelSource } from "../worker/envelope.js";
import type { Spawn } from "../worker/port.js";
import {
  failedRun,
  isSensitivity,
  LISTED_FAILURES,
  type Outcome,
  type Plan,
  type Report,
  type ResultsManifest,
  variedName,
} from "./plan.js";
import type { Prepared } from "./services.js";
import { timeLeftText } from "./words.js";

/** The page holds every row in memory, which the command line does not. */
export const MOST_RUNS_IN_PAGE = 100_000;
export const MOST_CSV_MIB = 200;
const REPORT_REST_MS = 400;

/** All that a Worker needs to make runs. */
export interface Workshop {
  model: ModelSource;
  spawn: Spawn;
  declaration: Declaration;
  files: DataFile[];
}

/** The detail of `open-run`: how to come by one run of an experiment. */
export interface ChosenRun {
  seed: number;
  params: Record<string, Value>;
  files: DataFile[];
  interventions: Intervention[];
  tick: number;
}

/** Checks a plan in a Worker, which is then ready to make its runs. */
export function prepare(worker: Connection, workshop: Workshop, plan: Plan): Promise<Prepared> {
  const source = "source" in workshop.model ? workshop.model.source : undefined;
  return worker.call("prepareExperiment", plan, workshop.files, source);
}

/** A page served over plain HTTP cannot hash, and the command line then repeats its runs. */
export async function sha256(text: string): Promise<string> {
  if (!isSecureContext) return "";
  const bytes = new TextEncoder().encode(text);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Fires `working` when it starts or stops, and `progress` whenever there is more to show. */
export class Study extends EventTarget {
  readonly plan: Plan;
  /** The runs from the first up to the first that is unfinished. */
  readonly outcomes: Outcome[] = [];
  readonly failures: Outcome[] = [];
  report?: Report;
  /** Why it stopped early, unless it was cancelled. */
  error = "";
  readonly #early = new Map<number, Outcome>();
  #characters = 0;
  #working?: { stop: AbortController; began: number; first: number };

  constructor(
    readonly workshop: Workshop,
    readonly prepared: Prepared,
    recalled: Outcome[] = [],
  ) {
    super();
    this.plan = prepared.manifest.plan;
    for (const outcome of recalled) this.#take(outcome);
  }

  get runs(): number {
    return this.prepared.manifest.runs;
  }

  get finished(): number {
    return this.outcomes.length + this.#early.size;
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

  /** Makes the runs that are missing, and reports. With no Workers it only reports. */
  async work(workers: number): Promise<void> {
    const stop = new AbortController();
    this.#working = { stop, began: performance.now(), first: this.finished };
    this.error = "";
    this.#changed("working");
    const clerk = new Connection(this.workshop.model, {}, this.workshop.spawn);
    try {
      await prepare(clerk, this.workshop, this.plan);
      await this.#makeRuns(clerk, workers, stop.signal).catch((error: Error) => {
        if (!stop.signal.aborted) this.error = error.message;
      });
      await this.#analyse(clerk);
    } catch (error) {
      this.error ||= (error as Error).message;
    } finally {
      clerk.end();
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

  chosenRun({ seed, values, tick, error }: Outcome): ChosenRun {
    const varied = this.plan.vary.map((entry, place) => [variedName(entry), values[place]]);
    const params = { ...this.plan.params, ...Object.fromEntries(varied) };
    // A row is observed before its tick's interventions, but a failure came after them.
    const acted = (own: Intervention): boolean => error !== null || (own.tick ?? 0) < tick;
    const interventions = this.plan.interventions.filter(acted);
    return { seed, params, files: this.workshop.files, interventions, tick };
  }

  async #makeRuns(clerk: Connection, workers: number, signal: AbortSignal): Promise<void> {
    const crashes: Promise<void>[] = [];
    let reportDue = 0;
    await runOnPool({
      ...this.workshop,
      workers,
      signal,
      tasks: this.#missing(),
      prepare: (worker) => prepare(worker, this.workshop, this.plan),
      perform: async (worker, index) => {
        this.#take(await worker.call("experimentRun", index));
        if (this.#characters > MOST_CSV_MIB << 20) {
          throw new Error(`the rows have passed ${MOST_CSV_MIB} MiB; go on from the command line`);
        }
        const began = performance.now();
        if (began < reportDue) return;
        reportDue = Number.POSITIVE_INFINITY;
        await this.#analyse(clerk);
        // Reports grow with the rows, so they are kept to a small share of the time.
        reportDue = began + REPORT_REST_MS + 20 * (performance.now() - began);
      },
      onCrash: (index, reason) => {
        const outcome = clerk.call<Outcome>("crashedRun", index, `the run crashed: ${reason}`);
        crashes.push(outcome.then((own) => this.#take(own)));
      },
    }).finally(() => Promise.all(crashes));
  }

  *#missing(): Generator<number> {
    for (let index = this.outcomes.length; index < this.runs; index++) {
      if (index >= this.outcomes.length && !this.#early.has(index)) yield index;
    }
  }

  #take(outcome: Outcome): void {
    this.#early.set(outcome.index, outcome);
    this.#characters += outcome.csv.length;
    let next = this.#early.get(this.outcomes.length);
    for (; next; next = this.#early.get(this.outcomes.length)) {
      this.#early.delete(next.index);
      this.outcomes.push(next);
      if (next.error !== null) this.failures.push(next);
    }
    this.#changed();
  }

  /** A sweep has means for the settings so far, but sensitivity indices need every run. */
  async #analyse(clerk: Connection): Promise<void> {
    if (isSensitivity(this.plan.method) && this.outcomes.length < this.runs) return;
    this.report = await clerk.call("analyseExperiment", this.plan, this.csv());
    this.#changed();
  }

  #changed(type: "progress" | "working" = "progress"): void {
    this.dispatchEvent(new Event(type));
  }
}
