/** Continuing a saved session. The source that such a file may hold is compared, and never run. */

import { readFileSync } from "node:fs";
import { load, type SaveSummary, type Session, summaryOf } from "../node.js";
import { note, refuse } from "./errors.js";
import { MOST_SAVED_MIB, piecesOf, readBytes } from "./files.js";
import { type FoundModel, findModel, library, libraryPath } from "./models.js";

export interface SavedOptions {
  model?: string;
  edited?: boolean;
}

const SIGNATURE = "\x89FORMICARY";

export function isSavedSession(path: string): boolean {
  const [start] = piecesOf(path, SIGNATURE.length);
  return start !== undefined && Buffer.from(start).toString("latin1") === SIGNATURE;
}

function isSameSource(one = "", other = ""): boolean {
  return one.replaceAll("\r\n", "\n") === other.replaceAll("\r\n", "\n");
}

/** The name of the built-in or library model that a session was saved from. */
function ownModel({ provenance }: SaveSummary): string | undefined {
  const scripts = library().filter((entry) => !entry.builtIn);
  const isIts = (name: string): boolean =>
    isSameSource(provenance.source, readFileSync(libraryPath(name), "utf8"));
  return provenance.builtIn ?? scripts.map((entry) => entry.name).find(isIts);
}

export async function openSaved(
  path: string,
  options: SavedOptions,
): Promise<{ session: Session; found: FoundModel }> {
  const bytes = readBytes(path, MOST_SAVED_MIB);
  let summary: SaveSummary;
  try {
    summary = summaryOf(bytes);
  } catch (error) {
    refuse(`${path}: ${(error as Error).message}`);
  }
  const model =
    options.model ??
    ownModel(summary) ??
    refuse(
      `${path} is a session of the JavaScript model "${summary.model}". Code in a saved file is ` +
        "never run here, so give the model's file with --model",
    );
  const found = await findModel(model);
  const { builtIn, source } = summary.provenance;
  if (found.declaration.name !== summary.model) {
    refuse(
      `${path} is a session of "${summary.model}", but ${model} is "${found.declaration.name}"`,
    );
  }
  if ((builtIn ?? source) !== undefined && !isSameSource(source, found.source) && !options.edited) {
    refuse(
      `${model} is not the code that ${path} was saved from; --edited goes on under it anyway`,
    );
  }
  const session = await load(bytes, found.model, { source: found.source, onWarning: note });
  return { session, found };
}
