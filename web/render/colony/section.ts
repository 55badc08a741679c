/** The nest in section, under the animals. Its units are centimetres, with the ground at y = 0. */

import { TAU } from "../canvas.js";
import { clamp } from "../viewport.js";
import { roundThrough } from "./contour.js";
import type { Easel } from "./easel.js";
import { Field, overlayPalette } from "./fields.js";
import { chance, fill, graded, mix, pebble, rgba, stroke, wash } from "./paint.js";
import type { Row, Scene } from "./scene.js";
import type { Figure } from "./sprites.js";
import { BROOD, CORPSE, MORSEL, REFUSE, SPOIL } from "./things.js";
import { foliageOf } from "./weather.js";

const BORE = 1.25;
const BLADE_SPACING = 0.32;
const MOST_BROOD = 1500;

/** The mound's height at `x`. A real one is millimetres high, so low heaps are drawn taller. */
function moundAt({ numbers: { skyline } }: Scene, x: number): number {
  let sum = 0;
  for (let aside = -3; aside <= 3; aside++)
    sum += (skyline[Math.floor(x) + aside] ?? 0) * (4 - Math.abs(aside));
  return Math.max(sum / 16, 3.6 * Math.sqrt(sum / 16));
}

function drawGroundLine({ context, view, scene, air }: Easel): void {
  const { left, width } = view.seen;
  const light = 0.5 + 0.5 * air.daylight;
  const rows = [new Path2D(), new Path2D(), new Path2D()];
  const vigour = 0.4 + scene.bytes.vegetation[scene.bytes.vegetation.length >> 2] / 300;
  for (
    let blade = Math.floor(left / BLADE_SPACING) - 8;
    blade * BLADE_SPACING < left + width + 3;
    blade++
  ) {
    const x = (blade + chance(blade)) * BLADE_SPACING;
    const clearing = clamp(
      Math.min(...scene.doors.map((door) => Math.abs(door.x - x))) / 9 - 0.45,
      0,
      1,
    );
    const height = scene.arena ? 0 : clearing * vigour * (1.2 + 3.6 * chance(blade, 1) ** 2);
    const gust = Math.sin(2 * air.seconds - x / 4) * clamp(scene.wind / 25, 0.03, 0.4);
    const lean = height * (0.7 * (chance(blade, 2) - 0.5) + gust);
    const row = rows[Math.floor(3 * chance(blade, 3))];
    row.moveTo(x - 0.16, 0.15);
    row.quadraticCurveTo(x - 0.1, -0.6 * height, x + lean, -height);
    row.quadraticCurveTo(x + 0.14, -0.5 * height, x + 0.16, 0.15);
  }
  const foliage = foliageOf(scene);
  for (const [place, row] of rows.entries())
    fill(context, row, rgba(foliage, 1, light * (0.8 + 0.27 * place)));

  const mound = new Path2D();
  const heights = Array.from({ length: scene.sectionCols }, (_, x) => ({
    x: x + 0.5,
    y: -moundAt(scene, x),
  }));
  roundThrough(mound, [...heights, { x: scene.sectionCols, y: 0 }, { x: 0, y: 0 }]);
  const shades = [rgba(SPOIL, 1, light), rgba(mix(SPOIL, [54, 38, 28], 0.6), 1, light)];
  fill(context, mound, graded(context.createLinearGradient(0, -2, 0, 0.2), shades));
}

/** A vault over a flatter floor, a little uneven. */
function vaultOf({ x, y, across, down }: Row<"chambers">): Path2D {
  const corners = Array.from({ length: 12 }, (_, corner) => {
    const [cos, sin] = [Math.cos((TAU * corner) / 12), Math.sin((TAU * corner) / 12)];
    const swell = 1.1 + 0.12 * chance(x, y, corner);
    return {
      x: x + swell * across * cos * (sin > 0 ? 1.08 : 1),
      y: y + down * Math.min(1.05, swell * sin * (sin > 0 ? 1.3 : 1.05)),
    };
  });
  const vault = new Path2D();
  roundThrough(vault, corners);
  return vault;
}

