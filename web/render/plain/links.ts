/** Links, which take the short way across an edge that wraps. */

import type { Lattice, Picture } from "../../protocol/index.js";
import { blend, type Context, cssColor } from "../canvas.js";
import { planeOf } from "../lattice.js";
import { clamp, type Point, type Viewport } from "../viewport.js";
import type { PlacedRaster } from "./placed-raster.js";

/** A grey that shows on dark and on light cells. */
const LINK_COLOR = "#98a0a8";
const PACKED_LINK_COLOR = 0xa8a098;
/** The most pixels that a mesh may write. Past it, lines become dotted. */
const MESH_PIXELS = 4e6;

type Visit = (link: number, x: number, y: number, across: number, down: number) => void;

/** How much of a span is saved by going across the edge instead. */
function jump(span: number, length: number, wraps: boolean): number {
  return wraps && Math.abs(span) > length / 2 ? Math.sign(span) * length : 0;
}

/** Visits the start and the span of each link's line, and of its copies beyond a wrapped edge. */
export function visitLinks(
  { links, agents }: Picture,
  lattice: Lattice,
  view: Viewport,
  visit: Visit,
) {
  const { width, height } = planeOf(lattice);
  const { left, top, width: seenWidth, height: seenHeight } = view.seen;
  const visitIfSeen: Visit = (link, x, y, across, down) => {
    if (Math.max(x, x + across) < left || Math.min(x, x + across) > left + seenWidth) return;
    if (Math.max(y, y + down) < top || Math.min(y, y + down) > top + seenHeight) return;
    visit(link, x, y, across, down);
  };
  for (let link = 0; link < links.from.length; link++) {
    const x = agents.x[links.from[link]];
    const y = agents.y[links.from[link]];
    const directX = agents.x[links.to[link]] - x;
    const directY = agents.y[links.to[link]] - y;
    const jumpX = jump(directX, width, lattice.wrapX);
    const jumpY = jump(directY, height, lattice.wrapY);
    const across = directX - jumpX;
    const down = directY - jumpY;
    visitIfSeen(link, x, y, across, down);
    if (jumpX) visitIfSeen(link, x + jumpX, y, across, down);
    if (jumpY) visitIfSeen(link, x, y + jumpY, across, down);
    if (jumpX && jumpY) visitIfSeen(link, x + jumpX, y + jumpY, across, down);
  }
}

/** How many lines are in view, and their total length in pixels. */
export function linksInView(picture: Picture, lattice: Lattice, view: Viewport) {
  const seen = { count: 0, length: 0 };
  visitLinks(picture, lattice, view, (_link, _x, _y, across, down) => {
    seen.count++;
    seen.length += Math.max(Math.abs(across), Math.abs(down)) * view.scale;
  });
  return seen;
}

/** The middle of the link with this id, if there is one. */
export function middleOfLink(picture: Picture, lattice: Lattice, id: number): Point | undefined {
  const { links, agents, decorations } = picture;
  const link = decorations?.links?.id.indexOf(id) ?? -1;
  if (link < 0) return undefined;
  const { width, height } = planeOf(lattice);
  const middle = (places: Float64Array, length: number, wraps: boolean): number => {
    const [from, to] = [places[links.from[link]], places[links.to[link]]];
    return ((from + to + Math.abs(jump(to - from, length, wraps))) / 2) % length;
  };
  return { x: middle(agents.x, width, lattice.wrapX), y: middle(agents.y, height, lattice.wrapY) };
}

/** Draws each link as a smooth line, with an arrowhead if it is directed. */
export function strokeLinks(context: Context, picture: Picture, lattice: Lattice, view: Viewport) {
  const { links, agents } = picture;
  const pixel = 1 / view.cssScale;
  const styles = picture.decorations?.links;
  const thinnest = clamp(0.08, 1 / view.scale, 2 * pixel);
  view.enter(context);
  visitLinks(picture, lattice, view, (link, x, y, across, down) => {
    const color = styles?.color[link];
    const thickness = Math.max(styles?.thickness[link] || 0, thinnest);
    const head = Math.max(clamp(0.6, 6 * pixel, 14 * pixel), 3 * thickness);
    context.fillStyle = context.strokeStyle = color === undefined ? LINK_COLOR : cssColor(color);
    context.lineWidth = thickness;
    context.globalAlpha = color === undefined ? 0.6 : 1;
    context.beginPath();
    context.moveTo(x, y);
    context.lineTo(x + across, y + down);
    context.stroke();
    const length = Math.hypot(across, down);
    const toTip = length - agents.size[links.to[link]] / 2;
    if (!links.directed[link] || toTip <= 0) return;
    const corner = (along: number, aside: number) =>
      context.lineTo(
        x + (across * along - down * aside) / length,
        y + (down * along + across * aside) / length,
      );
    context.globalAlpha = 1;
    context.beginPath();
    corner(toTip, 0);
    corner(toTip - head, 0.4 * head);
    corner(toTip - head, -0.4 * head);
    context.fill();
  });
  context.globalAlpha = 1;
}

/** Draws very many links as faint hairlines. `length` is their total, in pixels. */
export function meshLinks(
  target: PlacedRaster,
  picture: Picture,
  lattice: Lattice,
  view: Viewport,
  length: number,
) {
  const { raster, left, top, scale } = target;
  const { pixels, width, height } = raster;
  const stride = Math.max(1, length / MESH_PIXELS);
  const share = Math.round(clamp((100 * width * height * stride) / length, 24, 130));
  visitLinks(picture, lattice, view, (link, x, y, across, down) => {
    const steps = (Math.max(Math.abs(across), Math.abs(down)) * scale) / stride;
    const color = picture.decorations?.links?.color[link] ?? PACKED_LINK_COLOR;
    // Staggered starts keep dotted lines from forming rings around their ends.
    for (let step = (link * 0.618) % 1; step < steps; step++) {
      const col = left + (x + (across * step) / steps) * scale;
      const row = top + (y + (down * step) / steps) * scale;
      if (col < 0 || row < 0 || col >= width || row >= height) continue;
      const at = (row | 0) * width + (col | 0);
      pixels[at] = blend(pixels[at], color, share);
    }
  });
}
