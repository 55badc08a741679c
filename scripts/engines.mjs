// Builds the engines. Each file in crates/engine/src/bin becomes a WebAssembly module with its
// JavaScript bindings in build/wasm, beside two modules that tell the TypeScript what there is.

import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join, parse, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { namedInOrder } from "./function-order.mjs";
import { root, run, runAlongside } from "./tools.mjs";

/** The engine of JavaScript models, and the one that `useEngine` replaces. */
const MAIN = "script";

const enginesFolder = join(root, "build/wasm");
export const targetFolder = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");
export const compiledFolder = join(targetFolder, "wasm32-unknown-unknown/release");

/** It is named by its path, because other versions on PATH are known to corrupt an engine. */
const WASM_OPT = [process.execPath, join(root, "node_modules/binaryen/bin/wasm-opt")];

const FOR_ALL = [
  // The names are those that function-order.mjs gives.
  "--reorder-functions-by-name",
  "--strip-debug",
  ...["simd", "bulk-memory", "nontrapping-float-to-int"].map((own) => `--enable-${own}`),
  ...["sign-ext", "reference-types", "multivalue"].map((own) => `--enable-${own}`),
];

/** These passes take long and save one part in a hundred, which only these engines' embeds need. */
const LARGEST_EMBEDS = [MAIN, "colony"];
const FOR_LARGEST = [
  "-O3",
  // Inlining every function that has one caller makes giants, which browsers are slow to optimise.
  "--one-caller-inline-max-function-size=30",
];

/** What the bindings depend on besides the compiled module: these options and pinned tools. */
const RECIPE = [
  "scripts/engines.mjs",
  "scripts/function-order.mjs",
  "scripts/bindgen/src/main.rs",
  "package-lock.json",
];

/** @param {string[]} paths */
async function hashOf(paths) {
  const hash = createHash("sha256");
  for (const path of paths) hash.update(await readFile(resolve(root, path)));
  return hash.digest("hex").slice(0, 16);
}

/** In the order in which their models are listed, where the simple ones come first. */
export async function engineNames() {
  const sources = await readdir(join(root, "crates/engine/src/bin"));
  return [...new Set(["patches", ...sources.map((source) => parse(source).name).sort()])];
}

/**
 * An engine's file in the package and on the site.
 * @param {string} name
 */
export function shippedFile(name) {
  return name === MAIN ? "formicary.wasm" : `formicary-${name}.wasm`;
}

/**
 * Where an engine's WebAssembly is once it has been built.
 * @param {string} name
 */
export function builtFile(name, folder = enginesFolder) {
  return join(folder, `${name}_bg.wasm`);
}

/**
 * Writes `name.js` and `name_bg.wasm` for a compiled module, unless they are up to date.
 * @param {string} compiled
 * @param {string} name
 */
export async function bind(compiled, name, { folder = enginesFolder, optimise = true } = {}) {
  const [wasm, stampFile] = [builtFile(name, folder), join(folder, `${name}.stamp`)];
  const stamp = `${await hashOf([compiled, ...RECIPE])} ${optimise}`;
  if (existsSync(stampFile) && (await readFile(stampFile, "utf8")) === stamp) return;
  await mkdir(folder, { recursive: true });
  await rm(stampFile, { force: true });
  await runAlongside(["formicary-bindgen", compiled, folder, name]);
  if (optimise) {
    await writeFile(wasm, namedInOrder(await readFile(wasm)));
    const passes = LARGEST_EMBEDS.includes(name) ? FOR_LARGEST : [];
    await runAlongside([...WASM_OPT, ...passes, ...FOR_ALL, wasm, "--output", wasm]);
  }
  await writeFile(stampFile, stamp);
}

/**
 * Starts an engine, to ask what it offers.
 * @param {string} name
 * @returns {Promise<{name: string, models: string[], isReader: boolean}>}
 */
async function inspect(name) {
  const bindings = await import(pathToFileURL(join(enginesFolder, `${name}.js`)).href);
  bindings.initSync({ module: await readFile(builtFile(name)) });
  return { name, models: bindings.RawModel?.names() ?? [], isReader: "read" in bindings };
}

/**
 * Writes `#engines/bindings.js`, which holds every engine's bindings.
 * @param {string[]} names
 */
async function writeBindings(names) {
  const imports = names.map((name) => `import * as ${name} from "./${name}.js";\n`).join("");
  const types = names.map((name) => `${name}: typeof ${name}`);
  const write = (/** @type {string} */ file, /** @type {string} */ rest) =>
    writeFile(join(enginesFolder, file), `${imports}export const BINDINGS${rest};\n`);
  await write("bindings.js", ` = { ${names.join(", ")} }`);
  await write("bindings.d.ts", `: { ${types.join("; ")} }`);
}

/**
 * Writes `#engines/catalogue.js`, from which a page learns what to download.
 * @param {string[]} names
 */
async function writeCatalogue(names) {
  const engines = await Promise.all(names.map(inspect));
  const models = engines.flatMap(({ name, models }) => models.map((model) => [model, name]));
  const readers = engines.filter(({ isReader }) => isReader).map(({ name }) => name);
  // Bundlers find a file only where its name is spelt out like this.
  const urls = names.map(
    (own) => `${own}: () => new URL("./${shippedFile(own)}", import.meta.url)`,
  );
  await writeFile(
    join(enginesFolder, "catalogue.js"),
    `export const ENGINE_URLS = { ${urls.join(", ")} };
export const ENGINE_OF_MODEL = new Map(${JSON.stringify(models)});
export const READERS = ${JSON.stringify(readers)};
export const BUILD = "${await hashOf(names.map((name) => builtFile(name)))}";
`,
  );
  await writeFile(
    join(enginesFolder, "catalogue.d.ts"),
    `export type EngineName = ${names.map((name) => `"${name}"`).join(" | ")};
/** Where each engine lies: beside the bundle that holds this module. */
export const ENGINE_URLS: Record<EngineName, () => URL>;
/** The built-in models, each with its engine. */
export const ENGINE_OF_MODEL: Map<string, EngineName>;
/** The engines that read files, and run no model. */
export const READERS: EngineName[];
/** A hash of all the engines. */
export const BUILD: string;
`,
  );
}

/** Fills build/wasm from the modules that Cargo has put in a folder. */
export async function bindEngines(from = compiledFolder, { optimise = true } = {}) {
  const names = await engineNames();
  await Promise.all(names.map((name) => bind(join(from, `${name}.wasm`), name, { optimise })));
  await writeBindings(names);
  await writeCatalogue(names);
}

/** One call of Cargo compiles the crates that the engines share once, and links them side by side. */
export async function buildEngines() {
  const target = ["--target", "wasm32-unknown-unknown"];
  run(["cargo", "build", "--release", ...target, "--package", "formicary-engine", "--bins"]);
  await bindEngines();
}
