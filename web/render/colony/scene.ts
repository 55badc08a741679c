/** The colony's scene, which crates/colony/src/view/mod.rs lays out. */

import type { Picture } from "../../protocol/index.js";

/** Cells along each side of the surface. */
export const SIDE = 128;

export const KINDS = ["worker", "queen", "gyne", "male", "cricket", "parasite", "spider"] as const;
export const LOADS = [
  "none",
  "crop",
  "prey",
  "soil",
  "refuse",
  "corpse",
  "egg",
  "larva",
  "pupa",
] as const;
export const FLAGS = { flying: 1, fighting: 2, infected: 4, busy: 8, small: 16 };
export const FOODS = { sugar: 0, prey: 1, aphids: 2 };
/** A bit of the `ground` bytes. */
export const OBSTACLE = 1;

const COLUMNS = {
  colonies: ["id", "x", "y", "workers", "alive", "red", "green", "blue"],
  entrances: ["x", "y", "colony", "plugged"],
  food: ["x", "y", "kind", "joules", "aphids", "feeding"],
  soil: ["saturation", "celsius"],
  tunnels: ["x", "y", "bendX", "bendY", "endX", "endY", "finished"],
  chambers: [
    "x",
    "y",
    "across",
    "down",
    "water",
    "fallen",
    "stock",
    "refuse",
    "corpses",
    "co2",
    "growing",
  ],
  doors: ["x", "plug"],
  brood: ["x", "y", "stage", "size", "kind"],
} as const;

export type Row<Table extends keyof typeof COLUMNS> = Record<
  (typeof COLUMNS)[Table][number],
  number
>;
type Tables = { [Table in keyof typeof COLUMNS]: Row<Table>[] };
type Numbers =
  | "year"
  | "day"
  | "hour"
  | "daylight"
  | "air"
  | "rain"
  | "wind"
  | "windHeading"
  | "frameLeft"
  | "frameTop"
  | "frameSize"
  | "focusSlot"
  | "sectionCols"
  | "sectionRows";
type Values = Record<Numbers, number> &
  Record<"season" | "layer" | "phase", string> &
  Record<"drought" | "assay" | "arena" | "diapause", boolean>;

export type Scene = Values &
  Tables &
  Pick<Picture["extras"], "bytes" | "numbers"> &
  Pick<Picture, "agents">;

function rowsOf(numbers: Float32Array, columns: readonly string[]): Record<string, number>[] {
  return Array.from({ length: numbers.length / columns.length }, (_, place) => {
    const row: Record<string, number> = {};
    columns.forEach((name, column) => {
      row[name] = numbers[place * columns.length + column];
    });
    return row;
  });
}

export function sceneOf({ agents, extras: { values, bytes, numbers } }: Picture): Scene {
  const tables = Object.entries(COLUMNS).map(([name, columns]) => [
    name,
    rowsOf(numbers[name], columns),
  ]);
  return { ...values, ...Object.fromEntries(tables), agents, bytes, numbers };
}

export function colorOf({ red, green, blue }: Row<"colonies">): string {
  return `rgb(${red},${green},${blue})`;
}
