// Uses an instrumented engine as an embed would, and writes down which functions that calls.
// Arguments: the engine's file, the name of a kind of model, and the profile's file.

import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { root } from "./tools.mjs";

const PAGE_BYTES = 65_536;
const [engineFile, kind, profileFile] = process.argv.slice(2);

/** @param {string} path */
const importBuilt = (path) => import(pathToFileURL(join(root, path)).href);

/** @type {typeof import("formicary")} */
const { builtInModels, openingMessages, SimDispatcher, useEngine } =
  await importBuilt("lib/node.js");
const bindings = await importBuilt("build/wasm/formicary-engine.js");

/** A Worker's dispatcher, in the place of the in-thread one. */
class RawDispatcher extends bindings.LiveDispatcher {
  /** @param {unknown} model */
  constructor(model) {
    super(model, () => undefined);
  }
}
await useEngine({ ...bindings, RawDispatcher }, await readFile(engineFile));

/** @returns {Promise<import("formicary").Model[]>} */
async function models() {
  if (kind === "colony") return [kind];
  if (kind === "rust") return builtInModels().filter((name) => name !== "colony");
  const files = (await readdir(join(root, "www/models"))).filter((name) => name.endsWith(".js"));
  return Promise.all(files.map((name) => importBuilt(`www/models/${name}`)));
}

/** @type {import("formicary").Message[]} */
const WATCHING = [
  { op: "watch" },
  { op: "visibility", hidden: false, catchUp: false },
  { op: "speed", ticksPerSecond: 200 },
  { op: "step", ticks: kind === "colony" ? 1500 : 40 },
  { op: "run" },
];

bindings.freshSeed();
for (const model of await models()) {
  const dispatcher = await SimDispatcher.create(model);
  for (const message of [...openingMessages(dispatcher.model, { seed: 1 }), ...WATCHING]) {
    dispatcher.send(message);
  }
  await setTimeout(20);
  for (const op of /** @type {const} */ (["frame", "pause", "log", "read", "digest", "reset"])) {
    dispatcher.send({ op });
  }
  dispatcher.send({ op: "save", provenance: {} });
}

const { memory, __write_profile: writeProfile } = await bindings.default();
const address = memory.grow(1) * PAGE_BYTES;
const length = writeProfile(address, PAGE_BYTES);
await writeFile(profileFile, new Uint8Array(memory.buffer, address, length));
// The live clock's message channel would keep Node running.
process.exit();
