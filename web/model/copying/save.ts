/** A JavaScript model's own fields, for a snapshot or for a digest. */

import type { Family } from "../declared-stores.js";
import type { NLPatch } from "../patch.js";
import type { World } from "../world.js";
import { Encoder } from "./encoder.js";
import { isDataField, shownName } from "./fields.js";
import {
  ABSENT,
  type Encoded,
  FAMILIES,
  isAbsent,
  needsReplay,
  type SavedObjects,
} from "./format.js";
import { type Holder, holderOfPatch, MAIN } from "./origins.js";

type Fields = Record<string, unknown>;

export function membersOf(world: World, family: Family): readonly Fields[] {
  if (family === "main") return [world.main];
  return family === "patch" ? world.patches : world.population.byRow;
}

function holderOf(member: Fields, family: Family): Holder {
  if (family === "main") return MAIN;
  return family === "patch" ? holderOfPatch(member as NLPatch) : (member.id as number);
}

export function fieldNames(members: readonly Fields[], family: Family): string[] {
  const names = new Set<string>();
  // Objects of one class list the same names in the same order, so few need looking up.
  const lastSeen: string[] = [];
  for (let row = 0; row < members.length; row++) {
    let place = 0;
    for (const name in members[row]) {
      if (lastSeen[place] !== name) names.add(name);
      lastSeen[place++] = name;
    }
  }
  return [...names].filter((name) => isDataField(name, family)).sort();
}

function encodeField(
  encoder: Encoder,
  members: readonly Fields[],
  family: Family,
  name: string,
): Encoded[] {
  return members.map((member) => {
    const value = member[name];
    // Merely looking at a turtle's reset list makes an empty one.
    const isUnused = name === "$resetList" && (value as unknown[] | undefined)?.length === 0;
    if (isUnused || !Object.hasOwn(member, name)) return ABSENT;
    return encoder.encode(value, holderOf(member, family));
  });
}

export function listenersOf(world: World): SavedObjects["listeners"] {
  return [...world.registrations.listeners].map(({ owner, name }) => [owner?.id ?? MAIN, name]);
}

function stocksOf(world: World, encoder: Encoder): SavedObjects["stocks"] {
  return world.registrations.stocks.map(({ owner, stock }) => [
    owner?.id ?? MAIN,
    encoder.encode(stock.value, MAIN),
    encoder.encode(stock.$initial, MAIN),
  ]);
}

function checkCopyable(world: World): void {
  const { script, breeds, registrations } = world;
  if (script.declared.copiesByReplay) throw needsReplay("this model, as its Project asks");
  const secretive = breeds.all().find(({ plan }) => plan.hasPrivateFields);
  if (secretive) throw needsReplay(`the private fields of ${secretive.name}`);
  if ([...registrations.listeners, ...registrations.stocks].some(({ isLate }) => isLate)) {
    throw needsReplay("a listener or a stock that was added during the run");
  }
}

export function saveObjects(world: World): string {
  world.origins.endStart();
  checkCopyable(world);
  const encoder = new Encoder(world, "snapshot");
  const fields: SavedObjects["fields"] = { main: [], patch: [], turtle: [] };
  for (const family of FAMILIES) {
    const members = membersOf(world, family);
    for (const name of fieldNames(members, family)) {
      const values = encodeField(encoder, members, family, name);
      if (!values.every(isAbsent)) fields[family].push([name, values]);
    }
  }
  const [stocks, listeners] = [stocksOf(world, encoder), listenersOf(world)];
  encoder.drain();
  const functions = [...encoder.functions.keys()];
  const saved: SavedObjects = { fields, nodes: encoder.nodes, functions, stocks, listeners };
  return JSON.stringify(saved);
}

/** One text per field, so that two worlds can be told apart by the first field that differs. */
export function fingerprintObjects(world: World): [name: string, text: string][] {
  const encoder = new Encoder(world, "digest");
  const parts: [string, string][] = [];
  for (const family of FAMILIES) {
    const members = membersOf(world, family);
    for (const name of fieldNames(members, family)) {
      const values = encodeField(encoder, members, family, name);
      if (values.every(isAbsent)) continue;
      parts.push([`${family}.${shownName(name)}`, JSON.stringify([values, encoder.drain()])]);
    }
  }
  const stocks = stocksOf(world, encoder);
  if (stocks.length > 0) parts.push(["stocks", JSON.stringify(stocks)]);
  return parts;
}
