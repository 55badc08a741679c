/** One world's turtle objects, row for row with the engine's columns, and how they are born. */

import { locatedFailure } from "./blame.js";
import type { ClassInfo } from "./class-info.js";
import { isTurtleClass } from "./class-table.js";
import { GONE } from "./column.js";
import { frozenList } from "./frozen-list.js";
import { listOfMembers } from "./members.js";
import type { TurtleClass } from "./project.js";
import { NLTurtle } from "./turtle.js";
import type { World } from "./world.js";

/** A turtle that has a row, and whose constructor has not called `super()` yet. */
export interface PendingTurtle {
  row: number;
  id: number;
  info: ClassInfo;
}

/** Has the engine give the turtle in this row its built-in values. False means a refusal. */
export type Fill = (row: number) => boolean;

/** How to make one initial population, again at each Reset. */
interface InitialPopulation {
  Class: TurtleClass;
  customize?(turtle: NLTurtle, place: number): void;
}

export class Population {
  /** Queued births included. */
  byRow = listOfMembers<NLTurtle>();
  readonly #initialPopulations: InitialPopulation[] = [];
  pending?: PendingTurtle = undefined;
  readonly #world: World;
  #inserted?: readonly NLTurtle[];
  #hasLoadedRows = false;
  #lastInfo?: ClassInfo;

  constructor(world: World) {
    this.#world = world;
  }

