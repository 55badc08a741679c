import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";
import { open } from "formicary";
import * as grazers from "../../www/templates/grazers.js";
import { blocksOf, pages as manualPages } from "../docs/pages.mjs";
import { axeViolations } from "../support/axe.mjs";
import { launchChromium, root } from "../support/browser.mjs";
import { nodeDigest } from "../support/in-node.mjs";
import {
  button,
  digestsAfter,
  embeddingPage,
  lineWith,
  newPage,
  servePages,
  serveSite,
  template,
} from "./support.mjs";

const [browser, site, pages] = await Promise.all([launchChromium(), serveSite(), servePages()]);
after(() => Promise.all([browser, site, pages].map((own) => own.close())));
pages.put("grazers.js", await template("grazers"));
pages.put("coral-reef.nlogo", await readFile(join(root, "www/models/coral-reef.nlogo"), "utf8"));

async function visit(t, body, options) {
  const page = await newPage(t, browser, options);
  await page.goto(pages.put("page.html", embeddingPage(site, body)));
  await page.evaluate(() =>
    Promise.allSettled([...document.querySelectorAll("formicary-sim")].map((sim) => sim.ready)),
  );
  return page;
}

test("three embeds from a second origin are independent, and match Node", async (t) => {
  const page = await visit(
    t,
    `<formicary-sim model="life" seed="7" params='{"density": 0.2}'></formicary-sim>
    <formicary-sim model="colony" seed="3"></formicary-sim>
    <formicary-sim src="grazers.js" seed="5"></formicary-sim>`,
  );
  assert.deepEqual(await digestsAfter(page, 60), [
    await nodeDigest("life", { seed: 7, params: { density: 0.2 } }, 60),
    await nodeDigest("colony", { seed: 3 }, 60),
    await nodeDigest(grazers, { seed: 5 }, 60),
  ]);
  await button(page, "Step").first().click();
  await page.waitForFunction(() => document.querySelector("formicary-sim").tick === 61);
  const ticks = await page
    .locator("formicary-sim")
    .evaluateAll((sims) => sims.map((sim) => sim.tick));
  assert.deepEqual(ticks, [61, 60, 60]);
});

test("an embed downloads no editor, and charts only if it shows them", async (t) => {
  for (const charts of ["none", "all"]) {
    site.requests.length = 0;
    await visit(t, `<formicary-sim model="life" seed="1" charts="${charts}"></formicary-sim>`);
    const paths = site.requests.filter((path) => path.endsWith(".js"));
    const scripts = await Promise.all(paths.map((path) => readFile(join(root, "dist", path))));
    assert.doesNotMatch(scripts.join(), /cm-editor|formicary-editor|formicary-embed-dialog/);
    assert.equal(scripts.join().includes("uplot"), charts === "all");
  }
});

test("its methods and events follow a session's", async (t) => {
  const page = await visit(t, "");
  const seen = await page.evaluate(async () => {
    const sim = document.createElement("formicary-sim");
    const { ready } = sim;
    const statuses = [];
    sim.addEventListener("status", ({ detail }) => statuses.push(detail));
    sim.setAttribute("src", "grazers.js");
    sim.setAttribute("seed", "9");
    document.body.append(sim);
    await ready;
    await sim.step(4);
    await sim.intervene({ kind: "set", name: "hunger", value: 0.8 });
    await sim.step(20);
    const { tick } = sim;
    const measures = await sim.read();
    const digest = await sim.digest();
    const status = statuses.at(-1);
    const refusal = await sim.intervene({ kind: "flood" }).catch((error) => error.code);
    await sim.reset();
    return { tick, measures, digest, status, refusal, afterReset: [sim.tick, await sim.digest()] };
  });
  const session = await open(grazers, { seed: 9 });
  session.step(4);
  session.intervene({ kind: "set", name: "hunger", value: 0.8 });
  session.step(20);
  const [measures, digest] = [session.read(), session.digest()];
  session.reset();
  assert.deepEqual(seen, {
    tick: 24,
    measures,
    digest,
    status: { tick: 24, time: 24, displays: measures, stopped: false, running: false },
    refusal: "unknown-name",
    afterReset: [0, session.digest()],
  });
});

