/** `formicary run`: one run, new or continued. */

import { extname } from "node:path";
import { Command } from "commander";
import type { Message, Reported, Session } from "../node.js";
import { exportedIn } from "../protocol/index.js";
import { NETLOGO_MODEL } from "../protocol/netlogo.js";
import { titleOf } from "../text/text.js";
import { advance } from "./advance.js";
import { addSavedOptions, type BeginOptions, type Begun, begin } from "./begin.js";
import { note, refuse, reportError } from "./errors.js";
import { realPath } from "./files.js";
import { noteIdle } from "./idle-options.js";
import { lockOutputs } from "./locks.js";
import { netLogoOption, readNamedFiles, refuseNetLogoOptions } from "./netlogo.js";
import {
  keepWrittenFiles,
  makeFolder,
  reportsOf,
  shortened,
  showOutputArea,
} from "./netlogo-results.js";
import * as options from "./options.js";
import { checkOutputs, type Output, writeOutputs } from "./outputs.js";
import { RunTables } from "./run-tables.js";
import { isSupervised, listenToSupervisor, supervise } from "./supervisor.js";
import { columns, print } from "./terminal.js";

interface RunOptions extends BeginOptions {
  ticks: number;
  at?: string[];
  csv?: string;
  save?: string;
  export?: string[];
  table?: string[];
  every?: number;
  exportWorld?: string;
  writeFiles?: string;
  json?: boolean;
  overwrite?: boolean;
}

const EXAMPLES = `
After Ctrl-C, the outputs are written as they are at the tick that was reached.

Examples:
  formicary run life --load r-pentomino.rle --ticks 500 --export later.rle
  formicary run grazers.js --seed 7 --set regrowth=0.02 --csv history.csv
  formicary run colony --ticks 3000 --at 1000:foodSupply=0.5 --save month.formicary
  formicary run colony --drive weather.csv --ticks 3000 --table deaths=deaths.csv
  formicary run deer --load height=dem.tif --load reserve=parks.shp --export use=use.tif
  formicary run month.formicary --ticks 3000 --json
  formicary run voles.nlogo --seed 1 --ticks 40 --report "count voles"`;

export function runCommand(): Command {
  const command = new Command("run")
    .usage("MODEL|SAVED_FILE")
    .description("run a model once, or continue a saved session")
    .argument("<MODEL>", `${options.MODEL_HELP}; or a saved session`)
    .option("--ticks <N>", "the ticks to take", options.ticksFrom(0), 100);
  options
    .addStartOptions(command, "the seed (default: a fresh one, which is printed)")
    .addOption(options.atOption())
    .option("--csv <FILE>", "write the history; - is standard output")
    .option("--save <FILE>", "write the session, which the studio opens too")
    .option(
      "--export <[STORE=]FILE>",
      "write a patch Store as a grid (.tif, .asc) or a pattern (.rle) (repeatable)",
      options.repeatable,
    )
    .addOption(options.tableOption())
    .option(
      "--every <N>",
      "give those tables rows every N ticks, and not just at the end",
      options.ticksFrom(1),
    )
    .addOption(netLogoOption("--export-world <FILE>", "write what export-world writes at the end"))
    .addOption(netLogoOption("--write-files <FOLDER>", "keep the files that the model writes"))
    .addOption(options.overwriteOption())
    .option("--json", "print {model, seed, tick, digest, measures}, and a NetLogo model's reports");
  return addSavedOptions(command).addHelpText("after", EXAMPLES).action(run);
}

/** A file, and the message that gives its content. */
interface Export {
  file: string;
  message: Message;
}

function exportOf(text: string): Export {
  const { file, store } = options.storeAndFile(text);
  const format = extname(file).slice(1).toLowerCase().replace("tiff", "tif");
  if (format !== "tif" && format !== "asc" && format !== "rle") {
    refuse(`--export writes .tif, .asc or .rle, not ${file}`);
  }
  return { file, message: { op: "export", format, store } };
}

/** `reports` are a NetLogo model's. */
function resultText(session: Session, asJson = false, reports?: Record<string, Reported>): string {
  const { seed, tick, declaration } = session;
  const read = session.read();
  const measures = Object.fromEntries(declaration.measures.map(({ name }) => [name, read[name]]));
  const model = reports ? titleOf(declaration) : declaration.name;
  const result = { model, seed, tick, digest: session.digest() };
  if (asJson) return JSON.stringify({ ...result, measures, reports });
  const shown = new Map<string, unknown>(Object.entries(measures));
  for (const [name, value] of Object.entries(reports ?? {})) {
    if (value !== null) shown.set(name, JSON.stringify(value));
  }
  const named = [...shown].map(([name, value]) => [reports ? shortened(name) : name, value]);
  const rows = [...Object.entries(result), [], ...named];
  return columns(rows.map((row) => row.map((cell) => String(cell ?? "undefined")))).trimEnd();
}

