/** What the scheduler calls: each phase is one call, and its loop is on this side. */

import type { RawDashboard, RawWorld } from "#engine";
import type { Value } from "../protocol/index.js";
import { adviseAfterFirstTick } from "./advice.js";
import { locatedFailure, shown } from "./blame.js";
import { loadObjects, rebuildTurtles } from "./copying/restore.js";
import { fingerprintObjects, saveObjects } from "./copying/save.js";
import { MAIN_HOOKS, PATCH_HOOKS, TURTLE_HOOKS } from "./generated.js";
import { inspectObject } from "./inspect.js";
import { expectMain } from "./main.js";
import { drawFrom } from "./math.js";
import { Pass } from "./passes.js";
import type { NLPatch } from "./patch.js";
import { colorPatches, constructPatches } from "./patch-making.js";
import { kindsIn, MAIN, PATCHES } from "./phases.js";
import type { PatchGenerator } from "./project.js";
import type { Script } from "./script.js";
import { addPen, textOf } from "./shows.js";
import { heldValue, type Stock } from "./store.js";
import { ownColumns } from "./tables.js";
import { World } from "./world.js";

function asNumber(reading: unknown): number {
  const value = heldValue(reading);
  if (value === null || value === undefined) return Number.NaN;
  if (typeof value === "number" || typeof value === "boolean") return Number(value);
  throw new TypeError(`a display must give a number, not ${shown(value)}`);
}

const PATCH_VISITORS = {
  init(patch: NLPatch): void {
    patch.$world.initialising = patch;
    patch.init();
  },
  setup: (patch: NLPatch): void => patch.setup(),
  reset: (patch: NLPatch): void => patch.reset(),
  patchShift: (patch: NLPatch): void => patch.patchShift(),
};

export class Host {
  readonly world: World;
  #generator?: PatchGenerator;

  constructor(
    raw: RawWorld,
    readonly key: number,
    readonly script: Script,
    /** Whether a snapshot's functions need not match the model's. */
    readonly corrected: boolean,
  ) {
    this.world = new World(raw, this, script);
  }

