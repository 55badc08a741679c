/** Sessions kept in the browser's IndexedDB. */

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Start } from "../../live/live-run.js";
import type { LogEntry, StoreName } from "../../protocol/index.js";
import type { NetLogoSources } from "../../runtime/netlogo.js";
import type { LessonProgress } from "../../ui/lessons.js";
import type { Subject } from "../library.js";

/** What the user has chosen about a session that is no part of its run. */
export interface View {
  /** The measures on the charts, if not those that the model plots. */
  charted?: string[];
  /** The measures across and up a phase plot. */
  phase?: [string, string];
  histogram?: StoreName;
  lessonProgress?: LessonProgress;
}

/** The small part of a save, which an autosave rewrites every second. */
export interface Save {
  id: string;
  title: string;
  subject: Subject;
  /** As it is shown in the list of saves. */
  seed: number;
  tick: number;
  log: LogEntry[];
  /** When it was written, in milliseconds since 1970. */
  written: number;
  /** `kept` by the user; an autosave with `work` of theirs in it; or one only `watched`. */
  kind: "kept" | "work" | "watched";
  running: boolean;
  lesson?: string;

  // Saves from version 0.1 lack the rest.

  /** The end of the timeline, which is past `tick` after a rewind. */
  farthest?: number;
  /** The version of the model's rules. */
  rules?: number;
  speed?: number;
  view?: View;
  /** The names of the loaded files. */
  files?: string[];
  /** The bytes that its start takes. */
  size?: number;
}

/** All that is needed to open a session again. */
export interface WholeSave {
  save: Save;
  start: Start;
}

interface Schema extends DBSchema {
  saves: { key: string; value: Save };
  /**
   * The large part: an opening or a saved state, from which the log leads to the tick. A NetLogo
   * model is here too, and the small part has only its name.
   */
  starts: { key: string; value: Start & { netlogo?: NetLogoSources } };
}

/** Each group has a limit of its own, so that trying things out cannot push out real work. */
const MOST_AUTOSAVES = { logOrFiles: 200, codeOrParams: 30, watched: 10 };
const MOST_BYTES_PER_GROUP = 1 << 30;

let opening: Promise<IDBPDatabase<Schema>> | undefined;

async function database(): Promise<IDBPDatabase<Schema>> {
  opening ??= openDB<Schema>("formicary-sessions", 1, {
    upgrade(created) {
      created.createObjectStore("saves", { keyPath: "id" });
      created.createObjectStore("starts");
    },
    terminated() {
      opening = undefined;
    },
  });
  return opening;
}

/** Writes both parts or neither. Without a start, it gives false if none is stored either. */
export async function writeSave(save: Save, start?: Start): Promise<boolean> {
  const writing = (await database()).transaction(["saves", "starts"], "readwrite");
  const starts = writing.objectStore("starts");
  const netlogo = "netlogo" in save.subject ? save.subject.netlogo : undefined;
  const subject = netlogo ? { netlogo: { name: netlogo.name, text: "" } } : save.subject;
  async function write(): Promise<boolean> {
    if (start) await starts.put(netlogo ? { ...start, netlogo } : start, save.id);
    else if ((await starts.count(save.id)) === 0) return false;
    await writing.objectStore("saves").put({ ...save, subject });
    return true;
  }
  const [isWritten] = await Promise.all([write(), writing.done]);
  return isWritten;
}

export async function readSave(id: string): Promise<WholeSave> {
  const reading = (await database()).transaction(["saves", "starts"]);
  const [save, start] = await Promise.all([
    reading.objectStore("saves").get(id),
    reading.objectStore("starts").get(id),
  ]);
  if (!save || !start)
    throw new Error("That save has been deleted from this browser. Choose another.");
  const { netlogo, ...own } = start;
  return { save: netlogo ? { ...save, subject: { netlogo } } : save, start: own };
}

/** The start that leads to where a save was. */
export function startOf({ save: { log, tick, farthest }, start }: WholeSave): Start {
  return { ...start, log, tick, farthest };
}

/** Newest first. */
export async function listSaves(): Promise<Save[]> {
  const saves = await (await database()).getAll("saves");
  return saves.sort((one, other) => other.written - one.written);
}

export async function deleteSave(id: string): Promise<void> {
  const writing = (await database()).transaction(["saves", "starts"], "readwrite");
  await Promise.all([
    writing.objectStore("saves").delete(id),
    writing.objectStore("starts").delete(id),
    writing.done,
  ]);
}

function groupOf({ kind, log, files }: Save): keyof typeof MOST_AUTOSAVES {
  if (kind === "watched") return kind;
  return log.length === 0 && files?.length === 0 ? "codeOrParams" : "logOrFiles";
}

/** Deletes the oldest autosaves, but for those that a tab has open. */
export async function pruneAutosaves(inUse: string[]): Promise<void> {
  const autosaves = (await listSaves()).filter(
    ({ id, kind }) => kind !== "kept" && !inUse.includes(id),
  );
  for (const [group, most] of Object.entries(MOST_AUTOSAVES)) {
    let newerBytes = 0;
    for (const [place, save] of autosaves.filter((own) => groupOf(own) === group).entries()) {
      if (place >= most || newerBytes > MOST_BYTES_PER_GROUP) await deleteSave(save.id);
      newerBytes += save.size ?? 0;
    }
  }
}

/** Asks the browser not to clear this site's storage when the disk runs low. It may refuse. */
export async function askToPersist(): Promise<boolean> {
  // A page served without TLS has no `navigator.storage`.
  return (await navigator.storage?.persist().catch(() => false)) ?? false;
}

export async function isPersistent(): Promise<boolean> {
  return (await navigator.storage?.persisted().catch(() => false)) ?? false;
}
