/** What crates/experiments takes and gives. docs/experiments.md describes each field. */

import type { Declaration, Interval, Intervention, Value } from "../protocol/index.js";
import { grouped } from "../ui/text.js";

export type Method = "grid" | "hypercube" | "morris" | "sobol";

export interface PlannedFile {
  file: string;
  store?: string | null;
  decimal?: "point" | "comma" | null;
}

/** An experiment. A plan file may leave out any field but `model`. */
export interface Plan {
  model: string;
  method: Method;
  vary: string[];
  samples?: number | null;
  replicates: number;
  ticks: number;
  seed: number;
  params: Record<string, Value>;
  load: PlannedFile[];
  interventions: Intervention[];
  stopWhen: string[];
  measures: string[];
  every?: number | null;
}

export interface Manifest {
  formicary: string;
  fingerprint: string;
  runs: number;
  plan: Plan;
}

/** How one run ended. An undefined measure is NaN. */
export interface Outcome {
  index: number;
  values: Value[];
  replicate: number;
  seed: number;
  tick: number;
  measures: number[];
  error: string | null;
  csv: string;
}

/** What a sensitivity analysis calls the seed, which it treats as one more parameter. */
export const CHANCE = "(seed)";

export interface Effect {
  measure: string;
  parameter: string;
  index: "first" | "total" | "muStar" | "mu" | "sigma";
  value: number;
  low: number;
  high: number;
  samples: number;
}

export interface Report {
  /** For a sweep: by setting and then by measure. */
  settings: (Interval | null)[][];
  effects: Effect[];
  csv: string;
}

/** A failed run, as a manifest lists it. */
type FailedRun = Omit<Outcome, "measures" | "csv">;

/** The manifest beside a CSV, which also says how much of that file is whole. */
export interface ResultsManifest extends Manifest {
  shard: string;
  finished: number;
  bytes: number;
  sha256: string;
  failed: number;
  failures: FailedRun[];
}

/** A manifest counts every failed run, and lists the first of them. */
export const LISTED_FAILURES = 100;

export function failedRun({ measures, csv, ...rest }: Outcome): FailedRun {
  return rest;
}

export function isSensitivity(method: Method): boolean {
  return method === "morris" || method === "sobol";
}

/** The parameter that an entry of a plan's `vary` names. */
export function variedName(entry: string): string {
  return entry.split("=")[0].trim();
}

/** A plan or a manifest as a file's text. */
export function jsonText(value: object): string {
  return `${JSON.stringify(value, (_key, field) => field ?? undefined, 2)}\n`;
}

/** The plan without the parameters that are at their defaults, which is easier to read and edit. */
export function shortPlan(plan: Plan, declaration: Declaration): Plan {
  // A loaded file may ask for other values than the defaults, so then every one matters.
  if (plan.load.length > 0) return plan;
  const changed = declaration.inputs.filter(
    ({ name, value }) => name in plan.params && plan.params[name] !== value,
  );
  const params = Object.fromEntries(changed.map(({ name }) => [name, plan.params[name]]));
  return { ...plan, params };
}

/** One measure's effects by parameter, the weightiest first. */
export function ranked(effects: Effect[]): [parameter: string, effects: Effect[]][] {
  const weight = (own: Effect[]): number =>
    own.find(({ index }) => index === "total" || index === "muStar")?.value || 0;
  const rows = [...grouped(effects, (effect) => effect.parameter)];
  return rows.sort(([, one], [, other]) => weight(other) - weight(one));
}
