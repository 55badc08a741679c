import { css, html, LitElement, nothing, type TemplateResult } from "lit";
import { query, state } from "lit/decorators.js";
import { Trash2, Upload } from "lucide";
import { fetchText, libraryModels, libraryUrl } from "../embed/library.js";
import { failureOf } from "../live/run-state.js";
import { dialogFrame, dialogStyles } from "../ui/dialog.js";
import { takeChosen } from "../ui/events.js";
import { icon } from "../ui/icon.js";
import { momentText } from "../ui/moment.js";
import { controls } from "../ui/theme.js";
import { type Draft, deleteDraft, listDrafts } from "./drafts.js";
import { fileSource, nameIn, TEMPLATES, templateSource } from "./sources.js";

/** A text to edit, with the draft that it is, if it is one. */
export interface Choice {
  source: string;
  draft?: Draft;
}

/** Offers templates, drafts, the library and the user's files. It fires `choose` with a Choice. */
export class OpenDialog extends LitElement {
  @state() private drafts: Draft[] = [];
  @state() private problem = "";
  @query("dialog") private readonly dialog!: HTMLDialogElement;
  @query("input") private readonly picker!: HTMLInputElement;

  static override styles = [
    controls,
    dialogStyles,
    css`
      ul {
        display: grid;
        grid-template-columns: repeat(auto-fill, minmax(min(13em, 100%), 1fr));
        gap: 0.5em;
        padding: 0;
      }
      li { display: flex; align-items: center; gap: 0.2em; }
      .choice {
        flex: 1;
        align-self: stretch;
        flex-direction: column;
        align-items: start;
        justify-content: start;
        gap: 0.1em;
        min-width: 0;
        padding-block: 0.5em;
        text-align: left;
        overflow-wrap: anywhere;
      }
      h3 { margin-bottom: 0.4em; color: var(--formicary-muted); }
    `,
  ];

  show(): void {
    this.drafts = listDrafts();
    this.problem = "";
    this.dialog.showModal();
  }

  protected override render(): TemplateResult {
    const templates = TEMPLATES.map(({ name, title, about }) =>
      this.#item(title, about, () => templateSource(name)),
    );
    const library = libraryModels
      .filter((model) => model.hasSource)
      .map(({ name, title, about }) => this.#item(title, about, () => fetchText(libraryUrl(name))));
    const drafts = this.drafts.map((draft) => this.#draftItem(draft));
    const section = (heading: string, items: TemplateResult[]) =>
      items.length > 0 ? html`<section><h3>${heading}</h3><ul>${items}</ul></section>` : nothing;
    return dialogFrame(
      "Open code",
      html`<div class="row">
          <button @click=${() => this.picker.click()}>${icon(Upload)}Choose a file…</button>
          <input type="file" accept=".js,.mjs,text/javascript" hidden @change=${this.#onFile} />
          <p class="danger" role="alert">${this.problem}</p>
        </div>
        ${section("Templates", templates)} ${section("Your drafts", drafts)}
        ${section("Library", library)}`,
    );
  }

  #button(title: string, about: string, choose: () => void): TemplateResult {
    return html`<button class="choice" @click=${choose}>
      ${title} <span class="hint">${about}</span>
    </button>`;
  }

  #item(title: string, about: string, load: () => Promise<string>): TemplateResult {
    return html`<li>${this.#button(title, about, () => this.#load(load()))}</li>`;
  }

  #draftItem(draft: Draft): TemplateResult {
    const name = nameIn(draft.source);
    const remove = () => {
      if (!confirm(`Delete the draft “${name}”? This cannot be undone.`)) return;
      deleteDraft(draft);
      this.drafts = listDrafts();
    };
    const choose = () => this.#choose({ source: draft.source, draft });
    return html`<li>
      ${this.#button(name, momentText(draft.savedAt), choose)}
      <button class="quiet square" aria-label="Delete the draft ${name}" @click=${remove}>
        ${icon(Trash2)}
      </button>
    </li>`;
  }

  async #onFile(event: Event): Promise<void> {
    const [file] = takeChosen(event);
    if (file) await this.#load(fileSource(file));
  }

  async #load(source: Promise<string>): Promise<void> {
    try {
      this.#choose({ source: await source });
    } catch (error) {
      this.problem = failureOf(error).message;
    }
  }

  #choose(choice: Choice): void {
    this.dialog.close();
    this.dispatchEvent(new CustomEvent("choose", { detail: choice }));
  }
}

customElements.define("formicary-open-code", OpenDialog);
