// `npm run bench`. It prints the figures of docs/performance.md, and its progress to standard error.

import { cpus } from "node:os";
import { run } from "../scripts/tools.mjs";
import { onDesktop } from "./netlogo/desktop.mjs";
import { webCompiler } from "./netlogo/web.mjs";
import { LIBRARY_SECTIONS, parseCommandLine } from "./options.mjs";
import { build, installPeers } from "./prepare.mjs";
import { inChromium, inNode } from "./runners.mjs";
import { colony } from "./sections/colony.mjs";
import { frames } from "./sections/frames.mjs";
import { growth } from "./sections/growth.mjs";
import { memory } from "./sections/memory.mjs";
import { netLogoBenchmarks, netLogoSamples } from "./sections/netlogo.mjs";
import { rewind } from "./sections/rewind.mjs";
import { glider, scaling } from "./sections/scaling.mjs";
import { speed } from "./sections/speed.mjs";
import { WORKLOADS } from "./workloads.mjs";

const SECTIONS = {
  netlogo: netLogoSamples,
  "netlogo-benchmarks": netLogoBenchmarks,
  speed,
  scaling,
  growth,
  frames,
  memory,
  glider,
  colony,
  rewind,
};
/** These choose for themselves between Node and Chromium. */
const RUN_ONCE = ["frames", "memory"];
const OTHER_BENCHMARKS = ["drawing", "jobs", "python", "tables", "calibration", "maps"];

const { options, peersFolder } = parseCommandLine(Object.keys(SECTIONS));
const others = OTHER_BENCHMARKS.filter((name) => options[name]);
const hasChromium = options.chromium || options.both;

/** @param {string} section */
function isChosen(section) {
  if (options.only) return options.only.includes(section);
  if (section === "frames") return hasChromium;
  if (options.netlogoModels || !(section in LIBRARY_SECTIONS)) return true;
  console.error(`The section ${section} is left out, since it needs --netlogo-models.`);
  return false;
}

/** @param {import("./runners.mjs").Runner[]} runners */
function printConditions(runners) {
  const programs = runners.map(({ name }) => name).join(" and ");
  const machine = `${cpus()[0].model}, ${cpus().length} threads`;
  const clock = options.cpu ? "processor" : "wall-clock";
  const repeats = `\`--runs ${options.runs} --seconds ${options.seconds}\``;
  console.log(`\n${programs} on ${machine}; ${clock} time, with ${repeats}.`);
}

async function printSections() {
  const sections = Object.entries(SECTIONS).filter(([name]) => isChosen(name));
  if (options.build) await build();
  const clock = options.cpu ? "cpu" : "wall";
  const plan = {
    node: inNode(clock),
    repeats: { runs: options.runs, allowanceMs: 1000 * options.seconds },
    workloads: options.workload ?? Object.keys(WORKLOADS),
    peers: options.peers ? installPeers(peersFolder) : undefined,
    netlogo: {
      library: options.netlogoModels,
      models: options.model,
      desktop: options.netlogoDesktop && onDesktop(options.netlogoDesktop, clock),
      compileForWeb: options.netlogoWeb && webCompiler(options.netlogoWeb),
    },
  };
  const runners = options.chromium ? [] : [plan.node];
  if (hasChromium) runners.push(await inChromium(plan.peers));
  printConditions(runners);
  try {
    for (const [name, section] of sections) {
      for (const runner of RUN_ONCE.includes(name) ? [plan.node] : runners) {
        await section({ ...plan, runner });
      }
    }
  } finally {
    for (const runner of runners) await runner.close();
  }
}

if (others.length === 0) await printSections();
else if (options.build) run(["node", "scripts/build.mjs"]);
for (const name of others) {
  run(["node", `bench/${name}.mjs`, ...(name === "drawing" ? [String(options.runs)] : [])]);
}
