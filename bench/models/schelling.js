// Residents move away until enough of their neighbours are like them.

import { NLPatch, NLTurtle } from "formicary";
import { workload } from "./project.js";

const WANTED = 8;
/** It takes in the 5 × 5 block and no more. */
const RADIUS = 2.9;

/** @type {import("formicary").Project} */
export const Project = {
  ...workload("schelling"),
  cell: { cols: "size", rows: "size", wrap: false },
  agent: { count: "agents", order: "random", collision: "exclusive" },
  input: { size: 100, agents: 8000 },
  display: {
    agents: (main) => main.patches.filter((patch) => patch.group > 0).length,
    happy: (main) => main.turtles.filter((own) => own.isHappy()).length / main.turtles.length,
  },
};

export class Patch extends NLPatch {
  static stores = { group: 0 };
  static resetList = ["group"];
}

export class Turtle extends NLTurtle {
  group = 1 + (this.id % 2);

  setup() {
    this.patch.group = this.group;
  }

  isHappy() {
    let alike = -1;
    for (const patch of this.patch.inRadius(RADIUS)) alike += Number(patch.group === this.group);
    return alike >= WANTED;
  }

  turtleStep() {
    const vacancy = !this.isHappy() && this.main.randomEmptyPatch();
    if (!vacancy) return;
    this.patch.group = 0;
    this.moveTo(vacancy);
    vacancy.group = this.group;
  }
}
