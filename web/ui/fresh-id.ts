/** A key for something that the browser stores. A page without TLS has no `randomUUID`. */
export function freshId(): string {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}
