/** A frame that takes less than this to come is not worth resting after. */
const COSTLY_MS = 60;
const LONGEST_REST_MS = 500;

/**
 * Asks for the next frame once the last has been drawn, so that at most one is in flight. A huge
 * world costs more to picture than to step, so a clock that is behind gets as long again to itself.
 */
export class FramePacer {
  readonly #ask: () => void;
  #askedAt = 0;
  #request?: number;
  #rest?: ReturnType<typeof setTimeout>;

  constructor(ask: () => void) {
    this.#ask = ask;
  }

  arrived(isClockBehind: boolean): void {
    const cost = performance.now() - this.#askedAt;
    clearTimeout(this.#rest);
    this.#rest = undefined;
    if (!isClockBehind || cost < COSTLY_MS) this.#askSoon();
    else this.#rest = setTimeout(() => this.hurry(), Math.min(cost, LONGEST_REST_MS));
  }

  /** Ends a rest, so that what the user has just done shows at once. */
  hurry(): void {
    if (this.#rest === undefined) return;
    clearTimeout(this.#rest);
    this.#rest = undefined;
    this.#askSoon();
  }

  #askSoon(): void {
    this.#request ??= requestAnimationFrame(() => {
      this.#request = undefined;
      this.#askedAt = performance.now();
      this.#ask();
    });
  }
}
