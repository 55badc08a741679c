// npm runs this to pack the package or to install it from git, both of which need it built.
// It also runs it after a plain `npm install` here, and before each `npx formicary`, which do not.

import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { root } from "./tools.mjs";

const { INIT_CWD = root, npm_command: command = "" } = process.env;
const isOwnInstall = ["install", "ci"].includes(command) && relative(root, INIT_CWD) === "";
const runsLastBuild = command === "exec" && existsSync(join(root, "lib/cli.js"));
if (!isOwnInstall && !runsLastBuild) await import("./build.mjs");
