// Diffusion, which `ants` uses too.

import { fieldStats, random, wrap } from "../common.mjs";

/** @import { Params } from "../workloads.mjs" */

/**
 * One diffusion step on a torus, scaled by `keep`. Column sums slide along each row.
 * @param {Float64Array} next
 * @param {Float64Array} field
 * @param {number} size
 * @param {number} rate
 * @param {number} keep
 */
export function diffuseInto(next, field, size, rate, keep) {
  const share = (keep * rate) / 8;
  const own = keep * (1 - rate) - share;
  const last = size - 1;
  for (let y = 0; y < size; y++) {
    const row = y * size;
    const up = wrap(y - 1, size) * size;
    const down = wrap(y + 1, size) * size;
    let left = field[up + last] + field[row + last] + field[down + last];
    let middle = field[up] + field[row] + field[down];
    for (let x = 0; x < size; x++) {
      const r = x === last ? 0 : x + 1;
      const right = field[up + r] + field[row + r] + field[down + r];
      next[row + x] = own * field[row + x] + share * (left + middle + right);
      left = middle;
      middle = right;
    }
  }
}

/** @param {Params["diffuse"]} params */
export function diffuse({ size, rate }) {
  let field = new Float64Array(size * size);
  let next = new Float64Array(size * size);
  for (let i = 0; i < field.length; i++) field[i] = random();
  return {
    step() {
      diffuseInto(next, field, size, rate, 1);
      [field, next] = [next, field];
    },
    observe: () => fieldStats(field),
  };
}
