import { spawnSandboxed } from "../sandbox/spawn.js";
import type { ModelSource } from "../worker/envelope.js";
import { type Spawn, spawnTrusted } from "../worker/port.js";

/** A line of `models/index.json`. */
export interface LibraryEntry {
  name: string;
  title: string;
  about: string;
  group: string;
  builtIn?: boolean;
}

/** Which model: one of the library's, or source from anywhere else, which is never trusted. */
export type Subject = { name: string } | { source: string };

/** What a first visit shows. */
export const FRONT_MODEL = "colony";
/** What a pattern opens in, when the open model takes none. */
export const PATTERN_MODEL = "life";

async function fetchBeside(path: string): Promise<Response> {
  const response = await fetch(new URL(path, document.baseURI));
  if (!response.ok) throw new Error(`${path} could not be loaded (${response.status}).`);
  return response;
}

let entries: LibraryEntry[] | undefined;

export async function library(): Promise<LibraryEntry[]> {
  entries ??= (await (await fetchBeside("models/index.json")).json()) as LibraryEntry[];
  return entries;
}

/** A library model's JavaScript, which some built-in models also have. */
export async function librarySource(name: string): Promise<{ source: string; url: string }> {
  const response = await fetchBeside(`models/${name}.js`);
  return { source: await response.text(), url: response.url };
}

/** The model to start, and the only place that decides how far it is trusted. */
export async function locate(subject: Subject): Promise<{ model: ModelSource; spawn: Spawn }> {
  if ("source" in subject) return { model: { source: subject.source }, spawn: spawnSandboxed };
  const { name } = subject;
  const entry = (await library()).find((own) => own.name === name);
  if (!entry) throw new Error(`The library has no model named "${name}".`);
  const model = entry.builtIn ? { builtIn: name } : await librarySource(name);
  return { model, spawn: spawnTrusted };
}
