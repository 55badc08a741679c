import assert from "node:assert/strict";
import { test } from "node:test";
import { useStudio } from "./studio.mjs";

const visit = useStudio();

/** Lets the Worker answer all that it has been sent, and what those answers set off. */
async function settle(tab) {
  for (let round = 0; round < 3; round++) await tab.digest();
}

test("an error goes when the next try works", async () => {
  const tab = await visit("?model=life&seed=1");
  const alert = tab.page.getByRole("alert");
  await tab.press("Controls");
  const rule = tab.page.getByRole("textbox", { name: "Rule" });
  await rule.fill("nonsense");
  await rule.press("Enter");
  await alert.waitFor();
  await rule.fill("B36/S23");
  await rule.press("Enter");
  await alert.waitFor({ state: "detached" });

  await tab.step(20);
  await tab.press("Time");
  await tab.enter("To tick", 5);
  await tab.press("Advance");
  assert.match(await alert.innerText(), /tick 5 has passed.*at tick 20.*later tick, or rewind/i);
  await tab.enter("To tick", 30);
  await tab.press("Advance");
  await tab.atTick(30);
  await alert.waitFor({ state: "detached" });
});

test("a warning about a file goes when the file is mended or unloaded", async () => {
  const tab = await visit("?model=agents&seed=1");
  const warning = tab.page.getByRole("status").getByText(/stray/);
  await tab.drop("walkers.csv", "x,y,stray\n1,2,3\n");
  await warning.waitFor();
  await tab.drop("walkers.csv", "x,y\n1,2\n3,4\n");
  await tab.until((run) => run.status.agents.id.length === 2);
  await warning.waitFor({ state: "detached" });

  await tab.drop("walkers.csv", "x,y,stray\n1,2,3\n");
  await warning.waitFor();
  await tab.press("Data", "Unload walkers.csv");
  await tab.until((run) => run.info.files.length === 0);
  await warning.waitFor({ state: "detached" });
});

test("Reset straight after typing a number leaves the run paused at tick 0", async () => {
  const tab = await visit("?model=wolf-sheep&seed=7");
  await tab.press("Run");
  await tab.until((run) => run.tick > 1);
  await tab.page.getByRole("spinbutton", { name: "Seed" }).fill("8");
  // Both in one task, as when the Worker is slower than the click.
  await tab.button("Reset").evaluate((reset) => {
    reset.getRootNode().activeElement.blur();
    reset.click();
  });
  await tab.until((run) => run.info.seed === 8);
  await settle(tab);
  assert.deepEqual(await tab.withRun((run) => [run.running, run.tick]), [false, 0]);
});

test("a double click forks or removes once, and steps twice", async () => {
  const tab = await visit("?model=wolf-sheep&seed=7");
  const kinds = () => tab.withRun((run) => run.log.map(({ kind }) => kind));
  await tab.button("Step").dblclick();
  await tab.atTick(2);
  await tab.press("Compare");
  await tab.button("Fork").dblclick();
  await settle(tab);
  assert.deepEqual(await kinds(), ["fork"]);

  for (const x of [1, 2])
    await tab.withRun((run, x) => run.intervene({ kind: "release", x, y: 1 }), x);
  await tab.press("Time");
  await tab.page
    .getByRole("button", { name: /^Remove Release/ })
    .first()
    .dblclick({ delay: 100 });
  await settle(tab);
  assert.deepEqual(await kinds(), ["fork", "release"]);
});

test("Space pauses after a click on the world or a choice in the gallery", async () => {
  const tab = await visit("?model=life&seed=1");
  const { page } = tab;
  await tab.press("Gallery");
  await page.getByRole("link", { name: /^Antz/ }).first().click();
  await tab.until((run) => run.declaration.name === "antz" && run.running);
  await page.keyboard.press("Space");
  await tab.until((run) => !run.running);
  assert.equal(await page.getByRole("dialog").count(), 0);
  await page.getByRole("application").first().click();
  await page.keyboard.press("Space");
  await tab.until((run) => run.running);
  await page.keyboard.press("Space");
  await tab.until((run) => !run.running);

  await tab.press("Tools", "Drop food");
  await tab.button("Put the tool down").waitFor();
  await page.keyboard.press("Escape");
  await tab.button("Put the tool down").waitFor({ state: "detached" });
});

test("arrows move a fraction by its step, and the model's own speed is on the slider", async () => {
  const tab = await visit("?model=flocking&seed=1&set=noise=0.2");
  await tab.press("Controls");
  const { step } = await tab.withRun((run) =>
    run.declaration.inputs.find((own) => own.name === "noise"),
  );
  const noise = tab.page.getByRole("spinbutton", { name: "Noise" });
  for (const key of ["ArrowUp", "ArrowUp", "ArrowDown"]) await noise.press(key);
  await tab.logged(3);
  assert.equal(await noise.inputValue(), (0.2 + step).toFixed(2));

  const speed = tab.page.getByRole("slider", { name: "Speed", exact: true });
  await speed.press("ArrowRight");
  await tab.until((run) => run.status.clock.speed === 60);
  await speed.press("ArrowLeft");
  await tab.until((run) => run.status.clock.speed === 45);

  await tab.drop("bare.js", "export const Project = { name: 'bare', input: { luck: 1 } };");
  await tab.page.getByRole("spinbutton", { name: "luck" }).press("ArrowUp");
  await tab.until((run) => run.status.params.luck === 1.1);
  assert.equal(await tab.page.getByRole("slider", { name: "luck" }).count(), 0);
});

test("a stroke has missed only if every dab of it has", async () => {
  const source = `export const Project = {
    name: "left-half",
    cell: { cols: 20, rows: 20 },
    tools: { mark: { label: "Mark", pointer: "brush", apply: (main, { x }) => x < 10 } },
  };`;
  const tab = await visit("?model=life&seed=1");
  await tab.drop("left-half.js", source);
  await tab.until((run) => run.declaration.name === "left-half");
  await tab.press("Tools", "Mark");
  const { x, y, width, height } = await tab.page.getByRole("application").boundingBox();
  const stroke = async (from, to) => {
    await tab.page.mouse.move(x + from * width, y + height / 2);
    await tab.page.mouse.down();
    await tab.page.mouse.move(x + to * width, y + height / 2);
    await tab.page.mouse.up();
    await settle(tab);
    return tab.page.getByRole("group", { name: "Mark" }).getByRole("status").innerText();
  };
  assert.equal(await stroke(0.4, 0.7), "Recorded for tick 0.");
  assert.equal(await stroke(0.6, 0.7), "It found nothing to act on at tick 0.");
});

test("limits and choices are shown with all their digits", async () => {
  const tab = await visit("?model=life");
  const input = { angle: { value: 1, max: 1.23456 }, rate: { choices: [0.12341, 0.12342] } };
  const source = `export const Project = ${JSON.stringify({ input })};`;
  await tab.replacing(() => tab.drop("digits.js", source));
  await tab.press("Controls");
  await tab.enter("angle", 1.235);
  await tab.sees("Enter a number up to 1.23456.");
  const choices = tab.page.getByRole("combobox", { name: "rate" }).getByRole("option");
  assert.deepEqual(await choices.allTextContents(), ["0.12341", "0.12342"]);
});
