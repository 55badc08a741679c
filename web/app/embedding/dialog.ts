import { css, html, LitElement, nothing, type TemplateResult } from "lit";
import { property, query, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { Copy, Download } from "lucide";
import { offeredParts, type Parts } from "../../embed/attributes.js";
import { failureOf } from "../../live/run-state.js";
import type { DataFile, Declaration, RunInfo } from "../../protocol/index.js";
import type { NetLogoSources } from "../../runtime/netlogo.js";
import { captionOf, sentence, titleOf } from "../../text/text.js";
import { dialogFrame, dialogStyles } from "../../ui/dialog.js";
import { download, fileStem } from "../../ui/download.js";
import { controlOf } from "../../ui/events.js";
import { icon } from "../../ui/icon.js";
import { controls } from "../../ui/theme.js";
import {
  type Attributes,
  dataUrl,
  frameSnippet,
  onSite,
  snippet,
  standalonePage,
} from "./markup.js";
import {
  attributesFor,
  type Choices,
  type Embeddable,
  filesAttribute,
  filesOf,
  firstChoices,
  withOwnModel,
} from "./plan.js";

const OTHER_RULES =
  "This run began under the model's earlier rules. An embed starts it again under the present " +
  "ones, so its results will differ.";

const FORMS = {
  Snippet:
    "Paste this into a web page. If that is on another site, Formicary's host must send the " +
    "header Access-Control-Allow-Origin; the other two forms need none.",
  Iframe: "For sites that take no scripts, as many course sites do.",
  "HTML file": "One file that holds everything. It runs from disk, with no network.",
};
type Form = keyof typeof FORMS;

/** Larger files would make code that is too long to paste. */
const MOST_INLINE_BYTES = 300_000;

function inlined({ bytes }: DataFile): string {
  return dataUrl("application/octet-stream", bytes);
}

/** Not the file's own name, since data from a saved session is no longer in that file's format. */
function hostedName(file: DataFile, all: DataFile[]): string {
  const stemOf = ({ name, store = "" }: DataFile): string => fileStem(`${store} ${name}`);
  const namesakes = all.filter((other) => stemOf(other) === stemOf(file));
  const number = namesakes.length > 1 ? `.${namesakes.indexOf(file) + 1}` : "";
  return `${stemOf(file)}${number}.bin`;
}

/** Offers a run as a snippet, an iframe or a file, with a preview. */
class EmbedDialog extends LitElement {
  @property({ attribute: false }) what?: Embeddable;

  /** Set while the dialog is open. */
  @state() private choices?: Choices;
  @state() private form: Form = "Snippet";
  @state() private outcome = "";
  @query("dialog") private readonly dialog!: HTMLDialogElement;
  @query("textarea") private readonly textarea!: HTMLTextAreaElement;

  /** The `files` attribute of the preview, whose addresses last while the dialog is open. */
  #previewFiles: Attributes = {};
  #blobUrls: string[] = [];

  static override styles = [
    controls,
    dialogStyles,
    css`
      dialog { --width: 86em; }
      .halves { display: grid; grid-template-columns: minmax(0, 1fr) minmax(0, 2fr); gap: 1.5em; }
      textarea {
        height: 9em;
        font: 0.9em / 1.5 ui-monospace, monospace;
        resize: vertical;
        overflow-wrap: anywhere;
      }
      iframe { position: sticky; top: 0; width: 100%; height: min(50em, 100dvh - 9em); border: 0; }
      label.row { flex-wrap: nowrap; min-height: 24px; overflow-wrap: anywhere; }
      .boxes {
        display: grid;
        grid-template-columns: repeat(auto-fill, minmax(11em, 1fr));
        gap: 0.2em 1em;
        max-height: 14em;
        overflow: auto;
      }
      @media (max-width: 900px) { .halves { grid-template-columns: minmax(0, 1fr); } }
    `,
  ];

  async show(): Promise<void> {
    const declaration = this.what?.run.declaration;
    if (!this.what || !declaration) throw new Error("There is no open model to embed.");
    this.choices = firstChoices(this.what, declaration);
    this.outcome = "";
    this.#previewFiles = filesAttribute(filesOf(this.what), ({ bytes }) => {
      const url = URL.createObjectURL(new Blob([bytes as BlobPart]));
      this.#blobUrls.push(url);
      return url;
    });
    await this.updateComplete;
    this.dialog.showModal();
  }

  protected override render(): TemplateResult {
    const { what, choices } = this;
    const info = what?.run.info;
    const onClose = (): void => {
      if (this.dialog.open) return;
      this.choices = undefined;
      for (const url of this.#blobUrls.splice(0)) URL.revokeObjectURL(url);
    };
    const content = what && info && choices ? this.#content(what, info, choices) : nothing;
    return dialogFrame("Embed this model", content, onClose);
  }

  #content(what: Embeddable, info: RunInfo, choices: Choices): TemplateResult {
    const attributes = attributesFor(what, info, choices);
    const { autorun: _autorun, ...paused } = attributes;
    // The preview gets its attributes directly, since they may not fit in an address.
    const preview = html`<iframe title="Preview" src=${onSite("embed.html").href}
      .simAttributes=${{ ...paused, ...this.#previewFiles }}></iframe>`;
    const choose = (changes: Partial<Choices>): void => {
      this.choices = { ...choices, ...changes };
      this.outcome = "";
    };
    const replay = checkbox("Replay this run's interventions, and its B", choices.replay, (isOn) =>
      choose({ replay: isOn }),
    );
    return html`<div class="halves">
      <div class="stack">
        ${this.#forms()}
        <p class="muted">${FORMS[this.form]}</p>
        ${info.handoverTick === undefined ? nothing : html`<p class="danger">${OTHER_RULES}</p>`}
        ${this.#result(what, attributes, titleOf(info.declaration))}
        <div>
          ${checkbox("Start running by itself", choices.autorun, (autorun) => choose({ autorun }))}
          ${what.run.log.length > 0 ? replay : nothing}
        </div>
        <div>${partLists(info.declaration, choices.parts, (parts) => choose({ parts }))}</div>
      </div>
      ${keyed(JSON.stringify(paused), preview)}
    </div>`;
  }

  #forms(): TemplateResult {
    const button = (form: Form): TemplateResult => {
      const choose = (): void => {
        this.form = form;
        this.outcome = "";
      };
      return html`<button aria-pressed=${form === this.form} @click=${choose}>${form}</button>`;
    };
    const forms = Object.keys(FORMS) as Form[];
    return html`<div class="row" role="group" aria-label="Form">${forms.map(button)}</div>`;
  }

  #result(what: Embeddable, attributes: Attributes, title: string): TemplateResult {
    const files = filesOf(what);
    if (this.form === "HTML file") {
      const save = () => this.#save(withOwnModel(what, attributes), files, title);
      return html`<div class="row">
        <button class="primary" @click=${save}>${icon(Download)}Download the file</button>
        <span role="status">${this.outcome}</span>
      </div>`;
    }
    const fits = files.reduce((sum, file) => sum + file.bytes.length, 0) <= MOST_INLINE_BYTES;
    const srcOf = fits ? inlined : (file: DataFile): string => hostedName(file, files);
    const whole = { ...attributes, ...filesAttribute(files, srcOf) };
    if (this.form === "Snippet" && !fits && "netlogo" in what.subject) {
      return this.#besideFolder(what.subject.netlogo, {
        ...attributes,
        ...filesAttribute(what.run.files, inlined),
      });
    }
    if (this.form === "Snippet") {
      return html`${this.#code(snippet(whole))} ${fits ? nothing : filesToHost(files)}`;
    }
    const code = fits ? frameSnippet(whole, title) : undefined;
    if (code !== undefined) return this.#code(code);
    return html`<p class="danger">
      This run is too large for an iframe's address. Use the snippet, or put the HTML file on your
      site and show that in an iframe.
    </p>`;
  }

  /** A NetLogo model finds its own files, if they lie beside it. */
  #besideFolder(sources: NetLogoSources, attributes: Attributes): TemplateResult {
    const { source: _source, name = "model.nlogo", ...others } = attributes;
    const save = async (): Promise<void> =>
      (await import("../netlogo/zip.js")).downloadZip(sources);
    return html`${this.#code(snippet({ src: encodeURIComponent(name), ...others }))}
      <p>The model's files are too large to go in the code. Unpack them into the folder of your page:</p>
      <div class="row"><button @click=${save}>${icon(Download)}Download them as a zip</button></div>`;
  }

  #code(code: string): TemplateResult {
    const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
    const localHint = html`<p class="hint">
      This address works only on this computer. The HTML file works anywhere.
    </p>`;
    return html`
      <textarea readonly aria-label="Embed code" .value=${code}
        @focus=${() => this.textarea.select()}></textarea>
      <div class="row">
        <button class="primary" @click=${this.#copy}>${icon(Copy)}Copy</button>
        <span role="status">${this.outcome}</span>
      </div>
      ${isLocal ? localHint : nothing}
    `;
  }

  async #copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(this.textarea.value);
      this.outcome = "Copied.";
    } catch {
      this.textarea.focus();
      this.outcome = "The code is selected, for you to copy.";
    }
  }

  async #save(attributes: Attributes, files: DataFile[], title: string): Promise<void> {
    try {
      const page = await standalonePage(
        { ...attributes, ...filesAttribute(files, inlined) },
        title,
        this.what?.run.layout !== undefined,
      );
      download(`${fileStem(title)}.html`, page, "text/html");
    } catch (error) {
      this.outcome = failureOf(error).message;
    }
  }
}

