/** The colours of the year, and the sky and the rain. */

import { type Context, TAU } from "../canvas.js";
import { type Box, clamp, type Viewport } from "../viewport.js";
import { along, chance, glow, graded, mix, oval, type Rgb, rgba, stroke, wash } from "./paint.js";
import type { Scene } from "./scene.js";

/** What changes from one drawing to the next. */
export interface Atmosphere {
  /** From 0 at night to 1 by day. */
  daylight: number;
  /** The time of day, if it passes slowly enough to be shown. */
  hour?: number;
  /** A clock that runs only while the model does, and never with reduced motion. */
  seconds: number;
}

/** Leaves from one New Year to the next. */
const FOLIAGE: Rgb[] = [
  [112, 118, 98],
  [104, 122, 84],
  [96, 144, 66],
  [86, 140, 60],
  [96, 136, 54],
  [116, 130, 52],
  [146, 122, 56],
  [128, 112, 76],
  [112, 118, 98],
];
const STRAW: Rgb = [166, 142, 78];
const FROST: Rgb = [196, 210, 218];
const ZENITH: Rgb[] = [
  [14, 20, 48],
  [70, 78, 134],
  [92, 156, 208],
];
const HORIZON: Rgb[] = [
  [40, 52, 92],
  [240, 158, 110],
  [214, 232, 226],
];
/** Each puff of a cloud: how far aside it is, and its radius. */
const PUFFS = [
  [-2, 0.8],
  [-0.8, 1.35],
  [0.8, 1.1],
  [2, 0.7],
];

export function frosted({ air }: Scene, color: Rgb): Rgb {
  return mix(color, FROST, 0.6 * clamp((2 - air) / 6, 0, 1));
}

export function foliageOf(scene: Scene): Rgb {
  const thirst = (0.25 - scene.soil[0].saturation) / 0.25;
  const dryness = Math.max(thirst * 0.6, scene.drought ? 0.6 : 0);
  return frosted(scene, mix(along(FOLIAGE, scene.day / 365), STRAW, dryness));
}

/** From 0 to 1: how near a day of the year is to `peak`, within `span` days. */
export function inSeason({ day }: Scene, peak: number, span: number): number {
  return Math.max(0, 1 - Math.abs(day - peak) / span);
}

/** The x that is `share` of the way across a box. */
function across({ left, width }: Box, share: number): number {
  return left + share * width;
}

/** The measure of what is in the sky, which grows with the height of sky on show. */
function unitOf(home: Box): number {
  return -home.top / 12;
}

function drawStars(context: Context, home: Box, brightness: number): void {
  for (let star = 0; star < 40; star++) {
    const shine = rgba([255, 250, 230], brightness * chance(star, 2));
    const x = across(home, chance(star));
    oval(context, shine, x, home.top * chance(star, 1), 0.09 * unitOf(home));
  }
}

function drawSunOrMoon(context: Context, home: Box, hour: number, clearness: number): void {
  const size = unitOf(home);
  const isSun = hour >= 5 && hour < 19;
  const share = isSun ? (hour - 5) / 14 : ((hour + 5) % 24) / 10;
  const x = across(home, 0.05 + 0.9 * share);
  const y = 2 * size + 0.68 * home.top * Math.sin(Math.PI * share);
  glow(context, [255, 240, 190], (isSun ? 0.7 : 0.2) * clearness, x, y, 5 * size);
  const disc = rgba(isSun ? [255, 246, 208] : [226, 232, 244], clearness);
  oval(context, disc, x, y, (isSun ? 1.3 : 0.9) * size);
}

function drawClouds(context: Context, home: Box, seconds: number, whiteness: number): void {
  const size = unitOf(home);
  context.fillStyle = rgba(mix([70, 80, 112], [255, 255, 255], whiteness), 0.5);
  for (let cloud = 0; cloud < 3; cloud++) {
    const drift = cloud * 0.37 + seconds * (0.006 + 0.003 * cloud);
    const x = across(home, (drift % 1.4) - 0.2);
    const y = home.top * (0.42 + 0.14 * cloud);
    const puffs = new Path2D();
    for (const [aside, radius] of PUFFS) {
      puffs.moveTo(x + aside * size, y);
      puffs.arc(x + aside * size, y - radius * size * 0.6, radius * size, 0, TAU);
    }
    context.fill(puffs);
  }
}

/** The sky of the section, between the top of `home` and the ground. */
export function drawSky(
  context: Context,
  seen: Box,
  home: Box,
  scene: Scene,
  { daylight, hour, seconds }: Atmosphere,
): void {
  const overcast = clamp(scene.rain, 0, 0.75);
  const grey = mix([26, 30, 44], [128, 138, 150], daylight);
  const shades = [ZENITH, HORIZON].map((stops) =>
    rgba(mix(along(stops, daylight), grey, overcast)),
  );
  const sky = { ...seen, height: Math.max(0, 1 - seen.top) };
  wash(context, sky, graded(context.createLinearGradient(0, home.top, 0, 0), shades));
  drawStars(context, home, (1 - daylight) ** 2 * (1 - overcast));
  if (hour !== undefined) drawSunOrMoon(context, home, hour, 1 - overcast);
  drawClouds(context, home, seconds, daylight - overcast / 2);
}

/** Streaks of rain, or flakes in a frost, over the pane down to the canvas row `floor`. */
export function drawRain(
  context: Context,
  view: Viewport,
  scene: Scene,
  { seconds }: Atmosphere,
  floor = Infinity,
): void {
  if (scene.rain <= 0) return;
  const { box, ratio } = view;
  const height = Math.min(box.height, floor - box.top);
  const isSnow = scene.air < 0;
  const count = (clamp(scene.rain, 0.4, 2.5) * box.width * height) / (3500 * ratio ** 2);
  const slant = clamp(0.07 * scene.wind * Math.cos(scene.windHeading), -0.8, 0.8);
  const length = (isSnow ? 0.1 : 13) * ratio;
  const drops = new Path2D();
  for (let drop = 0; drop < count; drop++) {
    const speed = (isSnow ? 50 : 420) * ratio * (1 + chance(drop, 2) / 2);
    const fallen = (chance(drop, 1) * height + seconds * speed) % height;
    const x = box.left + ((chance(drop) * box.width + slant * fallen + 9 * box.width) % box.width);
    drops.moveTo(x, box.top + fallen);
    drops.lineTo(x - slant * length, box.top + fallen - length);
  }
  context.resetTransform();
  stroke(context, drops, isSnow ? "#fffc" : "#d8ecff55", (isSnow ? 2.5 : 1) * ratio);
}
