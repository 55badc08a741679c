/** Saying where in the author's own code something was thrown. */

import { type Failure, FormicaryError } from "../protocol/index.js";
import type { World } from "./world.js";

/** What stack traces call a model that has been imported from its text. */
export const MODEL_FILE = "formicary-model.js";

const FRAME = /((?:\w[\w+.-]*:)?[^\s()@]+?)(?: line \d+ > \w+)?:(\d+):\d+\)?$/;

function framesOf(error: Error): { file: string; line: number }[] {
  const found = (error.stack ?? "").split("\n").map((text) => text.match(FRAME));
  return found
    .filter((frame) => frame !== null)
    .map(([, file, line]) => ({ file, line: Number(line) }));
}

/** The build puts the whole model API in one file, which is this one. */
const OWN_FILE = framesOf(new Error())[0]?.file;

/** The innermost line of the author's code on the way to an error. */
export function authorsLine(thrown: unknown): number | undefined {
  if (!(thrown instanceof Error)) return undefined;
  const frames = framesOf(thrown);
  const inText = frames.find(({ file }) => file.endsWith(MODEL_FILE));
  if (inText || OWN_FILE?.startsWith("blob:")) return inText?.line;
  return frames.find(({ file }) => file !== OWN_FILE && !/^(node|wasm):/.test(file))?.line;
}

/** A value as an error shows it, so that `"1"` can be told from `1`. */
export function shown(value: unknown): string {
  return typeof value === "string" ? `"${value}"` : String(value);
}

/** Whatever was thrown, in words. */
export function describeThrown(thrown: unknown): string {
  if (thrown instanceof FormicaryError) return thrown.message;
  if (thrown instanceof Error) {
    return thrown.name === "Error" ? thrown.message : `${thrown.name}: ${thrown.message}`;
  }
  return typeof thrown === "object" ? "something other than an Error was thrown" : String(thrown);
}

/** An error from loading a model, in the form that crosses threads. */
export function failureOf(thrown: unknown): Failure {
  const message = describeThrown(thrown);
  if (thrown instanceof FormicaryError) return { code: thrown.code, message, line: thrown.line };
  return { code: "model", message, line: authorsLine(thrown) };
}

const located = new WeakSet<object>();

/** Marks an error that already says where it arose, so that outer hooks do not add to it. */
export function markAsLocated(thrown: unknown): unknown {
  if (thrown instanceof FormicaryError) located.add(thrown);
  return thrown;
}

/** What was thrown `where`, as a failure that names the hook, the object, the tick and the line. */
export function locatedFailure(thrown: unknown, world: World, where: string): unknown {
  const isTrap = thrown instanceof WebAssembly.RuntimeError;
  if (isTrap || located.has(thrown as object)) return thrown;
  const own = thrown instanceof FormicaryError ? thrown : undefined;
  if (own?.code === "bad-file") return own;
  const line = authorsLine(thrown);
  const when = `at tick ${world.raw.tick()}${line ? `, line ${line}` : ""}`;
  const message = `${describeThrown(thrown)} (in ${where}, ${when})`;
  const code = own?.code === "too-large" ? own.code : "model";
  return markAsLocated(new FormicaryError({ code, message, line }));
}
