/** What differs between the colony's picture and that of any other model. */

import type { LegendEntry } from "../protocol/index.js";
import { colonyLegend } from "./colony/legend.js";
import { ColonyPainter } from "./colony/painter.js";
import type { Frame } from "./frame.js";
import type { Painter } from "./painter.js";
import { PlainPainter } from "./plain/painter.js";

/** A new painter of the name that a model declares. Any other model gets patches and turtles. */
export function painterNamed(name: string | undefined): Painter {
  return name === "colony" ? new ColonyPainter() : new PlainPainter();
}

/** The entries of its model's legend that apply to a frame. */
export function legendOf({ run, picture }: Frame): LegendEntry[] {
  const { painter, legend } = run.declaration;
  return painter === "colony" ? colonyLegend(legend, picture) : legend;
}
