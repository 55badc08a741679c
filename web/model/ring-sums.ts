/** `ringSum`, which a rule for a grid may call for every patch. */

import type { NLPatch } from "./patch.js";
import { heldValue } from "./store.js";
import type { StoreView } from "./store-view.js";

function ringSumOfField(centre: NLPatch, name: string): number {
  if (!(name in centre)) throw centre.$world.classes.unknownStore(name, "patch");
  const values = centre.ring().map((patch) => patch[name]);
  return values.reduce((sum, own) => sum + Number(heldValue(own)), 0);
}

/**
 * It keeps the first two Stores that it is asked about in fields that are written once. To V8 those
 * are constants, so a name that is written out in a hook is matched when the hook is compiled.
 */
function ringSummer(): (centre: NLPatch, name: string) => number {
  const kept: { first?: StoreView; second?: StoreView } = {};

  function sumAny(centre: NLPatch, name: string): number {
    const view = centre.$world.classes.patchView(name);
    if (view === undefined) return ringSumOfField(centre, name);
    kept.first ??= view;
    if (view !== kept.first) kept.second ??= view;
    return view.ringSum(centre.$world, centre.$row);
  }

  return (centre, name) => {
    const { $world: world, $row: row } = centre;
    const { first, second } = kept;
    if (first !== undefined && name === first.name && world === first.world) {
      return first.ringSum(world, row);
    }
    if (second !== undefined && name === second.name && world === second.world) {
      return second.ringSum(world, row);
    }
    return sumAny(centre, name);
  };
}

/** The sum of a Store, or of a plain field, over a patch's ring. */
export const ringSum = ringSummer();
