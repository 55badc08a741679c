/** A NetLogo model from an element's attributes. Only an element with one downloads this. */

import type { Start } from "../live/live-run.js";
import "../ui/netlogo/interface.js";
import { refuse } from "../protocol/refusal.js";
import type { NetLogoSource } from "../worker/envelope.js";
import { fileNameIn, libraryModels } from "./library.js";
// Sharing all of the element's parts keeps the bundler from cutting them into more chunks.
import "./view.js";

function reportsIn(text: string): string[] {
  try {
    const reports: unknown = JSON.parse(text);
    if (Array.isArray(reports) && reports.every((own) => typeof own === "string")) return reports;
  } catch {
    // The advice below is as good for broken JSON.
  }
  return refuse(`reports must be JSON like reports='["count turtles"]'`);
}

/** The name of the model's file, if its address has one. */
function modelNameIn(address = ""): string | undefined {
  const escaped = /([^/?#]+\.nlogox?)($|[?#])/i.exec(address)?.[1];
  return escaped && fileNameIn(escaped);
}

/** A model from `src` finds beside that any file which is not among the element's `files`. */
export function netLogoOpening(
  element: Element,
  { source: text, url }: { source: string; url?: string },
  { files: all = [], ...start }: Start,
): [NetLogoSource, Start] {
  const files = all.filter(({ store }) => !store);
  const given = (name: string): string | undefined => element.getAttribute(name) ?? undefined;
  const [stream, reports] = [given("netlogo"), given("reports")];
  if (stream !== undefined && stream !== "6" && stream !== "7")
    refuse('netlogo must be "6" or "7"');
  const title = libraryModels.find(({ name }) => name === given("model"))?.title;
  const netlogo = {
    name: given("name") ?? (title ? `${title}.nlogo` : modelNameIn(given("src"))),
    // The text of a script element begins on the line after its tag.
    text: text.replace(/^\s+(?=<\?xml)/, ""),
    files: Object.fromEntries(files.map(({ name, bytes }) => [name, bytes])),
    setup: given("setup"),
    go: given("go"),
    experiment: given("experiment"),
    reports: reports === undefined ? undefined : reportsIn(reports),
    netlogo: stream === undefined ? undefined : (Number(stream) as 6 | 7),
  };
  const model = { netlogo, url: element.hasAttribute("src") ? url : undefined };
  return [model, { ...start, files: all.filter(({ store }) => store) }];
}
