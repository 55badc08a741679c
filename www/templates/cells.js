// Each cell tends to take the side of most of its neighbours.
import { NLPatch } from "formicary";

/** @type {import("formicary").Project} */
export const Project = {
  name: "My cells",
  lifecycle: "aligned",
  visitMode: "C",
  cell: {
    cols: 96,
    rows: 96,
    wrap: true,
    visitAll: true,
    colorBy: { store: "side", scale: ["#1d3557", "#f4a261"] },
  },
  input: { noise: { value: 0.05, min: 0, max: 0.5, step: 0.01 } },
  display: { orange: { value: (main) => main.sum("side"), label: "Orange cells", plot: "Sides" } },
};

export class Patch extends NLPatch {
  // A Store has a present value, `side`, and a next one, `nextSide`.
  static stores = { side: 0 };

  setup() {
    this.side = this.main.randomInt(2);
  }

  // Every cell does this once a tick. Then all change together.
  patchStep() {
    const orange = this.ringSum("side");
    if (orange > 4) this.nextSide = 1;
    if (orange < 4) this.nextSide = 0;
    if (this.main.chance(this.main.params.noise)) this.nextSide = this.main.randomInt(2);
  }
}
