// The library's models, and what their tests share.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { open } from "formicary";

export const folder = new URL("../../www/models/", import.meta.url);

export const names = readdirSync(folder)
  .filter((file) => file.endsWith(".js"))
  .map((file) => file.slice(0, -".js".length));

export const modelNamed = (name) => import(new URL(`${name}.js`, folder));

/** Opens a model, so that any warning fails the test, and disposes of it when the test ends. */
export async function start(t, model, options = {}) {
  const session = await open(model, { seed: 1, onWarning: assert.fail, ...options });
  t.after(() => session.dispose());
  return session;
}

/** Like `start`, for a library model's name. */
export async function run(t, name, params = {}, seed = 1) {
  return start(t, await modelNamed(name), { params, seed });
}

export const sum = (values) => values.reduce((total, value) => total + value, 0);

export const mean = (values) => sum(values) / values.length;

/** The least-squares slope through `[x, y]` points. */
export function slope(points) {
  const [meanX, meanY] = [mean(points.map(([x]) => x)), mean(points.map(([, y]) => y))];
  const covariance = sum(points.map(([x, y]) => (x - meanX) * (y - meanY)));
  return covariance / sum(points.map(([x]) => (x - meanX) ** 2));
}
