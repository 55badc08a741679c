/** State that a model makes with `new`: Stores of any value, and stocks. */

import type { NLSimMain } from "./main.js";
import { worldOf } from "./members.js";
import type { World } from "./world.js";

/** Any value, with a next value that becomes current at the next shift. */
export class Store<T = unknown> {
  /** The current value. Assigning is an immediate write, which leaves a pending one pending. */
  value: T;
  /** Gives the next value when {@link evaluate} is called. */
  updater?: (value: T) => T = undefined;
  /** @internal */
  $initial: T;
  /** @internal */
  $next?: T = undefined;
  /** @internal */
  $isPending = false;
  /** @internal */
  readonly $world: World;

  constructor(main: NLSimMain, initial?: T) {
    this.$world = worldOf(main, "new Store(main, initial)");
    this.value = initial as T;
    this.$initial = initial as T;
  }

  /** The pending value, or the current one if none is pending. The last write wins. */
  get next(): T {
    return this.$isPending ? (this.$next as T) : this.value;
  }

  set next(value: T) {
    if (!this.$isPending) this.$world.pendingStores.push(this as Store<unknown>);
    this.$isPending = true;
    this.$next = value;
  }

  /** Writes the updater's result as the next value, if there is an updater. */
  evaluate(): void {
    if (this.updater) this.next = this.updater(this.value);
  }

  /** Returns to the initial value, and drops any pending write. */
  reset(): void {
    this.value = this.$initial;
    this.$finishWrite(false);
  }

  /** @internal */
  $finishWrite(commit: boolean): void {
    if (commit && this.$isPending) this.value = this.$next as T;
    this.$isPending = false;
    this.$next = undefined;
  }
}

/** A number that integrates a flow, by the project's `integrator`. Reset restores it. */
export class Stock {
  /** The current amount. */
  value: number;
  /** The rate of change, from current values. */
  readonly flow: () => number;
  /** @internal */
  $initial: number;

  constructor(main: NLSimMain, initial: number, flow: () => number = () => 0) {
    const world = worldOf(main, "new Stock(main, initial, flow)");
    if (typeof initial !== "number") throw new TypeError(`a stock cannot start at ${initial}`);
    if (typeof flow !== "function") throw new TypeError("a stock's flow must be a function");
    this.value = initial;
    this.$initial = initial;
    this.flow = flow;
    world.registrations.addStock(this);
  }

  /** Returns to the initial amount. */
  reset(): void {
    this.value = this.$initial;
  }
}

/**
 * The value in a Store or a stock. Anything else stands for itself.
 * @internal
 */
export function heldValue(field: unknown): unknown {
  return field instanceof Store || field instanceof Stock ? field.value : field;
}
