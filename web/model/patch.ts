import { checkSingleInit } from "./advice.js";
import type { Color } from "./appearance.js";
import { UNSET } from "./generated.js";
import { distance } from "./geometry.js";
import type { NLSimMain } from "./main.js";
import { groundOf, keepOwn } from "./map.js";
import { markFamily, worldOf } from "./members.js";
import { type Place, xOf, yOf } from "./places.js";
import type { TurtleClass } from "./project.js";
import { ringSum } from "./ring-sums.js";
import type { NLTurtle } from "./turtle.js";
import type { World } from "./world.js";

/** One cell of the world. Subclass it, and export the subclass as `Patch`. */
export class NLPatch {
  /**
   * Stores by name, with their first values. `grass: 1` gives each patch `grass` and `nextGrass`.
   */
  declare static stores?: Record<string, unknown>;
  /** The declared Stores that {@link reset} returns to their values at the end of `init()`. */
  declare static resetList?: string[];

  // biome-ignore lint/suspicious/noExplicitAny: declared Stores appear only when the model runs
  [field: string]: any;

  /** Its column. */
  readonly x: number;
  /** Its row, counted downward. */
  readonly y: number;
  /** The model as a whole. */
  readonly main: NLSimMain;
  /** @internal */
  readonly $world: World;
  /** @internal */
  readonly $row: number;

  /** Gives the next colour. Under the aligned lifecycle, the base {@link patchStep} calls it. */
  colorUpdater?(patch: this): Color;

  constructor(x: number, y: number, main: NLSimMain) {
    const world = worldOf(main, "a patch's super(x, y, main)");
    if (!world.makesPatches) throw new Error("patches are made only by initializePatches()");
    // The fields that every Store needs come first, to share a cache line with the object's class.
    this.$row = y * world.cols + x;
    this.$world = world;
    this.main = main;
    this.x = x;
    this.y = y;
    if (this.$row !== world.patches.length) {
      throw new Error("a patch must be constructed with the x and y that it is given");
    }
    world.classes.of(new.target, "patch").initialiseStores(this, main);
  }

  /** Aligned: runs once, when every patch exists and has its configured colour. */
  init(): void {
    checkSingleInit(this);
  }

  /** Aligned: runs at the start and at every Reset, before the turtles' and Main's `setup`. */
  setup(): void {}

  /** Runs each tick if the patch is selected. It reads current values and writes next ones. */
  patchStep(): void {
    if (this.colorUpdater && this.$world.aligned) this.nextColor = this.colorUpdater(this);
  }

  /** Runs after the commit if the patch was selected, given Main's `doPatchShift`. */
  patchShift(): void {}

  /**
   * Returns the colour and the Stores in `static resetList` to their values at the end of `init()`.
   */
  reset(): void {
    const world = this.$world;
    const info = world.classes.of(this.constructor, "patch");
    // The colour is put back for a moment only to read it, so that an overridden setter sees a
    // change.
    const present = world.patchColor.current[this.$row];
    info.restore(this, "color");
    const initial = world.patchColor.current[this.$row];
    for (const name of info.plan.resetList) info.restore(this, name);
    world.patchColor.current[this.$row] = present;
    const code = initial === UNSET ? world.call((raw) => raw.configured_patch_color()) : initial;
    this.color = world.appearance.colorOf(Math.abs(code));
  }

  /** A CSS colour or a palette index. Assigning is an immediate write. */
  get color(): Color {
    return this.$world.appearance.colorOf(this.$world.patchColor.current[this.$row]);
  }

  set color(color: Color) {
    const code = this.$world.appearance.colorCode(color);
    this.$world.patchColor.current[this.$row] = code;
  }

  /** The colour from the next shift on. */
  get nextColor(): Color {
    const { patchColor: column, appearance } = this.$world;
    return appearance.colorOf(
      (column.isPending(this.$row) ? column.next : column.current)[this.$row],
    );
  }

  set nextColor(color: Color) {
    const { patchColor: column, appearance } = this.$world;
    const code = appearance.colorCode(color);
    column.markPending(this.$row);
    column.next[this.$row] = code;
  }

