// Building what the benchmark runs, and installing the peers outside our dependencies.

import { cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { root, run } from "../scripts/tools.mjs";

const target = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");
const peersFolder = join(root, ".scratch/peers");

export const NATIVE = join(target, "release/bench-native");

/** Standard output is kept for the report. */
const QUIETLY = { stdio: [0, 2, 2] };

/** The workloads' engine is optimised just as the page's link to the shipped one asks. */
function wasmOptOptions() {
  const page = readFileSync(join(root, "www/index.html"), "utf8");
  /** @param {string} name */
  const attribute = (name) => page.match(new RegExp(`${name}="(.*?)"`))?.[1] ?? "";
  return [`-O${attribute("data-wasm-opt")}`, ...attribute("data-wasm-opt-params").split(" ")];
}

/** Builds the package, and the workloads for WebAssembly and for this machine. */
export function build() {
  const cargo = ["cargo", "build", "--release", "--package", "formicary-bench", "--bin"];
  const compiled = join(target, "wasm32-unknown-unknown/release/bench-engine.wasm");
  const bindings = ["--target", "web", "--out-dir", "build/bench", "--out-name", "engine"];
  const bound = "build/bench/engine_bg.wasm";
  run(["node", "scripts/build.mjs"], QUIETLY);
  run([...cargo, "bench-native"], QUIETLY);
  run(
    [...cargo, "bench-engine", "--features=bindings", "--target=wasm32-unknown-unknown"],
    QUIETLY,
  );
  run(["wasm-bindgen", ...bindings, compiled], QUIETLY);
  run(["wasm-opt", ...wasmOptOptions(), bound, "--output", bound], QUIETLY);
}

/**
 * Copies the peers' folder to an ignored one, and installs their packages there.
 * @param {string} from
 */
export function installPeers(from) {
  if (from !== peersFolder) {
    rmSync(peersFolder, { recursive: true, force: true });
    cpSync(from, peersFolder, { recursive: true });
  }
  if (existsSync(join(peersFolder, "node_modules"))) return;
  run(["npm", "ci", "--ignore-scripts"], { ...QUIETLY, cwd: peersFolder });
}
