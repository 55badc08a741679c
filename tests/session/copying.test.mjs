import assert from "node:assert/strict";
import { test } from "node:test";
import { load, NLSimMain, NLTurtle, open } from "formicary";
import { herd, STRICT, stateOf, withSessions } from "./herd.mjs";
import { BY_REPLAY, BY_SNAPSHOT } from "./traits.mjs";

const [COPIED_AT, AHEAD] = [20, 15];

/** Copies a run in each way, and checks the copies' futures and the ticks that making them took. */
function checkCopies(options, ticksPerCopy) {
  return withSessions(async ({ begin, keep }) => {
    const model = herd(options);
    const ticksOf = async (work) => {
      const before = model.meter.ticks;
      await work();
      return model.meter.ticks - before;
    };
    const session = await begin(model, 5);
    session.intervene({ kind: "set", name: "food", value: 2, tick: COPIED_AT + 3 });
    session.step(COPIED_AT);
    let loaded;
    const costs = {
      load: await ticksOf(async () => {
        loaded = await keep(load(session.save(), model, STRICT));
      }),
      forecast: (await ticksOf(() => session.forecast({ ticks: 1, replicates: 1 }))) - 1,
      advance: (await ticksOf(() => loaded.send({ op: "advance", target: COPIED_AT + 2 }))) - 2,
      seek: await ticksOf(() => loaded.seek(COPIED_AT)),
      fork: await ticksOf(() => session.fork()),
    };
    // A replay starts from the latest checkpoint, and timing decides only those after tick 31.
    for (const [way, cost] of Object.entries(costs)) assert.equal(cost, ticksPerCopy, way);

    session.step(AHEAD);
    loaded.step(AHEAD);
    assert.deepEqual(stateOf(session, "B"), stateOf(session));
    assert.deepEqual(stateOf(loaded), stateOf(session));
  });
}

for (const lifecycle of ["aligned", "legacy"]) {
  for (const name of Object.keys(BY_SNAPSHOT)) {
    test(`${lifecycle}: a snapshot copies ${name}`, () =>
      checkCopies({ lifecycle, traits: [name] }, 0));
  }
  test(`${lifecycle}: a snapshot copies all of those together`, () =>
    checkCopies({ lifecycle, traits: Object.keys(BY_SNAPSHOT) }, 0));
  for (const name of Object.keys(BY_REPLAY)) {
    test(`${lifecycle}: a replay copies ${name}`, () =>
      checkCopies({ lifecycle, traits: [name] }, COPIED_AT));
  }

  for (const traits of [["Stores", "stocks"], ["getters"]]) {
    test(`${lifecycle}: copies after a Reset continue the run, with ${traits.join(" and ")}`, () =>
      withSessions(async ({ begin, keep }) => {
        const model = herd({ lifecycle, traits });
        // This makes a Reset end elsewhere than a fresh start does.
        model.Main = class extends model.Main {
          reset() {
            super.reset();
            Object.assign(this, { score: 7, wasReset: true });
          }
        };
        const session = await begin(model, 3);
        session.step(9);
        session.reset();
        session.step(9);
        const expected = stateOf(session);
        session.fork();
        assert.deepEqual(stateOf(session, "B"), expected);
        const loaded = await keep(load(session.save(), model, STRICT));
        loaded.seek(2);
        loaded.seek(9);
        assert.deepEqual(stateOf(loaded), expected);
      }));
  }
}

const Project = { lifecycle: "aligned", cell: { cols: 2, rows: 2 }, agent: { count: 2 } };

test("a replay says so if it cannot reach the state that a Reset left", () =>
  withSessions(async ({ keep }) => {
    const warnings = [];
    const model = herd({ traits: ["private fields"] });
    const session = await keep(open(model, { seed: 1, onWarning: (text) => warnings.push(text) }));
    session.step(5);
    // The score is kept through a Reset, so the run now depends on the one before it.
    session.reset();
    session.step(5);
    assert.deepEqual(warnings, []);
    session.fork();
    assert.match(warnings.join(), /Reset left/);
  }));

test("a chain of objects longer than the stack is copied", () =>
  withSessions(async ({ begin }) => {
    class Main extends NLSimMain {
      update() {
        for (let link = 0; link < 30_000; link++) this.chain = { rest: this.chain };
      }
    }
    const session = await begin({ Project, Main }, 1);
    session.step();
    session.fork();
    assert.deepEqual(stateOf(session, "B"), stateOf(session));
  }));

test("calling a removed turtle's closure in a copy names the cure", () =>
  withSessions(async ({ begin, keep }) => {
    class Turtle extends NLTurtle {
      greet = () => this.id;
    }
    class Main extends NLSimMain {
      coordinate() {
        [this.first] = this.turtles;
        this.first.die();
      }
    }
    const model = { Project, Main, Turtle };
    const session = await begin(model, 1);
    session.step();
    const { first } = (await keep(load(session.save(), model))).main;
    assert.deepEqual([first instanceof Turtle, first.id, first.alive], [true, 0, false]);
    assert.throws(first.greet, /set copy: "replay"/);
  }));

test("the digest sees a change deep in a field, and which fields share an object", () =>
  withSessions(async ({ begin }) => {
    const session = await begin({ Project }, 1);
    const [one, other] = session.main.turtles;
    const shared = [1];
    const values = [
      ...[0, -0, "0", 0n, null, false, Number.NaN, one, other, session.main.patches[0]],
      ...[[1, 2], [2, 1], { 0: 1 }, { a: 1, b: 2 }, { b: 2, a: 1 }, [shared, shared], [[1], [1]]],
      ...[new Map([[1, 2]]), new Set([1, 2]), Int8Array.of(1, 2), Uint8Array.of(1, 2)],
    ];
    const digests = values.map((value) => {
      one.field = { inner: new Map([["key", value]]) };
      return session.digest();
    });
    assert.equal(new Set(digests).size, values.length);
  }));
