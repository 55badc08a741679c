// Bundles the TypeScript around the engine: lib/ is the npm package, and dist/ the static site.
// As Trunk's hook it takes a new engine from Trunk's staging folder; alone it reuses the last one.

import { cp, mkdir, readdir, rename, rm } from "node:fs/promises";
import { basename, join } from "node:path";
import * as esbuild from "esbuild";
import { apiReference } from "./api-reference.mjs";
import { minifyStyles } from "./minify-styles.mjs";
import { libraryModels, siteContents } from "./site-facts.mjs";
import { splitEngine } from "./split-engine.mjs";
import { root } from "./tools.mjs";

const ENGINE = "formicary-engine";
const ELEMENT = "web/embed/index.ts";
const staging = process.env.TRUNK_STAGING_DIR;
const site = staging ?? join(root, "dist");
const lib = join(root, "lib");
const engineFolder = join(root, "build/wasm");
const engine = join(engineFolder, `${ENGINE}_bg.wasm`);
const partsFolder = join(engineFolder, "parts");

/** @type {esbuild.BuildOptions} */
const COMMON = {
  absWorkingDir: root,
  bundle: true,
  format: "esm",
  target: "es2022",
  legalComments: "eof",
  loader: { ".css": "text" },
  logLevel: "warning",
  // The engine's glue looks beside itself for its bytes only when it is given none.
  logOverride: { "empty-import-meta": "silent" },
};

/** @param {string} folder */
async function emptied(folder) {
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
}

/** @param {string} from */
async function takeEngine(from) {
  await emptied(engineFolder);
  for (const name of await readdir(from)) {
    if (name.startsWith(ENGINE)) await rename(join(from, name), join(engineFolder, name));
  }
}

/** The Worker is one classic script, which starts from a blob on any origin. */
async function workerScript() {
  const entryPoints = ["web/worker/main.ts"];
  const built = await esbuild.build({
    ...COMMON,
    entryPoints,
    format: "iife",
    minify: true,
    write: false,
  });
  return built.outputFiles[0].text;
}

/**
 * @param {string} outdir
 * @param {Record<string, string>} entryPoints
 * @param {esbuild.BuildOptions} options
 */
async function bundle(outdir, entryPoints, options) {
  await esbuild.build({ ...COMMON, entryPoints, outdir, ...options });
}

async function bundleForNode() {
  const entryPoints = {
    node: "web/node.ts",
    cli: "web/cli/main.ts",
    "cli-job": "web/cli/job.ts",
    "cli-hooks": "web/cli/hooks.ts",
  };
  await bundle(lib, entryPoints, { platform: "node", splitting: true, external: ["commander"] });
  await cp(engine, join(lib, "formicary.wasm"));
  await cp(join(root, "www/models"), join(lib, "models"), { recursive: true });
}

/** Copies the engine's parts to the site, and gives the main one's path there, if it was split. */
async function publishParts() {
  await mkdir(partsFolder, { recursive: true });
  const main = (await readdir(partsFolder)).find((name) => name.startsWith("main."));
  if (!main) return "";
  await cp(partsFolder, join(site, "engine"), { recursive: true });
  return `engine/${main}`;
}

async function bundleForPages() {
  const define = {
    WORKER_SCRIPT: JSON.stringify(await workerScript()),
    MAIN_PART: JSON.stringify(""),
    // Objects go in as text, or esbuild would put them in every chunk that might need them.
    API_REFERENCE: JSON.stringify(JSON.stringify(await apiReference())),
    LIBRARY_MODELS: JSON.stringify(JSON.stringify(await libraryModels())),
  };
  const inParts = { ...define, MAIN_PART: JSON.stringify(await publishParts()) };
  const small = { minify: true, plugins: [minifyStyles], define };
  const forEmbeds = { ...small, splitting: true, chunkNames: "embed-[name]-[hash]" };
  await Promise.all([
    bundle(site, { app: "web/app/main.ts" }, { minify: true, define, splitting: true }),
    bundle(lib, { embed: ELEMENT }, forEmbeds),
    bundle(site, { embed: ELEMENT }, { ...forEmbeds, define: inParts }),
    // A self-contained page carries the element as one script.
    bundle(site, { "embed-whole": ELEMENT }, small),
    bundle(site, { "embed-page": "web/embed/page.ts" }, { minify: true }),
    bundle(lib, { browser: "web/browser.ts" }, {}),
  ]);
}

async function finishSite() {
  // Trunk writes its own index.html.
  const leftOut = ["tsconfig.json", staging && "index.html"];
  const filter = (/** @type {string} */ path) => !leftOut.includes(basename(path));
  await cp(join(root, "www"), site, { recursive: true, filter });
  await cp(join(lib, "browser.js"), join(site, "formicary.js"));
  await cp(engine, join(site, "formicary.wasm"));
  const define = { SITE: JSON.stringify(await siteContents(site)) };
  const entryPoints = { "service-worker": "web/offline/service-worker.ts" };
  await bundle(site, entryPoints, { minify: true, format: "iife", define });
}

if (staging) await takeEngine(staging);
else await emptied(site);
await emptied(lib);
await bundleForNode();
if (staging) await splitEngine(engine, partsFolder);
await bundleForPages();
await finishSite();
