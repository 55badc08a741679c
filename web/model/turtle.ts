import { checkSingleInit } from "./advice.js";
import type { Color } from "./appearance.js";
import { GONE } from "./column.js";
import { NEWBIE, ZOMBIE } from "./generated.js";
import { distance } from "./geometry.js";
import { type Link, linksFrom } from "./links.js";
import type { NLSimMain } from "./main.js";
import { isPatch, markFamily, worldOf } from "./members.js";
import * as moves from "./moves.js";
import type { NLPatch } from "./patch.js";
import { ownRow, type Place, turtleRow, xOf, yOf } from "./places.js";
import { UNKNOWN } from "./plane.js";
import type { TurtleClass } from "./project.js";
import * as stores from "./turtle-stores.js";
import type { World } from "./world.js";

/** A Store, or the name of a declared or built-in one. */
export type Resettable = string | { reset(): void };

/**
 * An agent that moves. Subclass it, and export the subclass as `Turtle`. Each subclass is a kind.
 *
 * Assigning to a Store is an immediate write; its `next…` twin takes effect at the next shift.
 * Built-in Stores read undefined until they are set, and again once the turtle has been removed.
 */
export class NLTurtle {
  /** Stores by name, with their first values. `energy: 5` gives `energy` and `nextEnergy`. */
  declare static stores?: Record<string, unknown>;
  /** The Stores that {@link reset} returns to their values at the end of `init()`. */
  declare static resetList?: string[];

  // biome-ignore lint/suspicious/noExplicitAny: declared Stores appear only when the model runs
  [field: string]: any;

  /** No other turtle of the run has it. Reset starts again from 0. */
  readonly id: number;
  /** The model as a whole. */
  readonly main: NLSimMain;
  /** @internal */
  readonly $world: World;
  /** @internal */
  $row: number;
  /** @internal */
  declare $resetList?: Resettable[];

  /** Gives the next heading. Under the aligned lifecycle, the base {@link turtleStep} calls it. */
  thetaUpdater?(turtle: this): number;
  /** Gives the next colour, likewise. */
  colorUpdater?(turtle: this): Color;
  /** Gives the next size, likewise. */
  sizeUpdater?(turtle: this): number;
  /** Gives the next shape, likewise. */
  shapeUpdater?(turtle: this): string;

  constructor(main: NLSimMain) {
    const world = worldOf(main, "a turtle's super(main)");
    const { population } = world;
    const { pending } = population;
    if (!pending) throw new Error("a turtle is not made with new; use main.createTurtle(Class)");
    // The fields that every Store needs come first, to share a cache line with the object's class.
    this.$row = GONE;
    this.$world = world;
    this.main = main;
    this.id = pending.id;
    // A field that is written twice is no constant to V8, which would recompile at the first death.
    this.$row = pending.row;
    population.pending = undefined;
    population.byRow[pending.row] = this;
    world.registrations.owner = this;
    pending.info.initialiseStores(this, main);
  }

  /**
   * Runs once it has its built-in values. The legacy lifecycle calls it on initial turtles only.
   */
  init(): void {
    checkSingleInit(this);
  }

  /** Runs once it is in the population. The legacy lifecycle calls it on initial turtles only. */
  setup(): void {}

  /** Runs each tick. The base method schedules a trajectory's move, and then calls the updaters. */
  turtleStep(): void {
    const world = this.$world;
    if (this.$row === GONE) return;
    world.raw.schedule_trajectory(this.$row);
    world.heldMoves.mayHold = true;
    world.sync();
    if (!world.aligned) return;
    if (this.thetaUpdater) this.nextTheta = this.thetaUpdater(this);
    if (this.colorUpdater) this.nextColor = this.colorUpdater(this);
    if (this.sizeUpdater) this.nextSize = this.sizeUpdater(this);
    if (this.shapeUpdater) this.nextShape = this.shapeUpdater(this);
  }

  /** Runs after the commit. The base method lets queries see a newborn. */
  turtleShift(): void {
    this.$world.flags[this.$row] &= ~NEWBIE;
  }

  /** Restores the Stores on its reset lists; legacy, `setup()` follows. Reset does not call it. */
  reset(): void {
    const world = this.$world;
    if (this.$row === GONE) return;
    const info = world.classes.of(this.constructor, "turtle");
    for (const entry of [...info.plan.resetList, ...(this.$resetList ?? [])]) {
      if (typeof entry === "string") info.restore(this, entry);
      else entry.reset();
    }
    if (!world.aligned) this.setup();
  }

  /** This turtle's own Stores for {@link reset} to restore. */
  get resetList(): Resettable[] {
    this.$resetList ??= [];
    return this.$resetList;
  }

  set resetList(list: Resettable[]) {
    this.$resetList = list;
  }

  /** Queries stop seeing it at once, and it is removed with its links at the next shift. */
  die(): void {
    if (this.$row !== GONE) this.$world.raw.kill(this.$row);
  }

