// Residents on a padded grid of bytes.

import { randomInt, schellingStats } from "../common.mjs";
import { indices, shuffle } from "./order.mjs";

/** @import { Params } from "../workloads.mjs" */

/** @param {Params["schelling"]} p */
export function schelling(p) {
  const { size, agents, radius, wanted } = p;
  // An empty margin of `radius` cells removes the edge tests.
  const stride = size + 2 * radius;
  const grid = new Uint8Array(stride * stride);
  /** @param {number} cell */
  const padded = (cell) => (((cell / size) | 0) + radius) * stride + (cell % size) + radius;
  const cells = indices(size * size).map(padded);
  shuffle(cells);
  const home = cells.subarray(0, agents);
  const empty = cells.subarray(agents);
  const order = indices(agents);
  for (let i = 0; i < agents; i++) grid[home[i]] = 1 + (i & 1);
  return {
    step() {
      shuffle(order);
      for (let k = 0; k < agents; k++) {
        const i = order[k];
        const cell = home[i];
        const group = grid[cell];
        // Groups are the bits 1 and 2, so masking counts like neighbours without a branch.
        let masked = 0;
        for (let row = cell - radius * stride; row <= cell + radius * stride; row += stride)
          for (let c = row - radius; c <= row + radius; c++) masked += grid[c] & group;
        if (masked > wanted * group) continue;
        const e = randomInt(empty.length);
        home[i] = empty[e];
        empty[e] = cell;
        grid[cell] = 0;
        grid[home[i]] = group;
      }
    },
    observe: () =>
      schellingStats(
        indices(size * size).map((cell) => grid[padded(cell)]),
        p,
      ),
  };
}
