// Runs a command with everything that it may need installed and on PATH.

import "./setup.mjs";
import { run } from "./tools.mjs";

run(process.argv.slice(2));
