/** A NetLogo model's view. `crates/netlogo/src/model/picture/mod.rs` lists what its frames hold. */

import type { Inspection, Label, Target } from "../../protocol/index.js";
import { blankCanvas, type Context, cssColor } from "../canvas.js";
import type { Frame } from "../frame.js";
import type { PaintTime, Spot } from "../painter.js";
import { DrawingLayer, linksNear } from "../plain/decorations.js";
import { linksInView, meshLinks } from "../plain/links.js";
import { MOST_PATHS, PlainPainter } from "../plain/painter.js";
import type { PlacedRaster } from "../plain/placed-raster.js";
import { Shape, shapesOf } from "../plain/shapes.js";
import { Stamps } from "../plain/stamps.js";
import { contains, type Point, type Viewport } from "../viewport.js";
import { drawLabels } from "./labels.js";
import { drawLinks, thinLine } from "./links.js";
import { asSeen, cornersOf, drawSpotlight, paintPatches, shifted } from "./perspective.js";
import { BLOCK, type Sprites, spritesOf } from "./sprites.js";

/** More links than this in view are hairlines. */
const MOST_SHAPED_LINKS = 12_000;
/** Clicking again goes through this many of the turtles at a place, and as many of the links. */
const MOST_PICKED = 3;

function patchSizeOf({ picture }: Frame): number {
  return Number(picture.extras.values.patchSize) || 1;
}

function labelsOf({ picture }: Frame): Record<"patches" | "links" | "turtles", Label[]> {
  const labels = picture.decorations?.labels ?? [];
  const firstOfLinks = Number(picture.extras.values.patchLabels);
  const firstOfTurtles = firstOfLinks + Number(picture.extras.values.linkLabels);
  return {
    patches: labels.slice(0, firstOfLinks),
    links: labels.slice(firstOfLinks, firstOfTurtles),
    turtles: labels.slice(firstOfTurtles),
  };
}

/** Draws patches, the drawing, links and turtles, each with its labels, and then the spotlight. */
export class NetLogoPainter extends PlainPainter {
  #shapes: Shape[] = [];
  #stamps?: Stamps;
  #drawing?: DrawingLayer;
  #scratch?: Context;
  #lastPick?: { point: Point; target: Target };

