// Running programs with the project's own tools first on PATH.

import { spawnSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** Where set-up installs what the machine lacks. */
export const toolsFolder = process.env.FORMICARY_TOOLS ?? join(root, ".tools");

const folders = [
  join(toolsFolder, "conda/bin"),
  join(toolsFolder, "cargo/bin"),
  join(root, "node_modules/.bin"),
];
process.env.PATH = [...folders, process.env.PATH].join(delimiter);

/** @param {string} what */
export function announce(what) {
  console.error(`Set-up: ${what}`);
}

/** npm and its packages' commands are batch files on Windows. */
const shell = process.platform === "win32";

/**
 * Runs a program in the project's root, and says whether it succeeded.
 * @param {string[]} command
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function attempt([program, ...args], options) {
  return spawnSync(program, args, { cwd: root, stdio: "inherit", shell, ...options }).status === 0;
}

/**
 * Runs a program in the project's root, and ends this one if it fails.
 * @param {string[]} command
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function run(command, options) {
  if (attempt(command, options)) return;
  console.error(`Failed: ${command.join(" ")}`);
  process.exit(1);
}

/**
 * What a program prints; nothing if it is missing or fails.
 * @param {string[]} command
 */
export function output([program, ...args]) {
  const { status, stdout } = spawnSync(program, args, { cwd: root, encoding: "utf8", shell });
  return status === 0 ? stdout.trim() : "";
}
