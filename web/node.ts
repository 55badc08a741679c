import { readFile } from "node:fs/promises";
import { loadEngine } from "./runtime/engine.js";

await loadEngine(await readFile(new URL("./formicary.wasm", import.meta.url)));

export * from "./index.js";
