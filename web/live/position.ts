/** Where a run is, kept so that it can be returned to after another run has replaced it. */

import type { DataFile, LogEntry, RunInfo, Value } from "../protocol/index.js";
import { isSameBytes } from "../text/sameness.js";
import type { LiveRun, Start } from "./live-run.js";

export interface Position {
  info: RunInfo;
  files: DataFile[];
  /** A's present parameters. */
  params: Record<string, Value>;
  log: LogEntry[];
  /** A hash of all that decides the run. */
  identity?: string;
  tick: number;
  farthest: number;
  running: boolean;
  speed: number;
}

interface Listeners {
  /** Another run is on show: after a Reset, a new seed, file or size, or a removal from the log. */
  onReplaced(last: Position): void;
  /** The start's log was refused, or the way to it was cancelled, so another run is on show. */
  onUnreached?(wanted: Position): void;
}

function isSameFile(one: DataFile, other: DataFile): boolean {
  const keys = Object.keys({ ...one, ...other }) as (keyof DataFile)[];
  const isReadAlike = keys.every((key) => key === "bytes" || one[key] === other[key]);
  return isReadAlike && isSameBytes(one.bytes, other.bytes);
}

/** A fork that has moved to tick 0, for a different start, is still there. */
function keepsEntries(last: LogEntry[], next: LogEntry[]): boolean {
  if (last === next) return true;
  if (next.length < last.length) return false;
  const keyOf = ({ id, tick, kind }: LogEntry): string =>
    kind === "fork" ? kind : `${id} ${tick} ${kind}`;
  const kept = new Set(next.map(keyOf));
  return last.every((entry) => kept.has(keyOf(entry)));
}

/** Whether `next` has all of `last`'s past, log, files and parameters. The seed may differ. */
export function carriesOver(last: Position, next: Position): boolean {
  const params = JSON.stringify(next.info.startParams);
  return (
    last.info.handoverTick === next.info.handoverTick &&
    keepsEntries(last.log, next.log) &&
    last.files.every((file) => next.files.some((own) => isSameFile(own, file))) &&
    [last.info.startParams, last.params].some((own) => JSON.stringify(own) === params)
  );
}

/** True after a Reset with an empty log, and after a new Worker has taken over. */
function isSameRun(last: Position, next: Position): boolean {
  const hasSameInputs =
    last.info.seed === next.info.seed && last.files.length === next.files.length;
  return hasSameInputs && carriesOver(last, next);
}

function positionOf(run: LiveRun): Position | undefined {
  const { info, status, files, log, tick, farthest, running } = run;
  if (!info || !status || run.recovering) return undefined;
  const { params, clock } = status;
  const identity = run.identity?.run;
  return { info, files, params, log, identity, tick, farthest, running, speed: clock.speed };
}

/** Follows a run that is ready. It sees every replacement, whichever control asked for it. */
export class PositionTracker {
  readonly #run: LiveRun;
  readonly #listeners: Listeners;
  #position: Position;
  /** Until the run has reached its start's log and tick, those are its position. */
  #isOnItsWay = true;

  constructor(run: LiveRun, start: Start, listeners: Listeners) {
    const now = positionOf(run);
    if (!now) throw new Error("A run has no position until it is ready.");
    this.#run = run;
    this.#listeners = listeners;
    this.#position = { ...now, log: start.log ?? now.log, tick: start.tick ?? now.tick };
    run.addEventListener("frame", () => this.#update());
    void this.#arrive();
  }

  get position(): Position {
    this.#update();
    return this.#position;
  }

  async #arrive(): Promise<void> {
    const run = this.#run;
    await run.arrived;
    // The page's copy of the log is only as new as the last status.
    const isAlive = await run.send({ op: "status" }).then(Boolean, () => false);
    if (!this.#isOnItsWay || !isAlive) return;
    const wanted = this.#position;
    this.#isOnItsWay = false;
    this.#position = positionOf(run) ?? wanted;
    if (!keepsEntries(wanted.log, run.log)) this.#listeners.onUnreached?.(wanted);
  }

  #update(): void {
    const [last, next] = [this.#position, positionOf(this.#run)];
    // A NetLogo model halts to ask a question, and an entry that fails in it is taken back.
    const isPassing = this.#isOnItsWay || (this.#run.layout && this.#run.halt);
    if (!next || (isPassing && next.info === last.info)) return;
    this.#position = next;
    this.#isOnItsWay = false;
    const isSame =
      next.info === last.info ? keepsEntries(last.log, next.log) : isSameRun(last, next);
    if (!isSame) this.#listeners.onReplaced(last);
  }
}
