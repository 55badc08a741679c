import { css, html, LitElement, type TemplateResult } from "lit";
import { property } from "lit/decorators.js";
import { keepToEnd } from "../charts/keep-to-end.js";
import { controls } from "../ui/theme.js";
import type { ConsoleLine } from "../worker/envelope.js";
import { MONOSPACE } from "./code-theme.js";

/** What a model has written with `console.log`. */
class ConsoleView extends LitElement {
  @property({ attribute: false }) lines: ConsoleLine[] = [];
  /** What it says while it is empty. */
  @property() hint = "What the model writes with console.log() appears here.";

  static override styles = [
    controls,
    css`
      :host { display: block; }
      details[open] { padding-bottom: 0; }
      summary { padding: 0.45em 0.8em; }
      .lines { max-height: 7.5em; padding: 0 0.8em 0.5em; overflow: auto; outline-offset: -2px; }
      .lines div {
        font: 0.92em / 1.5 ${MONOSPACE};
        white-space: pre-wrap;
        overflow-wrap: anywhere;
      }
      .warn { color: var(--formicary-accent); }
      .error { color: var(--formicary-danger); }
    `,
  ];

  protected override render(): TemplateResult {
    const line = ({ level, text }: ConsoleLine) => html`<div class=${level}>${text}</div>`;
    const hint = html`<p class="hint">${this.hint}</p>`;
    // A model may write every tick, which is too much to be read aloud.
    return html`<details open>
      <summary>Console</summary>
      <div class="lines" role="log" aria-live="off" aria-label="Console output" tabindex="0"
        ${keepToEnd()}>
        ${this.lines.length > 0 ? this.lines.map(line) : hint}
      </div>
    </details>`;
  }
}

customElements.define("formicary-console", ConsoleView);
