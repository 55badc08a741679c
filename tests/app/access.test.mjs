import assert from "node:assert/strict";
import { test } from "node:test";
import { axeViolations } from "../support/axe.mjs";
import { launchFirefox, serve } from "../support/browser.mjs";
import { nodeDigest } from "../support/in-node.mjs";
import { PATIENCE_MS, useStudio } from "./studio.mjs";

const visit = useStudio();
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true };
const PANELS = ["Controls", "Tools", "Data", "Compare", "Forecast", "Time", "Code", "Experiments"];

async function assertAccessible({ page }, where) {
  assert.deepEqual(await axeViolations(page), [], where);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  assert.ok(overflow <= 0, `${where} scrolls sideways by ${overflow} pixels`);
}

const LOOKS = { "light, on a laptop": {}, "dark, on a phone": { colorScheme: "dark", ...PHONE } };

for (const [look, options] of Object.entries(LOOKS)) {
  test(`axe finds nothing in any panel or dialog: ${look}`, async () => {
    const tab = await visit("?lesson=bridge", { reducedMotion: "reduce", ...options });
    await tab.until((run) => run.b);
    await tab.step(50);
    await tab.page.getByRole("application").first().press("Enter");
    await assertAccessible(tab, "the lesson");
    for (const panel of PANELS) {
      await tab.press(panel);
      await tab.page.getByRole("complementary").getByRole("button").first().waitFor();
      await assertAccessible(tab, panel);
    }
    await tab.press("Guide");
    for (const way of [["Gallery"], ["Share"], ["Embed"], ["File", "Saved in this browser…"]]) {
      await tab.press(...way);
      await tab.page.getByRole("dialog").waitFor();
      await assertAccessible(tab, way.at(-1));
      await tab.press("Close");
    }
  });
}

test("every panel's button is in sight on a phone, upright or on its side", async () => {
  const tab = await visit("?model=life&seed=1", PHONE);
  const outOfSight = (rail) => [
    rail.scrollWidth - rail.clientWidth,
    rail.scrollHeight - rail.clientHeight,
  ];
  for (const size of ["390x844", "320x568", "844x390", "667x375"]) {
    const [width, height] = size.split("x").map(Number);
    await tab.page.setViewportSize({ width, height });
    await tab.press("Controls");
    assert.deepEqual(await tab.page.getByRole("navigation").evaluate(outOfSight), [0, 0], size);
  }
});

/** Presses Tab until the focus is on this control. */
async function tabTo({ page }, control) {
  await control.waitFor();
  const hasFocus = () => control.evaluate((element) => element.matches(":focus"));
  for (let presses = 0; !(await hasFocus()); presses++) {
    assert.ok(presses < 80, `Tab never reaches ${control}`);
    await page.keyboard.press("Tab");
  }
}

test("the keyboard alone runs, changes, paints, forks, rewinds and opens a model", async () => {
  const tab = await visit("?model=antz&seed=1");
  const { page } = tab;
  const use = async (control, ...keys) => {
    await tabTo(tab, typeof control === "string" ? tab.button(control) : control);
    for (const key of keys.length > 0 ? keys : ["Enter"]) await page.keyboard.press(key);
  };
  await page.keyboard.press("Space");
  await tab.until((run) => run.tick > 2);
  await use("Pause");
  await use("Controls");
  await use(page.getByRole("slider", { name: "Scouts" }), "End");
  await tab.until((run) => run.status.params.scouts === 1);
  await use("Tools");
  await use("Drop food");
  await use(page.getByRole("application").first(), "ArrowLeft", "Enter", "Escape", "Enter");
  await tab.logged(2);
  await use("Close the inspector");
  await use("Compare");
  await use("Fork");
  await tab.until((run) => run.b);
  await use(page.getByRole("slider", { name: "Timeline" }), "Home");
  await tab.atTick(0);
  await use("Gallery");
  await use(page.getByRole("link", { name: /^Agents/ }).first());
  await tab.until((run) => run.declaration.name === "agents");
});

test("with reduced motion nothing runs unasked, and the canvas is put into words", async () => {
  const tab = await visit("", { reducedMotion: "reduce" });
  await tab.page.getByRole("img", { name: /\d+ (ants|workers|turtles)/ }).waitFor();
  await tab.press("Gallery");
  await tab.page.getByRole("link", { name: /^Antz/ }).first().click();
  await tab.page.waitForURL(/model=antz/);
  const { tick, clock } = await tab.withRun((run) => run.ask({ op: "status" }, "status"));
  assert.deepEqual([tick, clock.running], [0, false]);
  assert.equal(await tab.page.evaluate(() => document.getAnimations().length), 0);
});

test("the chosen theme outlasts a reload", async () => {
  const tab = await visit("?model=life&seed=1", { colorScheme: "light" });
  const scheme = () =>
    tab.page.locator("formicary-app").evaluate((app) => getComputedStyle(app).colorScheme);
  assert.equal(await scheme(), "light");
  await tab.press("Switch between light and dark");
  await tab.page.reload();
  assert.equal(await scheme(), "dark");
});

test("markup in a model's name, labels and error shows as text", async () => {
  const marked = (word) => `<img class=intruder src=x>${word}`;
  const source = `
    import { NLSimMain } from "formicary";
    export const Project = {
      name: "${marked("name")}",
      input: { rate: { value: 1, min: 0, max: 2, label: "${marked("input")}" } },
      display: { one: { value: () => 1, label: "${marked("measure")}", plot: true } },
    };
    export class Main extends NLSimMain {
      coordinate() { throw new Error("${marked("error")}"); }
    }`;
  const tab = await visit("?model=life&seed=1");
  await tab.drop("marked.js", source);
  const shows = async (word) => {
    await tab.sees(marked(word));
    assert.equal(await tab.page.locator(".intruder").count(), 0);
  };
  await shows("name");
  await shows("measure");
  await tab.press("Controls");
  await shows("input");
  await tab.press("Step");
  await shows("error");
});

test("Firefox runs the studio, to the same bits", async () => {
  const [site, browser] = await Promise.all([serve(), launchFirefox()]);
  try {
    const page = await browser.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.setDefaultTimeout(PATIENCE_MS);
    await page.setViewport({ width: 1280, height: 800 });
    await page.goto(`${site.url}?model=colony&seed=4`);
    const run = 'document.querySelector("formicary-app").studio.session?.run';
    const toggle = page.locator("formicary-app >>> formicary-transport >>> button.primary");
    await toggle.click();
    await page.waitForFunction(`${run}.tick > 10`);
    await toggle.click();
    await page.waitForFunction(`!${run}.running`);
    const { digest } = await page.evaluate(`${run}.ask({ op: "digest" }, "digest")`);
    const tick = await page.evaluate(`${run}.tick`);
    assert.equal(digest, await nodeDigest("colony", { seed: 4 }, tick));
    assert.deepEqual(errors, []);
  } finally {
    await browser.close();
    site.close();
  }
});
