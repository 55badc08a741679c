/**
 * A snapshot cannot hold a function, or say which object a closure has captured. So a copy of a
 * world starts afresh and runs each turtle's constructor and `init()`, which make those again.
 *
 * This file records what the start and each birth left in the fields. A value's origin is the path
 * at which it was found then, such as `turtle 7.brain.rules.0`. A snapshot saves that path, and the
 * copy takes whatever it has there itself.
 */

import { Stock } from "../store.js";
import type { NLTurtle } from "../turtle.js";
import type { World } from "../world.js";
import { areSameKeys, type Contents, contentsOf, isMember, isObject } from "./containers.js";
import { type Fields, withData } from "./fields.js";

/**
 * The search of one object's fields stops at these limits. If it misses a function, the world is
 * copied by replaying the run, which is slower but gives the same result.
 */
const VALUES_SEARCHED = { main: 100_000, other: 500 };
const DEEPEST = 8;

export class Origin {
  /** A container's contents when it was found, unless they were past the search's limits. */
  contents?: Contents = undefined;
  /** A stock's flow when it was found. */
  flow: unknown = undefined;
  /** Whether another patch, turtle or Main began with the same value. */
  isShared = false;
  /** Whether the start had already left the same value at another path. */
  isRepeat = false;

  constructor(
    /** Such as `turtle 7.brain.rules.0`. */
    readonly place: string,
    readonly value: unknown,
    readonly holder: Fields,
  ) {}
}

function isCode(value: unknown): boolean {
  return typeof value === "function" || typeof value === "symbol";
}

export function hasChanged({ contents: then }: Origin, now: Contents): boolean {
  if (!then) return false;
  if (then.values.length !== now.values.length || !areSameKeys(then.keys, now.keys)) return true;
  for (let index = 0; index < now.values.length; index++) {
    if (index in then.values !== index in now.values) return true;
    if (!Object.is(then.values[index], now.values[index])) return true;
  }
  return false;
}

/** Adds an origin, unless its value has an earlier one. Says whether it was the first. */
function addFirst(byValue: Map<unknown, Origin>, origin: Origin): boolean {
  const first = byValue.get(origin.value);
  if (first) first.isShared ||= first.holder !== origin.holder;
  else byValue.set(origin.value, origin);
  return !first;
}

export class Origins {
  /** True from the first hook of a start or a Reset until something else happens. */
  isStarting = true;
  /** Main's `MyTurtle` at the end of the start. */
  firstKind: unknown;
  readonly #world: World;
  #ofStart: Origin[] = [];
  #ofStartByValue = new Map<unknown, Origin>();
  /** Most models never need it. */
  #ofBirths?: WeakMap<NLTurtle, Origin[]>;
  /** Prototypes by their classes' names. Null means that several have that name. */
  readonly #classes = new Map<string, object | null>();
  #valuesLeft = 0;

  constructor(world: World) {
    this.#world = world;
  }

  beginStart(): void {
    this.isStarting = true;
  }

  endStart(): void {
    if (!this.isStarting) return;
    const { main, patches, population } = this.#world;
    this.#ofStartByValue = new Map();
    const found = this.#search(main, "main", [], VALUES_SEARCHED.main) ?? [];
    for (const patch of withData(patches, "patch")) {
      this.#search(patch, "patch", found, VALUES_SEARCHED.other);
    }
    for (const turtle of withData(population.byRow, "turtle")) {
      this.#search(turtle, "turtle", found, VALUES_SEARCHED.other);
    }
    this.#ofStart = found;
    this.firstKind = main.MyTurtle;
    this.isStarting = false;
  }

  noteBirth(turtle: NLTurtle): void {
    if (this.isStarting) return;
    const found = this.#search(turtle, "turtle", undefined, VALUES_SEARCHED.other);
    if (!found) return;
    this.#ofBirths ??= new WeakMap();
    this.#ofBirths.set(turtle, found);
  }

  /** Gives a look-up of each value's first origin. Those of the start come before any birth's. */
  byValue(): (value: unknown) => Origin | undefined {
    const ofBirths = new Map<unknown, Origin>();
    for (const origin of this.#ofLivingBirths()) {
      // This is worked out anew each time, so that it depends only on which turtles are alive.
      origin.isShared = origin.isRepeat;
      addFirst(ofBirths, origin);
    }
    return (value) => this.#ofStartByValue.get(value) ?? ofBirths.get(value);
  }

  byPlace(): Map<string, Origin> {
    const all = [...this.#ofStart, ...this.#ofLivingBirths()];
    return new Map(all.map((origin) => [origin.place, origin]));
  }

  /** The prototype of a class that the module exports, or that a start or a birth has used. */
  prototypeNamed(name: string): object | undefined {
    const exported: unknown = Reflect.get(this.#world.script.module, name);
    if (typeof exported === "function") return exported.prototype;
    return this.#classes.get(name) ?? undefined;
  }

  #ofLivingBirths(): Origin[] {
    const ofBirths = this.#ofBirths;
    if (!ofBirths) return [];
    return this.#world.population.byRow.flatMap((turtle) => ofBirths.get(turtle) ?? []);
  }

  /** Adds a holder's origins to `found`. Most holders have none, so a list is made only on need. */
  #search(
    holder: Fields,
    family: string,
    found: Origin[] | undefined,
    budget: number,
  ): Origin[] | undefined {
    this.#valuesLeft = budget;
    let list = found;
    for (const name in holder) {
      const value = holder[name];
      if (typeof value === "number" || name === "$world" || name === "main") continue;
      if (!this.#isNoted(value)) continue;
      const number = family === "turtle" ? holder.id : holder.$row;
      list ??= [];
      this.#note(new Origin(`${family} ${number}.${name}`, value, holder), list, 0);
    }
    return list;
  }

  #isNoted(value: unknown): boolean {
    return isObject(value) ? !isMember(value) && value !== this.#world.params : isCode(value);
  }

  #note(origin: Origin, found: Origin[], depth: number): void {
    const { place, value, holder } = origin;
    const known = this.#ofStartByValue;
    const isNew = this.isStarting ? addFirst(known, origin) : !known.has(value);
    origin.isRepeat = !isNew;
    origin.isShared = !isNew;
    found.push(origin);
    if (!isNew || !isObject(value)) return;
    if (value instanceof Stock) origin.flow = value.flow;
    const size = value instanceof Map || value instanceof Set ? value.size : 0;
    if (depth === DEEPEST || size > this.#valuesLeft) return;
    const contents = contentsOf(value);
    const { keys, values } = contents;
    if (keys) this.#noteClass(Object.getPrototypeOf(value));
    if (values.length > this.#valuesLeft) return;
    this.#valuesLeft -= values.length;
    if (Array.isArray(value) || ArrayBuffer.isView(value)) {
      contents.values = Array.prototype.slice.call(value);
    }
    origin.contents = contents;
    for (let index = 0; index < values.length; index++) {
      if (!this.#isNoted(values[index])) continue;
      const inner = new Origin(`${place}.${keys?.[index] ?? index}`, values[index], holder);
      this.#note(inner, found, depth + 1);
    }
  }

  #noteClass(prototype: object | null): void {
    if (prototype === null || prototype === Object.prototype) return;
    const name = prototype.constructor?.name;
    const isAlone = !this.#classes.has(name) || this.#classes.get(name) === prototype;
    this.#classes.set(name, isAlone ? prototype : null);
  }
}
