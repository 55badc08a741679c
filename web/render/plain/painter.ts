import type { Agents, Inspection, Target } from "../../protocol/index.js";
import { counted } from "../../text/text.js";
import { type Context, cssColor, Raster } from "../canvas.js";
import type { Frame } from "../frame.js";
import { centreOf, planeOf } from "../lattice.js";
import type { Painter, PaintTime, Spot } from "../painter.js";
import { clamp, contains, type Pane, type Point, type Viewport } from "../viewport.js";
import { paintCells } from "./cells.js";
import type { DrawingLayer } from "./drawing-layer.js";
import { linksInView, meshLinks, middleOfLink, strokeLinks } from "./links.js";
import type { PlacedRaster } from "./placed-raster.js";
import { type Shape, shapesOf } from "./shapes.js";
import { Stamps } from "./stamps.js";

const PANE = "world";
/** The most turtles, and the most links, that are drawn as paths. */
export const MOST_PATHS = 1200;
const MOST_STROKES = 3000;
/** The most square pixels that stamped turtles may span. A denser crowd is drawn smaller. */
const CROWD_PIXELS = 12e6;
/** Past this many turtles in view, each is a dot. */
const MOST_STAMPS = 400_000;

/** The place in the arrays of the turtle with this id, or -1. Ids ascend. */
function placeOf({ id: ids }: Agents, id: number): number {
  let low = 0;
  let high = ids.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (ids[middle] < id) low = middle + 1;
    else high = middle;
  }
  return ids[low] === id ? low : -1;
}

let decorations: typeof import("./decorations.js") | undefined;
let download: "unasked" | "under way" | "over" = "unasked";

async function fetchDecorations(): Promise<void> {
  download = "under way";
  try {
    decorations = await import("./decorations.js");
  } finally {
    download = "over";
  }
}

/** Gives true while the code for a frame's decorations is on its way. */
function awaitsDecorations({ picture }: Frame): boolean {
  if (!picture.decorations) return false;
  if (download === "unasked") void fetchDecorations();
  return download !== "over";
}

/** Draws patches, the drawing layer, links, turtles and labels, in that order. */
export class PlainPainter implements Painter {
  #raster?: Raster;
  #shapes: Shape[] = [];
  #stamps?: Stamps;
  #drawing?: DrawingLayer;
  #places = new Uint32Array();

  aspect({ run }: Frame): number {
    const { width, height } = planeOf(run.lattice);
    return clamp(width / height, 0.75, 3);
  }

  layout({ run }: Frame, width: number, height: number): Pane[] {
    const box = { left: 0, top: 0, width, height };
    return [{ name: PANE, label: "World", box, bounds: planeOf(run.lattice) }];
  }

  paint(context: Context, view: Viewport, frame: Frame, time: PaintTime): boolean {
    const { run, cells, marks, picture } = frame;
    const { agents } = picture;
    const { filled } = view;
    if (!this.#stamps) {
      this.#shapes = shapesOf(run);
      this.#stamps = new Stamps(this.#shapes);
    }
    const target = this.rasterFor(view);
    paintCells(target, run.lattice, cells);
    let wantsMore = awaitsDecorations(frame);
    if (marks && decorations) {
      this.#drawing ??= new decorations.DrawingLayer(this.#shapes);
      wantsMore = this.#drawing.catchUp(view.scale, view.pane.bounds, marks, time.complete);
      this.#drawing.layOver(target);
    }

    const links = linksInView(picture, run.lattice, view);
    const isMesh = links.count > MOST_STROKES;
    if (isMesh) meshLinks(target, picture, run.lattice, view, links.length);

    const { places, area } = this.#inView(agents, view);
    let asPaths: Iterable<number> = places;
    let sizeScale = view.scale;
    if (places.length > MOST_PATHS) {
      const largest = places.length > MOST_STAMPS ? 0 : Math.sqrt(CROWD_PIXELS / area);
      sizeScale = Math.min(sizeScale, largest);
      asPaths = this.#stamps.paint(target, agents, places, sizeScale);
    }

    context.putImageData(target.raster.image, filled.left, filled.top);
    if (!isMesh) strokeLinks(context, picture, run.lattice, view);
    this.#drawPaths(context, view, agents, asPaths, sizeScale);
    if (picture.decorations) decorations?.drawLabels(context, view, picture.decorations);
    return wantsMore;
  }

