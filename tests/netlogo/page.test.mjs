// NetLogo models in the studio and in embeds: opening them, their widgets, and what carries them.

import assert from "node:assert/strict";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { strToU8, zipSync } from "fflate";
import { netlogo } from "formicary/netlogo";
import { useStudio } from "../app/studio.mjs";
import { digestsAfter, embeddingPage, servePages, serveSite } from "../embed/support.mjs";
import { axeViolations } from "../support/axe.mjs";
import { root } from "../support/browser.mjs";
import { inNode, nodeDigest } from "../support/in-node.mjs";
import { modelFile } from "./model-file.mjs";
import { PADDOCK } from "./samples.mjs";

const visit = useStudio();
const { name, text, files } = PADDOCK;
const paddock = await netlogo(text, { files });

/** The studio with nothing open. */
async function emptyStudio(options) {
  const tab = await visit("?model=none", { opens: false, ...options });
  await tab.button("Choose a model").waitFor();
  return tab;
}

async function withPaddock(options) {
  const tab = await emptyStudio(options);
  await tab.dropAll({ [name]: text, ...files });
  await tab.button("setup").waitFor();
  return tab;
}

const report = (tab, code) =>
  tab.withRun(async (run, code) => (await run.ask({ op: "report", code }, "report")).value, code);
const seedOf = (tab) => tab.withRun((run) => run.info.seed);

async function choose(tab, button, chosen) {
  const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.press(button)]);
  await chooser.setFiles(chosen);
}

function zipOf(contents) {
  return zipSync(
    Object.fromEntries(Object.entries(contents).map(([path, own]) => [path, strToU8(own)])),
  );
}

test("missing files are asked for by name, and a link, a reload and a saved file carry them", async () => {
  const tab = await emptyStudio();
  await tab.drop(name, text);
  await tab.sees("paddock.nlogox needs the file goats.nls");
  await tab.drop("goats.nls", files["goats.nls"]);
  await tab.sees("needs the file data/rain.txt");
  await choose(tab, "Choose the file…", {
    name: "wet.txt",
    mimeType: "text/plain",
    buffer: Buffer.from("7"),
  });
  await tab.press("go once", "go once");
  await tab.atTick(2);
  const expected = await nodeDigest(paddock, { seed: await seedOf(tab) }, 2);
  const isThere = async (own) => {
    await own.atTick(2);
    assert.equal(await own.digest(), expected);
    // Only a new start reads the data again.
    await own.replacing(() => own.press("setup"));
    assert.equal(await report(own, "rainfall"), 7);
  };

  const saved = await tab.download("File", "Download the session");
  await tab.autosaved((save) => save.tick === 2);
  const link = await tab.link();
  await tab.page.reload();
  await isThere(tab);

  const other = await visit(link);
  await isThere(other);
  await other.drop(saved.name, saved.bytes);
  await isThere(other);
});

test("a folder and a zip open, and a file of a large folder is kept once it has been read", async () => {
  const tab = await emptyStudio();
  await tab.press("File");
  await choose(tab, "Open a folder…", join(root, "tests/samples/netlogo/paddock"));
  await tab.button("setup").waitFor();
  assert.equal(await report(tab, "rainfall"), 7);

  const large = `9${" ".repeat(300_000)}`;
  await tab.drop(
    "main.zip",
    zipOf({
      "main/first.nlogox": text,
      "main/src/second.nlogox": text.replace('"data/rain.txt"', '(word "data/" "1999" "." "txt")'),
      "main/src/goats.nls": files["goats.nls"],
      "main/src/data/1999.txt": large,
      "main/src/data/2000.txt": large,
      "__MACOSX/main/._first.nlogox": "",
    }),
  );
  await tab.sees("There are 2 NetLogo models");
  assert.deepEqual(await axeViolations(tab.page), []);
  await tab.page.getByRole("button", { name: "second.nlogox" }).click();
  await tab.until((run) => run.declaration.title === "second");
  assert.equal(await report(tab, "rainfall"), 9);
  const carried = () =>
    Object.keys(
      document.querySelector("formicary-app").studio.session.subject.netlogo.files,
    ).join() === "goats.nls,data/1999.txt";
  await tab.page.waitForFunction(carried);

  await tab.drop("cut.zip", zipOf({ [name]: text }).subarray(0, 500));
  await tab.sees("cut.zip could not be opened: it is damaged");
  assert.equal(await report(tab, "rainfall"), 9);
});

