// npm runs this to pack the package or to install it from git, both of which need it built.
// It also runs it after a plain `npm install` here, which does not.

import { relative } from "node:path";
import { root } from "./tools.mjs";

const { INIT_CWD = root, npm_command: command = "" } = process.env;
const isOwnInstall = ["install", "ci"].includes(command) && relative(root, INIT_CWD) === "";
if (!isOwnInstall) await import("./build.mjs");
