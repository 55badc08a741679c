// NetLogo models through the package. crates/netlogo/tests/model has the rules in detail.

import assert from "node:assert/strict";
import { test } from "node:test";
import { load, open } from "formicary";
import { netlogo } from "formicary/netlogo";
import { modelFile } from "./model-file.mjs";
import { afterHeader, PINNED, SAMPLES, sample } from "./samples.mjs";

function compile(name, options = {}) {
  const { text, files } = SAMPLES[name];
  return netlogo(text, { files, onPrint() {}, ...options });
}

async function run(t, model, options, ticks) {
  const session = await open(model, { onWarning: assert.fail, ...options });
  t.after(() => session.dispose());
  session.step(ticks);
  return session;
}

test("the voles have NetLogo's numbers and its exported world", async (t) => {
  const model = await compile("voles", { reports: ["count voles"] });
  const session = await run(t, model, { seed: 1 }, 40);
  assert.deepEqual(session.read(), { ticks: 40, "count voles": 80 });
  assert.equal(session.report("sum [ seed ] of patches"), 769.3272619538477);
  assert.equal(session.report("random 1000000"), 572170);
  assert.ok(afterHeader(session.exportWorld()) === afterHeader(sample("voles-world.csv")));

  const richer = await run(t, model, { seed: 1, params: { regrowth: 0.1 } }, 40);
  assert.deepEqual(richer.report("list count voles random 1000000"), [193, 273213]);
  assert.deepEqual(richer.report('[ "a" [ true nobody ] ]'), ["a", [true, null]]);
});

for (const { name, ticks, digest } of PINNED) {
  test(`${name} has its native digest, also after a seek, a fork and a save`, async (t) => {
    const model = await compile(name);
    const session = await run(t, model, { seed: 1 }, ticks);
    assert.equal(session.digest(), digest);
    session.seek(15);
    session.fork();
    const { runs } = await session.forecast({ ticks: 3, replicates: 2 });
    for (const own of runs) assert.deepEqual(own.measuresB, own.measures);
    const saved = session.save();
    for (const given of [model, await netlogo(SAMPLES[name].text, onlyCode(name))]) {
      const again = await load(saved, given, { onWarning: assert.fail });
      again.step(ticks - 15);
      assert.deepEqual([again.digest("A"), again.digest("B")], [digest, digest]);
      again.replay();
      assert.equal(again.digest(), digest);
      again.dispose();
    }
  });
}

/** Options under another name, and without the data, which a saved session holds. */
function onlyCode(name) {
  const included = Object.entries(SAMPLES[name].files).filter(([path]) => path.endsWith(".nls"));
  return { name: "other.nlogo", files: new Map(included), onPrint() {} };
}

test("a command draws from the model's generator, and its output is captured", async (t) => {
  let printed = "";
  const onPrint = (text) => {
    printed += text;
  };
  const session = await run(t, await compile("marsh", { onPrint }), { seed: 3 }, 10);
  session.intervene({ kind: "command", code: "ask n-of 3 frogs [ die ] type 1" });
  session.step(20);
  assert.deepEqual(session.report("list count frogs random 1000000"), [35, 293248]);
  assert.equal(printed, "Herons: 5\n1");
  const [{ name, bytes }] = session.writtenFiles();
  assert.equal(name, "out/frogs.txt");
  assert.match(new TextDecoder().decode(bytes), /^28\n(\d+\n){28}35\n$/);
});

test("a seed is shown as random-seed takes it", async (t) => {
  const model = await compile("voles");
  for (const seed of [-5, 2 ** 32 - 5, 2 ** 50 + 7]) {
    const session = await run(t, model, { seed }, 0);
    assert.equal(session.seed, seed < 2 ** 32 ? -5 : session.seed | 0);
    const byHand = await compile("voles", { setup: `random-seed ${session.seed} setup` });
    assert.equal((await run(t, byHand, { seed: 0 }, 0)).exportWorld(), session.exportWorld());
  }
});

test("a model's files are part of a run's identity, and a change to one is told", async (t) => {
  const files = Object.entries({ ...SAMPLES.marsh.files, "data/herons.txt": "6" });
  const other = await compile("marsh", { files: files.map(([name, bytes]) => ({ name, bytes })) });
  const session = await run(t, await compile("marsh"), { seed: 1 }, 0);
  assert.notEqual(session.identity().start, (await run(t, other, { seed: 1 }, 0)).identity().start);
  const warnings = [];
  (await load(session.save(), other, { onWarning: (text) => warnings.push(text) })).dispose();
  assert.match(warnings.join(), /has changed since: data\/herons\.txt\.$/);
});

