/** Where a part of a world falls on the canvas. */

export interface Point {
  x: number;
  y: number;
}

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** A part of the canvas that pans and zooms by itself. Tools act in the first. */
export interface Pane {
  name: string;
  /** Its name for a screen reader. */
  label: string;
  /** Its place in the element, in CSS pixels. */
  box: Box;
  /** All that can be looked at, in its own units. */
  bounds: Box;
  /** What it shows until it is panned or zoomed, if that is less than its bounds. */
  home?: Box;
}

/** The point in the middle of a pane, and its magnification over the pane's home. */
export interface Pose extends Point {
  zoom: number;
}

/** CSS pixels to a unit at the closest. */
const CLOSEST = 96;

export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

export function middleOf(box: Box): Point {
  return { x: box.left + box.width / 2, y: box.top + box.height / 2 };
}

export function contains(box: Box, { x, y }: Point): boolean {
  return x >= box.left && x < box.left + box.width && y >= box.top && y < box.top + box.height;
}

/** The middle nearest to `wanted` at which a window shows nothing past the ends, if it can. */
function confine(wanted: number, window: number, start: number, length: number): number {
  if (window >= length) return start + length / 2;
  return clamp(wanted, start + window / 2, start + length - window / 2);
}

/** A pane seen from a pose. The point (x, y) is at the canvas pixel `origin + scale * (x, y)`. */
export class Viewport {
  /** The pane's place, in whole canvas pixels. */
  readonly box: Box;
  readonly scale: number;
  readonly origin: Point;
  /** The pose asked for, kept within the pane's bounds and zoom limits. */
  readonly pose: Pose;
  readonly pane: Pane;
  /** Canvas pixels to a CSS pixel. */
  readonly ratio: number;

  constructor(pane: Pane, ratio: number, wanted?: Pose) {
    const { bounds, home = bounds } = pane;
    const left = Math.round(pane.box.left * ratio);
    const top = Math.round(pane.box.top * ratio);
    const width = Math.max(1, Math.round((pane.box.left + pane.box.width) * ratio) - left);
    const height = Math.max(1, Math.round((pane.box.top + pane.box.height) * ratio) - top);
    const fitting = (shown: Box) => Math.min(width / shown.width, height / shown.height);
    const homeScale = fitting(home);
    const widest = Math.min(1, fitting(bounds) / homeScale);
    const zoom = clamp(wanted?.zoom ?? 1, widest, Math.max(2, (CLOSEST * ratio) / homeScale));
    const scale = homeScale * zoom;
    const middle = wanted ?? middleOf(home);
    const x = confine(middle.x, width / scale, bounds.left, bounds.width);
    const y = confine(middle.y, height / scale, bounds.top, bounds.height);

    this.pane = pane;
    this.ratio = ratio;
    this.box = { left, top, width, height };
    this.scale = scale;
    this.pose = { x, y, zoom };
    // Whole pixels keep cell edges sharp, and let cached pictures be copied without resampling.
    this.origin = {
      x: Math.round(left + width / 2 - x * scale),
      y: Math.round(top + height / 2 - y * scale),
    };
  }

  /** CSS pixels to a unit. */
  get cssScale(): number {
    return this.scale / this.ratio;
  }

  /** What the pane covers, in its own units. */
  get seen(): Box {
    const { x, y } = this.pointAt({ x: 0, y: 0 });
    const { width, height } = this.box;
    return { left: x, top: y, width: width / this.scale, height: height / this.scale };
  }

  /** The canvas pixels of the pane that lie within its bounds. */
  get filled(): Box {
    const { box, origin, scale } = this;
    const { bounds } = this.pane;
    const across = (x: number) =>
      clamp(Math.round(origin.x + x * scale), box.left, box.left + box.width);
    const down = (y: number) =>
      clamp(Math.round(origin.y + y * scale), box.top, box.top + box.height);
    const left = across(bounds.left);
    const top = down(bounds.top);
    const width = Math.max(1, across(bounds.left + bounds.width) - left);
    return { left, top, width, height: Math.max(1, down(bounds.top + bounds.height) - top) };
  }

  /** The point under a place given in CSS pixels from the pane's corner. */
  pointAt(place: Point): Point {
    return {
      x: (this.box.left + place.x * this.ratio - this.origin.x) / this.scale,
      y: (this.box.top + place.y * this.ratio - this.origin.y) / this.scale,
    };
  }

  /** The pose after dragging by so many CSS pixels. */
  dragged(across: number, down: number): Pose {
    const { x, y, zoom } = this.pose;
    return { x: x - across / this.cssScale, y: y - down / this.cssScale, zoom };
  }

  /** The pose after magnifying by `factor` while the point `about` stays where it is. */
  zoomed(factor: number, about: Point = this.pose): Pose {
    const wanted = { ...this.pose, zoom: this.pose.zoom * factor };
    const { zoom } = new Viewport(this.pane, this.ratio, wanted).pose;
    const shrink = this.pose.zoom / zoom;
    return {
      x: about.x + (this.pose.x - about.x) * shrink,
      y: about.y + (this.pose.y - about.y) * shrink,
      zoom,
    };
  }

  /** Makes a context draw in the pane's own units. */
  enter(context: CanvasRenderingContext2D): void {
    context.setTransform(this.scale, 0, 0, this.scale, this.origin.x, this.origin.y);
  }
}
