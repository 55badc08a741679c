/** Long enough for a browser that first asks where to put the file. */
const KEEP_URL_MS = 60_000;
const LONGEST_STEM = 60;

/** Hands the user a file. */
export function download(name: string, content: Blob | Uint8Array | string, type = ""): void {
  const blob = content instanceof Blob ? content : new Blob([content as BlobPart], { type });
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}

/** Any title as the first part of a file's name. */
export function fileStem(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["model"];
  return words.join("-").slice(0, LONGEST_STEM);
}
