import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { load } from "formicary";
import { herd, STRICT, stateOf, withSessions } from "./herd.mjs";
import { LAST_TICK, live, schedule, seeded, stories, ticks } from "./stories.mjs";
import { constants } from "./traits.mjs";

const progressOf = (replies) => replies.findLast(({ op }) => op === "progress");

/** Each takes a session with its log scheduled, and gives one that is at the last tick. */
const WAYS = {
  "irregular frames"(session, { stops }) {
    for (const tick of [...stops.toSorted((one, other) => one - other), LAST_TICK]) {
      session.send({ op: "step", ticks: tick - session.tick });
    }
  },
  "an advance"(session, { stops }) {
    session.step(stops[0]);
    session.send({ op: "advance", target: LAST_TICK });
  },
  "an advance that is stopped and resumed"(session, { stops }) {
    session.step(Math.min(stops[0], LAST_TICK - 3));
    const advance = (asked) => progressOf(session.send({ op: "advance", ...asked })).standing;
    assert.equal(advance({ target: LAST_TICK, budget: 0 }), "outOfBudget");
    assert.equal(advance({ budget: 0 }), "outOfBudget");
    assert.equal(advance({}), "done");
  },
  async "saving and loading"(session, { stops, reload }) {
    let latest = session;
    for (const tick of stops.toSorted((one, other) => one - other)) {
      latest.step(tick - latest.tick);
      latest = await reload(latest);
    }
    latest.step(LAST_TICK - latest.tick);
    return latest;
  },
  async "seeking back and forth"(session, { stops, states, reload }) {
    // Checkpoints depend on timing, but a loaded session always has one.
    session.step(Math.min(...stops));
    const loaded = await reload(session);
    for (const tick of [LAST_TICK, ...stops, 0, LAST_TICK]) {
      loaded.seek(tick);
      assert.deepEqual(stateOf(loaded), states[tick]);
    }
    return loaded;
  },
  Replay(session) {
    session.step(LAST_TICK);
    session.replay();
  },
  "an untreated B"(session, { stops, states }) {
    session.step(stops[0]);
    session.fork();
    session.step(LAST_TICK - session.tick);
    assert.deepEqual(stateOf(session, "B"), states[LAST_TICK]);
    assert.deepEqual(session.history("B"), session.history("A"));
  },
};

test("every way through a JavaScript model's run gives one digest and one history", async () => {
  const before = constants();
  const someTicks = fc.array(ticks, { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(stories, someTicks, ({ options, seed, log }, stops) =>
    withSessions(async ({ begin, keep }) => {
      const model = herd(options);
      const stepped = await begin(model, seed);
      const states = [];
      live(stepped, log, (tick) => {
        if ([0, ...stops, LAST_TICK].includes(tick)) states[tick] = stateOf(stepped);
      });
      const reload = (session) => keep(load(session.save(), model, STRICT));
      for (const [name, way] of Object.entries(WAYS)) {
        const session = schedule(await begin(model, seed), log);
        const arrived = (await way(session, { stops, states, reload })) ?? session;
        assert.deepEqual({ [name]: stateOf(arrived) }, { [name]: states[LAST_TICK] });
        assert.deepEqual(arrived.history(), stepped.history(), name);
      }
      assert.equal(constants(), before);
    }),
  );
  await fc.assert(property, seeded(24));
});