test("the widgets work by keyboard, show text as text, and have no faults of accessibility", async () => {
  const tab = await withPaddock();
  const { page } = tab;
  const board = page.locator(".board");
  await board.getByText("<img src=x onerror=alert(1)> are out").waitFor();
  await board.getByText("Goats <i>never</i> cross a fence.").waitFor();
  const [setup, view, plot] = await Promise.all(
    [
      tab.button("setup"),
      board.locator("formicary-stage"),
      board.locator("formicary-netlogo-plot"),
    ].map((own) => own.boundingBox()),
  );
  assert.ok(setup.x + setup.width < view.x && view.x + view.width < plot.x);

  const pace = page.getByRole("slider", { name: "pace slider" });
  assert.equal(await pace.getAttribute("max"), "3");
  await pace.press("ArrowRight");
  await page.getByRole("switch", { name: "hungry?" }).press("Space");
  await page.getByRole("combobox", { name: "gait" }).press("ArrowDown");
  await page.getByRole("textbox", { name: "motto" }).fill("<b>Meh</b>s");
  await page.getByRole("combobox", { name: "coat, by name" }).press("ArrowDown");
  await tab.enter("herd", 80);
  await tab.logged(6);
  assert.deepEqual(await report(tab, "(list pace hungry? gait motto coat herd)"), [
    0.75,
    false,
    "trot",
    "<b>Meh</b>s",
    5,
    80,
  ]);
  await board.getByText("[0 <b>Meh</b>s]").waitFor();
  assert.equal(await board.locator("img, .note i, dd b").count(), 0);

  await tab.sees("Press setup to use the new values.");
  await tab.replacing(() => tab.button("setup").press("Enter"));
  await board.getByRole("definition").getByText("80").waitFor();
  assert.equal(await pace.getAttribute("max"), "20");

  await tab.button("fence").press("Enter");
  await tab.sees("The model is reading the mouse.");
  await page.getByRole("application", { name: "paddock" }).press("Enter");
  await board.getByText("[0.33 <b>Meh</b>s]").waitFor();

  await tab.button("buy").press("Enter");
  await page.getByRole("alertdialog").getByText("Buy <b>more</b> goats?").waitFor();
  assert.deepEqual(await axeViolations(page), []);
  await page.keyboard.press("Enter");
  await tab.sees("How many?");
  await tab.button("Halt").press("Enter");
  await tab.until((run) => !run.halt && run.log.at(-1).kind === "mouse");

  await page.setViewportSize({ width: 390, height: 720 });
  await page.locator(".flows").waitFor();
  assert.ok(await board.evaluate((own) => own.scrollWidth <= innerWidth));
  assert.deepEqual(await axeViolations(page), []);

  // A stopped run refuses every change, and each control goes back to its value.
  await tab.withRun((run) => run.stop());
  await page.getByRole("combobox", { name: "gait" }).press("ArrowUp");
  await page.getByRole("textbox", { name: "motto" }).fill("refused");
  await page.keyboard.press("Tab");
  assert.equal(await page.getByRole("textbox", { name: "motto" }).inputValue(), "<b>Meh</b>s");
  assert.equal(await board.getByLabel("gait").locator(":checked").textContent(), "trot");
});

