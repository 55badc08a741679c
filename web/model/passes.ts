/**
 * The loops that call a hook on many objects. Each tick's hooks have loops of their own, over
 * local variables, so that V8 can inline the hook and keep the rest in registers.
 */

import { type CallSite, patchSites, turtleSites } from "./call-sites.js";
import { ZOMBIE } from "./generated.js";
import type { NLPatch } from "./patch.js";
import type { NLTurtle } from "./turtle.js";
import type { World } from "./world.js";

/** About as many turtles, with their patches, as a processor's own cache holds. */
export const MOST_TURTLES_IN_CACHE = 10_000;

// A pass goes a stretch at a time. V8 makes better code for a function that is called often than
// for one whose loop it has had to optimise midway.
const PATCHES_PER_STRETCH = 256;
const TURTLES_PER_STRETCH = 32;

const cellsAhead = new Int32Array(TURTLES_PER_STRETCH);

/** One pass over a range of rows, or over that range of a list of them. */
export class Pass {
  /** The object whose hook has thrown. */
  failed?: NLPatch | NLTurtle = undefined;
  /** Nothing reads this. Writing it keeps V8 from optimising away the reads of `#lookAhead`. */
  rowsSeen = 0;
  /** A copy, because a hook may move the engine's memory. It is empty for a plain range. */
  readonly #list: Uint32Array;

  constructor(
    readonly world: World,
    readonly from: number,
    readonly to: number,
    list: Uint32Array,
  ) {
    this.#list = list.slice();
  }

  callOnPatches(method: string): void {
    const call = patchSites.of(method);
    this.#inStretches(PATCHES_PER_STRETCH, (from, to) =>
      this.#callOnPatches(call, method, from, to),
    );
  }

  #callOnPatches(call: CallSite, method: string, from: number, to: number): void {
    const list = this.#list;
    const isListed = list.length > 0;
    const { patches } = this.world;
    let at = from | 0;
    try {
      for (; at < to; at++) call(patches[isListed ? list[at] | 0 : at], method);
    } finally {
      if (at < to) this.failed = patches[this.#rowAt(at)];
    }
  }

  visitPatches(visit: (patch: NLPatch) => void): void {
    const { patches } = this.world;
    let at = this.from;
    try {
      for (; at < this.to; at++) visit(patches[this.#rowAt(at)]);
    } finally {
      if (at < this.to) this.failed = patches[this.#rowAt(at)];
    }
  }

  callOnTurtles(method: string): void {
    const call = turtleSites.of(method);
    const looksAhead = this.#list.length > MOST_TURTLES_IN_CACHE && isShuffled(this.#list);
    this.#inStretches(TURTLES_PER_STRETCH, (from, to) => {
      if (looksAhead) this.#lookAhead(from, to);
      this.#callOnTurtles(call, method, from, to);
    });
  }

  #callOnTurtles(call: CallSite, method: string, from: number, to: number): void {
    const list = this.#list;
    const isListed = list.length > 0;
    const { world } = this;
    const { byRow } = world.population;
    let at = from | 0;
    try {
      for (; at < to; at++) {
        const row = isListed ? list[at] | 0 : at;
        if ((world.flags[row] & ZOMBIE) === 0) call(byRow[row], method);
      }
    } finally {
      if (at < to) this.failed = byRow[this.#rowAt(at)];
    }
  }

  /** Shift hooks always go by a plain range. */
  shiftTurtles(): void {
    const { world, to } = this;
    const { byRow } = world.population;
    let row = this.from;
    try {
      for (; row < to; row++) if ((world.flags[row] & ZOMBIE) === 0) byRow[row].turtleShift();
    } finally {
      if (row < to) this.failed = byRow[row];
    }
  }

  setUpTurtles(): void {
    const { world } = this;
    for (let at = this.from; at < this.to; at++) {
      const row = this.#rowAt(at);
      if (world.flags[row] & ZOMBIE) continue;
      this.failed = world.population.byRow[row];
      world.population.setUp(this.failed);
    }
  }

  /**
   * In random order, each step would wait in turn for its turtle and its patch to be fetched from
   * memory. Reading the next few in tight loops lets those waits overlap.
   */
  #lookAhead(from: number, to: number): void {
    const { cols, patches, population, readsPatches, x, y } = this.world;
    const list = this.#list;
    const { byRow } = population;
    let seen = 0;
    for (let at = from; at < to; at++) seen ^= byRow[list[at]].$row;
    for (let at = from; at < to; at++) {
      cellsAhead[at - from] = (y.current[list[at]] | 0) * cols + (x.current[list[at]] | 0);
    }
    for (let at = from; readsPatches && at < to; at++) seen ^= patches[cellsAhead[at - from]]?.$row;
    this.rowsSeen = seen;
  }

  #inStretches(length: number, work: (from: number, to: number) => void): void {
    for (let from = this.from; from < this.to; from += length) {
      work(from, Math.min(from + length, this.to));
    }
  }

  #rowAt(place: number): number {
    return this.#list.length > 0 ? this.#list[place] : place;
  }
}

/** Goes by the first few rows, which is enough to choose how to read them. */
function isShuffled(list: Uint32Array): boolean {
  return list.subarray(1, TURTLES_PER_STRETCH).some((row, place) => row < list[place]);
}
