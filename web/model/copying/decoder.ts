/**
 * Turns a snapshot's JSON back into values, in a world that has been started afresh. What that
 * world holds in the same place is a value's counterpart. It supplies what JSON cannot hold.
 */

import { GONE } from "../column.js";
import type { TurtleClass } from "../project.js";
import { Store } from "../store.js";
import type { World } from "../world.js";
import {
  type Encoded,
  type Node,
  needsReplay,
  type SavedObjects,
  STORE_PARTS,
  TYPED_ARRAYS,
} from "./format.js";

type Fields = Record<string, unknown>;

function at<T>(list: readonly T[], place: unknown): T {
  if (typeof place === "number" && place in list) return list[place];
  throw new RangeError(`it refers to number ${place} of ${list.length}`);
}

function placeOfNode(encoded: Encoded): number | undefined {
  return Array.isArray(encoded) && encoded[0] === "node" ? encoded[1] : undefined;
}

export function setField(target: object, name: string, value: unknown): void {
  if (Object.hasOwn(target, name)) Reflect.set(target, name, value);
  else
    Reflect.defineProperty(target, name, {
      value,
      writable: true,
      enumerable: true,
      configurable: true,
    });
}

/** What a counterpart holds, in the order of a node's values. It is empty if their types differ. */
function contentsOf({ type, keys }: Node, counterpart: unknown): ArrayLike<unknown> {
  if (typeof counterpart !== "object" || counterpart === null) return [];
  if (counterpart instanceof Store) {
    return type === "Store" ? STORE_PARTS.map((part) => counterpart[part]) : [];
  }
  if (Object.prototype.toString.call(counterpart) !== `[object ${type}]`) return [];
  if (counterpart instanceof Map) return [...counterpart].flat();
  if (counterpart instanceof Set) return [...counterpart];
  return keys ? keys.map((key) => Reflect.get(counterpart, key)) : (counterpart as unknown[]);
}

export class Decoder {
  readonly #world: World;
  readonly #saved: SavedObjects;
  readonly #kindNamed: (name: string) => TurtleClass;
  readonly #counterparts = new Map<number, unknown>();
  readonly #objects: object[] = [];
  readonly #claimed = new Set<unknown>();

  constructor(world: World, saved: SavedObjects, kindNamed: (name: string) => TurtleClass) {
    this.#world = world;
    this.#saved = saved;
    this.#kindNamed = kindNamed;
  }

  /** Notes the counterpart of a field's value. All fields are paired before any is decoded. */
  pair(encoded: Encoded, counterpart: unknown): void {
    const place = placeOfNode(encoded);
    if (place !== undefined && !this.#counterparts.has(place)) {
      this.#counterparts.set(place, counterpart);
    }
  }

  /** Makes every node. */
  build(): void {
    const { nodes } = this.#saved;
    const contents = nodes.map((node, place) => {
      const own = contentsOf(node, this.#counterparts.get(place));
      for (const [inner, encoded] of node.values.entries()) this.pair(encoded, own[inner]);
      return own;
    });
    // A node comes before those inside it, so going backwards settles those first.
    const made: number[] = [];
    for (let place = nodes.length - 1; place >= 0; place--) {
      const counterpart = this.#counterparts.get(place) as object;
      const isFree = !this.#claimed.has(counterpart);
      const isKept = isFree && this.#equals(nodes[place], counterpart, contents[place]);
      this.#objects[place] = isKept ? counterpart : this.#make(nodes[place], counterpart, isFree);
      this.#claimed.add(this.#objects[place]);
      if (!isKept) made.push(place);
    }
    for (const place of made) this.#fill(nodes[place], this.#objects[place], contents[place]);
  }

  /** A counterpart that needs no change is kept, since it may be a constant of the module. */
  #equals(node: Node, counterpart: unknown, contents: ArrayLike<unknown>): boolean {
    if (node.type !== "Array" && node.type !== "Object") return false;
    if (Object.prototype.toString.call(counterpart) !== `[object ${node.type}]`) return false;
    const prototype = Object.getPrototypeOf(counterpart);
    if ((prototype?.constructor?.name ?? "null") !== (node.class ?? node.type)) return false;
    if (Object.isFrozen(counterpart) !== Boolean(node.frozen)) return false;
    if (node.keys && String(Object.keys(counterpart as object)) !== String(node.keys)) return false;
    const isSame = (encoded: Encoded, place: number): boolean => {
      const inner = placeOfNode(encoded);
      if (inner === undefined)
        return Object.is(this.decode(encoded, contents[place]), contents[place]);
      return inner in this.#objects && this.#objects[inner] === contents[place];
    };
    return contents.length === node.values.length && node.values.every(isSame);
  }

