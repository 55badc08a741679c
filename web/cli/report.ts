/** What is said of a finished results file. */

import { analyse } from "../experiments/experiment.js";
import { type Effect, isSensitivity, type ResultsManifest, ranked } from "../experiments/plan.js";
import { effectText } from "../experiments/words.js";
import { counted, grouped } from "../ui/text.js";
import { FAILED, note } from "./errors.js";
import { textPiecesOf, writeWhole } from "./files.js";
import { manifestPath } from "./results.js";
import { columns, print } from "./terminal.js";

const HEADINGS: Record<Effect["index"], string> = {
  first: "first order",
  total: "total",
  muStar: "mu*",
  mu: "mu",
  sigma: "sigma",
};

function effectsTable(measure: string, effects: Effect[]): string {
  const rows = ranked(effects);
  const header = ["parameter", ...rows[0][1].map(({ index }) => HEADINGS[index])];
  const cells = rows.map(([parameter, own]) => [parameter, ...own.map(effectText)]);
  const title = `${measure}, from ${counted(effects[0].samples, "sample")}, with 95% intervals`;
  return `${title}\n${columns([header, ...cells], "  ")}`;
}

/** Counts the failures, prints any sensitivity indices, and writes the summary if one is wanted. */
export function report(path: string, manifest: ResultsManifest, summary?: string): void {
  const { plan, failed, finished, runs } = manifest;
  if (failed > 0) {
    const count = `${failed.toLocaleString("en")} of ${counted(finished, "run")}`;
    note(`${count} failed. Their rows have no tick, and ${manifestPath(path)} says why.`);
    if (failed === runs) process.exitCode = FAILED;
  }
  if (finished < runs || (summary === undefined && !isSensitivity(plan.method))) return;
  const { csv, effects } = analyse(plan, textPiecesOf(path));
  if (summary !== undefined) writeWhole(summary, csv);
  if (summary === "-" || effects.length === 0) return;
  const byMeasure = [...grouped(effects, (effect) => effect.measure)];
  print(byMeasure.map(([measure, own]) => effectsTable(measure, own)).join("\n\n"));
}
