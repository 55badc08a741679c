import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { builtInModels, open } from "formicary";

const file = new URL("../../crates/engine/tests/digests.txt", import.meta.url);
const listed = readFileSync(file, "utf8")
  .trim()
  .split("\n")
  .map((line) => line.split(" "));

test("every built-in model has a listed digest", () => {
  assert.deepEqual([...new Set(listed.map(([name]) => name))], builtInModels());
});

for (const [name, ticks, digest] of listed) {
  test(`${name} has its native digest after ${ticks} ticks, however they are batched`, async () => {
    const session = await open(name, { seed: 1 });
    session.step(Number(ticks));
    assert.equal(session.digest(), digest);
    session.reset();
    for (let batch = 1; session.tick < ticks; batch += 3) {
      session.step(Math.min(batch, ticks - session.tick));
    }
    assert.equal(session.digest(), digest);
    session.dispose();
  });
}
