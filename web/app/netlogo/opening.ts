/** Opening a NetLogo model with its files, and giving it those that it turns out to lack. */

import type { Start } from "../../live/live-run.js";
import { failureOf, isAbort } from "../../live/run-state.js";
import { counted, failureText } from "../../text/text.js";
import { operatorOf } from "../../ui/netlogo/operator.js";
import { missingFileIn, questionOf } from "../../ui/netlogo/state.js";
import type { NetLogoSource } from "../../worker/envelope.js";
import { chooseFiles, renamed } from "../dropped.js";
import type { Note, Studio } from "../studio.js";
import {
  baseName,
  folderOf,
  isInclude,
  isModelPath,
  modelWith,
  placedIn,
  withFiles,
  withFound,
} from "./folder.js";

/** A model that could not start for want of a file, while the note that asks for it is on show. */
interface Waiting {
  model: NetLogoSource;
  start: Start;
  path: string;
}

const waiting = new WeakMap<Note, Waiting>();

function askFor(studio: Studio, lacking: Waiting): void {
  const { model, start, path } = lacking;
  const choose = async (): Promise<void> => {
    const files = asWanted(await chooseFiles("several"), model, path);
    await openModel(studio, await withFiles(model, files), start);
  };
  const note: Note = {
    kind: "bad",
    text: `${model.netlogo.name} needs the file ${path}. Choose it, or drop it or its folder on the page.`,
    action: { label: "Choose the file…", perform: choose },
  };
  waiting.set(note, lacking);
  studio.tell(note);
}

/** One file that is chosen for a path is that file, whatever it is called. */
function asWanted(files: File[], model: NetLogoSource, path: string): File[] {
  return files.length === 1 ? [renamed(files[0], path)] : placedIn(model, files, path);
}

/** Whether the model opens with this set-up code. */
async function opensWith(studio: Studio, model: NetLogoSource, setup: string): Promise<boolean> {
  try {
    await studio.open({ ...model, netlogo: { ...model.netlogo, setup } });
    return true;
  } catch (error) {
    if (isAbort(error)) throw error;
    return false;
  }
}

/** Many models are set up only after `startup`, or after another button has been pressed. */
async function openDespite(studio: Studio, model: NetLogoSource, error: unknown): Promise<void> {
  const { name, text, setup } = model.netlogo;
  const cause = failureText(failureOf(error));
  const refusal = new Error(`${name} could not be opened: ${cause.replace(`${name}: `, "")}`);
  // Only a mistake in code has a column, and only an error in running code says who was running it.
  if (/, column \d/.test(cause) && !cause.includes(" was running ")) {
    const perform = async () =>
      (await import("./mending.js")).mend(studio, model, failureOf(error));
    studio.tell({
      kind: "bad",
      text: refusal.message,
      action: { label: "Edit the code", perform },
    });
    return;
  }
  if (setup !== undefined || !cause.includes(" was running ")) throw refusal;
  if (/\bto\s+startup\s/i.test(text) && (await opensWith(studio, model, "startup setup"))) return;
  if (!(await opensWith(studio, model, ""))) throw refusal;
  const advice = "The set-up code fails, so the world is empty. Press the model's buttons in turn.";
  studio.tell({ kind: "bad", text: `${advice}\n${cause}` });
}

/** Opens a model, or else asks for the file that it lacks. */
export async function openModel(
  studio: Studio,
  model: NetLogoSource,
  start: Start = {},
): Promise<void> {
  try {
    await studio.open(model, start);
  } catch (error) {
    if (isAbort(error)) throw error;
    const path = missingFileIn(failureOf(error).message);
    const mended = path && (await withFound(model, path));
    if (mended) await openModel(studio, mended, start);
    else if (path) askFor(studio, { model, start, path });
    else await openDespite(studio, model, error);
  }
}

async function openAmong(studio: Studio, chosen: File, files: File[]): Promise<void> {
  const folder = folderOf(chosen.name);
  const within = files.filter((own) => own !== chosen && own.name.startsWith(folder));
  const others = within.map((own) => renamed(own, own.name.slice(folder.length)));
  await openModel(studio, await modelWith(chosen, others));
}

/** The open model, if it is a NetLogo model. */
function openSource({ session }: Studio): NetLogoSource | undefined {
  return session && "netlogo" in session.subject ? session.subject : undefined;
}

/** Goes on with a run that has halted for a file, in a Worker that has the file. */
async function resumeWith(studio: Studio, model: NetLogoSource, answer?: string): Promise<void> {
  if (!studio.session?.run.info) return;
  const { run: halted, view } = studio.session;
  const resumption = operatorOf(halted).resumption(answer);
  const { seed, startParams: params } = studio.session.run.info;
  const start = {
    seed,
    params,
    files: halted.files,
    log: resumption.before,
    tick: resumption.tick,
  };
  const run = await studio.open(model, start, { view });
  studio.offerUndo(undefined);
  await run.arrived;
  await operatorOf(run).resume(resumption);
}

/** Gives files to the open model. Unless its run waits for one, that starts again. */
export async function giveFiles(studio: Studio, files: File[], areChosen = false): Promise<void> {
  const [model, run] = [openSource(studio), studio.session?.run];
  if (!model || !run) return;
  const path = missingFileIn(run.halt?.message);
  const placed = path && areChosen ? asWanted(files, model, path) : placedIn(model, files, path);
  const fuller = await withFiles(model, placed);
  if (path) return resumeWith(studio, fuller);
  if (questionOf(run)?.wanted === "file") return resumeWith(studio, fuller, placed[0].name);
  await openModel(studio, fuller, {
    seed: run.info?.seed,
    params: run.chosenParams,
    files: run.files,
  });
  if (studio.session?.run === run) return;
  const what = placed.length === 1 ? placed[0].name : counted(placed.length, "more file");
  studio.tell({ kind: "news", text: `The model can now read ${what}, and has started again.` });
}

async function unpacked(files: File[]): Promise<File[]> {
  const all: File[] = [];
  for (const file of files) {
    // An archive within a folder is one of the model's files.
    const isArchive = /^[^/]*\.zip$/i.test(file.name);
    const inner = isArchive ? await (await import("./zip.js")).unzipModel(file) : undefined;
    all.push(...(inner ?? [file]));
  }
  return all;
}

/** Takes files that hold a NetLogo model, or that one waits for. Gives whether it has taken them. */
export async function takeFiles(
  studio: Studio,
  brought: File[],
  areData: boolean,
): Promise<boolean> {
  const files = await unpacked(brought);
  const models = files.filter(({ name }) => isModelPath(name));
  const include = files.find(isInclude);
  const lacking = studio.note && waiting.get(studio.note);
  if (models.length === 1) {
    await openAmong(studio, models[0], files);
  } else if (models.length > 1) {
    const { chooseAmong } = await import("./model-choice.js");
    const paths = models.map(({ name }) => name);
    await openAmong(studio, models[await chooseAmong(studio, paths)], files);
  } else if (areData && lacking) {
    const { model, start, path } = lacking;
    await openModel(studio, await withFiles(model, placedIn(model, files, path)), start);
  } else if (areData && openSource(studio)) {
    await giveFiles(studio, files);
  } else if (include) {
    const name = baseName(include.name);
    throw new Error(`${name} is part of a NetLogo model. Open it together with the model's file.`);
  } else {
    return false;
  }
  return true;
}
