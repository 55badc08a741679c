import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { builtInModels } from "formicary";
import { root } from "../support/browser.mjs";
import { Folder } from "./support.mjs";

const LIBRARY = join(root, "www/models");
const scripts = readdirSync(LIBRARY).filter((name) => name.endsWith(".js"));

for (const model of [...builtInModels(), ...scripts]) {
  test(`check passes ${model}`, async (t) => {
    const folder = new Folder(t);
    if (scripts.includes(model)) folder.copy(join(LIBRARY, model));
    assert.match((await folder.run(`check ${model} --ticks 6`)).out, /repeats exactly/);
  });
}

/** What check says of drift.js after these edits. */
async function verdictOn(t, ...edits) {
  const folder = new Folder(t);
  let source = folder.read("drift.js");
  for (const [before, after] of edits) source = source.replace(before, after);
  folder.write("drift.js", source);
  return (await folder.run("check drift.js", 1)).out;
}

test("check catches a module-level counter", async (t) => {
  const verdict = await verdictOn(
    t,
    ["export class", "let steps = 0;\nexport class"],
    ["this.place +=", "if (++steps % 7 === 0 && steps < 40) this.place++;\nthis.place +="],
  );
  assert.match(verdict, /FAILED {2}a second run: first differs at tick 7, in .*place/);
  assert.match(verdict, /module-level/);
});

test("check catches a field that Reset forgets", async (t) => {
  const verdict = await verdictOn(t, [/super\.reset\(\);\s+this\.place = 0;/, "super.reset();"]);
  assert.match(verdict, /FAILED {2}Reset: first differs at tick 0, in .*place/);
});

test("check catches state in a closure", async (t) => {
  const closure = "let n = 0; this.count = () => ++n; this.forget = () => { n = 0; };";
  const verdict = await verdictOn(
    t,
    ["init() {", `init() { ${closure}`],
    ["super.reset();", "super.reset(); this.forget();"],
    ["+= pull", "+= this.count() + pull"],
  );
  assert.match(verdict, /FAILED {2}save and load: first differs at tick 26, in .*place/);
});

test("check catches a display that changes the world", async (t) => {
  const verdict = await verdictOn(t, ["=> main.place,", "=> main.place++,"]);
  assert.match(verdict, /FAILED {2}reading the measures: .*place/);
});