test("a saved session opens without its model, with its own go code", async (t) => {
  const session = await run(t, await compile("voles", { go: "go go" }), { seed: 1 }, 5);
  const again = await load(session.save());
  again.step(15);
  assert.equal(again.report("count voles"), 80);
  again.dispose();
});

test("mistakes are refused with their cause", async (t) => {
  const { text } = SAMPLES.voles;
  await assert.rejects(netlogo(text.replace("forward 1", "forwrd 1"), { name: "v.nlogo" }), {
    name: "FormicaryError",
    line: 18,
    message: /^v\.nlogo, line 18, column 5: .*forward/,
  });
  await assert.rejects(netlogo(SAMPLES.marsh.text), /no file herons\.nls/);
  await assert.rejects(netlogo(text, { report: [] }), /unknown option "report"/);
  await assert.rejects(netlogo(text, { netlogo: 5 }), /must be 6 or 7/);
  await assert.rejects(netlogo(Buffer.from(text)), /as a string/);
  const session = await run(t, await netlogo(text), { seed: 1 }, 0);
  assert.throws(() => session.report("1 / 0"), /divide by zero/);
  assert.equal(session.report("count owls"), 6);
  assert.throws(() => session.report("owls", "B"), /no B/);
  const life = await run(t, "life", {}, 0);
  assert.throws(() => life.report("1"), /only a NetLogo model/);
});

test("a monitor whose code has several lines is a measure whose name has one", async (t) => {
  const monitor = "MONITOR, 0, 240, 90, 285, NIL, (ticks + 1)\\n  * 100, 1, 1, 11";
  const text = modelFile("to setup reset-ticks end to go tick end", "", [monitor]);
  const session = await run(t, await netlogo(text), { seed: 1 }, 2);
  assert.deepEqual(session.read(), { ticks: 2, "(ticks + 1) * 100": 300 });
});

test("many failing plots and many messages hide no other warning", async (t) => {
  const plot = (place) =>
    `PLOT, 0, 240, 200, 390, P${place}, NIL, NIL, 0.0, 10.0, 0.0, 10.0, true, false, "" "error (word ticks)", PENS`;
  const plots = Array.from({ length: 25 }, (_, place) => plot(place));
  const code = `to setup reset-ticks end
    to go user-message ticks  tick  if ticks = 30 [ export-view "view.png" ] end`;
  const warnings = [];
  const onWarning = (text) => warnings.push(text);
  await run(t, await netlogo(modelFile(code, "", plots)), { seed: 1, onWarning }, 30);
  const count = (words) => warnings.filter((text) => text.includes(words)).length;
  const topics = ["code of the plot", "the model says", "further messages", "exports pictures"];
  assert.deepEqual(topics.map(count), [25, 20, 1, 1]);
});

async function warningsOf(t, model) {
  const warnings = [];
  const session = await run(t, model, { seed: 1, onWarning: (text) => warnings.push(text) }, 1);
  return { session, warnings: warnings.join("\n") };
}

test("printing too much for one tick gives a warning", async (t) => {
  const code = "to setup end to go repeat 50 [ print range 20000 ] end";
  const { warnings } = await warningsOf(t, await netlogo(modelFile(code), { onPrint() {} }));
  assert.match(warnings, /printed more than 4 MiB/);
});

test("a file that cannot be fetched is not taken in silence for a missing one", async (t) => {
  const text = modelFile(
    'globals [ found? ] to setup end to go set found? file-exists? "rain.txt" end',
  );
  // Only a page's Worker and the command line lend a model a reader, so the class is not exported.
  const { constructor: NetLogoModel } = await netlogo(text);
  const read = () => assert.fail("the network is down");
  const { session, warnings } = await warningsOf(t, new NetLogoModel({ text }, { read }));
  assert.equal(session.report("found?"), false);
  assert.match(warnings, /rain\.txt could not be read.*the network is down/);
});

test("stop in a string that the go code runs ends the run", async (t) => {
  const code = 'to setup reset-ticks end to go if ticks = 2 [ run "stop" ] tick end';
  const session = await run(t, await netlogo(modelFile(code)), { seed: 1 }, 9);
  assert.deepEqual(session.read(), { ticks: 2 });
  assert.equal(session.tick, 3);
});
