import { css, html, nothing, type TemplateResult } from "lit";
import { property, state } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import type { Input, Value } from "../protocol/index.js";
import "./field.js";
import { captionOf, exactText, grouped } from "../text/text.js";
import { controlOf } from "./events.js";
import type { Field } from "./field.js";
import { RunElement } from "./run-element.js";
import { controls } from "./theme.js";
import { toolChoiceOf } from "./tool-choice.js";

/** A list of this many inputs has a search box, and its groups are folded. */
const LONG_LIST = 20;

/** A control for each of a model's inputs, under their headings. */
class Params extends RunElement {
  /** The inputs to show, with no headings. Without it, all are shown. */
  @property({ attribute: false }) names?: string[];
  /** Whether each control says what it does. */
  @property({ type: Boolean }) explained = false;
  /** The later tick for which changes are scheduled. Without it, they act at once. */
  @property({ attribute: false }) tick?: number;

  @state() private search = "";
  /** A folded group's controls are made only once it is opened, as a model may have hundreds. */
  @state() private opened = new Set<string>();

  static override styles = [
    controls,
    css`
      :host { display: block; }
      .fields {
        display: grid;
        grid-template-columns: repeat(auto-fill, minmax(min(14em, 100%), 1fr));
        gap: 0.7em 1.5em;
      }
      input[type="search"] { width: 100%; }
    `,
  ];

  protected override render(): unknown {
    const declared = this.run.declaration?.inputs ?? [];
    // Only a parameter that acts during the run can be scheduled.
    const inputs = this.tick === undefined ? declared : declared.filter((own) => !own.structural);
    if (this.names) {
      const named = (name: string): Input[] => inputs.filter((input) => input.name === name);
      return this.#fields(this.names.flatMap(named));
    }
    const onSearch = (event: Event): void => {
      this.search = controlOf(event).value.trim().toLowerCase();
    };
    const hasSearch = inputs.length >= LONG_LIST;
    const searchBox = html`<input type="search" aria-label="Find a parameter"
      placeholder="Find among ${inputs.length} parameters" @input=${onSearch} />`;
    return html`<div class="stack">
      ${hasSearch ? searchBox : nothing}
      ${hasSearch && this.search ? this.#found(inputs) : this.#groups(inputs)}
    </div>`;
  }

  #found(inputs: Input[]): TemplateResult {
    const matches = (input: Input): boolean =>
      `${input.name} ${captionOf(input)} ${input.group ?? ""}`.toLowerCase().includes(this.search);
    const found = inputs.filter(matches);
    return found.length > 0 ? this.#fields(found) : html`<p class="muted">None has that name.</p>`;
  }

  #groups(inputs: Input[]): TemplateResult {
    const groups = grouped(inputs, (input) => input.group);
    const loose = groups.get("");
    groups.delete("");
    const isShort = inputs.length < LONG_LIST;
    const section = ([heading, members]: [string, Input[]]): TemplateResult => {
      const open = (): void => {
        this.opened = new Set(this.opened).add(heading);
      };
      return html`<details ?open=${isShort} @toggle=${open}>
        <summary>${heading}</summary>
        ${isShort || this.opened.has(heading) ? this.#fields(members) : nothing}
      </details>`;
    };
    return html`${loose ? this.#fields(loose) : nothing}
      <div>${repeat(groups, ([heading]) => heading, section)}</div>`;
  }

  #fields(inputs: Input[]): TemplateResult {
    const field = (input: Input): TemplateResult => this.#field(input);
    return html`<div class="fields">${repeat(inputs, (input) => input.name, field)}</div>`;
  }

  #field(input: Input): TemplateResult {
    const { status } = this.run;
    const inA = status?.params[input.name] ?? input.value;
    const inB = status?.b?.params[input.name] ?? inA;
    const showsB = toolChoiceOf(this.run).branch === "B";
    const other = showsB ? `A has ${exactText(inA)}.` : `B has ${exactText(inB)}.`;
    const restarts = this.explained || showsB ? this.#restartNote(input) : "";
    const note = this.run.info?.driven.includes(input.name) ? "A time series sets it." : restarts;
    const onChange = (event: CustomEvent<Value>): void => {
      const field = event.target as Field;
      if (this.tick !== undefined) field.revert();
      const change = this.#set(input, event.detail);
      change.catch(() => field.revert());
      this.run.attempt(change);
    };
    return html`<formicary-field .input=${input} .value=${showsB ? inB : inA}
      .note=${inA === inB ? note : other} ?explained=${this.explained}
      @field-change=${onChange}></formicary-field>`;
  }

  /** Whether a change to this input goes to B alone, which then starts again with it. */
  #restartsB({ name }: Input): boolean {
    return this.run.info?.acts[name] === "start" && toolChoiceOf(this.run).branch === "B";
  }

  #restartNote(input: Input): string {
    if (this.#restartsB(input)) return "Changing it runs B again from the start.";
    return input.structural ? "Changing it starts a new run." : "";
  }

  async #set(input: Input, value: Value): Promise<void> {
    const { run, tick } = this;
    const { name, structural } = input;
    const when = tick === undefined ? {} : { tick };
    if (structural && !this.#restartsB(input)) await run.restart({ params: { [name]: value } });
    else await run.intervene({ kind: "set", name, value, ...when }, toolChoiceOf(run).branch);
  }
}

customElements.define("formicary-params", Params);
