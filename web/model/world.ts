/** One world as JavaScript holds it: its objects, and views of its columns. */

import type { RawWorld } from "#engine";
import { asError, wasm } from "../engine/engine.js";
import { FormicaryError, type Value } from "../protocol/index.js";
import { watchedParams } from "./advice.js";
import { Appearance } from "./appearance.js";
import { markAsLocated } from "./blame.js";
import { ClassTable } from "./class-table.js";
import { Column, GONE, view } from "./column.js";
import { Origins } from "./copying/origins.js";
import { Draws } from "./draws.js";
import { frozenList } from "./frozen-list.js";
import { COLUMN_KEYS } from "./generated.js";
import { Axis, Discs } from "./geometry.js";
import { HeldMoves } from "./held-moves.js";
import type { Host } from "./host.js";
import type { NLSimMain } from "./main.js";
import { withModelMath } from "./math.js";
import { listOfMembers } from "./members.js";
import { outOfLine } from "./out-of-line.js";
import { ParamReads } from "./param-reads.js";
import { MOST_TURTLES_IN_CACHE } from "./passes.js";
import type { NLPatch } from "./patch.js";
import { xOf, yOf } from "./places.js";
import { Plane } from "./plane.js";
import { Population } from "./population.js";
import { Registrations } from "./registrations.js";
import type { Script } from "./script.js";
import { type Settings, settingsOf } from "./settings.js";
import type { Store } from "./store.js";
import type { StoreView } from "./store-view.js";
import type { NLTurtle } from "./turtle.js";

/** Each commit and each snapshot visits every column. */
const MOST_COLUMNS = 10_000;

const liveWorlds = new Set<World>();

/** Any call to the engine may have grown its memory, which detaches every world's views of it. */
export function syncWorlds(): void {
  for (const world of liveWorlds) world.sync();
}

const DISCARDED = new Proxy({} as RawWorld, {
  get() {
    const message =
      "this world has been replaced or disposed of; read session.main again to get the present one";
    throw new FormicaryError({ code: "out-of-order", message });
  },
});

/**
 * V8 takes a field that has been written once for a constant. Disposing of the first world would
 * then throw away all the compiled hooks, so the fields that it changes are changed at the outset.
 */
function expectDisposal(world: World, raw: RawWorld): void {
  const fields = { ...raw };
  for (const name in fields) Reflect.set(raw, name, 0);
  world.raw = DISCARDED;
  world.raw = Object.assign(raw, fields);
}

export class World {
  readonly settings: Settings;
  readonly cols: number;
  readonly rows: number;
  readonly isHex: boolean;
  readonly across: Axis;
  readonly down: Axis;
  readonly discs = new Discs(this);
  readonly aligned: boolean;
  /** It is always the same object, so a model may keep a reference to it. */
  readonly params: Record<string, Value> = watchedParams(this);
  readonly paramReads = new ParamReads(this.params);

  readonly patchColor = new Column<Uint32Array>(this, COLUMN_KEYS.patchColor, Uint32Array);
  readonly x = new Column<Float64Array>(this, COLUMN_KEYS.x, Float64Array);
  readonly y = new Column<Float64Array>(this, COLUMN_KEYS.y, Float64Array);
  readonly theta = new Column<Float64Array>(this, COLUMN_KEYS.theta, Float64Array);
  readonly speed = new Column<Float64Array>(this, COLUMN_KEYS.speed, Float64Array);
  readonly size = new Column<Float64Array>(this, COLUMN_KEYS.size, Float64Array);
  readonly color = new Column<Uint32Array>(this, COLUMN_KEYS.color, Uint32Array);
  readonly shape = new Column<Uint8Array>(this, COLUMN_KEYS.shape, Uint8Array);
  /** The declared Stores, each at its slot. */
  readonly declared: Column[] = [];
  readonly plane: Plane;
  readonly heldMoves: HeldMoves;
  readonly draws: Draws;
  readonly hasPhases: boolean;
  /** The engine's whole memory, as 32-bit words and as numbers. */
  words: Uint32Array = new Uint32Array(0);
  numbers: Float64Array = new Float64Array(0);
  /** One byte per turtle, of `ZOMBIE` and `NEWBIE`. */
  flags: Uint8Array = new Uint8Array(0);

