/** Reading and writing a turtle's built-in Stores. */

import { shown } from "./blame.js";
import type { Column } from "./column.js";
import type { NLTurtle } from "./turtle.js";

type Numbers = Column<Float64Array>;

/** A literal `undefined` would make V8 box the numbers of `read`, and an unused call does not. */
function unset(): never {
  return undefined as never;
}

/** A built-in number is NaN in its column until it is set, and reads as undefined. */
export function read(values: Float64Array, row: number): number {
  const value = values[row];
  return Number.isNaN(value) ? unset() : value;
}

export function readNext(column: Numbers, row: number): number {
  return read(column.isPending(row) ? column.next : column.current, row);
}

export function writeNext(column: Column, row: number, value: number): void {
  column.markPending(row);
  column.next[row] = value;
}

export function nextCode(column: Column, row: number): number {
  return (column.isPending(row) ? column.next : column.current)[row];
}

/** Refuses NaN where it is written, since later nobody could tell where it came from. */
export function finite(turtle: NLTurtle, name: string, value: number): number {
  if (!Number.isFinite(value)) refuse(turtle, name, value);
  return value;
}

function refuse(turtle: NLTurtle, name: string, value: unknown): never {
  throw new RangeError(
    `${name} of ${turtle} was set to ${shown(value)}, but must be a finite number`,
  );
}

export function refuseToSense(distance: number, spread: number): never {
  throw new RangeError(`sense needs a finite distance and spread, not ${distance} and ${spread}`);
}

/** A coordinate wrapped or clamped into the world. */
export function confined(turtle: NLTurtle, name: string, value: number, isDown: boolean): number {
  const { settings, raw } = turtle.$world;
  const isInside =
    finite(turtle, name, value) >= 0 && value < (isDown ? settings.height : settings.width);
  return isInside ? value : raw.confine(value, isDown);
}
