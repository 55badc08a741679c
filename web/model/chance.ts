/**
 * Seeded choices from lists, and the checks on the arguments of draws. The choices use the stream
 * exactly as their twins in `crates/core/src/random/draws.rs` do.
 */

import { shown } from "./blame.js";
import type { World } from "./world.js";

/** A number for each item: from a function, from its field of this name, or from a list. */
export type Key<T> = ((item: T, place: number) => number) | string | ArrayLike<number>;

function refuse(call: string, need: string, value: unknown): never {
  throw new RangeError(`${call} needs ${need}, not ${shown(value)}`);
}

export function atLeastZero(call: string, what: string, value: number): number {
  if (Number.isFinite(value) && value >= 0) return value;
  return refuse(call, `a ${what} of 0 or more`, value);
}

function checkCount(call: string, count: number): void {
  if (!Number.isSafeInteger(count) || count < 0) refuse(call, "a whole n of 0 or more", count);
}

export function checkGamma(shape: number, scale: number): void {
  if (!(Number.isFinite(shape) && shape > 0)) refuse("randomGamma", "a shape above 0", shape);
  atLeastZero("randomGamma", "scale", scale);
}

export function checkBinomial(trials: number, probability: number): void {
  checkCount("randomBinomial", trials);
  if (Number.isFinite(probability) && probability >= 0 && probability <= 1) return;
  refuse("randomBinomial", "a probability from 0 to 1", probability);
}

function itemsOf<T>(call: string, list: Iterable<T>): T[] {
  return Array.isArray(list) || Symbol.iterator in Object(list)
    ? [...list]
    : refuse(call, "a list", list);
}

function numbersOf<T>(call: string, items: T[], key: Key<T>): number[] {
  if (typeof key === "object" ? key?.length !== items.length : key === undefined) {
    refuse(call, "a function, a name, or one number for each item", key);
  }
  const numbers: number[] = [];
  for (let place = 0; place < items.length; place++) {
    const item = items[place];
    let value: unknown;
    if (typeof key === "function") value = key(item, place);
    else value = typeof key === "string" ? (item as Record<string, unknown>)?.[key] : key[place];
    const number = typeof value === "boolean" ? Number(value) : value;
    if (typeof number !== "number" || Number.isNaN(number)) {
      refuse(call, `a number for ${item}`, value);
    }
    numbers.push(number);
  }
  return numbers;
}

export function pickWeighted<T>({ draws }: World, list: Iterable<T>, key: Key<T>): T | undefined {
  const items = itemsOf("pickWeighted", list);
  const weights = numbersOf("pickWeighted", items, key);
  const total = weights.reduce((sum, own) => sum + atLeastZero("pickWeighted", "weight", own), 0);
  if (atLeastZero("pickWeighted", "finite total weight", total) === 0) return undefined;
  let rest = draws.random() * total;
  for (let place = 0; place < weights.length; place++) {
    rest -= weights[place];
    if (rest < 0) return items[place];
  }
  // Rounding may leave a little over.
  return items[weights.findLastIndex((weight) => weight > 0)];
}

function swap<T>(items: T[], one: number, other: number): void {
  const item = items[one];
  items[one] = items[other];
  items[other] = item;
}

export function shuffled<T>({ draws }: World, list: Iterable<T>): T[] {
  const items = [...list];
  for (let last = items.length - 1; last > 0; last--) swap(items, last, draws.below(last + 1));
  return items;
}

export function sample<T>({ draws }: World, list: Iterable<T>, count: number): T[] {
  const items = itemsOf("sample", list);
  checkCount("sample", count);
  for (let place = 0; place < count && place < items.length; place++) {
    swap(items, place, place + draws.below(items.length - place));
  }
  return items.slice(0, count);
}

/** The items that share the smallest key, or the largest. */
export function extremes<T>(call: "minBy" | "maxBy", list: Iterable<T>, key: Key<T>): T[] {
  const items = itemsOf(call, list);
  const keys = numbersOf(call, items, key);
  const isLeast = call === "minBy";
  let best = keys[0];
  for (const own of keys) best = isLeast ? Math.min(best, own) : Math.max(best, own);
  return items.filter((_, place) => keys[place] === best);
}
