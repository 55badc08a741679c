// What the cellular models claim.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear } from "../support/near.mjs";
import { mean, modelNamed, run, start } from "./library.mjs";

/** The places, as "x,y", of the patches for which `holds` is true. */
const placesOf = (session, holds) =>
  session.main.patches.filter(holds).map(({ x, y }) => `${x},${y}`);

const paint = (session, x, y) => session.intervene({ kind: "paint", x: x + 0.5, y: y + 0.5 });

/** A session's live cells as a pattern file, which either language can export. */
const patternOf = (session) => session.send({ op: "export", format: "rle" }).at(-1).text;

const sameAsRust = {
  "a soup": {},
  "walls and HighLife": { wrap: false, rule: "B36/S23" },
  "a sparse soup full of isolated cells": { density: 0.04 },
  "a rule under which empty space is born": { density: 0.02, rule: "B013/S2" },
  "a world two cells wide": { cols: 2 },
};
for (const [what, own] of Object.entries(sameAsRust)) {
  test(`sparse Life equals the Rust life cell for cell, with ${what}`, async (t) => {
    const params = { cols: 31, rows: 24, ...own };
    const pair = [await run(t, "life", params), await start(t, "life", { params })];
    for (let tick = 0; tick < 80; tick++) {
      assert.equal(patternOf(pair[0]), patternOf(pair[1]), `at tick ${tick}`);
      for (const session of pair) {
        if (tick === 40) for (const y of [5, 6, 7, 15]) paint(session, 1, y);
        if (tick === 60) session.intervene({ kind: "set", name: "rule", value: "B34/S34" });
        session.step();
      }
    }
  });
}

test("an isolated cell dies, in Life as in the Rust life and in HexLife", async (t) => {
  for (const model of [await modelNamed("life"), "life", await modelNamed("hex-life")]) {
    const session = await start(t, model, { params: { density: 0 } });
    paint(session, 9, 9);
    assert.equal(session.read().live, 1);
    session.step();
    assert.equal(session.read().live, 0);
  }
});

test("a loaded glider moves one cell in four ticks, and only its surroundings step", async (t) => {
  const life = await modelNamed("life");
  const stepped = new Set();
  class Patch extends life.Patch {
    patchStep() {
      stepped.add(this);
      super.patchStep();
    }
  }
  const bytes = new TextEncoder().encode("x = 3, y = 3\nbo$2bo$3o!");
  const session = await start(t, { ...life, Patch }, { files: [{ name: "glider.rle", bytes }] });
  const before = session.main.patches.filter((patch) => patch.alive);
  session.step(4);
  const moved = before.map(({ x, y }) => `${x + 1},${y + 1}`);
  assert.equal(moved.length, 5);
  assert.deepEqual(
    placesOf(session, (patch) => patch.alive),
    moved,
  );
  assert.ok(stepped.size <= 6 * 6, `${stepped.size} cells stepped`);
});

test("Life refuses a rule that it cannot read", async (t) => {
  await assert.rejects(run(t, "life", { rule: "B9" }), /"B9" is not a rule such as B3\/S23/);
});

/** One generation on a honeycomb whose odd rows are shifted right, from every cell's count. */
function hexGeneration(alive, { cols, rows }, birth, survival) {
  const at = (x, y) => Number(alive[((y + rows) % rows) * cols + ((x + cols) % cols)]);
  return alive.map((isAlive, place) => {
    const [x, y] = [place % cols, Math.floor(place / cols)];
    const lean = y % 2 === 1 ? x + 1 : x - 1;
    const around =
      at(x - 1, y) + at(x + 1, y) + at(x, y - 1) + at(x, y + 1) + at(lean, y - 1) + at(lean, y + 1);
    return (isAlive ? survival : birth).includes(around);
  });
}

test("HexLife equals a sweep of every cell, also across a change of rule", async (t) => {
  const session = await run(t, "hex-life", { density: 0.08 });
  const cells = () => session.main.patches.map((patch) => patch.alive);
  let expected = cells();
  for (const [value, birth, survival] of [
    ["B2/S34", [2], [3, 4]],
    ["B24/S35", [2, 4], [3, 5]],
  ]) {
    session.intervene({ kind: "set", name: "rule", value });
    for (let tick = 0; tick < 20; tick++) {
      expected = hexGeneration(expected, session.main.extent, birth, survival);
      session.step();
    }
    assert.ok(expected.includes(true));
    assert.deepEqual(cells(), expected);
  }
});

