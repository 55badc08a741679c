/** Opening a plan, or the results of one, from files. */

import { counted } from "../ui/text.js";
import { Connection } from "../worker/connection.js";
import type { Draft } from "./draft.js";
import { type Outcome, type Plan, type ResultsManifest, shortPlan } from "./plan.js";
import type { Prepared } from "./services.js";
import { MOST_CSV_MIB, MOST_RUNS_IN_PAGE, prepare, Study, sha256, type Workshop } from "./study.js";

const MOST_PLAN_MIB = 16;

interface Opened {
  draft: Draft;
  study?: Study;
}

function textOf(file: File, mostMib: number): Promise<string> {
  if (file.size > mostMib << 20) throw new Error(`${file.name} is over ${mostMib} MiB`);
  return file.text();
}

async function recall(
  worker: Connection,
  { manifest, header }: Prepared,
  held: Partial<ResultsManifest>,
  file: File,
): Promise<Outcome[]> {
  if (held.bytes === undefined) throw new Error(`${file.name} needs its manifest, and not a plan`);
  if (held.shard !== "1/1") throw new Error(`${file.name} is one shard; merge the shards first`);
  if (held.fingerprint !== manifest.fingerprint) {
    throw new Error(`${file.name} came from another model, other data or another version`);
  }
  if (manifest.runs > MOST_RUNS_IN_PAGE) {
    throw new Error(`the page holds at most ${counted(MOST_RUNS_IN_PAGE, "run")}`);
  }
  const csv = await textOf(new File([file.slice(0, held.bytes)], file.name), MOST_CSV_MIB);
  const hashes = [await sha256(csv), held.sha256];
  if (!csv.startsWith(header) || (hashes[0] !== hashes[1] && !hashes.includes(""))) {
    throw new Error(`${file.name} is not the file that this manifest describes`);
  }
  const outcomes = await worker.call<Outcome[]>("recallRuns", manifest.plan, csv);
  for (const { index, error, tick } of held.failures ?? []) {
    Object.assign(outcomes[index], { error, tick });
  }
  return outcomes;
}

/** Reads a plan, or a manifest with or without its CSV, for the model on show. */
export async function openFiles(files: File[], workshop: Workshop): Promise<Opened> {
  const [json, csv] = [/\.json$/i, /\.csv$/i].map((kind) =>
    files.find(({ name }) => kind.test(name)),
  );
  if (!json) throw new Error("choose a plan, or a CSV together with its .manifest.json");
  const worker = new Connection(workshop.model, {}, workshop.spawn);
  try {
    const held = JSON.parse(await textOf(json, MOST_PLAN_MIB));
    const plan = await worker.call<Plan>("readPlan", held?.fingerprint ? held.plan : held);
    const needed = plan.load.map(({ file }) => file.split("/").at(-1)).join(", ");
    if (needed !== workshop.files.map(({ name }) => name).join(", ")) {
      throw new Error(`this plan needs a run that has loaded ${needed || "no file"}`);
    }
    const prepared = await prepare(worker, workshop, plan);
    const { model, load, ...draft } = shortPlan(prepared.manifest.plan, workshop.declaration);
    draft.measures =
      plan.measures.length < workshop.declaration.measures.length ? plan.measures : [];
    const outcomes = csv && (await recall(worker, prepared, held, csv));
    return { draft, study: outcomes && new Study(workshop, prepared, outcomes) };
  } catch (error) {
    throw new Error(`${json.name}: ${(error as Error).message}`);
  } finally {
    worker.end();
  }
}
