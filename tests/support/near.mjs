import assert from "node:assert/strict";

export function assertNear(actual, expected, tolerance, what = "the value") {
  const message = `${what} is ${actual}, not ${expected} ± ${tolerance}`;
  assert.ok(Math.abs(actual - expected) <= tolerance, message);
}
