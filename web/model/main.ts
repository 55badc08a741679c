import { asError, engine } from "../engine/engine.js";
import type { Specs, Status, Table, Value } from "../protocol/index.js";
import { checkSingleInit } from "./advice.js";
import * as chance from "./chance.js";
import { checkedSpecs } from "./declare.js";
import * as grid from "./grid.js";
import { type Link, linksFrom, rowsOf, whole } from "./links.js";
import { groundOf, keepOwn, type ModelMap } from "./map.js";
import { markFamily } from "./members.js";
import type { NLPatch } from "./patch.js";
import { patchRow, turtleRow } from "./places.js";
import type { PatchClass, PatchGenerator, TurtleClass } from "./project.js";
import { loadedTable, recordEvent } from "./tables.js";
import { totalOf } from "./totals.js";
import type { NLTurtle } from "./turtle.js";
import type { World } from "./world.js";

let awaitingMain: World | undefined;

/**
 * Lets the next Main to be constructed know its world, which no argument of its constructor tells.
 * @internal
 */
export function expectMain(world: World | undefined): void {
  awaitingMain = world;
}

/** The model as a whole. Subclass it, and export the subclass as `Main`. */
export class NLSimMain {
  /** Stores by name, with their first values. `score: 0` gives Main `score` and `nextScore`. */
  declare static stores?: Record<string, unknown>;
  /** The declared Stores that {@link reset} returns to their values at the end of `init()`. */
  declare static resetList?: string[];
  /**
   * Hears of each new world before any of the model's hooks runs. The search for slips sets it.
   * @internal
   */
  declare static $onWorld?: (world: World) => void;

  // biome-ignore lint/suspicious/noExplicitAny: declared Stores appear only when the model runs
  [field: string]: any;

  /** The module's `Patch`. */
  MyPatch: PatchGenerator;
  /** The module's `Turtle`, which is the kind that is born when none is named. */
  MyTurtle: TurtleClass;
  /** @internal */
  readonly $world: World;
  /** @internal */
  readonly $row = 0;

  constructor(Patch?: PatchGenerator, Turtle?: TurtleClass) {
    const world = awaitingMain;
    if (!world) throw new Error("Main is not made with new; open(model) constructs it");
    awaitingMain = undefined;
    this.$world = world;
    NLSimMain.$onWorld?.(world);
    this.MyPatch = Patch ?? world.script.Patch;
    this.MyTurtle = Turtle ?? world.script.Turtle;
    world.classes.of(new.target, "main").initialiseStores(this, this);
  }

  /** Runs first, once `params` and the clock exist. The legacy lifecycle repeats it at Reset. */
  init(): void {
    checkSingleInit(this);
    this.$world.schedule((raw, host) => raw.base_init(host));
  }

  /** Creates the patches. */
  initCells(): void {
    this.initializePatches(this.MyPatch);
  }

  /** Creates the initial turtles, if the project has `agent`. */
  initAgents(): void {
    this.initializeTurtles(this.MyTurtle);
  }

  /**
   * Runs at every Reset, after all other set-up; under the aligned lifecycle, also at the start.
   */
  setup(): void {}

  /** Runs at the beginning of each tick. */
  coordinate(): void {}

  /** Runs at the end of each tick, and sees the committed state and the advanced time. */
  update(): void {}

  /** Runs after every tick. Giving true pauses the run. */
  stopWhen(): boolean {
    return false;
  }

  /** Aligned: resets the queues and the clock, as Reset's first step. Legacy: resets the world. */
  reset(): void {
    const world = this.$world;
    const info = world.classes.of(this.constructor, "main");
    for (const name of info.plan.resetList) info.restore(this, name);
    world.schedule((raw, host) => raw.base_reset(host));
  }

  /** The session's Reset. From inside a hook, it waits for the tick to end. */
  resetWorld(): void {
    this.$world.raw.reset_world();
    this.$world.script.followModel();
  }

  /** The session's status. Taking it consumes the changes that have piled up. Not for hooks. */
  statusToJson(): Status {
    return this.$world.script.status();
  }

  /** Creates every patch from a class, or from a factory with the signature `(x, y, main)`. */
  initializePatches(Generator: PatchGenerator = this.MyPatch): void {
    this.$world.host.initializePatches(Generator);
  }

  /**
   * Creates a population, now and again at every Reset. `count` is a number or the name of an
   * input; without one, the project's `agent.count` and `agent.starts` apply.
   */
  initializeTurtles<Turtle extends NLTurtle>(
    Class: TurtleClass<Turtle> = this.MyTurtle as TurtleClass<Turtle>,
    customize?: (turtle: Turtle, place: number) => void,
    { count }: { count?: number | string } = {},
  ): void {
    this.$world.population.addInitial({ Class, customize }, count);
  }

