// In a model of phases, JavaScript makes most moves itself. A model must not be able to tell.

import assert from "node:assert/strict";
import { test } from "node:test";
import { NLTurtle } from "formicary";
import { start } from "./support.mjs";

const CELLS = {
  torus: { cols: 9, rows: 7 },
  box: { cols: 9, rows: 7, wrap: false },
  hexagons: { cols: 8, rows: 6, topology: "hex" },
};
const SCALES = [1e-9, 1, 7, 1e3, 1e7, 1e9];

/** What a turtle may do between two moves. Each makes the next matter to the engine. */
const INTERLUDES = {
  nothing() {},
  "a radius query": (own) => own.turtlesInRadius(2).join(),
  "a search for the nearest": (own) => String(own.nearest()),
  "a look at its patch": (own) => [own.patch.turtles().join(), own.patch.isEmpty()],
  "a pick": (own) => String(own.patch.pickTurtle()),
  "an empty patch": (own) => String(own.main.randomEmptyPatch()),
  "a next heading": (own) => {
    own.nextTheta = 1;
  },
  "a next position": (own) => {
    own.nextX = 2;
  },
  "a birth": (own) => own.main.createTurtleFromParent(own).forward(1),
};

async function wander(cell, interlude, isInPlace) {
  const seen = [];
  class Turtle extends NLTurtle {
    wander() {
      const { main } = this;
      this.theta = main.randomBetween(-1, 1) * main.pick(SCALES);
      this.forward(main.randomBetween(-2, 2));
      seen.push(this.x, this.y);
      if (this.id % 40 === 39) seen.push(interlude(this));
      this.moveTo(this.x + main.random(), this.y);
      this.forward();
    }
  }
  const session = await start({ Turtle }, { phases: ["wander"], cell, agent: { count: 120 } });
  if (!isInPlace) session.main.$world.plane.allowMoves = () => {};
  session.step(3);
  seen.push(session.digest());
  session.dispose();
  return seen;
}

for (const [name, interlude] of Object.entries(INTERLUDES)) {
  test(`moves around ${name} end where the engine's do`, async () => {
    for (const cell of Object.values(CELLS)) {
      assert.deepEqual(await wander(cell, interlude, true), await wander(cell, interlude, false));
    }
  });
}

test("the patch ahead is the engine's", async () => {
  for (const cell of Object.values(CELLS)) {
    const { main } = await start({}, { cell, agent: { count: 500 } });
    for (const turtle of main.turtles) {
      const [distance, turn] = [main.randomBetween(-3, 3), main.random() * main.pick(SCALES)];
      const row = main.$world.raw.patch_ahead(turtle.$row, distance, turn);
      assert.equal(turtle.patchAhead(distance, turn), main.patches[row]);
    }
  }
});

test("a move by no number is refused after good ones", async () => {
  for (const distance of ["1", null, Number.NaN, Number.POSITIVE_INFINITY]) {
    class Turtle extends NLTurtle {
      move() {
        this.forward(0.1);
        this.forward(distance);
      }
    }
    const session = await start({ Turtle }, { phases: ["move"], agent: { count: 1 } });
    assert.throws(() => session.step(), /the move of Turtle 0 .* must be a finite number/);
  }
});
