/** From MODEL on a command line to a model in this thread. */

import { Console } from "node:console";
import { readFileSync } from "node:fs";
import nodeModule from "node:module";
import { extname } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { LibraryModel } from "../embed/library.js";
import { failureOf } from "../model/blame.js";
import { installMath } from "../model/math.js";
import { builtInModels, FormicaryError, type Model } from "../node.js";
import type { ModelInfo } from "../protocol/opening.js";
import { loadModel } from "../runtime/models.js";
import type { NetLogoSettings } from "../runtime/netlogo.js";
import { failureText } from "../text/text.js";
import { refuse, withFile } from "./errors.js";
import { resolveInThread } from "./hooks.js";
import { afterImport, beforeImport, explained } from "./mistakes.js";
import {
  isNetLogoPath,
  type NetLogoFile,
  openNetLogoFile,
  refuseNetLogoOptions,
} from "./netlogo.js";

export interface FoundModel extends ModelInfo {
  model: Model;
  /** A JavaScript or NetLogo model's file. */
  path?: string;
  /** A JavaScript model's text. */
  source?: string;
  /** Its name, if that file is the library's. */
  libraryName?: string;
  netlogo?: NetLogoFile;
}

const LIBRARY = new URL("./models/", import.meta.url);

/** Gives models the portable `Math`, and keeps their console out of the results. */
export function becomeModelThread(): void {
  installMath();
  globalThis.console = new Console(process.stderr);
}

export function library(): Omit<LibraryModel, "hasSource">[] {
  return JSON.parse(readFileSync(new URL("index.json", LIBRARY), "utf8"));
}

export function libraryPath(name: string): string {
  return fileURLToPath(new URL(`${name}.js`, LIBRARY));
}

function names(): string[] {
  return [...new Set([...builtInModels(), ...library().map((entry) => entry.name)])];
}

/** A library name is preferred to a file of the same name. `./NAME` chooses the file. */
export function isModelName(text: string): boolean {
  return names().includes(text);
}

export function isModulePath(path: string): boolean {
  return [".js", ".mjs", ".ts", ".mts"].includes(extname(path).toLowerCase());
}

export function isModelPath(path: string): boolean {
  return isModulePath(path) || isNetLogoPath(path);
}

/** The file of a MODEL that is a NetLogo model, which may be the library's. */
export function netLogoPathOf(model: string): string | undefined {
  if (isNetLogoPath(model)) return model;
  const isListed = library().some(({ name, netlogo }) => netlogo && name === model);
  return isListed ? fileURLToPath(new URL(`${model}.nlogo`, LIBRARY)) : undefined;
}

function findNetLogo(path: string, settings: NetLogoSettings): FoundModel {
  const netlogo = openNetLogoFile(path, settings);
  try {
    return { model: netlogo.model, path, netlogo, ...infoOf(netlogo.model) };
  } catch (error) {
    // A mistake in the code is bad input, as a module's syntax error is.
    if (error instanceof FormicaryError) refuse(failureText(error));
    throw error;
  }
}

export async function findModel(text: string, settings: NetLogoSettings = {}): Promise<FoundModel> {
  const netLogoPath = netLogoPathOf(text);
  if (netLogoPath) return findNetLogo(netLogoPath, settings);
  refuseNetLogoOptions(text, settings);
  if (builtInModels().includes(text)) return { model: text, ...infoOf(text) };
  const libraryName = isModelName(text) ? text : undefined;
  const path = libraryName ? libraryPath(libraryName) : text;
  if (!isModulePath(path)) {
    refuse(
      `unknown model "${text}"; give the path of a .js, .nlogo or .nlogox file, or one of ${names().join(", ")}`,
    );
  }
  const source = withFile("read", path, () => new TextDecoder().decode(readFileSync(path)));
  if (!libraryName) beforeImport({ path, source });
  try {
    const model = await importModel(path);
    const found = { model, path, source, libraryName, ...infoOf(model) };
    if (!libraryName) await afterImport(found);
    return found;
  } catch (error) {
    return refuse(`${text}: ${failureText(await explained(failureOf(error), { path, source }))}`);
  }
}

function infoOf(model: Model): ModelInfo {
  const { raw } = loadModel(model);
  const info = raw.info();
  raw.free();
  return info;
}

let hasHooks = false;

function addHooks(): void {
  // Node 26 deprecates `register`, and Node 20 has nothing else.
  const { registerHooks } = nodeModule as { registerHooks?(hooks: object): void };
  if (registerHooks) registerHooks({ resolve: resolveInThread });
  else nodeModule.register("./cli-hooks.js", import.meta.url);
  hasHooks = true;
}

function importModel(path: string): Promise<Model> {
  if (!hasHooks) addHooks();
  return import(pathToFileURL(path).href);
}
