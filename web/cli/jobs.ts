/** Making an experiment's runs on several threads, and taking their outcomes in order. */

import { EventEmitter, once } from "node:events";
import { Worker } from "node:worker_threads";
import type { Outcome, Plan } from "../experiments/plan.js";
import type { DataFile } from "../protocol/index.js";

/** What a thread is started with. */
export interface Brief {
  plan: Plan;
  files: DataFile[];
}

export interface Work {
  brief: Brief;
  jobs: number;
  count: number;
  /** The experiment's index of the run at this place in the work. */
  indexAt(place: number): number;
  crashed(index: number, cause: string): Outcome;
  take(outcome: Outcome): void;
}

/** How far each job may get ahead of one slow run. It bounds the outcomes held in memory. */
const LEAD_PER_JOB = 256;
/** Under V8's usual 48 MB, a thread's heap now and then swells, so long sweeps peak higher. */
const HEAP_LIMITS = { maxYoungGenerationSizeMb: 8 };

/** A thread that makes one run at a time. */
class Job {
  readonly #worker: Worker;
  readonly #death = new AbortController();

  constructor(brief: Brief) {
    const options = { workerData: brief, resourceLimits: HEAP_LIMITS };
    this.#worker = new Worker(new URL("./cli-job.js", import.meta.url), options);
    this.#worker.on("error", (error) => this.#death.abort(error));
    this.#worker.on("exit", (code) => this.#death.abort(new Error(`it exited with code ${code}`)));
  }

  /** The thread's next message. Rejects if it dies instead. */
  async answer<T>(): Promise<T> {
    const { signal } = this.#death;
    const [message] = await once(this.#worker, "message", { signal }).catch((error) => {
      throw signal.reason ?? error;
    });
    return message;
  }

  run(index: number): Promise<Outcome> {
    this.#worker.postMessage(index);
    return this.answer();
  }

  end(): void {
    void this.#worker.terminate();
  }
}

export async function runJobs(work: Work): Promise<void> {
  const early = new Map<number, Outcome>();
  const progress = new EventEmitter().setMaxListeners(0);
  let [claimed, taken] = [0, 0];

  function deliver(place: number, outcome: Outcome): void {
    early.set(place, outcome);
    for (let next = early.get(taken); next; next = early.get(taken)) {
      work.take(next);
      early.delete(taken++);
    }
    progress.emit("taken");
  }

  async function lane(): Promise<void> {
    let job: Job | undefined;
    while (claimed < work.count) {
      const place = claimed++;
      while (place >= taken + LEAD_PER_JOB * work.jobs) await once(progress, "taken");
      if (!job) {
        job = new Job(work.brief);
        await job.answer<"ready">();
      }
      const index = work.indexAt(place);
      const outcome = await job.run(index).catch((error: Error) => {
        job = undefined;
        return work.crashed(index, `the run crashed: ${error.message}`);
      });
      deliver(place, outcome);
    }
    job?.end();
  }

  await Promise.all(Array.from({ length: work.jobs }, lane));
}