  /** The population without its queued births. It is frozen, so it can be handed out again. */
  inserted(): readonly NLTurtle[] {
    const count = this.#world.raw.turtle_count();
    if (this.#inserted?.length !== count) this.#inserted = frozenList(this.byRow.slice(0, count));
    return this.#inserted;
  }

  /** The living turtles of a class and its subclasses, or of all. */
  living(Kind?: TurtleClass): NLTurtle[] {
    const { classes, raw } = this.#world;
    classes.maskOf(Kind);
    const count = raw.turtle_count();
    const living = [];
    for (let row = 0; row < count; row++) {
      const turtle = this.byRow[row];
      if (turtle.alive && (!Kind || turtle instanceof Kind)) living.push(turtle);
    }
    return living;
  }

  infoOf(Class: TurtleClass): ClassInfo {
    if (this.#lastInfo?.Class === Class && Class !== undefined) return this.#lastInfo;
    if (!isTurtleClass(Class)) throw new TypeError("a turtle's class must extend NLTurtle");
    this.#lastInfo = this.#world.classes.of(Class, "turtle");
    return this.#lastInfo;
  }

  /** Constructs a turtle, fills in its built-in values, and calls `init` if `withInit`. */
  build(info: ClassInfo, fill: Fill, withInit: boolean, id?: number): NLTurtle {
    const world = this.#world;
    const { owner } = world.registrations;
    const { initialising } = world;
    const row = this.byRow.length;
    let hook = "the constructor";
    const newId = world.raw.allocate_turtle(info.kind);
    if (newId < 0) throw world.refusal();
    world.sync();
    try {
      const turtle = this.#construct({ row, id: id ?? newId, info });
      if (!fill(row)) throw world.refusal();
      world.sync();
      if (withInit) {
        hook = "init()";
        world.initialising = turtle;
        turtle.init();
      }
      this.#remember(info, turtle);
      return turtle;
    } catch (thrown) {
      this.#cancelBirth({ row, id: newId, info });
      throw locatedFailure(thrown, world, `${hook} of ${info.name} ${newId}`);
    } finally {
      world.registrations.owner = owner;
      world.initialising = initialising;
    }
  }

  #construct(pending: PendingTurtle): NLTurtle {
    const outer = this.pending;
    this.pending = pending;
    // The row is reserved now, because a constructor may create a turtle before it calls super().
    this.byRow.push(undefined as never);
    try {
      const turtle = new (pending.info.Class as TurtleClass)(this.#world.main as never);
      pending.info.checkFields(turtle);
      return turtle;
    } finally {
      this.pending = outer;
    }
  }

  /** Leaves a whole, dead turtle where a birth has failed, since the model may catch the error. */
  #cancelBirth(pending: PendingTurtle): void {
    const { row } = pending;
    if (row >= this.byRow.length) return;
    if (!this.byRow[row]) {
      this.pending = pending;
      new NLTurtle(this.#world.main);
    }
    const world = this.#world;
    world.raw.kill(row);
    if (!world.raw.fill_from_defaults(row)) throw world.refusal();
    world.sync();
  }

  #remember(info: ClassInfo, turtle: NLTurtle): void {
    if (turtle.$row === GONE) return;
    this.#world.origins.noteBirth(turtle);
    const { resetList } = info.plan;
    for (let place = 0; place < resetList.length; place++) info.remember(turtle, resetList[place]);
    if (!turtle.$resetList) return;
    for (const entry of turtle.$resetList) {
      if (typeof entry === "string") info.remember(turtle, entry);
    }
  }

  /** Queues a birth. `customize` gets the child, with `self` as its `this`. */
  queueBirth<Turtle extends NLTurtle>(
    Class: TurtleClass<Turtle>,
    fill: Fill,
    self?: object,
    customize?: (child: Turtle) => void,
  ): Turtle {
    const child = this.build(this.infoOf(Class), fill, this.#world.aligned) as Turtle;
    if (customize) this.#runAsOwner(child, () => customize.call(self, child));
    return child;
  }

  setUp(turtle: NLTurtle): void {
    if (turtle.setup === NLTurtle.prototype.setup) return;
    this.#runAsOwner(turtle, () => turtle.setup());
    // The engine restores the loaded values that it holds, and the rest are held here.
    if (this.#hasLoadedRows && turtle.$row !== GONE) {
      this.infoOf(turtle.constructor as TurtleClass).loadBoxed(turtle);
    }
  }

  /** Runs code whose listeners and stocks are to last only as long as this turtle. */
  #runAsOwner(turtle: NLTurtle, work: () => void): void {
    const { registrations } = this.#world;
    const { owner } = registrations;
    registrations.owner = turtle;
    try {
      work();
    } finally {
      registrations.owner = owner;
    }
  }

  /** Has the scheduler create a population, now and at every Reset. */
  addInitial(population: InitialPopulation, count?: number | string): void {
    const { kind } = this.infoOf(population.Class);
    const [number, input] = typeof count === "string" ? [undefined, count] : [count, undefined];
    this.#initialPopulations.push(population);
    this.#world.schedule((raw, host) => raw.initialize_turtles(host, kind, number, input));
  }

  createInitial(population: number, count: number): void {
    const world = this.#world;
    const { Class, customize } = this.#initialPopulations[population];
    const info = this.infoOf(Class);
    const takesLoadedRows = world.raw.has_loaded_rows(population);
    this.#hasLoadedRows ||= takesLoadedRows;
    let place = 0;
    const fill = (row: number) => world.raw.fill_from_start(row, population, place);
    for (; place < count; place++) {
      const turtle = this.build(info, fill, true);
      try {
        if (customize) this.#runAsOwner(turtle, () => customize.call(world.main, turtle, place));
      } catch (thrown) {
        throw locatedFailure(thrown, world, `the customisation of ${turtle}`);
      }
      if (takesLoadedRows && turtle.$row !== GONE) {
        world.call((raw) => raw.apply_loaded_row(turtle.$row, population, place));
        info.loadBoxed(turtle);
      }
    }
  }

  /** Lets go of the turtles in these ascending rows, and closes the gaps as the engine has. */
  forget(rows: Uint32Array): void {
    if (rows.length === 0) return;
    const { byRow } = this;
    let kept = rows[0];
    for (let place = 0; place < rows.length; place++) {
      byRow[rows[place]].$row = GONE;
      const end = place + 1 < rows.length ? rows[place + 1] : byRow.length;
      for (let row = rows[place] + 1; row < end; row++) {
        const turtle = byRow[row];
        turtle.$row = kept;
        byRow[kept++] = turtle;
      }
    }
    byRow.length = kept;
    this.#changed();
  }

  /** Makes these the population, in this order, and lets go of all others. */
  replace(turtles: NLTurtle[]): void {
    for (const turtle of this.byRow) turtle.$row = GONE;
    for (const [row, turtle] of turtles.entries()) turtle.$row = row;
    this.byRow = turtles;
    this.#changed();
  }

  #changed(): void {
    this.#inserted = undefined;
    this.#world.registrations.dropForRemovedTurtles();
  }
}
