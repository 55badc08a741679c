import { wasmBytes } from "../worker/assets.js";
import { checked, engine, loadEngine } from "./engine.js";

/** Picks a seed on the page, for a run that has not been given one. */
export async function freshSeed(): Promise<number> {
  await loadEngine(await wasmBytes());
  return checked(engine.freshSeed);
}