test("other forever buttons run the clock, a failed press is taken back, and Run can be chosen", async () => {
  const tab = await withPaddock();
  const before = await tab.digest();
  await tab.press("faulty");
  await tab.sees(/the button "faulty"/);
  assert.deepEqual([await tab.digest(), await tab.withRun((run) => run.log)], [before, []]);

  await tab.press("rain");
  await tab.until((run) => run.tick > 2);
  assert.equal(await report(tab, "ticks"), 0);
  await tab.press("go");
  await tab.until((run) => run.status.displays.ticks > 2);
  await tab.press("go", "rain");
  await tab.until((run) => !run.running && run.log.at(-1).args.button === "rain");

  await tab.press("Reset: setup · Run: go");
  await tab.page.getByRole("combobox", { name: "Run" }).selectOption("startle");
  await tab.page.getByRole("checkbox", { name: "count patches with" }).check();
  assert.deepEqual(await axeViolations(tab.page), []);
  await tab.press("Apply");
  await tab.button("Reset: setup · Run: startle").waitFor();
  await tab.step(3);
  const reports = ["count patches with [ pcolor = black ]"];
  const startled = await netlogo(text, { files, go: "right random 360 forward 2", reports });
  assert.equal(await tab.digest(), await nodeDigest(startled, { seed: await seedOf(tab) }, 3));
  assert.equal(await tab.withRun((run) => run.declaration.measures.at(-1).name), reports[0]);
});

test("a phone lists widgets under their headings, with the whole seed, and offers a monitor first", async () => {
  const note = (x, words) => `TEXTBOX, ${x}, 240, ${x + 90}, 258, ${words}, 11, 0.0, 1`;
  const slider = (x, y, name) =>
    `SLIDER, ${x}, ${y}, ${x + 150}, ${y + 33}, ${name}, ${name}, 0, 99, 50.0, 1, 1, NIL, HORIZONTAL`;
  const pond = modelFile("to setup reset-ticks end to go tick end", "", [
    ...[note(0, "Carp"), note(160, "Pike")],
    ...[slider(0, 260, "carp-food"), slider(160, 260, "pike-food")],
    ...[slider(0, 300, "carp-eggs"), slider(160, 300, "pike-eggs")],
    "MONITOR, 0, 340, 700, 385, Draw, random 1000000, 1, 1, 11",
  ]);
  const tab = await emptyStudio({ viewport: { width: 390, height: 720 } });
  const { page } = tab;
  await tab.drop("pond.nlogo", pond);
  await page.getByLabel("pike-eggs", { exact: true }).waitFor();
  const captions = page.locator(".flows").locator(".note, formicary-netlogo-slider label");
  const order = ["Carp", "carp-food", "carp-eggs", "Pike", "pike-food", "pike-eggs"];
  assert.deepEqual(await captions.allInnerTexts(), order);

  await tab.replacing(() => tab.enter("Seed", -2147483648));
  assert.equal(await tab.digest(), await nodeDigest(await netlogo(pond), { seed: -2147483648 }, 0));
  const seed = page.getByRole("spinbutton", { name: "Seed" });
  assert.equal(await seed.inputValue(), "-2147483648");
  await page.waitForFunction(
    (box) => box.scrollWidth <= box.clientWidth,
    await seed.elementHandle(),
  );

  await tab.press("Compare", "Fork", "Forecast");
  await tab.enter("Replicates", 2);
  await tab.enter("Workers", 1);
  await tab.press("Start forecast");
  await tab.sees("A and B are equal in every replicate.");

  await tab.press("Experiments");
  await tab.runExperiment({ ticks: 1 });
  const chosen = (name) => page.getByRole("combobox", { name, exact: true }).locator(":checked");
  assert.equal(await chosen("Measure").textContent(), "Draw");
  assert.equal(await page.getByRole("table", { name: "Particles" }).count(), 0);
  await tab.press("Calibrate");
  assert.equal(await chosen("Measure of target 1").textContent(), "Draw");
  assert.equal(await page.getByLabel("Values of carp-food").inputValue(), "0:99");
});

