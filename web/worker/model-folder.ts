/** The files of a NetLogo model that a Worker fetches only when the model asks for them. */

import type { NetLogoSource } from "./envelope.js";

// TypeScript's declarations for Workers cannot be loaded beside those for pages.
declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/** The paths of those that have been read from the reserve. */
export const drawnFromReserve: string[] = [];

/** A model's code cannot wait, so this blocks. `path` lies within the model's folder. */
export function readBeside({ reserve, url }: NetLogoSource, path: string): Uint8Array | undefined {
  const blob = reserve?.get(path);
  if (blob) {
    drawnFromReserve.push(path);
    return new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));
  }
  if (!url) return undefined;
  const request = new XMLHttpRequest();
  request.open("GET", new URL(path.split("/").map(encodeURIComponent).join("/"), url), false);
  request.responseType = "arraybuffer";
  request.send();
  // Some hosts answer 403 for a file that they lack, so only these leave it in doubt.
  if (request.status >= 500 || request.status === 429) {
    throw new Error(`the server answered with status ${request.status}`);
  }
  return request.status === 200 ? new Uint8Array(request.response) : undefined;
}
