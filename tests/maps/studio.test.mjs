import assert from "node:assert/strict";
import { test } from "node:test";
import { useStudio } from "../app/studio.mjs";
import { axeViolations } from "../support/axe.mjs";
import { answer, bytesOf, cells, HEIGHT, start, WOODS } from "./support.mjs";

const visit = useStudio();

test("the studio loads a map and a shapefile, shows where they lie, and shares them", async (t) => {
  const tab = await visit("?model=deer&seed=1");
  await tab.replacing(() => tab.drop("height.tif", HEIGHT.bytes));
  await tab.press("Data");
  await tab.page.getByLabel("Patch Store").selectOption("use");
  await tab.page.getByText("Map options").click();
  const chooser = tab.page.locator("formicary-data-panel input[accept*='.shp']");
  await tab.page.getByLabel("Band of a GeoTIFF").fill("0");
  await chooser.setInputFiles({ name: "other.tif", mimeType: "", buffer: bytesOf("height.tif") });
  await tab.page.getByRole("alert").getByText("it has no band 0").waitFor();
  await tab.page.getByLabel("Band of a GeoTIFF").fill("");
  await tab.page.getByLabel("Property of features").fill("age");
  const parts = WOODS.map(({ name }) => ({ name, mimeType: "", buffer: bytesOf(name) }));
  await tab.replacing(() => chooser.setInputFiles(parts));
  await tab.sees("woods.shp is loaded");
  await tab.sees("No data");

  const overlay = tab.page.locator("formicary-map-overlay");
  await tab.page.getByRole("application", { name: "Deer and a Reserve" }).hover();
  const [easting, northing] = (await overlay.locator(".place").textContent())
    .replaceAll(",", "")
    .match(/\d+/g);
  assert.ok(Math.hypot(easting - 410730, northing - 5120000) < 3, `${easting}, ${northing}`);
  const metres = Number.parseInt(await overlay.locator(".length").textContent(), 10);
  const cell = await overlay.evaluate((own) => own.view.cssScale);
  assert.ok(
    Math.abs((await overlay.locator(".bar").boundingBox()).width - (metres / 30) * cell) < 1,
  );
  assert.deepEqual(await axeViolations(tab.page), []);

  const exported = cells(await start(t, [await tab.download("Export GeoTIFF")]));
  assert.deepEqual(
    exported.map((value) => value ?? 0),
    answer("woods"),
  );
  const other = await visit(await tab.link());
  assert.equal(await other.digest(), await tab.digest());

  // The command line's plans do not list side files.
  const planned = [{ file: "height.tif" }, { file: "woods.shp", store: "use", property: "kind" }];
  const plan = JSON.stringify({ model: "deer", ticks: 1, load: planned });
  await tab.page.keyboard.press("Escape");
  await tab.press("Experiments");
  await tab.page
    .locator("formicary-experiments input[type=file]")
    .setInputFiles({ name: "plan.json", mimeType: "", buffer: Buffer.from(plan) });
  await tab.sees("The plan loads woods.shp with property: kind.");
});
