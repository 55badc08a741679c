/** Turns the mouse, fingers and keys on one pane into pans, zooms, picks and strokes. */

import type { Pointer } from "../protocol/index.js";
import { clamp, contains, middleOf, type Point, type Pose, type Viewport } from "./viewport.js";

/** A tool that is aimed at the world. */
export interface ToolInHand {
  pointer: Pointer;
  radius?: number;
}

/** What input can ask of its pane. */
export interface PaneActions {
  view(): Viewport;
  tool(): ToolInHand | undefined;
  /** Whether the plain wheel and one finger belong to the pane rather than to the page. */
  isImmersive(): boolean;
  /** Pans to a pose, or goes home. */
  pan(pose?: Pose): void;
  zoom(pose: Pose): void;
  /** Picks, or uses the tool. `reach` is how far the aim may be off. */
  act(point: Point, reach: number, continues?: boolean): void;
  /** Whether the model reads the mouse, so that a press is for it and neither picks nor pans. */
  takesMouse(): boolean;
  /** The mouse or the keyboard's cursor has moved, left, or been pressed or released. */
  point(point: Point | undefined, down: boolean): void;
  /** The aim has moved. */
  aimed(): void;
}

export const ZOOM_STEP = 1.6;
/** In CSS pixels: how far a press may slip and still be a click, and how far a click may miss. */
const SLIP = 5;
const MOUSE_REACH = 8;
const FINGER_REACH = 18;
const CURSOR_STEP = 12;
const PAN_STEP = 60;
const ARROWS: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

function distance(from: Point, to: Point): number {
  return Math.hypot(to.x - from.x, to.y - from.y);
}

