// Ways in which a model can keep state. Each trait's hooks feed all of that state into what
// happens next, so a copy that loses or confuses any of it soon has another digest.
//
// `start(main)` runs in Main's init, `born(turtle)` in a turtle's init or legacy constructor, and
// `inherit(child, parent)` after a birth. `step(turtle)` and `update(main)` give a number.

import { Stock, Store } from "formicary";

export class Ledger {
  entries = [];
  add(amount) {
    this.entries = [...this.entries.slice(-2), amount];
    return this.entries.reduce((sum, own) => sum + own, 0);
  }
}

class Compass {
  turns = 0;
  turn = () => ++this.turns;
}

class Vault {
  #amount = 0;
  add(amount) {
    this.#amount += amount;
    return this.#amount;
  }
}

const MOODS = { calm: { pace: 1 }, cross: { pace: 1 } };
const SEASONS = [Object.freeze({ days: 3 }), Object.freeze({ days: 3 })];
const DIRECTIONS = [Object.freeze([0, 1]), Object.freeze([1, 0]), Object.freeze([1, 1])];
const DEFAULT_GENES = { size: 1 };
const [DAY, NIGHT] = [Symbol("day"), Symbol("night")];

/** The module's constants as text. No copy of a world may write to them. */
export const constants = () => JSON.stringify([MOODS, SEASONS, DIRECTIONS, DEFAULT_GENES]);

const times = (factor) => (value) => value * factor;

