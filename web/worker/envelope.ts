/** What crosses between a page and its Worker. */

import type { Failure, Message, Reply } from "../protocol/index.js";
import type { ModelInfo } from "../protocol/opening.js";
import type { EngineFile } from "./assets.js";

/** A model, in a form that can be posted to a Worker. */
export type ModelSource =
  /** A Rust model. `engine` is the URL of the wasm-bindgen module of a crate that adds its own. */
  | { builtIn: string; engine?: string }
  /** A JavaScript module's text. Its relative imports resolve against `url`. */
  | { source: string; url?: string };

/** A Worker's answer to `start`. */
export interface Started extends ModelInfo {
  /** A seed for a run that has not been given one. */
  freshSeed: number;
}

/** Something that a model has written to its console. */
export interface ConsoleLine {
  level: "log" | "warn" | "error";
  text: string;
}

/** From the page. Each gets exactly one {@link Answer} with its `id`, in order. */
export type Request = { id: number } & (
  | { start: ModelSource; engine: EngineFile }
  | { message: Message }
  | { service: string; args: unknown[] }
);

/** From the Worker. Replies without an `id` come from the live clock, an advance or a seek. */
export type Answer =
  | { id?: number; replies: Reply[] }
  | { id: number; value: unknown }
  | { id: number; failure: Failure }
  | { console: ConsoleLine[] }
  /** The engine has trapped, and this Worker can do nothing more. */
  | { crash: string };
