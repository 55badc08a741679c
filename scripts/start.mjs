// Serves the app on loopback, and rebuilds it when its source changes. Arguments go to Trunk.

import "./setup.mjs";
import { run } from "./tools.mjs";

run(["trunk", "serve", "--skip-version-check", ...process.argv.slice(2)]);
