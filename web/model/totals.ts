/** The totals behind `sum` and `mean`. They leave out the classes that do not declare the Store. */

import { warnAtLine } from "./advice.js";
import type { ClassInfo } from "./class-info.js";
import { isKindOf } from "./class-table.js";
import { groundOf } from "./map.js";
import { familyOf } from "./members.js";
import type { NLPatch } from "./patch.js";
import type { PatchClass, TurtleClass } from "./project.js";
import type { World } from "./world.js";

interface Total {
  sum: number;
  count: number;
}

/** Totals a Store over the patches, or over turtles if a kind is named or only they have it. */
export function totalOf(world: World, name: string, Class?: TurtleClass | PatchClass): Total {
  const { classes } = world;
  if (familyOf(Class) === "patch") return patchTotal(world, name, Class as PatchClass);
  if (Class || !classes.patchView(name)) return turtleTotal(world, name, Class as TurtleClass);
  if (classes.turtleColumn(name)) {
    warnAtLine(
      world,
      `Patches and turtles both have a Store "${name}", and sum() and mean() take the patches'. ` +
        `Say which you mean, as in mean("${name}", Turtle) or mean("${name}", Patch).`,
    );
  }
  return patchTotal(world, name);
}

function turtleTotal({ classes, raw, script }: World, name: string, Kind?: TurtleClass): Total {
  const ofKind = classes.maskOf(Kind);
  // A kind that has no turtles yet has not declared its Stores either.
  if (!classes.turtleColumn(name)) classes.of(Kind ?? script.Turtle, "turtle");
  const column = classes.turtleColumn(name);
  if (!column) throw classes.unknownStore(name, "patch", "turtle");
  const declaring = classes.all("turtle").filter((info) => info.columnOf(name));
  const mask = ofKind & declaring.reduce((all, { kind }) => all | (1 << kind), 0);
  return { sum: raw.turtle_sum(column.key, mask), count: raw.count(mask) };
}

function patchTotal(world: World, name: string, Class?: PatchClass): Total {
  const { classes, patches, raw } = world;
  const column = classes.requirePatchColumn(name);
  const { key } = column;
  const counts = (info: ClassInfo) =>
    info.columnOf(name) && (!Class || isKindOf(info.Class, Class));
  if (classes.all("patch").every(counts)) {
    return { sum: raw.patch_sum(key), count: raw.patch_count(key) };
  }
  const counted = new Set(
    classes.all("patch").flatMap((info) => (counts(info) ? [info.Class] : [])),
  );
  const { missing } = groundOf(world);
  const isKnown = ({ $row }: NLPatch) => !missing[$row] || raw.is_known(key, $row);
  const own = patches.filter((patch) => counted.has(patch.constructor) && isKnown(patch));
  return { sum: own.reduce((sum, { $row }) => sum + column.current[$row], 0), count: own.length };
}