customElements.define("formicary-embed-dialog", EmbedDialog);

function filesToHost(files: DataFile[]): TemplateResult {
  const button = (file: DataFile): TemplateResult => {
    const name = hostedName(file, files);
    const save = (): void => download(name, file.bytes);
    return html`<button @click=${save}>${icon(Download)}${name}</button>`;
  };
  return html`<p>
      The loaded data is too large to go in the code. Download it into the folder of your page:
    </p>
    <div class="row">${files.map(button)}</div>`;
}

function checkbox(label: string, isOn: boolean, set: (isOn: boolean) => void): TemplateResult {
  const onChange = (event: Event): void => set(controlOf(event).checked);
  return html`<label class="row">
    <input type="checkbox" .checked=${isOn} @change=${onChange} />${label}
  </label>`;
}

/** A folded list of checkboxes for each kind of part that the model has. */
function partLists(declaration: Declaration, parts: Parts, set: (parts: Parts) => void): unknown {
  const { inputs, tools, measures } = declaration;
  const list = (
    attribute: keyof Parts,
    heading: string,
    items: { name: string; label?: string }[],
  ): unknown => {
    const box = (item: (typeof items)[number]): TemplateResult => {
      const others = parts[attribute].filter((name) => name !== item.name);
      const toggle = (isOn: boolean): void =>
        set({ ...parts, [attribute]: isOn ? [...others, item.name] : others });
      return checkbox(captionOf(item), parts[attribute].includes(item.name), toggle);
    };
    if (items.length === 0) return nothing;
    return html`<details>
      <summary>
        ${heading} <span class="hint">${parts[attribute].length} of ${items.length}</span>
      </summary>
      <div class="boxes" role="group" aria-label=${heading}>${items.map(box)}</div>
    </details>`;
  };
  const captionFor = (name: string): string =>
    name === "plots" ? "Its own plots" : sentence(name);
  const captions = offeredParts(declaration).controls.map((name) => ({
    name,
    label: captionFor(name),
  }));
  const kinds = tools.map(({ kind, label }) => ({ name: kind, label }));
  return [
    list("controls", "Controls", captions),
    list("inputs", "Parameters", inputs),
    list("tools", "Tools", kinds),
    list("measures", "Numbers", measures),
    list("charts", "Charts", measures),
  ];
}

declare global {
  interface HTMLElementTagNameMap {
    "formicary-embed-dialog": EmbedDialog;
  }
}