test("a run that asks for a file goes on with the one that is chosen", async () => {
  const tab = await withPaddock();
  await tab.step(3);
  const read = (path) => `file-open ${path}  set rainfall rainfall + file-read  file-close`;
  const code = `${read('"data/more.txt"')}  ${read("user-file")}`;
  await tab.withRun((run, code) => run.intervene({ kind: "command", code }).catch(() => {}), code);
  await tab.sees("The model needs the file data/more.txt");
  await tab.drop("more.txt", "10");
  await tab.sees("Which file shall be read?");
  await choose(tab, "Choose a file…", {
    name: "mine.txt",
    mimeType: "text/plain",
    buffer: Buffer.from("100"),
  });
  await tab.until((run) => !run.halt && run.log.length === 2);
  assert.deepEqual(await report(tab, "list ticks rainfall"), [3, 117]);
});

test("the set-up code and the go code can ask, in A or in B alone", async () => {
  const tab = await emptyStudio();
  const asking = text
    .replace("add-goats herd", 'add-goats user-one-of "How many at first?" [ 2 4 ]')
    .replace(
      "  tick\n",
      '  if ticks = 3 and not hungry? and user-yes-or-no? "Enough?" [ stop ]\n  tick\n',
    );
  await tab.dropAll({ [name]: asking, ...files });
  await tab.page.getByRole("combobox", { name: "How many at first?" }).selectOption("4");
  await tab.press("OK");
  await tab.logged(1);
  await tab.withRun((run) => run.fork({ params: { "hungry?": false } }));
  await tab.press("go");
  await tab.sees("The model asks, in B");
  await tab.press("No");
  await tab.until((run) => run.running && run.tick > 5);
  const tick = await tab.pause();

  const opening = { seed: await seedOf(tab), onWarning() {} };
  const inB = await inNode(await netlogo(asking, { files }), opening, (session) => {
    session.intervene({ kind: "answer", value: "4" });
    session.fork({
      params: { "hungry?": false },
      interventions: [{ kind: "answer", value: "no" }],
    });
    session.step(tick);
    return session.digest("B");
  });
  assert.equal(await tab.digest("B"), inB);
});

test("an embed by src, and each form of the Embed dialog, runs as Node does", async (t) => {
  const [site, pages] = await Promise.all([serveSite(), servePages()]);
  const folder = await mkdtemp(join(tmpdir(), "formicary-"));
  t.after(() => Promise.all([site.close(), pages.close(), rm(folder, { recursive: true })]));
  const tab = await visit(`${site.url}?model=none`, { opens: false });
  const { page } = tab;
  await tab.button("Choose a model").waitFor();
  await tab.dropAll({ [name]: text, ...files });
  await tab.button("setup").waitFor();
  const seed = -7;
  await tab.replacing(() => tab.enter("Seed", seed));
  const expected = [await nodeDigest(paddock, { seed }, 5)];

  await tab.press("Embed");
  await page.getByLabel("Start running by itself").uncheck();
  const snippet = await page.getByLabel("Embed code").inputValue();
  await tab.press("Iframe");
  const iframe = await page.getByLabel("Embed code").inputValue();
  const whole = await tab.download("HTML file", "Download the file");

  for (const [path, content] of Object.entries({ [name]: text, ...files }))
    pages.put(`models/${path}`, content);
  const bySrc = `<formicary-sim src="models/${name}" seed="${seed}"></formicary-sim>`;
  await page.goto(pages.put("page.html", embeddingPage(site, bySrc + snippet + iframe)));
  assert.deepEqual(await digestsAfter(page, 5), [...expected, ...expected]);
  assert.deepEqual(await digestsAfter(page.frames()[1], 5), expected);
  await page.getByRole("button", { name: "preset" }).first().click();
  await page.getByRole("button", { name: "setup" }).first().click();
  await page.getByRole("definition").getByText("3", { exact: true }).waitFor();
  assert.deepEqual(await axeViolations(page), []);

  await writeFile(join(folder, whole.name), whole.bytes);
  await page.context().setOffline(true);
  await page.goto(pathToFileURL(join(folder, whole.name)).href);
  assert.deepEqual(await digestsAfter(page, 5), expected);
  await tab.button("fence").waitFor();
});
