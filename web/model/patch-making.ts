/** Constructing a world's patches, and giving them their configured colour. */

import { UNSET } from "./generated.js";
import type { Pass } from "./passes.js";
import { NLPatch } from "./patch.js";
import type { PatchClass, PatchGenerator } from "./project.js";
import type { World } from "./world.js";

export function constructPatches(world: World, given: PatchGenerator): void {
  const { cols, rows, main, patches, classes } = world;
  const generator = given as PatchClass & ((...args: unknown[]) => unknown);
  const isClass = generator === NLPatch || generator.prototype instanceof NLPatch;
  world.makesPatches = true;
  for (let y = 0; y < rows; y++) {
    for (let x = 0; x < cols; x++) {
      const patch = isClass ? new generator(x, y, main as never) : generator(x, y, main);
      if (!(patch instanceof NLPatch) || patch.$world !== world || patch.$row !== patches.length) {
        throw new TypeError(
          "a patch factory must return a new NLPatch for the x and y it is given",
        );
      }
      classes.of(patch.constructor, "patch").checkFields(patch);
      patches.push(patch);
      world.publicPatches?.push(patch);
    }
  }
  world.makesPatches = false;
  if (world.publicPatches) world.listPatches();
}

/** Whether this prototype, or one between it and the API's, has a `color` of its own. */
function overridesColor(prototype: object): boolean {
  if (prototype === NLPatch.prototype) return false;
  return Object.hasOwn(prototype, "color") || overridesColor(Object.getPrototypeOf(prototype));
}

/** Colours a range of the patches. A model that has its own setter sees each write. */
export function colorPatches(world: World, pass: Pass): void {
  const code = world.call((raw) => raw.configured_patch_color());
  const color = world.appearance.colorOf(Math.abs(code));
  const overwrites = code > 0 && world.aligned;
  if (world.classes.all("patch").some(({ Class }) => overridesColor(Class.prototype))) {
    pass.visitPatches((patch) => {
      if (overwrites || world.patchColor.current[patch.$row] === UNSET) patch.color = color;
    });
    return;
  }
  const written = world.appearance.colorCode(color);
  const { current } = world.patchColor;
  for (let row = pass.from; row < pass.to; row++) {
    if (overwrites || current[row] === UNSET) current[row] = written;
  }
}
