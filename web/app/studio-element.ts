import { LitElement } from "lit";
import { property } from "lit/decorators.js";
import type { Studio } from "./studio.js";

/** An element of the app, which renders again when the studio or its run changes. */
export class StudioElement extends LitElement {
  @property({ attribute: false }) studio!: Studio;

  readonly #refresh = (): void => this.requestUpdate();

  override connectedCallback(): void {
    super.connectedCallback();
    this.studio.addEventListener("change", this.#refresh);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.studio.removeEventListener("change", this.#refresh);
  }
}
