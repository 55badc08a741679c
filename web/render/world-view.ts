import { html, LitElement, type PropertyValues, type TemplateResult } from "lit";
import { customElement, property, query } from "lit/decorators.js";
import { styleMap } from "lit/directives/style-map.js";
import type { Inspection, Target, View } from "../protocol/index.js";
import type { Mouse } from "../protocol/netlogo.js";
import { Camera } from "./camera.js";
import type { Context } from "./canvas.js";
import { pngOf, videoOf } from "./capture.js";
import type { Frame } from "./frame.js";
import { inModelCoordinates, outlineOf } from "./lattice.js";
import { crosshair, ring, strokeMark } from "./marks.js";
import type { Painter, PaintTime, Spot } from "./painter.js";
import { loadPainter, painterNamed } from "./painters.js";
import { paneControls } from "./pane-controls.js";
import { type PaneActions, PaneInput, type ToolInHand } from "./pane-input.js";
import { type Box, contains, type Pane, type Point, type Pose, Viewport } from "./viewport.js";
import { worldStyles } from "./world-styles.js";

/** Where a tool is used, and whether that continues a stroke of a brush. */
export interface ToolUse extends Point {
  continues: boolean;
}

const SUMMARY_EVERY_MS = 2000;
/** CSS pixels to a cell that following starts from, at the least. */
const FOLLOWING_SCALE = 18;

/**
 * One world on a canvas, with pan, zoom, picking and tools. It fills the size that it is given,
 * and takes a height that suits the world if it is given none.
 */
@customElement("formicary-world")
export class WorldView extends LitElement {
  static override styles = worldStyles;

  @property({ attribute: false }) frame?: Frame;
  /** While set, the pointer sends `world-tool` in place of `world-pick`. */
  @property({ attribute: false }) tool?: ToolInHand;
  /** While set, and no tool is, a press goes to `world-mouse`, unless Alt or Shift is held. */
  @property({ type: Boolean }) mouse = false;
  /** What to highlight. */
  @property({ attribute: false }) inspection?: Inspection;
  /** Keeps the inspected thing in the middle. Panning ends it, and sends `world-unfollow`. */
  @property({ type: Boolean }) follow = false;
  /** Give A's and B's views one camera, and they move together. */
  @property({ attribute: false }) camera = new Camera();
  /** Its name for a screen reader. */
  @property() label = "";
  /** Lets the plain wheel zoom and one finger pan. Otherwise both scroll the page. */
  @property({ type: Boolean }) immersive = false;

