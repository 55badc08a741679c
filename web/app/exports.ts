import { LiveRun } from "../live/live-run.js";
import { type Branch, type ExportFormat, FormicaryError } from "../protocol/index.js";
import { shownSeed } from "../protocol/netlogo.js";
import type { WorldView } from "../render/world-view.js";
import { download, fileStem } from "../ui/download.js";
import { fetchModel } from "./library.js";
import { SESSION_ENDING } from "./opening-files.js";
import { provenanceOf } from "./saves/autosave.js";
import { readSave, startOf } from "./saves/store.js";
import type { Studio } from "./studio.js";

export const VIDEO_SECONDS = 6;

/** Names a file for the model, seed and tick that it came from. */
export function stemOf({ info, tick, b, layout }: LiveRun, branch?: Branch): string {
  // Every NetLogo model declares the same name.
  const model = fileStem((layout && info?.declaration.title) ?? info?.declaration.name ?? "");
  return `${model}-seed${info && shownSeed(info)}-tick${tick}${b && branch ? `-${branch}` : ""}`;
}

export async function exportSession(run: LiveRun): Promise<void> {
  const { bytes } = await run.save(provenanceOf(run));
  download(stemOf(run) + SESSION_ENDING, bytes);
}

/** An autosave's stored state may be older than its tick, so a spare Worker replays the rest. */
export async function exportSave(id: string): Promise<void> {
  const whole = await readSave(id);
  const { model, spawn } = await fetchModel(whole.save.subject);
  const run = new LiveRun(model, startOf(whole), spawn);
  try {
    await run.ready;
    await run.arrived;
    if (run.problem) throw new FormicaryError(run.problem);
    await exportSession(run);
  } finally {
    run.dispose();
  }
}

export async function exportText(
  run: LiveRun,
  format: ExportFormat,
  what: { store?: string; branch?: Branch } = {},
): Promise<void> {
  const { text } = await run.ask({ op: "export", format, ...what }, "text");
  download(stemOf(run, what.branch) + (format === "world" ? "-world.csv" : `.${format}`), text);
}

export async function exportGeoTiff(
  run: LiveRun,
  what: { store?: string; branch?: Branch },
): Promise<void> {
  const { bytes } = await run.ask({ op: "export", format: "tif", ...what }, "bytes");
  download(`${stemOf(run, what.branch)}${what.store ? `-${fileStem(what.store)}` : ""}.tif`, bytes);
}

export async function exportPicture(run: LiveRun, world: WorldView, branch: Branch): Promise<void> {
  download(`${stemOf(run, branch)}.png`, await world.toPng());
}

/** Records the next few seconds. A paused run runs for that long, and is then paused again. */
export async function exportVideo(
  studio: Studio,
  run: LiveRun,
  world: WorldView,
  branch: Branch,
): Promise<void> {
  const [stem, wasRunning] = [stemOf(run, branch), run.running];
  if (!wasRunning) await run.run();
  studio.tell({ kind: "news", text: `Recording the next ${VIDEO_SECONDS} seconds…` });
  try {
    const video = await world.record(VIDEO_SECONDS);
    download(`${stem}.${video.type.includes("mp4") ? "mp4" : "webm"}`, video);
  } finally {
    studio.tell(undefined);
    if (!wasRunning) await run.pause();
  }
}
