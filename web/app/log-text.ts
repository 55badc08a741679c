/** The log as people read it. */

import type { LiveRun } from "../live/live-run.js";
import type { Declaration, LogEntry } from "../protocol/index.js";
import { NETLOGO_MODEL } from "../protocol/netlogo.js";
import { captionOf, counted, exactText, valueText } from "../text/text.js";

/** Entries that were one gesture, such as a stroke of a brush or the drag of a slider. */
export type Gesture = LogEntry[];

/** Entries further apart than this are separate gestures. */
const GESTURE_TICKS = 12;
const MOST_GESTURES_IN_CAPTION = 5;

function continues(declaration: Declaration, last: LogEntry, entry: LogEntry): boolean {
  const isBrush = declaration.tools.some(
    (own) => own.kind === entry.kind && own.pointer === "brush",
  );
  const isDrag = entry.kind === "set" && entry.args.name === last.args.name;
  const isNext = entry.id === last.id + 1 && entry.kind === last.kind && entry.fork === last.fork;
  const gap = entry.tick - last.tick;
  const isStroke = isBrush || entry.kind === "mouse";
  return isNext && ((isStroke && gap <= GESTURE_TICKS) || (isDrag && gap === 0));
}

export function gesturesOf(declaration: Declaration, log: LogEntry[]): Gesture[] {
  const gestures: Gesture[] = [];
  for (const entry of log) {
    const gesture = gestures.at(-1);
    if (gesture && continues(declaration, gesture[gesture.length - 1], entry)) gesture.push(entry);
    else gestures.push([entry]);
  }
  return gestures;
}

function netLogoText(gesture: Gesture): string | undefined {
  const [{ kind, args }] = gesture;
  const presses = gesture.filter((own, place) => own.args.down && !gesture[place - 1]?.args.down);
  const texts: Record<string, string> = {
    command: `Command: ${args.code}`,
    press: `Press ${args.button}`,
    hold: `${args.down ? "Hold" : "Release"} ${args.button}`,
    mouse: presses.length > 0 ? `Mouse, ${counted(presses.length, "click")}` : "Mouse moves",
    answer: args.value === "" ? "Empty answer" : `Answer: ${args.value}`,
  };
  return texts[kind];
}

export function gestureText(declaration: Declaration, gesture: Gesture): string {
  const { kind, args } = gesture[gesture.length - 1];
  if (kind === "fork") return "Fork of B";
  if (kind === "set") {
    const input = declaration.inputs.find((own) => own.name === args.name);
    const value = `${exactText(args.value)} ${input?.unit ?? ""}`.trim();
    return `${input ? captionOf(input) : args.name}: ${value}`;
  }
  const ofNetLogo = declaration.name === NETLOGO_MODEL && netLogoText(gesture);
  if (ofNetLogo) return ofNetLogo;
  const tool = declaration.tools.find((own) => own.kind === kind);
  if (!tool) return kind;
  if (gesture.length > 1) return `${captionOf(tool)}, ${gesture.length} dabs`;
  const amounts = tool.args
    .filter((arg) => arg.unit && arg.name !== "radius" && arg.name in args)
    .map((arg) => `${valueText(args[arg.name])} ${arg.unit}`);
  return [captionOf(tool), ...amounts].join(", ");
}

/** The fork that made the B of this tick. */
export function forkAt(log: LogEntry[], tick: number): LogEntry | undefined {
  return log.findLast((entry) => entry.kind === "fork" && entry.tick <= tick);
}

/** All that the B of this tick gets and A does not. A setting since made in both is left out. */
export function treatmentAt(declaration: Declaration, log: LogEntry[], tick: number): Gesture[] {
  const fork = forkAt(log, tick);
  if (!fork) return [];
  const lastSetInBoth = new Map<unknown, number>();
  for (const [place, entry] of log.entries()) {
    const isInBoth = entry.kind === "set" && entry.fork == null && entry.tick <= tick;
    if (isInBoth) lastSetInBoth.set(entry.args.name, place);
  }
  const isUndone = ({ kind, args }: LogEntry, place: number): boolean =>
    kind === "set" && !args.atStart && place < (lastSetInBoth.get(args.name) ?? -1);
  const own = log.filter((entry, place) => entry.fork === fork.id && !isUndone(entry, place));
  return gesturesOf(declaration, own);
}

/** B's present treatment in one line, which is empty if it has none. */
export function treatmentText({ declaration, log, tick }: LiveRun): string {
  if (!declaration) return "";
  const gestures = treatmentAt(declaration, log, tick).slice(0, MOST_GESTURES_IN_CAPTION);
  return gestures.map((gesture) => gestureText(declaration, gesture)).join("; ");
}
