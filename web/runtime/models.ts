import type { RawModel } from "#engine";
import type { ModelModule } from "../model/project.js";
import { Script } from "../model/script.js";
import { checked, engine } from "./engine.js";

/** A built-in model's name, or a model module. */
export type Model = string | ModelModule;

/**
 * A model that the engine holds. Its owner frees `raw`.
 * @internal
 */
export interface LoadedModel {
  raw: RawModel;
  /** The classes and worlds of a JavaScript model. */
  script?: Script;
}

/** The names of the built-in models. */
export function builtInModels(): string[] {
  return engine.RawModel.names();
}

/**
 * Checks a model and hands it to the engine.
 * @internal
 */
export function loadModel(model: Model): LoadedModel {
  if (typeof model === "string") return { raw: checked(() => engine.RawModel.builtIn(model)) };
  const script = new Script(model);
  return { raw: script.register(), script };
}
