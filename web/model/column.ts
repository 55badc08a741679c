/** One Store for every patch or every turtle, seen in place in the engine's memory. */

import { LAYOUT } from "./generated.js";
import type { World } from "./world.js";

/**
 * The row of a removed turtle. It is past every array's end, so reads give undefined and writes
 * vanish.
 */
export const GONE = 2 ** 30 - 1;

export type Values = Float64Array | Uint32Array | Uint8Array;
interface ValuesType<T> {
  new (length: number): T;
  new (buffer: ArrayBuffer, address: number, length: number): T;
}

export class Column<T extends Values = Values> {
  current: T;
  /** Meaningful only where a write is pending. */
  next: T;
  /** One bit per row. */
  pending: Int32Array = new Int32Array(0);
  /** Room for every patch's ring sum, once one is asked for. */
  ringSums: T;

  constructor(
    readonly world: World,
    readonly key: number,
    readonly Type: ValuesType<T>,
  ) {
    this.current = new Type(0);
    this.ringSums = this.current;
    this.next = this.current;
  }

  get holdsFlags(): boolean {
    return this.current instanceof Uint8Array;
  }

  isPending(row: number): boolean {
    return (this.pending[row >> 5] & (1 << row)) !== 0;
  }

  /** Must come before a write to `next`, which it may replace. */
  markPending(row: number): void {
    const group = this.pending[row >> 5];
    this.pending[row >> 5] = group | (1 << row);
    if (group === 0) this.touch(row);
  }

  /** Announces the first pending write among 32 rows. */
  touch(row: number): void {
    const { world } = this;
    world.raw.touch(this.key, row);
    world.sync();
    // The engine may have made the next values earlier, for a write of its own.
    if (this.next.length === 0) world.map();
  }

  /** Makes the writes to this many rows pending, from row 0 on. */
  markFirst(rows: number): void {
    const { world } = this;
    world.sync();
    const { pending } = this;
    pending.fill(-1, 0, rows >> 5);
    if (rows % 32 > 0) pending[rows >> 5] |= ~(-1 << rows);
    world.raw.touch_first(this.key, rows);
    world.sync();
  }

  /** Makes new views of those of the column's arrays that have moved. */
  map(buffer: ArrayBuffer): void {
    const { raw } = this.world;
    const { key, Type } = this;
    const rows = raw.layout(key, LAYOUT.capacity);
    const next = raw.layout(key, LAYOUT.next);
    // A commit often exchanges the two arrays.
    if (this.current.byteOffset === next) [this.current, this.next] = [this.next, this.current];
    this.current = view(this.current, Type, buffer, raw.layout(key, LAYOUT.current), rows);
    this.next = view(this.next, Type, buffer, next, next === 0 ? 0 : rows);
    const pending = raw.layout(key, LAYOUT.pending);
    this.pending = view(this.pending, Int32Array, buffer, pending, Math.ceil(rows / 32));
  }

  /** Drops the views, because the engine is about to free their memory. */
  unmap(): void {
    this.current = new this.Type(0);
    this.next = this.current;
    this.pending = new Int32Array(0);
    this.ringSums = this.current;
  }
}

/** A view of part of the engine's memory. It is the old one if that is still right. */
export function view<T extends Values | Int32Array>(
  old: T,
  Type: ValuesType<T>,
  buffer: ArrayBuffer,
  address: number,
  length: number,
): T {
  const isSame = old.length === length && old.byteOffset === address && old.buffer === buffer;
  return isSame ? old : new Type(buffer, address, length);
}
