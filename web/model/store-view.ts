/**
 * A declared Store's arrays, as its accessors reach them.
 *
 * Accessors belong to a class, which many worlds share, so each name has one view for all worlds.
 * It shows the world that used it last. An accessor holds its view as a constant, which halves the
 * work of going from the object to its world, to that world's columns and to the arrays.
 */

import type { Column, Values } from "./column.js";
import { outOfLine } from "./out-of-line.js";
import type { World } from "./world.js";

/** Summing every ring at once pays when more than one patch in this many asks for its own. */
const PATCHES_PER_BULK_SUM = 64;
/** It also pays if this many first patches have asked, since then all the others are about to. */
const SWEEP = 256;

const NO_RUN = -1;

export class StoreView {
  /** The world that it shows. */
  world?: World = undefined;
  column: Column = undefined as never;
  current: Values;
  next: Values;
  pending: Int32Array = new Int32Array(0);
  /**
   * A pass mostly writes a next value for each row in turn. While such a run from row 0 lasts, this
   * is the row after it, and its writes are not yet marked as pending.
   */
  private runEnd = NO_RUN;
  /** The world that it shows, if `ringSums` has the sum over each of that world's rings. */
  private summed?: World = undefined;
  private ringSums: Values;
  /** How many more ring sums to take one by one. */
  private ringSumsBeforeBulk = 0;
  /** What that count starts from. */
  private mostRingSums = 0;

  constructor(
    readonly name: string,
    /** The place of its column in `World.declared`. */
    readonly slot: number,
    private readonly empty: Values,
  ) {
    this.current = empty;
    this.next = empty;
    this.ringSums = empty;
  }

  /** Shows a world's column, and gives its current values. */
  readonly turnTo = outOfLine((world: World) => this.show(world));

  /** The same, for callers that are not accessors. */
  show(world: World): Values {
    if (world !== this.world && this.runEnd !== NO_RUN) {
      this.endRun();
      world.sync();
    }
    const column = world.declared[this.slot];
    if (world !== this.world) {
      this.world = world;
      this.column = column;
      this.mostRingSums = 1 + (((world.cols * world.rows) / PATCHES_PER_BULK_SUM) | 0);
      this.forgetRingSums();
    }
    this.current = column.current;
    this.next = column.next;
    this.pending = column.pending;
    return this.current;
  }

  /** Lets go of a world that is disposed of. */
  release(world: World): void {
    if (this.world !== world) return;
    this.world = undefined;
    this.summed = undefined;
    this.column = undefined as never;
    this.current = this.empty;
    this.next = this.empty;
    this.ringSums = this.empty;
  }

  /** Turns to a world, and writes a row's current value. */
  write(world: World, row: number, value: number): void {
    if (world !== this.world) this.turnTo(world);
    this.current[row] = value;
    this.forgetRingSums();
  }

  /** Turns to a world, and makes a row's write pending. It must come before the write. */
  markPending(world: World, row: number): void {
    if (world !== this.world) this.turnTo(world);
    if (row === this.runEnd) this.runEnd = row + 1;
    else this.markAlone(row);
  }

  private markAlone(row: number): void {
    const group = this.pending[row >> 5];
    this.pending[row >> 5] = group | (1 << row);
    if (group === 0) this.touch(row);
  }

  private readonly touch = outOfLine((row: number): void => {
    this.column.touch(row);
    const { world } = this.column;
    if (row > 0 || !world.runsHook) return;
    this.runEnd = 1;
    world.withRuns.push(this);
  });

  /** Marks the writes of the present run as pending, if there is one. */
  endRun(): void {
    const rows = this.runEnd;
    this.runEnd = NO_RUN;
    if (rows > 1) this.column.markFirst(rows);
  }

  /** Turns to a world, and gives the array that holds a row's next value. */
  holderOfNext(world: World, row: number): Values {
    if (world !== this.world) this.turnTo(world);
    return row < this.runEnd || this.pending[row >> 5] & (1 << row) ? this.next : this.current;
  }

  /** Turns to a world, and gives the sum over a patch's ring. */
  ringSum(world: World, row: number): number {
    if (world !== this.summed) this.takeRingSum(world, row);
    return this.ringSums[row];
  }

  /** Must follow any change to the patches' current values. */
  forgetRingSums(): void {
    this.ringSumsBeforeBulk = this.mostRingSums;
    this.summed = undefined;
  }

  /** Puts a patch's ring sum in `ringSums`, and every other's too if enough have asked. */
  private readonly takeRingSum = outOfLine((world: World, row: number): void => {
    if (world !== this.world) this.show(world);
    const { column } = this;
    const { raw } = world;
    if (column.ringSums.length === 0) column.ringSums = new column.Type(column.current.length);
    const { key, ringSums } = column;
    this.ringSums = ringSums;
    const taken = this.mostRingSums - this.ringSumsBeforeBulk--;
    const isSweep = row === SWEEP && taken === SWEEP;
    if (taken < this.mostRingSums && !isSweep) {
      ringSums[row] = raw.ring_sum(key, row);
      return;
    }
    if (ringSums instanceof Uint8Array) raw.all_ring_counts(key, ringSums);
    else raw.all_ring_sums(key, ringSums as Float64Array);
    world.sync();
    this.summed = world;
  });
}

// V8 notes the types of a field for each class, and so need not check these classes' arrays.
class NumberView extends StoreView {}
class FlagView extends StoreView {}

const views = new Map<string, StoreView>();

export function viewOf(family: string, name: string, holdsFlags: boolean): StoreView {
  const key = `${family} ${holdsFlags} ${name}`;
  let view = views.get(key);
  if (!view) {
    view = holdsFlags
      ? new FlagView(name, views.size, new Uint8Array(0))
      : new NumberView(name, views.size, new Float64Array(0));
    views.set(key, view);
  }
  return view;
}
