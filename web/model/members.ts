/**
 * Telling Main, patches and turtles from other values. Their classes use each other, so a test with
 * `instanceof` would make their files import each other.
 */

import type { ModelClass } from "./class-plan.js";
import type { NLSimMain } from "./main.js";
import type { NLPatch } from "./patch.js";
import type { NLTurtle } from "./turtle.js";
import type { World } from "./world.js";

/** The three sorts of object that a model subclasses. */
export type Family = "patch" | "turtle" | "main";

/** Main, a patch or a turtle. */
export interface Member {
  readonly $world: World;
  $row: number;
}

type Marked = { $family?: Family } | null | undefined;

/** The mark is on the prototype, so it takes no room in an object and no copy has it. */
export function markFamily(prototype: object, family: Family): void {
  Object.defineProperty(prototype, "$family", { value: family });
}

export function isTurtle(value: unknown): value is NLTurtle {
  return (value as Marked)?.$family === "turtle";
}

export function isPatch(value: unknown): value is NLPatch {
  return (value as Marked)?.$family === "patch";
}

/**
 * The family of a class. V8 learns what each place in the code meets, so this one keeps prototypes
 * away from the two tests above, which hooks use.
 */
export function familyOf(Class?: ModelClass): Family | undefined {
  return (Class?.prototype as Marked)?.$family;
}

/** An empty list. V8 takes `[]` for a list of numbers, and recompiles its users when it is not. */
export function listOfMembers<T extends Member>(): T[] {
  const list = [undefined as never];
  list.pop();
  return list;
}

/** The world of the Main that `call` was given. */
export function worldOf(main: NLSimMain, call: string): World {
  if ((main as Marked)?.$family === "main") return main.$world;
  throw new TypeError(`${call} needs the model's Main, not ${main}`);
}
