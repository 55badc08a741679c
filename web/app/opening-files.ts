/** Files that the user opens or drops. One that is refused leaves the session as it was. */

import { libraryModels } from "../embed/library.js";
import { failureOf, isAbort } from "../live/run-state.js";
import type { DataFile } from "../protocol/index.js";
import { NETLOGO_MODEL } from "../protocol/netlogo.js";
import { isSideOf } from "../protocol/side-files.js";
import { savedSources } from "../runtime/netlogo.js";
import { failureText, numberText } from "../text/text.js";
import { PATTERN_MODEL, type Subject } from "./library.js";
import { summaryOf } from "./saves/summary.js";
import type { Studio, Undo } from "./studio.js";

export const SESSION_ENDING = ".formicary";
export const DATA_ENDINGS =
  ".rle,.cells,.asc,.png,.csv,.tsv,.txt,.tif,.tiff,.geojson,.json,.zip,.shp,.shx,.dbf,.prj,.cpg,.tfw,.xml,.aux,.msk";

/** How a data file is to be read, where the user has said. */
export type ReadOptions = Omit<DataFile, "name" | "bytes">;

const SESSION_SIGNATURE = "FORMICARY";
const STORE_ADVICE = "Choose it under Data → Patch Store, and press Load data.";
const MOST_MEGABYTES = { session: 1024, data: 256, model: 4 };

type FileKind = keyof typeof MOST_MEGABYTES;

async function bytesOf(file: File, kind: FileKind): Promise<Uint8Array> {
  if (file.size > MOST_MEGABYTES[kind] * 2 ** 20) {
    throw new Error(`a ${kind} file may have at most ${numberText(MOST_MEGABYTES[kind])} MB.`);
  }
  return new Uint8Array(await file.arrayBuffer());
}

async function kindOf(file: File): Promise<FileKind> {
  const signature = await file.slice(1, 1 + SESSION_SIGNATURE.length).text();
  const isSession =
    signature === SESSION_SIGNATURE || file.name.toLowerCase().endsWith(SESSION_ENDING);
  if (isSession) return "session";
  return /\.m?js$/i.test(file.name) ? "model" : "data";
}

async function subjectOf(studio: Studio, saved: Uint8Array): Promise<Subject> {
  const { provenance, model } = await summaryOf(saved);
  const netlogo = model === NETLOGO_MODEL && (await savedSources(saved));
  if (netlogo) return { netlogo };
  if (provenance.builtIn !== undefined) return { name: provenance.builtIn };
  if (provenance.source !== undefined) return { source: provenance.source };
  if (studio.session?.run.declaration?.name === model) return studio.session.subject;
  const entry = libraryModels.find(({ name, title }) => name === model || title === model);
  if (entry) return { name: entry.name };
  throw new Error(`it needs the model "${model}". Open that model first, and then this file.`);
}

/** Loads files into one new run, or none of them. */
async function loadData(studio: Studio, files: DataFile[]): Promise<void> {
  const run = studio.session?.run;
  const hasLoosePattern = files.some(({ name, store }) => !store && /\.(rle|cells)$/i.test(name));
  // A model of the user's own gets its chance, since it may have just one Store to fill.
  const isOwn = studio.session && "source" in studio.session.subject;
  if (hasLoosePattern && !run?.declaration?.patternStore && !isOwn)
    await studio.open({ name: PATTERN_MODEL }, { files });
  else if (run) await run.reopen({ files });
  else throw new Error("open a model for it first.");
}

async function openModelOrSession(studio: Studio, file: File, kind: FileKind): Promise<void> {
  const bytes = await bytesOf(file, kind);
  if (kind === "model") await studio.open({ source: new TextDecoder().decode(bytes) });
  else await studio.open(await subjectOf(studio, bytes), { saved: bytes });
}

/** Only features have properties, and only a GeoTIFF has bands. */
function optionsFor({ name }: File, { property, band, ...rest }: ReadOptions): ReadOptions {
  if (/\.tiff?$/i.test(name)) return { ...rest, band };
  return /\.(geojson|json|shp|zip)$/i.test(name) ? { ...rest, property } : rest;
}

/** Each file that stands by itself, followed by its side files. */
function withSideFiles(files: DataFile[]): DataFile[][] {
  const sidesOf = (main: DataFile) => files.filter((side) => isSideOf(side.name, main.name));
  const sides = files.flatMap(sidesOf);
  return files.filter((file) => !sides.includes(file)).map((main) => [main, ...sidesOf(main)]);
}

/** Files that were chosen together. One that is refused does not hold up the others. */
class Batch {
  /** Why each refused file was refused, by its name. */
  readonly refusals = new Map<string, string>();
  readonly opened: string[] = [];
  readonly loaded: string[] = [];
  /** The way back to the run from before all of the files. */
  undo?: Undo;
  readonly #studio: Studio;

  constructor(studio: Studio) {
    this.#studio = studio;
  }

