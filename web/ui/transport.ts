import { css, html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { property } from "lit/decorators.js";
import { Dices, Pause, Play, RotateCcw, StepForward } from "lucide";
import { keptSeed, LEAST_NETLOGO_SEED, shownSeed } from "../protocol/netlogo.js";
import { numberText } from "../text/text.js";
import { controlOf } from "./events.js";
import { icon } from "./icon.js";
import { RunElement } from "./run-element.js";
import { controls } from "./theme.js";

/** The speed of a model that declares none. */
export const USUAL_SPEED = 30;
const USUAL_SPEEDS = [1, 2, 4, 8, 12, 20, 30, 60, 120, 300, 1000, Number.POSITIVE_INFINITY];
/** Short enough to read aloud to a class. */
const NEW_SEEDS_BELOW = 1_000_000;

/** Reset, Run and Step, with the tick, the speed and the seed. Its slot lies beside the tick. */
class Transport extends RunElement {
  @property({ type: Boolean, attribute: "hide-speed" }) hideSpeed = false;
  @property({ type: Boolean, attribute: "hide-seed" }) hideSeed = false;

  /** The slider's stops. A speed that the model, a lesson or an embed has set is one of them. */
  #speeds = USUAL_SPEEDS;

  protected override readonly frameInterval = 50;

  static override styles = [
    controls,
    css`
      :host { display: block; container-type: inline-size; }
      .bar { display: flex; flex-wrap: wrap; align-items: center; gap: 0.4em 1.2em; }
      .group { display: flex; align-items: center; gap: 0.4em; }
      .buttons button { min-height: 2.6em; }
      .primary { width: 6.6em; }
      .tick { min-width: 5.6em; white-space: nowrap; font-variant-numeric: tabular-nums; }
      .tick b { font-size: 1.15em; font-weight: 600; }
      slot { display: block; flex: 1 1 0; }
      .speed input { width: 6.5em; }
      .pace {
        width: 6.4em;
        line-height: 1.15;
        white-space: nowrap;
        font-variant-numeric: tabular-nums;
      }
      .pace small { display: block; }
      .seed input {
        --padding: 0.6em;
        width: calc(max(6, var(--digits)) * 1ch + 2 * var(--padding) + 4px);
        padding-inline: var(--padding);
      }
      @container (max-width: 56em) {
        .tick { flex: 1; text-align: right; }
        .speed { flex: 1 1 11em; }
        .speed input { flex: 1; width: 3em; }
        slot { display: contents; }
        ::slotted(*) { order: -1; flex: 1 0 100%; }
        @media (max-height: 460px) {
          ::slotted(*) { order: 1; flex-basis: 50%; }
          .seed { order: 2; }
          .buttons button:not(.primary) .icon { display: none; }
        }
      }
      @container (max-width: 30em) {
        .bar { column-gap: 0.6em; }
        .buttons button:not(.primary) .icon { display: none; }
        .seed input { --padding: 0.3em; }
        .speed { flex-basis: 13em; }
      }
      @container (max-width: 23em) {
        .bar { column-gap: 0.4em; }
        .buttons button { padding-inline: 0.5em; }
        .primary { width: 5.6em; }
        .tick { min-width: 4.5em; }
        .speed { flex-basis: 9em; }
        .speed label { position: absolute; clip-path: inset(50%); }
        .pace { width: 5.6em; }
        .seed { gap: 0.2em; }
      }
    `,
  ];

  protected override willUpdate(changed: PropertyValues): void {
    const known = changed.has("run") ? USUAL_SPEEDS : this.#speeds;
    const given = [this.run.declaration?.speed, this.run.status?.clock.speed];
    const speeds = new Set([...known, ...given.filter((speed) => speed != null)]);
    this.#speeds = [...speeds].sort((one, other) => one - other);
  }

  protected override render(): TemplateResult {
    const { run } = this;
    const hasNoGo = run.layout?.go === "" && !run.running;
    const isStuck = !run.info || run.ended || run.recovering || run.halt !== undefined || hasNoGo;
    const toggle = (): void => run.attempt(run.running ? run.pause() : run.run());
    return html`<div class="bar" data-repeatable>
      <div class="group buttons">
        <button ?disabled=${!run.info} @click=${() => run.attempt(run.reset())}>
          ${icon(RotateCcw)}Reset
        </button>
        <button class="primary" ?disabled=${isStuck} @click=${toggle}>
          ${icon(run.running ? Pause : Play)}${run.running ? "Pause" : "Run"}
        </button>
        <button ?disabled=${isStuck} @click=${() => run.attempt(this.#step())}>
          ${icon(StepForward)}Step
        </button>
      </div>
      <div class="tick">
        <span class="muted">Tick</span> <b id="tick">${numberText(run.tick)}</b>
      </div>
      <slot></slot>
      ${this.hideSpeed ? nothing : this.#speed()} ${this.hideSeed ? nothing : this.#seed()}
    </div>`;
  }

  async #step(): Promise<void> {
    await Promise.all([this.run.running && this.run.pause(), this.run.step()]);
  }

  #speed(): TemplateResult {
    const { speed = USUAL_SPEED, rate = 0, backlog = 0 } = this.run.status?.clock ?? {};
    const speeds = this.#speeds;
    const place = speeds.indexOf(speed);
    const isFlatOut = !Number.isFinite(speed);
    const asked = isFlatOut
      ? "Flat out"
      : `${numberText(speed)} ${speed === 1 ? "tick" : "ticks"}/s`;
    // A frame's worth of credit is always in hand, and is no backlog to speak of.
    const lags = backlog > Math.max(1, speed / 4);
    const remark = (text: string): TemplateResult => html`<small class="muted">${text}</small>`;
    const onInput = (event: Event): void => {
      const chosen = speeds[controlOf(event).valueAsNumber];
      this.run.attempt(this.run.setSpeed(chosen));
    };
    return html`<div class="group speed">
      <label for="speed" class="muted">Speed</label>
      <input id="speed" type="range" max=${speeds.length - 1} .value=${String(place)}
        style="--filled: ${(100 * place) / (speeds.length - 1)}%"
        aria-valuetext=${asked} @input=${onInput} />
      <span class="pace">
        ${asked}
        ${isFlatOut && rate > 0 ? remark(`${numberText(Math.round(rate))} ticks/s`) : nothing}
        ${lags ? remark(`${numberText(backlog)} behind`) : nothing}
      </span>
    </div>`;
  }

  #seed(): TemplateResult {
    const { info, layout } = this.run;
    const seed = info ? String(shownSeed(info)) : "";
    const onChange = (event: Event): void => {
      const input = controlOf(event);
      if (!input.reportValidity()) return;
      const restarting = this.run.restart({ seed: keptSeed(input.valueAsNumber) });
      this.run.attempt(restarting);
      restarting.catch(() => {
        input.value = seed;
      });
    };
    const roll = (): void => {
      const [random] = crypto.getRandomValues(new Uint32Array(1));
      this.run.attempt(this.run.restart({ seed: random % NEW_SEEDS_BELOW }));
    };
    return html`<div class="group seed">
      <label for="seed" class="muted">Seed</label>
      <input id="seed" type="number" required min=${layout ? LEAST_NETLOGO_SEED : 0}
        max=${Number.MAX_SAFE_INTEGER} style="--digits: ${seed.length}"
        .value=${seed} @change=${onChange} />
      <button class="quiet square" aria-label="Roll the dice" title="Start again with a new seed"
        @click=${roll}>${icon(Dices)}</button>
    </div>`;
  }
}

customElements.define("formicary-transport", Transport);