  /** False once it has died, or the world has been reset. */
  get alive(): boolean {
    return this.$row !== GONE && (this.$world.flags[this.$row] & ZOMBIE) === 0;
  }

  /** Whether it has died. */
  get zombie(): boolean {
    return !this.alive;
  }

  /** Whether it is newly born, and so hidden from queries. */
  get newbie(): boolean {
    return (this.$world.flags[this.$row] & NEWBIE) !== 0;
  }

  set newbie(isNewbie: boolean) {
    if (this.$row !== GONE) this.$world.raw.set_newbie(this.$row, isNewbie);
  }

  /** Its position across. */
  get x(): number {
    return stores.read(this.$world.x.current, this.$row);
  }

  set x(x: number) {
    moves.place(this, stores.confined(this, "x", x, false), this.$world.y.current[this.$row]);
  }

  get nextX(): number {
    this.$world.heldMoves.take();
    return stores.readNext(this.$world.x, this.$row);
  }

  set nextX(x: number) {
    this.$world.heldMoves.take();
    stores.writeNext(this.$world.x, this.$row, stores.confined(this, "nextX", x, false));
  }

  /** Its position down. */
  get y(): number {
    return stores.read(this.$world.y.current, this.$row);
  }

  set y(y: number) {
    moves.place(this, this.$world.x.current[this.$row], stores.confined(this, "y", y, true));
  }

  get nextY(): number {
    this.$world.heldMoves.take();
    return stores.readNext(this.$world.y, this.$row);
  }

  set nextY(y: number) {
    this.$world.heldMoves.take();
    stores.writeNext(this.$world.y, this.$row, stores.confined(this, "nextY", y, true));
  }

  /** Its heading in radians, along (cos θ, sin θ). */
  get theta(): number {
    return stores.read(this.$world.theta.current, this.$row);
  }

  set theta(theta: number) {
    this.$world.theta.current[this.$row] = stores.finite(this, "theta", theta);
  }

  get nextTheta(): number {
    return stores.readNext(this.$world.theta, this.$row);
  }

  set nextTheta(theta: number) {
    stores.writeNext(this.$world.theta, this.$row, stores.finite(this, "nextTheta", theta));
  }

  /** The distance that a trajectory covers per tick. */
  get speed(): number {
    return stores.read(this.$world.speed.current, this.$row);
  }

  set speed(speed: number) {
    this.$world.speed.current[this.$row] = stores.finite(this, "speed", speed);
  }

  get nextSpeed(): number {
    return stores.readNext(this.$world.speed, this.$row);
  }

  set nextSpeed(speed: number) {
    stores.writeNext(this.$world.speed, this.$row, stores.finite(this, "nextSpeed", speed));
  }

  /** Its diameter in cells. */
  get size(): number {
    return stores.read(this.$world.size.current, this.$row);
  }

  set size(size: number) {
    this.$world.size.current[this.$row] = stores.finite(this, "size", size);
  }

  get nextSize(): number {
    return stores.readNext(this.$world.size, this.$row);
  }

  set nextSize(size: number) {
    stores.writeNext(this.$world.size, this.$row, stores.finite(this, "nextSize", size));
  }

  /** A CSS colour or a palette index. */
  get color(): Color {
    return this.$world.appearance.colorOf(this.$world.color.current[this.$row]);
  }

  set color(color: Color) {
    const code = this.$world.appearance.colorCode(color);
    this.$world.color.current[this.$row] = code;
  }

  get nextColor(): Color {
    return this.$world.appearance.colorOf(stores.nextCode(this.$world.color, this.$row));
  }

  set nextColor(color: Color) {
    stores.writeNext(this.$world.color, this.$row, this.$world.appearance.colorCode(color));
  }

  /** arrow, circle, square, triangle, diamond, star, ant, bird, sheep, wolf, person or bug. */
  get shape(): string {
    return this.$world.appearance.shapeOf(this.$world.shape.current[this.$row]);
  }

  set shape(shape: string) {
    const code = this.$world.appearance.shapeCode(shape);
    this.$world.shape.current[this.$row] = code;
  }

  get nextShape(): string {
    return this.$world.appearance.shapeOf(stores.nextCode(this.$world.shape, this.$row));
  }

  set nextShape(shape: string) {
    stores.writeNext(this.$world.shape, this.$row, this.$world.appearance.shapeCode(shape));
  }

  /** The patch that it stands on. */
  get patch(): NLPatch {
    return this.$world.patchOf(this.$row) as NLPatch;
  }

  /** The patch that it will stand on. Assigning schedules a move to that patch's centre. */
  get nextPatch(): NLPatch {
    return this.$world.patchUnder(this.nextX, this.nextY) as NLPatch;
  }

  set nextPatch(patch: NLPatch) {
    this.nextX = xOf(patch);
    this.nextY = yOf(patch);
  }

