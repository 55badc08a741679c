// Next values that are written row after row are marked as pending only when the hook ends.

import assert from "node:assert/strict";
import { test } from "node:test";
import { NLPatch } from "formicary";
import { start } from "./support.mjs";

const cell = { cols: 10, rows: 10 };
const heats = ({ main }) => main.patches.map(({ heat }) => heat);
const each = (heatOf) => Array.from({ length: 100 }, (_, row) => heatOf(row));

/** A world whose patches each call `rule(patch, row)` in a tick. */
function ruledBy(rule) {
  class Patch extends NLPatch {
    static stores = { heat: 0 };
    static resetList = ["heat"];

    act() {
      rule(this, this.y * cell.cols + this.x);
    }
  }
  return start({ Patch }, { phases: ["act"], cell });
}

async function afterTick(rule) {
  const session = await ruledBy(rule);
  session.step();
  return heats(session);
}

test("a run of any length is committed, and the rows past it keep immediate writes", async () => {
  for (const length of [1, 2, 31, 32, 33, 64, 99, 100]) {
    const got = await afterTick((patch, row) => {
      if (row < length || row === 70) patch.nextHeat = 1;
      patch.heat = 2;
    });
    assert.deepEqual(
      got,
      each((row) => (row < length || row === 70 ? 1 : 2)),
    );
  }
});

test("the writes of a run can be read and written again", async () => {
  const got = await afterTick((patch, row) => {
    const before = patch.main.patches[row - 1];
    patch.nextHeat = (before?.nextHeat ?? 0) + 1;
    if (before) before.nextHeat *= 2;
  });
  assert.deepEqual(
    got,
    each((row) => (row < 99 ? 2 * (row + 1) : 100)),
  );
});

test("a reset drops a write of the run", async () => {
  const got = await afterTick((patch, row) => {
    patch.nextHeat = 1;
    if (row === 50) patch.main.patches[40].reset();
  });
  assert.deepEqual(
    got,
    each((row) => (row === 40 ? 0 : 1)),
  );
});

test("a run survives a look at another world with the same Store", async () => {
  const other = await ruledBy(() => {});
  const [far] = other.main.patches;
  far.heat = 5;
  const got = await afterTick((patch, row) => {
    patch.nextHeat = row === 50 ? far.nextHeat : 1;
  });
  assert.deepEqual(
    got,
    each((row) => (row === 50 ? 5 : 1)),
  );
  other.step();
  assert.equal(other.main.sum("heat"), 5);
});

test("next values that are written between ticks are pending at once", async () => {
  const session = await ruledBy(() => {});
  const digests = new Set();
  for (const patch of session.main.patches.slice(0, 3)) {
    patch.nextHeat = 1;
    digests.add(session.digest());
  }
  assert.equal(digests.size, 3);
});
