import { html, nothing, type TemplateResult } from "lit";
import { customElement, property } from "lit/decorators.js";
import uPlot from "uplot";
import type { Measure, Observed } from "../protocol/index.js";
import { TAU } from "../render/canvas.js";
import { captionOf, captionWithUnit, numberText } from "../text/text.js";
import { A_COLOR, B_COLOR, endsOf } from "./axes.js";
import { ChartElement, nearest, worldsKey } from "./chart-element.js";
import { extent } from "./extent.js";
import { freeDrawing } from "./free-drawing.js";
import type { Drawing, Hover } from "./plot.js";
import { valuesOf } from "./table.js";

interface State {
  world: string;
  tick: number;
  x: number;
  y: number;
}

/** A path fades into the past in this many steps. */
const SHADES = 12;

function drawPath(plot: uPlot, states: State[], color: string): void {
  const { ctx } = plot;
  const points = states.map(({ x, y }) => [
    plot.valToPos(x, "x", true),
    plot.valToPos(y, "y", true),
  ]);
  if (points.length === 0) return;
  const stretch = Math.ceil(points.length / SHADES);
  ctx.save();
  Object.assign(ctx, {
    strokeStyle: color,
    fillStyle: color,
    lineWidth: 1.5 * uPlot.pxRatio,
    lineJoin: "round",
  });
  for (let start = 0; start < points.length; start += stretch) {
    ctx.globalAlpha = 0.25 + (0.75 * Math.min(start + stretch, points.length)) / points.length;
    ctx.beginPath();
    for (const [x, y] of points.slice(start, start + stretch + 1)) ctx.lineTo(x, y);
    ctx.stroke();
  }
  const [x, y] = points[points.length - 1];
  ctx.beginPath();
  ctx.arc(x, y, 3.5 * uPlot.pxRatio, 0, TAU);
  ctx.fill();
  ctx.restore();
}

/** One measure against another. The path fades into the past, and a dot marks the present. */
@customElement("formicary-phase-plot")
export class PhasePlot extends ChartElement {
  /** The measure that runs across. */
  @property({ attribute: false }) x?: Measure;
  /** The measure that runs up. */
  @property({ attribute: false }) y?: Measure;
  /** A picture's `chart`, which must hold both measures. */
  @property({ attribute: false }) a?: Observed;
  @property({ attribute: false }) b?: Observed;

  #states: State[] = [];
  #drawing?: Drawing;

  protected prepare(): number {
    this.#states = [...this.#statesOf("B", this.b), ...this.#statesOf("A", this.a)];
    const endsAlong = (axis: "x" | "y"): number[] =>
      endsOf(...extent(this.#states.map((state) => state[axis])), 0.06);
    const statesIn = (name: string): State[] => this.#states.filter(({ world }) => world === name);
    this.#drawing = freeDrawing(endsAlong("x"), endsAlong("y"), (plot, resolve) => {
      drawPath(plot, statesIn("B"), resolve(B_COLOR));
      drawPath(plot, statesIn("A"), resolve(A_COLOR));
    });
    return this.#states.length;
  }

  protected pointNear({ x, y, xScale, yScale }: Hover): number | undefined {
    const states = this.#states;
    return nearest(states.length, (at) =>
      Math.hypot((states[at].x - x) * xScale, (states[at].y - y) * yScale),
    );
  }

  protected override render(): TemplateResult | typeof nothing {
    const { x, y, cursor } = this;
    if (!x || !y) return nothing;
    const heading = this.heading || `${captionOf(y)} against ${captionOf(x)}`;
    const state = cursor === undefined ? undefined : this.#states[cursor];
    const [across, up] = [x, y].map(captionWithUnit);
    const where = this.b ? ` in ${state?.world}` : "";
    const readout = state && {
      ...state,
      content: html`<table>
        <thead><tr><th>Tick ${numberText(state.tick)}${where}</th></tr></thead>
        <tr><th>${across}</th><td>${numberText(state.x)}</td></tr>
        <tr><th>${up}</th><td>${numberText(state.y)}</td></tr>
      </table>`,
    };
    const now = this.#states.at(-1);
    const summary = `${heading}, now at ${numberText(now?.y)} against ${numberText(now?.x)}.`;
    return html`
      <p><b>${heading}</b>${this.b ? worldsKey() : nothing}</p>
      <formicary-plot .drawing=${this.#drawing} .readout=${readout}
        .label=${summary}></formicary-plot>
      <p class="muted foot"><span>↑ ${up}</span><span>${across} →</span></p>
    `;
  }

  #statesOf(world: string, observed?: Observed): State[] {
    const [across, up] = [this.x, this.y].map(
      (measure) => measure && valuesOf(observed, measure.name),
    );
    if (!observed || !across || !up) return [];
    const states = Array.from(observed.ticks, (tick, at) => ({
      world,
      tick,
      x: across[at],
      y: up[at],
    }));
    return states.filter(({ x, y }) => Number.isFinite(x) && Number.isFinite(y));
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "formicary-phase-plot": PhasePlot;
  }
}
