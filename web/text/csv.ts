/**
 * Writing and splitting CSV in the form of the engine's own exports. Tables are joined here, outside
 * any engine, because their pages come from many runs and need not fit in memory together.
 */

import type { PageColumn, Value } from "../protocol/index.js";

/** Rows that are asked of a run at once, so that no table is ever in memory whole. */
export const PAGE_ROWS = 16_384;

/** Rows in one piece of text. Larger pieces outlive a garbage collection, and swell the heap. */
const PIECE_ROWS = 512;

/** Semicolons and tabs are separators to some spreadsheets. */
const NEEDS_QUOTES = /[,;\t"\n\r]/;
const LIKE_A_FORMULA = /^( *[\t\r]|\s*[=+\-@])/;

/** A text that could pass for a formula goes behind an apostrophe. */
function csvCell(value: Value): string {
  if (typeof value !== "string") return Number.isNaN(value) ? "" : String(value);
  const guarded = LIKE_A_FORMULA.test(value) ? `'${value}` : value;
  return NEEDS_QUOTES.test(value) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
}

/** The header of a table whose rows begin with cells under `lead`, which is already CSV. */
export function csvHeader(table: string, lead: string[], names: string[]): string {
  const own = names.map((name) =>
    csvCell(lead.includes(csvCell(name)) ? `${table}.${name}` : name),
  );
  return `${[...lead, ...own].join(",")}\n`;
}

/** A page's rows, each after the cells of `lead`. Those of `names` that it lacks stay empty. */
export function* csvRows(lead: string[], names: string[], page: PageColumn[]): Generator<string> {
  const readers = names.map((name): ((row: number) => string) => {
    const column = page.find((own) => own.name === name);
    if (!column) return () => "";
    const { numbers, labels } = column;
    const texts = labels?.map(csvCell);
    return texts ? (row) => texts[numbers[row]] ?? "" : (row) => csvCell(numbers[row]);
  });
  const cells = [...lead, ...names];
  const rows = page[0]?.numbers.length ?? 0;
  for (let first = 0; first < rows; first += PIECE_ROWS) {
    const lines: string[] = [];
    for (let row = first; row < Math.min(rows, first + PIECE_ROWS); row++) {
      for (let place = 0; place < readers.length; place++) {
        cells[lead.length + place] = readers[place](row);
      }
      lines.push(cells.join(","));
    }
    yield `${lines.join("\n")}\n`;
  }
}

/** The cells of the first row, still in their quotes. */
export function firstCells(csv: string): string[] {
  return Array.from(csv.matchAll(/((?:"[^"]*"|[^",\n])*)[,\n]/gy), ([, cell]) => cell);
}

/** The rows in these pieces of text, each with its line end. */
export function* splitRows(pieces: Iterable<string>): Generator<string, undefined> {
  const row = /[^"\n]*(?:"[^"]*"[^"\n]*)*\n/y;
  let rest = "";
  for (const piece of pieces) {
    const text = rest + piece;
    let start = 0;
    for (row.lastIndex = 0; row.test(text); start = row.lastIndex) {
      yield text.slice(start, row.lastIndex);
    }
    rest = text.slice(start);
  }
}
