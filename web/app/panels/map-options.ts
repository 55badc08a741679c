import { css, html, LitElement, type TemplateResult } from "lit";
import { state } from "lit/decorators.js";
import { controlOf } from "../../ui/events.js";
import type { ReadOptions } from "../opening-files.js";
import { choiceField, panelStyles } from "./panel.js";

const WAYS: [string, string][] = [
  ["", "By its values"],
  ["nearest", "Nearest"],
  ["bilinear", "Bilinear"],
  ["mean", "Mean"],
  ["mode", "Commonest"],
];

type Typed = "property" | "band" | "coarsen" | "crs" | "resample";

/** How the next maps to be loaded are read. */
export class MapOptions extends LitElement {
  static override styles = [
    panelStyles,
    css`.line > :is(input[type], select) { flex: none; width: 9em; text-align: left; }`,
  ];

  @state() private typed: Partial<Record<Typed, string>> = {};

  /** What has been chosen, without the fields that are empty. */
  get chosen(): ReadOptions {
    const text = (name: Typed): string | undefined => this.typed[name]?.trim() || undefined;
    const number = (name: Typed): number | undefined =>
      text(name) === undefined ? undefined : Number(text(name));
    const texts = { property: text("property"), crs: text("crs"), resample: text("resample") };
    return { ...texts, band: number("band"), coarsen: number("coarsen") };
  }

  protected override render(): TemplateResult {
    const count = Object.values(this.chosen).filter((value) => value !== undefined).length;
    return html`<details>
      <summary>Map options${count > 0 ? ` (${count} set)` : ""}</summary>
      <div class="stack">
        <p class="hint">These apply to the files that you choose next with Load data.</p>
        ${this.#field("property", "Property of features", "text", "1 if covered")}
        ${this.#field("band", "Band of a GeoTIFF", "number", "1")}
        ${this.#field("coarsen", "Coarsen by", "number", "1")}
        ${choiceField("Resample", WAYS, this.typed.resample ?? "", (way) => this.#set("resample", way))}
        ${this.#field("crs", "Coordinate system, if unstated", "text", "EPSG:32633")}
      </div>
    </details>`;
  }

  #set(name: Typed, text: string): void {
    this.typed = { ...this.typed, [name]: text };
  }

  #field(name: Typed, label: string, type: "text" | "number", example: string): TemplateResult {
    return html`<label class="line">
      ${label}
      <input type=${type} min="1" placeholder=${example} spellcheck="false"
        @input=${(event: Event) => this.#set(name, controlOf(event).value)} />
    </label>`;
  }
}

customElements.define("formicary-map-options", MapOptions);
