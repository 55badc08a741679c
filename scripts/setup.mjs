// Installs whatever a build needs and this machine lacks. With nothing missing it does nothing.

import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { announce, attempt, output, root, run, toolsFolder } from "./tools.mjs";

const TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96";
/** Later versions need a newer Rust than the engine does. */
const TRUNK = "0.21.14";
const RUSTUP_PATIENCE_MS = 90_000;

function installPackages() {
  const installed = join(root, "node_modules/.package-lock.json");
  const wanted = statSync(join(root, "package-lock.json"), { throwIfNoEntry: false });
  if (existsSync(installed) && statSync(installed).mtimeMs >= (wanted?.mtimeMs ?? 0)) return;
  announce("installing npm packages");
  run(["npm", "install", "--include=dev", "--ignore-scripts"]);
}

function hasTarget() {
  const folder = output(["rustc", "--print", "target-libdir", "--target", TARGET]);
  return folder !== "" && existsSync(folder);
}

const hasConda = () => output(["micromamba", "--version"]) !== "";

/** @param {string[]} packages */
function condaInstall(...packages) {
  announce(`installing ${packages.join(", ")} from conda-forge`);
  const prefix = join(toolsFolder, "conda");
  const verb = existsSync(prefix) ? "install" : "create";
  run(["micromamba", verb, "--yes", "--quiet", "-p", prefix, "-c", "conda-forge", ...packages]);
}

function installTarget() {
  if (hasTarget()) return;
  announce(`adding Rust's ${TARGET} target`);
  if (attempt(["rustup", "target", "add", TARGET], { timeout: RUSTUP_PATIENCE_MS })) return;
  if (!hasConda()) {
    console.error(`Install Rust with its ${TARGET} target (https://rustup.rs), or micromamba.`);
    process.exit(1);
  }
  condaInstall(`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`);
}

/**
 * These tools are not worth optimising: that takes longer than they will ever run.
 * @param {string} crate
 * @param {string[]} options
 */
function cargoInstall(crate, ...options) {
  announce(`building ${crate}, which takes a few minutes, once`);
  run(["cargo", "install", crate, "--debug", "--root", join(toolsFolder, "cargo"), ...options]);
}

/** The generator must be the very version of the library that the engine is compiled with. */
function installBindgen() {
  const lock = readFileSync(join(root, "Cargo.lock"), "utf8");
  const version = lock.match(/name = "wasm-bindgen"\s+version = "(.+)"/)?.[1] ?? "";
  if (output(["wasm-bindgen", "--version"]).split(" ")[1] === version) return;
  cargoInstall("wasm-bindgen-cli", "--version", version, "--no-default-features");
}

/** Ready-built programs spare the minutes that compiling Trunk takes. */
function installTrunk() {
  const hasTrunk = output(["trunk", "--version"]) !== "";
  if (hasTrunk && output(["wasm-split", "--version"])) return;
  if (hasConda()) condaInstall("trunk", "binaryen");
  else if (!hasTrunk) cargoInstall("trunk", "--version", TRUNK, "--locked");
}

installPackages();
installTarget();
installTrunk();
installBindgen();

// Where there is no wasm-opt, Trunk downloads its own.
process.env.TRUNK_BUILD_OFFLINE = String(output(["wasm-opt", "--version"]) !== "");