  /** Runs model code. Whatever it throws comes back as a failure that says `where`. */
  #run<T>(where: () => string, work: () => T): T {
    const { world, script } = this;
    const outer = drawFrom(world.draws);
    script.depth++;
    world.resume();
    try {
      return work();
    } catch (thrown) {
      throw locatedFailure(thrown, world, where());
    } finally {
      script.depth--;
      drawFrom(outer);
      world.pause();
    }
  }

  constructMain(): void {
    const { world, script } = this;
    this.#run(
      () => "the constructor of Main",
      () => {
        expectMain(world);
        try {
          const main = new script.Main(script.Patch as never, script.Turtle as never);
          world.classes.of(main.constructor, "main").checkFields(main);
          main.MyPatch ??= script.Patch;
          main.MyTurtle ??= script.Turtle;
          world.main = main;
        } finally {
          expectMain(undefined);
        }
      },
    );
  }

  runMain(place: number): void {
    const { world } = this;
    const { main, origins, registrations } = world;
    const hook = MAIN_HOOKS[place];
    if (hook === "coordinate") origins.endStart();
    if (hook === "init" || hook === "reset") origins.beginStart();
    this.#run(
      () => `${hook}() of Main`,
      () => {
        if (hook === "coordinate" || hook === "update") return main[hook]();
        world.initialising = hook === "init" ? main : undefined;
        registrations.replacingStocks(() => main[hook]());
        world.initialising = undefined;
        if (hook !== "init") return;
        const info = world.classes.of(main.constructor, "main");
        for (const name of info.plan.resetList) info.remember(main, name);
      },
    );
  }

  initializePatches(generator: PatchGenerator): void {
    const { world } = this;
    if (typeof generator !== "function") throw new TypeError("patches need a class or a factory");
    this.#generator = generator;
    world.schedule((raw) => raw.initialize_patches(this));
    for (const info of world.classes.all("patch")) {
      for (const name of info.plan.resetList) {
        const column = info.columnOf(name);
        if (column) world.call((raw) => raw.remember_all(column.key));
        else for (const patch of world.patches) info.rememberBoxed(patch, name);
      }
    }
  }

  runPatches(place: number, from: number, to: number, list: Uint32Array): void {
    const { world } = this;
    const { patches } = world;
    const hook = PATCH_HOOKS[place];
    if (hook === "constructor") {
      const cell = () =>
        `(${patches.length % world.cols}, ${Math.floor(patches.length / world.cols)})`;
      this.#run(
        () => `the constructor of the patch ${cell()}`,
        () => constructPatches(world, this.#generator as PatchGenerator),
      );
      return;
    }
    const pass = new Pass(world, from, to, list);
    const name = hook === "color" ? "the colour setter" : `${hook}()`;
    this.#run(
      () => `${name} of ${pass.failed ?? "the patches"}`,
      () => {
        if (hook === "patchStep") pass.callOnPatches(hook);
        else if (hook === "color") colorPatches(world, pass);
        else pass.visitPatches(PATCH_VISITORS[hook]);
      },
    );
  }

  runTurtles(place: number, from: number, to: number, list: Uint32Array): void {
    const hook = TURTLE_HOOKS[place];
    const pass = new Pass(this.world, from, to, list);
    this.#run(
      () => `${hook}() of ${pass.failed}`,
      () => {
        if (hook === "turtleStep") pass.callOnTurtles(hook);
        else if (hook === "turtleShift") pass.shiftTurtles();
        else pass.setUpTurtles();
      },
    );
  }

  phaseKinds(place: number): number {
    return kindsIn(this.script.phases[place], this.world);
  }

  runPhase(place: number, from: number, to: number, list: Uint32Array): void {
    const { name, actors } = this.script.phases[place];
    const pass = new Pass(this.world, from, to, list);
    this.#run(
      () => `${name}() of ${pass.failed ?? "Main"}`,
      () => {
        if (actors === MAIN) this.world.main[name]();
        else if (actors === PATCHES) pass.callOnPatches(name);
        else pass.callOnTurtles(name);
      },
    );
  }

  createPopulation(population: number, count: number): void {
    this.#run(
      () => "the creation of the turtles",
      () => this.world.population.createInitial(population, count),
    );
  }

  shouldStop(): boolean {
    return this.#run(
      () => "stopWhen() of Main",
      () => Boolean(this.world.main.stopWhen()),
    );
  }

  paramChanged(name: string, value: Value): void {
    const { world } = this;
    world.origins.endStart();
    world.setParams({ [name]: value });
    const listeners = [...world.registrations.listeners].filter((own) => own.name === name);
    this.#run(
      () => `a listener to ${name}`,
      () => {
        for (const listener of listeners) listener.onChange(world.paramReads.read(name));
      },
    );
  }

  watchParam(name: string): void {
    this.world.paramReads.watch(name);
  }

  hasReadParam(name: string): boolean {
    return this.world.paramReads.hasRead(name);
  }

  useTool(kind: string, args: Record<string, Value>): boolean {
    const { world } = this;
    const tool = this.script.declared.tools.get(kind);
    world.origins.endStart();
    return this.#run(
      () => `the tool ${kind}`,
      () => {
        if (!tool?.pointer) return tool?.apply(world.main, args) !== false;
        const patch = world.patchUnder(args.x as number, args.y as number);
        return patch !== undefined && tool.apply(world.main, { patch, ...args }) !== false;
      },
    );
  }

  measure(): Float64Array {
    return Float64Array.from(this.script.declared.readings, ([name, read]) =>
      this.#run(
        () => `the display ${name}`,
        () => asNumber(read(this.world.main)),
      ),
    );
  }

  labels(): string[] | undefined {
    const { labels } = this.script.declared.shown;
    if (!labels) return undefined;
    return this.#run(
      () => "Project.labels",
      () => this.world.main.turtles.map((turtle) => textOf(labels(turtle))),
    );
  }

  fillDashboard(dashboard: RawDashboard): boolean {
    const { plots, readouts } = this.script.declared.shown;
    const { main } = this.world;
    try {
      for (const [label, read] of readouts) {
        this.#run(
          () => `the readout ${label}`,
          () => dashboard.add_readout(label, textOf(read(main))),
        );
      }
      for (const { title, axes, pens } of plots) {
        dashboard.add_plot(title);
        for (const [place, { label, min, max }] of axes.entries()) {
          dashboard.set_axis(place === 0, label, min, max);
        }
        for (const [label, pen] of pens) {
          this.#run(
            () => `the pen ${label} of the plot ${title}`,
            () => addPen(dashboard, main, label, pen),
          );
        }
      }
    } finally {
      dashboard.free();
    }
    return plots.length + readouts.length > 0;
  }

  stockValues(): number[] {
    return this.world.registrations.stocks.map(({ stock }) => stock.value);
  }

  setStockValues(values: Float64Array): void {
    const { stocks } = this.world.registrations;
    for (const [place, value] of values.entries()) stocks[place].stock.value = value;
  }

  flows(): number[] {
    const rateOf = ({ stock }: { stock: Stock }): number => {
      const rate = stock.flow();
      if (Number.isFinite(rate)) return rate;
      throw new RangeError(`a flow must give a finite number, not ${rate}`);
    };
    return this.#run(
      () => "a stock's flow",
      () => this.world.registrations.stocks.map(rateOf),
    );
  }

  resetStocks(): void {
    for (const { stock } of this.world.registrations.stocks) stock.value = stock.$initial;
  }

  commit(): void {
    for (const store of this.world.pendingStores.splice(0)) store.$finishWrite(true);
  }

  dropPending(): void {
    for (const store of this.world.pendingStores.splice(0)) store.$finishWrite(false);
  }

  forgetTurtles(from: number, to: number, list: Uint32Array): void {
    const range = () => Uint32Array.from({ length: to - from }, (_, place) => from + place);
    this.world.population.forget(list.length > 0 ? list : range());
  }

  forgetCodes(): void {
    this.world.appearance.forget();
  }

  reviewTick(): void {
    if (this.world.raw.tick() === 1) adviseAfterFirstTick(this.world);
  }

  saveObjects(): string {
    return saveObjects(this.world);
  }

  rebuildTurtles(ids: Float64Array, kinds: Uint8Array, names: string[]): void {
    const saved = { ids: ids.slice(), kinds: kinds.slice(), names };
    this.#run(
      () => "the rebuilding of the turtles",
      () => rebuildTurtles(this.world, saved),
    );
  }

  loadObjects(saved: string, params: Record<string, Value>): void {
    this.world.sync();
    this.world.setParams(params);
    loadObjects(this.world, saved);
  }

  fingerprintObjects(): [name: string, text: string][] {
    return fingerprintObjects(this.world);
  }

  inspectObject(isTurtle: boolean, row: number): ReturnType<typeof inspectObject> {
    return inspectObject(this.world, isTurtle, row);
  }

  ownColumns(isTurtle: boolean, rows: Uint32Array): ReturnType<typeof ownColumns> {
    return this.#run(
      () => "a table",
      () => ownColumns(this.world, isTurtle ? "turtle" : "patch", rows),
    );
  }

  dispose(): void {
    this.script.hosts.delete(this.key);
    this.world.dispose();
  }
}