  override paint(context: Context, view: Viewport, given: Frame, time: PaintTime): boolean {
    const frame = asSeen(given);
    const { run, picture, marks } = frame;
    this.#stamps ??= this.#prepareShapes(frame);
    this.#drawing ??= new DrawingLayer(this.#shapes);
    const wantsMore = this.#drawing.catchUp(view.scale, view.pane.bounds, marks, time.complete);

    const links = linksInView(picture, run.lattice, view);
    const isMesh = links.count > MOST_SHAPED_LINKS;
    const sprites = spritesOf(frame, view, patchSizeOf(frame));
    const isCrowd = sprites.id.length > MOST_PATHS && !sprites.outline;
    const labels = labelsOf(frame);
    const label = (on: Context, own: Label[]): void =>
      drawLabels(on, view, run.lattice, own, picture.decorations?.labelSize ?? 1);
    const drawUnderTurtles = (on: Context): void => {
      label(on, labels.patches);
      for (const { x, y } of marks ? cornersOf(frame) : []) {
        const { origin, scale } = view;
        this.#drawing?.drawOn(on, origin.x + x * scale, origin.y + y * scale, scale);
      }
      if (!isMesh) drawLinks(on, view, frame, this.#shapes, patchSizeOf(frame));
      label(on, labels.links);
    };

    const target = this.rasterFor(view);
    paintPatches(target, frame);
    // Crowds and meshes are written into the raster, so what is under them must be there first.
    const isInRaster = isCrowd || isMesh;
    const hasMore = marks || links.count > 0 || labels.patches.length > 0;
    if (isInRaster && hasMore) this.#drawInRaster(target, view, drawUnderTurtles);
    if (isMesh) meshLinks(target, picture, run.lattice, view, links.length);
    const places = new Uint32Array(sprites.id.length).map((_, place) => place);
    const asPaths = isCrowd ? this.#stamps.paint(target, sprites, places, view.scale) : places;
    context.putImageData(target.raster.image, view.filled.left, view.filled.top);
    if (!isInRaster) drawUnderTurtles(context);
    this.#drawTurtles(context, view, sprites, asPaths, thinLine(view, patchSizeOf(frame)));
    label(context, labels.turtles);
    drawSpotlight(context, view, frame);
    return wantsMore;
  }

  /** The nearest turtle. Each further click there gives the next turtle, a link, and the patch. */
  override pick(view: Viewport, given: Frame, point: Point, reach: number): Target | undefined {
    const inWorld = this.inWorld(given, point);
    if (!contains(view.pane.bounds, point) || !contains(view.pane.bounds, inWorld))
      return undefined;
    const frame = asSeen(given);
    const { id, x, y, size } = spritesOf(frame, view, patchSizeOf(frame));
    const gapTo = (place: number): number => Math.hypot(x[place] - point.x, y[place] - point.y);
    const turtles = [...id.keys()]
      .filter((place) => gapTo(place) <= Math.max(reach, size[place] / 2))
      .sort((one, other) => gapTo(one) - gapTo(other) || other - one)
      .slice(0, MOST_PICKED);
    const links = linksNear(view, frame, point, reach).slice(0, MOST_PICKED);
    const ids = [...turtles.map((place) => id[place]), ...links];
    const targets: Target[] = [...new Set(ids)].map((own) => ({ kind: "turtle", id: own }));
    targets.push({ kind: "patch", x: Math.floor(inWorld.x), y: Math.floor(inWorld.y) });

    const last = this.#lastPick;
    const isAgain = last && Math.hypot(last.point.x - point.x, last.point.y - point.y) < reach / 2;
    const isLast = (own: Target): boolean => JSON.stringify(own) === JSON.stringify(last?.target);
    const target = targets[isAgain ? (targets.findIndex(isLast) + 1) % targets.length : 0];
    this.#lastPick = { point, target };
    return target;
  }

  override locate(frame: Frame, inspection: Inspection): Spot | undefined {
    const spot = super.locate(frame, inspection);
    return spot && shifted(frame, spot);
  }

  inWorld(frame: Frame, point: Point): Point {
    return shifted(frame, point, -1);
  }

  #prepareShapes({ run }: Frame): Stamps {
    this.#shapes = shapesOf(run);
    const parts = [{ path: "M-50-50H50V50H-50z" }];
    this.#shapes[BLOCK] = new Shape({ name: "block", facing: "fixed", parts });
    return new Stamps(this.#shapes);
  }

  #drawInRaster({ raster }: PlacedRaster, view: Viewport, draw: (on: Context) => void): void {
    const { left, top, width, height } = view.filled;
    const { canvas } = this.#scratch ?? {};
    if (!this.#scratch || canvas?.width !== left + width || canvas.height !== top + height) {
      this.#scratch = blankCanvas(left + width, top + height, true);
    }
    this.#scratch.putImageData(raster.image, left, top);
    draw(this.#scratch);
    raster.image.data.set(this.#scratch.getImageData(left, top, width, height).data);
  }

  #drawTurtles(
    context: Context,
    { origin, scale }: Viewport,
    { x, y, theta, size, color, shape, outline }: Sprites,
    places: Iterable<number>,
    thinnest: number,
  ): void {
    let last: number | undefined;
    for (const place of places) {
      if (color[place] !== last) {
        last = color[place];
        // A turtle's transparency is also that of the parts with colours of their own.
        context.fillStyle = cssColor(last | 0xff000000);
        context.globalAlpha = (last >>> 24) / 255;
      }
      const [across, down] = [origin.x + x[place] * scale, origin.y + y[place] * scale];
      const diameter = Math.max(1, size[place] * scale);
      const width = Math.max(thinnest, (outline?.[place] ?? 0) * scale);
      this.#shapes[shape[place]].draw(context, across, down, theta[place], diameter, width);
    }
    context.globalAlpha = 1;
  }
}
