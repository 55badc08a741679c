/** Which fields of Main, a patch or a turtle are the model's own data. */

import type { Family } from "../declared-stores.js";

const RUNTIME_FIELDS: Record<Family, Set<string>> = {
  main: new Set(["$world", "$row", "MyPatch", "MyTurtle"]),
  patch: new Set(["$world", "$row", "main", "x", "y"]),
  turtle: new Set(["$world", "$row", "main", "id"]),
};

export function isDataField(name: string, family: Family): boolean {
  return !RUNTIME_FIELDS[family].has(name);
}

export function dataFields(member: object, family: Family): string[] {
  return Object.keys(member).filter((name) => isDataField(name, family));
}

/** A field's name without the mark of a boxed Store. */
export function shownName(name: string): string {
  return name.replace(/^\$\$?/, "");
}
