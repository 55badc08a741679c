import { css, html, LitElement, nothing, type TemplateResult } from "lit";
import { property, query, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { Copy, Download } from "lucide";
import { failureOf } from "../live/run-state.js";
import type { Declaration, RunInfo } from "../protocol/index.js";
import { dialogFrame, dialogStyles } from "../ui/dialog.js";
import { download, fileStem } from "../ui/download.js";
import { controlOf } from "../ui/events.js";
import { icon } from "../ui/icon.js";
import { captionOf, sentence, titleOf } from "../ui/text.js";
import { controls } from "../ui/theme.js";
import { CONTROLS, type Parts } from "./attributes.js";
import { type Attributes, frameSnippet, frameUrl, snippet, standalonePage } from "./markup.js";
import {
  attributesFor,
  type Choices,
  type Embeddable,
  firstChoices,
  withOwnModel,
} from "./plan.js";

const FORMS = {
  Snippet:
    "Paste this into a web page. If that is on another site, Formicary's host must send the " +
    "header Access-Control-Allow-Origin; the other two forms need none.",
  Iframe: "For sites that take no scripts, as many course sites do.",
  "HTML file": "One file that holds everything. It runs from disk, with no network.",
};
type Form = keyof typeof FORMS;

/** Offers a run as a snippet, an iframe or a file, with a preview. */
class EmbedDialog extends LitElement {
  @property({ attribute: false }) what?: Embeddable;

  /** Set while the dialog is open. */
  @state() private choices?: Choices;
  @state() private form: Form = "Snippet";
  @state() private outcome = "";
  @query("dialog") private readonly dialog!: HTMLDialogElement;
  @query("textarea") private readonly code!: HTMLTextAreaElement;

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
    await this.updateComplete;
    this.dialog.showModal();
  }

  protected override render(): TemplateResult {
    const { what, choices } = this;
    const info = what?.run.info;
    const onClose = (): void => {
      if (!this.dialog.open) this.choices = undefined;
    };
    const content = what && info && choices ? this.#content(what, info, choices) : nothing;
    return dialogFrame("Embed this model", content, onClose);
  }

  #content(what: Embeddable, info: RunInfo, choices: Choices): TemplateResult {
    const attributes = attributesFor(what, info, choices);
    const { autorun: _autorun, ...paused } = attributes;
    const preview = frameUrl(paused);
    const lacksFiles = what.run.files.length < info.files.length;
    const caution = html`<p class="danger">
      Files that came inside a saved session are left out, so this gives another run.
    </p>`;
    const choose = (changes: Partial<Choices>): void => {
      this.choices = { ...choices, ...changes };
      this.outcome = "";
    };
    const replay = checkbox("Replay this run's interventions, and its B", choices.replay, (isOn) =>
      choose({ replay: isOn }),
    );
    // The preview is keyed, since a frame that is given another address adds to the history.
    return html`<div class="halves">
      <div class="stack">
        ${this.#forms()}
        <p class="muted">${FORMS[this.form]}</p>
        ${this.#result(what, attributes, titleOf(info.declaration))}
        ${lacksFiles ? caution : nothing}
        <div>
          ${checkbox("Start running by itself", choices.autorun, (autorun) => choose({ autorun }))}
          ${what.run.log.length > 0 ? replay : nothing}
        </div>
        <div>${partLists(info.declaration, choices.parts, (parts) => choose({ parts }))}</div>
      </div>
      ${keyed(preview, html`<iframe title="Preview" src=${preview}></iframe>`)}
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
    const outcome = html`<span role="status">${this.outcome}</span>`;
    if (this.form === "HTML file") {
      const save = () => this.#save(withOwnModel(what, attributes), title);
      return html`<div class="row">
        <button class="primary" @click=${save}>${icon(Download)}Download the file</button>${outcome}
      </div>`;
    }
    const code = this.form === "Snippet" ? snippet(attributes) : frameSnippet(attributes, title);
    const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
    const localHint = html`<p class="hint">
      This address works only on this computer. The HTML file works anywhere.
    </p>`;
    return html`
      <textarea readonly aria-label="Embed code" .value=${code}
        @focus=${() => this.code.select()}></textarea>
      <div class="row">
        <button class="primary" @click=${this.#copy}>${icon(Copy)}Copy</button>${outcome}
      </div>
      ${isLocal ? localHint : nothing}
    `;
  }

  async #copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(this.code.value);
      this.outcome = "Copied.";
    } catch {
      this.code.focus();
      this.outcome = "The code is selected, for you to copy.";
    }
  }

  async #save(attributes: Attributes, title: string): Promise<void> {
    try {
      download(`${fileStem(title)}.html`, await standalonePage(attributes, title), "text/html");
    } catch (error) {
      this.outcome = failureOf(error).message;
    }
  }
}

customElements.define("formicary-embed-dialog", EmbedDialog);

function checkbox(label: string, isOn: boolean, set: (isOn: boolean) => void): TemplateResult {
  const onChange = (event: Event): void => set(controlOf(event).checked);
  return html`<label class="row">
    <input type="checkbox" .checked=${isOn} @change=${onChange} />${label}
  </label>`;
}

/** A folded list of checkboxes for each kind of part that the model has. */
function partLists(
  { inputs, tools, measures }: Declaration,
  parts: Parts,
  set: (parts: Parts) => void,
): unknown {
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
  const captions = CONTROLS.map((name) => ({ name, label: sentence(name) }));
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
