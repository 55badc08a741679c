import { NLPatch, NLTurtle } from "formicary";

export const Project = {
  name: "Grazers",
  lifecycle: "aligned",
  visitMode: "C_A",
  cell: { cols: 64, rows: 64, topology: "cartesian", wrap: true, visitAll: true },
  agent: { count: 200, movement: "Trajectory", speed: 1, color: "white" },
  input: { regrowth: { value: 0.01, min: 0, max: 0.1, step: 0.001 } },
  display: { grazers: (main) => main.turtles.length },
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
    this.nextEnergy = this.energy + this.patch.grass - 0.3;
    this.patch.nextGrass = 0;
    if (this.nextEnergy <= 0) this.die();
    super.turtleStep();
  }
}
