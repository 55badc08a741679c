/** A model's tables: those that it is given, its events, and its objects' own fields. */

import { asError, engine } from "../engine/engine.js";
import type { Table, Value } from "../protocol/index.js";
import { type Fields, fieldNames, membersOf, shownName } from "./copying/fields.js";
import { entriesOf, refuse, withKeys } from "./keys.js";
import type { Project } from "./project.js";
import { heldValue } from "./store.js";
import { NLTurtle } from "./turtle.js";
import type { World } from "./world.js";

const loaded = new WeakMap<World, Map<string, Table>>();

/** The columns of each table of events, by its name. */
export function eventTablesOf({ tables }: Project): Map<string, string[]> {
  const entries = entriesOf("Project.tables", tables);
  const bad = entries.find(([, columns]) => !Array.isArray(columns));
  if (bad) refuse(`Project.tables.${bad[0]} must be an array of columns' names`);
  return new Map(entries);
}

/** It is frozen, because a change to it would be lost at a rewind. */
export function loadedTable(world: World, name: string): Table {
  const tables = loaded.get(world) ?? new Map<string, Table>();
  let table = tables.get(name);
  if (!table) {
    const columns: [string, Value[]][] = world.call((raw) => raw.table(name));
    for (const [, cells] of columns) Object.freeze(cells);
    table = Object.freeze(Object.fromEntries(columns));
    loaded.set(world, tables.set(name, table));
  }
  return table;
}

/** A turtle stands for its id. Anything else that is no plain value gives an empty cell. */
function cellOf(field: unknown): Value | undefined {
  const value = heldValue(field);
  if (value instanceof NLTurtle) return value.id;
  const type = typeof value;
  return type === "number" || type === "string" || type === "boolean"
    ? (value as Value)
    : undefined;
}

export function recordEvent(world: World, table: string, row: Fields): void {
  const { eventTables } = world.script.declared;
  const columns = eventTables.get(table);
  if (!columns) {
    const known = [...eventTables.keys()];
    throw asError(engine.unknownName("table in Project.tables", String(table), known));
  }
  const given = withKeys(table, row, columns);
  const cells = columns.map((column) => {
    const cell = cellOf(given[column]);
    if (cell !== undefined || given[column] == null) return cell;
    throw new TypeError(`${column} of ${table} must be a number, a text, true, false or a turtle`);
  });
  world.call((raw) => raw.record_event(table, cells));
}

/**
 * The columns that the engine cannot fill for these objects: Stores that only some of their classes
 * declare, Stores that are boxed, and plain fields.
 */
export function ownColumns(
  world: World,
  family: "turtle" | "patch",
  rows: Uint32Array,
): [name: string, cells: unknown[]][] {
  const all = membersOf(world, family);
  const members = Array.from(rows, (row) => all[row]);
  const classes = world.classes.all(family);
  const isPartial = (name: string): boolean => classes.some((info) => !info.columnOf(name));
  const partial = world.classes.columnNames(family).filter(isPartial);
  const stores = classes.flatMap((info) => info.plan.stores);
  const boxed = stores.filter(({ view }) => !view).map(({ name }) => name);
  const declared = new Set([...partial, ...boxed]);
  const fields = fieldNames(members, family).filter((name) => shownName(name) === name);
  return [...new Set([...declared, ...fields])].flatMap((name): [string, unknown[]][] => {
    const cells = members.map((member) => cellOf(member[name]));
    return declared.has(name) || cells.some((cell) => cell !== undefined) ? [[name, cells]] : [];
  });
}
