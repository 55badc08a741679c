/** The engine's experiments, in the thread that holds the model. */

import type { RawExperiment } from "#engine";
import type { DataFile } from "../protocol/index.js";
import { checked, engine } from "../runtime/engine.js";
import type { LoadedModel } from "../runtime/models.js";
import { plain } from "../runtime/wire.js";
import type { Manifest, Outcome, Plan, Report } from "./plan.js";

/** A plan that has been checked against its model, ready to make any of its runs. */
export class Experiment {
  readonly #raw: RawExperiment;

  constructor(model: LoadedModel, plan: Partial<Plan>, files: DataFile[]) {
    this.#raw = checked(() => new engine.RawExperiment(model.raw, plain(plan), plain(files)));
  }

  get header(): string {
    return this.#raw.header();
  }

  /** `source` is the code of a JavaScript model. */
  manifest(source = ""): Manifest {
    // A checkout on Windows has other line ends, and is the same model.
    return this.#raw.manifest(source.replaceAll("\r\n", "\n"));
  }

  run(index: number): Outcome {
    return checked(() => this.#raw.run(index));
  }

  /** The outcome of a run that took its thread down with it. */
  crashed(index: number, cause: string): Outcome {
    return checked(() => this.#raw.crashed(index, cause));
  }

  /** The outcome of a run whose rows were written earlier. A failed one's cause is not in them. */
  recalled(index: number, csv: string): Outcome {
    const blank = this.crashed(index, "its cause was not kept");
    // A row ends with its tick and its measures, and numbers are never quoted.
    const cells = csv.replace(/\n$/, "").split(",");
    const numbers = cells.slice(-1 - blank.measures.length);
    const [tick, ...measures] = numbers.map((cell) => Number.parseFloat(cell));
    return Number.isNaN(tick) ? blank : { ...blank, tick, measures, error: null, csv };
  }

  dispose(): void {
    this.#raw.free();
  }
}

/** Reports on the CSV of a manifest's plan, which may come in pieces of any size. */
export function analyse(plan: Plan, csv: Iterable<string>): Report {
  return checked(() => {
    const analysis = new engine.RawAnalysis(plan);
    for (const piece of csv) analysis.read(piece);
    return analysis.finish();
  });
}

/** Checks a plan's shape, and fills in the fields that it leaves out. */
export function readPlan(held: unknown): Plan {
  return checked(() => engine.readPlan(held));
}

/** The header of this plan's CSV, and then the rows of each run. */
export function* runsOf(plan: Plan, csv: Iterable<string>): Generator<string, undefined> {
  const splitter = new engine.RawSplitter(plan);
  for (const piece of csv) yield* splitter.push(piece);
  const last = splitter.finish();
  if (last !== undefined) yield last;
}
