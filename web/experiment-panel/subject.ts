/** The model that experiments are made on, as the archive and the command line know it. */

import type { Plan } from "../experiments/plan.js";
import type { Declaration } from "../protocol/index.js";
import { isSameBytes } from "../text/sameness.js";
import { titleOf } from "../text/text.js";
import { fileStem } from "../ui/download.js";
import type { ModelSource } from "../worker/envelope.js";

/** Every NetLogo model declares the same name, so those go by their titles. */
export function nameOf(subject: { model: ModelSource; declaration: Declaration }): string {
  return "netlogo" in subject.model ? titleOf(subject.declaration) : subject.declaration.name;
}

/** The model's name in the library, if it is one of the library's files. */
export function libraryNameOf(model: ModelSource): string | undefined {
  return "source" in model ? /\/models\/([\w-]+)\.js$/.exec(model.url ?? "")?.[1] : undefined;
}

/** The text of its file, unless it is built in. */
export function textOf(model: ModelSource): string | undefined {
  if ("netlogo" in model) return model.netlogo.text;
  return "source" in model ? model.source : undefined;
}

/** What a plan says of this model: a name that the command line knows, or a file beside the plan. */
export function modelFields(
  model: ModelSource,
  declaration: Declaration,
): Pick<Plan, "model" | "setup" | "go" | "reports" | "netlogo" | "experiment"> {
  if ("builtIn" in model) return { model: model.builtIn };
  if ("source" in model)
    return { model: libraryNameOf(model) ?? `${fileStem(declaration.name)}.js` };
  const { name = "model.nlogo", setup, go, reports, netlogo, experiment } = model.netlogo;
  return { model: name, setup, go, reports, netlogo, experiment };
}

/** A NetLogo model as one of its BehaviorSpace experiments runs it, which is by that one's own code. */
export function forExperiment(model: ModelSource, experiment?: string): ModelSource {
  if (!("netlogo" in model)) return model;
  const settings = { experiment, setup: undefined, go: undefined, reports: undefined };
  return { ...model, netlogo: { ...model.netlogo, ...settings } };
}

/** A NetLogo model's files may be megabytes of bytes, so they are not made into text. */
function isSameData(one: unknown, other: unknown): boolean {
  if (one === other) return true;
  if (one instanceof Uint8Array && other instanceof Uint8Array) return isSameBytes(one, other);
  if (typeof one !== "object" || typeof other !== "object" || !one || !other) return false;
  const keys = new Set([...Object.keys(one), ...Object.keys(other)]);
  return [...keys].every((key) => isSameData(Reflect.get(one, key), Reflect.get(other, key)));
}

export function isSameModel(one: ModelSource, other: ModelSource): boolean {
  return isSameData(one, other);
}
