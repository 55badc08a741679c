/** Bringing a freshly started world's objects to the state that a snapshot holds. */

import { FormicaryError } from "../../protocol/index.js";
import { describeThrown, markAsPlaced } from "../blame.js";
import type { Family } from "../declared-stores.js";
import type { TurtleClass } from "../project.js";
import type { NLTurtle } from "../turtle.js";
import type { World } from "../world.js";
import { Decoder, setField } from "./decoder.js";
import { isDataField } from "./fields.js";
import { FAMILIES, isAbsent, needsReplay, type SavedObjects } from "./format.js";
import { MAIN } from "./origins.js";
import { fieldNames, listenersOf, membersOf } from "./save.js";

/** A snapshot's turtles: their ids, and each one's place in the names of the kinds. */
interface SavedTurtles {
  ids: Float64Array;
  kinds: Uint8Array;
  names: string[];
}

function kindNamed(world: World, name: string): TurtleClass {
  const met = world.breeds.all("turtle").find((breed) => breed.name === name);
  const Class = (met?.Class as TurtleClass | undefined) ?? world.script.kindNamed(name);
  if (Class) return Class;
  if (world.host.corrected) return world.main.MyTurtle;
  throw markAsPlaced(needsReplay(`turtles of the class ${name}, which the model does not export`));
}

/** Keeps the initial turtles that are still there, and runs the others' constructors and `init()`. */
export function rebuildTurtles(world: World, { ids, kinds, names }: SavedTurtles): void {
  const { population } = world;
  world.origins.endStart();
  const breeds = names.map((name) => population.breedOf(kindNamed(world, name)));
  const initial = new Map(population.byRow.map((turtle) => [turtle.id, turtle]));
  const fill = (row: number) => world.raw.fill_from_defaults(row);
  const rebuild = (id: number, row: number): NLTurtle => {
    const [breed, found] = [breeds[kinds[row]], initial.get(id)];
    if (found?.constructor === breed.Class) return found;
    return population.build(breed, fill, world.aligned, id);
  };
  try {
    population.replace(Array.from(ids, rebuild));
  } catch (thrown) {
    if (!(thrown instanceof FormicaryError) || world.host.corrected) throw thrown;
    throw markAsPlaced(needsReplay(`a turtle that cannot be made out of turn: ${thrown.message}`));
  }
}

function restoreRegistrations(world: World, saved: SavedObjects, decoder: Decoder): void {
  const { stocks } = world.registrations;
  const owners = stocks.map(({ owner }) => owner?.id ?? MAIN);
  const asSaved = [saved.listeners, saved.stocks.map(([owner]) => owner)];
  if (JSON.stringify([listenersOf(world), owners]) !== JSON.stringify(asSaved)) {
    if (!world.host.corrected)
      throw needsReplay("listeners or stocks that came or went in the run");
  }
  for (const [place, [, value, initial]] of saved.stocks.slice(0, stocks.length).entries()) {
    stocks[place].stock.value = Number(decoder.decode(value, undefined));
    stocks[place].stock.$initial = Number(decoder.decode(initial, undefined));
  }
}

function restoreFields(world: World, family: Family, saved: SavedObjects, decoder: Decoder): void {
  const members = membersOf(world, family);
  const fields = new Map(saved.fields[family]);
  // A corrected model keeps the fields that it has gained.
  const gained = fieldNames(members, family).filter((name) => !fields.has(name));
  for (const name of world.host.corrected ? [] : gained) {
    for (const member of members) delete member[name];
  }
  for (const [name, values] of fields) {
    for (const [row, member] of members.entries()) {
      if (!isAbsent(values[row])) setField(member, name, decoder.decode(values[row], member[name]));
      else if (Object.hasOwn(member, name)) delete member[name];
    }
  }
}

function restore(world: World, saved: SavedObjects): void {
  const decoder = new Decoder(world, saved, (name) => kindNamed(world, name));
  restoreRegistrations(world, saved, decoder);
  for (const family of FAMILIES) {
    const members = membersOf(world, family);
    for (const [name, values] of saved.fields[family]) {
      if (!isDataField(name, family) || values.length !== members.length) {
        throw new RangeError(`the ${family} field ${name} does not add up`);
      }
      for (const [row, member] of members.entries()) {
        decoder.pair(values[row], Object.hasOwn(member, name) ? member[name] : undefined);
      }
    }
  }
  world.host.dropPending();
  decoder.build();
  for (const family of FAMILIES) restoreFields(world, family, saved, decoder);
}

/** Overwrites the objects' fields, after the engine has overwritten the columns. */
export function loadObjects(world: World, text: string): void {
  try {
    restore(world, JSON.parse(text));
  } catch (thrown) {
    if (thrown instanceof FormicaryError || thrown instanceof WebAssembly.RuntimeError)
      throw thrown;
    const message = `the saved state is damaged: ${describeThrown(thrown)}`;
    throw new FormicaryError({ code: "bad-save", message });
  }
}