/** EGOL3 on a small, empty world, with these cells painted live. */
async function egol3With(t, rule, cells) {
  const model = await modelNamed("egol3");
  const Project = { ...model.Project, cell: { ...model.Project.cell, cols: 16, rows: 16 } };
  const session = await start(t, { ...model, Project }, { params: { rule, density: 0 } });
  for (const [x, y, level] of cells) session.main.patchAt(x, y).color = level;
  return session;
}

test("EGOL3's Brian's Brain carries its known ship at one cell a tick", async (t) => {
  const session = await egol3With(t, "Brian's Brain", [
    [3, 5, 1],
    [3, 6, 1],
    [2, 5, 2],
    [2, 6, 2],
  ]);
  session.step(7);
  assert.deepEqual(
    placesOf(session, (patch) => patch.level.value === 1),
    ["10,5", "10,6"],
  );
  assert.deepEqual(
    placesOf(session, (patch) => patch.color === 2),
    ["9,5", "9,6"],
  );
  assert.deepEqual(session.read(), { live: 2, fading: 2 });
});

test("EGOL3's lone cell fades through its rule's levels, and a swap acts at once", async (t) => {
  const lifetimes = { Spirals: 4, "Star Wars": 3, "Brian's Brain": 2, Lava: 7, Conway: 1 };
  for (const [value, lifetime] of Object.entries(lifetimes)) {
    const session = await egol3With(t, value === "Lava" ? "Conway" : "Lava", [[8, 8, 1]]);
    session.intervene({ kind: "set", name: "rule", value });
    for (let level = 1; level <= lifetime; level++) {
      assert.equal(session.main.patchAt(8, 8).level.value, level, value);
      session.step();
    }
    assert.deepEqual(session.read(), { live: 0, fading: 0 }, value);
  }
});

test("Diffuse conserves heat, but for a fixed share lost to cooling", async (t) => {
  const [embers, output] = [5, 10];
  for (const cooling of [0, 0.05]) {
    const session = await run(t, "diffuse", { cols: 30, rows: 20, embers, output, cooling });
    let expected = embers * output;
    for (let tick = 0; tick < 50; tick++) {
      assertNear(session.read().heat, expected, 1e-9);
      expected = (expected + embers * output) * (1 - cooling);
      session.step();
    }
  }
});

const SIDE = 64;

test("a fire burns exactly the trees that are joined to the left edge", async (t) => {
  const session = await run(t, "forest-fire", { cols: SIDE, rows: SIDE, density: 0.6 });
  const trees = new Set(placesOf(session, (patch) => patch.color !== 0));
  const joined = new Set([...trees].filter((place) => place.startsWith("0,")));
  for (const place of joined) {
    const [x, y] = place.split(",").map(Number);
    const beside = [`${x - 1},${y}`, `${x + 1},${y}`, `${x},${y - 1}`, `${x},${y + 1}`];
    for (const other of beside) if (trees.has(other)) joined.add(other);
  }
  session.step(SIDE * SIDE);
  assert.ok(session.stopped);
  assert.deepEqual(new Set(placesOf(session, (patch) => patch.color > 1)), joined);
  assertNear(session.read().burnt, (100 * joined.size) / trees.size, 1e-9);
});

/** The density at which one seed's fire first crosses. A higher density only adds trees. */
async function criticalDensity(t, seed, diagonal) {
  let [low, high] = [0.3, 0.7];
  for (let halving = 0; halving < 7; halving++) {
    const density = (low + high) / 2;
    const params = { cols: SIDE, rows: SIDE, density, diagonal };
    const session = await run(t, "forest-fire", params, seed);
    session.step(SIDE * SIDE);
    if (session.read().reach === 100) high = density;
    else low = density;
  }
  return (low + high) / 2;
}

// Site percolation on the square lattice. One forest of this size is off by about 0.022, so the
// tolerance is three standard errors.
for (const [diagonal, threshold] of [
  [false, 0.5927],
  [true, 0.4073],
]) {
  test(`fire percolates near density ${threshold}`, async (t) => {
    const found = [];
    for (let seed = 1; seed <= 20; seed++) found.push(await criticalDensity(t, seed, diagonal));
    t.diagnostic(`threshold ${mean(found).toFixed(4)}`);
    assertNear(mean(found), threshold, 0.015, "the threshold");
  });
}
