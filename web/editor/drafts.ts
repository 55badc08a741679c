/** The texts that the user has edited. `localStorage` writes at once, so closing the tab loses none. */

import { freshId } from "../ui/fresh-id.js";

export interface Draft {
  id: string;
  source: string;
  /** The source that was open when it was saved. A reloaded page finds the draft by this. */
  from: string;
  /** The source that it began as, before any of its changes were run. */
  origin?: string;
  /** Milliseconds since 1970. */
  savedAt: number;
}

const KEY_PREFIX = "formicary.draft.";

function readDraft(id: string): Draft | undefined {
  return JSON.parse(localStorage.getItem(KEY_PREFIX + id) ?? "null") ?? undefined;
}

/** Every draft, newest first. There are none where the browser denies storage. */
export function listDrafts(): Draft[] {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(KEY_PREFIX))
      .flatMap((key) => readDraft(key.slice(KEY_PREFIX.length)) ?? [])
      .sort((a, b) => b.savedAt - a.savedAt);
  } catch {
    return [];
  }
}

/** The newest draft that is this text, or was made from it. */
export function draftOf(source: string): Draft | undefined {
  return listDrafts().find((draft) => [draft.source, draft.from, draft.origin].includes(source));
}

/** Whether one edit has put another text in the place of a model, as pasting one over it does. */
export function replaces(source: string, before: string): boolean {
  const SHORTEST_MODEL = 100;
  const lines = new Set(source.split("\n"));
  const kept = before.split("\n").filter((line) => lines.has(line));
  const keptLength = kept.join("\n").length;
  return before.length >= SHORTEST_MODEL && before.includes("\n") && keptLength < before.length / 2;
}

/** Saves a text over its `previous` draft, or as a new one. Throws if storage is full or denied. */
export function saveDraft(source: string, from: string, previous?: Draft): Draft {
  // If another tab has changed the draft meanwhile, both versions are kept.
  const isOurs = previous && readDraft(previous.id)?.source === previous.source;
  const isAnother = replaces(source, previous?.source ?? from);
  const began = previous ? previous.origin : from;
  const origin = isAnother ? undefined : began;
  const id = isOurs && !isAnother ? previous.id : freshId();
  const draft = { id, source, from, origin, savedAt: Date.now() };
  localStorage.setItem(KEY_PREFIX + id, JSON.stringify(draft));
  return draft;
}

export function deleteDraft({ id }: Draft): void {
  localStorage.removeItem(KEY_PREFIX + id);
}
