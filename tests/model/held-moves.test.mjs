// On a torus the engine holds moves back, to work them out in groups. A model must not be able to tell.

import assert from "node:assert/strict";
import { test } from "node:test";
import { NLTurtle } from "formicary";
import { start } from "./support.mjs";

/** What a turtle may do after its move. Some of these reach the turtle before it. */
const SEQUELS = {
  nothing() {},
  "a second move": (own) => own.forward(0.25),
  "reading it": (own, seen) => seen.push(own.nextX, own.nextY),
  "reading another's": (own, seen) => seen.push(own.main.turtles.at(own.id - 1).nextX),
  "a turn and a move": (own) => {
    own.nextTheta = 1;
    own.main.turtles[own.id + 1].nextTheta = 2;
    own.forward(1);
  },
  "overwriting it": (own) => {
    own.nextY = 30;
  },
  "a jump": (own) => own.moveTo(own.x + 1, own.y),
  "a reset": (own) => own.reset(),
  "a child that moves": (own) => own.main.createTurtleFromParent(own).forward(2),
};

async function walk(wrap, sequel) {
  const seen = [];
  class Turtle extends NLTurtle {
    static resetList = ["x"];

    init() {
      this.moveTo(30, 30);
    }

    turtleStep() {
      this.theta = this.main.randomAngle() + (this.id === 70 ? 1e9 : 0);
      if (this.id !== 100) this.forward(1 + this.id / 100);
      if (this.id % 45 === 44) sequel(this, seen);
    }
  }
  const cell = { cols: 60, rows: 60, wrap };
  const session = await start({ Turtle }, { cell, agent: { count: 200 }, visitMode: "A" });
  session.step(2);
  seen.push(...session.main.turtles.flatMap(({ x, y }) => [x, y]));
  session.dispose();
  return seen;
}

for (const [name, sequel] of Object.entries(SEQUELS)) {
  test(`far from the edges, a move and then ${name} ends the same on a torus as in a box`, async () => {
    const inBox = await walk(false, sequel);
    assert.ok(new Set(inBox).size > 300);
    assert.deepEqual(await walk(true, sequel), inBox);
  });
}
