// What the models of moving things claim.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear } from "../support/near.mjs";
import { mean, modelNamed, run, slope, start, sum } from "./library.mjs";

for (const name of ["agents", "antz", "diffuse", "life"]) {
  test(`${name} has its Rust twin's controls, and gives the same run`, async (t) => {
    const [own, twin] = [await run(t, name), await start(t, name)];
    const controls = ({ declaration: { inputs, measures, tools, legend } }) => ({
      inputs: inputs.map(({ name, label, value, unit, step, integer }) => ({
        name,
        label,
        value,
        unit,
        step: step ?? (integer ? 1 : null),
      })),
      tools: tools.map(({ kind, label, pointer }) => ({ kind, label, pointer })),
      measures,
      legend,
    });
    assert.deepEqual(controls(own), controls(twin));
    for (const { kind } of own.declaration.tools) {
      for (const session of [own, twin]) {
        session.step(40);
        session.intervene({ kind, x: 70.5, y: 50.5 });
        session.step(5);
      }
      for (const [measure, value] of Object.entries(twin.read())) {
        assertNear(own.read()[measure], value, 1e-9 * value, `${measure} after ${kind}`);
      }
    }
  });
}

test("the walkers' mean squared displacement is linear in time", async (t) => {
  const [speed, turn] = [0.5, 1.5];
  const session = await run(t, "agents", { count: 4000, speed, turn, cols: 200, rows: 200 });
  session.step(200);
  // Kareiva and Shigesada's formula for a correlated walk, whose turns have the mean cosine c.
  const c = Math.sin(turn) / turn;
  const rate = (speed ** 2 * (1 + c)) / (1 - c);
  const expected = (ticks) => rate * ticks - (2 * speed ** 2 * c * (1 - c ** ticks)) / (1 - c) ** 2;
  const history = session.history();
  // Squared distances are about exponential, so their mean is off by 1/√4000 = 1.6%.
  for (const tick of [1, 25, 50, 100, 200]) {
    assertNear(history[tick].msd / expected(tick), 1, 0.05, `the ratio at tick ${tick}`);
  }
  const fitted = slope(history.slice(20).map(({ tick, msd }) => [tick, msd]));
  t.diagnostic(`slope ${fitted.toFixed(3)}, expected ${rate.toFixed(3)}`);
  assertNear(fitted / rate, 1, 0.05, "the ratio of slopes");
});

test("Antz loses no food, and scent brings home more than scouting alone", async (t) => {
  const session = await run(t, "antz");
  const kindAt = (x, y) => session.main.patchAt(x, y).constructor.name;
  assert.deepEqual([kindAt(60, 45), kindAt(86, 35), kindAt(0, 0)], ["Nest", "Pile", "Ground"]);
  session.fork({ params: { scouts: 1 } });
  session.step(400);
  const totals = session.history().map((row) => row.food + row.carrying + row.delivered);
  assert.equal(new Set(totals).size, 1);
  assert.ok(session.read("A").delivered > 1.5 * session.read("B").delivered);
});

/** The radius of gyration of some cells. */
function gyration(cells) {
  const [x, y] = [mean(cells.map((cell) => cell.x)), mean(cells.map((cell) => cell.y))];
  return Math.sqrt(mean(cells.map((cell) => (cell.x - x) ** 2 + (cell.y - y) ** 2)));
}

test("Dla's fractal dimension is 1.71 ± 0.1", async (t) => {
  const dla = await modelNamed("dla");
  const dimensions = [];
  for (const seed of [1, 2, 3]) {
    const cluster = [];
    class Main extends dla.Main {
      attach(patch) {
        cluster.push(patch);
        super.attach(patch);
      }
    }
    const session = await start(t, { ...dla, Main }, { seed });
    session.step(10_000);
    assert.ok(session.stopped);
    assert.equal(new Set(cluster).size, session.read().count);
    const masses = [100, 200, 400, 800, 1600, cluster.length];
    const point = (mass) => [Math.log(gyration(cluster.slice(0, mass))), Math.log(mass)];
    dimensions.push(slope(masses.map(point)));
    assertNear(session.read().dimension, dimensions.at(-1), 0.1, "the dimension on its chart");
  }
  t.diagnostic(`dimensions ${dimensions.map((own) => own.toFixed(3))}`);
  assertNear(mean(dimensions), 1.71, 0.1, "the dimension");
});

test("birds that align fly as one, and birds that do not, or are too noisy, do not", async (t) => {
  const orderWith = async (params) => {
    const session = await run(t, "flocking", { birds: 120, vision: 10, ...params });
    session.step(900);
    const { turtles } = session.main;
    const [x, y] = [Math.cos, Math.sin].map((part) =>
      mean(turtles.map(({ theta }) => part(theta))),
    );
    assertNear(session.read().order, Math.hypot(x, y), 1e-9);
    const settled = session.history().slice(-100);
    return mean(settled.map(({ order }) => order));
  };
  assert.ok((await orderWith({})) > 0.9);
  // Independent headings would give about 1/√120 = 0.09.
  assert.ok((await orderWith({ alignment: 0 })) < 0.3);
  assert.ok((await orderWith({ noise: 1.5 })) < 0.3);
});

test("Ani2's updaters change all four looks, and every dancer comes home", async (t) => {
  for (const petals of [2, 3, 4, 5, 6]) {
    const session = await run(t, "ani2", { petals });
    const [dancer] = session.main.turtles;
    const { x, y, ...before } = looksOf(dancer);
    session.step(70);
    for (const [look, value] of Object.entries(before)) assert.notEqual(dancer[look], value, look);
    assert.ok(session.read().spread > 10);
    session.step(170);
    for (const each of session.main.turtles) {
      assertNear(Math.hypot(each.x - x, each.y - y), 0, 1e-9);
    }
  }
});

function looksOf({ x, y, theta, color, size, shape }) {
  return { x, y, theta, color, size, shape };
}

test("each pursuer of a circling leader settles on the circle that geometry gives", async (t) => {
  const gap = 5;
  const session = await run(t, "follower", { route: "Circle", gap, count: 12 });
  session.step(1500);
  // A pursuer's step is a chord, which extended by the gap meets the circle in front. By the power
  // of a point, ahead² = radius² + gap × (gap + chord).
  const chordPerRadius = 2 * Math.sin(1 / 80);
  let radius = 36;
  for (const { x, y } of session.main.turtles) {
    assertNear(Math.hypot(x - 60, y - 45), radius, 1e-6);
    const half = (gap * chordPerRadius) / 2;
    radius = Math.sqrt(half ** 2 + radius ** 2 - gap ** 2) - half;
  }
});

test("Follower's legacy Reset rebuilds the chain from the new turtles", async (t) => {
  const session = await run(t, "follower", { count: 10 });
  session.intervene({ kind: "lead", x: 5, y: 5 });
  session.step(80);
  assertNear(session.main.turtles[0].distance({ x: 5, y: 5 }), 0, 1e-9);
  session.reset();
  const { turtles, goal } = session.main;
  assert.ok(turtles.every((turtle, place) => turtle.ahead === turtles[place - 1]));
  assert.equal(sum(turtles.map((turtle) => turtle.linked().length)), 2 * 9);
  assert.deepEqual(goal, { x: 60, y: 45 });
});
