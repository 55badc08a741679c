/** Writing the files that a user names, without losing what was there. */

import * as fs from "node:fs";
import { writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { fileError, note, refuse, withFile } from "./errors.js";
import { hashOf, isStream, realPath } from "./files.js";

export interface Output {
  path: string;
  /** An iterable is read once, when the outputs before it have been written. */
  content: string | Uint8Array | Iterable<string>;
}

const PIECE_CHARACTERS = 1 << 16;

/** Files that are being written, and that must not outlast this process. */
const unfinished = new Set<string>();
process.on("exit", () => {
  for (const path of unfinished) fs.rmSync(path, { force: true });
});

/** Refuses, before any work, outputs that cannot be written or that the command also reads. */
export function checkOutputs(
  outputs: (string | undefined)[],
  inputs: (string | undefined)[],
): void {
  const taken = new Set(inputs.filter((path) => path !== undefined).map(realPath));
  for (const path of outputs) {
    if (path === undefined || path === "-") continue;
    withFile("write", path, () => {
      const found = fs.statSync(path, { throwIfNoEntry: false });
      if (found?.isDirectory()) refuse(`cannot write ${path}: it is a folder`);
      fs.accessSync(found ? path : dirname(path), fs.constants.W_OK);
    });
    if (isStream(path)) continue;
    if (taken.has(realPath(path))) {
      refuse(`cannot write ${path}: this command already uses it. Choose another name`);
    }
    taken.add(realPath(path));
  }
}

function hasContent(path: string): boolean {
  return !isStream(path) && (fs.statSync(path, { throwIfNoEntry: false })?.size ?? 0) > 0;
}

/**
 * Renames these files to `old-N.NAME`, with one N for all, and says so. The number goes in front so
 * that a CSV still pairs with its manifest, and a pattern such as `part-*.csv` does not match it.
 */
export function setAside(paths: string[]): void {
  const old = paths.filter(hasContent);
  if (old.length === 0) return;
  let number = 1;
  const aside = (path: string): string => join(dirname(path), `old-${number}.${basename(path)}`);
  while (paths.some((path) => fs.existsSync(aside(path)))) number++;
  for (const path of old) {
    // A link stays where it is, so that the new file goes where the link leads.
    const move = fs.lstatSync(path).isSymbolicLink() ? fs.copyFileSync : fs.renameSync;
    withFile("write", aside(path), () => move(path, aside(path)));
    note(`Set the old ${path} aside as ${aside(path)}.`);
  }
}

/** The file that is written first and then renamed, so that `path` is never half written. */
function draftOf(path: string): string {
  const draft = `${realPath(path)}.writing`;
  unfinished.add(draft);
  return draft;
}

function putInPlace(draft: string, path: string): void {
  withFile("write", path, () => fs.renameSync(draft, realPath(path)));
  unfinished.delete(draft);
}

/** Replaces a file that this command has already made its own. */
export function replaceFile(path: string, text: string): void {
  const draft = draftOf(path);
  withFile("write", path, () => fs.writeFileSync(draft, text, { flush: true }));
  putInPlace(draft, path);
}

/** Joins short texts, since each piece of an output is written by itself. */
export function* inLargePieces(texts: Iterable<string>): Generator<string> {
  let piece = "";
  for (const text of texts) {
    piece += text;
    if (piece.length < PIECE_CHARACTERS) continue;
    yield piece;
    piece = "";
  }
  yield piece;
}

function isSameContent(one: string, other: string): boolean {
  if (fs.statSync(one).size !== fs.statSync(other).size) return false;
  return hashOf(one).digest("hex") === hashOf(other).digest("hex");
}

/**
 * Writes files that belong together. Only when all are whole do they take their places, and old
 * files with other content are set aside unless `overwrite`. The path `-` is standard output.
 */
export async function writeOutputs(outputs: Output[], overwrite = false): Promise<void> {
  const drafts = new Map<string, string>();
  for (const { path, content } of outputs) {
    if (path === "-") {
      const pieces =
        typeof content === "string" || content instanceof Uint8Array ? [content] : content;
      await pipeline(pieces, process.stdout, { end: false });
      continue;
    }
    if (!isStream(path)) drafts.set(path, draftOf(path));
    await writeFile(drafts.get(path) ?? path, content).catch((error) => {
      throw fileError("write", path, error);
    });
  }
  for (const [path, draft] of drafts) withFile("write", path, () => flush(draft));
  const differs = ([path, draft]: [string, string]): boolean =>
    hasContent(path) && !isSameContent(path, draft);
  if (!overwrite && [...drafts].some(differs)) setAside([...drafts.keys()]);
  for (const [path, draft] of drafts) putInPlace(draft, path);
}

function flush(path: string): void {
  const file = fs.openSync(path, "r+");
  fs.fsyncSync(file);
  fs.closeSync(file);
}
