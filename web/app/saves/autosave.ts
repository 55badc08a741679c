import type { LiveRun, Start } from "../../live/live-run.js";
import type { Provenance, RunInfo } from "../../protocol/index.js";
import { titleOf } from "../../ui/text.js";
import type { Subject } from "../library.js";
import { newSaveId, pruneAutosaves, type Save, writeSave } from "./store.js";

const POSITION_EVERY_MS = 1000;
const LEAST_STATE_EVERY_MS = 3000;
/** Saving the state may take one part in this many of the Worker's time. */
const TIME_SHARE = 40;
/** A longer hold-up would be seen, so a world that needs one is saved only while it is paused. */
const UNNOTICED_MS = 60;
const CELLS_PER_MS = 20_000;
const TURTLES_PER_MS = 500;

export function provenanceOf({ model }: LiveRun): Provenance {
  return "builtIn" in model ? { builtIn: model.builtIn } : { source: model.source };
}

/** A run's small part as it is now. */
export function describeSave(run: LiveRun, info: RunInfo, subject: Subject): Omit<Save, "id"> {
  const { tick, log, running } = run;
  const isWork = log.length > 0 || info.files.length > 0 || "source" in subject;
  const title = titleOf(info.declaration);
  const kind = isWork ? "work" : "watched";
  return { title, subject, seed: info.seed, tick, log, running, kind, written: Date.now() };
}

/** Holds an id against other tabs until `signal`. Gives false if it cannot be had. */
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

/** Keeps a run in IndexedDB: its log and tick every second, and its state as often as is cheap. */
export class Autosave {
  readonly id: Promise<string>;
  /** Whether the last write failed, as it does when storage is full or switched off. */
  failing = false;

  readonly #run: LiveRun;
  readonly #subject: Subject;
  readonly #lesson?: string;
  readonly #ending = new AbortController();
  /** The run that the stored start belongs to, and the state to write if it is to be renewed. */
  #stored?: RunInfo;
  #unwritten?: { of?: RunInfo; start: Start };
  #written?: Pick<Save, "tick" | "log" | "running">;
  #state = { tick: -1, at: performance.now(), cost: 0, isUnderWay: false };

  /** Goes on with the autosave `resumed`, unless another tab has that one open. */
  constructor(
    run: LiveRun,
    subject: Subject,
    from: { start: Start; resumed?: string; lesson?: string },
  ) {
    this.#run = run;
    this.#subject = subject;
    this.#lesson = from.lesson;
    this.id = this.#claimId(from.resumed);
    const { saved } = from.start;
    if (saved) this.#unwritten = { of: run.info, start: { saved } };
    void run.arrived.then(() => this.#begin());
  }

  /** Writes the position once more, and lets go of the id. */
  async end(): Promise<void> {
    await this.#write();
    this.#ending.abort();
  }

  async #claimId(resumed?: string): Promise<string> {
    const { signal } = this.#ending;
    if (resumed && (await claim(resumed, signal))) return resumed;
    const id = newSaveId();
    await claim(id, signal);
    return id;
  }

  async #begin(): Promise<void> {
    const { signal } = this.#ending;
    if (signal.aborted) return;
    const write = (): void => void this.#write();
    const timer = setInterval(() => {
      write();
      void this.#saveStateIfDue();
    }, POSITION_EVERY_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
    document.addEventListener("visibilitychange", write, { signal });
    window.addEventListener("beforeunload", write, { signal });
    // A failed write is retried by the timer only, since failing is itself a change.
    this.#run.addEventListener("change", () => this.failing || write(), { signal });
    await this.#write();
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
    const isOnlyWay = this.#stored !== info && run.files.length < info.files.length;
    if (!isOnlyWay && (!isDue || isSeen)) return;
    const began = performance.now();
    state.isUnderWay = true;
    // A run that cannot be saved just now still has its log and tick stored.
    const saved = await run.save(provenanceOf(run)).catch(() => undefined);
    const at = performance.now();
    this.#state = { tick: saved?.tick ?? -1, at, cost: at - began, isUnderWay: false };
    if (saved) this.#unwritten = { of: run.info, start: { saved: saved.bytes } };
    await this.#write();
  }

  /** The start to store with the next position, if the stored one will not do. */
  #startToWrite(info: RunInfo): Start | undefined {
    if (this.#unwritten?.of === info) return this.#unwritten.start;
    const { files } = this.#run;
    if (this.#stored === info || files.length < info.files.length) return undefined;
    return { seed: info.seed, params: info.startParams, files };
  }

  async #write(): Promise<void> {
    const id = await this.id;
    const run = this.#run;
    const { info } = run;
    if (!info || run.recovering || run.errand?.errand === "seek") return;
    const start = this.#startToWrite(info);
    const save = { ...describeSave(run, info, this.#subject), id, lesson: this.#lesson };
    const last = this.#written;
    const isSame =
      last?.tick === save.tick && last.log === save.log && last.running === save.running;
    if (!start && (isSame || this.#stored !== info)) return;
    [this.#stored, this.#written, this.#unwritten] = [info, save, undefined];
    const isWritten = await writeSave(save, start).catch(() => undefined);
    // The start may also have been deleted from the list of saves, in this tab or another.
    if (!isWritten) this.#stored = undefined;
    if (this.failing === (isWritten === undefined)) return;
    this.failing = isWritten === undefined;
    run.announce("change");
  }
}
