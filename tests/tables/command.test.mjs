import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "formicary";
import { Folder } from "../cli/support.mjs";
import * as pond from "./pond.js";

const RAIN = "day,rain\n0,2\n1,5\n";

function pondFolder(t) {
  const folder = new Folder(t, []);
  folder.copy("tests/tables/pond.js");
  folder.write("rain.csv", RAIN);
  return folder;
}

function rowsOf(csv) {
  const cellsOf = (line) =>
    [...line.matchAll(/("[^"]*"|[^,]*)(,|$)/g)].map(([, cell]) => cell.replace(/^"'?|"$/g, ""));
  const [names, ...rows] = csv.trimEnd().split("\n").map(cellsOf);
  return rows.map((row) =>
    Object.fromEntries(names.slice(0, -1).map((name, at) => [name, row[at]])),
  );
}

const columnOf = (rows, name) => rows.map((row) => row[name]);
const texts = (cells) => cells.map((cell) => String(cell ?? ""));

test("run writes individuals at every Nth tick and the last, and each event once", async (t) => {
  const folder = pondFolder(t);
  const { measures } = await folder.json(
    "run pond.js --seed 1 --ticks 7 --drive rain.csv --at 3:net --every 3 --save s.formicary " +
      "--table turtles=t.csv --table deaths=d.csv --table links=l.csv",
  );
  assert.equal(measures.water, 4 * 2 + 3 * 5);
  const [turtles, deaths] = ["t.csv", "d.csv"].map((name) => rowsOf(folder.read(name)));
  assert.match(folder.read("t.csv"), /^tick,id,kind,x,y,theta,/);
  assert.equal(folder.read("l.csv"), "tick,from,to,weight,directed\n");
  assert.deepEqual([...new Set(columnOf(turtles, "tick"))], ["0", "3", "6", "7"]);

  const session = await open(pond, { seed: 1 });
  t.after(() => session.dispose());
  session.intervene({ kind: "net", tick: 3 });
  for (const tick of [0, 3, 6, 7]) {
    session.seek(tick);
    const rows = turtles.filter((row) => row.tick === String(tick));
    const { id, hunger = id.map(() => null), ...others } = session.table("turtles");
    for (const [name, cells] of Object.entries({ id, hunger, ...others })) {
      assert.deepEqual(columnOf(rows, name), texts(cells), `${name} at ${tick}`);
    }
  }
  assert.deepEqual(columnOf(deaths, "frog"), texts(session.table("deaths").frog));
  assert.ok(folder.read("d.csv").includes(`"'=net, by hand"`));
  const { out } = await folder.run("run s.formicary --model pond.js --ticks 0 --table deaths=-");
  assert.equal(out, folder.read("d.csv"));
  assert.deepEqual(folder.list(/^\./), []);
});

test("a table longer than a page is whole, and a mistake is refused before the run", async (t) => {
  const folder = pondFolder(t);
  await folder.run("run pond.js --set frogs=20000 --ticks 0 --table turtles=t.csv");
  const ids = columnOf(rowsOf(folder.read("t.csv")), "id");
  assert.deepEqual(ids, texts([...Array(20000).keys()]));
  for (const [options, cause] of [
    ["--table death=x.csv", /did you mean "deaths"/],
    ["--table x.csv", /NAME=FILE/],
    ["--drive rain.csv --table turtles=rain.csv", /already uses it/],
  ]) {
    assert.match((await folder.run(`run pond.js ${options}`, 2)).err, cause);
  }
  assert.equal(folder.has("x.csv"), false);
});

test("a sweep's rows carry its runs' columns, and are those of the runs themselves", async (t) => {
  const folder = pondFolder(t);
  const sweep =
    "sweep pond.js --vary frogs=0,9 --treatment cull=1:net --drive rain.csv --ticks 5 --every 4";
  const tables = "--table turtles=t.csv --table deaths=d.csv --table patches=p.csv";
  await folder.run(`${sweep} ${tables} --jobs 2 --out runs.csv`);
  const lead = "frogs,treatment,replicate,seed,tick";
  assert.ok(folder.read("p.csv").startsWith(`${lead},x,y,color,patches.seed\n`));
  assert.ok(folder.read("d.csv").startsWith(`${lead},frog,age,cause\n`));
  const runs = rowsOf(folder.read("runs.csv")).filter(({ tick }) => tick !== "");
  assert.equal(rowsOf(folder.read("p.csv")).length, 6 * runs.length, "a failed run has no rows");
  assert.equal(runs.at(-1).water, "13");

  const session = await open(pond, { seed: Number(runs.at(-1).seed), params: { frogs: 9 } });
  t.after(() => session.dispose());
  session.intervene({ kind: "net", tick: 1 });
  session.step(5);
  const culled = (name) => rowsOf(folder.read(name)).filter((row) => row.treatment === "cull");
  const last = culled("t.csv").filter(({ tick }) => tick === "5");
  for (const [rows, table] of [
    [last, session.table("turtles")],
    [culled("d.csv"), session.table("deaths")],
  ]) {
    for (const name in table) assert.deepEqual(columnOf(rows, name), texts(table[name]), name);
  }

  // The plan names both, and its finished runs are made again for their table.
  const { out } = await folder.run(`${sweep} --table turtles=again.csv --dry-run`);
  const { drive, tables: planned } = JSON.parse(out);
  assert.deepEqual([drive, planned], ["rain.csv", { turtles: "again.csv" }]);
  folder.write("plan.json", out);
  const { err } = await folder.run("experiment plan.json --jobs 1 --out runs.csv");
  assert.match(err, /Making 3 runs again/);
  assert.equal(folder.read("again.csv"), folder.read("t.csv"));
  assert.deepEqual(folder.list(/formicary-tables/), []);
});

test("merge joins the shards' tables, whose columns may come in other orders", async (t) => {
  const folder = pondFolder(t);
  const sweep = "sweep pond.js --vary frogs=0,4,9 --treatment cull=1:net --ticks 5 --every 4";
  const tables = "--table turtles=t.csv --table deaths=d.csv";
  folder.write("plan.json", (await folder.run(`${sweep} --seed 1 ${tables} --dry-run`)).out);
  await folder.run("experiment plan.json --jobs 1 --out runs.csv");
  for (const shard of [1, 2]) {
    await folder.run(`experiment plan.json --jobs 1 --shard ${shard}/2 --out part-${shard}.csv`);
  }
  assert.notEqual(...[1, 2].map((shard) => folder.read(`part-${shard}.t.csv`).split("\n")[0]));
  const merge = "merge part-*.csv --out all.csv";
  await folder.run(`${merge} --table turtles=all-t.csv --table deaths=all-d.csv`);
  assert.equal(folder.read("all-t.csv"), folder.read("t.csv"));
  assert.equal(folder.read("all-d.csv"), folder.read("d.csv"));
  assert.equal(folder.read("all.manifest.json"), folder.read("runs.manifest.json"));

  folder.write("part-2.d.csv", folder.read("part-1.d.csv"));
  assert.match(
    (await folder.run(`${merge} --table deaths=x.csv`, 2)).err,
    /part-2\.d\.csv.*changed/,
  );
  assert.match((await folder.run(merge)).err, /also have the table turtles/);
});

test("an interrupted sweep goes on with its tables", async (t) => {
  const folder = new Folder(t);
  const sweep = "sweep drift.js --vary pull=0,0.5,1 --ticks 3 --jobs 1";
  const { child, ended } = await folder.stall(`${sweep} --table patches=p.csv`, "runs");
  child.kill("SIGKILL");
  await ended;
  const { err } = await folder.run(`${sweep} --table patches=p.csv --out runs.csv`);
  assert.doesNotMatch(err, /again/);
  const pulls = columnOf(rowsOf(folder.read("p.csv")), "pull");
  assert.deepEqual(
    pulls,
    ["0", "0.5", "1"].flatMap((pull) => Array(pulls.length / 3).fill(pull)),
  );
});

test("a sweep's fingerprint covers its drive, whose parameters cannot be varied", async (t) => {
  const folder = pondFolder(t);
  const sweep = "sweep pond.js --drive rain.csv --ticks 5 --jobs 1 --out runs.csv";
  assert.match((await folder.run(`${sweep} --vary rain=1,2`, 2)).err, /rain\.csv sets it/);
  await folder.run(sweep);
  folder.write("rain.csv", "day,rain\n1,6\n");
  const { err } = await folder.run("experiment runs.manifest.json --out again.csv");
  assert.match(err, /is not the one that/);
  assert.equal(rowsOf(folder.read("again.csv"))[0].water, "14");
});

test("a table's cells are quoted and guarded as the engine's own exports are", async (t) => {
  const names = ["a,b", "a;b", "a\tb", 'a"b', "a\nb", "=1", " +1", "-1", "@a", "\ta", "é"];
  const folder = new Folder(t, []);
  folder.write(
    "names.js",
    `const names = ${JSON.stringify(names)};
    export const Project = {
      cell: { cols: 1, rows: 1 },
      display: Object.fromEntries(names.map((name) => [name, () => 7])),
      tables: { names },
    };`,
  );
  await folder.run("run names.js --ticks 1 --csv history.csv --table names=table.csv");
  const header = (file) => /"a,b".*é/s.exec(folder.read(file))[0];
  assert.equal(header("table.csv"), header("history.csv"));
});

test("a measure named tick does not replace the tick in a session's history", async () => {
  const session = await open({
    Project: { cell: { cols: 1, rows: 1 }, display: { tick: () => 7 } },
  });
  session.step(1);
  assert.deepEqual(session.history().at(-1), { tick: 1, "measure.tick": 7 });
});
