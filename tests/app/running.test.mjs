import assert from "node:assert/strict";
import { test } from "node:test";
import { inNode, nodeDigest } from "../support/in-node.mjs";
import { sample, useStudio } from "./studio.mjs";

const visit = useStudio();

test("the R-pentomino has 116 cells at tick 1,103, and Reset brings back its 5", async () => {
  const tab = await visit("?model=life&seed=1");
  await tab.press("Controls");
  await tab.enter("Columns", 1024);
  await tab.enter("Rows", 1024);
  await tab.until(({ info }) => info.lattice.cols === 1024 && info.lattice.rows === 1024);
  await tab.press("File");
  const [chooser] = await Promise.all([
    tab.page.waitForEvent("filechooser"),
    tab.press("Open a file…"),
  ]);
  await chooser.setFiles({
    name: "copy.rle",
    mimeType: "",
    buffer: await sample("r-pentomino.rle"),
  });
  await tab.sees("copy.rle is loaded");
  await tab.press("Time");
  await tab.enter("To tick", 1103);
  await tab.enter("Time budget", 600);
  await tab.press("Advance");
  await tab.atTick(1103);
  await tab.press("Data");
  assert.equal(await tab.measureRow("Live cells").textContent(), "116");
  await tab.press("Reset");
  await tab.atTick(0);
  assert.equal(await tab.measureRow("Live cells").textContent(), "5");
});

test("Run, Pause, Step, speed and seed give the run that Node gives", async () => {
  const tab = await visit("index.html?model=antz&seed=3");
  await tab.press("Step", "Step");
  await tab.atTick(2);
  assert.equal(await tab.digest(), await nodeDigest("antz", { seed: 3 }, 2));

  await tab.enter("Seed", 11);
  await tab.atTick(0);
  assert.equal(new URL(tab.page.url()).search, "?model=antz&seed=11");
  await tab.page.getByLabel("Speed").fill("8");
  await tab.sees("120 ticks/s");
  await tab.press("Run");
  await tab.until((run) => run.tick > 40);
  const tick = await tab.pause();
  assert.equal(await tab.digest(), await nodeDigest("antz", { seed: 11 }, tick));
});

test("controls and tools act now or at a scheduled tick", async () => {
  const tab = await visit("?model=antz&seed=1");
  await tab.step(10);
  await tab.press("Controls");
  await tab.enter("Evaporation", 0.1);
  await tab.logged(1);
  await tab.page.getByLabel("Schedule for later").check();
  await tab.enter("At tick", 25);
  await tab.enter("Wiggle", 1);
  await tab.sees("to come");
  assert.equal(await tab.page.getByRole("spinbutton", { name: "Wiggle" }).inputValue(), "0.35");

  await tab.press("Tools", "Drop food");
  await tab.page.locator("formicary-world").click();
  await tab.logged(3);
  const { args } = await tab.withRun((run) => run.log.find(({ kind }) => kind === "food"));
  assert.deepEqual([Math.round(args.x), Math.round(args.y)], [60, 45]);
  await tab.step(30);
  const expected = await inNode("antz", { seed: 1 }, (session) => {
    session.step(10);
    session.intervene({ kind: "set", name: "evaporation", value: 0.1 });
    session.intervene({ kind: "set", name: "wiggle", value: 1, tick: 25 });
    session.intervene({ kind: "food", ...args });
    session.step(30);
  });
  assert.equal(await tab.digest(), expected);
});

test("a value that is refused says why, and changes nothing", async () => {
  const tab = await visit("?model=life&seed=1");
  const before = await tab.digest();
  await tab.press("Controls");
  await tab.enter("Starting density", 7);
  await tab.sees("Enter a number from 0 up to 1.");
  const rule = tab.page.getByRole("textbox", { name: "Rule" });
  await rule.fill("nonsense");
  await rule.press("Tab");
  await tab.page
    .getByRole("alert")
    .filter({ hasText: /nonsense/ })
    .waitFor();
  assert.equal(await rule.inputValue(), "B3/S23");
  assert.equal(await tab.digest(), before);
});

test("a new run leaves alone what is being typed or dragged", async () => {
  const tab = await visit("?model=life&seed=1");
  const restart = (seed) => tab.withRun((run, seed) => run.restart({ seed }), seed);
  await tab.press("Controls");

  await tab.page.getByRole("spinbutton", { name: "Rows" }).fill("4");
  await restart(2);
  await tab.page.keyboard.type("8");
  await tab.page.keyboard.press("Tab");
  await tab.until(({ info }) => info.lattice.rows === 48);

  await tab.page.getByRole("textbox", { name: "Rule" }).fill("B36/");
  await restart(3);
  await tab.page.keyboard.type("S23");
  await tab.page.keyboard.press("Tab");
  await tab.until(({ status }) => status.params.rule === "B36/S23");

  const slider = tab.page.getByRole("slider", { name: "Starting density" });
  await slider.hover();
  await tab.page.mouse.down();
  const held = Number(await slider.inputValue());
  assert.notEqual(held, await tab.withRun(({ status }) => status.params.density));
  await restart(4);
  await tab.page.mouse.up();
  await tab.until(({ status }, held) => status.params.density === held, held);
});

test("a change that is taken back before the model answers ends as it began", async () => {
  const tab = await visit("?model=antz&seed=1");
  await tab.press("Controls");
  await tab.page.getByRole("spinbutton", { name: "Wiggle" }).evaluate((field) => {
    for (const value of ["1", "0.35"]) {
      field.value = value;
      field.dispatchEvent(new Event("change"));
    }
  });
  await tab.step(1);
  assert.equal(await tab.withRun(({ status }) => status.params.wiggle), 0.35);
});

test("an address that is wrong says why, and leads to the gallery", async () => {
  const reasons = {
    "?model=nothing": 'no model named "nothing"',
    "?model=life&seed=-1": "A seed is a whole number",
    "?model=life&set=colour=3": "colour",
    "?model=life#run=eJyrVk": "damaged or has been cut short",
  };
  let tab;
  for (const [address, reason] of Object.entries(reasons)) {
    tab = await visit(address, { opens: false, beside: tab });
    await tab.page.getByRole("alert").filter({ hasText: reason }).waitFor();
  }
  await tab.press("Choose a model");
  await tab.page.getByRole("link", { name: /^Antz/ }).click();
  await tab.until((run) => run.declaration.name === "antz" && run.running);
});

test("the gallery has a picture of everything, and Back returns to the last session", async () => {
  const tab = await visit("?model=agents&seed=2");
  await tab.step(17);
  await tab.press("Gallery");
  const gallery = tab.page.getByRole("dialog", { name: "Gallery" });
  await gallery.waitFor();
  const pictures = await gallery.locator("img").evaluateAll((all) => all.map(({ src }) => src));
  const missing = [];
  for (const url of pictures) if (!(await fetch(url)).ok) missing.push(url);
  assert.ok(pictures.length >= 8);
  assert.deepEqual(missing, [], "`npm run pictures` makes them");

  await gallery.getByRole("link", { name: /^Diffuse/ }).click();
  await tab.page.waitForURL(/model=diffuse/);
  await tab.page.goBack();
  await tab.sees("Restored at tick 17");
  assert.equal(await tab.digest(), await nodeDigest("agents", { seed: 2 }, 17));
});
