import assert from "node:assert/strict";
import { test } from "node:test";
import { NLPatch, NLSimMain, NLTurtle, Stock, Store } from "formicary";
import * as grazers from "./grazers.mjs";
import { start } from "./support.mjs";

const STILL = { agent: { starts: [{ x: 1, y: 1, theta: 0 }], speed: 0 } };

for (const [first, second, third] of [
  [1, 2, 3],
  [false, true, false],
  ["egg", "larva", "adult"],
]) {
  test(`a declared Store of ${typeof first}s has a current and a next value`, async () => {
    const declaring = (Base) =>
      class extends Base {
        static stores = { stage: first };
      };
    const classes = {
      Main: declaring(NLSimMain),
      Patch: declaring(NLPatch),
      Turtle: declaring(NLTurtle),
    };
    const session = await start(classes, STILL);
    const holders = [session.main, session.main.patches[9], session.main.turtles[0]];
    for (const holder of holders) {
      assert.equal(holder.nextStage, first);
      holder.nextStage = first;
      holder.nextStage = third;
      holder.stage = second;
      assert.deepEqual([holder.stage, holder.nextStage], [second, third]);
    }
    session.step();
    assert.deepEqual(
      holders.map(({ stage }) => stage),
      [third, third, third],
    );
  });
}

test("Reset returns the listed Stores to their values after init, and leaves the others", async () => {
  class Patch extends NLPatch {
    static stores = { grass: 1, mood: "calm", wear: 0 };
    static resetList = ["grass", "mood"];
    init() {
      this.grass = this.x;
      this.mood = "keen";
    }
  }
  const session = await start({ Patch });
  const patch = session.main.patchAt(5, 2);
  Object.assign(patch, { grass: 0, mood: "sad", wear: 7, nextGrass: 9, nextMood: "wild" });
  session.reset();
  session.step();
  assert.deepEqual([patch.grass, patch.mood, patch.wear], [5, "keen", 7]);
});

test("a turtle's own reset restores its reset lists, and under legacy calls setup", async () => {
  class Turtle extends NLTurtle {
    static stores = { energy: 5 };
    static resetList = ["energy", "x"];
    init() {
      this.energy = 6;
      this.name = new Store(this.main, "Ada");
      this.resetList.push(this.name);
    }
    setup() {
      this.wasSetUp = true;
    }
  }
  for (const lifecycle of ["aligned", "legacy"]) {
    const { main } = await start({ Turtle }, { ...STILL, lifecycle });
    const [turtle] = main.turtles;
    Object.assign(turtle, { energy: 0, x: 6, wasSetUp: false });
    turtle.name.value = "Bea";
    assert.equal(main.patchAt(6, 1).turtles().length, 1);
    turtle.reset();
    assert.deepEqual([turtle.energy, turtle.name.value, turtle.x], [6, "Ada", 1]);
    assert.equal(main.patchAt(1, 1).turtles().length, 1);
    assert.equal(turtle.wasSetUp, lifecycle === "legacy");
  }
});

test("a Store made with new is evaluated and reset only when asked", async () => {
  const session = await start();
  const store = new Store(session.main, 1);
  store.updater = () => 2 * store.value;
  session.step();
  store.evaluate();
  assert.deepEqual([store.value, store.next], [1, 2]);
  session.step();
  session.reset();
  assert.equal(store.value, 2);
  store.next = 5;
  store.reset();
  session.step();
  assert.equal(store.value, 1);
});

test("the aligned base step moves, then calls the updaters in order; legacy calls none", async () => {
  const order = [];
  const updater = (name, value) => () => order.push(name) && value;
  class Turtle extends NLTurtle {
    shapeUpdater = updater("shape", "star");
    sizeUpdater = updater("size", 2);
    colorUpdater = updater("color", "gold");
    thetaUpdater = updater("theta", Math.PI);
  }
  const agent = { ...STILL.agent, speed: 1 };
  (await start({ Turtle }, { agent, lifecycle: "legacy" })).step();
  assert.deepEqual(order, []);
  const session = await start({ Turtle }, { agent });
  session.step();
  const { x, theta, color, size, shape } = session.main.turtles[0];
  assert.deepEqual(order, ["theta", "color", "size", "shape"]);
  assert.deepEqual([x, theta, color, size, shape], [2, Math.PI, "gold", 2, "star"]);
});

test("a turn before the base step steers this move, and a turn after it the next", async () => {
  for (const [turnsFirst, expected] of [
    [true, [1, 2]],
    [false, [2, 1]],
  ]) {
    class Turtle extends NLTurtle {
      turtleStep() {
        if (turnsFirst) this.nextTheta = Math.PI / 2;
        super.turtleStep();
        this.nextTheta = Math.PI / 2;
      }
    }
    const session = await start({ Turtle }, { agent: { ...STILL.agent, speed: 1 } });
    session.step();
    const { x, y } = session.main.turtles[0];
    assert.ok(Math.hypot(x - expected[0], y - expected[1]) < 1e-12);
  }
});

test("stocks follow exponential decay as closely as their integrator should", async () => {
  class Main extends NLSimMain {
    amount = new Stock(this, 1, () => -this.amount.value);
  }
  const perTick = { Euler: 1 - 0.1, RK4: 1 - 0.1 + 0.1 ** 2 / 2 - 0.1 ** 3 / 6 + 0.1 ** 4 / 24 };
  for (const [integrator, factor] of Object.entries(perTick)) {
    const display = { amount: (main) => main.amount };
    const session = await start({ Main }, { dt: 0.1, integrator, display });
    session.step(10);
    assert.ok(Math.abs(session.read().amount - factor ** 10) < 1e-14, integrator);
    session.reset();
    assert.equal(session.read().amount, 1);
  }
});

test("computed colours read back as written, however many there have been", async () => {
  const colorAt = (tick, { x, y }) => `rgb(${tick % 256} ${x} ${y})`;
  class Patch extends NLPatch {
    colorUpdater = () => colorAt(this.main.tick, this);
  }
  const session = await start({ Patch }, { cell: { cols: 16, rows: 16, visitAll: true } });
  for (let tick = 0; tick < 40; tick++) {
    session.step();
    assert.ok(session.main.patches.every((patch) => patch.color === colorAt(tick, patch)));
  }
});

test("the grazers repeat their run after Reset", async () => {
  const session = await start(grazers, {}, {});
  session.step(100);
  const [digest, { grazers: left }] = [session.digest(), session.read()];
  assert.ok(left > 0 && left < 200);
  session.reset();
  session.step(100);
  assert.equal(session.digest(), digest);
});
