/** The keys and clicks that the studio and an embed treat alike, wherever the focus is. */

import type { LiveRun } from "../live/live-run.js";
import { passesThrough } from "./events.js";
import { toolChoiceOf } from "./tool-choice.js";

/** The controls that have a use of their own for Space. */
const TAKES_SPACE =
  'button, select, summary, textarea, [contenteditable], input:not([type="range"])';

function isFree(event: KeyboardEvent): boolean {
  const isModified = event.ctrlKey || event.metaKey || event.altKey || event.shiftKey;
  return !event.defaultPrevented && !isModified && !passesThrough(event, "dialog");
}

/** Space runs and pauses, unless the control with the focus needs it. */
export function toggleOnSpace(event: KeyboardEvent, run: LiveRun): void {
  if (event.key !== " " || !isFree(event) || passesThrough(event, TAKES_SPACE)) return;
  event.preventDefault();
  if (!event.repeat) run.attempt(run.running ? run.pause() : run.run());
}

/** Escape puts the tool down and closes the inspector. */
export function clearOnEscape(event: KeyboardEvent, run: LiveRun): void {
  if (event.key !== "Escape" || !isFree(event)) return;
  toolChoiceOf(run).take(undefined);
  run.watch({ inspect: undefined });
}

/**
 * A `click` listener that makes a double click on a button count once. The second click would
 * repeat the action, or press whatever has taken the button's place. Buttons that are meant to be
 * pressed again and again go inside an element marked `data-repeatable`. The editor's search panel
 * is CodeMirror's, and cannot be marked.
 */
export const singleClicks = {
  capture: true,
  handleEvent(event: MouseEvent): void {
    if (event.detail < 2 || !passesThrough(event, "button")) return;
    if (passesThrough(event, "[data-repeatable], .cm-search")) return;
    event.preventDefault();
    event.stopPropagation();
  },
};
