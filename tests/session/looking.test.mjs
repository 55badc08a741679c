import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { openingMessages, SimDispatcher, throwIfError } from "formicary";
import { herd, stateOf, withSessions } from "./herd.mjs";
import { live, seeded, stories, ticks } from "./stories.mjs";

/** A session whose statuses carry all that a page would draw. */
async function drawnSession(model, seed) {
  const dispatcher = await SimDispatcher.create(model);
  const send = (message) => throwIfError(dispatcher.send(message));
  openingMessages(dispatcher.model, { seed }).forEach(send);
  return {
    send,
    step: () => send({ op: "step", quiet: true }),
    intervene: (intervention) => send({ op: "intervene", intervention }),
    dispose: () => dispatcher.dispose(),
    get tick() {
      return dispatcher.tick;
    },
  };
}

const POINT = { kind: "point", x: 2, y: 2, reach: 9 };
const ENERGY = { owner: "turtles", name: "energy" };

const LOOKS = {
  render({ send }) {
    send({ op: "watch", chart: ["score"], inspect: ["A", POINT], histogram: ENERGY });
    const [status] = send({ op: "status" });
    assert.ok(status.agents.id.length > 0);
  },
  inspect({ send }) {
    for (const target of [POINT, { kind: "patch", x: 1, y: 1 }]) send({ op: "inspect", target });
    for (const op of ["read", "history", "describe", "log"]) send({ op });
  },
  export({ send }) {
    for (const format of ["csv", "asc", "rle"]) send({ op: "export", format });
    send({ op: "save" });
  },
  forecast({ send }) {
    send({ op: "forecast", ticks: 6, replicates: 2 });
  },
  // In-thread an advance cannot be cancelled midway, but a failure discards its copy likewise.
  "discarded advance"({ send, tick }, { meter }) {
    meter.fails = (reached) => reached === tick + 4;
    assert.throws(() => send({ op: "advance", target: tick + 9 }), /the meter says so/);
    meter.fails = () => false;
  },
};

test("looking at a JavaScript model changes neither its digest nor its future", async () => {
  const looks = fc.array(fc.tuple(ticks, fc.constantFrom(...Object.keys(LOOKS))), { minLength: 4 });
  const property = fc.asyncProperty(stories, looks, ({ options, seed, log }, glances) =>
    withSessions(async ({ begin, keep }) => {
      const model = herd(options);
      const unseen = await begin(model, seed);
      live(unseen, log);

      const seen = await keep(drawnSession(model, seed));
      live(seen, log, (tick) => {
        for (const [, name] of glances.filter(([when]) => when === tick)) {
          const before = stateOf(seen);
          LOOKS[name](seen, model);
          assert.deepEqual({ [name]: stateOf(seen) }, { [name]: before });
        }
      });
      assert.deepEqual(stateOf(seen), stateOf(unseen));
      assert.deepEqual(seen.send({ op: "history" }), unseen.send({ op: "history" }));
    }),
  );
  await fc.assert(property, seeded(20));
});
