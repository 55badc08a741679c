/** The classes that one world has used so far, and their Stores by name. */

import { asError, engine } from "../engine/engine.js";
import { adviseOnClass } from "./advice.js";
import { ClassInfo } from "./class-info.js";
import type { ModelClass } from "./class-plan.js";
import type { Column } from "./column.js";
import type { DeclaredStore } from "./declared-stores.js";
import type { Family } from "./members.js";
import type { PatchClass, TurtleClass } from "./project.js";
import type { StoreView } from "./store-view.js";
import { NLTurtle } from "./turtle.js";
import type { World } from "./world.js";

export const EVERY_KIND = -1;

export function isTurtleClass(Class: unknown): Class is TurtleClass {
  return typeof Class === "function" && (Class === NLTurtle || Class.prototype instanceof NLTurtle);
}

export function isKindOf(Class: ModelClass, Base: TurtleClass | PatchClass): boolean {
  return Class === Base || Class.prototype instanceof Base;
}

export class ClassTable {
  readonly #patchViews = new Map<string, StoreView>();
  readonly #world: World;
  readonly #byClass = new Map<ModelClass, ClassInfo>();
  readonly #columns = { patch: new Map<string, Column>(), turtle: new Map<string, Column>() };
  readonly #masks = new Map<TurtleClass, number>();
  // Hooks ask for the same thing many times running, so the last answer is kept.
  #lastInfo?: ClassInfo;
  private lastKind: TurtleClass | undefined = undefined;
  private lastMask = EVERY_KIND;
  private lastView?: StoreView = undefined;

  constructor(world: World) {
    this.#world = world;
  }

  all(family?: Family): ClassInfo[] {
    return [...this.#byClass.values()].filter((info) => !family || info.family === family);
  }

  of(Class: ModelClass, family: Family): ClassInfo {
    if (this.#lastInfo?.Class === Class) return this.#lastInfo;
    this.#lastInfo = this.#byClass.get(Class) ?? this.#add(Class, family);
    return this.#lastInfo;
  }

  #add(Class: ModelClass, family: Family): ClassInfo {
    const info = new ClassInfo(this.#world, Class, family, this.#uniqueName(Class, family));
    if (family === "turtle") {
      info.kind = this.#world.call((raw) => raw.kind(info.name));
      this.#world.script.noteKind(info.name, Class as TurtleClass);
      this.#masks.clear();
      this.#askForMask(undefined);
    }
    this.#byClass.set(Class, info);
    adviseOnClass(this.#world, info);
    return info;
  }

  /** Kinds are saved by name, so two classes cannot share one. */
  #uniqueName(Class: ModelClass, family: Family): string {
    const isBase = Object.getPrototypeOf(Class.prototype) === Object.prototype;
    const name = (!isBase && Class.name) || `${family[0].toUpperCase()}${family.slice(1)}`;
    const withSameName = this.all(family).filter((info) => info.name.split("#")[0] === name);
    return withSameName.length === 0 ? name : `${name}#${withSameName.length + 1}`;
  }

  /** The engine's set of the kinds that are `Class` or descend from it; without one, of all. */
  maskOf(Class?: TurtleClass): number {
    return Class === this.lastKind ? this.lastMask : this.#askForMask(Class);
  }

  #askForMask(Class?: TurtleClass): number {
    this.lastMask =
      Class === undefined ? EVERY_KIND : (this.#masks.get(Class) ?? this.#findMask(Class));
    this.lastKind = Class;
    return this.lastMask;
  }

  #findMask(Class: TurtleClass): number {
    if (!isTurtleClass(Class)) throw new TypeError(`a kind of turtle is its class, not ${Class}`);
    const belongs = (info: ClassInfo) => isKindOf(info.Class, Class);
    const mask = this.all("turtle").reduce((all, own) => all | (+belongs(own) << own.kind), 0);
    this.#masks.set(Class, mask);
    return mask;
  }

  /** Classes that declare the same name share its column. */
  declareColumn(family: Family, { name, initial }: DeclaredStore, view: StoreView): void {
    const columns = family === "turtle" ? this.#columns.turtle : this.#columns.patch;
    if (this.#world.declared[view.slot]) return;
    if (columns.has(name)) {
      throw new Error(`the ${family} Store ${name} is declared both as a number and as a flag`);
    }
    const column = this.#world.addColumn(view, family === "turtle", name, initial === !!initial);
    columns.set(name, column);
    if (family === "patch") this.#patchViews.set(name, view);
  }

  patchView(name: string): StoreView | undefined {
    if (this.lastView === undefined || name !== this.lastView.name) {
      this.lastView = this.#patchViews.get(name);
    }
    return this.lastView;
  }

  requirePatchColumn(name: string): Column {
    const view = this.patchView(name);
    if (view === undefined) throw this.unknownStore(name, "patch");
    return this.#world.declared[view.slot];
  }

  /** The engine's key for a patch Store of flags. */
  flagKey(name: string): number {
    const column = this.requirePatchColumn(name);
    if (!column.holdsFlags) throw new TypeError(`the Store ${name} holds numbers, not flags`);
    return column.key;
  }

  /** The engine's key for a patch Store of numbers. */
  fieldKey(name: string): number {
    const column = this.requirePatchColumn(name);
    if (column.holdsFlags) throw new TypeError(`the Store ${name} holds flags, not numbers`);
    return column.key;
  }

  turtleColumn(name: string): Column | undefined {
    return this.#columns.turtle.get(name);
  }

  columnNames(family: "patch" | "turtle"): string[] {
    return [...this.#columns[family].keys()];
  }

  /** The error for a name that no column of these families has. */
  unknownStore(name: string, ...families: ("patch" | "turtle")[]): unknown {
    const known = families.flatMap((family) => this.columnNames(family));
    return asError(engine.unknownName(`${families.join(" or ")} Store`, String(name), known));
  }
}
