import { type ForecastPlan, LiveForecast } from "../live/forecast.js";
import { LiveRun, type Start } from "../live/live-run.js";
import { PreparedRun } from "../live/prepared-run.js";
import { failureOf, isAbort } from "../live/run-state.js";
import type { Failure } from "../protocol/index.js";
import { failureText } from "../text/text.js";
import { type Lesson, lessonNamed } from "../ui/lessons.js";
import { fetchModel, type Subject } from "./library.js";
import { preference, setPreference } from "./preferences.js";
import { startOf, type View, type WholeSave } from "./saves/store.js";
import { type LeftRun, Session, type SessionOptions } from "./session.js";

/** Something to tell the user that is not about the open run. */
export interface Note {
  kind: "bad" | "news";
  text: string;
  action?: { label: string; perform(): Promise<unknown> };
}

/** The way back to a run that has been replaced. */
export interface Undo extends LeftRun {
  label: "Undo" | "Redo";
}

/** JavaScript that has been asked for, and has not started. */
export interface Candidate {
  source: string;
  /** Whether it has failed, has hung or has been cancelled. */
  isStuck: boolean;
  failure?: Failure;
}

const NEWS_MS = 8000;
/** After this, Back and the list of saves still lead to the run. */
const UNDO_MS = { withWork: 30_000, without: 12_000 };

/**
 * The app's state. It fires `change`, `open` when another session has taken the stage, and `stuck` when a
 * candidate does not start.
 */
export class Studio extends EventTarget {
  session?: Session;
  /** A run that is starting, and will replace the session only if it does start. */
  pending?: LiveRun;
  candidate?: Candidate;
  /** Whether the last opening has failed or has been cancelled. */
  hasGivenUp = false;
  note?: Note;
  undo?: Undo;
  /** The milliseconds that the last advance was given, which Resume gives again. */
  advanceBudget?: number;
  #openings = 0;

  get catchUp(): boolean {
    return preference("catch-up") !== "off";
  }

  set catchUp(isOn: boolean) {
    setPreference("catch-up", isOn ? "on" : "off");
    if (this.session) this.session.run.catchUp = isOn;
    this.#changed();
  }

  /** Opens a session in a new Worker. If that fails, it rejects and the open one is untouched. */
  async open(subject: Subject, start: Start = {}, options: SessionOptions = {}): Promise<LiveRun> {
    const run = await this.#start(subject, start, options.lesson);
    const isFrontPage = location.search === "";
    const left = this.session?.end();
    const onReplaced = (own: LeftRun): void => this.#leave(own);
    this.session = new Session(run, subject, start, options, onReplaced);
    // Nobody chose the front page's run, so its end needs no mention.
    this.#leave(isFrontPage && !left?.hasWork ? undefined : left);
    run.catchUp = this.catchUp;
    run.addEventListener("change", () => this.#changed());
    this.dispatchEvent(new Event("open"));
    this.#changed();
    await this.session.autosave.id;
    return run;
  }

  /** Opens a save as it was. An autosave is continued, and a named save stays as it is. */
  async restore(whole: WholeSave, atAddress = false): Promise<LiveRun> {
    const { id, kind, subject, view, speed } = whole.save;
    const lesson = lessonNamed(whole.save.lesson);
    const resumed = kind === "kept" ? undefined : id;
    const run = await this.open(subject, startOf(whole), { resumed, lesson, view, atAddress });
    const ticksPerSecond = speed ?? lesson?.speed;
    if (ticksPerSecond) run.attempt(run.setSpeed(ticksPerSecond));
    return run;
  }

  offerUndo(undo: Undo | undefined): void {
    this.undo = undo;
    this.#changed();
    const withdraw = (): void => {
      // Without storage, this is the only way back.
      if (this.undo === undo && !this.session?.autosave.failing) this.offerUndo(undefined);
    };
    if (undo) setTimeout(withdraw, undo.hasWork ? UNDO_MS.withWork : UNDO_MS.without);
  }

  /** Returns to the replaced run, and keeps the present one in its turn. */
  async goBack({ save, label }: Undo): Promise<void> {
    await this.restore(await save);
    if (this.undo && label === "Undo") this.offerUndo({ ...this.undo, label: "Redo" });
  }

  /** Calls off the opening that is under way. */
  cancelOpening(): void {
    this.#openings++;
    this.pending?.dispose();
  }

  forecast(plan: ForecastPlan | undefined): void {
    if (!this.session) return;
    this.session.forecast?.cancel();
    this.session.forecast = plan && new LiveForecast(this.session.run, plan);
    this.session.run.announce("change");
  }

  /** Changes the session's view, which its saves keep. */
  remember(changes: View): void {
    const { session } = this;
    if (!session) return;
    session.view = { ...session.view, ...changes };
    if ("histogram" in changes) session.run.watch({ histogram: changes.histogram });
    session.run.announce("change");
  }

  tell(note: Note | undefined): void {
    this.note = note;
    this.#changed();
    if (note?.kind !== "news" || note.action) return;
    setTimeout(() => this.note === note && this.tell(undefined), NEWS_MS);
  }

  /** Lets an action go on by itself, and shows its error if it fails. */
  attempt(action: Promise<unknown>): void {
    action.catch((error: unknown) => {
      if (!isAbort(error)) this.tell({ kind: "bad", text: failureText(failureOf(error)) });
    });
  }

  async #start(subject: Subject, start: Start, lesson?: Lesson): Promise<LiveRun> {
    this.cancelOpening();
    const turn = this.#openings;
    const candidate =
      "source" in subject && !start.saved ? { ...subject, isStuck: false } : undefined;
    this.candidate = candidate;
    this.hasGivenUp = false;
    const { model, spawn } = await fetchModel(subject);
    if (turn !== this.#openings) throw new DOMException("another opening came", "AbortError");
    const run = lesson
      ? new PreparedRun(model, start, spawn, { treatment: lesson.treatment, pauseAt: lesson.ticks })
      : new LiveRun(model, start, spawn);
    this.pending = run;
    run.addEventListener("change", () => {
      if (run !== this.pending) return;
      if (run.looping) this.#strand(candidate, run.looping);
      this.#changed();
    });
    this.#changed();
    try {
      await run.ready;
      this.candidate = undefined;
      return run;
    } catch (error) {
      this.hasGivenUp = true;
      this.#strand(candidate, isAbort(error) ? run.looping : failureOf(error));
      run.dispose();
      throw error;
    } finally {
      if (this.pending === run) this.pending = undefined;
      this.#changed();
    }
  }

  #strand(candidate: Candidate | undefined, failure?: Failure): void {
    if (!candidate || candidate !== this.candidate) return;
    candidate.failure = failure;
    if (!candidate.isStuck) this.dispatchEvent(new Event("stuck"));
    candidate.isStuck = true;
  }

  #leave(left: LeftRun | undefined): void {
    this.note = undefined;
    this.offerUndo(left && !left.isRoutine ? { ...left, label: "Undo" } : undefined);
  }

  #changed(): void {
    this.dispatchEvent(new Event("change"));
  }
}