/** Traits that a snapshot can copy. */
export const BY_SNAPSHOT = {
  updaters: {
    born(turtle) {
      turtle.bias = turtle.main.random();
      turtle.thetaUpdater = () => turtle.theta + turtle.bias;
      turtle.colorUpdater = () => (turtle.energy > 3 ? "teal" : 2);
    },
    step: (turtle) => turtle.thetaUpdater(),
  },
  arrays: {
    born(turtle) {
      turtle.trail = [];
      turtle.slots = new Array(4);
    },
    step({ trail, slots, patch, main }) {
      trail.push([patch, main.tick]);
      if (trail.length > 3) trail.shift();
      slots[main.randomInt(4)] = main.chance(0.5) ? undefined : 1;
      return trail[0][0].x + trail[0][1] + Object.keys(slots).length;
    },
  },
  "plain objects": {
    start(main) {
      main.census = { all: { visits: 0 } };
      main.index = Object.create(null);
      main.ring = { count: 0 };
      main.ring.next = { next: main.ring };
    },
    step({ main, patch }) {
      const key = `column ${patch.x}`;
      if (key in main.census) delete main.census[key];
      else main.census[key] = main.census.all;
      main.index[key] = main.census.all.visits++;
      return (
        Object.keys(main.census).indexOf("column 1") + Object.values(main.census).at(-1).visits
      );
    },
    update: (main) => main.ring.next.next.count++ + main.ring.count,
  },
  "odd values": {
    start(main) {
      main.odd = { zero: -0, missing: Number.NaN, far: -Infinity, none: null, big: 1n };
      main.date = new Date(0);
    },
    update({ odd, date }) {
      odd.big *= 1000n;
      odd.text = `\ud800"${odd.big % 7n}`;
      date.setTime(date.getTime() + 5);
      const areIntact = 1 / odd.zero === odd.far && Number.isNaN(odd.missing) && odd.none === null;
      return Number(areIntact) + Number(odd.big % 11n) + date.getTime();
    },
  },
  "Maps and Sets": {
    start(main) {
      main.owners = new Map();
    },
    born(turtle) {
      turtle.met = new Set();
    },
    step(turtle) {
      const { main, met, patch } = turtle;
      if (main.owners.has(patch)) met.add(main.owners.get(patch));
      if (met.size > 3) met.delete([...met][0]);
      main.owners.set(patch, turtle);
      return [...met].reduce((sum, other, order) => sum + other.id * order, main.owners.size);
    },
  },
  "typed arrays": {
    start(main) {
      main.heat = new Float32Array(8);
    },
    born(turtle) {
      turtle.bits = Uint8Array.of(turtle.main.randomInt(256), 0);
    },
    step({ main, bits, id }) {
      main.heat[id % 8] += bits[0] / 7;
      if (main.chance(0.2)) bits[1] += 99;
      return main.heat[0] + bits[1];
    },
  },
  Stores: {
    start(main) {
      main.weather = new Store(main, "dry");
    },
    born(turtle) {
      const age = new Store(turtle.main, 0);
      age.updater = () => age.value + 1;
      turtle.age = age;
      turtle.resetList.push(age);
    },
    step(turtle) {
      turtle.age.evaluate();
      turtle.nextWord = `${turtle.word}${turtle.id}`.slice(-3);
      return turtle.age.value + turtle.word.length + turtle.main.weather.value.length;
    },
    update(main) {
      // Written after the shift, so it is pending between ticks.
      main.weather.next = main.pick(["dry", "rainy"]);
      return 0;
    },
  },
  stocks: {
    start(main) {
      main.lake = new Stock(main, 10, () => main.turtles.length - main.lake.value / 9);
    },
    born(turtle) {
      turtle.fat = new Stock(turtle.main, 1, () => turtle.energy - turtle.fat.value);
    },
    step: (turtle) => turtle.fat.value + turtle.main.lake.value,
  },
  listeners: {
    start(main) {
      main.heard = [];
      main.onParam("food", (food) => main.heard.push(food));
    },
    born(turtle) {
      turtle.news = 0;
      turtle.main.onParam("food", (food) => {
        turtle.news += food;
      });
    },
    step: (turtle) => turtle.news + turtle.main.heard.length,
  },
  "class instances": {
    start(main) {
      main.compass = new Compass();
    },
    born(turtle) {
      turtle.ledger = new Ledger();
    },
    step(turtle) {
      if (turtle.main.chance(0.1)) turtle.ledger = new Ledger();
      return turtle.ledger.add(turtle.x);
    },
    update: ({ compass }) => compass.turn() + compass.turns,
  },
  "references to the living and the dead": {
    born(turtle) {
      turtle.secret = turtle.main.random();
    },
    inherit(child, parent) {
      child.mother = parent;
    },
    step(turtle) {
      if (turtle.main.chance(0.2)) turtle.friend = turtle.nearest();
      const { friend, mother } = turtle;
      const ofFriend = friend?.alive ? friend.x : (friend?.secret ?? 0);
      return ofFriend + (mother?.mother?.id ?? 0) + Number(friend === mother);
    },
    update(main) {
      const before = main.roll?.filter((turtle) => turtle.alive).length ?? 0;
      main.roll = main.turtles;
      return before;
    },
  },
  links: {
    inherit: (child, parent) => child.linkTo(parent, { weight: parent.x }),
    step: (turtle) => turtle.links().reduce((sum, link) => sum + link.weight, 0),
  },
  "objects that closures have captured": {
    born(turtle) {
      const memory = { seen: [] };
      turtle.memory = memory;
      turtle.recall = () => memory.seen.length;
    },
    step(turtle) {
      turtle.memory.seen.push(1);
      return turtle.recall();
    },
  },
  "rules of one text that change places": {
    start(main) {
      main.rules = [times(2), times(3)];
      [main.rule] = main.rules;
    },
    update(main) {
      main.rule = main.pick(main.rules);
      return 0;
    },
    step: ({ main }) => main.rule(1),
  },
  "constants that Main holds": {
    start(main) {
      main.known = { MOODS, SEASONS, hours: [DAY, NIGHT] };
    },
    born(turtle) {
      Object.assign(turtle, { mood: MOODS.calm, season: SEASONS[0], hour: DAY });
    },
    step(turtle) {
      const { main, mood, season, hour } = turtle;
      if (main.chance(0.3)) {
        turtle.mood = main.pick([MOODS.calm, MOODS.cross]);
        turtle.season = main.pick(SEASONS);
        turtle.hour = main.pick([DAY, NIGHT]);
      }
      return Number(mood === MOODS.cross) + 2 * SEASONS.indexOf(season) + 4 * Number(hour === DAY);
    },
  },
  "equal copies of a constant": {
    born(turtle) {
      turtle.genes = DEFAULT_GENES;
    },
    inherit(child, parent) {
      child.genes = { ...parent.genes };
    },
    step({ genes, main }) {
      if (genes !== DEFAULT_GENES && main.chance(0.2)) genes.size++;
      return genes.size;
    },
  },
};

