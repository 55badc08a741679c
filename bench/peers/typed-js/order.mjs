// Lists of indices, and shuffling them.

import { randomInt } from "../common.mjs";

/** @param {number} n */
export const indices = (n) => new Int32Array(n).map((_, i) => i);

/** @param {Int32Array} order */
export function shuffle(order, n = order.length) {
  for (let i = n - 1; i > 0; i--) {
    const j = randomInt(i + 1);
    const held = order[i];
    order[i] = order[j];
    order[j] = held;
  }
}
