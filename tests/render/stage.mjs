// A page that holds the drawing elements and live runs, without the app around them.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import * as esbuild from "esbuild";
import { launchChromium, root, serve } from "../support/browser.mjs";

async function bundled(entry, options) {
  const common = { absWorkingDir: root, bundle: true, write: false, target: "es2022" };
  const built = await esbuild.build({
    ...common,
    entryPoints: [entry],
    logLevel: "error",
    ...options,
  });
  return built.outputFiles[0].text;
}

const PAGE = `<!doctype html><html lang="en"><title>Drawing</title>
  <meta name="viewport" content="width=device-width">
  <script type="module" src="stage.js"></script><body style="margin: 0"><main></main>`;

/** Starts a browser. `open` gives a page in which `stage` holds the exports of stage-page.mjs. */
export async function startStage(launch = launchChromium) {
  const worker = await bundled("web/worker/main.ts", { format: "iife" });
  const define = { WORKER_SCRIPT: JSON.stringify(worker) };
  const files = {
    "/": ["text/html", PAGE],
    "/stage.js": [
      "text/javascript",
      await bundled("tests/render/stage-page.mjs", { format: "esm", define }),
    ],
    "/formicary.wasm": ["application/wasm", await readFile(join(root, "lib/formicary.wasm"))],
  };
  const server = await serve((request, response) => {
    const [type, body] = files[request.url] ?? ["text/plain", ""];
    response.writeHead(200, { "content-type": type }).end(body);
  });
  const browser = await launch();
  const errors = [];
  return {
    /** What the pages have thrown. */
    errors,
    async open(options = {}) {
      const page = await browser.newPage({ viewport: { width: 800, height: 600 }, ...options });
      page.on("pageerror", (error) => errors.push(error.stack));
      await page.goto(server.url);
      return page;
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}
