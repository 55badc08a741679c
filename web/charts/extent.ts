/** The least and the greatest of the finite values, or 0 twice if there is none. */
export function extent(values: (number | null)[]): [number, number] {
  const finite = values.filter((value): value is number => Number.isFinite(value));
  if (finite.length === 0) return [0, 0];
  const least = finite.reduce((one, other) => Math.min(one, other));
  const greatest = finite.reduce((one, other) => Math.max(one, other));
  return [least, greatest];
}
