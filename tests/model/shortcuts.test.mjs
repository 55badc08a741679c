// What the JavaScript side keeps or works out for itself, so as not to ask the engine.

import assert from "node:assert/strict";
import { test } from "node:test";
import { NLPatch, NLSimMain, NLTurtle } from "formicary";
import { start } from "./support.mjs";

test("draws that are read in place are those of the engine's own stream", async () => {
  const [{ main }, twin] = [await start(), await start()];
  const { raw } = twin.main.$world;
  for (let round = 0; round < 3000; round++) {
    const count = [1, 7, 2 ** 21, 2 ** 21 + 1, 3 * 2 ** 30][round % 5];
    assert.equal(main.randomInt(count), raw.below(count));
    assert.equal(main.random(), raw.random());
    assert.equal(main.randomAngle(), raw.angle());
    const probability = [0, 0.3, 1, Number.NaN][round % 4];
    assert.equal(main.chance(probability), raw.chance(probability));
  }
});

test("a draw from a world that has been disposed of is refused", async () => {
  const session = await start();
  const { main } = session;
  main.random();
  session.dispose();
  assert.throws(() => main.random(), /replaced or disposed of/);
});

test("discs of many radii are the engine's, in its order, at every edge", async () => {
  const radii = [0, -1, 0.5, 1, Math.SQRT2, 2.9, 3, 3.5, 4, 9, Number.NaN];
  const many = Array.from({ length: 40 }, (_, place) => place / 13);
  for (const wrap of [true, false, { x: true, y: false }]) {
    const { main } = await start({}, { cell: { cols: 8, rows: 7, wrap } });
    const world = main.$world;
    for (const radius of [...radii, ...many]) {
      for (const patch of main.patches) {
        const expected = world.foundPatches(world.raw.find_patches_in_radius(patch.$row, radius));
        assert.equal(patch.inRadius(radius).join(), expected.join(), `${radius} of ${patch}`);
      }
    }
  }
});

test("worlds of one class keep their own Stores and ring sums when they take turns", async () => {
  class Patch extends NLPatch {
    static stores = { red: 0, green: false, blue: 0 };
  }
  const sessions = [await start({ Patch }), await start({ Patch }, { cell: { cols: 5, rows: 5 } })];
  const [one, other] = sessions.map(({ main }) => main.patches);
  for (const [place, patch] of other.entries()) {
    Object.assign(one[place], { red: 1, green: true, nextBlue: 5 });
    Object.assign(patch, { red: 2, blue: 3, nextGreen: true });
  }
  const sums = (patch) => ["red", "green", "blue"].map((store) => patch.ringSum(store));
  for (let round = 0; round < 3; round++) {
    assert.deepEqual([sums(one[9]), sums(other[9])].flat(), [8, 8, 0, 16, 0, 24]);
  }
  for (const session of sessions) session.step();
  assert.deepEqual([sums(one[9]), sums(other[9])].flat(), [8, 8, 40, 16, 8, 24]);
  sessions[1].dispose();
  assert.deepEqual([other[0].red, one[0].red], [undefined, 1]);
});

test("each of fifty phases calls its own method, or the one that a turtle has put there", async () => {
  const phases = Array.from({ length: 50 }, (_, place) => `phase${place}`);
  const calls = [];
  class Turtle extends NLTurtle {}
  for (const name of phases) Turtle.prototype[name] = () => calls.push(name);
  const session = await start({ Turtle }, { phases, agent: { count: 1 } });
  session.step();
  session.main.turtles[0].phase3 = () => calls.push("own");
  session.step();
  assert.deepEqual(calls, [...phases, ...phases.with(3, "own")]);
});

test("a next heading that is written after a bounce in a phase is kept", async () => {
  class Turtle extends NLTurtle {
    move() {
      this.forward(1);
      this.nextTheta = 2;
      this.nextX = 3;
    }
  }
  const cell = { cols: 8, rows: 8, wrap: false };
  const agent = { starts: [{ x: 7.5, y: 1, theta: 0 }] };
  const session = await start({ Turtle }, { phases: ["move"], cell, agent });
  session.step();
  const [{ x, theta }] = session.main.turtles;
  assert.deepEqual([x, theta], [3, 2]);
});

test("the lists of patches and turtles are frozen, and otherwise like any array", async () => {
  const { main } = await start({}, { agent: { count: 5 } });
  for (const list of [main.patches, main.turtles]) {
    assert.ok(Object.isFrozen(list));
    assert.deepEqual(list, [...list]);
    for (const method of ["filter", "forEach", "find", "some", "every"]) {
      for (const least of [0, 3, 100]) {
        const run = (use) => {
          const seen = [];
          function isLate(item, place, whole) {
            seen.push(String(item), whole === list);
            return place >= this.least ? "yes" : 0;
          }
          return [String(use.call(list, isLate, { least })), seen];
        };
        assert.deepEqual(run(list[method]), run(Array.prototype[method]));
      }
      assert.throws(() => list[method](3), /3 is not a function/);
    }
  }
});

test("a patch's constructor sees the patches that are made before it", async () => {
  const lengths = [];
  class Patch extends NLPatch {
    constructor(...given) {
      super(...given);
      lengths.push(this.main.patches.length);
    }
  }
  const { main } = await start({ Patch }, { cell: { cols: 2, rows: 2 } });
  assert.deepEqual([...lengths, main.patches.length], [0, 1, 2, 3, 4]);
  assert.ok(Object.isFrozen(main.patches));
});

test("thousands of Stores work, and too many are refused by name", async () => {
  const withStores = (count) => {
    const names = Array.from({ length: count }, (_, place) => `s${place}`);
    class Patch extends NLPatch {
      static stores = Object.fromEntries(names.map((name, place) => [name, place]));
    }
    return start({ Patch }, { cell: { cols: 2, rows: 2 } });
  };
  assert.equal((await withStores(3000)).main.sum("s2999"), 4 * 2999);
  const refusal = { code: "too-large", message: /too many Stores: the limit is 10000.* s10000 / };
  await assert.rejects(withStores(10_001), refusal);
});

test("the engine's memory grows by at least an eighth at a time", async () => {
  const sizes = new Set();
  class Main extends NLSimMain {
    setup() {
      const { turtles, $world: world } = this;
      for (let place = 1; sizes.size < 4; place++) {
        for (const other of turtles.slice(0, place)) turtles[place].linkTo(other);
        sizes.add(world.words.length);
      }
    }
  }
  (await start({ Main }, { agent: { count: 2000 } })).dispose();
  const [first, , , last] = sizes;
  assert.ok(last / first > 1.35, `it went through ${[...sizes]} words`);
});

test("opening a model takes its measures once", async () => {
  let readings = 0;
  const session = await start({}, { display: { seven: () => 7 + 0 * readings++ } });
  assert.deepEqual([readings, session.history()], [1, [{ tick: 0, seven: 7 }]]);
});

test("an engine that lays out its memory as an older version did is refused", async (t) => {
  const RawWorld = Object.getPrototypeOf((await start()).main.$world.raw);
  const { settings } = RawWorld;
  t.mock.method(RawWorld, "settings", function () {
    return { ...settings.call(this), directionsAddress: undefined };
  });
  await assert.rejects(start(), /built against an older Formicary/);
});