  pick(view: Viewport, frame: Frame, point: Point, reach: number): Target | undefined {
    if (!contains(view.pane.bounds, point)) return undefined;
    const id = decorations?.linkNear(view, frame, point, reach);
    if (id !== undefined) return { kind: "turtle", id };
    return { kind: "point", ...point, reach: Math.max(reach, 0.5) };
  }

  locate({ run, picture }: Frame, { target }: Inspection): Spot | undefined {
    const { agents } = picture;
    if (target.kind === "patch") {
      return { pane: PANE, ...centreOf(run.lattice, target), radius: 0.5 };
    }
    if (target.kind !== "turtle") return undefined;
    const place = placeOf(agents, target.id);
    if (place < 0) {
      const middle = middleOfLink(picture, run.lattice, target.id);
      return middle && { pane: PANE, ...middle, radius: 0 };
    }
    return { pane: PANE, x: agents.x[place], y: agents.y[place], radius: agents.size[place] / 2 };
  }

  describe({ run, tick, picture }: Frame): string {
    const { cols, rows, topology } = run.lattice;
    const parts = [`${cols} by ${rows} ${topology === "hex" ? "hexagonal" : "square"} cells`];
    if (picture.agents.id.length > 0) parts.push(counted(picture.agents.id.length, "turtle"));
    if (picture.links.from.length > 0) parts.push(counted(picture.links.from.length, "link"));
    const readings = run.declaration.measures.slice(0, 4).flatMap(({ name, label, unit }) => {
      const value = picture.displays?.[name];
      if (typeof value !== "number") return [];
      return `${label ?? name}: ${value.toLocaleString("en")}${unit ? ` ${unit}` : ""}.`;
    });
    return [`Tick ${tick}: ${parts.join(", ")}.`, ...readings].join(" ");
  }

  protected rasterFor({ filled, origin, scale }: Viewport): PlacedRaster {
    if (this.#raster?.width !== filled.width || this.#raster.height !== filled.height) {
      this.#raster = new Raster(filled.width, filled.height);
    }
    return {
      raster: this.#raster,
      left: origin.x - filled.left,
      top: origin.y - filled.top,
      scale,
    };
  }

  /** The places of the turtles that can be seen, and the sum of their squared sizes. */
  #inView({ x, y, size }: Agents, { seen }: Viewport): { places: Uint32Array; area: number } {
    if (this.#places.length < x.length) this.#places = new Uint32Array(Math.ceil(x.length * 1.25));
    const places = this.#places;
    const { left, top } = seen;
    const right = left + seen.width;
    const bottom = top + seen.height;
    let count = 0;
    let area = 0;
    for (let place = 0; place < x.length; place++) {
      const reach = size[place];
      if (!(reach > 0) || x[place] + reach < left || x[place] - reach > right) continue;
      if (y[place] + reach < top || y[place] - reach > bottom) continue;
      places[count++] = place;
      area += reach * reach;
    }
    return { places: places.subarray(0, count), area };
  }

  #drawPaths(
    context: Context,
    view: Viewport,
    agents: Agents,
    places: Iterable<number>,
    sizeScale: number,
  ) {
    const { origin, scale } = view;
    let color: number | undefined;
    for (const place of places) {
      if (agents.color[place] !== color) {
        color = agents.color[place];
        context.fillStyle = cssColor(color);
      }
      const x = origin.x + agents.x[place] * scale;
      const y = origin.y + agents.y[place] * scale;
      // A turtle in a huge world would otherwise be too small to see.
      const diameter = Math.max(agents.size[place] * sizeScale, 2.5 * view.ratio);
      this.#shapes[agents.shape[place]].draw(context, x, y, agents.theta[place], diameter);
    }
  }
}
