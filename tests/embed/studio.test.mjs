// The editor and the Embed dialog, as a student and a teacher use them in the app.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import * as schelling from "../../www/models/schelling.js";
import * as walkers from "../../www/templates/walkers.js";
import { axeViolations } from "../support/axe.mjs";
import { launchChromium, launchFirefox } from "../support/browser.mjs";
import { codeOf, textIn, write } from "../support/editor.mjs";
import { nodeDigest } from "../support/in-node.mjs";
import {
  button,
  digestsAfter,
  lineWith,
  newPage,
  pageWith,
  servePages,
  serveSite,
  template,
} from "./support.mjs";

const [browser, site, pages] = await Promise.all([launchChromium(), serveSite(), servePages()]);
const downloads = await mkdtemp(join(tmpdir(), "formicary-"));
after(() => Promise.all([browser, site, pages].map((own) => own.close())));
after(() => rm(downloads, { recursive: true }));
const WALKERS = await template("walkers");

async function openApp(t, query) {
  const page = await newPage(t, browser, { reducedMotion: "reduce" });
  await page.goto(`${site.url}index.html?${query}`);
  await button(page, "Step").waitFor();
  return page;
}

async function openEditor(t) {
  const page = await openApp(t, "model=schelling&seed=4");
  await button(page, "Code").click();
  await codeOf(page).getByText("formicary").first().waitFor();
  return page;
}

