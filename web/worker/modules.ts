/** Importing a model from its text. Import maps do not reach Workers, so imports are rewritten. */

import { init, parse } from "es-module-lexer/minimal";
import { MODEL_FILE } from "../model/blame.js";
import * as api from "../model/index.js";
import type { ModelModule } from "../model/project.js";
import { FormicaryError } from "../protocol/index.js";

const API_KEY = "formicary.api";

function moduleUrl(source: string): string {
  return URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
}

/** A module that exports this Worker's own copy of the model API. */
function apiUrl(): string {
  Reflect.set(globalThis, Symbol.for(API_KEY), api);
  const names = Object.keys(api).join(", ");
  return moduleUrl(`export const { ${names} } = globalThis[Symbol.for("${API_KEY}")];`);
}

function refuse(message: string, line?: number): never {
  throw new FormicaryError({ code: "model", message, line });
}

function lineAt(source: string, offset: number): number {
  return source.slice(0, offset).split("\n").length;
}

/** Rewrites the imports of a model and of the files that it imports by relative paths. */
class Linker {
  readonly #urls = new Map<string, string>([["formicary", apiUrl()]]);

  /** `importers` are the files on the way to this one, which is the last of them. */
  async link(source: string, importers: string[]): Promise<string> {
    let linked = "";
    let copied = 0;
    for (const { n: specifier, s: start, e: end, d: dynamic } of importsOf(source)) {
      if (specifier === undefined) continue;
      const url = await this.#resolve(specifier, importers, lineAt(source, start));
      linked += source.slice(copied, start) + (dynamic === -1 ? url : JSON.stringify(url));
      copied = end;
    }
    return linked + source.slice(copied);
  }

  async #resolve(specifier: string, importers: string[], line: number): Promise<string> {
    const base = importers.at(-1);
    const isRelative = /^\.{0,2}\//.test(specifier);
    const name = isRelative && base ? new URL(specifier, base).href : specifier;
    const known = this.#urls.get(name);
    if (known) return known;
    if (!base || !URL.canParse(name)) {
      refuse(`cannot import "${specifier}": here a model can import only "formicary"`, line);
    }
    if (!isRelative) return name;
    if (importers.includes(name)) refuse(`"${specifier}" is imported in a circle`, line);
    const response = await fetch(name);
    if (!response.ok) refuse(`cannot import "${specifier}" (${response.status})`, line);
    const url = moduleUrl(await this.link(await response.text(), [...importers, name]));
    this.#urls.set(name, url);
    return url;
  }
}

/** Broken source has none, so that the browser gets to say what is wrong with it. */
function importsOf(source: string): ReturnType<typeof parse>[0] {
  try {
    return parse(source)[0];
  } catch {
    return [];
  }
}

/** Runs a model's module. Its relative imports resolve against `url`. */
export async function importModel(source: string, url?: string): Promise<ModelModule> {
  await init();
  const linked = await new Linker().link(source, url ? [url] : []);
  return import(moduleUrl(`${linked}\n//# sourceURL=${MODEL_FILE}`));
}
