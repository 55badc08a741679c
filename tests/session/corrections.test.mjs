// A saved session holds its state, so it goes on from there under a corrected model.

import assert from "node:assert/strict";
import { test } from "node:test";
import { load, NLSimMain, NLTurtle, Stock } from "formicary";
import { STRICT, withSessions } from "./herd.mjs";

/** Savers who each gain `wage` per tick, with one more born at tick 3. */
function savers({ wage = 1, init = () => {}, start = () => {}, stores = {}, project = {} } = {}) {
  class Main extends NLSimMain {
    init() {
      super.init();
      start(this);
      this.tank = new Stock(this, 0, () => wage);
    }

    coordinate() {
      if (this.tick === 3) this.createTurtle();
    }
  }
  class Turtle extends NLTurtle {
    static stores = stores;

    init() {
      this.savings = 0;
      init(this);
    }

    turtleStep() {
      this.savings += this.pay?.() ?? wage;
    }
  }
  const Project = {
    name: "Savers",
    lifecycle: "aligned",
    cell: { cols: 3, rows: 3 },
    agent: { count: 2 },
    display: { tank: (main) => main.tank },
    ...project,
  };
  return { Project, Main, Turtle };
}

const fieldOf = ({ main }, name) => main.turtles.map((turtle) => turtle[name]);

/** Saves at tick 10, when the savings are 10, 10 and 6, and opens that under the correction. */
function corrected(title, [before, after], check) {
  test(title, () =>
    withSessions(async ({ begin, keep }) => {
      const original = await begin(savers(before), 1);
      original.step(10);
      const warnings = [];
      const onWarning = (text) => warnings.push(text);
      const options = before.project?.copy ? { onWarning } : STRICT;
      check(await keep(load(original.save(), savers(after), options)), warnings);
    }),
  );
}

function assertGoesOn(session, wage) {
  assert.deepEqual([session.tick, fieldOf(session, "savings")], [10, [10, 10, 6]]);
  session.step();
  assert.deepEqual(fieldOf(session, "savings"), [10 + wage, 10 + wage, 6 + wage]);
}

corrected("a corrected rule acts from the saved tick on", [{}, { wage: 5 }], (session) => {
  assertGoesOn(session, 5);
  const tanks = session.history().map(({ tank }) => tank);
  assert.deepEqual(tanks.slice(8), [8, 9, 10, 15]);
  session.replay();
  assert.deepEqual(fieldOf(session, "savings"), [55, 55, 35]);
});

const paysOne = (turtle) => Object.assign(turtle, { pay: () => 1 });
const paysById = (turtle) => Object.assign(turtle, { pay: () => 2 + turtle.id });
const payOfAll = () => 1;

for (const [what, init] of [
  ["a corrected closure", paysOne],
  [
    "a closure in place of one function for all",
    (turtle) => Object.assign(turtle, { pay: payOfAll }),
  ],
  ["a new closure", undefined],
]) {
  corrected(`${what} is each turtle's own`, [{ init }, { init: paysById }], (session) => {
    session.step();
    assert.deepEqual(fieldOf(session, "savings"), [12, 13, 10]);
  });
}

corrected("a closure that has gone is left out", [{ init: paysOne }, { wage: 4 }], (session) =>
  assertGoesOn(session, 4),
);

corrected(
  "a new field has its first value",
  [{}, { wage: 2, init: (turtle) => Object.assign(turtle, { debt: 7 }) }],
  (session) => {
    assertGoesOn(session, 2);
    assert.deepEqual(fieldOf(session, "debt"), [7, 7, 7]);
  },
);

corrected("a new Store has its first value", [{}, { wage: 2, stores: { debt: 7 } }], (session) => {
  assertGoesOn(session, 2);
  assert.deepEqual(fieldOf(session, "debt"), [7, 7, 7]);
});

corrected("a Store that has gone is left out", [{ stores: { debt: 7 } }, { wage: 2 }], (session) =>
  assertGoesOn(session, 2),
);

corrected(
  "a field that has become a Store keeps its value",
  [{}, { wage: 2, stores: { savings: 0 } }],
  (session) => {
    assertGoesOn(session, 2);
    assert.equal(session.main.sum("savings"), 32);
  },
);

corrected(
  "a new stock does not take an old one's amount",
  [{}, { wage: 2, start: (main) => Object.assign(main, { pond: new Stock(main, 3, () => 1) }) }],
  (session) => {
    assertGoesOn(session, 2);
    assert.deepEqual([session.main.tank.value, session.main.pond.value], [12, 4]);
  },
);

corrected(
  "a new parameter has its default, and a new measure no past",
  [{}, { project: { input: { tax: 3 }, display: { tax: (main) => main.params.tax } } }],
  (session) => {
    assertGoesOn(session, 1);
    assert.deepEqual(session.history().slice(-2), [
      { tick: 10, tax: null },
      { tick: 11, tax: 3 },
    ]);
  },
);

const project = { copy: "replay" };

corrected(
  "a session without state is replayed under the new rules, with a warning",
  [{ project }, { project, wage: 2 }],
  (session, warnings) => {
    assert.deepEqual(fieldOf(session, "savings"), [20, 20, 12]);
    assert.match(warnings.join(), /replayed under the present rules/);
  },
);
