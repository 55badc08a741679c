import { html, nothing, type TemplateResult } from "lit";
import { query, state } from "lit/decorators.js";
import { Download, Trash2, Upload } from "lucide";
import type { DataFile, RunInfo, StoreName } from "../../protocol/index.js";
import { icon } from "../../ui/icon.js";
import "../../ui/measures.js";
import { captionOf, plottedNames } from "../../text/text.js";
import { takeChosen } from "../../ui/events.js";
import { exportGeoTiff, exportText } from "../exports.js";
import { DATA_ENDINGS, openFiles } from "../opening-files.js";
import "./map-options.js";
import type { MapOptions } from "./map-options.js";
import { choiceField, Panel } from "./panel.js";
import "./tables.js";

/** A list of measures longer than this is folded away, so that it hides nothing below it. */
const SHORT_LIST = 12;

function keyOf({ owner, name }: StoreName): string {
  return `${owner}: ${name}`;
}

/** What is measured and charted, and the data that goes in and out. */
class DataPanel extends Panel {
  /** The patch Store to load into and to export, if not the model's usual one. */
  @state() private store = "";
  @state() private decimal = "";
  @query('input[type="file"]') private readonly picker!: HTMLInputElement;
  @query("formicary-map-options") private readonly mapOptions!: MapOptions;

  protected override render(): unknown {
    const { run } = this;
    if (!run.info) return nothing;
    return html`
      <div class="line">
        <h2>Data</h2>
        <button @click=${() => run.attempt(exportText(run, "csv"))}>
          ${icon(Download)}Export CSV
        </button>
      </div>
      ${this.#measures(run.info)}
      <section class="stack">
        <h3>More plots</h3>${this.#histogram(run.info)}${this.#phase(run.info)}
      </section>
      <section class="stack"><h3>Files</h3>${this.#files(run.info)}</section>
      <formicary-tables-panel .run=${run} .studio=${this.studio}
        .decimal=${this.decimal || undefined}></formicary-tables-panel>
    `;
  }

  #measures({ declaration }: RunInfo): TemplateResult {
    const count = declaration.measures.length;
    if (count === 0) return html`<p class="hint">This model reports no measures.</p>`;
    const charted = this.studio.session?.view.charted ?? plottedNames(declaration);
    const toggle = ({ detail: name }: CustomEvent<string>): void => {
      const others = charted.filter((own) => own !== name);
      this.studio.remember({ charted: charted.includes(name) ? others : [name, ...others] });
    };
    const table = html`<div class="stack">
      <p class="hint">Tick a measure to chart it.</p>
      <formicary-measures .run=${this.run} .checked=${charted}
        @measure-toggle=${toggle}></formicary-measures>
    </div>`;
    if (count <= SHORT_LIST) return table;
    return html`<details><summary>All ${count} measures</summary>${table}</details>`;
  }

  #histogram({ stores }: RunInfo): unknown {
    if (stores.length === 0) return nothing;
    const { studio } = this;
    const histogram = studio.session?.view.histogram;
    const options = stores.map((store): [string, string] => [keyOf(store), keyOf(store)]);
    return choiceField(
      "Histogram of",
      [["", "Nothing"], ...options],
      histogram ? keyOf(histogram) : "",
      (key) => studio.remember({ histogram: stores.find((store) => keyOf(store) === key) }),
    );
  }

  #phase({ declaration: { measures } }: RunInfo): unknown {
    if (measures.length < 2) return nothing;
    const { studio } = this;
    const [across = "", up = ""] = studio.session?.view.phase ?? [];
    const options = measures.map((measure): [string, string] => [measure.name, captionOf(measure)]);
    const chooseUp = (name: string): void => {
      const other = across || measures[measures[0].name === name ? 1 : 0].name;
      studio.remember({ phase: name ? [other, name] : undefined });
    };
    const chooseAcross = (name: string): void => studio.remember({ phase: [name, up] });
    return html`${choiceField("Phase plot of", [["", "Nothing"], ...options], up, chooseUp)}
      ${up ? choiceField("against", options, across, chooseAcross) : nothing}`;
  }

  #files({ files, stores }: RunInfo): TemplateResult {
    const { run, studio } = this;
    const store = this.store || undefined;
    const decimal = (this.decimal || undefined) as DataFile["decimal"];
    const grids = stores.filter(({ owner }) => owner === "patches");
    const gridOptions = grids.map(({ name }): [string, string] => [name, name]);
    const marks: [string, string][] = [
      ["", "Detect"],
      ["point", "Point"],
      ["comma", "Comma"],
    ];
    const gridChoice = choiceField(
      "Patch Store",
      [["", "The usual one"], ...gridOptions],
      this.store,
      (name) => {
        this.store = name;
      },
    );
    const markChoice = choiceField("Decimal mark", marks, this.decimal, (mark) => {
      this.decimal = mark;
    });
    const load = (event: Event): void =>
      studio.attempt(
        openFiles(studio, takeChosen(event), { ...this.mapOptions.chosen, store, decimal }),
      );
    const exported = { store, branch: "A" } as const;
    const exportGrid = html`<button @click=${() => run.attempt(exportText(run, "asc", exported))}>
      ${icon(Download)}Export grid
    </button>
    <button @click=${() => run.attempt(exportGeoTiff(run, exported))}>
      ${icon(Download)}Export GeoTIFF
    </button>`;
    if (run.layout) {
      return html`<p class="hint">
          A NetLogo model's own code reads its files. Drop one on the page, or add it under Files,
          above the widgets.
        </p>
        ${files.map((name) => this.#loaded(name))} ${gridChoice}
        <div class="row">${exportGrid}</div>`;
    }
    return html`
      <p class="hint">
        A pattern, a grid or polygons fill a patch Store, and points make turtles. A CSV table makes
        turtles or links, or is read by the model. Choose a shapefile's parts together. You can also
        drop files anywhere on the page.
      </p>
      ${files.map((name) => this.#loaded(name))}
      ${grids.length > 0 ? gridChoice : nothing} ${markChoice}
      <formicary-map-options></formicary-map-options>
      <div class="row">
        <button @click=${() => this.picker.click()}>${icon(Upload)}Load data…</button>
        ${grids.length > 0 ? exportGrid : nothing}
      </div>
      <input type="file" hidden multiple accept=${DATA_ENDINGS} @change=${load} />
    `;
  }

  #loaded(name: string): TemplateResult {
    const { run } = this;
    return html`<div class="line">
      <p>${name}</p>
      <button class="quiet square" aria-label="Unload ${name}" title="Start again without it"
        @click=${() => run.attempt(run.reopen({ unload: [name] }))}>${icon(Trash2)}</button>
    </div>`;
  }
}

customElements.define("formicary-data-panel", DataPanel);
