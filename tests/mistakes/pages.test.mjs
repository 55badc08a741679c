// Mistakes, drafts and the manual, as a student meets them in the studio and in an embed.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import { button, embeddingPage, newPage, servePages, serveSite } from "../embed/support.mjs";
import { axeViolations } from "../support/axe.mjs";
import { launchChromium } from "../support/browser.mjs";
import { codeOf, textIn, write } from "../support/editor.mjs";
import { edited, MISTAKES, RIGHT_MODEL } from "./table.mjs";

const [browser, site, pages] = await Promise.all([launchChromium(), serveSite(), servePages()]);
after(() => Promise.all([browser, site, pages].map((own) => own.close())));

const mistake = (name) => MISTAKES.find((own) => own.name === name);
const problemOf = (page, hasText) => page.locator("formicary-editor .fault").filter({ hasText });
const LOOP = /This loop does not seem to end/;

function linkTo(source) {
  return `${site.url}#run=${deflateSync(JSON.stringify({ source })).toString("base64url")}`;
}

async function visit(t, address, options) {
  const page = await newPage(t, browser, { reducedMotion: "reduce", ...options });
  await page.goto(address);
  return page;
}

async function append(page, text) {
  await codeOf(page).press("ControlOrMeta+End");
  await page.keyboard.insertText(text);
}

test("code that cannot start opens in the editor, where each kind of mistake gets its line", async (t) => {
  const first = mistake("a misspelt import");
  const page = await visit(t, linkTo(first.source));
  await button(problemOf(page, first.message), `Line ${first.line}`).waitFor();
  assert.equal(await textIn(page), first.source);

  const names = [
    "curly quotes",
    "an unknown Project key",
    "a thrown text",
    "a class that is not exported",
    "NaN written to a Store",
    "two turtles that eat the same leaf",
  ];
  for (const { source, message, line } of names.map(mistake)) {
    await write(page, source);
    await button(page, "Run code").click();
    await button(problemOf(page, message), `Line ${line}`).waitFor();
  }
  assert.deepEqual(await axeViolations(page), []);

  const late = edited([["this.forward(1);", "☞if (this.main.tick > 0) this.fly();"]]);
  const file = { name: "late.js", mimeType: "text/javascript", buffer: Buffer.from(late.source) };
  await page.locator("formicary-top-bar input[type=file]").setInputFiles(file);
  await codeOf(page).getByText("fly").waitFor();
  await codeOf(page).press("ControlOrMeta+Home");
  await page.keyboard.insertText("\n\n");
  await button(page, "Run").click();
  await button(problemOf(page, /fly is not a function/), `Line ${late.line + 2}`).waitFor();
  assert.match(await page.locator(".cm-faulty").innerText(), /fly/);
});

test("an endless loop gets its line and its hook, in set-up and in an embed's tick", async (t) => {
  const inSetUp = edited([
    ["this.lettuce = 1;", "☞while (this.lettuce < 1) this.nextLettuce = 1;"],
  ]);
  const inTick = edited([["this.forward(1);", "☞while (this.main.tick === 2) this.theta++;"]]);
  const sim = `<formicary-sim autorun><script type="text/formicary">${inTick.source}</script></formicary-sim>`;
  const page = await visit(t, linkTo(inSetUp.source));
  await button(
    problemOf(page, /loop does not seem to end.*setup\(\) of Patch/),
    `Line ${inSetUp.line}`,
  ).waitFor();
  await button(page, "Cancel").click();
  await button(page, "Choose a model").waitFor();
  await problemOf(page, LOOP).waitFor();

  await page.goto(pages.put("loop.html", embeddingPage(site, sim)));
  await button(page, "Run").click();
  assert.match(
    await page.getByText(LOOP).innerText(),
    new RegExp(`move\\(\\).*tick 2, line ${inTick.line}`),
  );
  await button(page, "Stop the model").click();
});

test("edits outlast Share, Embed, a new tab and a model pasted over them", async (t) => {
  const address = `${site.url}?model=forest-fire`;
  const page = await visit(t, address);
  await button(page, "Step").waitFor();
  await button(page, "Code").click();
  await append(page, 'console.log(new Map([["a", 1]]), Array(101).fill(0));');
  await button(page, "Run code").click();
  await page
    .getByRole("log")
    .getByText(/Map\(1\) { "a" => 1 } \[(0, ){100}…\]/)
    .waitFor();
  await button(page, "Pause").click();
  await append(page, "// second");
  const twiceEdited = await textIn(page);

  await button(page, "Share").click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  const packed = Buffer.from(link.split("#run=")[1], "base64url");
  assert.equal(JSON.parse(inflateSync(packed)).source, twiceEdited);
  await button(page, "Close").click();
  await button(page, "Embed").click();
  assert.match(await page.getByLabel("Embed code").inputValue(), /\/\/ second/);
  await button(page, "Close").click();

  await write(page, RIGHT_MODEL);
  await button(page, "New model").click();
  await codeOf(page).getByText("My walkers").waitFor();
  const tab = await page.context().newPage();
  await page.close();
  await tab.goto(address);
  await button(tab, "Code").click();
  await tab.getByText("These are your latest changes").waitFor();
  assert.equal(await textIn(tab), twiceEdited);
  await button(tab, "Open code").click();
  await button(tab, "Delete the draft beetles").waitFor();
  await button(tab, "Close").click();

  const offered = async (start, end) => {
    await write(tab, start + end);
    for (const _character of end) await tab.keyboard.press("ArrowLeft");
    await tab.keyboard.press("Control+Space");
    await tab.getByRole("listbox").waitFor();
    return (await tab.getByRole("listbox").getByRole("option").allInnerTexts()).join(" ");
  };
  assert.doesNotMatch(await offered("Math.c", ""), /clamp/);
  assert.match(await offered("math.c", ""), /clamp/);
  assert.doesNotMatch(await offered("const Project = { cell: { ", " } }"), /store|scale|sqrt/);
  assert.match(await offered("class T extends NLTurtle { st", " }"), /static stores/);
});

test("the manual opens beside the editor, is searched, and works offline", async (t) => {
  const page = await visit(t, linkTo(mistake("a missing comma").source), {
    serviceWorkers: "allow",
  });
  await problemOf(page, /comma/).getByRole("link", { name: "Help" }).click();
  const manual = page.frameLocator('iframe[title="Manual"]');
  await manual.getByRole("heading", { name: "Syntax errors" }).waitFor();
  await page.getByRole("link", { name: "Tutorial" }).click();
  await manual.getByRole("heading", { name: "Your first model" }).waitFor();
  assert.ok(await codeOf(page).isVisible());
  assert.deepEqual(await axeViolations(page), []);

  await page.evaluate(() => navigator.serviceWorker.ready);
  await page.context().setOffline(true);
  await page.goto(`${site.url}manual/guides/teach.html`);
  await page.getByRole("searchbox").fill("randomPoisson");
  await page.getByRole("link", { name: "JavaScript API › Chance" }).click();
  await page.waitForURL(/api\.html#chance$/);
  assert.deepEqual(await axeViolations(page), []);
});
