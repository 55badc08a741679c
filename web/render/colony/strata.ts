/** The soil in section: its layers, stones and roots. */

import { type Context, TAU } from "../canvas.js";
import type { Box } from "../viewport.js";
import {
  chance,
  fill,
  graded,
  mix,
  pebble,
  type Rgb,
  rgba,
  scatter,
  stroke,
  wash,
} from "./paint.js";
import type { Scene } from "./scene.js";
import type { Artwork } from "./tiles.js";

/** The depth in centimetres at which each band begins, and its colour. */
const BANDS: [number, Rgb][] = [
  [0, [54, 38, 28]],
  [4, [66, 45, 31]],
  [13, [78, 52, 34]],
  [24, [88, 58, 37]],
  [33, [80, 54, 38]],
  [45, [70, 52, 41]],
  [58, [56, 46, 41]],
];
const ROOT_SPACING = 3.7;
const LONGEST_ROOT = 14;

function band({ left, top, width, height }: Box, depth: number): Path2D {
  const path = new Path2D();
  const swell = Math.min(1, depth / 10);
  for (let x = Math.floor(left); x < left + width + 1; x += 0.5) {
    const wave = 1.1 * Math.sin(x / 9 + depth) + 0.35 * Math.sin(x / 2.3 + 2 * depth);
    path.lineTo(x, depth + swell * wave);
  }
  const bottom = Math.max(depth + 2, top + height);
  path.lineTo(left + width + 1, bottom);
  path.lineTo(Math.floor(left), bottom);
  return path;
}

function drawRoots(context: Context, { left, top, width }: Box): void {
  if (top > LONGEST_ROOT + 2) return;
  const [mains, hairs] = [new Path2D(), new Path2D()];
  const first = Math.floor((left - 6) / ROOT_SPACING);
  for (let root = first; root * ROOT_SPACING < left + width + 6; root++) {
    let x = (root + chance(root)) * ROOT_SPACING;
    mains.moveTo(x, 0);
    for (let y = 1; y < 3 + (LONGEST_ROOT - 3) * chance(root, 1) ** 2; y++) {
      const aside = chance(root, y, 1) - 0.5;
      x += 0.8 * (chance(root, y, 2) - 0.5);
      mains.lineTo(x, y);
      hairs.moveTo(x, y);
      hairs.quadraticCurveTo(x + 2.4 * aside, y + 0.2, x + 3 * aside, y + 1.5);
    }
  }
  stroke(context, mains, "#c9a87848", 0.13);
  stroke(context, hairs, "#c9a87830", 0.07);
}

export function strataArtwork({ soil, sectionRows }: Scene): Artwork {
  const dampness = soil.map(({ saturation }) => rgba([8, 12, 22], 0.34 * saturation));
  return (context, box) => {
    const top = Math.max(0, box.top);
    const earth = { ...box, top, height: box.top + box.height - top };
    if (earth.height <= 0) return;
    context.beginPath();
    context.rect(box.left, 0, box.width, box.top + box.height + 1);
    context.clip();
    for (const [depth, color] of BANDS) fill(context, band(box, depth), rgba(color));
    scatter(earth, 0.55, 0.3, (x, y, luck) => {
      context.fillStyle = luck(0) < 0.55 ? "#00000026" : "#ffd9a018";
      context.fillRect(x, y, 0.08 + 0.2 * luck(1), 0.08 + 0.12 * luck(2));
    });
    scatter(earth, 3.4, 2, (x, y, luck) => {
      if (luck(0) > 0.2 + y / 110) return;
      const color = mix([84, 64, 48], [112, 100, 88], luck(1));
      pebble(context, color, x, y, 0.2 + 0.95 * luck(2) ** 4, TAU * luck(3));
    });
    drawRoots(context, box);
    wash(context, earth, graded(context.createLinearGradient(0, 0, 0, sectionRows), dampness));
  };
}
