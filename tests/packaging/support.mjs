import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { root } from "../support/browser.mjs";

/** This repository as a git dependency, which sees only what is committed. */
export const gitUrl = pathToFileURL(root).href.replace(/\/$/, "");

const scratch = await mkdtemp(join(tmpdir(), "formicary-"));
after(() => rm(scratch, { recursive: true, force: true }));

export function emptyFolder() {
  return mkdtemp(join(scratch, "user-"));
}

/** Runs a program in a folder, and gives what it printed. */
export async function run(cwd, program, ...args) {
  const { stdout } = await promisify(execFile)(program, args, { cwd, maxBuffer: 1 << 26 });
  return stdout.trim();
}

/** What a module prints as JSON, run from a folder. */
export async function nodeIn(folder, source) {
  return JSON.parse(await run(folder, "node", "--input-type=module", "--eval", source));
}
