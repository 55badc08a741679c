// What every section is given, and how it takes turns between the things that it compares.

import { runNatively } from "../runners.mjs";

/** @import { Outcome, Trial } from "../trials.mjs" */

/**
 * @typedef {object} Plan
 * @property {import("../runners.mjs").Runner} runner
 * @property {number} runs
 * @property {string[]} workloads
 * @property {boolean} hasPeers
 */

/**
 * Runs each trial with seeds 1 to N. They take turns, so that a change in load affects all alike.
 * @param {Plan} plan
 * @param {Trial[]} trials
 * @returns {Promise<Outcome[][]>} Each trial's outcomes.
 */
export async function interleave({ runner, runs }, trials) {
  const outcomes = trials.map(() => /** @type {Outcome[]} */ ([]));
  for (let seed = 1; seed <= runs; seed++) {
    console.error(`${trials[0].model}, seed ${seed} of ${runs}`);
    for (const [place, trial] of trials.entries()) {
      const run = trial.subject === "native" ? runNatively : runner.run;
      outcomes[place].push(await run({ ...trial, seed }));
    }
  }
  return outcomes;
}
