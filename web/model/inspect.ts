/** The fields of a patch or turtle that only JavaScript knows, for the inspector. */

import type { Value } from "../protocol/index.js";
import { dataFields, shownName } from "./copying/fields.js";
import { NLPatch } from "./patch.js";
import { heldValue } from "./store.js";
import { NLTurtle } from "./turtle.js";
import type { World } from "./world.js";

const LONGEST_TEXT = 200;

function summary(field: unknown): Value | undefined {
  const value = heldValue(field);
  if (typeof value === "number" || typeof value === "boolean") return value;
  if (typeof value === "string") return value.slice(0, LONGEST_TEXT);
  if (typeof value === "function" || value === undefined) return undefined;
  if (value instanceof NLTurtle) return NLTurtle.prototype.toString.call(value);
  if (value instanceof NLPatch) return NLPatch.prototype.toString.call(value);
  if (Array.isArray(value)) return `${value.length} items`;
  if (value instanceof Map || value instanceof Set) return `${value.size} items`;
  return value === null || typeof value !== "object" ? String(value) : "an object";
}

/** The columns that belong to other classes, and the object's own fields. */
export function inspectObject(
  world: World,
  isTurtle: boolean,
  row: number,
): [foreign: string[], own: [string, Value][]] {
  const family = isTurtle ? "turtle" : "patch";
  const member = isTurtle ? world.population.byRow[row] : world.patches[row];
  const info = world.classes.of(member.constructor, family);
  const foreign = world.classes.columnNames(family).filter((name) => !info.columnOf(name));
  const own = dataFields(member, family).flatMap((name): [string, Value][] => {
    const value = name === "$resetList" ? undefined : summary(member[name]);
    return value === undefined ? [] : [[shownName(name), value]];
  });
  return [foreign, own];
}
