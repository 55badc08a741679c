// The packages as their users get them. It builds and installs for real, so `npm test` omits it.

import assert from "node:assert/strict";
import { cp, readdir, readFile, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { buildWheel, pythonIn, toolsPython } from "../../scripts/python.mjs";
import { cargoInstall, lockedVersion } from "../../scripts/setup.mjs";
import { toolsFolder } from "../../scripts/tools.mjs";
import { digestsAfter, newPage } from "../embed/support.mjs";
import { launchChromium, root, serve } from "../support/browser.mjs";
import { emptyFolder, gitUrl, nodeIn, run } from "./support.mjs";

// A git install builds in a clone, which would otherwise install the tools and dependencies again.
process.env.FORMICARY_TOOLS = toolsFolder;
process.env.CARGO_TARGET_DIR ??= join(root, "target");

const packed = await emptyFolder();
await run(root, "npm", "pack", "--pack-destination", packed);
const tarball = join(packed, (await readdir(packed))[0]);

// Both of these import the package, which packing has just built.
const { nodeDigest } = await import("../support/in-node.mjs");
const schelling = await import("../../www/models/schelling.js");
const expected = [
  await nodeDigest("life", { seed: 7 }, 100),
  await nodeDigest(schelling, { seed: 7 }, 100),
];

const browser = await launchChromium();
after(() => browser.close());

async function checkVitePage(t, url) {
  const page = await newPage(t, browser);
  await page.goto(url);
  assert.equal(await page.locator("output:not(:empty)").innerText(), expected[0]);
  assert.deepEqual(await digestsAfter(page, 100), expected);
}

for (const [origin, spec] of [
  ["npm pack", tarball],
  ["a git URL", `git+${gitUrl}`],
]) {
  describe(`installed from ${origin}`, () => {
    let folder;
    let vite;
    before(async () => {
      folder = await emptyFolder();
      await writeFile(join(folder, "package.json"), '{ "type": "module" }');
      await run(folder, "npm", "install", "--no-audit", spec, "vite@8");
      await cp(join(root, "examples/vite"), folder, { recursive: true });
      vite = await import(pathToFileURL(createRequire(join(folder, "main.js")).resolve("vite")));
    });

    test("it runs in Node", async () => {
      const digests = await nodeIn(
        folder,
        `import { open } from "formicary";
        import * as schelling from "formicary/models/schelling.js";
        const sessions = [await open("life", { seed: 7 }), await open(schelling, { seed: 7 })];
        for (const session of sessions) session.step(100);
        console.log(JSON.stringify(sessions.map((session) => session.digest())));`,
      );
      assert.deepEqual(digests, expected);
    });

    test("it runs from the command line", async () => {
      await cp(join(root, "www/models/schelling.js"), join(folder, "mine.js"));
      for (const [index, model] of ["life", "mine.js"].entries()) {
        const args = ["run", model, "--seed", "7", "--ticks", "100", "--json"];
        const printed = await run(folder, join(folder, "node_modules/.bin/formicary"), ...args);
        assert.equal(JSON.parse(printed).digest, expected[index]);
      }
    });

    test("its types check a user's program", async () => {
      await writeFile(
        join(folder, "typed.ts"),
        `import { open } from "formicary";
        import "formicary/embed";
        import { netlogo } from "formicary/netlogo";
        (await open(await netlogo("", { go: "go" }))).report("ticks");
        const sim = document.createElement("formicary-sim");
        sim.setAttribute("model", "life");
        export const digests: string[] = [await sim.digest(), (await open("life")).digest()];
        // @ts-expect-error: a number of ticks is not a text
        await sim.step("1");`,
      );
      await run(folder, "tsc", "--noEmit", "--strict", "--module", "nodenext", "typed.ts");
    });

    test("it runs in a page that Vite builds", async (t) => {
      await vite.build({ root: folder, logLevel: "error" });
      const server = await serve(join(folder, "dist"));
      t.after(server.close);
      await checkVitePage(t, server.url);
    });

    test("it runs in Vite's development server", async (t) => {
      const server = await vite.createServer({
        root: folder,
        logLevel: "error",
        server: { host: "127.0.0.1", port: 0 },
      });
      t.after(() => server.close());
      await server.listen();
      await checkVitePage(t, server.resolvedUrls.local[0]);
    });
  });
}

test("an outside crate builds against a git dependency, and shows in the element", async (t) => {
  const crate = await emptyFolder();
  await cp(join(root, "examples/rust-model"), crate, { recursive: true });
  const manifest = await readFile(join(crate, "Cargo.toml"), "utf8");
  const rev = await run(root, "git", "rev-parse", "HEAD");
  await writeFile(
    join(crate, "Cargo.toml"),
    manifest.replace(/path = ".*"/g, `git = "${gitUrl}", rev = "${rev}"`),
  );
  await cp(join(root, "Cargo.lock"), join(crate, "Cargo.lock"));
  await run(crate, "cargo", "build", "--release");
  const wasm = join(process.env.CARGO_TARGET_DIR, "wasm32-unknown-unknown/release/snails.wasm");
  // Authors use the real command, which our own build does without. Its lock file is left out,
  // since a registry's mirror may lack one of the versions in it.
  const bindgen = `wasm-bindgen-cli@${lockedVersion("Cargo.lock", "wasm-bindgen")}`;
  cargoInstall(bindgen, "--no-default-features");
  await run(crate, "wasm-bindgen", "--target", "web", "--out-dir", "pkg", wasm);
  await cp(join(root, "dist"), join(crate, "formicary"), { recursive: true });
  await writeFile(join(crate, "pkg/package.json"), '{ "type": "module" }');

  const inNode = await nodeIn(
    root,
    `import { readFileSync } from "node:fs";
    import { open, useEngine } from "formicary";
    const bindings = new URL("${pathToFileURL(join(crate, "pkg/snails.js"))}");
    await useEngine(await import(bindings), readFileSync(new URL("snails_bg.wasm", bindings)));
    const session = await open("snails", { seed: 1 });
    session.step(50);
    console.log(JSON.stringify({ digest: session.digest(), ...session.read() }));`,
  );
  assert.ok(inNode.slime > 0);

  const server = await serve(crate);
  t.after(server.close);
  const page = await newPage(t, browser);
  await page.goto(server.url);
  assert.deepEqual(await digestsAfter(page, 50), [inNode.digest]);
  await page.getByRole("slider", { name: "Drying" }).waitFor();
});

test("the wheel gives Node's digests in a fresh environment, and runs the manual's notebook", async () => {
  const folder = await emptyFolder();
  await run(folder, toolsPython(), "-m", "venv", "environment");
  const python = pythonIn(join(folder, "environment"));
  const packages = [buildWheel(await emptyFolder()), "matplotlib", "nbconvert", "ipykernel"];
  await run(folder, python, "-m", "pip", "install", "--quiet", ...packages);
  for (const [index, model] of ["life", "schelling"].entries()) {
    const code = `import formicary as f; run = f.open("${model}", seed=7); run.step(100); print(run.digest())`;
    assert.equal(await run(folder, python, "-c", code), expected[index]);
  }
  await cp(join(root, "docs/guides/notebook.ipynb"), join(folder, "notebook.ipynb"));
  const convert = ["--execute", "--to", "notebook", "--stdout", "notebook.ipynb"];
  assert.match(await run(folder, python, "-m", "nbconvert", ...convert), /image\/png/);
});

test("every crate that is to be published passes cargo package", async () => {
  const { packages } = JSON.parse(
    await run(root, "cargo", "metadata", "--no-deps", "--format-version", "1"),
  );
  const published = packages.filter(({ publish }) => publish === null);
  const names = published.flatMap(({ name }) => ["--package", name]);
  // Cargo keeps the crates that it has unpacked for a target folder, even once their source changes.
  const target = await emptyFolder();
  await run(root, "cargo", "package", "--allow-dirty", "--target-dir", target, ...names);
  const made = await readdir(join(target, "package"));
  for (const { name, version } of published) {
    assert.ok(made.includes(`${name}-${version}.crate`), name);
  }
});
