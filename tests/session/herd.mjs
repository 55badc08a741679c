// A small model with two kinds, births and deaths, which can be given any traits.

import { NLPatch, NLSimMain, NLTurtle, open } from "formicary";
import { BY_EITHER, BY_REPLAY, BY_SNAPSHOT, Ledger } from "./traits.mjs";

const TRAITS = { ...BY_SNAPSHOT, ...BY_REPLAY, ...BY_EITHER };
const [FEWEST, MOST] = [4, 14];

/** A number from 0 to 1 that depends on every digit of `reading`. */
const scrambled = (reading) => Math.abs(Math.sin(reading * 1000));

/**
 * `meter.ticks` counts the ticks of all of the model's worlds, so it shows how a copy was made.
 * A tick fails while `meter.fails(tick)` holds.
 */
export function herd({ traits: names = [], lifecycle = "aligned", visitMode = "C_A" } = {}) {
  const traits = names.map((name) => TRAITS[name]);
  const meter = { ticks: 0, fails: () => false };
  const runAll = (hook, ...args) => traits.map((trait) => trait[hook]?.(...args) ?? 0);
  const total = (hook, member) => runAll(hook, member).reduce((sum, own) => sum + own, 0);

  class Main extends NLSimMain {
    init() {
      super.init();
      this.score = 0;
      runAll("start", this);
    }

    coordinate() {
      meter.ticks++;
      if (meter.fails(this.tick)) throw new Error("the meter says so");
    }

    update() {
      this.score += scrambled(total("update", this));
    }
  }

  class Patch extends NLPatch {
    static stores = { grass: 1 };
    static resetList = ["grass"];

    patchStep() {
      this.nextGrass = Math.min(2, this.grass + this.main.params.food / 10);
    }
  }

  class Sheep extends NLTurtle {
    static stores = { energy: 3, word: "" };

    constructor(main) {
      super(main);
      // The legacy lifecycle calls no init() on a turtle that is born during the run.
      if (lifecycle === "legacy") runAll("born", this);
    }

    init() {
      if (lifecycle === "aligned") runAll("born", this);
    }

    turtleStep() {
      const { main } = this;
      const urge = scrambled(total("step", this));
      this.nextEnergy = this.energy + this.patch.grass - urge;
      this.nextTheta = this.theta + urge + main.random();
      this.patch.nextGrass = 0;
      super.turtleStep();
      if (main.countOf() < MOST && main.chance(0.25)) this.breed(main.chance(0.1) ? Wolf : Sheep);
      if (main.countOf() > FEWEST && main.chance(0.2)) this.die();
    }

    breed(Kind) {
      this.main.createTurtleFromParent(this, (child) => runAll("inherit", child, this), Kind);
    }
  }

  class Wolf extends Sheep {
    static stores = { hunger: 1 };

    turtleStep() {
      this.nextHunger = this.hunger + this.turtlesInRadius(2).length;
      super.turtleStep();
    }
  }

  const Project = {
    name: "Herd",
    lifecycle,
    visitMode,
    slashShiftHooks: true,
    cell: { cols: 5, rows: 4, wrap: true, visitAll: true },
    agent: { count: 6, movement: "Trajectory", speed: 0.7 },
    input: { food: { value: 1, min: 0, max: 9 } },
    display: {
      score: (main) => main.score,
      energy: (main) => main.sum("energy"),
      hunger: (main) => main.sum("hunger", Wolf),
      noise: (main) => 0 * main.random(),
    },
    tools: {
      breed: (main) => main.pick(main.turtles)?.breed(Wolf),
      cull: (main) => main.turtles.length > FEWEST && main.pick(main.turtles).die(),
      mow: (main) => Object.assign(main.randomPatch(), { nextGrass: 0, color: "brown" }),
    },
    ...Object.assign({}, ...traits.map((trait) => trait.project)),
  };
  return { Project, Main, Patch, Turtle: Sheep, Wolf, Ledger, meter };
}

/** Any advice from the runtime fails the test. */
export const STRICT = {
  onWarning(message) {
    throw new Error(`unexpected warning: ${message}`);
  },
};

/** Gives `use` ways to open and to keep sessions, and disposes of those afterwards. */
export async function withSessions(use) {
  const sessions = [];
  const keep = async (opening) => {
    const session = await opening;
    sessions.push(session);
    return session;
  };
  try {
    await use({ keep, begin: (model, seed) => keep(open(model, { seed, ...STRICT })) });
  } finally {
    for (const session of sessions) session.dispose();
  }
}

/** A world's state in named parts, so that a failure shows which field differs. */
export function stateOf(session, branch = "A") {
  const replies = session.send({ op: "digest", branch, parts: true });
  const { digest, parts } = replies.find(({ op }) => op === "digest");
  return { tick: session.tick, digest, ...Object.fromEntries(parts) };
}
