/** `static stores`: each becomes a pair of accessors on its class, over a column or a Store. */

import { warnAtLine } from "./advice.js";
import { shown } from "./blame.js";
import type { Values } from "./column.js";
import type { Family } from "./members.js";
import type { Store } from "./store.js";
import { type StoreView, viewOf } from "./store-view.js";
import type { World } from "./world.js";

export interface DeclaredStore {
  name: string;
  initial: unknown;
  /** The way to its column. Without one, each object boxes it in a Store. */
  view?: StoreView;
}

interface Holder {
  $world: World;
  $row: number;
  [box: `$${string}`]: unknown;
}

type Accessors = [current: PropertyDescriptor, next: PropertyDescriptor];

/** The name of a Store's next value. */
export function nextName(name: string): string {
  return `next${name[0].toUpperCase()}${name.slice(1)}`;
}

/** The field that holds a boxed Store. */
export function boxName(name: string): `$${string}` {
  return `$$${name}`;
}

/** NaN spreads to all that is worked out from it, so it is reported where it is first written. */
function warnOfNaN(world: World, name: string): void {
  warnAtLine(
    world,
    `${name} was set to NaN, which is not a number. Look for a misspelt or unset name in what it ` +
      "is worked out from, or for 0 / 0.",
  );
}

function asNumber(world: World, name: string, value: unknown, allowsNaN: boolean): number {
  if (typeof value === "number") {
    if (!allowsNaN) warnOfNaN(world, name);
    return value;
  }
  if (typeof value === "boolean") return Number(value);
  throw new TypeError(`${name} holds numbers, so it cannot be set to ${shown(value)}`);
}

// Numbers and flags have accessors of their own, so that each meets only one type of array.
//
// V8 has room to inline only so much into a hook, and takes accessors last. But it always inlines a
// function of at most 27 bytes, and then knows the object's class from its caller. So an accessor
// only reads `$world` and `$row`, and hands the rest to a function that never sees the object.

function currentValues(view: StoreView, world: World): Values {
  return world === view.world ? view.current : view.turnTo(world);
}

/**
 * Those 27 bytes include whatever a getter has inlined when it was compiled alone. Bound functions
 * keep that at nothing, because V8 does not inline at a place that has called two of them.
 */
function valuesOf(view: StoreView): (world: World) => Values {
  return currentValues.bind(undefined, view);
}

function numberAccessors(view: StoreView, name: string, initial: unknown): Accessors {
  // A Store that starts as NaN uses it for "none".
  const allowsNaN = Number.isNaN(initial);

  function checked(world: World, value: unknown, isNext: boolean): number {
    return asNumber(world, isNext ? nextName(name) : name, value, allowsNaN);
  }

  const valuesIn = valuesOf(view);

  function get(this: Holder): number {
    return valuesIn(this.$world)[this.$row];
  }

  function write(world: World, row: number, value: number): void {
    const number = isPlain(value) ? value : +checked(world, value, false);
    valuesIn(world)[row] = number;
    view.forgetRingSums();
  }

  function readNext(world: World, row: number): number {
    return view.holderOfNext(world, row)[row];
  }

  function writeNext(world: World, row: number, value: number): void {
    const number = isPlain(value) ? value : +checked(world, value, true);
    view.markPending(world, row);
    view.next[row] = number;
  }

  return accessorsOf(get, write, readNext, writeNext);
}

function isPlain(value: unknown): boolean {
  // biome-ignore lint/suspicious/noSelfCompare: it is a third as long as Number.isNaN in bytecode
  return typeof value === "number" && value === value;
}

function flagAccessors(view: StoreView): Accessors {
  const flagsIn = valuesOf(view);

  function get(this: Holder): boolean {
    return !!flagsIn(this.$world)[this.$row];
  }

  function write(world: World, row: number, value: unknown): void {
    flagsIn(world)[row] = +!!value;
    view.forgetRingSums();
  }

  function readNext(world: World, row: number): boolean {
    return !!view.holderOfNext(world, row)[row];
  }

  function writeNext(world: World, row: number, value: unknown): void {
    view.markPending(world, row);
    view.next[row] = +!!value;
  }

  return accessorsOf(get, write, readNext, writeNext);
}

type Write<T> = (world: World, row: number, value: T) => void;

function accessorsOf<T>(
  get: () => T,
  write: Write<T>,
  readNext: (world: World, row: number) => T,
  writeNext: Write<T>,
): Accessors {
  const current = {
    get,
    set(this: Holder, value: T): void {
      write(this.$world, this.$row, value);
    },
  };
  const next = {
    get(this: Holder): T {
      return readNext(this.$world, this.$row);
    },
    set(this: Holder, value: T): void {
      writeNext(this.$world, this.$row, value);
    },
  };
  return [current, next];
}

function boxAccessors(name: string, initial: unknown): Accessors {
  const holdsNumbers = Number.isFinite(initial);
  const box = boxName(name);
  const accessor = (part: "value" | "next"): PropertyDescriptor => ({
    get(this: Holder): unknown {
      return (this[box] as Store)[part];
    },
    set(this: Holder, value: unknown): void {
      if (holdsNumbers && Number.isNaN(value)) warnOfNaN(this.$world, name);
      (this[box] as Store)[part] = value;
    },
  });
  return [accessor("value"), accessor("next")];
}

/** Gives a class's prototype the accessors of one Store. */
export function defineStore(
  prototype: object,
  family: Family,
  name: string,
  initial: unknown,
): DeclaredStore {
  const fitsColumn = typeof initial === "number" || typeof initial === "boolean";
  // Main has no row, so all of its Stores are boxed.
  const isBoxed = family === "main" || !fitsColumn;
  const view = isBoxed ? undefined : viewOf(family, name, typeof initial === "boolean");
  const inColumn = typeof initial === "number" ? numberAccessors : flagAccessors;
  const [current, next] = view ? inColumn(view, name, initial) : boxAccessors(name, initial);
  // The search for slips wraps them.
  current.configurable = true;
  next.configurable = true;
  Object.defineProperties(prototype, { [name]: current, [nextName(name)]: next });
  return { name, initial, view };
}
