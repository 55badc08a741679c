// Life, four cells at a time.

import { random, sum, wrap } from "../common.mjs";

/** @import { Params } from "../workloads.mjs" */

/**
 * One byte per cell, four cells per little-endian word, so `size` is a multiple of four.
 * @param {Int32Array} next
 * @param {Int32Array} cells
 * @param {number} size
 */
function lifeInto(next, cells, size) {
  const words = size >> 2;
  const last = words - 1;
  for (let y = 0; y < size; y++) {
    const row = y * words;
    const up = wrap(y - 1, size) * words;
    const down = wrap(y + 1, size) * words;
    let left = (cells[up + last] + cells[row + last] + cells[down + last]) | 0;
    let middle = (cells[up] + cells[row] + cells[down]) | 0;
    for (let x = 0; x < words; x++) {
      const r = x === last ? 0 : x + 1;
      const own = cells[row + x];
      const right = (cells[up + r] + cells[row + r] + cells[down + r]) | 0;
      const around =
        ((middle << 8) | (left >>> 24)) + middle + ((middle >>> 8) | (right << 24)) - own;
      // A cell lives when (neighbours | own) is 3, which leaves its byte of `miss` at zero.
      const miss = (around | own) ^ 0x03030303;
      next[row + x] = ~(miss | (miss >>> 1) | (miss >>> 2) | (miss >>> 3)) & 0x01010101;
      left = middle;
      middle = right;
    }
  }
}

/** @param {Params["life"]} params */
export function life({ size, density }) {
  const bytes = new Uint8Array(size * size);
  for (let i = 0; i < bytes.length; i++) bytes[i] = random() < density ? 1 : 0;
  let cells = new Int32Array(bytes.buffer);
  let next = new Int32Array(cells.length);
  return {
    step() {
      lifeInto(next, cells, size);
      [cells, next] = [next, cells];
    },
    observe: () => ({ live: sum(new Uint8Array(cells.buffer)) }),
  };
}
