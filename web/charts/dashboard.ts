/** The cards of a model's own plots, readouts and output. Only a model with some downloads this. */

import { css, html, LitElement, nothing, type TemplateResult } from "lit";
import { property } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import type { Dashboard, Readout } from "../protocol/index.js";
import { keepToEnd } from "./keep-to-end.js";
import "./pen-plot.js";
import { chartStyles } from "./styles.js";

const textStyles = css`
  .scroll { flex: 1; min-height: 0; margin: 0.3em 0 0; overflow: auto; scrollbar-width: thin; }
  pre { font: 12px / 1.45 ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere; }
  table { width: 100%; border-collapse: collapse; font-size: 13px; }
  th, td { padding: 0.15em 0.6em 0.15em 0; text-align: left; vertical-align: baseline; }
  th { color: var(--formicary-muted, #675e52); font-weight: 400; }
  td { font-weight: 600; overflow-wrap: anywhere; }
`;

/** Captioned texts, with B's beside A's. */
class Readouts extends LitElement {
  static override styles = [chartStyles, textStyles];

  @property({ attribute: false }) a: Readout[] = [];
  @property({ attribute: false }) b?: Readout[];

  protected override render(): TemplateResult {
    const { a, b } = this;
    const head = html`<thead><tr><td></td><th scope="col">A</th><th scope="col">B</th></tr></thead>`;
    const row = ({ label, text }: Readout, place: number): TemplateResult => html`<tr>
      <th scope="row">${label}</th><td>${text}</td>${b && html`<td>${b[place]?.text}</td>`}
    </tr>`;
    return html`<div class="scroll" tabindex="0" role="group" aria-label="Readouts">
      <table>${b ? head : nothing}<tbody>${a.map(row)}</tbody></table>
    </div>`;
  }
}

customElements.define("formicary-readouts", Readouts);

/** What a model has printed. */
class Output extends LitElement {
  static override styles = [chartStyles, textStyles];

  @property() heading = "";
  @property() text = "";

  protected override render(): TemplateResult {
    return html`<p><b>${this.heading}</b></p>
      <pre class="scroll" tabindex="0" role="group" aria-label=${this.heading}
        ${keepToEnd()}>${this.text}</pre>`;
  }
}

customElements.define("formicary-output", Output);

function outputCard(heading: string, text?: string): unknown {
  if (typeof text !== "string") return nothing;
  return html`<formicary-output .heading=${heading} .text=${text}></formicary-output>`;
}

/** A card for each plot, one for the readouts, and one for each world's output. */
export function dashboardCards(a: Dashboard, b?: Dashboard): TemplateResult {
  const titles = new Set([...a.plots, ...(b?.plots ?? [])].map(({ title }) => title));
  const plot = (title: string): TemplateResult => {
    const [ofA, ofB] = [a, b].map((own) => own?.plots.find((found) => found.title === title));
    return html`<formicary-pen-plot .a=${ofA} .b=${ofB}></formicary-pen-plot>`;
  };
  const readouts = html`<formicary-readouts .a=${a.readouts} .b=${b?.readouts}></formicary-readouts>`;
  return html`
    ${repeat(titles, (title) => title, plot)}
    ${a.readouts.length > 0 ? readouts : nothing}
    ${outputCard(b ? "Output of A" : "Output", a.output)} ${outputCard("Output of B", b?.output)}
  `;
}
