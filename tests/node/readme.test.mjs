import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { open } from "formicary";

const root = new URL("../../", import.meta.url);

test("the README's model runs, and some of its grazers starve", async () => {
  const [, source] = readFileSync(new URL("README.md", root), "utf8").match(/```js\n(.+?)```/s);
  const file = new URL("build/readme-model.mjs", root);
  mkdirSync(new URL("build", root), { recursive: true });
  writeFileSync(file, source);
  const session = await open(await import(file), { seed: 1, onWarning: assert.fail });
  session.step(200);
  const { grazers } = session.read();
  session.dispose();
  assert.ok(grazers > 0 && grazers < 200);
});

test("every link between the docs leads to a file", () => {
  const docs = readdirSync(new URL("docs", root)).filter((name) => name.endsWith(".md"));
  for (const page of ["README.md", ...docs.map((name) => `docs/${name}`)]) {
    const url = new URL(page, root);
    for (const [, path] of readFileSync(url, "utf8").matchAll(/\]\((?!https?:|#)([^)\s#]+)/g)) {
      assert.ok(existsSync(new URL(path, url)), `${page} links to ${path}`);
    }
  }
});
