import assert from "node:assert/strict";
import { test } from "node:test";
import { NLPatch, NLSimMain, NLTurtle } from "formicary";
import { start } from "./support.mjs";

class Animal extends NLTurtle {
  static stores = { energy: 0 };
  init() {
    this.energy = this.id;
  }
}
class Sheep extends Animal {}
class Wolf extends Animal {}
class Main extends NLSimMain {
  initAgents() {
    this.initializeTurtles(Sheep, undefined, { count: 40 });
    this.initializeTurtles(Wolf, undefined, { count: 10 });
  }
}
class Patch extends NLPatch {
  static stores = { heat: 0, wet: false };
  init() {
    this.heat = this.main.randomInt(100);
    this.wet = this.main.chance(0.5);
  }
}

const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);
const names = (objects) => objects.map(String);
const pasture = (cell) =>
  start({ Main, Patch }, { cell: { cols: 12, rows: 10, ...cell }, agent: {} });

for (const topology of ["cartesian", "hex"]) {
  for (const wrap of [true, false, { x: true }]) {
    test(`queries agree with brute force: ${topology}, wrap ${JSON.stringify(wrap)}`, async () => {
      const session = await pasture({ topology, wrap });
      session.step(3);
      const { turtles, patches, extent } = session.main;
      const gap = (from, to, length, wraps) => {
        const direct = Math.abs(to - from);
        return wraps ? Math.min(direct, length - direct) : direct;
      };
      const apart = (one, other) =>
        Math.hypot(
          gap(one.x, other.x, extent.width, wrap !== false),
          gap(one.y, other.y, extent.height, wrap === true),
        );
      for (const turtle of turtles) {
        const wolves = turtles.filter((other) => other !== turtle && other instanceof Wolf);
        const near = wolves.filter((wolf) => apart(turtle, wolf) <= 3);
        assert.deepEqual(names(turtle.turtlesInRadius(3, Wolf)), names(near));
        const [nearest] = wolves.toSorted(
          (one, other) => apart(turtle, one) - apart(turtle, other),
        );
        assert.equal(String(turtle.nearest(Wolf)), String(nearest));
        assert.ok(Math.abs(turtle.distance(nearest) - apart(turtle, nearest)) < 1e-12);
        const heading = Math.atan2(turtle.offsetY(nearest), turtle.offsetX(nearest));
        assert.ok(Math.abs(turtle.towards(nearest) - heading) < 1e-12);
      }
      for (const patch of patches) {
        const here = turtles.filter((turtle) => turtle.patch === patch);
        assert.deepEqual(
          [names(patch.turtles()), patch.isEmpty()],
          [names(here), here.length === 0],
        );
        const reach = topology === "hex" ? 1.01 : 1.5;
        const around = patch.inRadius(reach).filter((other) => other !== patch);
        assert.deepEqual(names(patch.ring()).sort(), names(around).sort());
        for (const store of ["heat", "wet"]) {
          assert.equal(patch.ringSum(store), total(around.map((other) => other[store])));
        }
      }
    });
  }
}

test("a ring sum sees an immediate write, also after many have been taken", async () => {
  const { main } = await pasture();
  const [patch, neighbour] = [main.patchAt(4, 4), main.patchAt(5, 4)];
  for (const other of main.patches) other.ringSum("heat");
  const before = patch.ringSum("heat");
  neighbour.heat += 1000;
  neighbour.nextHeat = 0;
  assert.equal(patch.ringSum("heat"), before + 1000);
});

test("counts, sums and means go by kind, subclasses included, and skip the dead", async () => {
  const { main } = await pasture();
  main.turtles[49].die();
  assert.deepEqual(
    [Sheep, Wolf, Animal].map((Kind) => main.countOf(Kind)),
    [40, 9, 49],
  );
  assert.deepEqual([main.mean("energy", Wolf), main.sum("energy")], [44, (48 * 49) / 2]);
  assert.equal(main.turtlesOf(Wolf).length, 9);
  assert.equal(main.sum("wet"), main.patches.filter(({ wet }) => wet).length);
});

test("diffusion and evaporation come at the shift, after pending writes", async () => {
  const session = await pasture();
  const { main } = session;
  for (const patch of main.patches) patch.heat = 0;
  main.patchAt(0, 0).nextHeat = 32;
  main.diffuse("heat", 0.5);
  main.evaporate("heat", 0.25);
  assert.equal(main.sum("heat"), 0);
  session.step();
  const heat = [main.patchAt(0, 0).heat, main.patchAt(-1, -1).heat, main.sum("heat")];
  assert.deepEqual(heat, [12, 1.5, 24]);
});

