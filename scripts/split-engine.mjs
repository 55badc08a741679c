// Splits the engine into parts, so that an embed downloads only the code that its model calls.
// Functions share a part when the same kinds of model call them. See web/worker/parts.ts.

import { createHash } from "node:crypto";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { output, root, run } from "./tools.mjs";

const KINDS = ["rust", "script", "colony"];
const FEATURES = [
  ...["simd", "bulk-memory", "nontrapping-float-to-int", "sign-ext"],
  ...["reference-types", "multivalue", "mutable-globals"],
].map((feature) => `--enable-${feature}`);

const scratch = join(root, "build/split");

/** @param {string[]} args */
function wasmSplit(...args) {
  run(["wasm-split", ...FEATURES, "--quiet", ...args]);
}

/**
 * For each function, the name of its part.
 * @param {string} engine
 */
async function partsOfFunctions(engine) {
  const [instrumented, profile] = [join(scratch, "instrumented.wasm"), join(scratch, "profile")];
  wasmSplit("--instrument", engine, "-o", instrumented);
  /** @type {Uint32Array[]} */
  const calls = [];
  for (const kind of KINDS) {
    run(["node", "scripts/profile-engine.mjs", instrumented, kind, profile]);
    // After a hash of 8 bytes, each function has a number that is 0 if it was never called.
    calls.push(new Uint32Array(new Uint8Array(await readFile(profile)).buffer, 8));
  }
  return Array.from(calls[0], (_, place) => {
    const callers = KINDS.filter((_, kind) => calls[kind][place] !== 0);
    return callers.length === KINDS.length ? "main" : callers.join("-") || "rest";
  });
}

/**
 * Moves one part's functions out of `main`, and gives the parts of the functions that remain.
 * @param {string} main
 * @param {string[]} parts
 * @param {string} part
 * @param {(part: string) => string} fileName
 * @param {string} folder
 */
async function splitOff(main, parts, part, fileName, folder) {
  const list = join(scratch, "functions");
  await writeFile(list, parts.flatMap((own, place) => (own === part ? [place] : [])).join("\n"));
  wasmSplit(
    ...[main, "--split-funcs", `@${list}`, "--symbolmap"],
    ...["--placeholder-namespace", fileName(part), "-o1", main, "-o2", join(scratch, "part.wasm")],
  );
  await rename(join(scratch, "part.wasm"), join(folder, fileName(part)));
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(await readFile(main)));
  const symbols = (await readFile(`${main}.symbols`, "utf8")).trim().split("\n");
  // A function without a name is known by its former place.
  const defined = symbols.slice(imports.filter(({ kind }) => kind === "function").length);
  return defined.map((line) => parts[Number(line.split(":")[1])] ?? "main");
}

/**
 * Writes the parts to `folder`. Their names hold a hash, so no cache can mix two builds.
 * @param {string} engine
 * @param {string} folder
 */
export async function splitEngine(engine, folder) {
  if (!output(["wasm-split", "--version"])) {
    console.error(
      "Binaryen's wasm-split is not on PATH, so embeds will download the whole engine.",
    );
    return;
  }
  for (const own of [scratch, folder]) await mkdir(own, { recursive: true });
  let parts = await partsOfFunctions(engine);
  const bytes = await readFile(engine);
  const hash = createHash("sha256").update(bytes).update(parts.join()).digest("hex").slice(0, 8);
  const fileName = (/** @type {string} */ part) => `${part}.${hash}.wasm`;
  const main = join(scratch, "main.wasm");
  await writeFile(main, bytes);
  for (const part of new Set(["rest", ...parts.filter((own) => own !== "main")])) {
    parts = await splitOff(main, parts, part, fileName, folder);
  }
  await rename(main, join(folder, fileName("main")));
  await rm(scratch, { recursive: true });
}