  main: NLSimMain = undefined as never;
  patches = listOfMembers<NLPatch>();
  /** The copy that `main.patches` gives, once it is asked for. It is frozen, and so slow to index. */
  publicPatches?: NLPatch[] = undefined;
  readonly population = new Population(this);
  readonly classes = new ClassTable(this);
  readonly appearance = new Appearance(this);
  readonly registrations = new Registrations(this);
  readonly origins = new Origins(this);
  /** The Stores made with `new` that have a write pending. */
  pendingStores: Store<unknown>[] = [];
  /** Nothing reads this. Writing it keeps V8 from optimising away the reads of `fetch`. */
  rowsSeen = 0;
  /** Whether any turtle has asked for its patch. */
  readsPatches = false;
  /** True only while {@link pause} is sure to come before the engine next has a turn. */
  runsHook = false;
  /** The Stores with a run of writes that the engine has yet to hear of. */
  readonly withRuns: StoreView[] = [];
  /** True inside `initializePatches()`, the only place where a patch may be constructed. */
  makesPatches = false;
  /** The object whose `init()` the scheduler has called. */
  initialising?: object = undefined;

  /** Brings every view up to date. */
  readonly map = outOfLine(() => this.#map());

  readonly #memory = wasm.memory;
  readonly #columns: Column[];
  readonly #views: StoreView[] = [];
  private readonly epochAt: number;
  private epoch = -1;
  private readonly foundAt: number;

  constructor(
    public raw: RawWorld,
    readonly host: Host,
    readonly script: Script,
  ) {
    expectDisposal(this, raw);
    this.settings = settingsOf(raw);
    const { lattice, aligned, params, epochAddress } = this.settings;
    [this.cols, this.rows, this.isHex] = [lattice.cols, lattice.rows, lattice.topology === "hex"];
    this.across = new Axis(this.x, xOf, this.settings.width, lattice.wrapX);
    this.down = new Axis(this.y, yOf, this.settings.height, lattice.wrapY);
    this.aligned = aligned;
    this.hasPhases = script.phases.length > 0;
    this.epochAt = epochAddress >>> 2;
    this.foundAt = this.settings.foundAddress >>> 2;
    this.draws = new Draws(this, this.settings.stream);
    this.plane = new Plane(this);
    this.heldMoves = new HeldMoves(this, this.settings.strides);
    const { patchColor, x, y, theta, speed, size, color, shape } = this;
    this.#columns = [patchColor, x, y, theta, speed, size, color, shape];
    this.setParams(params);
    Object.preventExtensions(this.params);
    liveWorlds.add(this);
  }

  setParams(params: Record<string, Value>): void {
    for (const [name, value] of Object.entries(params)) this.paramReads.set(name, value);
  }

  /** Must follow any call to the engine that may allocate, move a column or build an index. */
  sync(): void {
    const { words } = this;
    this.plane.forbidMoves();
    // A view of memory that has grown is empty.
    if (words.length === 0 || words[this.epochAt] !== this.epoch) this.map();
  }

  #map(): void {
    if (this.raw === DISCARDED) return;
    const { buffer } = this.#memory;
    if (this.words.buffer !== buffer) {
      this.words = new Uint32Array(buffer);
      this.numbers = new Float64Array(buffer);
      this.draws.words = this.words;
    }
    this.epoch = this.words[this.epochAt];
    for (const column of this.#columns) column.map(buffer);
    this.plane.map(this);
    const rows = this.x.current.length;
    this.flags = view(this.flags, Uint8Array, buffer, this.raw.flags_address(), rows);
    for (const own of this.#views) own.show(this);
  }

  /** Gets ready for the model's code, after the engine or another world has had a turn. */
  resume(): void {
    this.sync();
    this.forgetRingSums();
    this.runsHook = true;
    // The accessors would see to this, but V8 compiles them better if they never have to.
    for (const own of this.#views) {
      if (own.world !== this) own.show(this);
    }
  }

  /** Gets ready for the engine, after the model's code has had a turn. */
  pause(): void {
    this.runsHook = false;
    this.#endRuns();
  }

  #endRuns(): void {
    while (this.withRuns.length > 0) this.withRuns.pop()?.endRun();
  }

  /** Calls the engine for something that may fail, allocate or look at pending writes. */
  call<T>(use: (raw: RawWorld) => T): T {
    this.#endRuns();
    try {
      return use(this.raw);
    } catch (thrown) {
      throw asError(thrown);
    } finally {
      this.sync();
    }
  }

  /** The error of a call to the engine that has said only that it failed. */
  refusal(): unknown {
    return asError(this.call((raw) => raw.refusal()));
  }

  /** Has the scheduler run more hooks. Their failures already say where they arose. */
  schedule(use: (raw: RawWorld, host: Host) => void): void {
    try {
      withModelMath(() => this.call((raw) => use(raw, this.host)));
    } catch (thrown) {
      throw markAsLocated(thrown);
    } finally {
      this.forgetRingSums();
      syncWorlds();
    }
  }

  warn(advice: string): void {
    this.call((raw) => raw.warn(advice));
  }

  /** It must be called inside {@link call}, which makes the views of all new columns at once. */
  addColumn(storeView: StoreView, ofTurtles: boolean, name: string, holdsFlags: boolean): Column {
    if (this.#views.length === MOST_COLUMNS) {
      const message =
        `too many Stores: the limit is ${MOST_COLUMNS} of numbers and flags, and ${name} is past ` +
        "it. Keep a long list of values in an array.";
      throw new FormicaryError({ code: "too-large", message });
    }
    const key = this.raw.declare_column(ofTurtles, name, holdsFlags);
    const column = holdsFlags
      ? new Column<Uint8Array>(this, key, Uint8Array)
      : new Column<Float64Array>(this, key, Float64Array);
    this.#columns.push(column);
    this.#views.push(storeView);
    this.declared[storeView.slot] = column;
    return column;
  }

  forgetRingSums(): void {
    for (const own of this.#views) own.forgetRingSums();
  }

  /** Every patch, in the list that models are given. It is frozen once they all exist. */
  listPatches(): readonly NLPatch[] {
    this.publicPatches ??= this.patches.slice();
    const isWhole = this.patches.length === this.cols * this.rows;
    return isWhole ? frozenList(this.publicPatches) : this.publicPatches;
  }

  /** The patch under a point, unless that is beyond an edge. */
  patchUnder(x: number, y: number): NLPatch | undefined {
    const isInside = x >= 0 && y >= 0 && x < this.cols && y < this.rows;
    if (isInside && !this.isHex) return this.patches[(y | 0) * this.cols + (x | 0)];
    return this.askForPatchUnder(x, y);
  }

  private askForPatchUnder(x: number, y: number): NLPatch | undefined {
    const row = x === undefined ? -1 : this.raw.patch_under(x, y);
    return row < 0 ? undefined : this.patches[row];
  }

  /** The patch that the turtle in a row stands on. */
  patchOf(row: number): NLPatch | undefined {
    if (row === GONE) return undefined;
    this.readsPatches = true;
    const x = this.x.current[row];
    const y = this.y.current[row];
    if (x + y >= 0 && !this.isHex) return this.patches[(y | 0) * this.cols + (x | 0)];
    return this.askForPatchUnder(x, y);
  }

  /** The patches that the engine has just found. */
  foundPatches(count: number): NLPatch[] {
    return this.found(this.patches, count);
  }

  /** The turtles that the engine has just found. */
  foundTurtles(count: number): NLTurtle[] {
    const { byRow } = this.population;
    const turtles = this.found(byRow, count);
    if (byRow.length > MOST_TURTLES_IN_CACHE) this.fetch(turtles);
    return turtles;
  }

  /** Reads the turtles in one tight loop, so that the waits for memory overlap. */
  private fetch(turtles: NLTurtle[]): void {
    let rows = 0;
    for (let place = 0; place < turtles.length; place++) rows ^= turtles[place].$row;
    this.rowsSeen = rows;
  }

  private found<T>(objects: T[], count: number): T[] {
    this.sync();
    const { words } = this;
    const first = words[this.foundAt] >>> 2;
    const found = new Array<T>(count);
    for (let place = 0; place < count; place++) {
      const object = objects[words[first + place]];
      found[place] = object;
    }
    return found;
  }

  dispose(): void {
    liveWorlds.delete(this);
    for (const column of this.#columns) column.unmap();
    for (const own of this.#views) own.release(this);
    this.heldMoves.mayHold = false;
    for (const turtle of this.population.byRow) turtle.$row = GONE;
    this.flags = new Uint8Array(0);
    this.draws.words = new Uint32Array(0);
    this.raw.free();
    this.raw = DISCARDED;
  }
}
