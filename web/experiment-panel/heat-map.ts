/** Means over two parameters. */

import { html, nothing, type TemplateResult } from "lit";
import { extent } from "../charts/extent.js";
import type { Value } from "../protocol/index.js";
import { numberText, valueText } from "../text/text.js";
import { isOpened, levelsOf, type Plotted, settingText, tabIndexAmong } from "./findings.js";

const MOST_CELLS = 10_000;
/** With more columns or rows than these, cells hold no numbers and only some have labels. */
const ROOMY_COLUMNS = 9;
const ROOMY_ROWS = 14;

/** From dark violet to pale yellow. Lightness rises evenly, so it reads without colour vision. */
function shade(share: number): string {
  return `oklch(${0.3 + 0.64 * share} ${0.1 + 0.03 * share} ${300 - 195 * share})`;
}

const RAMP = `linear-gradient(to right, ${[0, 0.2, 0.4, 0.6, 0.8, 1].map(shade).join(", ")})`;

export function heatMap(plotted: Plotted, across: number, up: number): TemplateResult {
  const { settings, labels, opened, open } = plotted;
  if (settings.length > MOST_CELLS) {
    return html`<p class="muted">
      A heat map has at most ${numberText(MOST_CELLS)} cells. Choose none for Up.
    </p>`;
  }
  const [columns, rows] = [levelsOf(settings, across), levelsOf(settings, up).reverse()];
  const byPlace = new Map(
    settings.map((own) => [JSON.stringify([own.values[across], own.values[up]]), own]),
  );
  const [least, most] = extent(settings.map(({ interval }) => interval?.mean ?? null));
  // Three digits of the spread tell cells apart, and fit in them.
  const unit = 10 ** (Math.ceil(Math.log10(most - least || Math.abs(most) || 1)) - 3);
  const isRoomy = columns.length <= ROOMY_COLUMNS && rows.length <= ROOMY_ROWS;

  const cell = (column: Value, row: Value): TemplateResult => {
    const setting = byPlace.get(JSON.stringify([column, row]));
    if (!setting) return html`<span></span>`;
    const mean = setting.interval?.mean;
    const share = most > least ? ((mean ?? 0) - least) / (most - least) : 0.5;
    const colors = `background: ${shade(share)}; color: ${share > 0.42 ? "black" : "white"}`;
    const rounded = numberText(mean && Math.round(mean / unit) * unit);
    const text = settingText(setting, labels);
    return html`<button class="cell" style=${mean === undefined ? nothing : colors}
      title=${text} aria-label="${rounded} at ${text}" tabindex=${tabIndexAmong(settings)}
      aria-current=${isOpened(setting, opened)} @click=${() => open(setting.runs[0])}>
      ${isRoomy ? html`<span>${rounded}</span>` : nothing}
    </button>`;
  };
  const label = (kind: string, levels: Value[], place: number, room: number): TemplateResult => {
    const isShown = place % Math.ceil(levels.length / room) === 0;
    return html`<span class=${kind}>${isShown ? valueText(levels[place]) : nothing}</span>`;
  };
  const line = (row: Value, place: number): unknown => [
    label("row-label", rows, place, ROOMY_ROWS),
    columns.map((column) => cell(column, row)),
  ];
  const footer = columns.map((_, place) => label("column-label", columns, place, ROOMY_COLUMNS));
  const rowTracks = `repeat(${rows.length}, ${Math.min(2.4, 22 / rows.length)}em) auto`;
  const columnTracks = `auto repeat(${columns.length}, minmax(0, 1fr))`;
  return html`<figure class="stack">
    <p class="axis">${labels[up]}</p>
    <div class="heat ${isRoomy ? "roomy" : ""}"
      style="grid-template: ${rowTracks} / ${columnTracks}">
      ${rows.map(line)}
      <span></span>${footer}
    </div>
    <p class="axis across">${labels[across]}</p>
    <figcaption class="row hint">
      ${numberText(least)}<span class="ramp" style="background: ${RAMP}"></span>${numberText(most)}
      <span>${plotted.measureLabel}, mean of the final values. Click a cell to open a run.</span>
    </figcaption>
  </figure>`;
}
