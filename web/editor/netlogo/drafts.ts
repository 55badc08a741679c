/** Edits that have not been run. Once they have, they are part of the run and of its autosave. */

import type { Edits, ModelCode } from "./model-code.js";

/** Each edited file's name, its code before, and its code now. */
type Draft = [file: string, from: string, to: string][];

/** How many edited files of other models with the same name are kept. */
const MOST_OTHERS = 10;

function keyOf({ name }: ModelCode): string {
  return `formicary.netlogo-draft.${name}`;
}

/** Models of one name share an entry, and each has the part that was made from its own code. */
function storedDraft(code: ModelCode): Draft {
  return JSON.parse(localStorage.getItem(keyOf(code)) ?? "[]");
}

/** The edits that were made to this very code. There are none where the browser denies storage. */
export function readDraft(code: ModelCode): Map<string, string> {
  try {
    const fitting = storedDraft(code).filter(([file, from]) => code.original(file) === from);
    return new Map(fitting.map(([file, , to]) => [file, to]));
  } catch {
    return new Map();
  }
}

/** Gives false if storage is full or denied. */
export function saveDraft(code: ModelCode, edits: Edits): boolean {
  try {
    const others = storedDraft(code).filter(([file, from]) => code.original(file) !== from);
    const own: Draft = [...edits].map(([file, to]) => [file, code.original(file), to]);
    const draft = [...others.slice(-MOST_OTHERS), ...own];
    if (draft.length > 0) localStorage.setItem(keyOf(code), JSON.stringify(draft));
    else localStorage.removeItem(keyOf(code));
    return true;
  } catch {
    return false;
  }
}
