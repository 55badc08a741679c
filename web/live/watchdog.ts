const BEAT_MS = 1000;
const BEATS_OF_PATIENCE = 5;

/** Notices a Worker that has gone silent, as one in an endless loop or out of memory does. */
export class Watchdog {
  stalled = false;
  #unanswered = 0;
  /** Counted in beats rather than by the clock, so that a sleeping laptop raises no alarm. */
  #silentBeats = 0;
  readonly #timer: ReturnType<typeof setInterval>;
  readonly #onChange: () => void;

  /** `probe` may ask the Worker something, and is called while nothing else has been asked. */
  constructor(probe: () => void, onChange: () => void) {
    this.#onChange = onChange;
    this.#timer = setInterval(() => {
      if (this.#unanswered === 0) probe();
      else this.#set(++this.#silentBeats >= BEATS_OF_PATIENCE);
    }, BEAT_MS);
  }

  /** Times the wait for an answer. */
  async time<T>(answer: Promise<T>): Promise<T> {
    this.#unanswered++;
    try {
      return await answer;
    } finally {
      this.#unanswered--;
      this.#silentBeats = 0;
      this.#set(false);
    }
  }

  dispose(): void {
    clearInterval(this.#timer);
  }

  #set(stalled: boolean): void {
    if (stalled === this.stalled) return;
    this.stalled = stalled;
    this.#onChange();
  }
}
