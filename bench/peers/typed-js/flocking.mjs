// Birds in bins.

import { flockStats, random, TAU, wrap } from "../common.mjs";
import { directions } from "./directions.mjs";
import { indices, shuffle } from "./order.mjs";

/** @import { Params } from "../workloads.mjs" */

const { setUnit, unit } = directions;

/** @param {Params["flocking"]} p */
export function flocking(p) {
  const { size, agents, vision, separation, cohere, separate, match } = p;
  const [x, y, vx, vy] = Array.from({ length: 4 }, () => new Float64Array(agents));
  // Bins at least `vision` wide, each a dense list that is updated as birds move.
  const side = Math.floor(size / vision);
  const scale = side / size;
  const members = new Int32Array(side * side * agents);
  const filled = new Int32Array(side * side);
  const slot = new Int32Array(agents);
  const order = indices(agents);
  /** @param {number} i */
  const binOf = (i) => ((y[i] * scale) | 0) * side + ((x[i] * scale) | 0);
  /**
   * @param {number} i
   * @param {number} bin
   */
  const enter = (i, bin) => {
    slot[i] = bin * agents + filled[bin]++;
    members[slot[i]] = i;
  };
  /**
   * @param {number} i
   * @param {number} bin
   */
  const leave = (i, bin) => {
    const moved = members[bin * agents + --filled[bin]];
    slot[moved] = slot[i];
    members[slot[i]] = moved;
  };
  for (let i = 0; i < agents; i++) {
    x[i] = random() * size;
    y[i] = random() * size;
    setUnit(random() * TAU);
    [vx[i], vy[i]] = unit;
    enter(i, binOf(i));
  }
  /** @param {number} i */
  function fly(i) {
    const px = x[i];
    const py = y[i];
    const bx = (px * scale) | 0;
    const by = (py * scale) | 0;
    let n = 0;
    let sumX = 0;
    let sumY = 0;
    let sumVx = 0;
    let sumVy = 0;
    let closeX = 0;
    let closeY = 0;
    for (let row = by - 1; row <= by + 1; row++) {
      const oy = row < 0 ? py + size : row >= side ? py - size : py;
      for (let col = bx - 1; col <= bx + 1; col++) {
        const ox = col < 0 ? px + size : col >= side ? px - size : px;
        const bin = wrap(row, side) * side + wrap(col, side);
        for (let m = bin * agents, end = m + filled[bin]; m < end; m++) {
          const j = members[m];
          const dx = x[j] - ox;
          const dy = y[j] - oy;
          const d2 = dx * dx + dy * dy;
          if (d2 > vision * vision || j === i) continue;
          n++;
          sumX += dx;
          sumY += dy;
          sumVx += vx[j];
          sumVy += vy[j];
          if (d2 < separation * separation) {
            closeX += dx;
            closeY += dy;
          }
        }
      }
    }
    const ux = vx[i] + (cohere * sumX + match * sumVx - separate * closeX) / (n || 1);
    const uy = vy[i] + (cohere * sumY + match * sumVy - separate * closeY) / (n || 1);
    const length = Math.sqrt(ux * ux + uy * uy);
    vx[i] = ux / length;
    vy[i] = uy / length;
    x[i] = wrap(px + vx[i], size);
    y[i] = wrap(py + vy[i], size);
    const from = by * side + bx;
    const to = binOf(i);
    if (to !== from) {
      leave(i, from);
      enter(i, to);
    }
  }
  return {
    step() {
      shuffle(order);
      for (let k = 0; k < agents; k++) fly(order[k]);
    },
    observe: () =>
      flockStats(
        Array.from(x, (_, i) => ({ x: x[i], y: y[i], vx: vx[i], vy: vy[i] })),
        p,
      ),
  };
}
