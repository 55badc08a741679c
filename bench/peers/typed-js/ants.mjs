// Ants as columns, over a field of scent.

import { initialFood, random, sum, TAU, wrap } from "../common.mjs";
import { diffuseInto } from "./diffuse.mjs";
import { directions } from "./directions.mjs";

/** @import { Params } from "../workloads.mjs" */

const { setUnit, unit } = directions;

/** @param {Params["ants"]} p */
export function ants(p) {
  const { size, agents, nestRadius, rate, keep, threshold, turn, wiggle } = p;
  const nest = size / 2 + 0.5;
  const food = new Int32Array(size * size).map((_, c) => initialFood(c % size, (c / size) | 0, p));
  let scent = new Float64Array(size * size);
  let next = new Float64Array(size * size);
  let delivered = 0;
  const x = new Float64Array(agents).fill(nest);
  const y = new Float64Array(agents).fill(nest);
  const heading = new Float64Array(agents).map(() => random() * TAU);
  const carrying = new Uint8Array(agents);
  const cosTurn = Math.cos(turn);
  const sinTurn = Math.sin(turn);
  /**
   * @param {number} px
   * @param {number} py
   */
  const cellAt = (px, py) => (wrap(py, size) | 0) * size + (wrap(px, size) | 0);
  /** @param {Float64Array} field */
  function moveAnts(field) {
    for (let i = 0; i < agents; i++) {
      const px = x[i];
      const py = y[i];
      const cell = (py | 0) * size + (px | 0);
      let h = heading[i];
      if (carrying[i]) {
        field[cell] += 1;
        const dx = nest - px;
        const dy = nest - py;
        if (dx * dx + dy * dy > nestRadius * nestRadius) h = Math.atan2(dy, dx);
        else {
          carrying[i] = 0;
          delivered++;
          h += Math.PI;
        }
      } else if (food[cell] > 0) {
        food[cell]--;
        carrying[i] = 1;
        h += Math.PI;
      } else {
        setUnit(h);
        const c = unit[0];
        const s = unit[1];
        const fx = px + c * cosTurn;
        const fy = py + s * cosTurn;
        const ahead = Math.max(field[cellAt(px + c, py + s)], threshold);
        const plus = field[cellAt(fx - s * sinTurn, fy + c * sinTurn)];
        const minus = field[cellAt(fx + s * sinTurn, fy - c * sinTurn)];
        if (plus > ahead || minus > ahead) h += plus > minus ? turn : -turn;
      }
      h += (2 * random() - 1) * wiggle;
      heading[i] = h;
      setUnit(h);
      x[i] = wrap(px + unit[0], size);
      y[i] = wrap(py + unit[1], size);
    }
  }
  return {
    step() {
      moveAnts(scent);
      diffuseInto(next, scent, size, rate, keep);
      [scent, next] = [next, scent];
    },
    observe: () => ({
      delivered,
      pheromone: sum(scent),
      food: sum(food) + sum(carrying) + delivered,
    }),
  };
}
