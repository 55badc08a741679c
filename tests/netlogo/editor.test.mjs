// The editor and the command line of a NetLogo model, in the studio.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "formicary";
import { netlogo } from "formicary/netlogo";
import { useStudio } from "../app/studio.mjs";
import { axeViolations } from "../support/axe.mjs";
import { modelFile } from "./model-file.mjs";

const visit = useStudio();

const CODE = `__includes [ "hop.nls" ]
breed [ frogs frog ]
to setup
  clear-all
  create-frogs 3
  reset-ticks
end
to go
  ask frogs [ hop ]
  tick
end
`;
const HOP = "to hop\n  forward random 3\nend\n";
const onWindows = (text) => text.replaceAll("\n", "\r\n");

async function openEditor({ isBroken = false } = {}) {
  const tab = await visit("?model=life");
  const files = { "pond.nlogo": onWindows(modelFile(CODE)), "hop.nls": onWindows(HOP) };
  if (isBroken) {
    await tab.dropAll({
      ...files,
      "pond.nlogo": files["pond.nlogo"].replace("clear-all", "clean"),
    });
    await tab.press("Edit the code");
    await tab.button("Line 4").waitFor();
    assert.deepEqual(await axeViolations(tab.page), []);
    await tab.page.getByRole("textbox", { name: "Model code" }).fill(CODE);
    await tab.replacing(() => tab.press("Run code"));
  } else {
    await tab.replacing(() => tab.dropAll(files));
  }
  await tab.press("Code");
  const [code, line] = ["Model code", "Command"].map((name) =>
    tab.page.getByRole("textbox", { name, exact: true }),
  );
  await code.getByText("create-frogs").waitFor();
  const enter = async (text) => {
    await line.fill(text);
    await line.press("Enter");
  };
  return { tab, page: tab.page, code, line, enter, files };
}

test("code is completed, checked as it is typed, run, kept and downloaded", async () => {
  const { tab, page, code, files } = await openEditor();
  const colorOf = (word) =>
    code
      .getByText(word, { exact: true })
      .first()
      .evaluate((own) => getComputedStyle(own).color);
  assert.equal(await colorOf("create-frogs"), await colorOf("clear-all"));
  assert.notEqual(await colorOf("create-frogs"), await colorOf("to"));
  assert.equal(String((await tab.download("Download code")).bytes), files["pond.nlogo"]);

  await code.press("Control+End");
  await page.keyboard.type("to croak\nask frogs [ hatch-fr");
  await page.getByRole("option", { name: "hatch-frogs" }).waitFor();
  await page.keyboard.type("gos 1 ]\nend");
  await page.locator(".cm-lintRange-error", { hasText: "hatch-frgos" }).waitFor();
  await tab.button("Line 13").waitFor();
  assert.deepEqual(await axeViolations(page), []);

  // Another model of the same name has a draft of its own.
  const namesake = modelFile(CODE.replace("create-frogs 3", "create-frogs 4"));
  await tab.replacing(() => tab.dropAll({ ...files, "pond.nlogo": namesake }));
  await code.getByText("4", { exact: true }).waitFor();
  await code.fill("; another draft");
  await tab.sees("Draft saved.");
  await tab.replacing(() => tab.dropAll(files));

  await tab.autosaved(() => true);
  await page.reload();
  await tab.until((run) => run.info);
  if ((await tab.button("Code").getAttribute("aria-expanded")) !== "true") await tab.press("Code");
  await tab.sees("These are your latest changes");
  await tab.press("Line 13");
  await page.keyboard.press("Shift+Home");
  await page.keyboard.insertText("ask frogs [ hatch-frogs 1 ]");
  await tab.button("Line 13").waitFor({ state: "detached" });
  const edited = onWindows(modelFile(`${CODE}to croak\n  ask frogs [ hatch-frogs 1 ]\nend`));
  const file = await tab.download("Download code");
  assert.deepEqual([file.name, String(file.bytes)], ["pond.nlogo", edited]);

  await page.getByRole("combobox", { name: "File" }).selectOption("hop.nls");
  await code.fill(HOP.replace("random 3", "1 / 0"));
  const included = await tab.download("Download code");
  assert.equal(String(included.bytes), onWindows(HOP.replace("random 3", "1 / 0")));
  await page.getByRole("combobox", { name: "File" }).selectOption("pond.nlogo");
  await tab.replacing(() => code.press("Control+Enter"));
  assert.equal(await tab.withRun((run) => run.model.netlogo.text), edited);
  await tab.press("Step");
  await page.locator(".cm-faulty", { hasText: "forward 1 / 0" }).waitFor();
});

test("a model is mended, commands are logged, reporters only look, and an endless loop is found", async () => {
  const { tab, page, code, line, enter, files } = await openEditor({ isBroken: true });
  const output = page.getByRole("log", { name: "Console output" });
  const runners = page.getByRole("combobox", { name: "Who runs the command" });

  await enter('ask one-of frogs [ die ] print "<b>gone</b>"');
  await output.getByText("<b>gone</b>", { exact: true }).waitFor();
  await enter("list count frogs (random 9 < 9) ; draws");
  await output.getByText("[2 true]", { exact: true }).waitFor();
  await line.pressSequentially("forwa");
  await page.getByRole("option", { name: "forward" }).waitFor();
  // CodeMirror ignores a key that comes within 75 ms of its list.
  await page.waitForTimeout(100);
  await line.press("Tab");
  await line.pressSequentially(" 1");
  await line.press("Enter");
  await tab.sees("forward is for a turtle");
  await runners.selectOption("turtles");
  await line.press("Enter");
  await tab.logged(2);
  await enter("set xcor 1 / 0");
  await output.getByText("The command has been taken back.").waitFor();
  await line.press("ArrowUp");
  await line.press("ArrowUp");
  assert.equal(await line.textContent(), "forward 1");

  const model = await netlogo(files["pond.nlogo"], { files: { "hop.nls": HOP }, onPrint() {} });
  const session = await open(model, { seed: await tab.withRun((run) => run.info.seed) });
  session.intervene({
    kind: "command",
    code: "ask one-of frogs [ die ] ask turtles [ forward 1 ]",
  });
  const digest = session.digest();
  session.dispose();
  assert.equal(await tab.digest(), digest);

  // The loop that ends turns far more often than the one that does not.
  const endless = "while [ true ] [\n  let n 0\n  while [ n < 5000 ] [ set n n + 1 ] ]";
  await code.fill(CODE.replace("  tick\n", `  tick\n  if ticks = 2 [\n${endless} ]\n`));
  await tab.replacing(() => tab.press("Run code"));
  await tab.press("Run");
  await tab.sees(/not answered for a while[\s\S]*pond\.nlogo, line 12, column 1: this while/);
  await tab.press("Stop");
  await page.locator(".cm-faulty", { hasText: "while [ true ]" }).waitFor();
  await page.getByRole("button", { name: /^Return to tick/ }).click();
  await page.locator(".cm-faulty").waitFor({ state: "detached" });
});