  /** Model time: `tick` × `dt`. It is undefined in the constructor. */
  get time(): number {
    return this.$world.main && this.$world.raw.time();
  }

  /** Ticks completed. It is undefined in the constructor. */
  get tick(): number {
    return this.$world.main && this.$world.raw.tick();
  }

  /** The current value of each input. It is undefined in the constructor. */
  // biome-ignore lint/suspicious/noExplicitAny: the project declares their names and types
  get params(): Readonly<Record<string, any>> {
    return this.$world.main && this.$world.params;
  }

  /**
   * Calls `listener` with an input's new value whenever it changes, and gives a function that
   * stops that. A listener added while a turtle is being made or set up goes with that turtle.
   */
  // biome-ignore lint/suspicious/noExplicitAny: the project declares its type
  onParam(name: string, listener: (value: any) => void): () => void {
    const { params, registrations } = this.$world;
    if (!Object.hasOwn(params, name)) {
      throw asError(engine.unknownName("input", String(name), Object.keys(params)));
    }
    if (typeof listener !== "function") throw new TypeError("onParam needs a function to call");
    return registrations.addListener(name, (value: Value) => listener.call(this, value));
  }

  /**
   * Whether a loaded file fills this Store, so that `setup()` can leave it as it is. A patch Store
   * comes before a turtle Store of the same name, and `"links"` asks about a table of links.
   */
  isLoaded(store: string): boolean {
    return this.$world.call((raw) => raw.is_loaded(String(store)));
  }

  /**
   * A loaded table that gives neither turtles nor links, by its file's name without the ending. It
   * cannot be changed, and its empty cells are null. {@link isLoaded} says whether there is one.
   */
  table(name: string): Readonly<Table> {
    return loadedTable(this.$world, String(name));
  }

  /** Adds a row to one of the project's `tables`. A column that it leaves out stays empty. */
  recordEvent(table: string, row: Record<string, unknown>): void {
    recordEvent(this.$world, table, row);
  }

  /**
   * The world's size in cells, `cols` and `rows`, and in the turtles' plane, `width` and `height`.
   */
  get extent(): { cols: number; rows: number; width: number; height: number } {
    const { cols, rows, settings } = this.$world;
    return { cols, rows, width: settings.width, height: settings.height };
  }

  /** Where the world lies, once a georeferenced grid is loaded. */
  get map(): ModelMap | undefined {
    return groundOf(this.$world).map;
  }

  /** A model may use this name for a field of its own. */
  set map(own: unknown) {
    keepOwn(this, "map", own);
  }

  /** Every patch, row by row. */
  get patches(): readonly NLPatch[] {
    return this.$world.publicPatches ?? this.$world.listPatches();
  }

  /** The patch at a column and row, which wrap where the world does. */
  patchAt(x: number, y: number): NLPatch | undefined {
    return grid.patchAt(this.$world, x, y);
  }

  /** The patch under a point of the turtles' plane, unless that is beyond an edge. */
  patchUnder(x: number, y: number): NLPatch | undefined {
    return this.$world.patchUnder(x, y);
  }

  /** The population, oldest first. It holds zombies until the shift, and no queued births. */
  get turtles(): readonly NLTurtle[] {
    return this.$world.population.inserted();
  }

  /** The living turtles of a class and its subclasses, or all of them, oldest first. */
  turtlesOf<Turtle extends NLTurtle>(Kind?: TurtleClass<Turtle>): Turtle[] {
    return this.$world.population.living(Kind) as Turtle[];
  }

  /** The number of living turtles of a class and its subclasses, or of all. */
  countOf(Kind?: TurtleClass): number {
    return this.$world.raw.count(this.$world.classes.maskOf(Kind));
  }

  /** Whether every patch steps, once, row by row. */
  get visitAll(): boolean {
    return this.$world.raw.visits_all();
  }

  set visitAll(all: boolean) {
    this.$world.raw.set_visit_all(Boolean(all));
  }

  /** Whether the selected patches' `patchShift()` is called. */
  get doPatchShift(): boolean {
    return this.$world.raw.does_patch_shift();
  }

  set doPatchShift(call: boolean) {
    this.$world.raw.set_do_patch_shift(Boolean(call));
  }

  /** Steps a patch in every patch pass from now on. */
  visitAlways(patch: NLPatch): void {
    const world = this.$world;
    world.call((raw) => raw.visit_always(patchRow(world, patch)));
  }

