/** The plans of the BehaviorSpace experiments that a NetLogo model holds. */

import { MAX_TICKS_AT_ONCE } from "../../protocol/generated.js";
import { refuse } from "../../protocol/refusal.js";
import type { Plan } from "../plan.js";
import type { Outline } from "./generated.js";

/** What a stored experiment leaves no room for, since it says itself how its runs go. */
const EXCLUDED = ["interventions", "stopWhen", "treatments", "posterior", "calibration", "load"];

function isGiven(value: unknown): boolean {
  return Array.isArray(value) ? value.length > 0 : value != null;
}

/** `given`, which names an experiment, with all that it leaves out taken from that experiment. */
export function storedPlan(outline: Outline, given: Partial<Plan>): Plan {
  const every = outline.isSeries ? 1 : undefined;
  // A manifest's plan has the `every` that was filled in here.
  const isExcluded = (field: string): boolean =>
    EXCLUDED.includes(field) || (field === "every" && given.every !== every);
  const excluded = Object.entries(given).find(
    ([field, value]) => isExcluded(field) && isGiven(value),
  );
  if (excluded)
    refuse(`a BehaviorSpace experiment takes no "${excluded[0]}"; use a sweep for that`);
  const { columns, rows, replicates, timeLimit, metrics } = outline;
  const measures = [...new Set([...metrics, ...(given.reports ?? [])])];
  return {
    model: "",
    seed: 1,
    params: {},
    method: "grid",
    vary: [],
    design: columns.length > 0 ? { columns, rows } : undefined,
    replicates: columns.length > 0 ? replicates : replicates * rows.length,
    seeds: "independent",
    // A run without a time limit goes on until it stops, or for as long as any run may.
    ticks: timeLimit ?? MAX_TICKS_AT_ONCE,
    measures: measures.length > 0 ? measures : ["ticks"],
    load: [],
    interventions: [],
    stopWhen: [],
    ...Object.fromEntries(Object.entries(given).filter(([, value]) => isGiven(value))),
    every,
  };
}
