/**
 * The loops that call a hook on many objects. Each tick's hooks have loops of their own, over
 * local variables, so that V8 can inline the hook and keep the rest in registers.
 */

import type { NLPatch } from "./patch.js";
import type { NLTurtle } from "./turtle.js";
import { ZOMBIE } from "./turtle-stores.js";
import type { World } from "./world.js";

/** One pass over a range of rows, or over that range of a list of them. */
export class Pass {
  /** The object whose hook has thrown. */
  culprit?: NLPatch | NLTurtle;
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

  stepPatches(): void {
    const [list, isListed] = [this.#list, this.#list.length > 0];
    const { to, world } = this;
    const { patches } = world;
    let at = this.from;
    try {
      for (; at < to; at++) patches[isListed ? list[at] : at].patchStep();
    } finally {
      this.culprit = at < to ? patches[this.#rowAt(at)] : undefined;
    }
  }

  visitPatches(visit: (patch: NLPatch) => void): void {
    for (let at = this.from; at < this.to; at++) {
      this.culprit = this.world.patches[this.#rowAt(at)];
      visit(this.culprit);
    }
  }

  stepTurtles(): void {
    const [list, isListed] = [this.#list, this.#list.length > 0];
    const { to, world } = this;
    let turtle: NLTurtle | undefined;
    try {
      for (let at = this.from; at < to; at++) {
        turtle = livingIn(world, isListed ? list[at] : at);
        turtle?.turtleStep();
      }
    } finally {
      this.culprit = turtle;
    }
  }

  /** Shift hooks always go by a plain range. */
  shiftTurtles(): void {
    const { to, world } = this;
    let turtle: NLTurtle | undefined;
    try {
      for (let row = this.from; row < to; row++) {
        turtle = livingIn(world, row);
        turtle?.turtleShift();
      }
    } finally {
      this.culprit = turtle;
    }
  }

  setUpTurtles(): void {
    for (let at = this.from; at < this.to; at++) {
      this.culprit = livingIn(this.world, this.#rowAt(at));
      if (this.culprit) this.world.population.setUp(this.culprit);
    }
  }

  #rowAt(place: number): number {
    return this.#list.length > 0 ? this.#list[place] : place;
  }
}

function livingIn(world: World, row: number): NLTurtle | undefined {
  return world.flags[row] & ZOMBIE ? undefined : world.population.byRow[row];
}
