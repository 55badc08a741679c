// Two herds, each a pair of columns.

import { MOORE, random, randomInt } from "../common.mjs";

/** @import { Params, Species } from "../workloads.mjs" */

/** The animals of one species. A cell of -1 marks a death until the next `prepare`. */
class Herd {
  /**
   * @param {Species} species
   * @param {number} cells
   */
  constructor({ count, gain, birth, diesBelow }, cells) {
    this.gain = gain;
    this.birth = birth;
    this.diesBelow = diesBelow;
    this.n = count;
    this.cell = new Int32Array(count).map(() => randomInt(cells));
    this.energy = new Float64Array(count).map(() => 1 + randomInt(2 * gain));
  }

  /** Drops the dead, shuffles the living and makes room for one birth each. */
  prepare() {
    if (this.cell.length < 2 * this.n) {
      const { cell, energy } = this;
      this.cell = new Int32Array(4 * this.n);
      this.cell.set(cell);
      this.energy = new Float64Array(4 * this.n);
      this.energy.set(energy);
    }
    const { cell, energy } = this;
    let living = 0;
    for (let i = 0; i < this.n; i++) {
      const c = cell[i];
      const e = energy[i];
      if (c < 0) continue;
      const j = randomInt(living + 1);
      cell[living] = cell[j];
      energy[living++] = energy[j];
      cell[j] = c;
      energy[j] = e;
    }
    this.n = living;
    return living;
  }

  /**
   * @param {number} i
   * @param {number} cell
   * @param {boolean} fed
   */
  settle(i, cell, fed) {
    let energy = this.energy[i] - 1 + (fed ? this.gain : 0);
    if (energy < this.diesBelow) cell = -1;
    else if (random() < this.birth) {
      energy /= 2;
      this.cell[this.n] = cell;
      this.energy[this.n++] = energy;
    }
    this.cell[i] = cell;
    this.energy[i] = energy;
  }

  living() {
    return this.cell.subarray(0, this.n).filter((c) => c >= 0).length;
  }
}

/** @param {Params["wolfsheep"]} p */
export function wolfsheep(p) {
  const { size, regrowth } = p;
  const cells = size * size;
  const sheep = new Herd(p.sheep, cells);
  const wolves = new Herd(p.wolves, cells);
  // Storing the tick at which grass is ready saves a countdown pass over the grid.
  const readyAt = new Int32Array(cells).map(() => (random() < 0.5 ? 0 : 1 + randomInt(regrowth)));
  const firstSheep = new Int32Array(cells);
  const DX = Int32Array.from(MOORE, (d) => d[0]);
  const DY = Int32Array.from(MOORE, (d) => d[1]);
  let nextSheep = new Int32Array(0);
  let tick = 0;
  /** @param {number} cell */
  function adjacent(cell) {
    const y0 = (cell / size) | 0;
    const x0 = cell - y0 * size;
    for (;;) {
      const d = randomInt(8);
      const x = x0 + DX[d];
      const y = y0 + DY[d];
      if (x >= 0 && x < size && y >= 0 && y < size) return y * size + x;
    }
  }
  /** @param {number} cell */
  function takeSheep(cell) {
    let n = 0;
    let chosen = -1;
    for (let s = firstSheep[cell]; s >= 0; s = nextSheep[s])
      if (sheep.cell[s] >= 0 && (++n === 1 || randomInt(n) === 0)) chosen = s;
    if (n > 0) sheep.cell[chosen] = -1;
    return n > 0;
  }
  return {
    step() {
      for (let i = 0, n = sheep.prepare(); i < n; i++) {
        const cell = adjacent(sheep.cell[i]);
        const fed = readyAt[cell] <= tick;
        if (fed) readyAt[cell] = tick + regrowth;
        sheep.settle(i, cell, fed);
      }
      if (nextSheep.length < sheep.n) nextSheep = new Int32Array(2 * sheep.n);
      firstSheep.fill(-1);
      for (let s = 0; s < sheep.n; s++) {
        const cell = sheep.cell[s];
        if (cell >= 0) {
          nextSheep[s] = firstSheep[cell];
          firstSheep[cell] = s;
        }
      }
      for (let i = 0, n = wolves.prepare(); i < n; i++) {
        const cell = adjacent(wolves.cell[i]);
        wolves.settle(i, cell, takeSheep(cell));
      }
      tick++;
    },
    observe: () => ({
      sheep: sheep.living(),
      wolves: wolves.living(),
      grass: readyAt.filter((t) => t <= tick).length,
    }),
  };
}