  async open(files: File[], options: ReadOptions): Promise<void> {
    const kinds = await Promise.all(files.map((file) => kindOf(file).catch(() => "data")));
    const ofKind = (kind: FileKind): File[] => files.filter((_, place) => kinds[place] === kind);
    // A session may need the model that came with it, and data goes into what is open by then.
    for (const kind of ["model", "session"] as const) {
      for (const file of ofKind(kind)) {
        const opening = openModelOrSession(this.#studio, file, kind);
        if (await this.#succeeds(opening, file.name)) this.opened.push(file.name);
      }
    }
    const data: DataFile[] = [];
    for (const file of ofKind("data")) {
      const add = (bytes: Uint8Array): number =>
        data.push({ name: file.name, bytes, ...optionsFor(file, options) });
      await this.#succeeds(bytesOf(file, "data").then(add), file.name);
    }
    const groups = withSideFiles(data);
    if (groups.length > 1 && (await this.#load(groups))) return;
    await this.#loadInTurn(groups);
  }

  /** A file may need a later one, as links need their turtles, so the refused are tried again. */
  async #loadInTurn(groups: DataFile[][]): Promise<void> {
    const refused: DataFile[][] = [];
    for (const group of groups) {
      if (!(await this.#load([group], group[0].name))) refused.push(group);
    }
    if (refused.length < groups.length) await this.#loadInTurn(refused);
  }

  async #load(groups: DataFile[][], fileName?: string): Promise<boolean> {
    const isLoaded = await this.#succeeds(loadData(this.#studio, groups.flat()), fileName);
    if (isLoaded) this.loaded.push(...groups.map(([{ name }]) => name));
    return isLoaded;
  }

  async #succeeds(work: Promise<unknown>, fileName?: string): Promise<boolean> {
    const before = this.#studio.undo;
    try {
      await work;
    } catch (error) {
      if (isAbort(error)) throw error;
      const reason = failureText(failureOf(error)).replace(`${fileName}: `, "");
      const sentence = /[.?]$/.test(reason) ? reason : `${reason}.`;
      const advice = reason.startsWith("say which patch Store") ? ` ${STORE_ADVICE}` : "";
      if (fileName) this.refusals.set(fileName, sentence + advice);
      return false;
    }
    if (fileName) this.refusals.delete(fileName);
    if (this.#studio.undo !== before) this.undo ??= this.#studio.undo;
    return true;
  }
}

function listText(names: string[], verb: { one: string; many: string }): string {
  return `${new Intl.ListFormat("en").format(names)} ${names.length === 1 ? verb.one : verb.many}`;
}

/** What became of each file. */
function reportOn({ refusals, opened, loaded }: Batch, inRun: string[]): string[] {
  const lines = Array.from(refusals, ([name, reason]) => `${name} could not be opened: ${reason}`);
  if (opened.length > 0 && opened.length + loaded.length + refusals.size > 1) {
    const which = opened.length > 1 ? " The last is on show." : "";
    lines.push(listText(opened, { one: "was opened.", many: "were opened in turn." }) + which);
  }
  const kept = loaded.filter((name) => inRun.includes(name));
  if (kept.length > 0) {
    const verb = {
      one: "is loaded, and Reset returns to it.",
      many: "are loaded, and Reset returns to them.",
    };
    lines.push(listText(kept, verb));
  }
  const replaced = loaded.filter((name) => !inRun.includes(name));
  if (replaced.length > 0) {
    lines.push(`${listText(replaced, { one: "was", many: "were" })} replaced by a later file.`);
  }
  return lines;
}

/** Lets a NetLogo model take its files, which its own code reads, and gives those that are left. */
async function leftByNetLogo(
  studio: Studio,
  files: File[],
  { store }: ReadOptions,
): Promise<File[]> {
  const mayBeModel = files.some(({ name }) => /\.(nlogox?(3d)?|nls|zip)$/i.test(name));
  const mayBeWanted = studio.note?.action || studio.session?.run.layout;
  if (store || !(mayBeModel || mayBeWanted)) return files;
  const kinds = await Promise.all(files.map((file) => kindOf(file).catch(() => "data")));
  const areData = kinds.every((kind) => kind === "data");
  const sessions = files.filter(
    ({ name }, place) => kinds[place] === "session" && !name.includes("/"),
  );
  const others = files.filter((file) => !sessions.includes(file));
  const { takeFiles } = await import("./netlogo/opening.js");
  return others.length > 0 && (await takeFiles(studio, others, areData)) ? sessions : files;
}

/** Opens every file that can be opened, and says what became of each. */
export async function openFiles(
  studio: Studio,
  files: File[],
  options: ReadOptions = {},
): Promise<void> {
  const left = await leftByNetLogo(studio, files, options);
  if (left.length === 0) return;
  const batch = new Batch(studio);
  await batch.open(left, options);
  if (batch.undo) studio.offerUndo(batch.undo);
  const text = reportOn(batch, studio.session?.run.info?.files ?? []).join("\n");
  if (text) studio.tell({ kind: batch.refusals.size > 0 ? "bad" : "news", text });
}
