import assert from "node:assert/strict";
import { appendFile, cp, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { siteContents } from "../../scripts/site-facts.mjs";
import { launchChromium, root } from "../support/browser.mjs";
import { button, newPage, serveSite } from "./support.mjs";

/** Changes a copy of the site as a new build would. */
async function rebuild(folder) {
  const worker = join(folder, "service-worker.js");
  const script = await readFile(worker, "utf8");
  await rm(worker);
  const before = await siteContents(folder);
  await appendFile(join(folder, "app.js"), "\ndocument.body.dataset.build = 'second';");
  const after = await siteContents(folder);
  assert.ok(script.includes(before.version));
  await writeFile(worker, script.replace(before.version, after.version));
}

test("after one visit the site follows a new build, and works with its server gone", async (t) => {
  const folder = await mkdtemp(join(tmpdir(), "formicary-"));
  await cp(join(root, "dist"), folder, { recursive: true });
  const [browser, site] = await Promise.all([launchChromium(), serveSite(folder)]);
  const page = await newPage(t, browser, { serviceWorkers: "allow", reducedMotion: "reduce" });
  t.after(() => Promise.all([browser.close(), site.close(), rm(folder, { recursive: true })]));

  await page.goto(`${site.url}?model=life&seed=1`);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await rebuild(folder);
  await page.reload();
  await page.locator("body[data-build=second]").waitFor();
  assert.equal(await page.evaluate(async () => (await caches.keys()).length), 1);

  site.close();
  await page.goto(`${site.url}index.html?model=schelling&seed=1`);
  await button(page, "Code").click();
  await button(page, "Open code").click();
  await page.getByRole("button", { name: /^Grazers/ }).click();
  await page.getByRole("heading", { name: "My grazers" }).first().waitFor();
  await button(page, "Pause").waitFor();
});
