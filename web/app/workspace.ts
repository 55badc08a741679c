import { css, html, nothing, type TemplateResult } from "lit";
import { property, query, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { ChartLine } from "lucide";
import type { LiveRun } from "../live/live-run.js";
import "../ui/charts.js";
import type { ChartSubject, Charts } from "../ui/charts.js";
import { icon } from "../ui/icon.js";
import type { NetLogoInterface } from "../ui/netlogo/interface.js";
import { reveal } from "../ui/reveal.js";
import "../ui/stage.js";
import { leadingNames, plottedNames } from "../text/text.js";
import type { Stage } from "../ui/stage.js";
import { controls } from "../ui/theme.js";
import "./banners.js";
import { treatmentText } from "./log-text.js";
import "./readout.js";
import type { Session } from "./session.js";
import { StudioElement } from "./studio-element.js";

/** About how many pixels the charts take from the world, beside it and beneath it. */
const CHARTS_WIDTH = 350;
const CHARTS_HEIGHT = 180;
const MOST_FORECAST_CHARTS = 4;

/** A NetLogo model charts no measures by itself, so a forecast shows its first few. */
function forecastNames({ declaration }: LiveRun): string[] {
  return declaration ? leadingNames(declaration).slice(0, MOST_FORECAST_CHARTS) : [];
}

/** The worlds and their charts, which go wherever they leave the worlds larger. */
export class Workspace extends StudioElement {
  /** Whether it is in a column that scrolls, as on a phone. */
  @property({ type: Boolean, reflect: true }) scrolling = false;
  /** Whether a panel has taken much of a small screen. */
  @property({ type: Boolean, reflect: true }) compact = false;

  @query("formicary-stage") private readonly ownStage?: Stage;
  @query("formicary-netlogo-interface") private readonly widgets?: NetLogoInterface;
  @state() private netLogo?: typeof import("./netlogo/workbench.js");
  @query("formicary-charts") private readonly charts?: Charts;
  @state() private showsCharts = true;
  @state() private room = { width: 0, height: 0 };
  readonly #resizes = new ResizeObserver(([{ contentRect }]) => {
    this.room = contentRect;
  });
  /** What had been asked of the charts at the last render, and of which run. */
  #asked?: { run?: LiveRun; measures: string[] } & Record<
    "phase" | "histogram" | "forecast",
    unknown
  >;

  static override styles = [
    controls,
    css`
      :host, .parts {
        display: flex;
        flex: 1;
        flex-direction: column;
        gap: 0.5em;
        min-width: 0;
        min-height: 0;
      }
      .parts.beside { flex-direction: row; }
      formicary-stage { flex: 1; min-width: 0; min-height: 0; }
      formicary-charts { flex: none; }
      button { min-height: 2em; margin-left: auto; flex: none; color: var(--formicary-muted); }
      formicary-netlogo-interface:not([scrolls]) { flex: 1; min-height: 0; }
      formicary-netlogo-interface { container-type: inline-size; }
      button[slot="bar"] { flex: 0 1 auto; min-width: 2.3em; max-width: 45%; margin: 0; padding-inline: 0.5em; font-weight: 400; }
      .steering { flex: none; flex-wrap: nowrap; gap: 0.3em; }
      .steering button { margin: 0; }
      .steering [aria-pressed="true"] { color: var(--formicary-accent); }
      .spare { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
      @container (max-width: 44em) { .spare { position: absolute; width: 1px; clip-path: inset(50%); } }
      :host([scrolling]) :is(.parts, formicary-stage) { flex: none; }
      /* The whole stage fits the screen, so that nothing on it needs a swipe over the world. */
      :host([scrolling]) formicary-stage { max-height: max(12em, 100cqh - var(--readout, 2em)); }
      :host([scrolling]) formicary-banners {
        position: fixed;
        inset: 2.7em 0.5em auto;
        max-height: max(9em, 100cqh);
        overflow: auto;
      }
      @container (max-height: 24em) {
        :host([compact]) formicary-readout { display: none; }
        :host([compact]) formicary-stage { --readout: 0px; }
      }
    `,
  ];

  get stage(): Stage | undefined {
    return this.widgets?.stage ?? this.ownStage;
  }

  protected override firstUpdated(): void {
    this.#resizes.observe(this);
  }

  /** Brings into view the chart, histogram, phase plot or forecast that has just been asked for. */
  protected override willUpdate(): void {
    const { run, view, forecast } = this.studio.session ?? {};
    const { charted, phase, histogram } = view ?? {};
    const last = this.#asked;
    if (run?.layout && run !== last?.run) this.studio.attempt(this.#loadNetLogo());
    const measures = charted ?? plottedNames(run?.declaration);
    this.#asked = { run, measures, phase, histogram, forecast };
    if (!last || run !== last.run) return;
    const measure = measures.find((name) => !last.measures.includes(name));
    if (measure) void this.#showCharts({ measure });
    else if (histogram && histogram !== last.histogram) void this.#showCharts("histogram");
    else if (phase && phase !== last.phase) void this.#showCharts("phase-plot");
    else if (forecast && forecast !== last.forecast) void this.#showCharts();
  }

  protected override render(): unknown {
    const { studio, showsCharts } = this;
    if (!studio.session) return nothing;
    const { run, view } = studio.session;
    if (run.layout) return this.#workbench(studio.session);
    const isBeside = !this.scrolling && this.#fitsBetterBeside(run);
    const treatment = treatmentText(run) || "No treatment";
    const hasCharts = Boolean(run.declaration?.measures.length || run.status?.dashboard);
    return html`<formicary-readout .run=${run} .charted=${view.charted}></formicary-readout>
    <div class="parts ${isBeside ? "beside" : ""}">
      <formicary-stage .run=${run} .immersive=${!this.scrolling} .compact=${this.compact}
        .treatment=${treatment}>
        <formicary-banners .studio=${studio}></formicary-banners>
        ${hasCharts ? this.#chartsButton() : nothing}
      </formicary-stage>
      ${showsCharts ? keyed(run, this.#charts(studio.session, isBeside)) : nothing}
    </div>`;
  }

  async #loadNetLogo(): Promise<void> {
    this.netLogo = await import("./netlogo/workbench.js");
  }

  /** A NetLogo model's plots and monitors are among its widgets. */
  #workbench(session: Session): unknown {
    const { run } = session;
    const widgets = this.netLogo?.workbench(this.studio, run, this.scrolling);
    return keyed(run, html`${widgets}${this.#charts(session, false)}`);
  }

  /** In a column that scrolls, the charts take nothing from the world and only need finding. */
  #chartsButton(): TemplateResult {
    const hides = this.showsCharts && !this.scrolling;
    const press = (): void => {
      if (hides) this.showsCharts = false;
      else void this.#showCharts();
    };
    return html`<button slot="key" class="quiet" @click=${press}>
      ${icon(ChartLine)}${hides ? "Hide charts" : "Show charts"}
    </button>`;
  }

  async #showCharts(subject?: ChartSubject): Promise<void> {
    this.showsCharts = true;
    await this.updateComplete;
    await this.charts?.updateComplete;
    reveal(subject ? this.charts?.cardOf(subject) : this.charts);
  }

  #charts({ run, forecast, view }: Session, isBeside: boolean): TemplateResult {
    return html`<formicary-charts .run=${run} .layout=${isBeside ? "column" : "strip"}
      .names=${view.charted ?? (run.layout && forecast && forecastNames(run))} .phase=${view.phase}
      .hideDashboard=${run.layout !== undefined}
      .forecast=${forecast?.outdated ? undefined : forecast?.result}></formicary-charts>`;
  }

  #fitsBetterBeside({ info, b }: LiveRun): boolean {
    // A model's own painter may draw more than its lattice, so it gets the whole width.
    if (!info || info.declaration.painter) return false;
    const { width, height } = this.room;
    const aspect = ((b ? 2 : 1) * info.lattice.cols) / info.lattice.rows;
    const widthIfBeside = Math.min(width - CHARTS_WIDTH, height * aspect);
    return widthIfBeside > Math.min(width, (height - CHARTS_HEIGHT) * aspect);
  }
}

customElements.define("formicary-workspace", Workspace);
