// The cosine and the sine of a heading.

import { TAU } from "../common.mjs";

// Table look-up plus a short series: within 1e-13 of Math.cos and Math.sin, and faster.
const SLOTS = 1024;
const COS = new Float64Array(SLOTS).map((_, i) => Math.cos((i * TAU) / SLOTS));
const SIN = new Float64Array(SLOTS).map((_, i) => Math.sin((i * TAU) / SLOTS));
const unit = new Float64Array(2);

/**
 * Leaves the cosine and sine of `angle` in `unit`.
 * @param {number} angle
 */
function setUnit(angle) {
  const scaled = angle * (SLOTS / TAU);
  const slot = Math.floor(scaled);
  const i = slot & (SLOTS - 1);
  const d = (scaled - slot) * (TAU / SLOTS);
  const d2 = d * d;
  const c = 1 - d2 * (0.5 - d2 * (1 / 24));
  const s = d * (1 - d2 * (1 / 6));
  unit[0] = COS[i] * c - SIN[i] * s;
  unit[1] = SIN[i] * c + COS[i] * s;
}

/** V8 treats a module's own constants as fixed, and not what it exports or imports. */
export const directions = { setUnit, unit };
