import { LiveRun, type Start } from "../live/live-run.js";
import type { ModelSource } from "../worker/envelope.js";
import type { Spawn } from "../worker/port.js";

/** A run that a page has prepared. Reset would drop its log and B, so it brings them back. */
export class PreparedRun extends LiveRun {
  readonly #start: Start;

  constructor(model: ModelSource, start: Start, spawn: Spawn) {
    super(model, start, spawn);
    this.#start = start;
  }

  override async reset(): Promise<void> {
    const { log, tick } = this.#start;
    const params = this.info?.startParams;
    await super.reset();
    if (log) {
      await this.reopen({ params });
      await this.send({ op: "setLog", log });
    }
    if (tick) await this.seek(tick);
  }
}
