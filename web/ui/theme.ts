import { type CSSResult, css, unsafeCSS } from "lit";

const LIGHT = {
  background: "#f5f1ea",
  surface: "#fffdf9",
  text: "#26211b",
  muted: "#675e52",
  border: "#ddd5c7",
  accent: "#a85400",
  "on-accent": "#ffffff",
  danger: "#b3261e",
  a: "#1b64ad",
  b: "#b82f6b",
  font: 'system-ui, -apple-system, "Segoe UI", Roboto, "Noto Sans", sans-serif',
  radius: "8px",
};

const DARK: typeof LIGHT = {
  ...LIGHT,
  background: "#1f1c18",
  surface: "#292520",
  text: "#efe9df",
  muted: "#b5ab9c",
  border: "#453e35",
  accent: "#f2a93b",
  "on-accent": "#241703",
  danger: "#ff9086",
  a: "#74b6f5",
  b: "#f78cb9",
};

function declarations(write: (name: string, value: string) => string, palette = LIGHT): CSSResult {
  const lines = Object.entries(palette).map(([name, value]) => write(name, value));
  return unsafeCSS(lines.join("\n"));
}

const givenOrDefault = (name: string, value: string): string =>
  `--given-${name}: var(--formicary-${name}, ${value});`;
const light = declarations(givenOrDefault, LIGHT);
const dark = declarations(givenOrDefault, DARK);

/**
 * For an outermost element: defines every `--formicary-*` variable that the page around it has not.
 * It follows the system's light or dark, unless the element has `theme="light"` or `theme="dark"`.
 */
export const theme = css`
  :host {
    ${light}
    color-scheme: light;
    color: var(--given-text);
    font: 0.875rem / 1.45 var(--given-font);
  }
  :host([theme="dark"]) {
    ${dark}
    color-scheme: dark;
  }
  @media (prefers-color-scheme: dark) {
    :host(:not([theme="light"])) {
      ${dark}
      color-scheme: dark;
    }
  }
  /* A variable cannot fall back on its own inherited value, so the children take the result. */
  :host > * {
    ${declarations((name) => `--formicary-${name}: var(--given-${name});`)}
  }
`;

/** Buttons, fields and text, for any element inside a themed one. */
export const controls = css`
  *, *::before, *::after { box-sizing: border-box; }
  [hidden] { display: none !important; }
  :focus-visible { outline: 2px solid var(--formicary-accent); outline-offset: 2px; }
  h1, h2, h3, h4, p, ul, ol, dl, dd, figure { margin: 0; }
  h2, h3, h4 { font-size: 1em; font-weight: 600; }
  a { color: var(--formicary-accent); }
  svg.icon { width: 1.15em; height: 1.15em; flex: none; }

  button, input, select, textarea { font: inherit; color: inherit; }
  button, select, textarea, input:is([type="number"], [type="text"], [type="search"]) {
    min-height: 2.3em;
    padding: 0.25em 0.6em;
    border: 1px solid var(--formicary-border);
    border-radius: var(--formicary-radius);
    background: var(--formicary-surface);
  }
  button {
    display: inline-flex;
    align-items: center;
    justify-content: center;
    gap: 0.45em;
    padding-inline: 0.8em;
    font-weight: 500;
    cursor: pointer;
    touch-action: manipulation;
  }
  button:hover:not(:disabled, .primary) {
    background: color-mix(in srgb, currentColor 7%, var(--formicary-surface));
  }
  button:disabled { opacity: 0.45; cursor: default; }
  button.primary {
    border-color: transparent;
    background: var(--formicary-accent);
    color: var(--formicary-on-accent);
    font-weight: 600;
  }
  button.primary:hover:not(:disabled) { filter: brightness(1.08); }
  button.quiet { border-color: transparent; background: none; }
  button.square { width: 2.3em; padding: 0; flex: none; }
  button[aria-pressed="true"] {
    border-color: var(--formicary-accent);
    box-shadow: inset 0 0 0 1px var(--formicary-accent);
    color: var(--formicary-accent);
  }
  select { max-width: 100%; }
  input { min-width: 0; accent-color: var(--formicary-accent); }
  input[type="number"] { font-variant-numeric: tabular-nums; appearance: textfield; }
  input::-webkit-inner-spin-button { appearance: none; }
  input[type="checkbox"], input[type="radio"] {
    width: 1.15em;
    height: 1.15em;
    margin: 0;
    flex: none;
  }

  input[type="range"] {
    --track: linear-gradient(
      to right,
      var(--formicary-accent) var(--filled, 0%),
      var(--formicary-border) var(--filled, 0%)
    );
    appearance: none;
    height: 24px;
    margin: 0;
    background: var(--track) center / 100% 4px no-repeat;
    cursor: pointer;
  }
  input::-webkit-slider-thumb {
    appearance: none;
    width: 16px;
    height: 16px;
    border: 2px solid var(--formicary-accent);
    border-radius: 50%;
    background: var(--formicary-surface);
  }
  input::-moz-range-thumb {
    box-sizing: border-box;
    width: 16px;
    height: 16px;
    border: 2px solid var(--formicary-accent);
    border-radius: 50%;
    background: var(--formicary-surface);
  }
  progress { width: 100%; min-width: 4em; accent-color: var(--formicary-accent); }

  details { border-top: 1px solid var(--formicary-border); }
  summary {
    display: flex;
    align-items: center;
    gap: 0.6em;
    padding: 0.65em 0;
    font-weight: 600;
    cursor: pointer;
  }
  summary::-webkit-details-marker { display: none; }
  summary::after {
    content: "";
    width: 0.45em;
    height: 0.45em;
    margin: 0 0.3em 0 auto;
    flex: none;
    border: solid var(--formicary-muted);
    border-width: 0 1.5px 1.5px 0;
    rotate: -45deg;
  }
  details[open] > summary::after { rotate: 45deg; }
  details[open] { padding-bottom: 0.9em; }

  table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
  th, td { padding: 0.3em 0; text-align: right; vertical-align: top; overflow-wrap: anywhere; }
  :is(th, td) + :is(th, td) { padding-left: 0.7em; }
  th { font-weight: 400; }
  th:first-child { text-align: left; }
  thead th { color: var(--formicary-muted); font-weight: 600; }
  tbody tr { border-top: 1px solid color-mix(in srgb, var(--formicary-border) 60%, transparent); }

  .stack {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.75em;
    align-content: start;
  }
  .row { display: flex; flex-wrap: wrap; align-items: center; gap: 0.5em; }
  .muted { color: var(--formicary-muted); font-weight: 400; }
  .hint { color: var(--formicary-muted); font-size: 0.92em; font-weight: 400; }
  .danger { color: var(--formicary-danger); }
  .branch {
    display: inline-grid;
    place-items: center;
    width: 1.5em;
    height: 1.5em;
    flex: none;
    border-radius: 0.4em;
    background: var(--formicary-a);
    color: var(--formicary-surface);
    font-weight: 700;
    line-height: 1;
  }
  .branch.B { background: var(--formicary-b); }
  .unseen {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }
  @media (prefers-reduced-motion: no-preference) {
    button { transition: background-color 0.12s, border-color 0.12s; }
  }
`;
