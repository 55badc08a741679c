/** The WebAssembly engine, of which each thread has one instance. */

import * as shipped from "#engine";
import { type Failure, FormicaryError } from "../protocol/index.js";

/**
 * The generated bindings of the engine in use.
 * @internal
 */
export let engine: typeof shipped = shipped;

/**
 * The engine's exports and memory, once it has been loaded.
 * @internal
 */
export let wasm: shipped.InitOutput;

/** The module that `wasm-bindgen --target web` generates for a crate that registers models. */
export interface EngineModule {
  default(options?: never): Promise<unknown>;
}

/** Where an engine's WebAssembly comes from. */
export type EngineBytes = BufferSource | URL | string;

/**
 * Runs sessions opened from now on with another crate's engine. Its WebAssembly is fetched from
 * beside its module, unless `bytes` is given. Dispose of earlier sessions first.
 */
export async function useEngine(module: EngineModule, bytes?: EngineBytes): Promise<void> {
  const bindings = module as unknown as typeof shipped;
  wasm = await bindings.default(bytes && { module_or_path: bytes });
  engine = bindings;
  engine.reportPanics();
}

/** Loads Formicary's own engine, unless an engine is loaded. */
export async function loadEngine(bytes: EngineBytes): Promise<void> {
  if (!wasm) await useEngine(shipped, bytes);
}

/** Whether this is how the engine reports bad input. */
function isFailure(thrown: unknown): thrown is Failure {
  return thrown instanceof Error && thrown.name === "FormicaryError";
}

/** Gives what was thrown, with a failure of the engine's made into a real error. */
export function asError(thrown: unknown): unknown {
  return isFailure(thrown) && !(thrown instanceof FormicaryError)
    ? new FormicaryError(thrown)
    : thrown;
}

/** Calls the engine, and throws any failure as a real error. */
export function checked<T>(call: () => T): T {
  try {
    return call();
  } catch (thrown) {
    throw asError(thrown);
  }
}
