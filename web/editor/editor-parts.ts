/** What the editors of all languages share around their code. */

import { css, html, nothing, type TemplateResult } from "lit";
import { CircleAlert, Play, Square } from "lucide";
import { icon } from "../ui/icon.js";
import type { Fault } from "./fault.js";

const RUN_KEYS = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘ Enter" : "Ctrl+Enter";

export const SAVED_AS_TYPED = "Changes are saved in this browser as you type.";
export const NO_ROOM_FOR_DRAFT =
  "This browser has no room for the draft. Download the code to keep it.";

export const editorStyles = css`
  :host {
    display: flex;
    flex-direction: column;
    min-height: 22em;
    background: var(--formicary-surface);
    container-type: inline-size;
  }
  .bar { flex-wrap: nowrap; gap: 0.3em; padding: 0.5em 0.6em; white-space: nowrap; }
  .bar .gap { flex: 1; }
  kbd { font: inherit; font-size: 0.85em; font-weight: 400; }
  .code {
    flex: 1 1 0;
    min-height: 8em;
    padding: 1px;
    border-top: 1px solid var(--formicary-border);
    font-size: 0.95em;
  }
  .status { padding: 0.25em 0.8em; }
  .status button { min-height: 1.9em; }
  .fault {
    flex-wrap: nowrap;
    padding: 0.5em 0.8em;
    border-top: 1px solid var(--formicary-danger);
    background: color-mix(in srgb, var(--formicary-danger) 9%, transparent);
  }
  .fault p { flex: 1; max-height: 9em; overflow: auto; overflow-wrap: anywhere; }
  .fault button { flex: none; }
  .fault > .icon { color: var(--formicary-danger); }
  @container (max-width: 46em) {
    kbd { display: none; }
    .bar button { padding-inline: 0.55em; }
  }
  @container (max-width: 36em) { .optional { display: none; } }
  /* A phone zooms in on any smaller text that takes the cursor. */
  @media (pointer: coarse) { .code { font-size: 16px; } }
`;

export function onRunKeys(editor: HTMLElement, run: () => void): void {
  editor.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    run();
  });
}

/** Run code and Stop. There is no `stop` while there is no Worker to end. */
export function runButtons(run: () => void, stop?: () => void): TemplateResult {
  return html`
    <button class="primary" aria-keyshortcuts="Control+Enter Meta+Enter" title=${RUN_KEYS}
      @click=${run}>
      ${icon(Play)}Run code<kbd aria-hidden="true">${RUN_KEYS}</kbd>
    </button>
    <button ?disabled=${!stop} title="End the model, even in an endless loop"
      @click=${stop}>${icon(Square)}Stop</button>
  `;
}

export function faultRow({ message, line }: Fault, goToLine: () => void): TemplateResult {
  return html`<div class="row fault" role="alert">
    ${icon(CircleAlert)}
    <p>${message}</p>
    ${line === undefined ? nothing : html`<button @click=${goToLine}>Line ${line}</button>`}
  </div>`;
}
