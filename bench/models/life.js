// Conway's Life on a crowded grid.

import { NLPatch } from "formicary";
import { workload } from "./project.js";

/** @type {import("formicary").Project} */
export const Project = {
  ...workload("life"),
  cell: { cols: "size", rows: "size", visitAll: true },
  input: { size: 512 },
  display: { live: (main) => main.sum("alive") },
};

export class Patch extends NLPatch {
  static stores = { alive: false };

  setup() {
    this.alive = this.main.chance(0.35);
  }

  patchStep() {
    const neighbours = this.ringSum("alive");
    this.nextAlive = neighbours === 3 || (neighbours === 2 && this.alive);
  }
}
