import type { LiveRun, Start } from "../../live/live-run.js";
import type { Position, PositionTracker } from "../../live/position.js";
import type { Provenance, RunInfo } from "../../protocol/index.js";
import { shownSeed } from "../../protocol/netlogo.js";
import { titleOf } from "../../text/text.js";
import { freshId } from "../../ui/fresh-id.js";
import { explicitParams } from "../explicit-params.js";
import type { Subject } from "../library.js";
import { pruneAutosaves, type Save, type View, type WholeSave, writeSave } from "./store.js";

const POSITION_EVERY_MS = 1000;
const LEAST_STATE_EVERY_MS = 3000;
/** Saving the state may take one part in this many of the Worker's time. */
const TIME_SHARE = 40;
/** A longer stall would be visible, so a world that takes longer is saved only while paused. */
const UNNOTICED_MS = 60;
const CELLS_PER_MS = 20_000;
const TURTLES_PER_MS = 500;

export function provenanceOf({ model }: LiveRun): Provenance {
  // The engine puts a NetLogo model in its saved sessions itself.
  if ("netlogo" in model) return {};
  return "builtIn" in model ? { builtIn: model.builtIn } : { source: model.source };
}

/** What a save holds besides its run. */
interface SessionDetails {
  subject: Subject;
  view: View;
  lesson?: { name: string };
}

/** Whether it takes more than a model and a seed to make it again. */
export function hasWork({ info, log }: Position, subject: Subject): boolean {
  const hasOwnParams = explicitParams(info, info.startParams) !== undefined;
  const hasOwnData = info.files.length > 0 || info.handoverTick !== undefined;
  return log.length > 0 || hasOwnData || hasOwnParams || !("name" in subject);
}

/** The small part of a save. */
export function describeSave(position: Position, details: SessionDetails): Omit<Save, "id"> {
  const { info, tick, farthest, log, running, speed } = position;
  const { subject, view, lesson } = details;
  return {
    title: titleOf(info.declaration),
    kind: hasWork(position, subject) ? "work" : "watched",
    written: Date.now(),
    subject,
    seed: shownSeed(info),
    rules: info.rules,
    files: info.files,
    log,
    tick,
    farthest,
    running,
    speed,
    view,
    lesson: lesson?.name,
  };
}

function sizeOf({ saved, files = [] }: Start, subject: Subject): number {
  const carried = "netlogo" in subject ? Object.values(subject.netlogo.files ?? {}) : [];
  const parts = [saved, ...carried, ...files.map(({ bytes }) => bytes)];
  return parts.reduce((sum, part) => sum + (part?.length ?? 0), 0);
}

/** Locks an id against other tabs until `signal` aborts. Gives false if another tab has it. */
function claim(id: string, signal: AbortSignal): Promise<boolean> {
  return new Promise((resolve) => {
    const hold = async (lock: Lock | null): Promise<void> => {
      resolve(lock !== null);
      if (!lock || signal.aborted) return;
      await new Promise((release) => signal.addEventListener("abort", release));
    };
    // A page served without TLS has no locks, and then never writes over an earlier autosave.
    if (!navigator.locks) resolve(false);
    else navigator.locks.request(id, { ifAvailable: true }, hold).catch(() => resolve(false));
  });
}

async function claimedIds(): Promise<string[]> {
  const { held = [] } = (await navigator.locks?.query()) ?? {};
  return held.flatMap((lock) => lock.name ?? []);
}

/** The fields of a save that change while its run goes on. */
const CHANGING = ["tick", "farthest", "log", "running", "speed", "view", "kind"] as const;

/**
 * Keeps one run in IndexedDB: its log and tick every second, and its state as often as is cheap.
 * The run that replaces it gets another autosave.
 */
export class Autosave {
  readonly id: Promise<string>;
  /** Whether the last write failed, as it does when storage is full or switched off. */
  failing = false;

  readonly #run: LiveRun;
  readonly #tracker: PositionTracker;
  readonly #details: SessionDetails;
  readonly #following = new AbortController();
  readonly #claim = new AbortController();
  /** The latest saved state or else the opening, and the run that it is of. */
  #start?: { of?: RunInfo; start: Start };
  #written?: WholeSave;
  #state = { tick: -1, at: performance.now(), cost: 0, isUnderWay: false };