async function runCode(page, source) {
  await write(page, source);
  await page.keyboard.press("ControlOrMeta+Enter");
}

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  const path = join(downloads, file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

/** Puts the dialog's code on a page of another origin, and gives that page's URL. */
async function pasteEmbedCode(page) {
  const code = await page.getByLabel("Embed code").inputValue();
  return pages.put("course.html", pageWith(code));
}

test("a student opens a template, makes mistakes, mends them and shares the model", async (t) => {
  const page = await openEditor(t);
  await button(page, "Open code").click();
  assert.deepEqual(await axeViolations(page), []);
  await page.getByRole("button", { name: /^Walkers/ }).click();
  await page.getByRole("heading", { name: "My walkers" }).first().waitFor();

  const line = lineWith(WALKERS, "this.theta + turn");
  const mistakes = [
    ["this.theta + tunr", /tunr is not defined/],
    ["this.theta + * turn", /SyntaxError/],
    ["Math.abs(this.theta + turn", /SyntaxError/],
  ];
  for (const [mistake, message] of mistakes) {
    await runCode(page, WALKERS.replace("this.theta + turn", mistake));
    const fault = page.locator("formicary-editor").getByRole("alert").filter({ hasText: message });
    await button(fault, `Line ${line}`).waitFor();
    assert.ok((await page.locator(".cm-faulty").innerText()).includes(mistake));
  }
  assert.deepEqual(await axeViolations(page), []);

  const mended = `${WALKERS.replace("My walkers", "Mended")}console.log("hello", { n: 1 });\n`;
  await runCode(page, mended);
  await page.getByRole("log").getByText("hello { n: 1 }").waitFor();
  await page.getByRole("heading", { name: "Mended" }).first().waitFor();
  assert.equal(await page.locator(".cm-faulty").count(), 0);
  assert.equal(await readFile(await download(page, "Download code"), "utf8"), mended);

  await button(page, "Share code").click();
  const friend = await newPage(t, browser);
  await friend.goto(await page.getByRole("textbox", { name: "Link" }).inputValue());
  await button(friend, "Code").click();
  await codeOf(friend).getByText("Mended").waitFor();
  assert.equal(await textIn(friend), mended);
  assert.equal(await friend.locator('iframe[sandbox="allow-scripts"]').count(), 1);
});

test("a bracket or a quote that is never closed is marked where it opens", async (t) => {
  const page = await openEditor(t);
  const mistakes = [
    [WALKERS.replace(/}\s*$/, "// The end.\n"), /“\{” is never closed/, "class Turtle"],
    [WALKERS.replace('"My walkers"', '"My walkers'), /no closing quote/, "My walkers"],
    [`${WALKERS}const sizes = [\n  1,\n`, /“\[” is never closed/, "const sizes"],
  ];
  for (const [source, message, opening] of mistakes) {
    await runCode(page, source);
    const fault = page.locator("formicary-editor").getByRole("alert").filter({ hasText: message });
    await fault.waitFor();
    assert.equal(await fault.getByRole("button").innerText(), `Line ${lineWith(source, opening)}`);
  }
});

test("Stop ends an endless loop, and the text outlasts that and a reload", async (t) => {
  const page = await openEditor(t);
  const loop = 'console.log("looping"); for (;;);';
  const sources = [`${WALKERS}${loop}`, WALKERS.replace("const turn", `${loop} const turn`)];
  for (const [index, source] of sources.entries()) {
    const numbered = source.replace("looping", `looping ${index}`);
    await runCode(page, numbered);
    await page.getByRole("log").getByText(`looping ${index}`).waitFor();
    await button(page, "Stop").click();
    await page.locator("iframe[sandbox]").waitFor({ state: "detached" });
    assert.equal(await textIn(page), numbered);
  }
  await write(page, "// never run");
  await page.reload();
  await button(page, "Code").click();
  await codeOf(page).getByText("never run").waitFor();
});

test("completion knows the API, the Project and the model's own names", async (t) => {
  const page = await openEditor(t);
  const inTurtle = "class T extends NLTurtle { static stores = { energy: 1 }; turtleStep() { ";
  const cases = [
    [`${inTurtle}this.nextEn`, "nextEnergy"],
    [`${inTurtle}this.patch.ringS`, "ringSum"],
    [`${inTurtle}this.main.randomNo`, "randomNormal"],
    [`const Project = { input: { wiggle: 1 } }; ${inTurtle}this.main.params.wi`, "wiggle"],
    ["const Project = { cell: { topo", "topology"],
  ];
  for (const [start, name] of cases) {
    await write(page, `${start} } }`);
    for (const _character of " } }") await page.keyboard.press("ArrowLeft");
    await page.keyboard.press("Control+Space");
    await page.getByRole("option", { name: new RegExp(`^${name}`) }).click();
    assert.ok((await textIn(page)).endsWith(`${name} } }`), name);
  }
});

test("a teacher's snippet, iframe and file all give the changed run", async (t) => {
  const page = await openApp(t, "model=life&seed=7&set=density=0.2");
  await button(page, "Embed").click();
  await page.getByLabel("Start running by itself").uncheck();
  await page.getByRole("dialog").getByText("Charts").click();
  await page.getByRole("group", { name: "Charts" }).getByRole("checkbox").first().check();
  await page.frameLocator('iframe[title="Preview"]').locator("formicary-chart").waitFor();
  assert.deepEqual(await axeViolations(page), []);
  const expected = [await nodeDigest("life", { seed: 7, params: { density: 0.2 } }, 20)];

  const course = await newPage(t, browser);
  for (const form of ["Snippet", "Iframe"]) {
    await button(page, form).click();
    await course.goto(await pasteEmbedCode(page));
    assert.deepEqual(await digestsAfter(course.frames().at(-1), 20), expected);
  }
  await button(page, "HTML file").click();
  const file = await download(page, "Download the file");
  await course.context().setOffline(true);
  await course.goto(pathToFileURL(file).href);
  assert.deepEqual(await digestsAfter(course, 20), expected);
  await course.locator("formicary-chart").waitFor();
});

test("JavaScript models run from disk in both browsers, whatever their text holds", async (t) => {
  const page = await openEditor(t);
  const saveFile = async () => {
    await button(page, "Embed").click();
    await page.getByLabel("Start running by itself").uncheck();
    await button(page, "HTML file").click();
    const path = await download(page, "Download the file");
    await page.keyboard.press("Escape");
    return pathToFileURL(path).href;
  };
  const library = await saveFile();
  await runCode(page, `${WALKERS}// <!-- <script></script> &amp; "it's"`);
  await page.getByRole("heading", { name: "My walkers" }).first().waitFor();
  const files = [
    [library, schelling],
    [await saveFile(), walkers],
  ];

  const firefox = await launchFirefox();
  t.after(() => firefox.close());
  for (const reader of [page, await firefox.newPage()]) {
    for (const [url, model] of files) {
      await reader.goto(url);
      assert.deepEqual(await digestsAfter(reader, 10), [await nodeDigest(model, { seed: 4 }, 10)]);
    }
  }
});

test("a lesson is embedded with its question", async (t) => {
  const page = await openApp(t, "lesson=bridge");
  await page.getByText("30 ticks/s").waitFor();
  await button(page, "Embed").click();
  await page.goto(await pasteEmbedCode(page));
  await page.getByText("Where will A's traffic end up?").waitFor();
  await page.getByText("Make your guess.").waitFor();
});

test("a changed lesson is embedded with its B, its speed and its evidence", async (t) => {
  const page = await openApp(t, "lesson=drought");
  await page.getByText("120 ticks/s").waitFor();
  const run = await page.locator("formicary-app").evaluateHandle((app) => app.studio.session.run);
  const expected = await run.evaluate(async (own) => {
    await own.step(5);
    await own.intervene({ kind: "drought", days: 2 });
    await own.step(45);
    const digestOf = async (branch) => (await own.ask({ op: "digest", branch }, "digest")).digest;
    return [await digestOf("A"), await digestOf("B")];
  });
  await button(page, "Embed").click();
  await page.getByLabel("Start running by itself").uncheck();
  await page.goto(await pasteEmbedCode(page));
  const [a] = await digestsAfter(page, 50);
  const b = await page.locator("formicary-sim").evaluate((sim) => sim.digest("B"));
  assert.deepEqual([a, b], expected);
  for (const text of ["Drought, 60 days", "120 ticks/s", "Aphids"]) {
    await page.getByText(text).first().waitFor();
  }
});

test("a file too large for an address is kept out of links and iframes", async (t) => {
  const side = 500;
  const noise = createHash("shake256", { outputLength: 2 * side * side }).digest();
  const values = Array.from(new Uint16Array(noise.buffer), (value) => (value / 2 ** 16).toFixed(7));
  const header = `ncols ${side}\nnrows ${side}\nxllcorner 0\nyllcorner 0\ncellsize 1\n`;
  const buffer = Buffer.from(header + values.join(" "));
  const files = [{ name: "my noise.asc", bytes: buffer }];
  const expected = [await nodeDigest("diffuse", { seed: 1, files }, 2)];
  const page = await openApp(t, "model=diffuse&seed=1");
  const chosen = { name: "my noise.asc", mimeType: "text/plain", buffer };
  await page.locator("formicary-top-bar input[type=file]").setInputFiles(chosen);
  await page.getByText("my noise.asc is loaded").waitFor();

  await button(page, "Share").click();
  await page.getByText("This run is too large for a link").waitFor();
  assert.equal(await page.getByText("exactly this run").count(), 0);
  await button(page, "Close").click();

  await button(page, "Embed").click();
  await page.getByLabel("Start running by itself").uncheck();
  await button(page.frameLocator('iframe[title="Preview"]'), "Step").waitFor();
  assert.deepEqual(await digestsAfter(page.frames().at(-1), 2), expected);
  await button(page, "Iframe").click();
  await page.getByText("too large for an iframe's address").waitFor();

  await button(page, "Snippet").click();
  pages.put("my-noise-asc.bin", await readFile(await download(page, "my-noise-asc.bin")));
  const course = await newPage(t, browser);
  await course.goto(await pasteEmbedCode(page));
  assert.deepEqual(await digestsAfter(course, 2), expected);

  await button(page, "HTML file").click();
  await course.goto(pathToFileURL(await download(page, "Download the file")).href);
  assert.deepEqual(await digestsAfter(course, 2), expected);
});