/** One output that cannot be written does not keep the others from being written. */
async function write(output: () => Output, overwrite?: boolean): Promise<void> {
  try {
    await writeOutputs([output()], overwrite);
  } catch (error) {
    process.exitCode = reportError(error);
  }
}

/** The files that the options name, once those are known not to contradict each other. */
function outputsOf(given: RunOptions) {
  const { csv, save, exportWorld } = given;
  const exports = (given.export ?? []).map(exportOf);
  const tableFiles = options.tableFiles(given.table);
  if (given.every && tableFiles.length === 0) refuse("--every needs a --table to give rows to");
  /** Those that must not take the place of a file that the run began from. */
  const records = [csv, exportWorld, ...tableFiles.map(({ file }) => file)];
  const paths = [save, ...records, ...exports.map(({ file }) => file)].filter(
    (path) => path !== undefined,
  );
  const piped = paths.filter((path) => path === "-").length;
  if (piped + (given.json ? 1 : 0) > 1) refuse("only one result can go to standard output");
  return { exports, tableFiles, records, paths, isPiped: piped > 0 };
}

/** Writes the session, the grids and the world, which only a run that has not failed gives. */
async function writeLastState(
  { session, found, saved }: Begun,
  exports: Export[],
  { save, exportWorld, overwrite }: RunOptions,
): Promise<void> {
  if (save !== undefined) {
    if (found.netlogo) readNamedFiles(found.netlogo);
    // A continued session holds all that its file held.
    const isContinued = saved !== undefined && realPath(saved) === realPath(save);
    await write(() => ({ path: save, content: session.save() }), overwrite || isContinued);
  }
  for (const { file, message } of exports) {
    await write(() => ({ path: file, content: exportedIn(session.send(message)) }), overwrite);
  }
  if (exportWorld !== undefined) {
    await write(() => ({ path: exportWorld, content: session.exportWorld() }), overwrite);
  }
}

function noteLateInterventions({ tick }: Session, { at = [], save }: RunOptions): void {
  // A saved session keeps them for when it is continued.
  if (save !== undefined) return;
  const late = at.filter((text) => Number.parseInt(text, 10) > tick);
  for (const text of late) noteIdle(`at ${text}`, `the run ended at tick ${tick}`);
}

async function run(target: string, given: RunOptions): Promise<void> {
  const { csv, exportWorld, writeFiles, overwrite } = given;
  const { exports, tableFiles, records, paths, isPiped } = outputsOf(given);
  if ((paths.length > 0 || writeFiles !== undefined) && !isSupervised) {
    checkOutputs(paths, []);
    await lockOutputs(paths);
    return supervise(paths);
  }

  const stopping = listenToSupervisor();
  const begun = await begin(target, given);
  const { session, found, saved } = begun;
  session.forgoCheckpoints();
  const isNetLogo = found.declaration.name === NETLOGO_MODEL;
  const forNetLogo = { "export-world": exportWorld, "write-files": writeFiles };
  if (!isNetLogo) refuseNetLogoOptions(target, forNetLogo);
  if (writeFiles !== undefined) makeFolder(writeFiles);
  checkOutputs(paths, [found.path]);
  checkOutputs(records, [saved, ...options.plannedFiles(given).map(({ file }) => file)]);
  // An unknown Store is refused now, and not after the run.
  for (const { message } of exports) session.send(message);
  for (const text of given.at ?? []) session.intervene(options.scheduled(text, found));
  const tables =
    tableFiles.length > 0 ? new RunTables(session, tableFiles, given.every) : undefined;

  try {
    await advance(session, given.ticks, stopping, tables);
    tables?.take(true);
  } catch (error) {
    note(`The run with seed ${session.seed} failed after tick ${session.tick}.`);
    throw error;
  } finally {
    if (csv !== undefined) await write(() => ({ path: csv, content: session.csv() }), overwrite);
    if (tables) for (const own of tables.files) await write(() => tables.output(own), overwrite);
    if (isNetLogo) {
      showOutputArea(session);
      await keepWrittenFiles(session, writeFiles, [found.path, saved, ...paths], overwrite);
    }
  }
  noteLateInterventions(session, given);
  await writeLastState(begun, exports, given);
  const say = isPiped ? note : print;
  say(resultText(session, given.json, isNetLogo ? reportsOf(session, given.report) : undefined));
}