  /** Steps a patch, or several, in the next patch pass to begin. */
  addToNextSites(sites: NLPatch | Iterable<NLPatch>): void {
    grid.addToNextSites(this.$world, sites);
  }

  /** Whether {@link doneWith} has marked a patch since the last shift. */
  hasSeen(patch: NLPatch): boolean {
    return this.$world.raw.has_seen(patchRow(this.$world, patch));
  }

  /** Marks a patch until the next shift, so that a rule can skip a second visit. */
  doneWith(patch: NLPatch): void {
    this.$world.raw.done_with(patchRow(this.$world, patch));
    this.$world.sync();
  }

  /** Uniform on [0, 1). While a model runs, `Math.random` is this too. */
  random(): number {
    return this.$world.draws.random();
  }

  /** A whole number from 0 to `count` − 1. */
  randomInt(count: number): number {
    if (count >>> 0 === count && count > 0) return this.$world.draws.below(count);
    throw new RangeError(`randomInt needs a whole number from 1 to 2³² − 1, not ${count}`);
  }

  /** Uniform from `low` up to `high`. */
  randomBetween(low: number, high: number): number {
    return low + (high - low) * this.$world.draws.random();
  }

  /** Normally distributed. */
  randomNormal(mean = 0, deviation = 1): number {
    return mean + deviation * this.$world.raw.normal();
  }

  /** A count of events that happen independently: a whole number with this mean. */
  randomPoisson(mean: number): number {
    return this.$world.raw.poisson(chance.atLeastZero("randomPoisson", "mean", mean));
  }

  /** A waiting time with this mean, for an event whose rate is 1 / mean. */
  randomExponential(mean = 1): number {
    return chance.atLeastZero("randomExponential", "mean", mean) * this.$world.raw.exponential();
  }

  /** Gamma distributed, with the mean `shape` × `scale`. */
  randomGamma(shape: number, scale = 1): number {
    chance.checkGamma(shape, scale);
    return scale * this.$world.raw.gamma(shape);
  }

  /** The number of successes in `n` trials that each succeed with probability `p`. */
  randomBinomial(n: number, p: number): number {
    chance.checkBinomial(n, p);
    return this.$world.raw.binomial(n, p);
  }

  /** A heading, uniform on [0, 2π). */
  randomAngle(): number {
    return this.$world.draws.angle();
  }

  /** True with this probability. */
  chance(probability: number): boolean {
    if (typeof probability === "number") return this.$world.draws.chance(probability);
    throw new TypeError(`chance needs a probability, not ${probability}`);
  }

  /** One of these at random, or undefined if there are none. */
  pick<T>(choices: Iterable<T>): T {
    const list: T[] = Array.isArray(choices) ? choices : [...choices];
    return list[list.length > 1 ? this.$world.draws.below(list.length) : 0];
  }

  /**
   * One of these, chosen in proportion to its weight, or undefined if all weigh 0. `weight` is a
   * function of an item, the name of its Store or field, or a list of the weights.
   */
  pickWeighted<T>(list: Iterable<T>, weight: chance.Key<T>): T {
    return chance.pickWeighted(this.$world, list, weight) as T;
  }

  /** `n` of these in random order, with none chosen twice, or all if there are fewer. */
  sample<T>(list: Iterable<T>, n: number): T[] {
    return chance.sample(this.$world, list, n);
  }

  /**
   * The one with the smallest key, or undefined if there are none. A tie is broken at random. `key`
   * is a function of an item, or the name of its Store or field.
   */
  minBy<T>(list: Iterable<T>, key: chance.Key<T>): T {
    return this.pick(chance.extremes("minBy", list, key));
  }

  /** The one with the largest key, likewise. */
  maxBy<T>(list: Iterable<T>, key: chance.Key<T>): T {
    return this.pick(chance.extremes("maxBy", list, key));
  }

  /** A new array of these in random order. */
  shuffled<T>(items: Iterable<T>): T[] {
    return chance.shuffled(this.$world, items);
  }

  /** Any patch. */
  randomPatch(): NLPatch {
    const { patches, cols, rows, draws } = this.$world;
    return patches[draws.below(cols * rows)];
  }

  /** A patch that no living turtle stands on, if there is one. */
  randomEmptyPatch(): NLPatch | undefined {
    const row = this.$world.raw.random_empty_patch();
    this.$world.sync();
    return row < 0 ? undefined : this.$world.patches[row];
  }

  /**
   * At the next shift, after pending writes, shares `rate` of each patch's value among its ring.
   */
  diffuse(store: string, rate: number): void {
    this.$world.call((raw) => raw.diffuse(this.$world.classes.fieldKey(store), rate));
  }

