import assert from "node:assert/strict";
import { test } from "node:test";
import { NLPatch, NLSimMain, NLTurtle, SimDispatcher, Stock } from "formicary";
import { start, tracing } from "./support.mjs";

const TWO_OF_EACH = { cell: { cols: 2, rows: 1, visitAll: true }, agent: { count: 2 } };

const [PATCHES, TURTLES] = ["p0.patchStep p1.patchStep", "t0.turtleStep t1.turtleStep"];
const PATCH_SHIFTS = "p0.patchShift p1.patchShift";
const TURTLE_SHIFTS = "t0.turtleShift t1.turtleShift";
const TICKS = {
  C: [PATCHES, PATCH_SHIFTS],
  A: [TURTLES, TURTLE_SHIFTS],
  C_A: [PATCHES, TURTLES, PATCH_SHIFTS, TURTLE_SHIFTS],
  A_C: [TURTLES, PATCHES, TURTLE_SHIFTS, PATCH_SHIFTS],
  "C/A": [PATCHES, TURTLES],
  "A/C": [TURTLES, PATCHES],
};
const CREATION = "t0.new t0.init t1.new t1.init";
const ALIGNED_SETUP = "p0.setup p1.setup t0.setup t1.setup setup";
const TRACES = {
  aligned: {
    start: `new init initCells p0.new p1.new p0.init p1.init initAgents ${CREATION} ${ALIGNED_SETUP}`,
    reset: `reset p0.reset p1.reset ${CREATION} ${ALIGNED_SETUP}`,
  },
  legacy: {
    start: `new init initCells p0.new p1.new initAgents ${CREATION} t0.setup t1.setup t0.setup t1.setup`,
    reset: `reset init p0.reset p1.reset ${CREATION} t0.setup t1.setup setup`,
  },
};

for (const [lifecycle, expected] of Object.entries(TRACES)) {
  for (const [visitMode, passes] of Object.entries(TICKS)) {
    test(`the hooks of a start, a tick and a Reset: ${lifecycle}, ${visitMode}`, async () => {
      const { trace, ...classes } = tracing();
      const session = await start(classes, { ...TWO_OF_EACH, lifecycle, visitMode });
      assert.equal(trace(), expected.start);
      session.main.doPatchShift = true;
      session.step();
      assert.equal(trace(), ["coordinate", ...passes, "update"].join(" "));
      session.reset();
      assert.equal(trace(), expected.reset);
    });
  }
}

test("only the exact text aligned opts in", async () => {
  for (const lifecycle of [undefined, "Aligned", true]) {
    const { trace, ...classes } = tracing();
    await start(classes, { ...TWO_OF_EACH, lifecycle });
    assert.equal(trace(), TRACES.legacy.start);
  }
});

test("the legacy template runs a turtle's init twice, first before its defaults", async () => {
  const speeds = [];
  class Turtle extends NLTurtle {
    constructor(main) {
      super(main);
      this.init();
    }
    init() {
      speeds.push(this.speed);
    }
  }
  const session = await start({ Turtle }, { lifecycle: "legacy", agent: { count: 1, speed: 3 } });
  assert.deepEqual([speeds, session.warnings], [[undefined, 3], []]);
});

test("defaults fill only the built-in values that a constructor left unset", async () => {
  class Turtle extends NLTurtle {
    constructor(main) {
      super(main);
      this.x = 2.5;
      this.color = "teal";
    }
  }
  const agent = { starts: [{ x: 1, y: 4, theta: 3 }], color: "red", size: 2 };
  const [turtle] = (await start({ Turtle }, { lifecycle: "legacy", agent })).main.turtles;
  const { x, y, theta, color, size, shape } = turtle;
  assert.deepEqual([x, y, theta, color, size, shape], [2.5, 4, 3, "teal", 2, "arrow"]);
});

test("Main has parameters and a clock in init, but not in its constructor", async () => {
  const seen = [];
  class Main extends NLSimMain {
    constructor(Patch, Turtle) {
      super();
      seen.push([Patch, Turtle, this.params, this.time]);
    }
    init() {
      super.init();
      seen.push([this.params.rate, this.time, this.extent.cols, this.turtles.length]);
    }
  }
  await start({ Main }, { input: { rate: 0.5 }, agent: { count: 3 } });
  assert.deepEqual(seen[0], [NLPatch, NLTurtle, undefined, undefined]);
  assert.deepEqual(seen[1], [0.5, 0, 8, 0]);
});

for (const topology of ["cartesian", "hex"]) {
  test(`a factory chooses each patch's class, and each init runs once: ${topology}`, async () => {
    class Ground extends NLPatch {
      init() {
        this.inits = (this.inits ?? 0) + 1;
      }
    }
    class Nest extends Ground {
      init() {
        super.init();
        this.isNest = true;
      }
    }
    const Patch = (x, y, main) => new (x === 1 && y === 2 ? Nest : Ground)(x, y, main);
    const { main, warnings } = await start({ Patch }, { cell: { cols: 4, rows: 4, topology } });
    assert.ok(main.patches.every((patch) => patch.inits === 1));
    assert.ok(main.patches.every((patch) => !patch.isNest === (patch !== main.patchAt(1, 2))));
    assert.deepEqual(warnings, []);
  });
}

