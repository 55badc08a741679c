import { css, html, LitElement, noChange, nothing, type TemplateResult } from "lit";
import { property, state } from "lit/decorators.js";
import { ifDefined } from "lit/directives/if-defined.js";
import { live } from "lit/directives/live.js";
import type { Input, Value } from "../protocol/index.js";
import { clamp } from "../render/viewport.js";
import { captionOf, exactText, tidy } from "../text/text.js";
import { controlOf, directionOf } from "./events.js";
import { controls } from "./theme.js";

/** How long a dragged slider must rest before its value counts. */
const SETTLE_MS = 200;
/** A slider is no use if the usual value lies within this share of its low end. */
const CRAMPED = 0.008;

function hasSlider({ value, min, max }: Input): boolean {
  if (min == null || max == null) return false;
  const share = (Number(value) - min) / (max - min);
  return share === 0 || share >= CRAMPED;
}

function sliderStep({ step, integer, min = 0, max = 1 }: Input): number {
  return step ?? (integer ? 1 : 10 ** Math.floor(Math.log10((max - min) / 100)));
}

/** How far Up and Down move a number. A browser would move any fraction by 1. */
function keyStep(input: Input): number {
  if (input.step != null || input.integer || hasSlider(input)) return sliderStep(input);
  return 10 ** (Math.floor(Math.log10(Math.abs(Number(input.value)) || 1)) - 1);
}

function rangeText({ min, max, integer }: Input): string {
  const low = min == null ? "" : ` from ${exactText(min)}`;
  const high = max == null ? "" : ` up to ${exactText(max)}`;
  return `Enter a ${integer ? "whole " : ""}number${low}${high}.`;
}

/** The control for one declared input. It fires `field-change`, whose detail is the new value. */
export class Field extends LitElement {
  @property({ attribute: false }) input!: Input;
  @property({ attribute: false }) value!: Value;
  /** A remark beneath the control. */
  @property() note = "";

  /** What is being dragged to or has just been entered, which is shown until `value` catches up. */
  @state() private draft?: string;
  @state() private complaint = "";
  #settling?: ReturnType<typeof setTimeout>;
  /** The box or the slider in which the user is part-way through typing or dragging. */
  #edited?: HTMLInputElement;
  /** Whether a change is on its way, so that `value` may be out of date. */
  #isAwaiting = false;

  static override styles = [
    controls,
    css`
      :host { display: block; }
      .line { display: flex; align-items: center; gap: 0.5em; min-height: 2em; }
      label { flex: 1; line-height: 1.25; overflow-wrap: anywhere; }
      input:is([type="number"], [type="text"]), select { min-height: 2em; padding-block: 0; }
      input[type="number"] { width: 6em; text-align: right; }
      input[type="text"], select { max-width: 60%; }
      /* A text that starts empty may be as long as a line of code. */
      .line:has(.blank) { flex-wrap: wrap; }
      input.blank[type="text"] { width: 100%; max-width: none; }
      input[type="range"] { display: block; width: 100%; }
      #about { display: none; }
      :host([explained]) #about { display: block; }
    `,
  ];

  /** Shows `value` again, after a change has been refused. */
  revert(): void {
    this.draft = undefined;
    this.#isAwaiting = false;
    this.requestUpdate();
  }

