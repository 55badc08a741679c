/** The JSON in which a snapshot holds a JavaScript model's own fields. `docs/saved-files.md` describes it. */

import { FormicaryError } from "../../protocol/index.js";
import type { Family } from "../declared-stores.js";

/** Plain JSON stands for itself. Anything else is an array that begins with a tag. */
export type Encoded =
  | number
  | string
  | boolean
  | null
  | [tag: "absent" | "undefined" | "main" | "params"]
  | [tag: "number" | "bigint" | "symbol", text: string]
  | [tag: "patch" | "turtle" | "stock" | "node" | "function", place: number];

/** Something with an identity of its own, which several fields may share. */
export interface Node {
  /** "Array", "Object", "Map", "Set", "Store", "Turtle" for a removed one, or a typed array's name. */
  type: string;
  /** The class of an object that is not plain, or of a removed turtle. */
  class?: string;
  /** An object's or a removed turtle's field names. */
  keys?: string[];
  /** A Map has keys and values in turn. A Store has those in `STORE_PARTS`. */
  values: Encoded[];
  frozen?: true;
}

export interface SavedObjects {
  /** Each field, with one value for each object of the family. */
  fields: Record<Family, [name: string, values: Encoded[]][]>;
  /** In the order in which they are first reached. */
  nodes: Node[];
  /** The functions' texts. */
  functions: string[];
  /** For each stock: its owner's id or −1, its value and its initial value. */
  stocks: [owner: number, value: Encoded, initial: Encoded][];
  /** For each listener: its owner's id or −1, and its input. */
  listeners: [owner: number, input: string][];
}

export const FAMILIES: Family[] = ["main", "patch", "turtle"];
export const ABSENT: Encoded = ["absent"];
export const STORE_PARTS = ["value", "$initial", "$next", "$isPending", "updater"] as const;

export const TYPED_ARRAYS = {
  ...{ Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array },
  ...{ Float32Array, Float64Array, BigInt64Array, BigUint64Array },
};

export function isAbsent(encoded: Encoded): boolean {
  return Array.isArray(encoded) && encoded[0] === "absent";
}

/** Tells the session to copy this world by running it again. */
export function needsReplay(reason: string): FormicaryError {
  return new FormicaryError({ code: "needs-replay", message: `only a replay can copy ${reason}` });
}
