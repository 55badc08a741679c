import { html, nothing, type TemplateResult } from "lit";
import { customElement, property } from "lit/decorators.js";
import uPlot from "uplot";
import type { Axis, Pen, Plot } from "../protocol/index.js";
import { TAU } from "../render/canvas.js";
import { numberText } from "../text/text.js";
import { A_COLOR, B_COLOR, endsOf, lineColor, MUTED } from "./axes.js";
import { ChartElement, keyEntry, nearest, worldsKey } from "./chart-element.js";
import { extent } from "./extent.js";
import { freeDrawing } from "./free-drawing.js";
import type { Drawing, Hover } from "./plot.js";

/** One world's pen, as it is drawn. */
interface Trace {
  pen: Pen;
  world: "A" | "B";
  color: string;
  dashed: boolean;
}

interface PlotPoint {
  trace: Trace;
  x: number;
  y: number;
}

function hasBars({ mode }: Pen): boolean {
  return mode === "bars" || mode === "histogram";
}

/** A histogram in bins that the other world's also fits, since counts in unlike bins mislead. */
function inSharedBins(pen: Pen, other?: Pen): Pen {
  if (pen.mode !== "histogram" || other?.mode !== "histogram" || other.x.length === 0) return pen;
  const [narrow, wide] = [pen.barWidth, other.barWidth].sort((one, next) => one - next);
  // Widths are 1, 2 or 5 times a power of ten, so only 2 and 5 have to meet at twice the wider.
  const barWidth = Math.abs(wide / narrow - 2.5) < 1e-6 ? 2 * wide : wide;
  const counts = new Map<number, number>();
  for (const [place, x] of pen.x.entries()) {
    const bin = Math.floor((x + pen.barWidth / 2) / barWidth);
    counts.set(bin, (counts.get(bin) ?? 0) + pen.y[place]);
  }
  const x = Float64Array.from(counts.keys(), (bin) => bin * barWidth);
  return { ...pen, barWidth, x, y: Float64Array.from(counts.values()) };
}

function pointsOf(trace: Trace): PlotPoint[] {
  const points = Array.from(trace.pen.x, (x, place) => ({ trace, x, y: trace.pen.y[place] }));
  return points.filter(({ x, y }) => Number.isFinite(x) && Number.isFinite(y));
}

/** The ends that either world gives an axis, or else those that hold these values. */
function rangeOf(axes: Axis[], values: number[]): number[] {
  const [mins, maxes] = (["min", "max"] as const).map((end) =>
    axes.flatMap((axis) => axis[end] ?? []).filter(Number.isFinite),
  );
  const free = endsOf(...extent([...values, ...mins, ...maxes]), 0.04);
  const ends = [
    mins.length > 0 ? Math.min(...mins) : free[0],
    maxes.length > 0 ? Math.max(...maxes) : free[1],
  ];
  const isUsable = ends[1] - ends[0] > 1e-9 * Math.abs(ends[1]) && ends[1] - ends[0] < 1e300;
  return isUsable ? ends : free;
}

function drawTrace(plot: uPlot, { pen, dashed }: Trace, color: string): void {
  const { ctx, bbox } = plot;
  const pixel = uPlot.pxRatio;
  const across = (x: number): number => plot.valToPos(x, "x", true);
  const up = (y: number): number => plot.valToPos(y, "y", true);
  const path = new Path2D();
  let isDown = false;
  for (const [place, x] of pen.x.entries()) {
    const [left, top] = [across(x), up(pen.y[place])];
    const wasDown = isDown;
    isDown = Number.isFinite(left + top);
    if (!isDown) continue;
    if (hasBars(pen)) {
      path.rect(left, top, across(x + pen.barWidth) - left, up(0) - top);
    } else if (pen.mode === "points") {
      path.moveTo(left + 2 * pixel, top);
      path.arc(left, top, 2 * pixel, 0, TAU);
    } else {
      if (!wasDown) path.moveTo(left, top);
      path.lineTo(left, top);
    }
  }
  ctx.save();
  ctx.beginPath();
  ctx.rect(bbox.left - pixel, bbox.top - pixel, bbox.width + 2 * pixel, bbox.height + 2 * pixel);
  ctx.clip();
  Object.assign(ctx, { strokeStyle: color, fillStyle: color, lineJoin: "round", lineCap: "butt" });
  ctx.lineWidth = (pen.mode === "line" ? 1.6 : 1) * pixel;
  ctx.setLineDash(dashed && pen.mode !== "points" ? [5 * pixel, 3 * pixel] : []);
  ctx.stroke(path);
  ctx.globalAlpha = hasBars(pen) ? 0.28 : 1;
  if (pen.mode !== "line" && !dashed) ctx.fill(path);
  ctx.restore();
}

