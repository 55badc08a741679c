import assert from "node:assert/strict";
import { test } from "node:test";
import { NLPatch, NLSimMain, NLTurtle } from "formicary";
import { start, tracing } from "./support.mjs";

const ONE_TURTLE = { agent: { starts: [{ x: 2.5, y: 3.5, theta: 0 }], speed: 0 } };

test("a birth callback gets the child, and the parent, the patch or Main as this", async () => {
  const { main } = await start({}, ONE_TURTLE);
  const [parent, patch] = [main.turtles[0], main.patchAt(5, 6)];
  const seen = [];
  function note(child) {
    seen.push(this, child);
  }
  const expected = [
    ...[parent, main.createTurtleFromParent(parent, note)],
    ...[patch, main.createTurtleFromPatch(patch, note)],
    ...[main, main.createTurtleFromSpecs({ x: 9, y: 1 }, note)],
  ];
  assert.ok(expected.every((object, place) => object === seen[place]));
  const places = [seen[1], seen[3], seen[5]].flatMap(({ x, y }) => [x, y]);
  assert.deepEqual(places, [2.5, 3.5, 5.5, 6.5, 1, 1]);
});

test("an aligned child has init at once and setup once inserted; a legacy one has neither", async () => {
  const expected = { aligned: ["t1.new t1.init", "t1.setup "], legacy: ["t1.new", ""] };
  for (const [lifecycle, [atBirth, atShift]] of Object.entries(expected)) {
    const { trace, Turtle } = tracing();
    const session = await start({ Turtle }, { ...ONE_TURTLE, lifecycle });
    trace();
    session.main.createTurtle();
    assert.deepEqual([trace(), session.main.turtles.length], [atBirth, 1]);
    session.step(2);
    const second = "t0.turtleStep t1.turtleStep t0.turtleShift t1.turtleShift";
    assert.equal(trace(), `t0.turtleStep t0.turtleShift ${atShift}${second}`);
  }
});

test("a birth in setup waits for the next insertion", async () => {
  class Turtle extends NLTurtle {
    setup() {
      this.main.createTurtleFromParent(this);
    }
  }
  const session = await start({ Turtle }, ONE_TURTLE);
  const counts = [0, 1, 1].map((ticks) => {
    session.step(ticks);
    return session.main.turtles.length;
  });
  assert.deepEqual(counts, [1, 2, 3]);
});

test("a child inherits its parent's kind and built-in values, and no declared Store", async () => {
  class Wolf extends NLTurtle {
    static stores = { energy: 5 };
  }
  const { main } = await start({}, ONE_TURTLE);
  const parent = main.createTurtleFromSpecs({ color: 4, size: 2, shape: "wolf" }, undefined, Wolf);
  parent.energy = 9;
  const child = main.createTurtleFromParent(parent);
  assert.ok(child instanceof Wolf);
  assert.deepEqual([child.color, child.size, child.shape, child.energy], [4, 2, "wolf", 5]);
});

test("a newborn is hidden from queries until its shift hook, and a zombie at once", async () => {
  const session = await start({}, ONE_TURTLE);
  const { main } = session;
  const [parent] = main.turtles;
  const child = main.createTurtleFromParent(parent);
  const state = () => [main.turtles.length, child.patch.turtles().length, child.newbie];
  session.step();
  assert.deepEqual(state(), [2, 1, true]);
  session.step();
  assert.deepEqual(state(), [2, 2, false]);
  parent.die();
  assert.deepEqual([...state(), parent.zombie], [2, 1, false, true]);
  session.step();
  assert.deepEqual([...state(), child.x], [1, 1, false, 2.5]);
});

test("a patch's child steps in the same tick in C/A, and not in C_A", async () => {
  class Patch extends NLPatch {
    patchStep() {
      if (this.main.tick === 0) this.main.createTurtleFromPatch(this);
    }
  }
  for (const [visitMode, steps] of Object.entries({ "C/A": true, C_A: false })) {
    const { trace, Turtle } = tracing();
    const project = { visitMode, cell: { cols: 1, rows: 1, visitAll: true }, agent: { count: 0 } };
    (await start({ Patch, Turtle }, project)).step();
    assert.equal(trace().includes("t0.turtleStep"), steps);
  }
});

test("a population's customisation follows init, and is repeated at Reset", async () => {
  class Sheep extends NLTurtle {
    init() {
      this.size = 2;
    }
  }
  class Main extends NLSimMain {
    initAgents() {
      const grow = (sheep, place) => (sheep.size += place);
      this.initializeTurtles(Sheep, grow, { count: "sheep" });
      this.initializeTurtles(NLTurtle);
    }
  }
  const session = await start({ Main }, { input: { sheep: 3 }, agent: { count: 1 } });
  session.reset();
  assert.deepEqual(
    session.main.turtles.map(({ size }) => size),
    [2, 3, 4, 1],
  );
});

test("a birth that fails can be caught, and leaves a sound world", async () => {
  class Stillborn extends NLTurtle {
    constructor(main) {
      if (main) throw new Error("not today");
      super(main);
    }
  }
  const session = await start({}, ONE_TURTLE);
  assert.throws(() => session.main.createTurtle(Stillborn), /not today/);
  const child = session.main.createTurtle();
  session.step();
  assert.deepEqual([session.main.turtles.map(({ id }) => id), child.alive], [[0, 2], true]);
});

test("a hook can create 200,000 turtles and then write its own Store", async () => {
  class Turtle extends NLTurtle {
    static stores = { brood: 0 };
    turtleStep() {
      this.nextSize = 3;
      for (let born = 0; born < 200_000; born++) this.main.createTurtleFromParent(this);
      this.nextBrood = 200_000;
    }
  }
  const bystander = await start({}, ONE_TURTLE);
  const session = await start({ Turtle }, ONE_TURTLE);
  session.step();
  const { turtles } = session.main;
  assert.deepEqual([turtles.length, turtles[0].brood, turtles[0].size], [200_001, 200_000, 3]);
  assert.equal(bystander.main.turtles[0].x, 2.5);
});
