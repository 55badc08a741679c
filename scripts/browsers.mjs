// The browsers that the tests drive.

import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { announce, output, root, run } from "./tools.mjs";

/** Each program's environment variable, its names on PATH, and its Debian package. */
const PROGRAMS = {
  CHROMIUM: { names: ["chromium", "chromium-browser", "google-chrome"], debian: "chromium" },
  CHROMEDRIVER: { names: ["chromedriver"], debian: "chromium-driver" },
  FIREFOX: { names: ["firefox", "firefox-esr"], debian: "firefox-esr" },
};

/** @typedef {keyof typeof PROGRAMS} Setting */

const isRoot = process.getuid?.() === 0;

/** @param {Setting} setting */
function lookFor(setting) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = PROGRAMS[setting].names.flatMap((name) => folders.map((own) => join(own, name)));
  return process.env[setting] ?? paths.find((path) => existsSync(path));
}

/**
 * The program that this environment variable names, or else the one on PATH.
 * @param {Setting} setting
 */
export function findProgram(setting) {
  const found = lookFor(setting);
  if (found) return found;
  throw new Error(`${PROGRAMS[setting].names[0]} is not on PATH; install it, or set ${setting}`);
}

/** Installs the missing ones where that needs no password, and otherwise says which they are. */
export function installBrowsers() {
  const settings = /** @type {Setting[]} */ (Object.keys(PROGRAMS));
  const missing = settings.filter((own) => !lookFor(own)).map((own) => PROGRAMS[own].debian);
  if (missing.length === 0) return;
  if (!isRoot || !output(["apt-get", "--version"])) {
    console.error(`The tests need ${missing.join(", ")}.`);
    console.error(`Install them, or give their paths in ${settings.join(", ")}.`);
    process.exit(1);
  }
  announce(`installing ${missing.join(", ")}`);
  run(["apt-get", "update", "-qq"]);
  run(["apt-get", "install", "-qq", "--yes", ...missing]);
}

/** The environment in which `wasm-bindgen-test` runs its tests in Chromium. */
export function webDriverSettings() {
  // Chromium will not start its sandbox as root.
  const args = ["--disable-background-networking", ...(isRoot ? ["--no-sandbox"] : [])];
  const capabilities = { "goog:chromeOptions": { binary: findProgram("CHROMIUM"), args } };
  const file = join(root, "build/webdriver.json");
  mkdirSync(join(root, "build"), { recursive: true });
  writeFileSync(file, JSON.stringify(capabilities));
  return {
    CHROMEDRIVER: findProgram("CHROMEDRIVER"),
    WASM_BINDGEN_TEST_WEBDRIVER_JSON: file,
    WASM_BINDGEN_TEST_TIMEOUT: "300",
  };
}
