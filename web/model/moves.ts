/** Moving a turtle: in place where its world's plane allows, and otherwise through the engine. */

import { GONE } from "./column.js";
import { REFUSED, UNSEEN } from "./generated.js";
import { outOfLine } from "./out-of-line.js";
import { type Place, xOf, yOf } from "./places.js";
import type { NLTurtle } from "./turtle.js";
import { finite } from "./turtle-stores.js";
import type { World } from "./world.js";

/** Takes in the engine's answer to a move, and says whether that was made. */
function wasMade(world: World, outcome: number): boolean {
  world.sync();
  if (outcome === UNSEEN) world.plane.allowMoves();
  return outcome !== REFUSED;
}

/** Moves a turtle along its heading at once. */
export const moveAhead = outOfLine((turtle: NLTurtle, distance: number): void => {
  const { $world: world, $row: row } = turtle;
  if (row === GONE) return;
  finite(turtle, "the move", distance);
  if (!wasMade(world, world.raw.move_ahead(row, distance))) refuseToMove(turtle);
});

/** Moves a turtle along its next heading at the shift. */
export function scheduleMove(turtle: NLTurtle, distance: number): void {
  const { $world: world, $row: row } = turtle;
  if (row === GONE) return;
  finite(turtle, "the move", distance);
  if (!world.heldMoves.schedule(row, distance)) refuseToMove(turtle);
}

function refuseToMove(turtle: NLTurtle): never {
  throw new Error(
    `${turtle} cannot move before it has a position and a heading; move it in init() or later`,
  );
}

/** Moves a turtle at once, to a place or to a pair of coordinates. */
export function moveTo(turtle: NLTurtle, to: Place | number, down?: number): boolean {
  const x = finite(turtle, "x", typeof to === "number" ? to : xOf(to));
  const y = finite(turtle, "y", typeof to === "number" ? (down as number) : yOf(to));
  return place(turtle, x, y);
}

/** Moves a turtle at once. In its constructor, one coordinate may still be unset. */
export function place({ $world: world, $row: row }: NLTurtle, x: number, y: number): boolean {
  return world.plane.tryMove(row, x, y) || placeByEngine(world, row, x, y);
}

function placeByEngine(world: World, row: number, x: number, y: number): boolean {
  if (row === GONE) return false;
  if (Number.isNaN(x + y)) return placePartly(world, row, x, y);
  return wasMade(world, world.raw.move_turtle(row, x, y));
}

function placePartly(world: World, row: number, x: number, y: number): true {
  world.x.current[row] = x;
  world.y.current[row] = y;
  return true;
}
