import type { Pose } from "./viewport.js";

/** Where each pane looks. Views that share a camera pan and zoom together. It sends `change`. */
export class Camera extends EventTarget {
  readonly #poses = new Map<string, Pose>();

  /** A pane's pose, unless it is at home. */
  poseOf(pane: string): Pose | undefined {
    return this.#poses.get(pane);
  }

  /** Moves a pane, or sends it home if no pose is given. */
  move(pane: string, pose?: Pose): void {
    if (pose) this.#poses.set(pane, pose);
    else this.#poses.delete(pane);
    this.dispatchEvent(new Event("change"));
  }

  /** Sends every pane home. */
  reset(): void {
    for (const pane of this.#poses.keys()) this.move(pane);
  }
}
