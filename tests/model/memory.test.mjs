import assert from "node:assert/strict";
import { test } from "node:test";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { NLTurtle, open } from "formicary";
import * as grazers from "./grazers.mjs";
import { start } from "./support.mjs";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

/** The engine's memory counts as external. */
function bytesInUse() {
  collectGarbage();
  collectGarbage();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

async function assertFlat(warmUp, work) {
  await warmUp();
  const before = bytesInUse();
  await work();
  const growth = bytesInUse() - before;
  assert.ok(growth < 2e6, `memory grew by ${growth} bytes`);
}

for (const [name, model] of Object.entries({ JavaScript: grazers, Rust: "agents" })) {
  test(`memory stays flat over 1,000 sessions of a ${name} model`, async () => {
    const cycle = async (sessions) => {
      for (let seed = 0; seed < sessions; seed++) {
        const session = await open(model, { seed });
        session.step();
        session.dispose();
      }
    };
    await assertFlat(
      () => cycle(50),
      () => cycle(1000),
    );
  });
}

test("memory stays flat over half a million births and deaths", async () => {
  class Mayfly extends NLTurtle {
    init() {
      this.color = `hsl(${this.id / 100} 50% 50%)`;
      this.sizeUpdater = () => this.main.params.size;
      this.main.onParam("size", () => this.die());
    }
    turtleStep() {
      this.main.createTurtleFromParent(this);
      this.die();
    }
  }
  // Checkpoints grow up to a budget of their own, which would hide a leak.
  const project = { copy: "replay", input: { size: 1 }, agent: { count: 500 } };
  const session = await start({ Turtle: Mayfly }, project);
  await assertFlat(
    () => session.step(100),
    () => session.step(1000),
  );
  assert.equal(session.main.turtles.at(-1).id, 500 * 1101 - 1);
});
