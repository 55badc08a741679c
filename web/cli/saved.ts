/** Continuing a saved session. JavaScript that such a file holds is compared, and never run. */

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import releasedHashes from "../experiments/library-hashes.json" with { type: "json" };
import { load, type SaveSummary, type Session, summaryOf } from "../node.js";
import { NETLOGO_MODEL } from "../protocol/netlogo.js";
import { type NetLogoSources, savedSources } from "../runtime/netlogo.js";
import { isSameText } from "../text/sameness.js";
import { handoverText } from "../text/text.js";
import { note, refuse } from "./errors.js";
import { MOST_SAVED_MIB, piecesOf, readBytes } from "./files.js";
import { type FoundModel, findModel, library, libraryPath, netLogoPathOf } from "./models.js";
import { type NetLogoFlags, openNetLogoFile, savedNetLogoModel, settingsOf } from "./netlogo.js";

export interface SavedOptions extends NetLogoFlags {
  model?: string;
  edited?: boolean;
}

const SIGNATURE = "\x89FORMICARY";

export function isSavedSession(path: string): boolean {
  const [start] = piecesOf(path, SIGNATURE.length);
  return start !== undefined && Buffer.from(start).toString("latin1") === SIGNATURE;
}

/** The library model whose text this is, or was when it was released with the same runs. */
function libraryNameOf(source?: string): string | undefined {
  if (source === undefined) return undefined;
  const names = library().flatMap(({ name, builtIn, netlogo }) =>
    builtIn || netlogo ? [] : [name],
  );
  const present = names.find((name) => isSameText(source, readFileSync(libraryPath(name), "utf8")));
  if (present) return present;
  const hash = createHash("sha256").update(source.replaceAll("\r\n", "\n")).digest("hex");
  return Object.entries(releasedHashes).find(([, own]) => own.sha256 === hash)?.[0];
}

interface OpenedSession {
  session: Session;
  found: FoundModel;
}

/** Without `--model`, the model is the one that the file holds, with the files that it holds. */
async function openNetLogo(
  path: string,
  bytes: Uint8Array,
  saved: NetLogoSources,
  options: SavedOptions,
): Promise<OpenedSession> {
  const { model: given, edited } = options;
  const file = given && netLogoPathOf(given);
  if (given !== undefined && !file) {
    refuse(`${path} is a session of a NetLogo model, and ${given} is not one`);
  }
  const onMissing = (name: string): void =>
    note(`The model asks for ${name}, which ${path} does not hold. --model gives it its folder.`);
  const model = file
    ? openNetLogoFile(file, settingsOf(options)).model
    : savedNetLogoModel(saved, settingsOf(options), onMissing);
  const { changes } = model.continuing(saved);
  if (changes.length > 0 && !edited) {
    refuse(
      `this has changed since ${path} was saved: ${changes.join(", ")}. ` +
        "Add --edited to continue anyway",
    );
  }
  const session = await load(bytes, model, { onWarning: note });
  const { declaration, acts } = session;
  return {
    session,
    found: { model, path: file, declaration, acts, aligned: false, hasAgents: false },
  };
}

export async function openSaved(path: string, options: SavedOptions): Promise<OpenedSession> {
  const bytes = readBytes(path, MOST_SAVED_MIB);
  let summary: SaveSummary;
  try {
    summary = summaryOf(bytes);
  } catch (error) {
    refuse(`${path}: ${(error as Error).message}`);
  }
  const netlogo = summary.model === NETLOGO_MODEL && (await savedSources(bytes));
  if (netlogo) return openNetLogo(path, bytes, netlogo, options);
  const { builtIn, source } = summary.provenance;
  const libraryName = libraryNameOf(source);
  const model =
    options.model ??
    builtIn ??
    libraryName ??
    refuse(
      `${path} is a session of the JavaScript model "${summary.model}". Code in a saved file is ` +
        "never run here, so give the model's file with --model",
    );
  const found = await findModel(model, settingsOf(options));
  if (found.declaration.name !== summary.model) {
    refuse(
      `${path} is a session of "${summary.model}", but ${model} is "${found.declaration.name}"`,
    );
  }
  const isSameCode = model === libraryName || isSameText(source, found.source);
  if ((builtIn ?? source) !== undefined && !isSameCode && !options.edited) {
    refuse(
      `${model} is not the code that ${path} was saved from; add --edited to continue with it anyway`,
    );
  }
  const session = await load(bytes, found.model, { source: found.source, onWarning: note });
  if (session.handoverTick !== undefined) note(handoverText(session.handoverTick));
  return { session, found };
}
