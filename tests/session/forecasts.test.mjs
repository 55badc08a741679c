import assert from "node:assert/strict";
import { test } from "node:test";
import { load, NLSimMain } from "formicary";
import { assertNear } from "../support/near.mjs";
import { herd, STRICT, withSessions } from "./herd.mjs";

class Main extends NLSimMain {
  position = 0;

  update() {
    this.position += this.params.drift + this.randomNormal();
  }
}

const WALK = {
  Main,
  Project: {
    name: "Walk",
    lifecycle: "aligned",
    cell: { cols: 1, rows: 1 },
    input: { drift: 0 },
    display: { position: (main) => main.position },
  },
};

const [TICKS, RUNS] = [16, 600];

test("the band of a random walk covers about 80% of fresh runs", (context) =>
  withSessions(async ({ begin }) => {
    const session = await begin(WALK, 1);
    const { bands } = await session.forecast({ ticks: TICKS, replicates: RUNS });
    const { p10, p90 } = bands.position;
    let covered = 0;
    for (let seed = 2; seed < 2 + RUNS; seed++) {
      session.send({ op: "reopen", seed });
      session.step(TICKS);
      const { position } = session.read();
      covered += Number(position >= p10 && position <= p90);
    }
    context.diagnostic(`covered ${covered} of ${RUNS}`);
    // The band and the fresh runs are each a sample, so their variances add.
    const standardError = Math.sqrt((2 * 0.8 * 0.2) / RUNS);
    assertNear(covered / RUNS, 0.8, 3 * standardError, "the share covered");
  }));

test("A and B share each replicate's chance, so a drift shows exactly", () =>
  withSessions(async ({ begin }) => {
    const session = await begin(WALK, 1);
    session.step(5);
    session.fork({ params: { drift: 0.5 } });
    const { runs, differences } = await session.forecast({ ticks: TICKS, replicates: 8 });
    assert.equal(new Set(runs.map(({ measures }) => measures.position)).size, 8);
    for (const bound of ["low", "mean", "high"]) {
      assertNear(differences.position[bound], 0.5 * TICKS, 1e-9, bound);
    }
  }));

for (const trait of ["references to the living and the dead", "functions assigned late"]) {
  test(`replicates shared between two sessions give the same forecast, with ${trait}`, () =>
    withSessions(async ({ begin, keep }) => {
      const model = herd({ traits: [trait] });
      const session = await begin(model, 1);
      session.step(12);
      const pool = [session, await keep(load(session.save(), model, STRICT))];
      const replicates = [3, 0, 2, 1].map(
        (index) => pool[index % 2].send({ op: "replicate", ticks: 9, index })[0].replicate,
      );
      const [{ forecast }] = session.send({ op: "summarise", from: 12, ticks: 9, replicates });
      assert.deepEqual(forecast, await session.forecast({ ticks: 9, replicates: 4 }));
    }));
}
