/** What the command says, and the code it exits with, when something goes wrong. */

import { getSystemErrorMap } from "node:util";
import { describeThrown } from "../model/blame.js";
import { FormicaryError } from "../protocol/index.js";
import { failureText } from "../text/text.js";
import { hasClient, tellClient } from "./client.js";

export { refuse } from "../protocol/refusal.js";

export const FAILED = 1;
export const BAD_INPUT = 2;

export function note(message: string): void {
  process.stderr.write(`${message}\n`);
}

/** The system's refusal of a file that the user has named, as an error that names it. */
export function fileError(verb: "read" | "write", path: string, error: unknown): unknown {
  const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  if (cause === undefined) return error;
  return new FormicaryError({ code: "bad-value", message: `cannot ${verb} ${path}: ${cause}` });
}

/** Does something with a file that the user has named, and names it if the system refuses. */
export function withFile<T>(verb: "read" | "write", path: string, use: () => T): T {
  try {
    return use();
  } catch (error) {
    throw fileError(verb, path, error);
  }
}

/** Prints an error, and gives its exit code. */
export function reportError(error: unknown): number {
  const isOurs = error instanceof FormicaryError;
  const message = isOurs ? failureText(error) : describeThrown(error);
  const { code, line } = isOurs ? error : { code: "crash", line: undefined };
  if (hasClient) tellClient({ failure: { code, message, line } });
  else note(`error: ${message}`);
  // A limit that a model's own code runs into is the model's failure, as a population explosion is.
  const isInput = isOurs && error.code !== "model" && !/, at tick \d+/.test(error.message);
  return isInput ? BAD_INPUT : FAILED;
}

/** Ends the command from a timer or an event, where nothing would catch the error. */
export function exitWith(error: unknown): never {
  process.exit(reportError(error));
}