test("a factory that throws has run once", async () => {
  let calls = 0;
  function Patch() {
    calls++;
    throw new Error("no ground");
  }
  await assert.rejects(start({ Patch }), /no ground \(in the constructor of the patch \(0, 0\)/);
  assert.equal(calls, 1);
});

test("configured and reset colours go through an overridden setter", async () => {
  class Patch extends NLPatch {
    written = [];
    get color() {
      return super.color;
    }
    set color(color) {
      this.written.push([super.color, color]);
      super.color = color;
    }
  }
  const session = await start({ Patch }, { cell: { cols: 1, rows: 1, color: "Teal" } });
  const [patch] = session.main.patches;
  patch.nextColor = 3;
  session.step();
  session.reset();
  assert.deepEqual(patch.written.flat(), [undefined, "Teal", 3, "Teal"]);
});

test("Main and patches outlive a Reset, and turtles do not", async () => {
  const session = await start({}, { agent: { count: 2 } });
  const { main } = session;
  const [patch, turtle] = [main.patches[3], main.turtles[1]];
  session.step(3);
  main.resetWorld();
  assert.ok(session.main === main && main.patches[3] === patch && main.turtles[1] !== turtle);
  assert.deepEqual(
    [session.tick, turtle.alive, turtle.x, main.turtles[1].id],
    [0, false, undefined, 1],
  );
  turtle.nextSize = 9;
  turtle.die();
  session.step();
  assert.deepEqual([main.countOf(), main.turtles[1].size], [2, 1]);
});

test("an aligned reset() is local, and a legacy one resets the world", async () => {
  for (const [lifecycle, keepsTurtles] of Object.entries({ aligned: true, legacy: false })) {
    const session = await start({}, { lifecycle, agent: { count: 1 } });
    const [turtle] = session.main.turtles;
    session.step(2);
    session.main.reset();
    assert.deepEqual([session.main.time, session.tick, turtle.alive], [0, 0, keepsTurtles]);
  }
});

test("resetWorld() in a hook waits for the tick to end", async () => {
  const { trace, ...classes } = tracing();
  class Main extends classes.Main {
    coordinate() {
      if (this.tick === 1) this.resetWorld();
    }
  }
  const session = await start({ ...classes, Main }, { ...TWO_OF_EACH, visitMode: "C/A" });
  session.step();
  trace();
  session.step();
  assert.equal(trace(), `${PATCHES} ${TURTLES} update ${TRACES.aligned.reset}`);
  assert.equal(session.tick, 0);
});

test("turtles' listeners and stocks do not pile up over 100 Resets", async () => {
  let [heard, flows] = [0, 0];
  class Main extends NLSimMain {
    init() {
      super.init();
      this.onParam("pace", () => heard++);
    }
    setup() {
      this.water = new Stock(this, 0, () => ++flows);
    }
  }
  class Turtle extends NLTurtle {
    init() {
      this.main.onParam("pace", () => heard++);
      this.fuel = new Stock(this.main, 0, () => ++flows);
    }
    setup() {
      this.main.onParam("pace", () => heard++);
    }
  }
  const session = await start({ Main, Turtle }, { input: { pace: 1 }, agent: { count: 3 } });
  for (let resets = 0; resets < 100; resets++) session.reset();
  session.intervene({ kind: "set", name: "pace", value: 2 });
  session.step();
  assert.deepEqual([heard, flows], [1 + 3 * 2, 1 + 3]);
});

test("a listener added by a legacy init is added again at each Reset", async () => {
  const heard = [];
  class Main extends NLSimMain {
    init() {
      super.init();
      this.onParam("rule", (rule) => heard.push([rule, this.params.rule]));
    }
  }
  const input = { rule: { choices: ["calm", "wild"] } };
  const session = await start({ Main }, { lifecycle: "legacy", input });
  session.reset();
  session.intervene({ kind: "set", name: "rule", value: "wild" });
  assert.deepEqual(heard.flat(), ["wild", "wild", "wild", "wild"]);
});

test("stopWhen runs after every tick, and statusToJson reports it", async () => {
  class Main extends NLSimMain {
    stopWhen() {
      return this.time >= 1.5;
    }
  }
  const session = await start({ Main }, { dt: 0.5 });
  session.step(10);
  const { tick, time, stopped } = session.main.statusToJson();
  assert.deepEqual([tick, time, stopped], [3, 1.5, true]);
});

test("the dispatcher evaluates no display until an aligned model's agents have come", async () => {
  let readings = 0;
  const Project = { ...TWO_OF_EACH, display: { readings: () => ++readings } };
  const dispatcher = await SimDispatcher.create({ Project });
  const cells = dispatcher.send({
    op: "initCells",
    seed: 1,
    lifecycle: "aligned",
    awaitAgents: true,
  });
  assert.deepEqual([cells.map(({ op }) => op), readings], [["cellinit"], 0]);
  const [agents, world] = dispatcher.send({ op: "initAgents" });
  assert.deepEqual([agents.op, world.op], ["agentinit", "worldinit"]);
  assert.deepEqual(
    [[...agents.agents.id], [...world.patches.index]],
    [
      [0, 1],
      [0, 1],
    ],
  );
});
