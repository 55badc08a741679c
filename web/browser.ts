import { loadEngine } from "./runtime/engine.js";

await loadEngine(new URL("./formicary.wasm", import.meta.url));

export * from "./index.js";
