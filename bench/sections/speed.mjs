// The seven workloads, against the peers.

import { fail, geometricMean, medianMs, printTable, printTarget } from "../report.mjs";
import { misfits, WORKLOADS } from "../workloads.mjs";
import { interleave } from "./plan.mjs";

const OURS = ["native", "rust", "js"];
const PEERS = ["typed-js", "agentscript", "flocc"];
/** Flocc has one agent per cell, so it takes tens of seconds over these, and AgentScript wins. */
const SKIPPED = ["flocc/diffuse", "flocc/ants"];

/**
 * Each subject's median time, with its results checked.
 * @param {import("./plan.mjs").Plan} plan
 * @param {string} model
 */
async function measure(plan, model) {
  const peers = PEERS.filter((peer) => plan.hasPeers && !SKIPPED.includes(`${peer}/${model}`));
  const subjects = [...OURS, ...peers];
  const { ticks } = WORKLOADS[model];
  const outcomes = await interleave(
    plan,
    subjects.map((subject) => {
      return { kind: OURS.includes(subject) ? "wholeRun" : "peerRun", subject, model, ticks };
    }),
  );
  for (const [place, runs] of outcomes.entries()) {
    const observed = runs.map((run) => run.observed);
    for (const misfit of misfits(model, observed))
      fail(`${model} in ${subjects[place]}: ${misfit}`);
  }
  const [native, wasm] = outcomes;
  if (native.some((run, place) => run.digest !== wasm[place].digest)) {
    fail(`${model} has one digest natively and another in WebAssembly`);
  }
  return [...OURS, ...PEERS].map((subject) => medianMs(outcomes[subjects.indexOf(subject)] ?? []));
}

/** @param {import("./plan.mjs").Plan} plan */
export async function speed(plan) {
  const rows = [];
  const rustGains = [];
  const jsGains = [];
  for (const model of plan.workloads) {
    const times = await measure(plan, model);
    const [, rust, js, typed, agentScript, flocc] = times;
    const rustGain = typed / rust;
    const jsGain = Math.min(agentScript, flocc || Infinity) / js;
    rows.push([model, ...times, rustGain, jsGain]);
    rustGains.push(rustGain);
    jsGains.push(jsGain);
  }
  const ours = ["Rust, native", "Rust, wasm", "JavaScript"];
  const peers = ["typed-js", "AgentScript", "Flocc"];
  const gains = ["typed-js ÷ Rust, wasm", "Faster framework ÷ JavaScript"];
  printTable("Milliseconds per run", ["Workload", ...ours, ...peers, ...gains], rows);
  printTarget("Rust's gain, geometric mean", geometricMean(rustGains), "at least", 1.5);
  printTarget("Rust's least gain", Math.min(...rustGains), "at least", 0.8);
  printTarget("JavaScript's gain, geometric mean", geometricMean(jsGains), "at least", 5);
  printTarget("JavaScript's least gain", Math.min(...jsGains), "at least", 2);
}
