/** Sessions kept in the browser's IndexedDB. */

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Start } from "../../live/live-run.js";
import type { LogEntry } from "../../protocol/index.js";
import type { Subject } from "../library.js";

/** The small part of a save, which an autosave rewrites every second. */
export interface Save {
  id: string;
  title: string;
  subject: Subject;
  seed: number;
  tick: number;
  log: LogEntry[];
  /** When it was written, in milliseconds since 1970. */
  written: number;
  /** `kept` by the user; an autosave with `work` of theirs in it; or one only `watched`. */
  kind: "kept" | "work" | "watched";
  running: boolean;
  lesson?: string;
}

interface Schema extends DBSchema {
  saves: { key: string; value: Save };
  /** The large part: an opening or a saved state, from which the log leads to the tick. */
  starts: { key: string; value: Start };
}

const MOST_AUTOSAVES = { work: 10, watched: 3 };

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

export function newSaveId(): string {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

/** Writes both parts or neither. Without a start, it gives false if none is stored either. */
export async function writeSave(save: Save, start?: Start): Promise<boolean> {
  const writing = (await database()).transaction(["saves", "starts"], "readwrite");
  const starts = writing.objectStore("starts");
  async function write(): Promise<boolean> {
    if (start) await starts.put(start, save.id);
    else if ((await starts.count(save.id)) === 0) return false;
    await writing.objectStore("saves").put(save);
    return true;
  }
  const [isWritten] = await Promise.all([write(), writing.done]);
  return isWritten;
}

export async function readSave(id: string): Promise<{ save: Save; start: Start }> {
  const reading = (await database()).transaction(["saves", "starts"]);
  const [save, start] = await Promise.all([
    reading.objectStore("saves").get(id),
    reading.objectStore("starts").get(id),
  ]);
  if (!save || !start) throw new Error("That save is no longer in this browser.");
  return { save, start: { ...start, log: save.log, tick: save.tick } };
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

/** Deletes the oldest autosaves, but for those that a tab has open. */
export async function pruneAutosaves(inUse: string[]): Promise<void> {
  const saves = (await listSaves()).filter((save) => !inUse.includes(save.id));
  for (const [kind, most] of Object.entries(MOST_AUTOSAVES)) {
    const oldest = saves.filter((save) => save.kind === kind).slice(most);
    await Promise.all(oldest.map((save) => deleteSave(save.id)));
  }
}
