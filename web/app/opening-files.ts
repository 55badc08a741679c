/** Files that the user opens or drops. One that is refused leaves the session as it was. */

import { libraryModels } from "../embed/library.js";
import { failureOf, isAbort } from "../live/run-state.js";
import type { DataFile, SaveSummary } from "../protocol/index.js";
import { summaryOf } from "../runtime/saved.js";
import { failureText } from "../ui/alerts.js";
import { numberText } from "../ui/text.js";
import { PATTERN_MODEL, type Subject } from "./library.js";
import type { Studio } from "./studio.js";

export const SESSION_ENDING = ".formicary";
export const DATA_ENDINGS = ".rle,.cells,.asc,.png,.csv,.tsv,.txt";
export const OPENABLE = `${SESSION_ENDING},.js,.mjs,${DATA_ENDINGS}`;

/** How a data file is to be read, where the user has said. */
export type Reading = Pick<DataFile, "store" | "decimal">;

const SESSION_SIGNATURE = "FORMICARY";
const MOST_MEGABYTES = { session: 1024, data: 256, model: 4 };

async function sortOf(file: File): Promise<keyof typeof MOST_MEGABYTES> {
  const signature = await file.slice(1, 1 + SESSION_SIGNATURE.length).text();
  const isSession =
    signature === SESSION_SIGNATURE || file.name.toLowerCase().endsWith(SESSION_ENDING);
  if (isSession) return "session";
  return /\.m?js$/i.test(file.name) ? "model" : "data";
}

function subjectOf(studio: Studio, { provenance, model }: SaveSummary): Subject {
  if (provenance.builtIn !== undefined) return { name: provenance.builtIn };
  if (provenance.source !== undefined) return { source: provenance.source };
  if (studio.session?.run.declaration?.name === model) return studio.session.subject;
  const entry = libraryModels.find(({ name, title }) => name === model || title === model);
  if (entry) return { name: entry.name };
  throw new Error(`it needs the model "${model}". Open that model first, and then this file.`);
}

async function loadData(studio: Studio, file: DataFile): Promise<void> {
  const run = studio.session?.run;
  const isPattern = /\.(rle|cells)$/i.test(file.name);
  const takesPatterns = file.store ?? run?.declaration?.patternStore;
  // A model of the user's own gets its chance, since it may have just one Store to fill.
  const isOwn = studio.session && "source" in studio.session.subject;
  if (isPattern && !takesPatterns && !isOwn)
    await studio.open({ name: PATTERN_MODEL }, { files: [file] });
  else if (run) await run.reopen({ files: [file] });
  else throw new Error("open a model for it first.");
  studio.tell({ kind: "news", text: `${file.name} is loaded, and Reset returns to it.` });
}

async function openFile(studio: Studio, file: File, reading: Reading): Promise<void> {
  const sort = await sortOf(file);
  if (file.size > MOST_MEGABYTES[sort] * 2 ** 20) {
    throw new Error(`a ${sort} file may have at most ${numberText(MOST_MEGABYTES[sort])} MB.`);
  }
  if (sort === "model") {
    await studio.open({ source: await file.text() });
    return;
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (sort === "data") return loadData(studio, { name: file.name, bytes, ...reading });
  await studio.open(subjectOf(studio, await summaryOf(bytes)), { saved: bytes });
}

/** Opens files in turn, a model before the data that came with it. */
export async function openFiles(
  studio: Studio,
  files: File[],
  reading: Reading = {},
): Promise<void> {
  const sorts = await Promise.all(files.map(sortOf));
  const data = files.filter((_, place) => sorts[place] === "data");
  const others = files.filter((file) => !data.includes(file));
  for (const file of [...others, ...data]) {
    try {
      await openFile(studio, file, reading);
    } catch (error) {
      if (isAbort(error)) return;
      const reason = failureText(failureOf(error)).replace(`${file.name}: `, "");
      throw new Error(`${file.name} could not be opened: ${reason}`, { cause: error });
    }
  }
}
