// Bundles the TypeScript around the engine: lib/ is the npm package, and dist/ the static site.
// As Trunk's hook it takes a new engine from Trunk's staging folder; alone it reuses the last one.

import { existsSync } from "node:fs";
import { cp, mkdir, readdir, rename, rm } from "node:fs/promises";
import { basename, join } from "node:path";
import * as esbuild from "esbuild";
import { apiReference } from "./api-reference.mjs";
import { libraryModels, siteContents } from "./site-facts.mjs";
import { root } from "./tools.mjs";

const ENGINE = "formicary-engine";
const ELEMENT = "web/embed/index.ts";
const staging = process.env.TRUNK_STAGING_DIR;
const site = staging ?? join(root, "dist");
const lib = join(root, "lib");
const engineFolder = join(root, "build/wasm");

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
 * @param {Record<string, string>} entries
 * @param {esbuild.BuildOptions} options
 */
async function bundle(outdir, entries, options) {
  const entryPoints = Object.fromEntries(
    Object.entries(entries).filter(([, path]) => existsSync(join(root, path))),
  );
  await esbuild.build({ ...COMMON, entryPoints, outdir, ...options });
}

if (staging) await takeEngine(staging);
else await emptied(site);
await emptied(lib);

const forPages = {
  minify: true,
  define: {
    WORKER_SCRIPT: JSON.stringify(await workerScript()),
    // Objects go in as text, or esbuild would put them in every chunk that might need them.
    API_REFERENCE: JSON.stringify(JSON.stringify(await apiReference())),
    LIBRARY_MODELS: JSON.stringify(JSON.stringify(await libraryModels())),
  },
};
const forEmbeds = { ...forPages, splitting: true, chunkNames: "embed-[name]-[hash]" };
await Promise.all([
  bundle(site, { app: "web/app/main.ts" }, { ...forPages, splitting: true }),
  bundle(lib, { embed: ELEMENT }, forEmbeds),
  bundle(site, { embed: ELEMENT }, forEmbeds),
  // A self-contained page carries the element as one script.
  bundle(site, { "embed-whole": ELEMENT }, forPages),
  bundle(site, { "embed-page": "web/embed/page.ts" }, { minify: true }),
  bundle(lib, { browser: "web/browser.ts" }, {}),
  bundle(
    lib,
    {
      node: "web/node.ts",
      cli: "web/cli/main.ts",
      "cli-job": "web/cli/job.ts",
      "cli-hooks": "web/cli/hooks.ts",
    },
    { platform: "node", splitting: true, external: ["commander"] },
  ),
  cp(join(engineFolder, `${ENGINE}_bg.wasm`), join(lib, "formicary.wasm")),
  cp(join(root, "www/models"), join(lib, "models"), { recursive: true }),
  cp(join(root, "www"), site, {
    recursive: true,
    filter: (path) => !["tsconfig.json", staging && "index.html"].includes(basename(path)),
  }),
]);
const alsoOnSite = {
  "browser.js": "formicary.js",
  "formicary.wasm": "formicary.wasm",
};
for (const [inLib, onSite] of Object.entries(alsoOnSite)) {
  if (existsSync(join(lib, inLib))) await cp(join(lib, inLib), join(site, onSite));
}
await bundle(
  site,
  { "service-worker": "web/offline/service-worker.ts" },
  { minify: true, format: "iife", define: { SITE: JSON.stringify(await siteContents(site)) } },
);
