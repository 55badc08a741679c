/** Which fields of Main, a patch or a turtle are the model's own data. */

import type { ClassInfo } from "../class-info.js";
import type { ModelClass } from "../class-plan.js";
import type { Family } from "../members.js";
import type { World } from "../world.js";

export type Fields = Record<string, unknown>;

const OF_ALL = ["$world", "$row", "constructor", "__proto__"];
const RUNTIME_FIELDS: Record<Family, Set<string>> = {
  main: new Set([...OF_ALL, "MyPatch", "MyTurtle"]),
  patch: new Set([...OF_ALL, "main", "x", "y"]),
  turtle: new Set([...OF_ALL, "main", "id"]),
};

/** How many of those each member has as its own. */
const OWN_RUNTIME_FIELDS: Record<Family, number> = { main: 4, patch: 5, turtle: 4 };

/** Those that may have data fields. Most keep all in Stores, which a count shows soonest. */
export function withData(members: readonly Fields[], family: Family): Fields[] {
  const found = [];
  const least = OWN_RUNTIME_FIELDS[family];
  for (let row = 0; row < members.length; row++) {
    let fields = 0;
    for (const _ in members[row]) fields++;
    if (fields > least) found.push(members[row]);
  }
  return found;
}

export function membersOf(world: World, family: Family): readonly Fields[] {
  if (family === "main") return [world.main];
  return family === "patch" ? world.patches : world.population.byRow;
}

/** The classes that a family's members now have, in the order of their first members. */
export function classesOf(world: World, family: Family): ClassInfo[] {
  const members = membersOf(world, family);
  const classes = new Set<ModelClass>();
  let last: ModelClass | undefined;
  for (let row = 0; row < members.length; row++) {
    const Class = members[row].constructor;
    if (Class !== last) classes.add(Class);
    last = Class;
  }
  return [...classes].map((Class) => world.classes.of(Class, family));
}

export function isDataField(name: string, family: Family): boolean {
  return !RUNTIME_FIELDS[family].has(name);
}

export function hasField(member: Fields, name: string): boolean {
  // Merely looking at a turtle's reset list makes an empty one.
  const isUnused = name === "$resetList" && (member[name] as unknown[] | undefined)?.length === 0;
  return !isUnused && Object.hasOwn(member, name);
}

export function dataFields(member: Fields, family: Family): string[] {
  return Object.keys(member).filter((name) => isDataField(name, family) && hasField(member, name));
}

/** The names of the data fields that any of these may have, sorted. */
export function fieldNames(members: readonly Fields[], family: Family): string[] {
  const names = new Set<string>();
  // Objects of one class list the same names in the same order, so few need looking up.
  const lastSeen: string[] = [];
  for (const member of withData(members, family)) {
    let index = 0;
    for (const name in member) {
      if (lastSeen[index] !== name) names.add(name);
      lastSeen[index++] = name;
    }
  }
  return [...names].filter((name) => isDataField(name, family)).sort();
}

/** A field's name without the mark of a boxed Store. */
export function shownName(name: string): string {
  return name.replace(/^\$\$?/, "");
}
