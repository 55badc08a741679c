// Turtles that wander. Change something, then run the code.
import { NLTurtle } from "formicary";

/** @type {import("formicary").Project} */
export const Project = {
  name: "My walkers",
  lifecycle: "aligned",
  visitMode: "A",
  cell: { cols: 64, rows: 64, wrap: true, color: "#14110d" },
  agent: { count: 150, movement: "Trajectory", speed: 0.4, size: 1.5, color: "orange" },
  // Each input becomes a control, and each display a number on the page.
  input: { wiggle: { value: 0.5, min: 0, max: 3, step: 0.05 } },
  display: { walkers: (main) => main.turtles.length },
};

export class Turtle extends NLTurtle {
  // Once a tick, each turtle reads the present and writes what is next.
  turtleStep() {
    const turn = (this.main.random() - 0.5) * this.main.params.wiggle;
    this.nextTheta = this.theta + turn;
    super.turtleStep(); // Moves forward.
  }
}
