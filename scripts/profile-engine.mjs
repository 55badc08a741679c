// Uses an instrumented engine as an embed would, and writes down which functions that calls.
// Arguments: the engine's file, the name of a kind of model, and the profile's file.

import { EventEmitter, once } from "node:events";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { root } from "./tools.mjs";

const PAGE_BYTES = 65_536;
/**
 * Enough for a model's usual events to have happened. Some happen under only a few seeds.
 * @type {Record<string, { seeds: number, ticks: number }>}
 */
const RUNS = {
  rust: { seeds: 8, ticks: 400 },
  script: { seeds: 4, ticks: 150 },
  colony: { seeds: 40, ticks: 400 },
};
/** Long enough for the history to be thinned. One model of each kind is enough for that. */
const LONG_RUN_TICKS = 5000;
const [engineFile, kind, profileFile] = process.argv.slice(2);

/** @param {string} path */
const importBuilt = (path) => import(pathToFileURL(join(root, path)).href);

/** @type {typeof import("formicary")} */
const { builtInModels, openingMessages, SimDispatcher, useEngine } =
  await importBuilt("lib/node.js");
const bindings = await importBuilt("build/wasm/formicary-engine.js");

// When to take a checkpoint depends on the clock, and the parts must not depend on the machine.
let milliseconds = 0;
performance.now = () => {
  milliseconds += 1;
  return milliseconds;
};

const news = new EventEmitter().setMaxListeners(0);

/** A Worker's dispatcher, in the place of the in-thread one. */
class RawDispatcher extends bindings.LiveDispatcher {
  /** @param {unknown} model */
  constructor(model) {
    super(model, () => news.emit("status"));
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

/**
 * What an element sends while it opens a model, runs it and has a slider moved.
 * @param {import("formicary").ModelInfo} model
 * @param {number} seed
 * @param {number} ticks
 * @returns {import("formicary").Message[]}
 */
function opening(model, seed, ticks) {
  const { inputs, measures } = model.declaration;
  const params = Object.fromEntries(inputs.map(({ name, value }) => [name, value]));
  const slid = inputs.filter(({ structural }) => !structural).slice(0, 1);
  const interventions = slid.map(({ name, value }) => ({ kind: "set", name, value }));
  return [
    { op: "watch", chart: measures.map(({ name }) => name) },
    ...openingMessages(model, { seed, params, typed: {}, files: [] }),
    { op: "visibility", hidden: false, catchUp: false },
    ...interventions.map(
      (intervention) => /** @type {const} */ ({ op: "intervene", intervention }),
    ),
    { op: "step", ticks },
  ];
}

/** @type {import("formicary").Message[]} */
const CLOSING = [
  { op: "log" },
  { op: "pause" },
  { op: "read", branch: "A" },
  { op: "digest", branch: "A" },
];

/**
 * @param {import("formicary").SimDispatcher} dispatcher
 * @param {number} seed
 * @param {number} ticks
 */
async function use(dispatcher, seed, ticks) {
  for (const message of opening(dispatcher.model, seed, ticks)) dispatcher.send(message);
  // The clock waits on a timer when it is ahead, and on a message when it is behind.
  for (const ticksPerSecond of [100_000, 30]) {
    dispatcher.send({ op: "reset" });
    dispatcher.send({ op: "speed", ticksPerSecond });
    dispatcher.send({ op: "run" });
    for (let frames = 0; frames < 3; frames++) {
      // The first may be answered at once. Without news, a busy clock starves Node's timers.
      dispatcher.send({ op: "frame" });
      dispatcher.send({ op: "frame" });
      await Promise.race([once(news, "status"), setTimeout(50)]);
    }
  }
  for (const message of CLOSING) dispatcher.send(message);
}

bindings.freshSeed();
/** Kept, because freeing one would enter the profile whenever the collector chose. */
const dispatchers = [];
for (const model of await models()) {
  for (let seed = 1; seed <= RUNS[kind].seeds; seed++) {
    const dispatcher = await SimDispatcher.create(model);
    await use(dispatcher, seed, dispatchers.length === 0 ? LONG_RUN_TICKS : RUNS[kind].ticks);
    dispatchers.push(dispatcher);
  }
}

const { memory, __write_profile: writeProfile } = await bindings.default();
const address = memory.grow(1) * PAGE_BYTES;
const length = writeProfile(address, PAGE_BYTES);
await writeFile(profileFile, new Uint8Array(memory.buffer, address, length));
// The live clock's message channel would keep Node running.
process.exit();
