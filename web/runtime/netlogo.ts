/** NetLogo models. Their engine is loaded only when there is one. */

import type { RawNetLogo } from "#engines/netlogo.js";
import { checked, engineNamed, loadingAsNeeded } from "../engine/engine.js";
import { refuse } from "../protocol/refusal.js";
import { isSameBytes, isSameText } from "../text/sameness.js";
import { plain } from "./wire.js";

/** A file's content. A string is taken as UTF-8. */
export type FileContent = string | Uint8Array | ArrayBuffer;

/** How a NetLogo model is run. */
export interface NetLogoSettings {
  /** The commands that begin a run. By default, those of the model's own button. */
  setup?: string;
  /** The commands of a tick. By default, those of the model's own forever button. */
  go?: string;
  /** Reporters to record as measures, each named by its text. */
  reports?: string[];
  /** Whose random stream to draw. By default, that of the version that saved the file. */
  netlogo?: 6 | 7;
  /** One of its BehaviorSpace experiments, whose code, metrics and variables it then takes. */
  experiment?: string;
}

/** What {@link netlogo} can be told. */
export interface NetLogoOptions extends NetLogoSettings {
  /** The name of the model's file, for its errors and its title. */
  name?: string;
  /** The files that it includes and reads, by their paths from its own. It can read no others. */
  files?:
    | Record<string, FileContent>
    | Map<string, FileContent>
    | { name: string; bytes: FileContent }[];
  /** Gets what `print`, `show` and the like write. By default it goes to the console. */
  onPrint?(text: string): void;
}

/** A NetLogo model as plain data, which a Worker can be sent and a saved session holds. */
export interface NetLogoSources extends NetLogoSettings {
  name?: string;
  text: string;
  /** A path that is null is known not to exist. */
  files?: Record<string, Uint8Array | null>;
}

/**
 * What a model is lent by the program that runs it.
 * @internal
 */
export interface NetLogoHost {
  /** Gives a file that is not among the sources. */
  read?(path: string): Uint8Array | undefined;
  print?(text: string): void;
}

/** A NetLogo model, for `open` and `load`. {@link netlogo} makes one. */
export class NetLogoModel {
  readonly #sources: NetLogoSources;
  readonly #host: NetLogoHost;
  #raw?: RawNetLogo;

  /** @internal */
  constructor(sources: NetLogoSources, host: NetLogoHost = {}) {
    this.#sources = sources;
    this.#host = host;
  }

  /**
   * The model in its engine, which compiles it the first time. All its sessions share that.
   * @internal
   */
  get raw(): RawNetLogo {
    const { read, print = toConsole } = this.#host;
    const { RawNetLogo } = engineNamed("netlogo");
    this.#raw ??= checked(() => new RawNetLogo(plain(this.#sources), print, read));
    return this.#raw;
  }

  /**
   * This model as it goes on with a saved session, whose settings and files stand in for any that
   * it lacks. `changes` names what it has that differs from the session's.
   * @internal
   */
  continuing(saved: NetLogoSources): { model: NetLogoModel; changes: string[] } {
    const own = this.#sources;
    const { setup = saved.setup, go = saved.go, netlogo = saved.netlogo } = own;
    const { experiment = saved.experiment } = own;
    const changes = [
      isSameText(own.text, saved.text) || "the model's file",
      setup === saved.setup || "the set-up code",
      go === saved.go || "the go code",
      netlogo === saved.netlogo || "the random stream",
      experiment === saved.experiment || "the experiment",
    ].filter((change) => change !== true);
    const files = new Map(Object.entries({ ...saved.files, ...own.files }));
    for (const [path, before] of Object.entries(saved.files ?? {})) {
      // A file that was not there stays away, since the run may have made it itself.
      const now = before && (this.#host.read?.(path) ?? files.get(path));
      if (before && now && !isSameBytes(before, now)) changes.push(path);
      files.set(path, now ?? null);
    }
    const reports = [...new Set([...(saved.reports ?? []), ...(own.reports ?? [])])];
    const settings = { setup, go, netlogo, experiment, reports };
    const sources = { ...own, ...settings, files: Object.fromEntries(files) };
    return { model: new NetLogoModel(sources, this.#host), changes };
  }
}

function toConsole(text: string): void {
  console.log(text.replace(/\n$/, ""));
}

/**
 * The model that a saved session holds, if that is a NetLogo model.
 * @internal
 */
export function savedSources(bytes: Uint8Array): Promise<NetLogoSources | undefined> {
  return loadingAsNeeded(() => checked(() => engineNamed("netlogo").savedSources(bytes)));
}

function bytesOf(path: string, content: FileContent): Uint8Array {
  if (typeof content === "string") return new TextEncoder().encode(content);
  if (content instanceof Uint8Array || content instanceof ArrayBuffer) {
    return new Uint8Array(content);
  }
  return refuse(`the file ${path} must be a string, a Uint8Array or an ArrayBuffer`);
}

function filesOf(given: NetLogoOptions["files"] = {}): NetLogoSources["files"] {
  const entries = Array.isArray(given)
    ? given.map(({ name, bytes }) => [name, bytes] as const)
    : [...(given instanceof Map ? given : Object.entries(given))];
  return Object.fromEntries(entries.map(([path, content]) => [path, bytesOf(path, content)]));
}

/** Compiles the text of a `.nlogo` or `.nlogox` file, and rejects with its first mistake. */
export async function netlogo(text: string, options: NetLogoOptions = {}): Promise<NetLogoModel> {
  const { name, files, setup, go, reports, netlogo, experiment, onPrint, ...others } = options;
  if (typeof text !== "string") refuse("netlogo() takes the text of a model's file, as a string");
  for (const key of Object.keys(others)) {
    refuse(
      `unknown option "${key}"; choose from files, setup, go, reports, netlogo, experiment, name, onPrint`,
    );
  }
  const sources = { name, text, setup, go, reports, netlogo, experiment, files: filesOf(files) };
  const model = new NetLogoModel(sources, { print: onPrint });
  await loadingAsNeeded(() => model.raw);
  return model;
}
