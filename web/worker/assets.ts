/** The two things that a Worker is made from. */

/** The Worker's bundled script, which the build writes in. */
declare const WORKER_SCRIPT: string;

/** The Worker's script as text, because `new Worker` refuses another origin's URL. */
export const workerScript: string = WORKER_SCRIPT;

let wasm: Promise<ArrayBuffer> | undefined;
let elsewhere: string | undefined;

async function download(): Promise<ArrayBuffer> {
  const response = await fetch(elsewhere ?? new URL("./formicary.wasm", import.meta.url));
  if (!response.ok) throw new Error(`${response.url} could not be loaded (${response.status})`);
  return response.arrayBuffer();
}

/** The engine's bytes, downloaded once from beside this script. */
export function wasmBytes(): Promise<ArrayBuffer> {
  wasm ??= download().catch((error: unknown) => {
    wasm = undefined;
    throw error;
  });
  return wasm;
}

/** Names another address for the engine, as a page that carries it in a data URL does. */
export function useWasmFrom(url: string): void {
  elsewhere = url;
}