  protected override willUpdate(changed: Map<string, unknown>): void {
    if (changed.has("value")) [this.#isAwaiting, this.complaint] = [false, ""];
    const isShown = typeof this.value === "string" || Number(this.draft) === this.value;
    if (isShown && !this.#isAwaiting) this.draft = undefined;
    if (changed.has("input") && !this.#edited) [this.draft, this.complaint] = [undefined, ""];
  }

  protected override render(): TemplateResult {
    const { input } = this;
    const isNumber = typeof input.value === "number" && input.choices.length === 0;
    const unit = input.unit ? html` <span class="hint">${input.unit}</span>` : nothing;
    return html`
      <div class="line">
        <label for="control" title=${ifDefined(input.about)}>
          ${captionOf(input)}${unit}
        </label>
        ${this.#control()}
      </div>
      ${isNumber && hasSlider(input) ? this.#slider() : nothing}
      ${this.complaint ? html`<p class="hint danger" role="alert">${this.complaint}</p>` : nothing}
      <p id="about" class="hint">${input.about}</p>
      ${this.note ? html`<p class="hint">${this.note}</p>` : nothing}
    `;
  }

  #control(): TemplateResult {
    const { input, value } = this;
    if (input.choices.length > 0) {
      const choose = (event: Event): void =>
        this.#commit(input.choices[Number(controlOf(event).value)]);
      const option = (choice: Value, place: number): TemplateResult =>
        html`<option value=${place}
          .selected=${live(choice === value)}>${exactText(choice)}</option>`;
      return html`<select id="control" aria-describedby="about" @change=${choose}>
        ${input.choices.map(option)}
      </select>`;
    }
    if (typeof input.value === "boolean") {
      return html`<input id="control" type="checkbox" aria-describedby="about"
        .checked=${live(value === true)}
        @change=${(event: Event) => this.#commit(controlOf(event).checked)} />`;
    }
    if (typeof input.value === "string") {
      return html`<input id="control" type="text" spellcheck="false" aria-describedby="about"
        class=${input.value === "" ? "blank" : ""}
        .value=${this.#text()} @input=${this.#beginEdit} @blur=${this.#endEdit}
        @change=${this.#onText} />`;
    }
    return html`<input id="control" type="number" required aria-describedby="about"
      min=${ifDefined(input.min)} max=${ifDefined(input.max)} step=${input.integer ? 1 : "any"}
      .value=${this.#text()} @input=${this.#beginEdit} @blur=${this.#endEdit}
      @keydown=${this.#onArrow} @change=${this.#onNumber} />`;
  }

  #text(): unknown {
    const isTyping = this.#edited?.id === "control";
    return isTyping ? noChange : live(this.draft ?? String(this.value));
  }

  #slider(): TemplateResult {
    const { min = 0, max = 1 } = this.input;
    const shown = this.draft ?? String(this.value);
    return html`<input type="range" aria-label="${captionOf(this.input)} slider"
      min=${min} max=${max} step=${sliderStep(this.input)} .value=${live(shown)}
      style="--filled: ${(100 * (Number(shown) - min)) / (max - min)}%"
      @input=${this.#onDrag} @blur=${this.#endEdit} @change=${this.#onNumber} />`;
  }

  #beginEdit(event: Event): void {
    this.#edited = controlOf(event);
  }

  /** The box loses the focus after a drag of the slider has begun, which must not end that. */
  #endEdit(event: Event): void {
    if (this.#edited === event.target) this.#edited = undefined;
    this.requestUpdate();
  }

  #onText(event: Event): void {
    const { value } = controlOf(event);
    this.draft = value === this.value ? undefined : value;
    this.#commit(value);
    this.#endEdit(event);
  }

  #onDrag(event: Event): void {
    const { value, valueAsNumber } = controlOf(event);
    this.#beginEdit(event);
    this.draft = value;
    clearTimeout(this.#settling);
    if (this.input.structural) return;
    this.#settling = setTimeout(() => this.#commit(valueAsNumber), SETTLE_MS);
  }

  #onArrow(event: KeyboardEvent): void {
    const direction = directionOf(event);
    const box = controlOf(event);
    if (!direction || this.input.integer || Number.isNaN(box.valueAsNumber)) return;
    event.preventDefault();
    const min = this.input.min ?? Number.NEGATIVE_INFINITY;
    const max = this.input.max ?? Number.POSITIVE_INFINITY;
    const moved = tidy(box.valueAsNumber + direction * keyStep(this.input));
    box.valueAsNumber = clamp(moved, min, max);
    this.#onNumber(event);
  }

  #onNumber(event: Event): void {
    const { validity, value, valueAsNumber } = controlOf(event);
    clearTimeout(this.#settling);
    this.draft = validity.valid && valueAsNumber !== this.value ? value : undefined;
    if (validity.valid) this.#commit(valueAsNumber);
    else this.complaint = rangeText(this.input);
    this.#endEdit(event);
  }

  #commit(value: Value): void {
    this.complaint = "";
    if (value === this.value && !this.#isAwaiting) return;
    this.#isAwaiting = true;
    this.dispatchEvent(new CustomEvent("field-change", { detail: value }));
  }
}

customElements.define("formicary-field", Field);