/** A model's own plot, with B's pens over A's. It fills the height that it is given. */
@customElement("formicary-pen-plot")
export class PenPlot extends ChartElement {
  @property({ attribute: false }) a?: Plot;
  @property({ attribute: false }) b?: Plot;

  #traces: Trace[] = [];
  #points: PlotPoint[] = [];
  #drawing?: Drawing;

  /** A lone pen is told from B's by colour, and several by B's dashes. */
  get #isColoredByWorld(): boolean {
    return this.b !== undefined && Math.max(this.a?.pens.length ?? 0, this.b.pens.length) === 1;
  }

  protected prepare(): number {
    this.#traces = [...this.#tracesOf("A", this.a, this.b), ...this.#tracesOf("B", this.b, this.a)];
    this.#points = this.#traces.flatMap(pointsOf);
    const bars = this.#points.filter(({ trace }) => hasBars(trace.pen));
    const xs = [
      ...this.#points.map(({ x }) => x),
      ...bars.map((bar) => bar.x + bar.trace.pen.barWidth),
    ];
    const ys = this.#points.map(({ y }) => y);
    // Bars stand on zero.
    if (bars.length > 0) ys.push(0);
    const axes = (name: "x" | "y"): Axis[] => [this.a, this.b].flatMap((own) => own?.[name] ?? []);
    const [across, up] = [rangeOf(axes("x"), xs), rangeOf(axes("y"), ys)];
    this.#drawing = freeDrawing(across, up, (plot, resolve) => {
      for (const trace of this.#traces) drawTrace(plot, trace, resolve(trace.color));
    });
    return this.#points.length;
  }

  protected pointNear({ x, y, xScale, yScale }: Hover): number | undefined {
    return nearest(this.#points.length, (place) => {
      const point = this.#points[place];
      return Math.hypot((middleOf(point) - x) * xScale, (point.y - y) * yScale);
    });
  }

  protected override render(): unknown {
    const plot = this.a ?? this.b;
    if (!plot) return nothing;
    const point = this.cursor === undefined ? undefined : this.#points[this.cursor];
    const readout = point && { x: middleOf(point), y: point.y, content: this.#values(plot, point) };
    const [across, up] = [plot.x.label, plot.y.label];
    const foot = html`<p class="muted foot">
      <span>${up && `↑ ${up}`}</span><span>${across && `${across} →`}</span>
    </p>`;
    return html`
      <p><b>${plot.title}</b>${this.#key()}</p>
      <formicary-plot .drawing=${this.#drawing} .readout=${readout}
        .label=${`${plot.title}, a plot of ${this.#points.length} points.`}></formicary-plot>
      ${across || up ? foot : nothing}
    `;
  }

  #tracesOf(world: "A" | "B", plot?: Plot, other?: Plot): Trace[] {
    const byWorld = this.#isColoredByWorld;
    return (plot?.pens ?? []).map((pen, place) => ({
      pen: inSharedBins(pen, other?.pens[place]),
      world,
      color: byWorld ? { A: A_COLOR, B: B_COLOR }[world] : lineColor(pen.color, place),
      dashed: world === "B" && !byWorld,
    }));
  }

  #key(): TemplateResult[] {
    if (this.#isColoredByWorld) return worldsKey();
    const named = this.#traces.filter(({ pen, world }) => pen.label && (world === "A" || !this.a));
    const pens = named.map(({ color, pen }) => keyEntry(color, pen.label));
    return this.b ? [...pens, keyEntry(MUTED, "A"), keyEntry(MUTED, "B", true)] : pens;
  }

  #values(plot: Plot, { trace: { pen, world }, x, y }: PlotPoint): TemplateResult {
    const end = hasBars(pen) ? ` to ${numberText(x + pen.barWidth)}` : "";
    return html`<table>
      <thead><tr><th>${pen.label}${this.b ? ` in ${world}` : ""}</th></tr></thead>
      <tr><th>${plot.x.label ?? "x"}</th><td>${numberText(x)}${end}</td></tr>
      <tr><th>${plot.y.label ?? "y"}</th><td>${numberText(y)}</td></tr>
    </table>`;
  }
}

function middleOf({ trace: { pen }, x }: PlotPoint): number {
  return hasBars(pen) ? x + pen.barWidth / 2 : x;
}

declare global {
  interface HTMLElementTagNameMap {
    "formicary-pen-plot": PenPlot;
  }
}