/** Traits that a snapshot cannot copy once the run is under way. */
export const BY_REPLAY = {
  "functions assigned late": {
    update(main) {
      main.late = times(main.tick);
      return 0;
    },
    step: ({ main }) => main.late?.(1) ?? 0,
  },
  "functions given to children": {
    inherit(child, parent) {
      child.gift = times(parent.x);
    },
    step: (turtle) => turtle.gift?.(1) ?? 0,
  },
  "listeners added late": {
    update(main) {
      const { tick } = main;
      if (tick === 2) main.onParam("food", () => Object.assign(main, { heardSince: tick }));
      return main.heardSince ?? 0;
    },
  },
  "private fields": {
    start(main) {
      main.vault = new Vault();
    },
    update: (main) => main.vault.add(main.random()),
  },
  "frozen constants that no field began with": {
    step(turtle) {
      const before = DIRECTIONS.indexOf(turtle.direction);
      turtle.direction = turtle.main.pick(DIRECTIONS);
      return before;
    },
  },
  getters: {
    start(main) {
      main.clock = {
        get now() {
          return main.tick;
        },
      };
    },
    update: (main) => main.clock.now,
  },
  "views of one buffer": {
    start(main) {
      main.words = new Uint16Array(2);
      main.bytes = new Uint8Array(main.words.buffer);
    },
    update: (main) => main.words[0]++ + main.bytes[0],
  },
  "named fields of an array": {
    update(main) {
      main.list = Object.assign([1], { total: (main.list?.total ?? 0) + 1 });
      return main.list.total;
    },
  },
  "a WeakMap": {
    start(main) {
      main.notes = new WeakMap();
    },
    step(turtle) {
      const { notes } = turtle.main;
      return notes.set(turtle, (notes.get(turtle) ?? 0) + 1).get(turtle);
    },
  },
  'state in a closure, with copy: "replay"': {
    project: { copy: "replay" },
    start(main) {
      let count = 0;
      main.count = () => count++;
    },
    update: (main) => main.count(),
  },
};

/** Traits that a snapshot can copy at some ticks and not at others. */
export const BY_EITHER = {
  "frozen constants picked at birth": {
    born(turtle) {
      turtle.way = turtle.main.pick(DIRECTIONS);
    },
    step: (turtle) => DIRECTIONS.indexOf(turtle.way),
  },
  "functions picked at birth": {
    born(turtle) {
      turtle.aim = turtle.main.chance(0.8) ? () => turtle.x : () => turtle.y;
    },
    step: (turtle) => turtle.aim(),
  },
  "a parent's closure": {
    born(turtle) {
      turtle.where = () => turtle.x ?? -turtle.id;
    },
    inherit(child, parent) {
      if (child.main.chance(0.1)) child.where = parent.where;
    },
    step: (turtle) => turtle.where(),
  },
  "fields that come and go": {
    born(turtle) {
      if (turtle.main.chance(0.5)) turtle.luck = { left: turtle.main.randomInt(3) };
    },
    step(turtle) {
      if (turtle.luck && turtle.luck.left-- === 0) delete turtle.luck;
      return Number("luck" in turtle);
    },
  },
  "a listener that stops": {
    start(main) {
      main.changes = 0;
      main.stopHearing = main.onParam("food", () => main.changes++ && main.stopHearing());
    },
    update: (main) => main.changes,
  },
};
