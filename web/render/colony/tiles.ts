/** A costly, slowly changing picture, kept in tiles so that panning and redrawing only copy it. */

import { blankCanvas, type Context } from "../canvas.js";
import type { Box, Viewport } from "../viewport.js";

/** Draws what lies in a box, in the pane's units, at `scale` CSS pixels to a unit. */
export type Artwork = (context: Context, box: Box, scale: number) => void;

interface Tile {
  context: Context;
  artwork: Artwork;
}

const TILE_PIXELS = 256;
const MOST_TILES = 160;
/** The milliseconds that one frame may spend on tiles that can wait. */
const BUDGET_MS = 5;

export class Tiles {
  #tiles = new Map<string, Tile>();
  #scale = 0;
  /** The last whole set of tiles, which stands in while those of a new scale are painted. */
  #former?: { tiles: Map<string, Tile>; scale: number };

  /** Gives whether some tiles are still to be painted. With `complete` none are left. */
  draw(context: Context, view: Viewport, artwork: Artwork, complete: boolean): boolean {
    if (view.scale !== this.#scale) {
      this.#former ??= { tiles: this.#tiles, scale: this.#scale };
      this.#tiles = new Map();
      this.#scale = view.scale;
    }
    const deadline = performance.now() + BUDGET_MS;
    let isBehind = false;
    context.resetTransform();
    for (const [col, row] of placesIn(view)) {
      let tile = this.#tiles.get(`${col},${row}`);
      const canWait = !complete && performance.now() > deadline;
      if (tile?.artwork !== artwork) {
        if (canWait && (tile || this.#standIn(context, view, col, row))) isBehind = true;
        else tile = this.#paint(view, artwork, col, row, tile);
      }
      if (tile) context.drawImage(tile.context.canvas, ...cornerOf(view, col, row));
    }
    if (!isBehind) this.#former = undefined;
    if (this.#tiles.size > MOST_TILES) this.#keepOnly(view);
    return isBehind;
  }

  #paint(view: Viewport, artwork: Artwork, col: number, row: number, old?: Tile): Tile {
    const context = old?.context ?? blankCanvas(TILE_PIXELS, TILE_PIXELS);
    const side = TILE_PIXELS / view.scale;
    context.reset();
    context.setTransform(view.scale, 0, 0, view.scale, -col * TILE_PIXELS, -row * TILE_PIXELS);
    const box = { left: col * side, top: row * side, width: side, height: side };
    artwork(context, box, view.cssScale);
    const tile = { context, artwork };
    this.#tiles.set(`${col},${row}`, tile);
    return tile;
  }

  /** Stretches former tiles over the place of a missing one. Gives whether they covered it. */
  #standIn(context: Context, view: Viewport, col: number, row: number): boolean {
    if (!this.#former?.scale) return false;
    const stretch = this.#scale / this.#former.scale;
    const span = (at: number) => range(Math.floor(at / stretch), Math.ceil((at + 1) / stretch));
    const side = TILE_PIXELS * stretch;
    const edge = (start: number, at: number) => Math.round(start + at * side);
    for (const oldRow of span(row)) {
      for (const oldCol of span(col)) {
        const canvas = this.#former.tiles.get(`${oldCol},${oldRow}`)?.context.canvas;
        if (!canvas) return false;
        const [left, top] = [edge(view.origin.x, oldCol), edge(view.origin.y, oldRow)];
        context.save();
        context.beginPath();
        context.rect(...cornerOf(view, col, row), TILE_PIXELS, TILE_PIXELS);
        context.clip();
        context.drawImage(canvas, left, top, Math.ceil(side), Math.ceil(side));
        context.restore();
      }
    }
    return true;
  }

  #keepOnly(view: Viewport): void {
    const wanted = new Set(placesIn(view).map(String));
    for (const key of this.#tiles.keys()) if (!wanted.has(key)) this.#tiles.delete(key);
  }
}

/** The canvas pixel at which a tile begins. */
function cornerOf({ origin }: Viewport, col: number, row: number): [number, number] {
  return [origin.x + col * TILE_PIXELS, origin.y + row * TILE_PIXELS];
}

function range(from: number, to: number): number[] {
  return Array.from({ length: to - from }, (_, step) => from + step);
}

/** The column and row of each tile that a view shows. */
function placesIn({ filled, origin }: Viewport): number[][] {
  const span = (start: number, length: number) =>
    range(Math.floor(start / TILE_PIXELS), Math.ceil((start + length) / TILE_PIXELS));
  const cols = span(filled.left - origin.x, filled.width);
  return span(filled.top - origin.y, filled.height).flatMap((row) => cols.map((col) => [col, row]));
}
