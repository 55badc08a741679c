/** The objects that a field can hold: what is in each, and how to put it back. */

import { usesPrivateFields } from "../class-plan.js";
import { NLSimMain } from "../main.js";
import { NLPatch } from "../patch.js";
import { Stock, Store } from "../store.js";
import { NLTurtle } from "../turtle.js";

/** Stands for a hole in an array. */
export const HOLE = Object.freeze({});

export const TYPED_ARRAYS: Record<string, new (length: number) => object> = {
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
  BigInt64Array,
  BigUint64Array,
};

const STORE_PARTS = ["value", "$initial", "$next", "$isPending", "updater"] as const;
const STOCK_PARTS = ["value", "$initial"] as const;

export interface Contents {
  type: string;
  /** An object's field names. */
  keys?: string[];
  /** A Map has keys and values in turn. An array gives itself, so copy this to keep it. */
  values: ArrayLike<unknown>;
}

export function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

export function isMember(value: unknown): boolean {
  return value instanceof NLTurtle || value instanceof NLPatch || value instanceof NLSimMain;
}

/** Whether a value can only be one world's, and never a constant of the model's module. */
export function belongsToOneWorld(value: unknown): boolean {
  return isMember(value) || value instanceof Store || value instanceof Stock;
}

function tagOf(container: object): string {
  return Object.prototype.toString.call(container).slice("[object ".length, -1);
}

export function contentsOf(container: object): Contents {
  if (Array.isArray(container)) return { type: "Array", values: container };
  if (container instanceof Store) {
    return { type: "Store", values: STORE_PARTS.map((part) => container[part]) };
  }
  if (container instanceof Stock) {
    return { type: "Stock", values: STOCK_PARTS.map((part) => container[part]) };
  }
  if (container instanceof Map) return { type: "Map", values: [...container].flat() };
  if (container instanceof Set) return { type: "Set", values: [...container] };
  if (container instanceof Date) return { type: "Date", values: [container.getTime()] };
  if (ArrayBuffer.isView(container) && !(container instanceof DataView)) {
    return { type: tagOf(container), values: container as Uint8Array };
  }
  // A getter is never called, because looking must run none of the model's code.
  const keys = Object.keys(container);
  const values = keys.map((key) => Object.getOwnPropertyDescriptor(container, key)?.value);
  return { type: "Object", keys, values };
}

export function areSameKeys(one: string[] = [], other: string[] = []): boolean {
  return one.length === other.length && one.every((key, index) => key === other[index]);
}

function hasPrivateFields(prototype: object | null): boolean {
  if (prototype === null || prototype === Object.prototype) return false;
  const Class = Object.getOwnPropertyDescriptor(prototype, "constructor")?.value;
  return !Class || usesPrivateFields(Class) || hasPrivateFields(Object.getPrototypeOf(prototype));
}

const hidesFieldsCache = new WeakMap<object, boolean>();

function hidesFields(prototype: object | null): boolean {
  if (prototype === null) return false;
  if (!hidesFieldsCache.has(prototype))
    hidesFieldsCache.set(prototype, hasPrivateFields(prototype));
  return hidesFieldsCache.get(prototype) as boolean;
}

function hasOnlyPlainFields(container: object): boolean {
  return Reflect.ownKeys(container).every((key) => {
    const field = Object.getOwnPropertyDescriptor(container, key) as PropertyDescriptor;
    return typeof key === "string" && field.enumerable && "value" in field;
  });
}

/** Whether a container has no state beyond `contents`, such as private or hidden fields. */
export function hasNothingElse(container: object, { type, values }: Contents): boolean {
  const prototype = Object.getPrototypeOf(container);
  if (type === "Object") {
    return tagOf(container) === type && !hidesFields(prototype) && hasOnlyPlainFields(container);
  }
  if (ArrayBuffer.isView(container)) {
    const fillsBuffer = container.byteLength === container.buffer.byteLength;
    return fillsBuffer && prototype === TYPED_ARRAYS[type]?.prototype;
  }
  const keys = Object.keys(container);
  // Each has one more field than parts: a Store's world, and a stock's flow.
  if (type === "Store") return prototype === Store.prototype && keys.length === values.length + 1;
  if (type === "Stock") return prototype === Stock.prototype && keys.length === values.length + 1;
  // An array lists any named fields after its items.
  const hasOnlyItems = keys.length === 0 || (type === "Array" && /^\d+$/.test(keys.at(-1) ?? ""));
  return hasOnlyItems && prototype === Reflect.get(globalThis, type).prototype;
}

function defineField(target: object, name: string, value: unknown): void {
  const field = { value, writable: true, enumerable: true, configurable: true };
  if (Object.hasOwn(target, name)) Reflect.set(target, name, value);
  else Reflect.defineProperty(target, name, field);
}

/** Makes these a container's contents, in place of those it has. */
export function fill(target: object, keys: string[], values: unknown[]): void {
  if (Array.isArray(target)) {
    target.length = 0;
    for (const [index, value] of values.entries()) if (value !== HOLE) target[index] = value;
    target.length = values.length;
  } else if (target instanceof Store) {
    for (const [index, part] of STORE_PARTS.entries()) Reflect.set(target, part, values[index]);
  } else if (target instanceof Stock) {
    for (const [index, part] of STOCK_PARTS.entries()) target[part] = Number(values[index]);
  } else if (target instanceof Map) {
    target.clear();
    for (let key = 0; key < values.length; key += 2) target.set(values[key], values[key + 1]);
  } else if (target instanceof Set) {
    target.clear();
    for (const value of values) target.add(value);
  } else if (target instanceof Date) {
    target.setTime(Number(values[0]));
  } else if (ArrayBuffer.isView(target)) {
    (target as Uint8Array).set(values as number[]);
  } else {
    // The order of an object's keys is part of its state.
    const own = target instanceof NLTurtle ? [] : Object.keys(target);
    if (!areSameKeys(own, keys)) for (const key of own) Reflect.deleteProperty(target, key);
    for (const [index, key] of keys.entries()) defineField(target, key, values[index]);
  }
}
