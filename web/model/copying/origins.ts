/**
 * A snapshot cannot hold a function. It relies on a fresh start, and on each turtle's constructor
 * and `init()`, to make that function again. This notes the functions of which that is true.
 */

import { NLSimMain } from "../main.js";
import { NLPatch } from "../patch.js";
import { Store } from "../store.js";
import { NLTurtle } from "../turtle.js";
import type { World } from "../world.js";

/** Functions further in than this many values count as late, which is slower but always right. */
const VALUES_SEARCHED = { main: 100_000, other: 200 };
const DEEPEST = 8;

/** A number for the object whose fields hold a function. Turtles have their ids. */
export type Holder = number;
export const MAIN: Holder = -1;
const SEVERAL: Holder = -2;

export function holderOfPatch(patch: NLPatch): Holder {
  return -3 - patch.$row;
}

function isMember(value: object): boolean {
  return value instanceof NLSimMain || value instanceof NLPatch || value instanceof NLTurtle;
}

export class Origins {
  /** True from the first hook of a start or a Reset until something else happens. */
  isStarting = true;
  readonly #world: World;
  readonly #holders = new WeakMap<object, Holder>();
  #valuesLeft = 0;

  constructor(world: World) {
    this.#world = world;
  }

  beginStart(): void {
    this.isStarting = true;
  }

  endStart(): void {
    if (!this.isStarting) return;
    this.isStarting = false;
    const { main, patches, population } = this.#world;
    this.#noteFields(main, MAIN, VALUES_SEARCHED.main);
    for (let row = 0; row < patches.length; row++) {
      this.#noteFields(patches[row], holderOfPatch(patches[row]), VALUES_SEARCHED.other);
    }
    for (const turtle of population.byRow) this.noteBirth(turtle);
  }

  noteBirth(turtle: NLTurtle): void {
    if (!this.isStarting) this.#noteFields(turtle, turtle.id, VALUES_SEARCHED.other);
  }

  /** Whether rebuilding `holder` makes this function again. */
  isOriginal(code: object, holder: Holder): boolean {
    const noted = this.#holders.get(code);
    return noted === holder || noted === SEVERAL;
  }

  #noteFields(member: Record<string, unknown>, holder: Holder, values: number): void {
    this.#valuesLeft = values;
    for (const name in member) {
      const value = member[name];
      if (typeof value === "number" || name === "$world" || name === "main") continue;
      this.#note(value, holder, 0);
    }
  }

  #note(value: unknown, holder: Holder, depth: number): void {
    if (typeof value === "function") {
      const noted = this.#holders.get(value) ?? holder;
      this.#holders.set(value, noted === holder ? holder : SEVERAL);
    }
    if (typeof value !== "object" || value === null || depth > DEEPEST) return;
    if (isMember(value) || ArrayBuffer.isView(value)) return;
    for (const inner of contentsOf(value)) {
      if (this.#valuesLeft-- <= 0) return;
      this.#note(inner, holder, depth + 1);
    }
  }
}

function contentsOf(container: object): Iterable<unknown> {
  if (container instanceof Store) return [container.updater, container.value, container.$initial];
  const isCollection =
    Array.isArray(container) || container instanceof Map || container instanceof Set;
  return isCollection ? container.values() : Object.values(container);
}