  /** Whether a loaded grid has no data here, as for a lake or beyond a survey's border. */
  get missing(): boolean {
    return groundOf(this.$world).missing[this.$row] === 1;
  }

  /** A model may use this name for a field of its own. */
  set missing(own: unknown) {
    keepOwn(this, "missing", own);
  }

  /** The patches at exactly `steps` steps: for 1, the 8 neighbours, or 6 among hexagons. */
  ring(steps = 1): this[] {
    const world = this.$world;
    const { patches, cols } = world;
    const { x, y, $row: own } = this;
    const isInside = x > 0 && y > 0 && x < cols - 1 && y < world.rows - 1;
    if (steps === 1 && isInside && !world.isHex) {
      const [above, below] = [own - cols, own + cols];
      // biome-ignore format: laid out as the cells lie
      return [
        patches[above - 1], patches[above], patches[above + 1],
        patches[own - 1], patches[own + 1],
        patches[below - 1], patches[below], patches[below + 1],
      ] as this[];
    }
    if (steps >>> 0 !== steps) throw new RangeError(`a ring cannot be ${steps} steps away`);
    return world.foundPatches(world.raw.find_ring(own, steps)) as this[];
  }

  /** The sum of a Store's current values over the {@link ring}. `true` counts 1. */
  ringSum(store: string): number {
    return ringSum(this, store);
  }

  /** The sum of a declared Store over the patches at most `steps` steps away, itself included. */
  sumWithin(store: string, steps: number): number {
    const { classes, raw } = this.$world;
    if (steps >>> 0 !== steps) throw new RangeError(`a patch cannot be ${steps} steps away`);
    return raw.sum_within(classes.requirePatchColumn(store).key, this.$row, steps);
  }

  /** The patches whose centres are within `radius` of this one's, itself included. */
  inRadius(radius: number): this[] {
    return this.$world.discs.around(this, radius) as this[];
  }

  /** The turtles here, or those of one kind, oldest first. No query sees zombies or newbies. */
  turtles<Turtle extends NLTurtle>(Kind?: TurtleClass<Turtle>): Turtle[] {
    const world = this.$world;
    const count = world.raw.find_on_patch(this.$row, world.classes.maskOf(Kind));
    return world.foundTurtles(count) as Turtle[];
  }

  /** One of the {@link turtles} here, at random, if there is one. */
  pickTurtle<Turtle extends NLTurtle>(Kind?: TurtleClass<Turtle>): Turtle | undefined {
    const world = this.$world;
    const row = world.raw.pick_on_patch(this.$row, world.classes.maskOf(Kind));
    world.sync();
    return row < 0 ? undefined : (world.population.byRow[row] as Turtle);
  }

  /** The turtles within `radius` of its centre, or those of one kind, oldest first. */
  turtlesInRadius<Turtle extends NLTurtle>(radius: number, Kind?: TurtleClass<Turtle>): Turtle[] {
    const world = this.$world;
    const mask = world.classes.maskOf(Kind);
    const count = world.raw.find_in_radius(xOf(this), yOf(this), radius, mask, -1);
    return world.foundTurtles(count) as Turtle[];
  }

  /** Whether no living turtle stands here. Newbies count. */
  isEmpty(): boolean {
    const isEmpty = this.$world.raw.is_empty(this.$row);
    this.$world.sync();
    return isEmpty;
  }

  /** The shortest distance from its centre to a turtle, a patch's centre or a point. */
  distance(other: Place): number {
    return distance(this.$world, xOf(this), yOf(this), xOf(other), yOf(other));
  }

  /** The heading of the shortest way from its centre to a turtle, a patch's centre or a point. */
  towards(other: Place): number {
    return this.$world.raw.towards(xOf(this), yOf(this), xOf(other), yOf(other));
  }

  /** Such as "Patch (3, 4)". */
  toString(): string {
    return `${this.$world.classes.of(this.constructor, "patch").name} (${this.x}, ${this.y})`;
  }
}

markFamily(NLPatch.prototype, "patch");
