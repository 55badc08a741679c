/**
 * The turtles' positions and headings, in place in the engine's memory. The commonest moves are
 * made here, which is quicker than a call to the engine and gives its bits.
 */

import { GONE } from "./column.js";
import type { World } from "./world.js";

/** What {@link Plane.patchAhead} gives if only the engine can tell. */
export const UNKNOWN = -1;

export class Plane {
  /**
   * Turtles in the rows below this one may be moved in place. That is all of them from the time
   * when the engine says so until the next call that could change its answer, and otherwise none.
   */
  private freeRows = 0;
  /** The engine's whole memory, and places in it. One array needs fewer checks than four. */
  private numbers: Float64Array = new Float64Array(0);
  private xAt = 0;
  private yAt = 0;
  private thetaAt = 0;
  private readonly directionsAt: number;
  private readonly width: number;
  private readonly height: number;
  /** It is 0 among hexagons. */
  private readonly squaresAcross: number;
  /** Where `reach` has led. */
  private reachedX = Number.NaN;
  private reachedY = Number.NaN;

  constructor({ settings, isHex, cols }: World) {
    this.directionsAt = settings.directionsAddress >>> 3;
    this.width = settings.width;
    this.height = settings.height;
    this.squaresAcross = isHex ? 0 : cols;
  }

  /** Follows the world's columns to where they now lie. */
  map({ numbers, x, y, theta }: World): void {
    this.numbers = numbers;
    this.xAt = x.current.byteOffset >>> 3;
    this.yAt = y.current.byteOffset >>> 3;
    this.thetaAt = theta.current.byteOffset >>> 3;
  }

  allowMoves(): void {
    this.freeRows = GONE;
  }

  forbidMoves(): void {
    this.freeRows = 0;
  }

  /** Moves a turtle to a point, unless the engine must. */
  tryMove(row: number, x: number, y: number): boolean {
    if (!(row < this.freeRows && x >= 0 && y >= 0 && x < this.width && y < this.height))
      return false;
    const { numbers } = this;
    numbers[this.xAt + row] = x;
    numbers[this.yAt + row] = y;
    return true;
  }

  /** Moves a turtle along its heading, unless the engine must. */
  tryForward(row: number, distance: number): boolean {
    if (!(row < this.freeRows && typeof distance === "number" && this.reach(row, distance, 0))) {
      return false;
    }
    const { numbers } = this;
    numbers[this.xAt + row] = this.reachedX;
    numbers[this.yAt + row] = this.reachedY;
    return true;
  }

  /** The row of the patch at `distance` along a turtle's heading turned by `turn`. */
  patchAhead(row: number, distance: number, turn: number): number {
    const { squaresAcross } = this;
    if (!(squaresAcross > 0 && this.reach(row, distance, +turn))) return UNKNOWN;
    return ((this.reachedY | 0) * squaresAcross + (this.reachedX | 0)) | 0;
  }

  /**
   * Finds the point ahead of a turtle, and says whether that is inside the world. The arithmetic
   * is that of the engine's `direction`. Its constants are written out, because V8 compiles a
   * bundle's named ones as variables.
   */
  private reach(row: number, distance: number, turn: number): boolean {
    const { numbers } = this;
    const theta = numbers[this.thetaAt + row] + turn;
    const slots = theta * 81.48733086305042 + 3 * 2 ** 51 - 3 * 2 ** 51;
    const rest = theta - slots * 0.01227184385061264 - slots * 2.4524724894568852e-9;
    const square = rest * rest;
    const versine = square * (0.5 - square * (1 / 24));
    const sine = rest - rest * square * (1 / 6 - square * (1 / 120));
    const slotAt = this.directionsAt + ((slots & 511) << 1);
    const cos = numbers[slotAt];
    const sin = numbers[slotAt + 1];
    const x = numbers[this.xAt + row] + distance * (cos - (cos * versine + sin * sine));
    const y = numbers[this.yAt + row] + distance * (sin - (sin * versine - cos * sine));
    this.reachedX = x;
    this.reachedY = y;
    return x >= 0 && y >= 0 && x < this.width && y < this.height && theta * theta < 1e14;
  }
}
