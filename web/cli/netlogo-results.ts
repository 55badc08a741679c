/** What a run of a NetLogo model gives besides its measures. */

import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Reported, Session, WrittenFile } from "../node.js";
import { counted } from "../text/text.js";
import { note, refuse, reportError, withFile } from "./errors.js";
import { isWithin, realPath } from "./files.js";
import { checkOutputs, writeOutputs } from "./outputs.js";

const LISTED_FILES = 5;
const LONGEST_NAME = 70;

/** A measure's name for a table in the terminal, since a monitor's code can fill several lines. */
export function shortened(name: string): string {
  const line = name.replace(/\s+/g, " ");
  return line.length > LONGEST_NAME ? `${line.slice(0, LONGEST_NAME - 1)}…` : line;
}

/** A reporter that fails is null, and makes the command fail once the rest has been given. */
export function reportsOf(session: Session, reporters: string[] = []): Record<string, Reported> {
  const reported = (reporter: string): Reported => {
    try {
      return session.report(reporter);
    } catch (error) {
      process.exitCode = reportError(error);
      return null;
    }
  };
  return Object.fromEntries(reporters.map((reporter) => [reporter, reported(reporter)]));
}

export function showOutputArea(session: Session): void {
  const output = session.dashboard()?.output;
  if (output) note(output.replace(/\n$/, ""));
}

/** A model may have written to any path, so each part that would lead out becomes `_`. */
function pathWithin(folder: string, name: string): string {
  const parts = name.split("/").map((part) => (/^(\.\.|~)$/.test(part) ? "_" : part));
  const path = join(folder, ...parts.map((part) => part.replace(/[:\0]/g, "_")));
  if (!isWithin(realPath(folder), realPath(path))) {
    refuse(`cannot write ${path}: it does not lead to a file within ${folder}`);
  }
  return path;
}

export function makeFolder(folder: string): void {
  withFile("write", folder, () => mkdirSync(folder, { recursive: true }));
}

/**
 * Puts the files that the model has written in `folder`, or says that there are some. `taken` are
 * the command's other files.
 */
export async function keepWrittenFiles(
  session: Session,
  folder: string | undefined,
  taken: (string | undefined)[],
  overwrite?: boolean,
): Promise<void> {
  const files = session.writtenFiles();
  if (folder === undefined) {
    if (files.length === 0) return;
    const names = files.slice(0, LISTED_FILES).map(({ name }) => name);
    const listed = names.join(", ") + (files.length > names.length ? ", …" : "");
    return note(
      `The model wrote ${counted(files.length, "file")} (${listed}), but not to disk. ` +
        "To keep what it writes, add --write-files FOLDER.",
    );
  }
  for (const fault of await writeFiles(files, folder, taken, overwrite)) {
    process.exitCode = reportError(fault);
  }
}

/** Gives the faults, since a file that cannot be written does not keep the others from it. */
export async function writeFiles(
  files: WrittenFile[],
  folder: string,
  taken: (string | undefined)[],
  overwrite?: boolean,
): Promise<Error[]> {
  const written = new Set<string>();
  const faults: Error[] = [];
  for (const { name, bytes } of files) {
    try {
      const path = pathWithin(folder, name);
      if (written.has(path)) refuse(`cannot write ${name}: another file has gone to ${path}`);
      written.add(path);
      makeFolder(dirname(path));
      checkOutputs([path], taken);
      await writeOutputs([{ path, content: bytes }], overwrite);
    } catch (error) {
      faults.push(error as Error);
    }
  }
  return faults;
}
