/** Small helpers for Canvas 2D. */

export const TAU = 2 * Math.PI;

export type Context = CanvasRenderingContext2D;

/** The context of a new canvas. One that is `readable` is kept in main memory. */
export function blankCanvas(width: number, height: number, readable = false): Context {
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.ceil(width));
  canvas.height = Math.max(1, Math.ceil(height));
  return canvas.getContext("2d", { willReadFrequently: readable }) as Context;
}

/** The CSS form of a colour whose bytes in memory are R, G, B and A. */
export function cssColor(packed: number): string {
  const alpha = (packed >>> 24) / 255;
  return `rgba(${packed & 255},${(packed >> 8) & 255},${(packed >> 16) & 255},${alpha})`;
}

/** An opaque packed colour, `share` 256ths of the way from `under` to `over`. */
export function blend(under: number, over: number, share: number): number {
  const rest = 256 - share;
  const redBlue = (Math.imul(under & 0xff00ff, rest) + Math.imul(over & 0xff00ff, share)) >>> 8;
  const green = ((under & 0xff00) * rest + (over & 0xff00) * share) >>> 8;
  return (redBlue & 0xff00ff) | (green & 0xff00) | 0xff000000;
}

/** Pixels that are written one packed colour at a time. */
export class Raster {
  readonly image: ImageData;
  readonly pixels: Int32Array;
  readonly width: number;
  readonly height: number;

  constructor(width: number, height: number) {
    this.width = width;
    this.height = height;
    this.image = new ImageData(width, height);
    this.pixels = new Int32Array(this.image.data.buffer);
  }
}
