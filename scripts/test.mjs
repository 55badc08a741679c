// Runs every test: Rust natively, Rust in Chromium, and then the built package and site.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import "./build.mjs";
import { installBrowsers, webDriverSettings } from "./browsers.mjs";
import { root, run } from "./tools.mjs";

installBrowsers();

run(["cargo", "test", "--workspace", "--quiet"]);

const inWasm = ["--target", "wasm32-unknown-unknown", "--package", "formicary-engine"];
run(["cargo", "test", ...inWasm], { env: { ...process.env, ...webDriverSettings() } });

const files = readdirSync(join(root, "tests"), { recursive: true, encoding: "utf8" });
const tests = files.filter((file) => file.endsWith(".test.mjs")).map((file) => join("tests", file));
run(["node", "--test", "--test-concurrency=2", "--test-reporter=spec", ...tests]);
