// A rule for cells: each one tends to take the side of most of its neighbours.
import { NLPatch } from "formicary";

/** @type {import("formicary").Project} */
export const Project = {
  name: "My cells",
  lifecycle: "aligned",
  visitMode: "C",
  cell: { cols: 96, rows: 96, wrap: true, visitAll: true, palette: ["#1d3557", "#f4a261"] },
  input: { noise: { value: 0.01, min: 0, max: 0.3, step: 0.005 } },
  display: { orange: { value: (main) => main.sum("side"), label: "Orange cells", plot: "Sides" } },
};

export class Patch extends NLPatch {
  // A Store has a present value, `side`, and a next one, `nextSide`.
  static stores = { side: 0 };

  setup() {
    this.side = this.main.randomInt(2);
    this.color = this.side;
  }

  // Every cell does this once a tick. They all change together afterwards.
  patchStep() {
    const votes = this.ringSum("side") + this.side;
    const majority = votes >= 5 ? 1 : 0;
    const rebels = this.main.random() < this.main.params.noise;
    this.nextSide = rebels ? 1 - majority : majority;
    this.nextColor = this.nextSide;
  }
}
