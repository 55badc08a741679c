import { LitElement, type PropertyValues } from "lit";
import { property } from "lit/decorators.js";
import type { LiveRun } from "../live/live-run.js";

/** An element that shows a live run, and renders again when that changes. */
export class RunElement extends LitElement {
  @property({ attribute: false }) run!: LiveRun;

  /** The least milliseconds between renders for new frames. Without it, frames are ignored. */
  protected readonly frameInterval?: number;

  #listening?: AbortController;
  #resting?: ReturnType<typeof setTimeout>;
  #missedFrame = false;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#listen();
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#listening?.abort();
  }

  protected override shouldUpdate(changed: PropertyValues): boolean {
    if (changed.has("run")) this.#listen();
    return this.run !== undefined;
  }

  /** Tells the elements around this one. */
  protected emit(name: string, detail?: unknown): void {
    this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
  }

  #listen(): void {
    this.#listening?.abort();
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    this.run?.addEventListener("change", () => this.requestUpdate(), { signal });
    if (this.frameInterval === undefined) return;
    this.run?.addEventListener("frame", () => this.#onFrame(), { signal });
  }

  #onFrame(): void {
    this.#missedFrame = this.#resting !== undefined && this.run.running;
    if (this.#missedFrame) return;
    this.requestUpdate();
    if (!this.frameInterval || !this.run.running) return;
    this.#resting = setTimeout(() => {
      this.#resting = undefined;
      if (this.#missedFrame) this.#onFrame();
    }, this.frameInterval);
  }
}
