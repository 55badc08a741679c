import type { DataFile } from "./generated.js";

/** The fields that say how a data file is read. */
export const READ_OPTIONS = [
  "store",
  "decimal",
  "property",
  "band",
  "coarsen",
  "resample",
  "crs",
] as const satisfies (keyof DataFile)[];
