// Builds the npm package in lib/ and the static site in dist/.

import "./setup.mjs";
import { run } from "./tools.mjs";

run(["trunk", "build", "--skip-version-check"]);
run(["tsc", "--project", "web/tsconfig.types.json"]);
