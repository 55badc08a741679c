/** Turns the values in a model's fields into JSON, and keeps track of which are one and the same. */

import { usesPrivateFields } from "../classes.js";
import { GONE } from "../column.js";
import { NLPatch } from "../patch.js";
import { Stock, Store } from "../store.js";
import { NLTurtle } from "../turtle.js";
import type { World } from "../world.js";
import { dataFields } from "./fields.js";
import {
  ABSENT,
  type Encoded,
  type Node,
  needsReplay,
  STORE_PARTS,
  TYPED_ARRAYS,
} from "./format.js";
import type { Holder } from "./origins.js";

/** Nothing runs a removed turtle's functions, so they are left out. */
const REMOVED = Number.NaN;

export class Encoder {
  readonly nodes: Node[] = [];
  readonly functions = new Map<string, number>();
  readonly #world: World;
  /** A digest leaves out functions, and takes what it can of what a snapshot must refuse. */
  readonly #forDigest: boolean;
  readonly #places = new Map<object, number>();
  /** Worked through in a loop, because a chain of objects can be longer than the stack. */
  readonly #waiting: [object, Holder][] = [];
  readonly #stockPlaces: Map<Stock, number>;

  constructor(world: World, purpose: "snapshot" | "digest") {
    this.#world = world;
    this.#forDigest = purpose === "digest";
    const { stocks } = world.registrations;
    this.#stockPlaces = new Map(stocks.map(({ stock }, place) => [stock, place]));
  }

  encode(value: unknown, holder: Holder): Encoded {
    switch (typeof value) {
      case "number":
        if (Object.is(value, -0)) return ["number", "-0"];
        return Number.isFinite(value) ? value : ["number", String(value)];
      case "string":
      case "boolean":
        return value;
      case "bigint":
        return ["bigint", String(value)];
      case "symbol":
        return ["symbol", value.description ?? ""];
      case "undefined":
        return this.#forDigest ? ABSENT : ["undefined"];
      case "function":
        return this.#encodeFunction(value, holder);
      default:
        return value === null ? null : this.#encodeObject(value as object, holder);
    }
  }

  #encodeFunction(code: object, holder: Holder): Encoded {
    if (this.#forDigest) return ABSENT;
    if (Number.isNaN(holder)) return ["undefined"];
    if (!this.#world.origins.isOriginal(code, holder)) {
      throw needsReplay("a function that was put in a field after its object had been initialised");
    }
    const text = Function.prototype.toString.call(code);
    if (!this.functions.has(text)) this.functions.set(text, this.functions.size);
    return ["function", this.functions.get(text) as number];
  }

  #encodeObject(value: object, holder: Holder): Encoded {
    if (value === this.#world.main) return ["main"];
    if (value === this.#world.params) return ["params"];
    if (value instanceof NLPatch) return ["patch", value.$row];
    if (value instanceof NLTurtle && value.$row !== GONE) return ["turtle", value.$row];
    const stock = this.#stockPlaces.get(value as Stock);
    if (stock !== undefined) return ["stock", stock];
    if (!this.#places.has(value)) {
      this.#places.set(value, this.#places.size);
      this.#waiting.push([value, value instanceof NLTurtle ? REMOVED : holder]);
    }
    return ["node", this.#places.get(value) as number];
  }

  /** Encodes every node that has been reached since the last call, and gives them. */
  drain(): Node[] {
    const first = this.nodes.length;
    for (const [value, holder] of this.#waiting) {
      const { contents, ...shape } = this.#open(value);
      this.nodes.push({
        ...shape,
        values: Array.from(contents, (own) => this.encode(own, holder)),
      });
    }
    this.#waiting.length = 0;
    return this.nodes.slice(first);
  }

  #open(value: object): Omit<Node, "values"> & { contents: Iterable<unknown> } {
    const frozen = Object.isFrozen(value) && !this.#forDigest ? true : undefined;
    const withFields = (keys: string[]) => {
      const kept = keys.filter((key) => !this.#forDigest || isData(Reflect.get(value, key)));
      return { keys: kept, contents: kept.map((key) => Reflect.get(value, key)) };
    };
    if (value instanceof Store) {
      return { type: "Store", contents: STORE_PARTS.map((part) => value[part]) };
    }
    if (value instanceof NLTurtle) {
      const { name } = this.#world.breeds.of(value.constructor, "turtle");
      const keys = ["id", ...dataFields(value, "turtle").sort()];
      return { type: "Turtle", class: name, ...withFields(keys) };
    }
    if (value instanceof Stock) return { type: "Object", ...withFields(["value"]) };
    const type = Object.prototype.toString.call(value).slice("[object ".length, -1);
    const className = this.#classOf(value, type);
    if (Array.isArray(value)) return { type, frozen, contents: value };
    if (value instanceof Map) return { type, contents: [...value].flat() };
    if (value instanceof Set) return { type, contents: value };
    if (value instanceof Date) return { type, contents: [value.getTime()] };
    if (Object.hasOwn(TYPED_ARRAYS, type)) return { type, contents: value as Uint8Array };
    return { type: "Object", class: className, frozen, ...withFields(Object.keys(value)) };
  }

  /** The name of an author's own class. A snapshot refuses here what it could not make again. */
  #classOf(value: object, type: string): string | undefined {
    const prototype = Object.getPrototypeOf(value);
    const isPlain = prototype === Reflect.get(globalThis, type)?.prototype;
    if (!this.#forDigest && !canBeCopied(value, type, isPlain)) {
      throw needsReplay(`a field that holds a ${prototype?.constructor?.name ?? type}`);
    }
    return isPlain || this.#forDigest ? undefined : (prototype?.constructor?.name ?? "null");
  }
}

function isData(value: unknown): boolean {
  return value !== undefined && typeof value !== "function";
}

function canBeCopied(value: object, type: string, isPlain: boolean): boolean {
  if (ArrayBuffer.isView(value)) {
    const hasOwnBuffer = value.byteLength === value.buffer.byteLength;
    return isPlain && hasOwnBuffer && Object.hasOwn(TYPED_ARRAYS, type);
  }
  if (type !== "Object") return isPlain && ["Array", "Map", "Set", "Date"].includes(type);
  let prototype = Object.getPrototypeOf(value);
  for (
    ;
    prototype && prototype !== Object.prototype;
    prototype = Object.getPrototypeOf(prototype)
  ) {
    if (usesPrivateFields(prototype.constructor)) return false;
  }
  return true;
}
