/** `Project.phases`: which method each phase calls, and on whom. */

import { asError, engine } from "../engine/engine.js";
import type { ModelClass } from "./class-plan.js";
import { EVERY_KIND } from "./class-table.js";
import { refuse, withKeys, words } from "./keys.js";
import { familyOf } from "./members.js";
import type { ModelModule, PhaseConfig, Project } from "./project.js";
import type { World } from "./world.js";

/** In the order of `add_phase` in `crates/wasm/src/script/world.rs`. */
const ACTORS = words("main patches turtles");
const ORDERS = words("creation random random-by-kind");
export const [MAIN, PATCHES, TURTLES] = ACTORS.keys();

const KEYS = words("name agents order about");
/** The scheduler calls these itself. */
const HOOKS = words("constructor init initCells initAgents setup reset coordinate update stopWhen");

/** A checked phase. */
export interface Phase {
  name: string;
  /** A place in `ACTORS`. */
  actors: number;
  /** A place in `ORDERS`, or the one past its end for the usual order. */
  order: number;
  /** The classes of turtle that it is limited to, by name. */
  kinds: string[];
  /** The kinds as the ODD description names them. It is empty if all turtles act. */
  kindNames: string;
  about: string;
}

/** A class and those that it extends, without the API's own. */
function lineage(Class: ModelClass): ModelClass[] {
  const Base = Object.getPrototypeOf(Class);
  return Base.prototype ? [Class, ...lineage(Base)] : [];
}

/** The methods that the author has written. Reading a getter would run it, so none is read. */
function methodsOf(Class: ModelClass): string[] {
  return lineage(Class).flatMap(({ prototype }) => {
    const members = Object.entries(Object.getOwnPropertyDescriptors(prototype));
    return members.filter(([, { value }]) => typeof value === "function").map(([name]) => name);
  });
}

function isOfKinds(Class: ModelClass, kinds: string[]): boolean {
  return kinds.length === 0 || lineage(Class).some(({ name }) => kinds.includes(name));
}

/** The exported classes of Main, of patches and of turtles. */
function exportedClasses(module: ModelModule): ModelClass[][] {
  const exported: ModelClass[] = Object.values(module).filter((own) => typeof own === "function");
  return [
    module.Main ? [module.Main] : [],
    exported.filter((Class) => familyOf(Class) === "patch"),
    exported.filter((Class) => familyOf(Class) === "turtle"),
  ];
}

function unknownMethod(name: string, classes: ModelClass[]): never {
  const known = new Set(classes.flatMap(methodsOf).filter((method) => !HOOKS.includes(method)));
  const { message } = engine.unknownName("method", name, [...known]);
  refuse(`Project.phases names an ${message}\nA phase is a method of an exported class.`);
}

function actorsWith(name: string, classes: ModelClass[][]): number {
  const found = classes.map((own) => own.some((Class) => methodsOf(Class).includes(name)));
  if (!found.includes(true)) unknownMethod(name, classes.flat());
  const [first, second] = ACTORS.filter((_, actors) => found[actors]);
  if (!second) return ACTORS.indexOf(first);
  return refuse(
    `Project.phases has "${name}", a method of both ${first} and ${second}. Say who acts, as in ` +
      `{ name: "${name}", agents: "${second}" }.`,
  );
}

function phaseOf(given: string | PhaseConfig, path: string, classes: ModelClass[][]): Phase {
  const config = typeof given === "string" ? { name: given } : withKeys(path, given, KEYS);
  const { name, agents = [], order, about = "" }: PhaseConfig = config;
  if (typeof name !== "string") refuse(`${path} needs the name of a method, in quotes`);
  if (HOOKS.includes(name)) refuse(`${path} is "${name}", which is called already; rename it`);
  if (order && !ORDERS.includes(order)) {
    throw asError(engine.unknownName(`${path} order`, String(order), ORDERS));
  }
  const named = [agents].flat().map((own: string | ModelClass) => Object(own).name ?? String(own));
  const group = named.length === 1 ? ACTORS.indexOf(named[0]) : -1;
  const kinds = group < 0 ? named : [];
  const stated = kinds.length > 0 ? TURTLES : group;
  const actors = stated < 0 ? actorsWith(name, classes) : stated;
  const acting = classes[TURTLES].filter((Class) => methodsOf(Class).includes(name));
  const some = acting.length < classes[TURTLES].length ? acting.map((Class) => Class.name) : [];
  const kindNames = (kinds.length > 0 ? kinds : some).join(" and ");
  return {
    ...{ name, actors, kinds, kindNames },
    order: order ? ORDERS.indexOf(order) : ORDERS.length,
    about: String(about),
  };
}

/** Checks a model's phases, and finds out who acts in each. */
export function phasesOf(module: ModelModule): Phase[] {
  const project: Project = module.Project;
  const { phases, lifecycle = "aligned" } = project;
  if (phases === undefined) return [];
  if (!Array.isArray(phases) || phases.length === 0) {
    refuse('Project.phases must be a list of methods, such as ["move", "eat"]');
  }
  const rivals = [project.visitMode && "visitMode", lifecycle !== "aligned" && "lifecycle"];
  const rival = rivals.find(Boolean);
  if (rival) refuse(`Project.${rival} does not go with phases, which give the order; remove it`);
  const classes = exportedClasses(module);
  return phases.map((phase, place) => phaseOf(phase, `Project.phases[${place}]`, classes));
}

/** Refuses a phase that names a kind or a method that no class has, exported or in use. */
function checkStated({ name, actors, kinds }: Phase, world: World): void {
  const inUse = world.classes.all((["main", "patch", "turtle"] as const)[actors]);
  const classes = [
    ...exportedClasses(world.script.module)[actors],
    ...inUse.map((own) => own.Class),
  ];
  const known = new Set(classes.flatMap(lineage).map((Class) => Class.name));
  const stray = kinds.find((kind) => !known.has(kind));
  if (stray !== undefined) {
    throw asError(engine.unknownName("Project.phases agents", stray, [...ACTORS, ...known]));
  }
  for (const wanted of kinds.length > 0 ? kinds.map((kind) => [kind]) : [[]]) {
    const own = classes.filter((Class) => isOfKinds(Class, wanted));
    if (!own.some((Class) => methodsOf(Class).includes(name))) unknownMethod(name, own);
  }
}

const kindsByWorld = new WeakMap<World, Map<Phase, { mask: number; classes: number }>>();

/** The engine's set of the kinds of turtle that act in a phase. */
export function kindsIn(phase: Phase, world: World): number {
  const known = kindsByWorld.get(world) ?? new Map();
  const inUse = world.classes.all("turtle");
  if (known.get(phase)?.classes !== inUse.length) {
    checkStated(phase, world);
    const acting = inUse.filter(
      ({ Class }) => isOfKinds(Class, phase.kinds) && methodsOf(Class).includes(phase.name),
    );
    const some = acting.reduce((all, { kind }) => all | (1 << kind), 0);
    // Told that every kind acts, the engine need not list the turtles.
    const mask = acting.length === inUse.length ? EVERY_KIND : some;
    kindsByWorld.set(world, known.set(phase, { mask, classes: inUse.length }));
  }
  return known.get(phase).mask;
}