  @query("canvas") private readonly canvas!: HTMLCanvasElement;
  #painter?: Painter;
  #panes: Pane[] = [];
  readonly #controls: { actions: PaneActions; input: PaneInput }[] = [];
  #size = { width: 0, height: 0 };
  #scheduled = 0;
  #wasFollowing = false;
  #summary = { text: "", at: Number.NEGATIVE_INFINITY };
  #listening?: AbortController;
  readonly #calm = matchMedia("(prefers-reduced-motion: reduce)");
  readonly #resizes = new ResizeObserver(([{ contentRect }]) => {
    this.#size = { width: contentRect.width, height: contentRect.height };
    // The height may follow the width, and must not change while sizes are being reported.
    requestAnimationFrame(() => this.requestUpdate());
  });

  /** The picture as it is now, without the selection or the cursor. */
  async toPng(): Promise<Blob> {
    const part = await this.#paintedPart();
    this.#draw(true);
    this.#schedule();
    return pngOf(this.canvas, part);
  }

  /** A video of the next seconds. Its type is `video/webm`, or `video/mp4` in Safari. */
  async record(seconds: number): Promise<Blob> {
    const part = await this.#paintedPart();
    return videoOf(this.canvas, part, seconds);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#resizes.observe(this);
    this.#listen();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#resizes.disconnect();
    this.#listening?.abort();
    cancelAnimationFrame(this.#scheduled);
    this.#scheduled = 0;
  }

  protected override async scheduleUpdate(): Promise<void> {
    const loading = loadPainter(this.frame?.run.declaration.painter);
    if (loading) await loading;
    super.scheduleUpdate();
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    const { frame } = this;
    if (changed.has("camera")) this.#listen();
    if (!frame) {
      this.#panes = [];
      return;
    }
    const last = changed.has("frame") ? changed.get("frame")?.run : frame.run;
    if (!this.#painter || last !== frame.run) {
      this.#painter = painterNamed(frame.run.declaration.painter);
      const kindOf = ({ lattice, declaration }: Frame["run"]) =>
        JSON.stringify([lattice, declaration.name]);
      if (last && kindOf(last) !== kindOf(frame.run)) this.camera.reset();
    }
    const { width, height } = this.#size;
    this.#panes = width > 0 && height > 0 ? this.#painter.layout(frame, width, height) : [];
    if (frame.speed === 0 || performance.now() - this.#summary.at > SUMMARY_EVERY_MS) {
      this.#summary = { text: this.#painter.describe(frame), at: performance.now() };
    }
  }

  protected override render(): TemplateResult {
    const { frame } = this;
    const aspect = frame && this.#painter?.aspect(frame, this.#size.width);
    const choose = (view: View) => this.#send("world-view", view);
    const panes = this.#panes.map((pane, index) => {
      this.#controls[index] ??= this.#controlsOf(index);
      const { actions, input } = this.#controls[index];
      const name = index === 0 ? this.label || pane.label : `${this.label} ${pane.label}`.trim();
      const captions = frame && this.#painter?.captions?.(pane, frame, choose);
      const map = !frame?.run.declaration.painter && frame?.run.map;
      if (!map) return paneControls(name, actions, input, captions);
      void import("./map-overlay.js");
      const overlay = html`<formicary-map-overlay .map=${map} .view=${actions.view()}
        .cursor=${input.byKeyboard ? input.aim : undefined}></formicary-map-overlay>`;
      return paneControls(name, actions, input, overlay);
    });
    return html`
      <div class="strut" style=${styleMap({ aspectRatio: `${aspect ?? 4 / 3}` })}></div>
      <canvas role="img" aria-label=${frame ? this.#summary.text : "No world yet"}></canvas>
      ${panes}
    `;
  }

  protected override updated(): void {
    this.#schedule();
  }

  #listen(): void {
    this.#listening?.abort();
    this.#listening = new AbortController();
    const options = { signal: this.#listening.signal };
    this.camera.addEventListener("change", () => this.requestUpdate(), options);
    // A window that moves to another screen keeps its size and changes its pixel ratio.
    const onRatio = () => {
      this.#listen();
      this.requestUpdate();
    };
    const ratio = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    ratio.addEventListener("change", onRatio, options);
  }

  #send(type: string, detail?: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }

  #viewOf(pane: Pane): Viewport {
    return new Viewport(pane, devicePixelRatio, this.camera.poseOf(pane.name));
  }

  #controlsOf(index: number): { actions: PaneActions; input: PaneInput } {
    const view = () => this.#viewOf(this.#panes[index]);
    const tool = () => (index === 0 ? this.tool : undefined);
    const zoom = (pose?: Pose) => this.camera.move(this.#panes[index].name, pose);
    const pan = (pose?: Pose) => {
      if (this.follow) this.#send("world-unfollow");
      this.follow = false;
      zoom(pose);
    };
    const placeOf = (seen: Point) => {
      const point = (this.frame && this.#painter?.inWorld?.(this.frame, seen)) ?? seen;
      const inside = [seen, point].every((own) => contains(view().pane.bounds, own));
      return { place: inModelCoordinates(point, this.frame?.picture.coordinates), inside };
    };
    let lastInside = { x: 0, y: 0 };
    const point = (at: Point | undefined, down: boolean) => {
      const { place = lastInside, inside = false } = at ? placeOf(at) : {};
      if (inside) lastInside = place;
      this.#send("world-mouse", { ...lastInside, down, inside });
    };
    const takesMouse = () => this.mouse && !tool();
    const act = (point: Point, reach: number, continues = false) => {
      if (tool()) {
        const { place, inside } = placeOf(point);
        if (inside) this.#send("world-tool", { ...place, continues });
        return;
      }
      const target = this.frame && this.#painter?.pick(view(), this.frame, point, reach);
      if (target) this.#send("world-pick", target);
    };
    const isImmersive = () => this.immersive;
    const aimed = () => this.requestUpdate();
    const actions = { view, tool, zoom, pan, act, isImmersive, takesMouse, point, aimed };
    return { actions, input: new PaneInput(actions) };
  }

  /** The canvas without the empty margins around a world. */
  async #paintedPart(): Promise<Box> {
    await this.updateComplete;
    if (this.#panes.length === 0) throw new Error("there is no world on the screen to capture");
    this.#fitCanvas();
    if (this.#panes.length === 1) return this.#viewOf(this.#panes[0]).filled;
    return { left: 0, top: 0, width: this.canvas.width, height: this.canvas.height };
  }

  #schedule(): void {
    if (!this.isConnected) return;
    this.#scheduled ||= requestAnimationFrame(() => {
      this.#scheduled = 0;
      this.#draw(false);
    });
  }

  /** Gives the canvas one pixel for each of the screen's. */
  #fitCanvas(): void {
    for (const side of ["width", "height"] as const) {
      const pixels = Math.max(1, Math.round(this.#size[side] * devicePixelRatio));
      if (this.canvas[side] !== pixels) this.canvas[side] = pixels;
      this.canvas.style[side] = `${pixels / devicePixelRatio}px`;
    }
  }

  #draw(forExport: boolean): void {
    const { frame, canvas, inspection } = this;
    const painter = this.#painter;
    const context = canvas.getContext("2d") as Context;
    this.#fitCanvas();
    context.clearRect(0, 0, canvas.width, canvas.height);
    if (!frame || !painter) return;

    const time: PaintTime = {
      now: performance.now(),
      calm: this.#calm.matches,
      complete: forExport,
    };
    painter.advance?.(frame, time);
    const spot = inspection && painter.locate(frame, inspection);
    if (this.follow && spot) this.#keepInView(spot, time);
    this.#wasFollowing = this.follow && (this.#wasFollowing || spot !== undefined);
    this.#panes.forEach((pane, index) => {
      const view = this.#viewOf(pane);
      const { left, top, width, height } = view.filled;
      context.save();
      context.beginPath();
      context.rect(left, top, width, height);
      context.clip();
      if (painter.paint(context, view, frame, time)) this.#schedule();
      if (!forExport) this.#drawMarks(context, view, index, spot);
      context.restore();
    });
  }

  #drawMarks(context: Context, view: Viewport, index: number, spot?: Spot): void {
    if (spot?.pane === view.pane.name && this.frame) {
      const isCell = this.inspection?.target.kind === "patch" && view.cssScale >= 8;
      const outline = isCell
        ? outlineOf(this.frame.run.lattice, spot)
        : ring(spot, spot.radius + 6 / view.cssScale);
      strokeMark(context, view, outline, "#ffe9a8");
    }
    const { actions, input } = this.#controls[index];
    const radius = actions.tool()?.radius;
    if (!input.aim) return;
    if (radius !== undefined) {
      strokeMark(context, view, ring(input.aim, Math.max(radius, 0.5)), "#fff");
    }
    if (input.byKeyboard) strokeMark(context, view, crosshair(input.aim, view), "#fff");
  }

  #keepInView(spot: Spot, { calm }: PaintTime): void {
    const pane = this.#panes.find(({ name }) => name === spot.pane);
    if (!pane) return;
    const { pose, cssScale, seen } = this.#viewOf(pane);
    const zoom = pose.zoom * (this.#wasFollowing ? 1 : Math.max(1, FOLLOWING_SCALE / cssScale));
    const away = Math.hypot((spot.x - pose.x) / seen.width, (spot.y - pose.y) / seen.height);
    // Gliding hides a walker's jitter. With reduced motion the view holds still, then jumps.
    const glide = calm ? 0 : 0.15;
    const share = !this.#wasFollowing || away > 0.4 ? 1 : glide;
    const wanted = {
      x: pose.x + (spot.x - pose.x) * share,
      y: pose.y + (spot.y - pose.y) * share,
      zoom,
    };
    const next = new Viewport(pane, devicePixelRatio, wanted).pose;
    const pixels = Math.hypot(next.x - pose.x, next.y - pose.y) * cssScale;
    if (pixels > 0.2 || next.zoom !== pose.zoom) this.camera.move(pane.name, next);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "formicary-world": WorldView;
  }
  interface HTMLElementEventMap {
    /** In the model's own coordinates. Once the mouse has left, they are where it last was. */
    "world-mouse": CustomEvent<Mouse>;
    "world-pick": CustomEvent<Target>;
    "world-tool": CustomEvent<ToolUse>;
    "world-view": CustomEvent<View>;
    "world-unfollow": CustomEvent<undefined>;
  }
}
