import { css } from "lit";

/** The board and its widgets. Sizes are in ems, which follow the scale of the arrangement. */
export const interfaceStyles = css`
  :host { position: relative; display: flex; flex-direction: column; gap: 0.4em; min-width: 0; }
  .bar { flex: none; flex-wrap: nowrap; gap: 0.3em 1em; min-height: 2em; }
  .bar button { min-height: 2em; }
  .counter { flex: none; font-variant-numeric: tabular-nums; }
  .counter b { font-weight: 650; }
  .advice { flex: 1; min-width: 0; color: var(--formicary-accent); line-height: 1.2; }
  .room { flex: 1 1 auto; min-height: 0; overflow: auto; scrollbar-width: thin; }
  .over { position: absolute; inset: auto 0.5em 0.5em; z-index: 2; max-width: 42em; margin: auto; }
  .board { position: relative; isolation: isolate; margin-inline: auto; line-height: 1.2; }
  .widget { position: absolute; display: flex; gap: 2px; min-width: 0; padding: 1px; }
  .widget > * { flex: 1; min-width: 0; min-height: 0; }
  .view { font-size: 0.875rem; line-height: 1.45; }
  .is-note { pointer-events: none; }
  :focus-visible { outline-offset: -2px; }

  .card {
    margin: 0;
    overflow: hidden;
    border: 1px solid var(--formicary-border);
    border-radius: min(0.6em, var(--formicary-radius));
    background: var(--formicary-surface);
  }
  .differs .card { border-color: var(--formicary-b); }
  .caption { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  .widget:not(.view) { container-type: inline-size; }
  .fitted { font-size: clamp(0.8em, (100cqw - 1.2em) / (0.55 * var(--letters)), var(--size, 1em)); }

  .press {
    --tint: 11%;
    position: relative;
    min-height: 0;
    padding: 0 0.3em;
    overflow: hidden;
    border-color: color-mix(in srgb, var(--formicary-accent) 38%, var(--formicary-border));
    border-radius: min(0.6em, var(--formicary-radius));
    background: color-mix(in srgb, var(--formicary-accent) var(--tint), var(--formicary-surface));
    font-weight: 600;
    line-height: 1.05;
  }
  button.press:hover:not(:disabled) {
    --tint: 20%;
    background: color-mix(in srgb, var(--formicary-accent) var(--tint), var(--formicary-surface));
  }
  .press:active { --tint: 32%; }
  button.press[aria-pressed="true"], button.press[aria-pressed="true"]:hover:not(:disabled) {
    background: var(--formicary-accent);
    color: var(--formicary-on-accent);
    outline-color: var(--formicary-text);
  }
  .press.due { border-color: var(--formicary-accent); box-shadow: inset 0 0 0 1px var(--formicary-accent); }
  .press .caption { max-height: 100%; padding-block: 0.15em; white-space: normal; }
  .marks, kbd { position: absolute; right: 0.25em; opacity: 0.8; }
  .marks { bottom: 0.25em; display: flex; gap: 0.15em; font-size: 0.68em; }
  kbd { top: 0.15em; font: 600 0.72em / 1 ui-monospace, monospace; }

  .switch { display: flex; align-items: center; gap: 0.45em; padding: 0 0.3em 0 0.5em; cursor: pointer; }
  .switch input[type="checkbox"] {
    --knob: radial-gradient(circle, var(--formicary-surface) 0.36em, transparent 0.42em);
    appearance: none;
    width: 1.9em;
    height: 1.1em;
    border-radius: 1em;
    background: var(--knob) 0 / 1.1em no-repeat color-mix(in srgb, var(--formicary-muted) 75%, transparent);
    outline-offset: 1px;
    cursor: pointer;
  }
  .switch input[type="checkbox"]:checked { background-color: var(--formicary-accent); background-position: 100%; }
  @media (forced-colors: active) { .switch input[type="checkbox"] { appearance: auto; } }

  .titled { display: flex; flex-direction: column; justify-content: center; gap: 0.15em; padding: 0.15em 0.5em 0.25em; }
  .titled > .caption { flex: none; }
  .titled :is(select, textarea, input[type]) {
    width: 100%;
    min-height: 0;
    padding: 0.1em 0.25em;
    border-radius: 0.35em;
    background: var(--formicary-background);
    font-weight: 600;
    text-overflow: ellipsis;
  }
  .entry { display: flex; flex: 0 1 auto; gap: 0.3em; min-height: 0; }
  .entry input[type] { padding-block: 0.25em; }
  .entry:has(textarea) { flex: 1; }
  .titled textarea { font-weight: 400; resize: none; }
  .titled :is(textarea, input[type]).code { font-family: ui-monospace, monospace; font-weight: 400; }
  .swatch { flex: 0 0 40%; border: 1px solid var(--formicary-border); border-radius: 0.35em; }
  .swatch:focus-within { outline: 2px solid var(--formicary-accent); }
  .swatch select { height: 100%; opacity: 0; cursor: pointer; }

  .monitor { padding-inline: 0.45em 0.2em; }
  .monitor dt { --size: 0.92em; display: flex; color: var(--formicary-muted); }
  .monitor dd { display: flex; gap: 0 0.5em; font-weight: 650; font-variant-numeric: tabular-nums; }
  .monitor dd > span { position: relative; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  .monitor dd.pair { flex-wrap: wrap; line-height: 1.05; }
  .monitor small { color: var(--formicary-muted); font-weight: 400; }
  .A { color: var(--formicary-a); }
  .B { color: var(--formicary-b); }

  .output { padding: 0.3em 0.5em; overflow: auto; font-family: ui-monospace, monospace; scrollbar-width: thin; }
  .note { line-height: 1.15; }
  .note .plain { white-space: pre-wrap; }
  .frame:not(.flows) .full { font-size: clamp(0.75em, 100cqw / (0.55 * var(--letters)), 1em); }
  .note :is(ul, ol) { padding-left: 1.4em; }
  .note a { pointer-events: auto; }

  :host([scrolls]) .flows .room { overflow: visible; }
  .flows .board { --track-height: 24px; --thumb: 18px; display: flex; flex-wrap: wrap; gap: 0.3em; }
  .flows .buttons { display: flex; flex: 1 1 auto; flex-wrap: wrap; gap: inherit; }
  .flows .widget { position: relative; flex: 1 1 11em; min-height: 3.1em; }
  .flows .view { flex-basis: 100%; max-height: max(14em, min(52vh, 100cqh - 9em)); }
  .flows .fitted { font-size: var(--size, 1em); }
  .flows .widget.is-button { container-type: normal; flex: 1 1 auto; min-width: 5.5em; max-width: 100%; }
  .flows .press { padding-inline: 1.2em; }
  .flows .is-slider { flex-basis: 15em; min-height: 3.8em; }
  .flows :is(.is-chooser, .is-input) { min-height: 4em; }
  .flows .is-chooser { flex-basis: 15em; }
  .flows .is-monitor { flex: 1 1 7em; }
  .flows :is(.is-plot, .is-output) { flex-basis: 20em; height: 13em; }
  .flows .is-input:has(textarea) { flex-basis: 100%; height: 9em; }
  .flows .is-note { flex-basis: 100%; min-height: 0; margin-top: 0.4em; }
  .flows .is-blank { display: none; }
  .frame { display: contents; }
  :host([scrolls]) .over { position: sticky; bottom: 0.5em; width: 100%; }
`;