  /** At the next shift, after pending writes, takes away `rate` of each patch's value. */
  evaporate(store: string, rate: number): void {
    this.$world.call((raw) => raw.evaporate(this.$world.classes.fieldKey(store), rate));
  }

  /**
   * Writes every patch's next flag from its present one and the number of set flags in its ring.
   * `rule` is asked once for each such pair, not once for each patch.
   */
  setNextByRing(store: string, rule: (isSet: boolean, count: number) => unknown): void {
    grid.setNextByRing(this.$world, store, rule);
  }

  /**
   * The sum of a declared Store over the patches or living turtles that have it, or of a class. It
   * leaves out the patches that the Store's loaded grid has no data for.
   */
  sum(store: string, Kind?: TurtleClass | PatchClass): number {
    return totalOf(this.$world, store, Kind).sum;
  }

  /** The mean of a declared Store, likewise. It is NaN if there are no such turtles. */
  mean(store: string, Kind?: TurtleClass | PatchClass): number {
    const { sum, count } = totalOf(this.$world, store, Kind);
    return sum / count;
  }

  /** Queues a turtle with the configured defaults. It joins the population at the next shift. */
  createTurtle<Turtle extends NLTurtle>(Class?: TurtleClass<Turtle>): Turtle {
    const { population, raw } = this.$world;
    const Kind = Class ?? (this.MyTurtle as TurtleClass<Turtle>);
    return population.queueBirth(Kind, (row) => raw.fill_from_defaults(row));
  }

  /** Queues a child with its parent's built-in values and, unless `Class` is given, its kind. */
  createTurtleFromParent<Parent extends NLTurtle, Turtle extends NLTurtle = Parent>(
    parent: Parent,
    customize?: (this: Parent, child: Turtle) => void,
    Class?: TurtleClass<Turtle>,
  ): Turtle {
    const world = this.$world;
    turtleRow(world, parent);
    const fill = (row: number) => world.raw.fill_from_parent(row, turtleRow(world, parent));
    const Kind = Class ?? (parent.constructor as TurtleClass<Turtle>);
    return world.population.queueBirth(Kind, fill, parent, customize);
  }

  /** Queues a turtle at the centre of a patch. */
  createTurtleFromPatch<Patch extends NLPatch, Turtle extends NLTurtle>(
    patch: Patch,
    customize?: (this: Patch, child: Turtle) => void,
    Class: TurtleClass<Turtle> = this.MyTurtle as TurtleClass<Turtle>,
  ): Turtle {
    const { population, raw } = this.$world;
    const site = patchRow(this.$world, patch);
    return population.queueBirth(Class, (row) => raw.fill_from_patch(row, site), patch, customize);
  }

  /** Queues a turtle with these built-in values. */
  createTurtleFromSpecs<Turtle extends NLTurtle>(
    specs: Specs,
    customize?: (this: this, child: Turtle) => void,
    Class: TurtleClass<Turtle> = this.MyTurtle as TurtleClass<Turtle>,
  ): Turtle {
    const { population, raw } = this.$world;
    const given = checkedSpecs(specs);
    return population.queueBirth(Class, (row) => raw.fill_from_specs(row, given), this, customize);
  }

  /** Every link, once. */
  links(): Link[] {
    const numbers = this.$world.call((raw) => raw.all_links());
    return linksFrom(this.$world, numbers);
  }

  /** The number of links. */
  countLinks(): number {
    return this.$world.raw.link_count();
  }

  /** Links each pair of turtles with this probability (Erdős–Rényi). */
  linkAtRandom(probability: number, turtles: Iterable<NLTurtle> = this.turtles): void {
    this.$world.call((raw) => raw.link_at_random(rowsOf(this.$world, turtles), probability));
  }

  /**
   * Joins a ring, each turtle to its `degree` nearest, and rewires links by chance
   * (Watts–Strogatz).
   */
  linkSmallWorld(degree: number, rewire: number, turtles: Iterable<NLTurtle> = this.turtles): void {
    const world = this.$world;
    world.call((raw) => raw.link_small_world(rowsOf(world, turtles), whole(degree), rewire));
  }

  /** Links each turtle to `links` earlier ones, favouring the well linked (Barabási–Albert). */
  linkPreferentially(links: number, turtles: Iterable<NLTurtle> = this.turtles): void {
    this.$world.call((raw) => raw.link_preferentially(rowsOf(this.$world, turtles), whole(links)));
  }
}

markFamily(NLSimMain.prototype, "main");
