// A noisy walk that is cheap to run, and that can be made to fail or to stall.

import { NLSimMain } from "formicary";

export const Project = {
  name: "Drift",
  lifecycle: "aligned",
  cell: { cols: 1, rows: 1 },
  input: {
    pull: { value: 0.5, min: 0, max: 1 },
    noise: { value: 1, min: 0, max: 4 },
    fault: { value: "none", choices: ["none", "throw", "exit"] },
  },
  display: { place: { value: (main) => main.place, plot: "Place" } },
};

export class Main extends NLSimMain {
  init() {
    this.place = 0;
  }

  reset() {
    super.reset();
    this.place = 0;
  }

  coordinate() {
    const { pull, noise, fault } = this.params;
    if (fault === "throw" && this.tick === 3) throw new Error("lost the way");
    if (fault === "exit") process.exit(3);
    if (globalThis.process?.env.STALL_AT_PULL === String(pull)) {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
    }
    this.place += pull + noise * Math.sin(this.randomNormal());
  }
}
