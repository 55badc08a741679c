/** What `<formicary-sim>` looks like. */

import { css, html, nothing, type TemplateResult } from "lit";
import type { LiveRun } from "../live/live-run.js";
import type { Failure } from "../protocol/index.js";
import { failureText } from "../text/text.js";
import { banner, bannerStyles } from "../ui/alerts.js";
import "../ui/measures.js";
import "../ui/params.js";
import { clearOnEscape, singleClicks, toggleOnSpace } from "../ui/shortcuts.js";
import "../ui/stage.js";
import { sentence, titleOf } from "../text/text.js";
import { controls, theme } from "../ui/theme.js";
import "../ui/tools.js";
import "../ui/transport.js";
import type { Parts } from "./attributes.js";
import "./undo.js";

export const simStyles = [
  theme,
  controls,
  bannerStyles,
  css`
    :host { display: block; min-width: min(18em, 100%); text-align: start; }
    :host([hidden]) { display: none; }
    .card {
      display: flex;
      flex-direction: column;
      gap: 0.7em;
      height: 100%;
      padding: 0.8em;
      overflow: auto;
      container-type: inline-size;
      border: 1px solid var(--formicary-border);
      border-radius: calc(1.5 * var(--formicary-radius));
      background: var(--formicary-surface);
    }
    .card > * { flex: none; }
    .card > formicary-stage { flex: 1 1 auto; min-height: 24em; }
    /* A narrow stage takes its own height, up to that of the screen, and the card may scroll. */
    @container (max-width: 34em) {
      .card > formicary-stage { flex: none; min-height: 0; max-height: max(20em, 88vh); }
    }
    .title { font-size: 1.15em; font-weight: 600; overflow-wrap: anywhere; }
    .waiting { display: grid; place-items: center; min-height: 12em; }
    .card > .banner { margin: 0; box-shadow: none; }
  `,
];

function card(
  content: unknown,
  name = "Simulation",
  onKey?: (event: KeyboardEvent) => void,
): TemplateResult {
  return html`<div class="card" part="card" role="group" aria-label=${name}
    @click=${singleClicks} @keydown=${onKey}>${content}</div>`;
}

/** `loop` is where the model is stuck, if that is known. */
export function waitingView(loop?: Failure): TemplateResult {
  if (loop) return card(banner("news", `The model is still starting.\n${failureText(loop)}`));
  return card(html`<p class="waiting muted" role="status">Loading the model…</p>`);
}

export function failureView(failure: Failure): TemplateResult {
  return card(banner("bad", `The model could not start: ${failureText(failure)}`));
}

function unlessEmpty(names: string[], view: TemplateResult): unknown {
  return names.length > 0 ? view : nothing;
}

/** Whether there are measures to chart, or plots of the model's own to show. */
export function hasCharts({ status }: LiveRun, { charts, controls }: Parts): boolean {
  return charts.length > 0 || (controls.includes("plots") && status?.dashboard !== undefined);
}

/** What the element adds to a run and its parts. */
interface Additions {
  /** B's caption. */
  treatment: string;
  /** What is wrong with the attributes as they now are. */
  mistake?: Failure;
  lesson?: TemplateResult;
}

export function runView(run: LiveRun, parts: Parts, additions: Additions): TemplateResult {
  const { treatment, mistake, lesson } = additions;
  const { inputs, tools, measures, charts } = parts;
  const shows = (control: string): boolean => parts.controls.includes(control);
  const canBeRestarted = shows("buttons") || inputs.length > 0;
  const title = run.declaration ? sentence(titleOf(run.declaration)) : "";
  const transport = html`<formicary-transport .run=${run}
    ?hide-speed=${!shows("speed")} ?hide-seed=${!shows("seed")}></formicary-transport>`;
  const params = html`<formicary-params .run=${run} .names=${inputs}></formicary-params>`;
  const toolbox = html`<formicary-tools .run=${run} .kinds=${tools}></formicary-tools>`;
  const numbers = html`<formicary-measures .run=${run} .names=${measures}></formicary-measures>`;
  const plots = html`<formicary-charts .run=${run} .names=${charts}
    ?hide-dashboard=${!shows("plots")}></formicary-charts>`;
  const alerts = html`<formicary-alerts .run=${run}></formicary-alerts>
    ${canBeRestarted ? html`<formicary-undo .run=${run}></formicary-undo>` : nothing}`;
  const stage = html`<formicary-stage part="world" .run=${run} .treatment=${treatment}
    ?hide-legend=${!shows("legend")}>${alerts}</formicary-stage>`;
  const widgets = html`<formicary-netlogo-interface scrolls part="world" .run=${run}
    .treatment=${treatment}>${alerts}</formicary-netlogo-interface>`;
  const content = html`
    ${mistake ? banner("bad", failureText(mistake)) : nothing}
    ${shows("title") ? html`<p class="title" part="title">${title}</p>` : nothing}
    ${shows("widgets") ? widgets : stage}
    ${shows("buttons") ? transport : nothing}
    ${lesson ?? nothing}
    ${unlessEmpty(inputs, params)} ${unlessEmpty(tools, toolbox)}
    ${unlessEmpty(measures, numbers)} ${hasCharts(run, parts) ? plots : nothing}
  `;
  const onKey = (event: KeyboardEvent): void => {
    if (shows("buttons")) toggleOnSpace(event, run);
    clearOnEscape(event, run);
  };
  return card(content, title, onKey);
}
