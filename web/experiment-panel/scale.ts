/** Round numbers for axes and for suggested ranges. */

import { extent } from "../charts/extent.js";
import { tidy } from "../text/text.js";

export interface Scale {
  ticks: number[];
  /** How far along the axis a value lies, in per cent. */
  at(value: number): number;
}

/** A step of 1, 2 or 5 times a power of ten, which divides `span` into about `parts`. */
export function roundStep(span: number, parts: number): number {
  const power = Number(`1e${Math.floor(Math.log10(span / parts))}`);
  const times = [1, 2, 5].find((own) => span / (own * power) <= parts * 1.4) ?? 10;
  return tidy(times * power);
}

/** An axis with round ends, between which all the values lie. */
export function linearScale(values: (number | null)[], parts: number): Scale {
  let [low, high] = extent(values);
  if (tidy(low) === tidy(high)) {
    const margin = Math.abs(low) / 10 || 1;
    [low, high] = [low - margin, high + margin];
  }
  const step = roundStep(high - low, parts);
  const [first, last] = [Math.floor(tidy(low / step)), Math.ceil(tidy(high / step))];
  const count = Math.max(1, last - first);
  return {
    ticks: Array.from({ length: count + 1 }, (_, place) => tidy((first + place) * step)),
    at: (value) => (100 * (value / step - first)) / count,
  };
}
