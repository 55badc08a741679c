import assert from "node:assert/strict";
import { test } from "node:test";
import { NLPatch, NLSimMain, NLTurtle, open } from "formicary";
import { start } from "./support.mjs";

const THREE = { agent: { count: 3 } };

test("a throwing hook names itself, its object, the tick and the line, and Reset recovers", async () => {
  let line;
  class Wolf extends NLTurtle {
    turtleStep() {
      if (this.id < 2 || this.main.tick < 5) return;
      const error = new Error("no sheep");
      line = Number(error.stack.match(/mistakes\.test\.mjs:(\d+)/)[1]);
      throw error;
    }
  }
  const session = await start({ Turtle: Wolf }, THREE);
  assert.throws(
    () => session.step(10),
    (error) => {
      assert.equal(error.message, `no sheep (in turtleStep() of Wolf 2, at tick 5, line ${line})`);
      return error.code === "model" && error.line === line;
    },
  );
  assert.throws(() => session.step(), /halted/);
  session.reset();
  session.step(5);
  assert.equal(session.tick, 5);
});

test("an error is placed once, in the innermost hook", async () => {
  class Patch extends NLPatch {
    init() {
      if (this.x === 3 && this.y === 1) this.main.missing();
    }
  }
  const placed = /^TypeError: [^(]+ \(in init\(\) of Patch \(3, 1\), at tick 0, line \d+\)$/;
  await assert.rejects(start({ Patch }), { message: placed });
});

const MISTAKES = [
  [(turtle) => (turtle.nextX = Number.NaN), /nextX of Turtle 0 was set to NaN.*turtleStep/],
  [(turtle) => (turtle.main.turtles[2].y = 1 / 0), /y of Turtle 2 was set.*of Turtle 0/],
  [
    (turtle) => (turtle.nextTheta += turtle.main.params.turn),
    /nextTheta of Turtle 0 was set to NaN/,
  ],
  [(turtle) => (turtle.nextEnergy = undefined), /nextEnergy holds numbers/],
  [(turtle) => (turtle.color = "redd"), /"redd" is not a colour.*line \d+/],
  [(turtle) => turtle.main.sum("enrgy"), /did you mean "energy"/],
  [(turtle) => turtle.main.onParam("rat", () => {}), /did you mean "rate"/],
  [(turtle) => turtle.main.randomInt(0), /whole number from 1/],
  [(turtle) => turtle.distance(turtle.nearest(undefined, 0)), /undefined has no position/],
  [(turtle) => turtle.main.addToNextSites(turtle), /Turtle 0 is not a patch/],
  [(turtle) => turtle.main.createTurtleFromSpecs({ heading: 1 }), /unknown specs key "heading"/],
  [(turtle) => new NLTurtle(turtle.main), /main.createTurtle/],
];

for (const [mistake, message] of MISTAKES) {
  test(`the mistake ${mistake} is explained`, async () => {
    class Turtle extends NLTurtle {
      static stores = { energy: 1 };
      turtleStep() {
        mistake(this);
      }
    }
    const session = await start({ Turtle }, { ...THREE, input: { rate: 1 } });
    assert.throws(() => session.step(), { code: "model", message });
  });
}

test("a misspelt key suggests the right one, at every depth", async () => {
  const projects = [
    [{ vistMode: "C" }, /unknown Project key "vistMode"; did you mean "visitMode"/],
    [{ cell: { colls: 3 } }, /Project.cell key "colls"; did you mean "cols"/],
    [{ agent: { starts: [{ theda: 1 }] } }, /starts\[0\] key "theda"; did you mean "theta"/],
    [{ input: { rate: { value: 1, maxx: 2 } } }, /input.rate key "maxx"; did you mean "max"/],
    [{ display: { live: 3 } }, /display.live must be a function/],
    [{ visitMode: "CA" }, /visitMode.*C_A/],
    [{ cell: { cols: 1e9 } }, /cols/],
  ];
  for (const [Project, message] of projects) await assert.rejects(open({ Project }), message);
  await assert.rejects(open({}), /export const Project/);
});

test("a class that declares its Stores wrongly is told how", async () => {
  class Hider extends NLTurtle {
    speed = 2;
  }
  class Clasher extends NLTurtle {
    static stores = { size: 1 };
  }
  class Misspeller extends NLTurtle {
    static stores = { energy: 1 };
    static resetList = ["enrgy"];
  }
  await assert.rejects(start({ Turtle: Hider }, THREE), /class field speed of Hider.*init\(\)/);
  await assert.rejects(start({ Turtle: Clasher }, THREE), /cannot declare a Store called "size"/);
  await assert.rejects(start({ Turtle: Misspeller }, THREE), /did you mean "energy"/);
});

test("a hook cannot drive its own session, and a disposed world says so", async () => {
  class Main extends NLSimMain {
    update() {
      session.step();
    }
  }
  const session = await start({ Main }, THREE);
  const { main } = session;
  const [turtle] = main.turtles;
  assert.throws(() => session.step(), /inside one of its own hooks/);
  session.dispose();
  assert.throws(() => main.random(), /disposed/);
  assert.equal(turtle.alive, false);
});

const withHook = (Base, hook, body = () => {}) => {
  class Own extends Base {}
  Own.prototype[hook] = body;
  return Own;
};
class InitsItself extends NLTurtle {
  constructor(main) {
    super(main);
    this.init();
  }
  init() {}
}
const breeder = withHook(NLTurtle, "turtleStep", function () {
  this.main.createTurtleFromParent(this);
});
const misreader = withHook(NLTurtle, "turtleStep", function () {
  this.hunger = this.main.params.hungr;
});
const miswriter = withHook(NLTurtle, "turtleStep", function () {
  this.nexttheta = 1;
});
const EVERY_PATCH = { cell: { cols: 2, rows: 2, visitAll: true } };
const TRAPS = [
  [
    { Turtle: withHook(NLTurtle, "turtleShift") },
    { ...THREE, visitMode: "A/C" },
    /slashShiftHooks/,
  ],
  [{ Patch: withHook(NLPatch, "patchShift") }, EVERY_PATCH, /doPatchShift = true/],
  [{ Patch: withHook(NLPatch, "patchStep") }, {}, /visitAll: true/],
  [{ Patch: withHook(NLPatch, "patchStep") }, { ...EVERY_PATCH, visitMode: "A" }, /patch pass/],
  [{ Turtle: breeder }, { ...THREE, visitMode: "C/A" }, /newbies.*slashShiftHooks/],
  [{ Turtle: breeder }, { agent: { count: 3, collision: "exclusive" } }, /birth was refused/],
  [
    { Turtle: misreader },
    { ...THREE, input: { hunger: 1 } },
    /params.hungr is undefined.*"hunger"/,
  ],
  [{ Turtle: miswriter }, THREE, /nexttheta is an ordinary field.*nextTheta/],
  [{ Turtle: InitsItself }, THREE, /init\(\) runs twice on InitsItself/],
  [{ Turtle: withHook(NLTurtle, "turtlestep") }, THREE, /Did you mean turtleStep\(\)/],
];

for (const [classes, project, advice] of TRAPS) {
  test(`a trap warns once: ${advice.source}`, async () => {
    const session = await start(classes, project);
    session.step(3);
    session.reset();
    session.step(3);
    assert.equal(session.warnings.length, 1, String(session.warnings));
    assert.match(session.warnings[0], advice);
  });
}
