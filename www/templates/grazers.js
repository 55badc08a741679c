// Grazers eat grass, breed when well fed, and starve when not.
import { NLPatch, NLTurtle } from "formicary";

/** @type {import("formicary").Project} */
export const Project = {
  name: "My grazers",
  lifecycle: "aligned",
  visitMode: "C_A", // Cells step first, then agents.
  cell: {
    cols: 64,
    rows: 64,
    wrap: true,
    visitAll: true,
    colorBy: [{ store: "grass", scale: ["#2b2118", "#5a9e4b"] }],
  },
  agent: { count: 100, movement: "Trajectory", speed: 1, size: 1.4, color: "white" },
  input: {
    regrowth: { value: 0.01, min: 0, max: 0.05, step: 0.001 },
    hunger: { value: 0.3, min: 0.1, max: 1, step: 0.01 },
  },
  display: { grazers: { value: (main) => main.turtles.length, plot: "Population" } },
};

export class Patch extends NLPatch {
  static stores = { grass: 1 };
  static resetList = ["grass"];

  patchStep() {
    this.nextGrass = Math.min(1, this.grass + this.main.params.regrowth);
  }
}

export class Turtle extends NLTurtle {
  static stores = { energy: 5 };

  turtleStep() {
    this.nextTheta = this.theta + this.main.random() - 0.5;
    this.nextEnergy = this.energy + this.patch.grass - this.main.params.hunger;
    this.patch.nextGrass = 0;
    if (this.nextEnergy <= 0) this.die();
    if (this.nextEnergy > 10) {
      this.nextEnergy = 5;
      this.main.createTurtleFromParent(this);
    }
    super.turtleStep();
  }
}
