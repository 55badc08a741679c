import assert from "node:assert/strict";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { open } from "formicary";
import sirv from "sirv";
import { launchChromium, launchFirefox, root, serve } from "../support/browser.mjs";

const SOURCE = `import { NLTurtle } from "formicary";
export const Project = { lifecycle: "aligned", agent: { count: 300 } };
export class Turtle extends NLTurtle {
  static stores = { mix: 0 };
  turtleStep() {
    const draw = Math.random();
    this.nextTheta = this.theta + Math.sin(100 * draw) * Math.pow(draw, 0.37);
    this.nextMix = Math.exp(Math.cos(this.mix + this.x)) + Math.log(1 + draw) * Math.atan(this.y);
    super.turtleStep();
  }
}`;
const PAGE = `<!doctype html><script type="importmap">{"imports":{"formicary":"/formicary.js"}}</script>`;

async function modelInNode() {
  const file = join(root, "build/portable-math.mjs");
  await mkdir(join(root, "build"), { recursive: true });
  await writeFile(file, SOURCE);
  return import(pathToFileURL(file));
}

async function digestInPage(source) {
  const { open } = await import("formicary");
  const model = await import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
  const session = await open(model, { seed: 5 });
  session.step(100);
  return session.digest();
}

test("a model that calls Math has one digest in Node, Chromium and Firefox", async (context) => {
  const session = await open(await modelInNode(), { seed: 5 });
  session.step(100);
  const files = sirv(join(root, "dist"), { dev: true });
  const site = await serve((request, response) => {
    if (request.url === "/") response.writeHead(200, { "content-type": "text/html" }).end(PAGE);
    else files(request, response);
  });
  context.after(site.close);
  for (const launch of [launchChromium, launchFirefox]) {
    const browser = await launch();
    context.after(() => browser.close());
    const page = await browser.newPage();
    await page.goto(site.url);
    assert.equal(await page.evaluate(digestInPage, SOURCE), session.digest(), launch.name);
  }
});

test("an in-thread session leaves the host's Math as it was", async () => {
  const before = Object.getOwnPropertyDescriptors(Math);
  (await open(await modelInNode(), { seed: 5 })).step();
  assert.deepEqual(Object.getOwnPropertyDescriptors(Math), before);
});
