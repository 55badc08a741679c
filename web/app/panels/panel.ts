import { css, html, nothing, type TemplateResult } from "lit";
import { property } from "lit/decorators.js";
import type { LiveRun } from "../../live/live-run.js";
import { controlOf } from "../../ui/events.js";
import { RunElement } from "../../ui/run-element.js";
import { controls } from "../../ui/theme.js";
import { toolChoiceOf } from "../../ui/tool-choice.js";
import type { Studio } from "../studio.js";

export const panelStyles = [
  controls,
  css`
    :host {
      display: grid;
      grid-template-columns: minmax(0, 1fr);
      gap: 1.1em;
      align-content: start;
    }
    h2 { font-size: 1.25em; line-height: 1.25; overflow-wrap: anywhere; }
    p, li { overflow-wrap: anywhere; }
    section { padding-top: 1em; border-top: 1px solid var(--formicary-border); }
    .line { display: flex; align-items: center; justify-content: space-between; gap: 0.7em; }
    .line input[type="number"] { width: 7em; text-align: right; }
    .line select { max-width: 62%; }
    .check { display: flex; align-items: center; gap: 0.6em; min-height: 1.8em; }
    .well {
      padding: 0.8em;
      border-radius: var(--formicary-radius);
      background: var(--formicary-background);
    }
    .plain { padding: 0; list-style: none; }
    fieldset { min-width: 0; margin: 0; padding: 0; border: 0; }
    legend { padding: 0 0 0.4em; }
  `,
];

/** One page of the side panel, about the open run. */
export class Panel extends RunElement {
  @property({ attribute: false }) studio!: Studio;

  static override styles = panelStyles;
}

/** The two buttons that say whether a change goes to both worlds. */
export function branchButtons(run: LiveRun): TemplateResult {
  const choice = toolChoiceOf(run);
  const option = (onlyB: boolean, text: string): TemplateResult =>
    html`<button aria-pressed=${choice.onlyB === onlyB} @click=${() => choice.change({ onlyB })}>
      ${text}
    </button>`;
  return html`${option(false, "Both")} ${option(true, "B only")}`;
}

/** With a B, those buttons in a row of their own. */
export function branchChoice(run: LiveRun): unknown {
  if (!run.b) return nothing;
  return html`<div class="row well" role="group" aria-label="Changes go to">
    Changes go to ${branchButtons(run)}
  </div>`;
}

/** A labelled whole number in a form. */
export function wholeField(
  label: string,
  name: string,
  { value, min, max }: { value: number; min: number; max: number },
): TemplateResult {
  return html`<label class="line">
    ${label}<input type="number" name=${name} required min=${min} max=${max} value=${value} />
  </label>`;
}

/** A handler that gives a valid form's numbers by name. */
export function onNumbers(take: (numbers: Record<string, number>) => void): (event: Event) => void {
  return (event) => {
    event.preventDefault();
    const inputs = [...(event.target as HTMLFormElement).querySelectorAll("input")];
    take(Object.fromEntries(inputs.map((input) => [input.name, input.valueAsNumber])));
  };
}

/** A labelled choice among options, each a value and its caption. */
export function choiceField(
  label: string,
  options: [string, string][],
  chosen: string,
  choose: (value: string) => void,
): TemplateResult {
  const option = ([value, caption]: [string, string]): TemplateResult =>
    html`<option value=${value} .selected=${value === chosen}>${caption}</option>`;
  return html`<label class="line">
    ${label}
    <select aria-label=${label} @change=${(event: Event) => choose(controlOf(event).value)}>
      ${options.map(option)}
    </select>
  </label>`;
}