function between(from: Point, to: Point, share: number): Point {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

function placeOf(event: MouseEvent): Point {
  const { left, top } = (event.currentTarget as Element).getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

export class PaneInput {
  /** Where the mouse or the keyboard's cursor is, in the pane's units. */
  aim?: Point;
  byKeyboard = false;
  readonly #pane: PaneActions;
  /** The last place of each pointer that is down. */
  readonly #pressed = new Map<number, Point>();
  #gesture: "click" | "pan" | "stroke" = "click";
  /** Whether the button of the model's mouse is down. */
  #isHeld = false;
  #lastDab: Point = { x: 0, y: 0 };

  constructor(pane: PaneActions) {
    this.#pane = pane;
  }

  readonly onPointerDown = (event: PointerEvent): void => {
    if (event.button > 1) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    this.#pressed.set(event.pointerId, placeOf(event));
    const onlyPans = this.#pressed.size > 1 || event.button === 1 || event.shiftKey;
    this.#gesture = onlyPans ? "pan" : "click";
    if (!this.#pane.takesMouse()) return;
    this.#isHeld = !onlyPans && !event.altKey;
    this.#aimAt(this.#pane.view().pointAt(placeOf(event)), false);
  };

  readonly onPointerMove = (event: PointerEvent): void => {
    const place = placeOf(event);
    const last = this.#pressed.get(event.pointerId);
    if (last && !this.#isHeld && (this.#gesture !== "click" || distance(last, place) > SLIP)) {
      this.#drag(event, last, place);
      this.#pressed.set(event.pointerId, place);
    }
    this.#aimAt(this.#pane.view().pointAt(place), false);
  };

  readonly onPointerUp = (event: PointerEvent): void => {
    const wasPressed = this.#pressed.delete(event.pointerId);
    const wasHeld = this.#release();
    const isClick = wasPressed && event.type !== "pointercancel" && this.#gesture === "click";
    if (wasHeld || !isClick) return;
    const view = this.#pane.view();
    const reach = event.pointerType === "touch" ? FINGER_REACH : MOUSE_REACH;
    this.#pane.act(view.pointAt(placeOf(event)), reach / view.cssScale);
  };

  /** Losing focus ends the keyboard's aim, and the pointer's leaving ends the pointer's. */
  readonly onLeave = (event: Event): void => {
    if (this.byKeyboard !== (event.type === "blur")) return;
    this.#release();
    this.#aimAt(undefined, false);
  };

  /** Two fingers belong to the pane even where one scrolls the page. */
  readonly onTouchMove = {
    passive: false,
    handleEvent: (event: TouchEvent): void => {
      if (event.targetTouches.length > 1 && event.cancelable) event.preventDefault();
    },
  };

  readonly onWheel = {
    passive: false,
    handleEvent: (event: WheelEvent): void => {
      if (!(event.ctrlKey || event.metaKey || this.#pane.isImmersive())) return;
      event.preventDefault();
      const pixels = event.deltaMode === event.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
      // A trackpad's pinch comes as small turns of the wheel with Control held.
      const doublings = clamp(-pixels / (event.ctrlKey ? 80 : 300), -0.5, 0.5);
      const view = this.#pane.view();
      this.#pane.zoom(view.zoomed(2 ** doublings, view.pointAt(placeOf(event))));
    },
  };

  readonly onKeyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const view = this.#pane.view();
    const cursor = this.#cursorIn(view);
    const arrow = ARROWS[event.key];
    if (arrow && event.shiftKey) {
      this.#pane.pan(view.dragged(-arrow.x * PAN_STEP, -arrow.y * PAN_STEP));
    } else if (arrow) {
      this.#moveCursor(view, cursor, arrow);
    } else if (event.key === "+" || event.key === "=") {
      this.#pane.zoom(view.zoomed(ZOOM_STEP, cursor));
    } else if (event.key === "-") {
      this.#pane.zoom(view.zoomed(1 / ZOOM_STEP, cursor));
    } else if (event.key === "0" || event.key === "Home") {
      this.#pane.pan();
    } else if (event.key === "Enter") {
      this.#isHeld = this.#pane.takesMouse() && !event.shiftKey;
      this.#aimAt(cursor, true);
      if (!this.#isHeld) this.#pane.act(cursor, MOUSE_REACH / view.cssScale);
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  };

  readonly onKeyUp = (event: KeyboardEvent): void => {
    if (event.key === "Enter") this.#release();
  };

  readonly onFocus = (event: FocusEvent): void => {
    if (!(event.currentTarget as Element).matches(":focus-visible")) return;
    this.#aimAt(this.#cursorIn(this.#pane.view()), true);
  };

  /** Lets go of the model's mouse, and says whether it was held. */
  #release(): boolean {
    const wasHeld = this.#isHeld;
    this.#isHeld = false;
    if (wasHeld) this.#pane.point(this.aim, false);
    return wasHeld;
  }

  #aimAt(point: Point | undefined, byKeyboard: boolean): void {
    const wasShown = this.byKeyboard;
    this.aim = point;
    this.byKeyboard = byKeyboard;
    this.#pane.point(point, this.#isHeld);
    if (wasShown || byKeyboard || this.#pane.tool()) this.#pane.aimed();
  }

  /** The keyboard's cursor, which starts in the middle of the cell in the middle of the pane. */
  #cursorIn({ seen }: Viewport): Point {
    if (this.byKeyboard && this.aim && contains(seen, this.aim)) return this.aim;
    const { x, y } = middleOf(seen);
    return { x: Math.floor(x) + 0.5, y: Math.floor(y) + 0.5 };
  }

  #moveCursor(view: Viewport, from: Point, arrow: Point): void {
    const { left, top, width, height } = view.pane.bounds;
    const step = Math.max(1, Math.floor(CURSOR_STEP / view.cssScale));
    const x = clamp(from.x + arrow.x * step, left + 0.5, left + width - 0.5);
    const y = clamp(from.y + arrow.y * step, top + 0.5, top + height - 0.5);
    if (!contains(view.seen, { x: x + arrow.x * step, y: y + arrow.y * step })) {
      const pixels = step * view.cssScale;
      this.#pane.pan(view.dragged(-arrow.x * pixels, -arrow.y * pixels));
    }
    this.#aimAt({ x, y }, true);
  }

  #drag(event: PointerEvent, from: Point, to: Point): void {
    const view = this.#pane.view();
    const tool = this.#pane.tool();
    if (this.#gesture === "click") {
      this.#gesture = tool?.pointer === "brush" ? "stroke" : "pan";
      if (this.#gesture === "stroke") this.#dab(view.pointAt(from), false);
    }
    const other = [...this.#pressed].find(([id]) => id !== event.pointerId)?.[1];
    if (this.#gesture === "stroke") {
      this.#strokeTo(view.pointAt(to), Math.max(0.7 * (tool?.radius ?? 0), 0.7, 2 / view.cssScale));
    } else if (other) {
      const spread = distance(other, to) / Math.max(1, distance(other, from));
      this.#pane.zoom(view.zoomed(spread, view.pointAt(between(other, from, 0.5))));
      this.#pane.pan(this.#pane.view().dragged((to.x - from.x) / 2, (to.y - from.y) / 2));
    } else if (event.pointerType !== "touch" || this.#pane.isImmersive()) {
      this.#pane.pan(view.dragged(to.x - from.x, to.y - from.y));
    }
  }

  /** Dabs at even spacing, so that a quick stroke leaves no gaps. */
  #strokeTo(point: Point, spacing: number): void {
    for (let gap = distance(this.#lastDab, point); gap >= spacing; gap -= spacing) {
      this.#dab(between(this.#lastDab, point, spacing / gap), true);
    }
  }

  #dab(point: Point, continues: boolean): void {
    this.#lastDab = point;
    this.#pane.act(point, 0, continues);
  }
}
