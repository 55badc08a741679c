import { css, html, nothing, type TemplateResult } from "lit";
import { query, state } from "lit/decorators.js";
import { X } from "lucide";
import { icon } from "../ui/icon.js";
import { controls } from "../ui/theme.js";
import { StudioElement } from "./studio-element.js";

export const sheetStyles = [
  controls,
  css`
    dialog {
      width: min(var(--width, 36em), 100vw - 1em);
      max-width: none;
      max-height: calc(100dvh - 3em);
      padding: 0;
      border: 1px solid var(--formicary-border);
      border-radius: 14px;
      background: var(--formicary-surface);
      color: var(--formicary-text);
      box-shadow: 0 20px 60px #0006;
    }
    dialog[open] { display: flex; flex-direction: column; }
    dialog::backdrop { background: #0d0a06a6; }
    .head { flex-wrap: nowrap; padding: 0.9em 0.9em 0.6em 1.4em; }
    .head h2 { flex: 1; font-size: 1.3em; overflow-wrap: anywhere; }
    .content { padding: 0.3em 1.4em 1.4em; overflow: auto; outline-offset: -3px; }
  `,
];

/** A modal dialog with a heading, whose content exists only while it is open. */
export abstract class Sheet extends StudioElement {
  static override styles = sheetStyles;

  @state() private isOpen = false;
  @query("dialog") private readonly dialog!: HTMLDialogElement;

  protected abstract heading(): string;
  protected abstract content(): unknown;
  /** Gathers what the content needs. */
  protected abstract prepare(): Promise<void>;

  async show(): Promise<void> {
    await this.prepare();
    this.isOpen = true;
    await this.updateComplete;
    this.dialog.showModal();
  }

  close(): void {
    this.dialog.close();
  }

  protected override render(): TemplateResult {
    const onClose = (): void => {
      this.isOpen = this.dialog.open;
    };
    return html`<dialog aria-labelledby="heading" closedby="any" @close=${onClose}>
      <div class="row head">
        <h2 id="heading">${this.heading()}</h2>
        <button class="quiet square" aria-label="Close" @click=${() => this.close()}>${icon(X)}</button>
      </div>
      ${this.isOpen ? html`<div class="content stack" tabindex="0" role="group" aria-labelledby="heading">${this.content()}</div>` : nothing}
    </dialog>`;
  }
}
