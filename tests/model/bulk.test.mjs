// The engine's shortcuts give what a model's own loops would.

import assert from "node:assert/strict";
import { test } from "node:test";
import { NLPatch } from "formicary";
import { start } from "./support.mjs";

class Patch extends NLPatch {
  static stores = { height: 0, lit: false };

  setup() {
    this.height = this.main.randomInt(1000);
    this.lit = this.main.chance(0.4);
  }
}

const total = (patches, store) => patches.reduce((sum, own) => sum + Number(own[store]), 0);

for (const topology of ["cartesian", "hex"]) {
  for (const wrap of [true, false]) {
    const name = `${wrap ? "wrapping" : "bounded"} ${topology}`;
    const open = () =>
      start({ Patch }, { cell: { cols: 40, rows: 8, topology, wrap }, agent: { count: 200 } });

    test(`sumWithin in a ${name} world adds up the rings`, async () => {
      for (const patch of (await open()).main.patches) {
        const block = [patch, ...patch.ring(1), ...patch.ring(2)];
        for (const store of ["height", "lit"]) {
          assert.equal(patch.sumWithin(store, 2), total(block, store));
        }
      }
    });

    test(`setNextByRing in a ${name} world writes next values only`, async () => {
      const { main } = await open();
      const rule = (isLit, count) => (isLit ? count % 3 === 0 : count === 2 || count === 8);
      const expected = main.patches.map((own) => rule(own.lit, total(own.ring(), "lit")));
      const before = main.patches.map((own) => own.lit);
      main.setNextByRing("lit", rule);
      assert.deepEqual(
        main.patches.map((own) => own.nextLit),
        expected,
      );
      assert.deepEqual(
        main.patches.map((own) => own.lit),
        before,
      );
    });

    test(`sense in a ${name} world reads the patches ahead`, async () => {
      for (const turtle of (await open()).main.turtles) {
        const ahead = [-0.7, 0, 0.7].map((turn) => turtle.patchAhead(1.5, turn)?.height);
        const sensed = turtle.sense("height", 1.5, 0.7);
        assert.deepEqual(
          sensed,
          ahead.map((height, side) => height ?? sensed[side]),
        );
        assert.ok(sensed.every(Number.isInteger));
      }
    });
  }
}

test("each names what is wrong with its arguments", async () => {
  const { main } = await start({ Patch }, { agent: { count: 1 } });
  assert.throws(() => main.setNextByRing("height", () => true), /holds numbers, not flags/);
  assert.throws(() => main.patches[0].sumWithin("hieght", 1), /"height"/);
  assert.throws(() => main.patches[0].sumWithin("height", 1.5), /1.5 steps/);
  assert.throws(() => main.turtles[0].sense("lit"), /holds flags, not numbers/);
  assert.throws(() => main.turtles[0].sense("height", Number.NaN), /finite distance/);
});
