import { ColonyPainter } from "./colony/painter.js";
import type { Painter } from "./painter.js";
import { PlainPainter } from "./plain/painter.js";

const PAINTERS = new Map<string | undefined, new () => Painter>([["colony", ColonyPainter]]);

/** A new painter of the name that a model declares. Any other model gets patches and turtles. */
export function painterNamed(name: string | undefined): Painter {
  return new (PAINTERS.get(name) ?? PlainPainter)();
}
