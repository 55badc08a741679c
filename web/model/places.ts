/** Checking the patches, turtles and points that model code hands to the API. */

import { GONE } from "./column.js";
import { isPatch, isTurtle } from "./members.js";
import type { NLPatch } from "./patch.js";
import type { NLTurtle } from "./turtle.js";
import type { World } from "./world.js";

/** A turtle, the centre of a patch, or any point. */
export type Place = NLTurtle | NLPatch | { x: number; y: number };

function isTurtleIn(world: World, value: unknown): value is NLTurtle {
  return isTurtle(value) && value.$world === world;
}

/** A turtle's row, which is safe to give to the engine. */
export function turtleRow(world: World, turtle: NLTurtle): number {
  const row = isTurtleIn(world, turtle) ? turtle.$row : GONE;
  return row === GONE ? refuseTurtle(turtle) : row;
}

/** The row of the turtle whose method is running. */
export function ownRow(turtle: NLTurtle): number {
  return turtle.$row === GONE ? refuseTurtle(turtle) : turtle.$row;
}

function refuseTurtle(turtle: NLTurtle): never {
  if (!isTurtle(turtle)) throw new TypeError(`${turtle} is not a turtle`);
  if (turtle.$row === GONE) throw new Error(`${turtle} has been removed; test its alive first`);
  throw new Error(`${turtle} belongs to another world`);
}

/** A patch's row, which is safe to give to the engine. */
export function patchRow(world: World, patch: NLPatch): number {
  if (!isPatch(patch)) throw new TypeError(`${patch} is not a patch`);
  if (patch.$world !== world) throw new Error(`${patch} belongs to another world`);
  return patch.$row;
}

function noPosition(place: unknown): never {
  if (isTurtle(place)) turtleRow(place.$world, place);
  throw new TypeError(`${place} has no position`);
}

// A turtle's coordinate is read straight from its column, because V8 inlines getters last of all.

/** How far across the plane a place is. */
export function xOf(place: Place): number {
  if (isTurtle(place)) return known(place.$world.x.current[place.$row], place);
  return isPatch(place) ? centreX(place) : given(place?.x, place);
}

/** How far down the plane a place is. */
export function yOf(place: Place): number {
  if (isTurtle(place)) return known(place.$world.y.current[place.$row], place);
  return isPatch(place) ? centreY(place) : given(place?.y, place);
}

/** A turtle's coordinate is NaN until it is set, and undefined once the turtle has been removed. */
function known(coordinate: number, turtle: NLTurtle): number {
  return coordinate >= 0 ? coordinate : noPosition(turtle);
}

function given(coordinate: unknown, point: unknown): number {
  return typeof coordinate === "number" ? coordinate : noPosition(point);
}

function centreX({ $world: world, $row: row, x }: NLPatch): number {
  return world.isHex ? world.raw.centre(row, false) : x + 0.5;
}

function centreY({ $world: world, $row: row, y }: NLPatch): number {
  return world.isHex ? world.raw.centre(row, true) : y + 0.5;
}