function drawHollows({ context, scene }: Easel, vaults: Path2D[]): void {
  const passages = new Path2D();
  for (const { x, y, bendX, bendY, endX, endY } of scene.tunnels) {
    passages.moveTo(x, y);
    passages.arcTo(bendX, bendY, endX, endY, 2);
    passages.lineTo(endX, endY);
  }
  const outlines = new Path2D(passages);
  for (const vault of vaults) outlines.addPath(vault);
  context.save();
  context.beginPath();
  context.rect(-99, 0, 999, 999);
  context.clip();
  stroke(context, outlines, "#ffa64d12", BORE + 2.4);
  stroke(context, passages, "#24140a", BORE + 0.5);
  for (const vault of vaults) stroke(context, vault, "#24140a", 0.5);
  stroke(context, passages, "#a8763f", BORE);
  stroke(context, passages, "#c4935a", BORE * 0.6);
  context.restore();
  for (const [place, { x, y, across, down }] of scene.chambers.entries()) {
    const lamp = context.createRadialGradient(x, y + 0.4 * down, 0, x, y, 1.25 * across);
    fill(context, vaults[place], graded(lamp, ["#e2b676", "#cf9d5e", "#a06e3a"]));
  }
  for (const { x, plug } of scene.doors) {
    const top = -moundAt(scene, x);
    const shaft = graded(context.createLinearGradient(0, top, 0, 0.5), [
      "#5a3a1c00",
      "#8a5c30",
      "#b8864e",
    ]);
    wash(context, { left: x - BORE / 2, top, width: BORE, height: 0.5 - top }, shaft);
    for (let crumb = 0; crumb < Math.round(3 * plug); crumb++)
      pebble(context, [122, 90, 56], x + 0.25 * (crumb % 2 ? 1 : -1), 0.4 - 0.55 * crumb, 0.6);
  }
}

/** Floods and fallen roofs, which fill a chamber from its floor. */
function drawFillings({ context, scene }: Easel, vaults: Path2D[]): void {
  for (const [place, { x, y, across, down, water, fallen }] of scene.chambers.entries()) {
    if (water + fallen < 0.02) continue;
    const upTo = (share: number) => ({
      left: x - 2 * across,
      top: y + down * (1.05 - 2.3 * share),
      width: 4 * across,
      height: 3 * down,
    });
    context.save();
    context.clip(vaults[place]);
    wash(context, upTo(fallen + water * (1 - fallen)), "#3f8fc4b0");
    wash(context, upTo(fallen), "#6b4a2c");
    context.restore();
  }
}

function drawContents({ context, view, scene, sprites }: Easel): void {
  for (const { x, y, across, down, stock, refuse, corpses } of scene.chambers) {
    const heap = (figure: Figure, count: number, side: number, length: number) => {
      for (let item = 0; item < Math.min(count, 24); item++) {
        const spread = Math.sqrt(item + 1) * 0.085;
        const aside = across * (0.8 * side + spread * (chance(item, x) - 0.5));
        const rise = down * (0.72 - 2.2 * spread * chance(item, y, 1));
        sprites.place(context, view, figure, x + aside, y + rise, length, TAU * chance(item, x, 2));
      }
    };
    heap(MORSEL, Math.round(stock / 3), 1, 0.55);
    heap(REFUSE, refuse, -1, 0.4);
    heap(CORPSE, corpses, -1, 0.9);
  }
  const sample = MOST_BROOD / scene.brood.length;
  for (const { x, y, stage, size, kind } of scene.brood) {
    const luck = chance(x * 1024, y * 1024);
    const length = [0.38, 0.45 + 0.4 * size, 0.85][stage] * (kind > 0 && stage > 0 ? 1.4 : 1);
    if (luck < sample) sprites.place(context, view, BROOD[stage], x, y, length, 999 * luck);
  }
}

export class Section {
  readonly #overlay = new Field();

  draw(easel: Easel): void {
    const { context, view, scene, layer } = easel;
    const vaults = scene.chambers.map(vaultOf);
    view.enter(context);
    drawGroundLine(easel);
    drawHollows(easel, vaults);
    drawFillings(easel, vaults);
    if (layer)
      this.#overlay.draw(
        context,
        scene.bytes.sectionOverlay,
        scene.sectionCols,
        overlayPalette(layer),
      );
    drawContents(easel);
  }
}
