// Walkers as two columns.

import { random, TAU, walkStart, walkStats, wrap } from "../common.mjs";
import { directions } from "./directions.mjs";

/** @import { Params } from "../workloads.mjs" */

const { setUnit, unit } = directions;

/**
 * @param {Float64Array} x
 * @param {Float64Array} y
 * @param {number} size
 */
function moveWalkers(x, y, size) {
  for (let i = 0; i < x.length; i++) {
    setUnit(random() * TAU);
    x[i] = wrap(x[i] + unit[0], size);
    y[i] = wrap(y[i] + unit[1], size);
  }
}

/** @param {Params["walk"]} p */
export function walk(p) {
  const { size, agents } = p;
  const x = new Float64Array(agents);
  const y = new Float64Array(agents);
  for (let i = 0; i < agents; i++) {
    const start = walkStart(i, size);
    x[i] = start[0] + 0.5;
    y[i] = start[1] + 0.5;
  }
  return { step: () => moveWalkers(x, y, size), observe: () => walkStats((i) => [x[i], y[i]], p) };
}