  #make(node: Node, counterpart: unknown, isFree: boolean): object {
    const { type, values } = node;
    if (type === "Store") {
      // Updaters may have closed over the counterpart, so it is written in place.
      return isFree && counterpart instanceof Store ? counterpart : new Store(this.#world.main);
    }
    if (type === "Turtle") {
      const { prototype } = this.#kindNamed(String(node.class));
      const { main } = this.#world;
      return Object.assign(Object.create(prototype), {
        id: 0,
        main,
        $world: this.#world,
        $row: GONE,
      });
    }
    if (type === "Object") return Object.create(this.#prototypeOf(node, counterpart));
    if (type === "Array") return [];
    if (type === "Map") return new Map();
    if (type === "Set") return new Set();
    if (type === "Date") return new Date(0);
    if (!Object.hasOwn(TYPED_ARRAYS, type)) throw new TypeError(`it holds a ${type}`);
    return new TYPED_ARRAYS[type as keyof typeof TYPED_ARRAYS](values.length);
  }

  #prototypeOf(node: Node, counterpart: unknown): object | null {
    if (node.frozen) this.#mismatch("a frozen object, which may be told from others by identity");
    if (node.class === undefined) return Object.prototype;
    if (node.class === "null") return null;
    const prototype =
      counterpart instanceof Object ? Object.getPrototypeOf(counterpart) : undefined;
    if (prototype?.constructor?.name === node.class) return prototype;
    this.#mismatch(`a ${node.class} that was made during the run`);
    return Object.prototype;
  }

  #fill(node: Node, target: object, counterparts: ArrayLike<unknown>): void {
    const values = node.values.map((encoded, place) => this.decode(encoded, counterparts[place]));
    if (target instanceof Date) target.setTime(Number(values[0]));
    for (const [place, value] of values.entries()) {
      if (target instanceof Store) (target as unknown as Fields)[at(STORE_PARTS, place)] = value;
      else if (target instanceof Set) target.add(value);
      else if (target instanceof Map) place % 2 === 1 && target.set(values[place - 1], value);
      else if (node.keys) this.#setKey(node, target, at(node.keys, place), value);
      else if (node.type !== "Date") (target as unknown[])[place] = value;
    }
    if (target instanceof Store && target.$isPending) this.#world.pendingStores.push(target);
    if (node.frozen && !ArrayBuffer.isView(target)) Object.freeze(target);
  }

  #setKey(node: Node, target: object, key: string, value: unknown): void {
    if (node.type === "Turtle" && (key === "$row" || key === "$world")) {
      throw new TypeError(`a removed turtle has the field ${key}`);
    }
    setField(target, key, value);
  }

  decode(encoded: Encoded, counterpart: unknown): unknown {
    if (!Array.isArray(encoded)) return encoded;
    const world = this.#world;
    switch (encoded[0]) {
      case "undefined":
        return undefined;
      case "number":
        return Number(encoded[1]);
      case "bigint":
        return BigInt(encoded[1]);
      case "main":
        return world.main;
      case "params":
        return world.params;
      case "patch":
        return at(world.patches, encoded[1]);
      case "turtle":
        return at(world.population.byRow, encoded[1]);
      case "stock":
        return world.host.corrected
          ? counterpart
          : at(world.registrations.stocks, encoded[1]).stock;
      case "node":
        return at(this.#objects, encoded[1]);
      case "symbol":
        if (typeof counterpart !== "symbol" || (counterpart.description ?? "") !== encoded[1]) {
          this.#mismatch("a symbol that was assigned during the run");
        }
        return counterpart;
      case "function":
        return this.#function(at(this.#saved.functions, encoded[1]), counterpart);
      default:
        throw new TypeError(`it holds a value tagged ${encoded[0]}`);
    }
  }

  #function(text: string, counterpart: unknown): unknown {
    const code = typeof counterpart === "function" ? counterpart : undefined;
    if (!code || Function.prototype.toString.call(code) !== text) {
      this.#mismatch("a function that a fresh start does not make again");
    }
    return code;
  }

  /** A corrected model takes the saved data with its code as it now is. */
  #mismatch(what: string): void {
    if (!this.#world.host.corrected) throw needsReplay(what);
  }
}
