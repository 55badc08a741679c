/** What a Worker is made from: its script, and the engine's bytes. */

/** The Worker's bundled script, which the build writes in. */
declare const WORKER_SCRIPT: string;

/** In the site's `embed.js`, the path of the split engine's main part. Elsewhere it is empty. */
declare const MAIN_PART: string;

/** The Worker's script as text, because `new Worker` refuses another origin's URL. */
export const workerScript: string = WORKER_SCRIPT;

/** The whole engine, or the main part of a split one and where that came from. */
export interface EngineFile {
  wasm: ArrayBuffer;
  partsBeside?: string;
}

const downloads = new Map<string, Promise<ArrayBuffer>>();
let elsewhere: string | undefined;

async function download(url: string): Promise<ArrayBuffer> {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${response.url} could not be loaded (${response.status})`);
    return await response.arrayBuffer();
  } catch (error) {
    downloads.delete(url);
    throw error;
  }
}

function downloadOnce(url: string): Promise<ArrayBuffer> {
  const bytes = downloads.get(url) ?? download(url);
  downloads.set(url, bytes);
  return bytes;
}

/** The whole engine's bytes, from beside this script. */
export function wasmBytes(): Promise<ArrayBuffer> {
  return downloadOnce(elsewhere ?? new URL("./formicary.wasm", import.meta.url).href);
}

/** The least that a Worker can start from. One without a network needs the whole engine. */
export async function engineFile(hasNetwork: boolean): Promise<EngineFile> {
  if (!MAIN_PART || elsewhere || !hasNetwork) return { wasm: await wasmBytes() };
  const partsBeside = new URL(MAIN_PART, import.meta.url).href;
  return { wasm: await downloadOnce(partsBeside), partsBeside };
}

/** Names another address for the engine, as a page that carries it in a data URL does. */
export function useWasmFrom(url: string): void {
  elsewhere = url;
}
