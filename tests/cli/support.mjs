// Running the built command as a user does, in a folder of its own.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const COMMAND = pathOf("../../lib/cli.js");

/** A folder outside the project, with the samples and the test models in it. */
export class Folder {
  path = fs.mkdtempSync(join(tmpdir(), "formicary-"));

  constructor(test) {
    for (const from of ["../samples", "models"]) {
      fs.cpSync(pathOf(from), this.path, { recursive: true });
    }
    test.after(() => fs.rmSync(this.path, { recursive: true }));
  }

  has = (name) => fs.existsSync(join(this.path, name));
  read = (name) => fs.readFileSync(join(this.path, name), "utf8");
  write = (name, content) => fs.writeFileSync(join(this.path, name), content);
  copy = (path) => fs.copyFileSync(path, join(this.path, basename(path)));

  /** Starts a command line, whose words hold no spaces. */
  start(line, env = {}) {
    const options = { cwd: this.path, env: { ...process.env, ...env } };
    const child = spawn(process.execPath, [COMMAND, ...line.split(/\s+/)], options);
    const streams = [text(child.stdout), text(child.stderr), once(child, "close")];
    const ended = Promise.all(streams).then(([out, err, [code]]) => ({ out, err, code }));
    return { child, ended };
  }

  /** Runs a command line that must exit with `code`. */
  async run(line, code = 0) {
    const result = await this.start(line).ended;
    assert.equal(result.code, code, `${line}\n${result.out}${result.err}`);
    return result;
  }

  async json(line) {
    return JSON.parse((await this.run(`${line} --json`)).out);
  }

  /** Holds an experiment on drift.js at its first run with a pull of 0.5, and sends it `signal`. */
  async interrupt(line, stem, signal) {
    const manifest = `${stem}.manifest.json`;
    const watcher = fs.watch(this.path);
    const { child, ended } = this.start(`${line} --out ${stem}.csv`, { STALL_AT_PULL: "0.5" });
    const failed = ended.then(({ err }) => assert.fail(`it ended too soon: ${err}`));
    try {
      while (!this.has(manifest) || JSON.parse(this.read(manifest)).finished === 0) {
        await Promise.race([once(watcher, "change"), failed]);
      }
    } finally {
      watcher.close();
      child.kill(signal);
    }
    return ended;
  }
}

/** The rows of a CSV that has no quotes, as objects. */
export function rowsOf(csv) {
  const [names, ...rows] = csv
    .trimEnd()
    .split("\n")
    .map((line) => line.split(","));
  return rows.map((row) => Object.fromEntries(names.map((name, place) => [name, row[place]])));
}
