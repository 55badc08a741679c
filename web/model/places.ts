/** Checking the patches, turtles and points that model code hands to the API. */

import { GONE } from "./column.js";
import { NLPatch } from "./patch.js";
import { NLTurtle } from "./turtle.js";
import type { World } from "./world.js";

/** A turtle, the centre of a patch, or any point. */
export type Place = NLTurtle | NLPatch | { x: number; y: number };

/** A turtle's row, which is safe to give to the engine. */
export function turtleRow(world: World, turtle: NLTurtle): number {
  if (!(turtle instanceof NLTurtle)) throw new TypeError(`${turtle} is not a turtle`);
  if (turtle.$row === GONE) throw new Error(`${turtle} has been removed; test its alive first`);
  if (turtle.$world !== world) throw new Error(`${turtle} belongs to another world`);
  return turtle.$row;
}

/** A patch's row, which is safe to give to the engine. */
export function patchRow(world: World, patch: NLPatch): number {
  if (!(patch instanceof NLPatch)) throw new TypeError(`${patch} is not a patch`);
  if (patch.$world !== world) throw new Error(`${patch} belongs to another world`);
  return patch.$row;
}

function noPosition(place: unknown): never {
  if (place instanceof NLTurtle) turtleRow(place.$world, place);
  throw new TypeError(`${place} has no position`);
}

/** How far across the plane a place is. */
export function xOf(place: Place): number {
  if (place instanceof NLPatch) {
    return place.$world.isHex ? place.$world.raw.centre(place.$row, false) : place.x + 0.5;
  }
  const x = place?.x;
  return typeof x === "number" ? x : noPosition(place);
}

/** How far down the plane a place is. */
export function yOf(place: Place): number {
  if (place instanceof NLPatch) {
    return place.$world.isHex ? place.$world.raw.centre(place.$row, true) : place.y + 0.5;
  }
  const y = place?.y;
  return typeof y === "number" ? y : noPosition(place);
}
