// Runs one trial in this process, and prints its outcome as JSON.
// Usage: node --expose-gc bench/child.mjs TRIAL_AS_JSON [cpu]

import { readFile } from "node:fs/promises";
import { TRIALS } from "./trials.mjs";

/** @type {import("./trials.mjs").Trial} */
const trial = JSON.parse(process.argv[2]);

function processorTime() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

function heapBytes() {
  globalThis.gc?.();
  return process.memoryUsage().heapUsed;
}

const now = process.argv[3] === "cpu" ? processorTime : () => performance.now();
console.log(JSON.stringify(await TRIALS[trial.kind](trial, { now, read: readFile, heapBytes })));