test("an immediate move updates queries, and exclusive turtles refuse a taken patch", async () => {
  const project = { cell: { cols: 2, rows: 2 }, agent: { count: 3, collision: "exclusive" } };
  const { main } = await start({}, project);
  const [mover, other] = main.turtles;
  const [home, free] = [mover.patch, main.randomEmptyPatch()];
  assert.deepEqual([mover.moveTo(other.patch), mover.moveTo(free)], [false, true]);
  assert.ok(free.pickTurtle() === mover && main.randomEmptyPatch() === home);
});

test("links have a direction and a weight, and go with a dead end", async () => {
  const session = await start({}, { agent: { count: 3 } });
  const [hub, friend, follower] = session.main.turtles;
  hub.linkTo(friend, { weight: 2 });
  follower.linkTo(hub, { directed: true });
  assert.deepEqual(
    [names(hub.linked()), names(hub.linkedFrom())],
    [["Turtle 1"], ["Turtle 1", "Turtle 2"]],
  );
  assert.deepEqual([friend.linkWeight(hub), hub.linkWeight(follower)], [2, undefined]);
  friend.die();
  session.step();
  const links = session.main.links().map(({ from, to, directed }) => [from.id, to.id, directed]);
  assert.deepEqual(links, [[2, 0, true]]);
});

test("the network generators make the expected numbers of links", async () => {
  const generators = [
    [(main) => main.linkAtRandom(1), (20 * 19) / 2],
    [(main) => main.linkSmallWorld(4, 0.2), (20 * 4) / 2],
    [(main) => main.linkPreferentially(2), 3 + 17 * 2],
  ];
  for (const [generate, links] of generators) {
    const { main } = await start({}, { agent: { count: 20 } });
    generate(main);
    assert.equal(main.countLinks(), links);
  }
});

test("a tool acts at its patch, and one that finds nothing is a recorded no-op", async () => {
  const tools = {
    warm: { pointer: "click", args: { by: 2 }, apply: (_, { patch, by }) => (patch.heat = by) },
  };
  const session = await start({ Patch }, { cell: { cols: 4, rows: 4, wrap: false }, tools });
  session.intervene({ kind: "warm", x: 1.5, y: 2.5 });
  session.intervene({ kind: "warm", x: -3, y: 2.5 });
  assert.equal(session.main.patchAt(1, 2).heat, 2);
  assert.deepEqual(
    session.log().map(({ missed }) => Boolean(missed)),
    [false, true],
  );
});

test("the inspector shows an object's own fields and Stores", async () => {
  const session = await pasture();
  const [sheep, other] = session.main.turtles;
  sheep.friend = other;
  const [{ inspection }] = session.send({ op: "inspect", target: { kind: "turtle", id: 0 } });
  const { friend, energy } = Object.fromEntries(inspection.fields);
  assert.deepEqual([inspection.title, friend, energy], ["Sheep 0", "Sheep 1", 0]);
});

test("a mean leaves out the turtles and patches whose class lacks the Store", async () => {
  class Rock extends NLTurtle {}
  class Stony extends NLSimMain {
    initAgents() {
      this.initializeTurtles(Sheep, undefined, { count: 5 });
      this.initializeTurtles(Rock, undefined, { count: 15 });
    }
  }
  class Meadow extends NLPatch {
    static stores = { grass: 3 };
  }
  const patchAt = (x, y, main) => new (x < 2 ? Meadow : NLPatch)(x, y, main);
  const { main } = await start({ Main: Stony, Patch: patchAt }, { agent: {} });
  assert.deepEqual([main.mean("energy"), main.mean("energy", NLTurtle)], [2, 2]);
  assert.deepEqual([main.sum("energy", Rock), main.mean("energy", Rock)], [0, Number.NaN]);
  assert.deepEqual(
    [main.sum("grass"), main.mean("grass"), main.mean("grass", NLPatch)],
    [48, 3, 3],
  );
});

test("a column or a row of any size wraps, or is beyond the edge", async () => {
  const [torus, box] = await Promise.all(
    [true, false].map((wrap) => start({}, { cell: { cols: 10, rows: 10, wrap } })),
  );
  assert.equal(String(torus.main.patchAt(1e10 + 3, -1e10 - 0.5)), "Patch (3, 9)");
  assert.equal(box.main.patchAt(2 ** 32, 0), undefined);
});
