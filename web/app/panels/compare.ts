import { html, nothing, type TemplateResult } from "lit";
import { state } from "lit/decorators.js";
import { GitFork, Trash2 } from "lucide";
import type {
  Declaration,
  Input,
  Intervention,
  RunInfo,
  Tool,
  Value,
} from "../../protocol/index.js";
import "../../ui/field.js";
import { icon } from "../../ui/icon.js";
import { defaultArgs, toolChoiceOf } from "../../ui/tool-choice.js";
import "../../ui/measures.js";
import { captionOf, grouped, numberText, plottedNames } from "../../text/text.js";
import { controlOf } from "../../ui/events.js";
import { argumentFields } from "../../ui/tools.js";
import { forkAt, treatmentAt } from "../log-text.js";
import { interventionList, interventionListStyles } from "./intervention-list.js";
import { Panel, panelStyles } from "./panel.js";

/** What can be chosen as a treatment: a parameter to set, or a tool to use. */
type Treatment = Input | Tool;

/** All that can be done to B without pointing at a place. */
function treatmentsOf(info?: RunInfo): Treatment[] {
  if (!info) return [];
  const { tools, inputs } = info.declaration;
  return [
    ...tools.filter((tool) => !tool.pointer),
    ...inputs.filter((input) => !input.structural),
    ...inputs.filter((input) => info.acts[input.name] === "start"),
  ];
}

/** Whether B must be run again from tick 0 to have it. */
function changesStart(treatment: Treatment): boolean {
  return "structural" in treatment && treatment.structural;
}

function headingOf(treatment: Treatment): string {
  if (changesStart(treatment)) return "A different start";
  const sort = "kind" in treatment ? "Tools" : "Parameters";
  return treatment.group ? `${sort}: ${treatment.group}` : sort;
}

/** Forks B from A with a treatment, and shows how the two differ. */
class ComparePanel extends Panel {
  /** The chosen treatment's place in the list. */
  @state() private chosen = -1;
  /** A tool's arguments, or a parameter's `value`. */
  @state() private args: Record<string, Value> = {};

  static override styles = [...panelStyles, interventionListStyles];

  protected override render(): unknown {
    const { declaration, b } = this.run;
    if (!declaration) return nothing;
    return html`<h2>Compare A with B</h2>
      ${b ? this.#comparison(declaration) : this.#invitation()}`;
  }

  #invitation(): TemplateResult {
    const { log, tick } = this.run;
    const later = log.find((entry) => entry.kind === "fork" && entry.tick > tick);
    const caution = html`<p class="hint danger">
      This run has a B from tick ${numberText(later?.tick)} on. A fork here replaces that B.
    </p>`;
    return html`
      <p>
        What if? A fork copies the world as it is now, and treats the copy. Both then run on the
        same random numbers, so without a treatment they would never differ.
      </p>
      ${this.#chooser("None yet")} ${later ? caution : nothing}
      <button class="primary" @click=${() => this.run.attempt(this.#fork())}>
        ${icon(GitFork)}Fork
      </button>
      <p class="hint">Afterwards, Controls and Tools can also act on B alone.</p>
    `;
  }

  #comparison(declaration: Declaration): TemplateResult {
    const { run } = this;
    const fork = forkAt(run.log, run.tick);
    const gestures = treatmentAt(declaration, run.log, run.tick);
    const plotted = this.studio.session?.view.charted ?? plottedNames(declaration);
    const remove = (): void => run.attempt(run.send({ op: "remove", ids: fork ? [fork.id] : [] }));
    const treat = (): void => run.attempt(this.#treat());
    const add = html`<button class="primary" @click=${treat}>Treat B</button>`;
    const lead = gestures.length > 0 ? "Its treatment is:" : "It has no treatment.";
    const origin = gestures.some(([first]) => first.args.atStart)
      ? "B started differently, from the same seed."
      : `B was forked at tick ${numberText(fork?.tick)}.`;
    return html`
      <p>${origin} ${lead}</p>
      ${gestures.length > 0 ? interventionList(run, gestures) : nothing}
      ${this.#chooser(gestures.length > 0 ? "Add another…" : "Choose one…")}
      ${this.chosen < 0 ? nothing : add}
      <section class="stack">
        <formicary-measures .run=${run}
          .names=${plotted.length > 0 ? plotted : undefined}></formicary-measures>
        <p class="hint">
          One pair of runs can differ by luck. A forecast repeats the pair, and gives the difference
          with its interval.
        </p>
      </section>
      <button @click=${remove}>${icon(Trash2)}Remove B</button>
    `;
  }

  #chooser(noneText: string): TemplateResult {
    const treatments = treatmentsOf(this.run.info);
    const treatment = treatments[this.chosen] as Treatment | undefined;
    const option = (own: Treatment): TemplateResult =>
      html`<option value=${treatments.indexOf(own)}
        .selected=${own === treatment}>${captionOf(own)}</option>`;
    const group = ([heading, members]: [string, Treatment[]]): TemplateResult =>
      html`<optgroup label=${heading}>${members.map(option)}</optgroup>`;
    const choose = (event: Event): void => {
      this.chosen = Number(controlOf(event).value);
      const now = treatments[this.chosen];
      if (now) this.args = "kind" in now ? defaultArgs(now) : { value: this.#valueInB(now) };
    };
    return html`<label class="stack" style="gap: 0.3em">
        Treatment for B
        <select @change=${choose}>
          <option value="-1" .selected=${!treatment}>${noneText}</option>
          ${Array.from(grouped(treatments, headingOf), group)}
        </select>
      </label>
      ${treatment ? html`<div class="stack well">${this.#details(treatment)}</div>` : nothing}`;
  }

  /** Before the fork, that is A's value. */
  #valueInB(input: Input): Value {
    const { status } = this.run;
    return (status?.b ?? status)?.params[input.name] ?? input.value;
  }

  #details(treatment: Treatment): TemplateResult {
    const setArgs = (args: Record<string, Value>): void => {
      this.args = args;
    };
    if ("kind" in treatment) {
      return html`<p>${treatment.about ?? captionOf(treatment)}</p>
        ${argumentFields(treatment, this.args, setArgs)}`;
    }
    const setValue = ({ detail }: CustomEvent<Value>): void => setArgs({ value: detail });
    const hint = html`<p class="hint">
      This acts only at the start. B will start with it from the same seed, get the same
      interventions as A, and run up to the present tick.
    </p>`;
    return html`<formicary-field explained .input=${treatment} .value=${this.args.value}
        @field-change=${setValue}></formicary-field>
      ${changesStart(treatment) ? hint : nothing}`;
  }

  #interventions(): Intervention[] {
    const treatment = treatmentsOf(this.run.info)[this.chosen];
    if (!treatment) return [];
    const what =
      "kind" in treatment ? { kind: treatment.kind } : { kind: "set", name: treatment.name };
    return [{ ...this.args, ...what }];
  }

  async #fork(): Promise<void> {
    const interventions = this.#interventions();
    await this.run.fork({ interventions });
    // Someone who has chosen no treatment yet is about to make one by hand.
    toolChoiceOf(this.run).change({ onlyB: interventions.length === 0 });
    this.chosen = -1;
  }

  async #treat(): Promise<void> {
    for (const intervention of this.#interventions()) await this.run.intervene(intervention, "B");
    this.chosen = -1;
  }
}

customElements.define("formicary-compare-panel", ComparePanel);