test("Run, Pause, Step and Reset work by keyboard, and axe finds nothing", async (t) => {
  const page = await visit(
    t,
    `<formicary-sim model="agents" seed="1" controls="all" tools="all" measures="all"
      charts="all"></formicary-sim>`,
  );
  const tickIs = (tick) =>
    page.waitForFunction((own) => document.querySelector("formicary-sim").tick === own, tick);
  await button(page, "Run").press("Enter");
  await page.waitForFunction(() => document.querySelector("formicary-sim").tick > 2);
  await button(page, "Pause").press("Space");
  await button(page, "Run").waitFor();
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Enter");
  await tickIs(0);
  await button(page, "Step").press("Enter");
  await tickIs(1);
  assert.deepEqual(await axeViolations(page), []);
  // Buttons would otherwise fade to their new colours, and axe could catch them halfway.
  await page.emulateMedia({ colorScheme: "dark", reducedMotion: "reduce" });
  assert.deepEqual(await axeViolations(page), []);
});

test("attributes choose what is shown, also later, and variables theme it", async (t) => {
  const page = await visit(
    t,
    `<formicary-sim src="grazers.js" seed="1" controls="buttons" inputs="hunger" charts="grazers"
      style="--formicary-accent: rgb(0, 90, 40)"></formicary-sim>`,
  );
  await page.locator("formicary-chart").waitFor();
  assert.equal(await page.getByRole("slider").count(), 1);
  assert.equal(await page.getByRole("slider", { name: "hunger" }).count(), 1);
  const color = await button(page, "Run").evaluate((run) => getComputedStyle(run).backgroundColor);
  assert.equal(color, "rgb(0, 90, 40)");

  const sim = page.locator("formicary-sim");
  await sim.evaluate((own) => own.step(3).then(() => own.setAttribute("controls", "none")));
  await button(page, "Run").waitFor({ state: "detached" });
  assert.equal(await sim.evaluate((own) => own.tick), 3);
  await sim.evaluate((own) => own.setAttribute("seed", "12"));
  assert.deepEqual(await digestsAfter(page, 5), [await nodeDigest(grazers, { seed: 12 }, 5)]);
});

test("files, a log and a start tick prepare a run, to which Reset returns", async (t) => {
  const rle = "x = 3, y = 3\nb2o$2o$bo!";
  pages.put("pentomino.rle", rle);
  const files = [{ name: "pentomino.rle", bytes: new TextEncoder().encode(rle) }];
  const session = await open("life", { seed: 1, files });
  session.step(10);
  session.fork({ params: { rule: "B36/S23" } });
  const log = JSON.stringify(session.log());
  session.step(30);
  const page = await visit(
    t,
    `<formicary-sim model="life" seed="1" files='["pentomino.rle"]' log='${log}'
      start-tick="10"></formicary-sim>`,
  );
  for (const time of ["first", "after Reset"]) {
    const digests = await page.locator("formicary-sim").evaluate(async (sim) => {
      await sim.step(30);
      const both = [await sim.digest(), await sim.digest("B")];
      await sim.reset();
      return both;
    });
    assert.deepEqual(digests, [session.digest(), session.digest("B")], time);
  }
});

test("a new seed that clears the reader's changes can be undone", async (t) => {
  const page = await visit(
    t,
    `<formicary-sim model="antz" seed="1" controls="all"></formicary-sim>`,
  );
  const sim = page.locator("formicary-sim");
  const changed = await sim.evaluate(async (own) => {
    await own.intervene({ kind: "set", name: "wiggle", value: 1, tick: 4 });
    await own.step(9);
    return own.digest();
  });
  await button(page, "Roll the dice").click();
  await button(page, "Undo").click();
  await page.waitForFunction(() => document.querySelector("formicary-sim").tick === 9);
  assert.equal(await sim.evaluate((own) => own.digest()), changed);
});

test("it waits while off screen, and does not start itself under reduced motion", async (t) => {
  const sim = `<formicary-sim model="life" seed="1" autorun></formicary-sim>`;
  const page = await visit(t, `${sim}<div style="height: 300vh"></div>${sim}`);
  const [top, bottom] = await page.locator("formicary-sim").all();
  const tickOf = (own) => own.evaluate((element) => element.read().then(() => element.tick));
  const gains = async (own) =>
    page.waitForFunction(
      ([element, tick]) => element.tick > tick + 10,
      [await own.elementHandle(), await tickOf(own)],
    );
  await gains(top);
  assert.equal(await tickOf(bottom), 0);
  await bottom.scrollIntoViewIfNeeded();
  await gains(bottom);
  const held = await tickOf(top);
  await gains(bottom);
  assert.equal(await tickOf(top), held);

  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.reload();
  assert.equal(await top.evaluate((own) => own.ready.then(() => own.running)), false);
});