  /** Goes on with the autosave `resumed`, unless another tab has that one open. */
  constructor(
    run: LiveRun,
    tracker: PositionTracker,
    details: SessionDetails,
    from: { saved?: Uint8Array; resumed?: string } = {},
  ) {
    this.#run = run;
    this.#tracker = tracker;
    this.#details = details;
    this.id = this.#claimId(from.resumed);
    if (from.saved) this.#start = { of: run.info, start: { saved: from.saved } };
    void this.id.then(() => this.#begin());
  }

  /**
   * Writes the run's last position, and lets go of the id. Gives the save even if it could not be
   * written. A run is `superseded` if the next one has all of its work.
   */
  async end(last: Position, isSuperseded = false): Promise<WholeSave> {
    this.#following.abort();
    const whole = await this.#write(last, isSuperseded ? { kind: "watched" } : {});
    this.#claim.abort();
    return whole;
  }

  async #claimId(resumed?: string): Promise<string> {
    const { signal } = this.#claim;
    if (resumed && (await claim(resumed, signal))) return resumed;
    const id = freshId();
    await claim(id, signal);
    return id;
  }

  async #begin(): Promise<void> {
    const { signal } = this.#following;
    if (signal.aborted) return;
    const write = (): void => void this.#writeNow();
    const timer = setInterval(() => {
      write();
      void this.#saveStateIfDue();
    }, POSITION_EVERY_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
    document.addEventListener("visibilitychange", write, { signal });
    window.addEventListener("beforeunload", write, { signal });
    // A failed write is retried by the timer only, since failing is itself a change.
    this.#run.addEventListener("change", () => this.failing || write(), { signal });
    await this.#writeNow();
    await pruneAutosaves([await this.id, ...(await claimedIds())]).catch(() => undefined);
  }

  async #saveStateIfDue(): Promise<void> {
    const run = this.#run;
    const { info, status } = run;
    const state = this.#state;
    if (!info || !status || state.isUnderWay || run.halt || run.ended || run.recovering) return;
    const size = info.lattice.cols * info.lattice.rows;
    const guess = size / CELLS_PER_MS + status.agents.id.length / TURTLES_PER_MS;
    const interval = Math.max(LEAST_STATE_EVERY_MS, TIME_SHARE * Math.max(guess, state.cost));
    const isDue = run.tick !== state.tick && performance.now() - state.at >= interval;
    const isSeen = guess > UNNOTICED_MS && (run.running || run.tick === 0);
    // Halfway through a seek, the state is older than the stored one.
    if (!isDue || isSeen || run.progress?.errand === "seek") return;
    const began = performance.now();
    state.isUnderWay = true;
    // A run that cannot be saved just now still has its log and tick stored.
    const saved = await run.save(provenanceOf(run)).catch(() => undefined);
    const at = performance.now();
    this.#state = { tick: saved?.tick ?? -1, at, cost: at - began, isUnderWay: false };
    if (saved && run.info === info) this.#start = { of: info, start: { saved: saved.bytes } };
    await this.#writeNow();
  }

  #startOf({ info, files }: Position): Start {
    if (this.#start?.of !== info) {
      this.#start = { of: info, start: { seed: info.seed, params: info.startParams, files } };
      // A Reset may leave another world than the opening gives, so the state is saved at once.
      this.#state = { ...this.#state, tick: -1, at: Number.NEGATIVE_INFINITY };
    }
    return this.#start.start;
  }

  async #writeNow(): Promise<void> {
    // Asking for the position may reveal a replacement, which ends this autosave.
    const { position } = this.#tracker;
    if (!this.#following.signal.aborted) await this.#write(position);
  }

  async #write(position: Position, changes: Partial<Save> = {}): Promise<WholeSave> {
    const start = this.#startOf(position);
    const described = {
      ...describeSave(position, this.#details),
      size: sizeOf(start, this.#details.subject),
    };
    const save = { ...described, ...changes, id: await this.id };
    const last = this.#written;
    const isStartStored = last?.start === start && last.save.subject === save.subject;
    if (isStartStored && CHANGING.every((field) => last.save[field] === save[field])) return last;
    const whole = { save, start };
    this.#written = whole;
    const isWritten = await writeSave(save, isStartStored ? undefined : start)
      // The save may have been deleted from the list, in this tab or another.
      .then((hasStart) => hasStart || writeSave(save, start))
      .catch(() => false);
    if (!isWritten) this.#written = undefined;
    if (this.failing === isWritten) {
      this.failing = !isWritten;
      this.#run.announce("change");
    }
    return whole;
  }
}
