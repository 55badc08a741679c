/** What a link and an embed both need in order to give a run again. */

import type { RunInfo, Value } from "../protocol/index.js";

/** Those of these parameters that must be stated, which as a rule are those off their defaults. */
export function paramsToState(
  { declaration, files }: RunInfo,
  params: Record<string, Value>,
): Record<string, Value> | undefined {
  const isDefault = ([name, value]: [string, Value]): boolean =>
    declaration.inputs.some((input) => input.name === name && input.value === value);
  // A file may ask for a size of its own, which only a stated parameter overrides.
  const stated = Object.entries(params).filter((param) => files.length > 0 || !isDefault(param));
  return stated.length > 0 ? Object.fromEntries(stated) : undefined;
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
