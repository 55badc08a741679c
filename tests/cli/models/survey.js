// Takes a grid and a table of turtles, and reports what arrived.

import { NLPatch, NLTurtle } from "formicary";

const total = (things, value) => [...things].reduce((sum, thing) => sum + value(thing), 0);

export const Project = {
  name: "Survey",
  lifecycle: "aligned",
  cell: { cols: 4, rows: 3 },
  agent: { count: 5, speed: 0 },
  display: {
    height: (main) => total(main.patches, (patch) => patch.height),
    unsurveyed: (main) => total(main.patches, (patch) => Number(patch.height === 0)),
    topRight: (main) => main.patchAt(3, 0).height,
    turtles: (main) => main.turtles.length,
    energy: (main) => total(main.turtles, (turtle) => turtle.energy),
    east: (main) => total(main.turtles, (turtle) => turtle.x),
  },
};

export class Patch extends NLPatch {
  static stores = { height: 0, water: 0 };
}

export class Turtle extends NLTurtle {
  static stores = { energy: 0 };
}