test("a move keeps its run, and removal frees its Worker", async (t) => {
  const page = await visit(t, `<formicary-sim model="life" seed="2"></formicary-sim>`);
  const sim = await page.locator("formicary-sim").elementHandle();
  const [worker] = page.workers();
  await sim.evaluate((own) => own.step(5).then(() => document.body.append(own)));
  assert.deepEqual(await digestsAfter(page, 1), [await nodeDigest("life", { seed: 2 }, 6)]);
  await Promise.all([
    new Promise((resolve) => worker.once("close", resolve)),
    sim.evaluate((own) => own.remove()),
  ]);
  assert.deepEqual(page.workers(), []);
  assert.equal(await sim.evaluate((own) => own.step().catch((error) => error.name)), "AbortError");
  await sim.evaluate((own) => document.body.append(own));
  assert.deepEqual(await digestsAfter(page, 1), [await nodeDigest("life", { seed: 2 }, 1)]);
});

test("every element in the manual starts", async (t) => {
  const markup = manualPages
    .flatMap(blocksOf)
    .filter(({ language }) => language === "html")
    .flatMap(({ code }) => code.match(/<formicary-sim.*?<\/formicary-sim>/gs) ?? [])
    // An engine of one's own takes minutes to build, which `npm run test:packages` does.
    .filter((element) => !element.includes("engine="));
  assert.ok(markup.length >= 5);
  const page = await visit(t, [...new Set(markup)].join(""), { reducedMotion: "reduce" });
  await page
    .locator("formicary-sim")
    .evaluateAll((sims) => Promise.all(sims.map((sim) => sim.ready)));
});

test("a bad attribute is named on the page, in `ready` and in one event", async (t) => {
  const page = await visit(t, "");
  for (const name of ["bad+A.rle", "bad+%41.rle"]) pages.put(name, "not a pattern");
  const withCommas = 'export const Project = { display: { "a, b": () => 1, c: () => 2 } };';
  const cases = [
    [{}, /give exactly one of/],
    [{ model: "lief" }, /no model "lief".*life/],
    [{ src: "missing.js" }, /missing\.js could not be loaded \(404\)/],
    [{ model: "life", seed: "-1" }, /seed="-1" is not a whole number/],
    [{ model: "life", params: "density=1" }, /params must be JSON/],
    [{ model: "life", params: '{"densty": 1}' }, /densty/],
    [{ model: "life", files: "[null]" }, /files: "" is not a URL/],
    [{ model: "life", files: '[{"src": "a.asc", "stor": "age"}]' }, /files: there is no "stor"/],
    [{ model: "life", files: '["bad+%41.rle"]' }, /(^|: )bad\+A\.rle/],
    [{ source: withCommas, charts: "a, b, c, d" }, /charts: there is no "d"/],
    [{ model: "life", log: "[1]" }, /bad message/],
    [{ model: "life", charts: "dead" }, /charts: there is no "dead".*live/],
    [{ model: "life", speed: "0" }, /speed="0"/],
    [{ source: "export const Project = {};\nnull.x;" }, /TypeError/],
  ];
  for (const [attributes, expected] of cases) {
    const { rejection, events } = await page.evaluate(async (given) => {
      const sim = document.createElement("formicary-sim");
      for (const [name, value] of Object.entries(given)) sim.setAttribute(name, value);
      const fired = [];
      sim.addEventListener("error", ({ detail }) => fired.push(detail.message));
      document.body.replaceChildren(sim);
      return { rejection: await sim.ready.catch((error) => error.message), events: fired };
    }, attributes);
    assert.match(rejection, expected);
    assert.deepEqual(events, [rejection]);
    assert.match(await page.getByRole("alert").innerText(), expected);
  }
});

test("an error in a running model is fired once, with its line", async (t) => {
  const source = (await template("walkers")).replace(
    "const turn",
    "if (this.main.tick === 3) this.fly();\nconst turn",
  );
  const page = await visit(
    t,
    `<formicary-sim seed="1"><script type="text/formicary">${source}</script></formicary-sim>`,
  );
  const errors = await page.locator("formicary-sim").evaluate(async (sim) => {
    const fired = [];
    sim.addEventListener("error", ({ detail }) => fired.push(detail));
    sim.run();
    await new Promise((resolve) => sim.addEventListener("error", resolve));
    await sim.reset();
    return fired;
  });
  assert.equal(errors.length, 1);
  assert.match(errors[0].message, /fly is not a function/);
  assert.equal(errors[0].line, lineWith(source, "fly"));
});
