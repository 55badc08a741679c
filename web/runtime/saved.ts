import type { SaveSummary } from "../protocol/index.js";
import { wasmBytes } from "../worker/assets.js";
import { checked, engine, loadEngine } from "./engine.js";

/** Checks a saved file on the page, and says which model it needs. */
export async function summaryOf(bytes: Uint8Array): Promise<SaveSummary> {
  await loadEngine(await wasmBytes());
  return checked(() => engine.summaryOf(bytes));
}
