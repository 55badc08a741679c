/** Opening a plan, or the results of one, from files. */

import {
  isResultsManifest,
  type Plan,
  type PlannedTable,
  parseJson,
  planIn,
  type Run,
  shortPlan,
} from "../experiments/plan.js";
import { tablesOf, withTables } from "../experiments/plan-tables.js";
import type { Prepared } from "../experiments/services.js";
import type { DataFile } from "../protocol/index.js";
import { READ_OPTIONS } from "../protocol/read-options.js";
import { isSideOf } from "../protocol/side-files.js";
import { counted } from "../text/text.js";
import { Connection } from "../worker/connection.js";
import type { Draft } from "./draft.js";
import { withExperiment } from "./stored.js";
import {
  inWorker,
  MOST_CSV_MIB,
  MOST_RUNS_IN_PAGE,
  type ModelSetup,
  prepare,
  Study,
  sha256,
} from "./study.js";

const MOST_PLAN_MIB = 16;

interface Opened {
  /** A BehaviorSpace experiment does not go in the form. */
  draft?: Draft;
  study?: Study;
}

/** Takes a doubt about a file that can be read all the same. */
type Warn = (text: string) => void;

function checkSize(name: string, content: Blob, mostMib: number): Blob {
  if (content.size > mostMib << 20) throw new Error(`${name} is over ${mostMib} MiB`);
  return content;
}

async function storedRuns(
  worker: Connection,
  { manifest, header }: Prepared,
  held: unknown,
  file: File,
): Promise<Run[]> {
  if (!isResultsManifest(held)) {
    throw new Error(`choose ${file.name} together with its own .manifest.json`);
  }
  if (held.shard !== "1/1") throw new Error(`${file.name} is one shard; merge the shards first`);
  if (held.fingerprint !== manifest.fingerprint) {
    throw new Error(`${file.name} came from another model, other data or another version`);
  }
  if (manifest.runs > MOST_RUNS_IN_PAGE) {
    throw new Error(`the page holds at most ${counted(MOST_RUNS_IN_PAGE, "run")}`);
  }
  const csv = await checkSize(file.name, file.slice(0, held.bytes), MOST_CSV_MIB).text();
  const hash = await sha256(csv);
  // A page on plain HTTP can neither make a hash nor check one.
  const isAltered = hash !== "" && held.sha256 !== "" && hash !== held.sha256;
  if (!csv.startsWith(header) || isAltered) {
    throw new Error(`${file.name} is not the file that this manifest describes`);
  }
  const runs = await worker.call<Run[]>("storedRuns", csv, held.waiting ?? []);
  for (const { index, error, tick } of held.failures) {
    if (runs[index]?.error) Object.assign(runs[index], { error, tick });
  }
  return runs;
}

/** Reads a design, a posterior or observations. */
export async function openTable(file: File, setup: ModelSetup, warn: Warn): Promise<PlannedTable> {
  const bytes = new Uint8Array(await checkSize(file.name, file, MOST_PLAN_MIB).arrayBuffer());
  const [table, warnings] = await inWorker(setup, (worker) =>
    worker.call<[PlannedTable, string[]]>("readPlanTable", { name: file.name, bytes }),
  );
  for (const text of warnings) warn(text);
  return table;
}

function fileName(path: string): string {
  return path.replace(/.*[\\/]/, "");
}

/** Takes from `files` each table that the plan only names. */
async function withRows(
  plan: Plan,
  files: Set<File>,
  setup: ModelSetup,
  warn: Warn,
): Promise<Plan> {
  const read = new Map<PlannedTable, PlannedTable>();
  for (const table of tablesOf(plan)) {
    if (!table.file) continue;
    const name = fileName(table.file);
    const file = [...files].find((own) => own.name === name);
    if (file) files.delete(file);
    if (table.rows.length > 0) continue;
    if (!file) throw new Error(`choose ${name} together with it`);
    read.set(table, await openTable(file, setup, warn));
  }
  return withTables(plan, (table) => read.get(table) ?? table);
}

function withoutSides<Named extends { name: string }>(files: Named[]): Named[] {
  return files.filter((file) => !files.some((main) => isSideOf(file.name, main.name)));
}

/** Runs in the page load the data of the run on show, which must be what the plan asks for. */
function checkLoaded({ load }: Plan, files: DataFile[], warn: Warn): void {
  const planned = withoutSides(load.map((own) => ({ ...own, name: fileName(own.file) })));
  const loaded = withoutSides(files);
  const [needed, held] = [planned, loaded].map((own) => own.map(({ name }) => name).join(", "));
  if (needed !== held)
    throw new Error(`this plan needs a run that has loaded ${needed || "no file"}`);
  for (const [place, file] of planned.entries()) {
    const differing = READ_OPTIONS.filter(
      (key) => (file[key] ?? null) !== (loaded[place][key] ?? null),
    );
    if (differing.length === 0) continue;
    const asked = differing.map((key) => `${key}: ${file[key] ?? "the default"}`).join(", ");
    warn(
      `The plan loads ${file.name} with ${asked}. Here it is used as the run on show loaded it.`,
    );
  }
}

/** The CSV of runs among the files that were chosen with a manifest. Any other file is refused. */
function runsAmong(files: File[]): File | undefined {
  // A calibration's posterior may be chosen along with its runs, which give it again.
  const csv =
    files.find(({ name }) => /\.runs\.csv$/i.test(name)) ??
    files.find(({ name }) => /\.csv$/i.test(name));
  const posterior = csv?.name.replace(/\.runs\.csv$/i, ".csv");
  const unused = files.filter((file) => file !== csv && file.name !== posterior);
  if (unused.length === 0) return csv;
  const names = unused.map(({ name }) => name).join(", ");
  throw new Error(`open one experiment at a time, without ${names}`);
}

/** Reads a plan, or a manifest with or without its CSV, for the model on show. */
export async function openFiles(files: File[], setup: ModelSetup, warn: Warn): Promise<Opened> {
  const json = files.find(({ name }) => /\.json$/i.test(name));
  const others = new Set(files.filter((file) => file !== json));
  if (!json) throw new Error("choose a plan, or a CSV together with its .manifest.json");
  const worker = new Connection(setup.model, {}, setup.spawn);
  try {
    const bytes = await checkSize("it", json, MOST_PLAN_MIB).arrayBuffer();
    const held = parseJson(new Uint8Array(bytes));
    const named = await worker.call<Plan>("readPlan", planIn(held).plan);
    if (named.tables) {
      throw new Error('only the command line writes its "tables"; delete them to open it here');
    }
    const plan = await withRows(named, others, setup, warn);
    const csv = runsAmong([...others]);
    checkLoaded(plan, setup.files, warn);
    if (plan.name != null) {
      if (!csv)
        throw new Error(`it only names the experiment "${plan.name}"; run that from the list`);
      const study = await withExperiment(setup, plan.name, async (own, ownSetup) => {
        const prepared = await prepare(own, ownSetup, plan);
        return new Study(ownSetup, prepared, await storedRuns(own, prepared, held, csv));
      });
      return { study };
    }
    const prepared = await prepare(worker, setup, plan);
    const { model, load, ...draft } = shortPlan(prepared.manifest.plan, setup.declaration);
    const isChosen = !plan.calibration && plan.measures.length < setup.declaration.measures.length;
    draft.measures = isChosen ? plan.measures : [];
    const runs = csv && (await storedRuns(worker, prepared, held, csv));
    return { draft, study: runs && new Study(setup, prepared, runs) };
  } catch (error) {
    throw new Error(`${json.name}: ${(error as Error).message}`);
  } finally {
    worker.end();
  }
}
