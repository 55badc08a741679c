/** What Main does with the grid: finding a patch, choosing those that step, and ring rules. */

import type { NLPatch } from "./patch.js";
import { patchRow } from "./places.js";
import type { World } from "./world.js";

const LARGEST_RING = 8;

/** A column or a row that stands for the same patch, or for none, and fits the engine's 32 bits. */
function near(place: number, count: number, wraps: boolean): number {
  return wraps ? Math.floor(place) % count : Math.max(-1, Math.min(Math.floor(place), count));
}

export function patchAt(world: World, x: number, y: number): NLPatch | undefined {
  const { cols, rows, patches } = world;
  if (x >= 0 && y >= 0 && x < cols && y < rows) return patches[(y | 0) * cols + (x | 0)];
  if (!Number.isFinite(x + y)) return undefined;
  const { wrapX, wrapY } = world.settings.lattice;
  const row = world.raw.patch_at(near(x, cols, wrapX), near(y, rows, wrapY));
  return row < 0 ? undefined : patches[row];
}

function addSite(world: World, patch: NLPatch): void {
  world.raw.add_to_next_sites(patchRow(world, patch));
  world.sync();
}

export function addToNextSites(world: World, sites: NLPatch | Iterable<NLPatch>): void {
  if (Array.isArray(sites)) {
    for (let place = 0; place < sites.length; place++) addSite(world, sites[place]);
  } else if ((sites as Iterable<NLPatch>)?.[Symbol.iterator]) {
    for (const patch of sites as Iterable<NLPatch>) addSite(world, patch);
  } else {
    addSite(world, sites as NLPatch);
  }
}

export function setNextByRing(
  world: World,
  store: string,
  rule: (isSet: boolean, count: number) => unknown,
): void {
  const key = world.classes.flagKey(store);
  const [ifOff, ifOn] = [false, true].map((isSet) => {
    let bits = 0;
    for (let count = 0; count <= LARGEST_RING; count++) {
      if (rule(isSet, count)) bits |= 1 << count;
    }
    return bits;
  });
  world.call((raw) => raw.write_next_by_ring(key, ifOff, ifOn));
}
