import { css, html, type TemplateResult } from "lit";
import { X } from "lucide";
import { icon } from "./icon.js";

/** The look of {@link dialogFrame}. Set `--width` on `dialog` for another width. */
export const dialogStyles = css`
  dialog {
    width: min(var(--width, 48em), 100vw - 1em);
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
  dialog > .head { flex-wrap: nowrap; padding: 0.9em 0.9em 0.6em 1.4em; }
  dialog > .head h2 { flex: 1; font-size: 1.3em; overflow-wrap: anywhere; }
  dialog > .content {
    grid-auto-rows: max-content;
    padding: 0.3em 1.4em 1.4em;
    overflow: auto;
    outline-offset: -3px;
  }
`;

/** A `<dialog>` with a heading, a Close button and content that scrolls. */
export function dialogFrame(
  heading: string,
  content: unknown,
  onClose?: () => void,
): TemplateResult {
  const close = (event: Event): void => (event.target as Element).closest("dialog")?.close();
  return html`<dialog aria-labelledby="heading" closedby="any" @close=${onClose}>
    <div class="row head">
      <h2 id="heading">${heading}</h2>
      <button class="quiet square" aria-label="Close" @click=${close}>${icon(X)}</button>
    </div>
    <div class="content stack" tabindex="0" role="group" aria-labelledby="heading">${content}</div>
  </dialog>`;
}