  /** Moves at once. Gives false if turtles are exclusive and that patch is taken. */
  moveTo(place: Place): boolean;
  moveTo(x: number, y: number): boolean;
  moveTo(to: Place | number, down?: number): boolean {
    if (isPatch(to) && !to.$world.isHex) return moves.place(this, to.x + 0.5, to.y + 0.5);
    return moves.moveTo(this, to, down);
  }

  /** Moves along its next heading: at once in a model of phases, and otherwise at the shift. */
  forward(distance = 1): void {
    const world = this.$world;
    if (world.plane.tryForward(this.$row, distance)) return;
    if (world.hasPhases) moves.moveAhead(this, distance);
    else moves.scheduleMove(this, distance);
  }

  /** Short for {@link forward}. */
  fd(distance = 1): void {
    this.forward(distance);
  }

  /** The patch at `distance` along its heading turned by `turn`, unless that is beyond an edge. */
  patchAhead(distance = 1, turn = 0): NLPatch | undefined {
    const world = this.$world;
    let row = world.plane.patchAhead(ownRow(this), distance, turn);
    if (row === UNKNOWN) row = world.raw.patch_ahead(this.$row, distance, turn);
    return row < 0 ? undefined : world.patches[row];
  }

  /**
   * A patch Store's values at `distance`: along its heading turned by −`spread`, straight ahead,
   * and turned by +`spread`. Beyond an edge it senses the nearest patch.
   */
  sense(store: string, distance = 1, spread = Math.PI / 4): [number, number, number] {
    const world = this.$world;
    const row = ownRow(this);
    const key = world.classes.fieldKey(store);
    if (!Number.isFinite(distance + spread)) stores.refuseToSense(distance, spread);
    const first = world.raw.sense(row, key, distance, spread) >>> 3;
    const { numbers } = world;
    return [numbers[first], numbers[first + 1], numbers[first + 2]];
  }

  /** The shortest distance to a turtle, a patch's centre or a point. */
  distance(other: Place): number {
    return distance(this.$world, xOf(this), yOf(this), xOf(other), yOf(other));
  }

  /** The heading of the shortest way to a turtle, a patch's centre or a point. */
  towards(other: Place): number {
    return this.$world.raw.towards(xOf(this), yOf(this), xOf(other), yOf(other));
  }

  /** How far across the shortest way to another place goes. */
  offsetX(other: Place): number {
    return this.$world.across.between(this, other);
  }

  /** How far down the shortest way to another place goes. */
  offsetY(other: Place): number {
    return this.$world.down.between(this, other);
  }

  /** The other turtles within `radius`, or those of one kind, oldest first. */
  turtlesInRadius<Turtle extends NLTurtle>(radius: number, Kind?: TurtleClass<Turtle>): Turtle[] {
    const world = this.$world;
    const mask = world.classes.maskOf(Kind);
    const count = world.raw.find_in_radius(xOf(this), yOf(this), radius, mask, this.$row);
    return world.foundTurtles(count) as Turtle[];
  }

  /** The nearest other turtle, or the nearest of one kind, if there is one `within` reach. */
  nearest<Turtle extends NLTurtle>(
    Kind?: TurtleClass<Turtle>,
    within = Number.POSITIVE_INFINITY,
  ): Turtle | undefined {
    const world = this.$world;
    const mask = world.classes.maskOf(Kind);
    const row = world.raw.nearest(xOf(this), yOf(this), within, mask, this.$row);
    world.sync();
    return row < 0 ? undefined : (world.population.byRow[row] as Turtle);
  }

  /** Links it to another turtle at once, or reweighs the link that there is. */
  linkTo(other: NLTurtle, { weight = 1, directed = false } = {}): void {
    const world = this.$world;
    world.call((raw) => raw.link(ownRow(this), turtleRow(world, other), weight, directed));
  }

  /** Removes the link that leads to another turtle, and says whether there was one. */
  unlink(other: NLTurtle): boolean {
    const world = this.$world;
    return world.call((raw) => raw.unlink(ownRow(this), turtleRow(world, other)));
  }

  /** The weight of the link that leads to another turtle, if there is one. */
  linkWeight(other: NLTurtle): number | undefined {
    const world = this.$world;
    return world.raw.link_weight(ownRow(this), turtleRow(world, other));
  }

  /** The turtles that its links lead to, oldest first. */
  linked(): NLTurtle[] {
    const world = this.$world;
    return world.foundTurtles(world.raw.find_linked(ownRow(this), false));
  }

  /** The turtles whose links lead to it, oldest first. */
  linkedFrom(): NLTurtle[] {
    const world = this.$world;
    return world.foundTurtles(world.raw.find_linked(ownRow(this), true));
  }

  /** Every link with an end at it. */
  links(): Link[] {
    const world = this.$world;
    const numbers = world.call((raw) => raw.links_of(ownRow(this)));
    return linksFrom(world, numbers);
  }

  /** Such as "Wolf 12". */
  toString(): string {
    return `${this.$world.classes.of(this.constructor, "turtle").name} ${this.id}`;
  }
}

markFamily(NLTurtle.prototype, "turtle");
