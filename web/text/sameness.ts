/** Comparing the contents of files. */

/** A checkout on Windows has other line ends, and is the same text. */
export function isSameText(one = "", other = ""): boolean {
  return one.replaceAll("\r\n", "\n") === other.replaceAll("\r\n", "\n");
}

export function isSameBytes(one: Uint8Array, other: Uint8Array): boolean {
  if (one === other) return true;
  return one.length === other.length && one.every((byte, place) => byte === other[place]);
}
