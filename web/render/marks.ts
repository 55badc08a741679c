/** Marks over a picture: the selection, the brush and the keyboard's cursor. */

import { type Context, TAU } from "./canvas.js";
import type { Point, Viewport } from "./viewport.js";

/** Strokes a path in the pane's units, with a dark edge so that it shows on any colour. */
export function strokeMark(context: Context, view: Viewport, path: Path2D, color: string): void {
  view.enter(context);
  context.lineJoin = "round";
  context.strokeStyle = "#000000a0";
  context.lineWidth = 4 / view.cssScale;
  context.stroke(path);
  context.strokeStyle = color;
  context.lineWidth = 2 / view.cssScale;
  context.stroke(path);
}

export function ring({ x, y }: Point, radius: number): Path2D {
  const path = new Path2D();
  path.arc(x, y, radius, 0, TAU);
  return path;
}

/** Four strokes that point at a place and leave it uncovered. */
export function crosshair({ x, y }: Point, view: Viewport): Path2D {
  const inner = 4 / view.cssScale;
  const outer = 12 / view.cssScale;
  const path = new Path2D();
  for (const side of [-1, 1]) {
    path.moveTo(x + side * inner, y);
    path.lineTo(x + side * outer, y);
    path.moveTo(x, y + side * inner);
    path.lineTo(x, y + side * outer);
  }
  return path;
}
