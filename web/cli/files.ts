/** The files that a user names. */

import * as fs from "node:fs";
import { basename, dirname, resolve } from "node:path";
import type { PlannedFile } from "../experiments/plan.js";
import type { DataFile } from "../protocol/index.js";
import { refuse, withFile } from "./errors.js";

const MIB = 1 << 20;
const MOST_DATA_MIB = 256;
const MOST_JSON_MIB = 16;
export const MOST_SAVED_MIB = 1100;

export function readBytes(path: string, mostMib: number): Uint8Array {
  return withFile("read", path, () => {
    if (fs.statSync(path).size > mostMib * MIB) {
      refuse(`${path} is too large: the limit is ${mostMib} MiB`);
    }
    return fs.readFileSync(path);
  });
}

export function readJson(path: string): unknown {
  const text = new TextDecoder().decode(readBytes(path, MOST_JSON_MIB));
  try {
    return JSON.parse(text);
  } catch (error) {
    return refuse(`${path} is not JSON: ${(error as Error).message}`);
  }
}

export function readData({ file, store, decimal }: PlannedFile): DataFile {
  const bytes = readBytes(file, MOST_DATA_MIB);
  return { name: basename(file), bytes, store: store ?? undefined, decimal: decimal ?? undefined };
}

/** A file's first `length` bytes, a piece at a time. */
export function* piecesOf(path: string, length = Number.POSITIVE_INFINITY): Generator<Uint8Array> {
  const file = withFile("read", path, () => fs.openSync(path, "r"));
  const buffer = new Uint8Array(1 << 16);
  try {
    for (let left = length; left > 0; ) {
      const most = Math.min(left, buffer.length);
      const count = withFile("read", path, () => fs.readSync(file, buffer, 0, most, null));
      if (count === 0) return;
      left -= count;
      yield buffer.subarray(0, count);
    }
  } finally {
    fs.closeSync(file);
  }
}

export function* textPiecesOf(path: string): Generator<string> {
  const decoder = new TextDecoder();
  for (const piece of piecesOf(path)) yield decoder.decode(piece, { stream: true });
}

/** Refuses, before any work, outputs that cannot be written or would destroy another file. */
export function checkOutputs(
  outputs: (string | undefined)[],
  inputs: (string | undefined)[],
): void {
  const taken = new Set(inputs.filter((path) => path !== undefined).map((path) => resolve(path)));
  for (const path of outputs) {
    if (path === undefined || path === "-") continue;
    if (taken.has(resolve(path))) refuse(`cannot write ${path}: this command already uses it`);
    taken.add(resolve(path));
    withFile("write", path, () => {
      const found = fs.statSync(path, { throwIfNoEntry: false });
      if (found?.isDirectory()) refuse(`cannot write ${path}: it is a folder`);
      fs.accessSync(found ? path : dirname(path), fs.constants.W_OK);
    });
  }
}

/** Writes a file so that a kill leaves the old one or the new one. `-` is standard output. */
export function writeWhole(path: string, content: string | Uint8Array): void {
  if (path === "-") return void process.stdout.write(content);
  withFile("write", path, () => {
    // A link, a pipe or a device is written through, since renaming would replace it.
    const found = fs.lstatSync(path, { throwIfNoEntry: false });
    if (found && !found.isFile()) return fs.writeFileSync(path, content);
    fs.writeFileSync(`${path}.writing`, content, { flush: true });
    fs.renameSync(`${path}.writing`, path);
  });
}
