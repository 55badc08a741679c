import { css, html, nothing, type TemplateResult } from "lit";
import { CircleAlert, Info, X } from "lucide";
import type { Status } from "../protocol/index.js";
import { failureText, numberText } from "../text/text.js";
import { icon } from "./icon.js";
import { RunElement } from "./run-element.js";
import { controls } from "./theme.js";

const MOST_WARNINGS_SHOWN = 3;

export const bannerStyles = css`
  .banner {
    display: flex;
    align-items: center;
    gap: 0.6em;
    min-height: 3em;
    margin-top: 0.4em;
    padding: 0.35em 0.4em 0.35em 0.8em;
    border: 1px solid var(--formicary-border);
    border-radius: var(--formicary-radius);
    background: var(--formicary-surface);
    color: var(--formicary-text);
    box-shadow: 0 4px 16px #0003;
  }
  .banner p {
    flex: 1;
    max-height: 9em;
    overflow: auto;
    overflow-wrap: anywhere;
    white-space: pre-line;
  }
  @media (max-width: 420px) {
    .banner { gap: 0.4em; padding-left: 0.5em; font-size: 0.93em; line-height: 1.3; }
    .banner button:not(.square) { max-width: 6.5em; padding-inline: 0.5em; }
  }
  .banner > .icon { color: var(--formicary-accent); }
  .banner.bad { border-color: var(--formicary-danger); }
  .banner.bad > .icon { color: var(--formicary-danger); }
`;

/** A message, with a button or two after it. */
export function banner(
  kind: "bad" | "news",
  text: string,
  actions: unknown = nothing,
): TemplateResult {
  return html`<div class="banner ${kind}" role=${kind === "bad" ? "alert" : "status"}>
    ${icon(kind === "bad" ? CircleAlert : Info)}
    <p>${text}</p>
    ${actions}
  </div>`;
}

export function dismissButton(dismiss: () => void): TemplateResult {
  return html`<button class="quiet square" aria-label="Dismiss" data-repeatable @click=${dismiss}>
    ${icon(X)}
  </button>`;
}

/** A run's errors and warnings, and the way out of each. */
class Alerts extends RunElement {
  static override styles = [controls, bannerStyles, css`:host { display: block; }`];

  protected override render(): TemplateResult {
    const { run } = this;
    const [{ problem }, halt] = [run, run.status?.halt];
    const isNew = problem && !(halt && problem.message.includes(halt.message));
    const dismissProblem = dismissButton(() => run.dismiss());
    const warning = (text: string): TemplateResult => {
      const dismiss = dismissButton(() => run.dismiss(text));
      return banner("news", text, dismiss);
    };
    return html`
      ${this.#runState()}
      ${isNew ? banner("bad", failureText(problem), dismissProblem) : nothing}
      ${run.warnings.slice(0, MOST_WARNINGS_SHOWN).map(warning)}
    `;
  }

  #runState(): unknown {
    const { run } = this;
    const tick = numberText(run.tick);
    const loop = run.looping ? `\n${failureText(run.looping)}` : "";
    if (run.ended && run.info) {
      const recover = (): void => run.attempt(run.recover());
      const back = html`<button @click=${recover}>Return to tick ${tick}</button>`;
      return banner("news", `The model has been stopped. Reset starts it again.${loop}`, back);
    }
    if (run.stalled && !run.ended) {
      const stop = html`<button @click=${() => run.stop()}>Stop the model</button>`;
      const text = "The model has not answered for a while. It may be busy, or in an endless loop.";
      return banner("news", text + loop, stop);
    }
    if (run.halt) {
      const text = `The run halted at tick ${tick}: ${failureText(run.halt)}`;
      return banner("bad", `${text}\nReset starts it again.`);
    }
    const stop = run.status && !run.running && stopText(run.status);
    return stop ? banner("news", stop) : nothing;
  }
}

function stopText({ tick, stopped, stoppedBranches }: Status): string {
  const now = numberText(tick);
  if (!stoppedBranches) {
    return stopped ? `The model met its stopping condition at tick ${now}.` : "";
  }
  const [first, second] = stoppedBranches;
  if (!first) return "";
  if (second) return `By tick ${now}, both A and B have met the stopping condition.`;
  const other = first === "A" ? "B" : "A";
  return `${first} has met its stopping condition. Run goes on until ${other} has too.`;
}

customElements.define("formicary-alerts", Alerts);
