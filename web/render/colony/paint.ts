/** Colours, chance and simple marks. */

import { type Context, TAU } from "../canvas.js";
import { type Box, clamp } from "../viewport.js";

/** Red, green and blue, from 0 to 255. */
export type Rgb = number[];

export function mix(from: Rgb, to: Rgb, share: number): Rgb {
  const kept = clamp(share, 0, 1);
  return from.map((part, at) => part + (to[at] - part) * kept);
}

/** The colour at `share` of the way along evenly spaced stops. */
export function along(stops: Rgb[], share: number): Rgb {
  const place = clamp(share, 0, 1) * (stops.length - 1);
  const below = Math.floor(place);
  return mix(stops[below], stops[below + 1] ?? stops[below], place - below);
}

export function rgba(color: Rgb, alpha = 1, light = 1): string {
  return `rgba(${color.map((part) => Math.round(part * light))},${alpha})`;
}

/** A number from 0 to 1 that the same three whole numbers always give. */
export function chance(first: number, second = 0, third = 0): number {
  let bits =
    Math.imul(first, 0x27d4eb2d) ^ Math.imul(second, 0x165667b1) ^ Math.imul(third + 1, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/**
 * Visits one fixed, random place in each square of side `spacing` that is within `reach` of a box.
 * `luck` gives further numbers that belong to that place.
 */
export function scatter(
  box: Box,
  spacing: number,
  reach: number,
  visit: (x: number, y: number, luck: (facet: number) => number) => void,
): void {
  const salt = Math.round(spacing * 1000);
  const first = (start: number) => Math.floor((start - reach) / spacing);
  for (let row = first(box.top); row * spacing < box.top + box.height + reach; row++) {
    for (let col = first(box.left); col * spacing < box.left + box.width + reach; col++) {
      const luck = (facet: number) => chance(col, row, salt + facet);
      visit((col + luck(-1)) * spacing, (row + luck(-2)) * spacing, luck);
    }
  }
}

/** Fills an ellipse. */
export function oval(
  context: Context,
  fill: string | CanvasGradient,
  x: number,
  y: number,
  across: number,
  down = across,
  turn = 0,
): void {
  context.fillStyle = fill;
  context.beginPath();
  context.ellipse(x, y, across, down, turn, 0, TAU);
  context.fill();
}

export function stroke(context: Context, path: Path2D, color: string, width: number): void {
  Object.assign(context, {
    strokeStyle: color,
    lineWidth: width,
    lineCap: "round",
    lineJoin: "round",
  });
  context.stroke(path);
}

/** Fills a path, moved by `across` and `down`. */
export function fill(
  context: Context,
  path: Path2D,
  color: string | CanvasGradient,
  across = 0,
  down = 0,
): void {
  context.fillStyle = color;
  context.translate(across, down);
  context.fill(path);
  context.translate(-across, -down);
}

/** Fills a box. */
export function wash(context: Context, box: Box, color: string | CanvasGradient): void {
  context.fillStyle = color;
  context.fillRect(box.left, box.top, box.width, box.height);
}

/** Gives a gradient evenly spaced colours. */
export function graded(gradient: CanvasGradient, colors: string[]): CanvasGradient {
  for (const [place, color] of colors.entries()) {
    gradient.addColorStop(place / (colors.length - 1), color);
  }
  return gradient;
}

/** A soft round patch that fades out to its edge. */
export function glow(
  context: Context,
  color: Rgb,
  alpha: number,
  x: number,
  y: number,
  radius: number,
): void {
  const fading = [1, 0.7, 0.25, 0].map((share) => rgba(color, alpha * share));
  oval(context, graded(context.createRadialGradient(x, y, 0, x, y, radius), fading), x, y, radius);
}

/** A lit lump with its shadow. Light comes from the upper left. */
export function pebble(
  context: Context,
  color: Rgb,
  x: number,
  y: number,
  size: number,
  turn = 0,
): void {
  oval(context, "#0004", x + 0.2 * size, y + 0.25 * size, size, 0.75 * size, turn);
  oval(context, rgba(color), x, y, size, 0.75 * size, turn);
  const highlight = rgba(color, 1, 1.18);
  oval(context, highlight, x - 0.18 * size, y - 0.18 * size, 0.62 * size, 0.42 * size, turn);
}
