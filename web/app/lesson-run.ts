import { LiveRun, type Start } from "../live/live-run.js";
import type { ModelSource } from "../worker/envelope.js";
import type { Spawn } from "../worker/port.js";
import type { Lesson } from "./lessons.js";

/** A lesson's run. Reset would drop its B, so it forks that again. */
export class LessonRun extends LiveRun {
  readonly #lesson: Lesson;

  constructor(model: ModelSource, start: Start, spawn: Spawn | undefined, lesson: Lesson) {
    super(model, start, spawn);
    this.#lesson = lesson;
  }

  override async reset(): Promise<void> {
    await super.reset();
    await this.send({ op: "fork", ...this.#lesson.treatment });
  }
}
