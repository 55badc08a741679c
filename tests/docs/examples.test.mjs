// Runs the manual's examples. Each page's blocks run in order, in a folder of their own.
//
// | Block            | What is done with it                                                        |
// | js               | A model is stepped, and must give no warning. Anything else runs in Node.   |
// | js fragment      | It is only parsed, since it needs surroundings that the page describes.     |
// | sh               | Each `formicary` command runs, and each `npm run` must name a real script.  |
// | sh fails         | The command must exit with 1.                                               |
// | sh slow          | The command is checked, but cut short.                                      |
// | ANY file=NAME    | It is saved under that name.                                                |
// | text             | It must be what the block before it printed.                                |
//
// The tutorial has its own test, tests/embed runs the HTML, and rustdoc runs the Rust.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { copyFile, mkdir, mkdtemp, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { transform } from "esbuild";
import { open } from "formicary";
import { blocksOf, pages, root, textOf } from "./pages.mjs";

/** The files that examples may name without showing them. */
const GIVEN = {
  "grazers.js": "www/templates/grazers.js",
  "r-pentomino.rle": "tests/samples/r-pentomino.rle",
  "voles.nlogo": "tests/samples/netlogo/voles.nlogo",
  "woodhoopoe.js": "examples/woodhoopoe/woodhoopoe.js",
  "hill.asc": "tests/samples/terrain.asc",
  "valley.tif": "www/models/deer/valley.tif",
  "reserve.geojson": "www/models/deer/reserve.geojson",
  "herd.csv": "www/models/deer/herd.csv",
  "weather.csv": "www/models/deer/weather.csv",
  "tests/cli/models/ishigami.js": "tests/cli/models/ishigami.js",
};
const { scripts } = JSON.parse(textOf("package.json"));

async function readersFolder(t) {
  const folder = await mkdtemp(join(tmpdir(), "formicary-manual-"));
  t.after(() => rm(folder, { recursive: true }));
  await mkdir(join(folder, "node_modules"));
  await symlink(root, join(folder, "node_modules/formicary"), "junction");
  await writeFile(join(folder, "package.json"), '{"type": "module"}');
  for (const [name, source] of Object.entries(GIVEN)) {
    await mkdir(join(folder, name, ".."), { recursive: true });
    await copyFile(join(root, source), join(folder, name));
  }
  return folder;
}

async function node(cwd, args, exitCode = 0) {
  const result = await promisify(execFile)(process.execPath, args, { cwd }).catch((error) => error);
  assert.equal(result.code ?? 0, exitCode, `${args.join(" ")}\n${result.stderr}`);
  return result.stdout;
}

async function runScript(folder, file, code) {
  if (!code.includes("export const Project")) return node(folder, [file]);
  const model = await import(pathToFileURL(file));
  const session = await open(model, { seed: 1, onWarning: assert.fail });
  session.step(10);
  session.dispose();
  return "";
}

async function runCommands(folder, { code, marks }) {
  let printed = "";
  for (const line of code.replaceAll("\\\n", "").split("\n")) {
    const words = line.replace(/ #.*/, "").match(/"[^"]*"|\S+/g) ?? [];
    const [program, ...args] = words[0] === "npx" ? words.slice(1) : words;
    if (program === "npm" && args[0] === "run") assert.ok(args[1] in scripts, line);
    if (program !== "formicary") continue;
    if (marks.includes("slow"))
      args.push(...(args[0] === "run" ? ["--ticks", "1"] : ["--dry-run"]));
    const command = [join(root, "lib/cli.js"), ...args.map((arg) => arg.replaceAll('"', ""))];
    printed += await node(folder, command, marks.includes("fails") ? 1 : 0);
  }
  return printed;
}

for (const page of pages.filter((own) => own !== "docs/tutorial.md")) {
  const blocks = blocksOf(page);
  if (!blocks.some(({ language }) => language === "js" || language === "sh")) continue;

  test(`the examples in ${page} work`, async (t) => {
    const folder = await readersFolder(t);
    let printed;
    for (const [place, block] of blocks.entries()) {
      const { language, marks, code } = block;
      const name = marks.find((mark) => mark.startsWith("file="))?.slice("file=".length);
      const file = join(folder, name ?? `example-${place}.js`);
      await writeFile(file, code);
      if (name) continue;
      if (marks.includes("fragment")) await transform(code, { format: "esm" });
      else if (language === "js") printed = await runScript(folder, file, code);
      else if (language === "sh") printed = await runCommands(folder, block);
      else if (language === "text") assert.equal(printed.replaceAll("\r", ""), code);
    }
  });
}
