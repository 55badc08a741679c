import { css, html, nothing, type TemplateResult } from "lit";
import { state } from "lit/decorators.js";
import { Download, Save as SaveIcon, Trash2 } from "lucide";
import { failureOf } from "../../live/run-state.js";
import { icon } from "../../ui/icon.js";
import { momentText } from "../../ui/moment.js";
import { numberText } from "../../ui/text.js";
import { openSave } from "../arrival.js";
import { exportSave } from "../exports.js";
import { Sheet, sheetStyles } from "../sheet.js";
import { describeSave, provenanceOf } from "./autosave.js";
import { deleteSave, listSaves, newSaveId, type Save, writeSave } from "./store.js";

const NO_STORAGE =
  "This browser's storage is full or switched off. The File menu can download the session instead.";

/** The sessions kept in this browser. */
class SavesList extends Sheet {
  @state() private saves: Save[] = [];
  @state() private complaint = "";
  /** The save whose Delete has been pressed once. */
  @state() private doomed?: string;
  #openId?: string;

  static override styles = [
    ...sheetStyles,
    css`
      dialog { --width: 42em; }
      form input { flex: 1; }
      ul { padding: 0; list-style: none; }
      li { padding-block: 0.55em; border-top: 1px solid var(--formicary-border); }
      li div { flex: 1 1 12em; overflow-wrap: anywhere; }
      b { font-weight: 600; }
    `,
  ];

  protected override heading(): string {
    return "Saved in this browser";
  }

  protected override async prepare(): Promise<void> {
    this.#openId = await this.studio.session?.autosave.id;
    await this.#after(Promise.resolve());
  }

  protected override content(): TemplateResult {
    const keep = (event: SubmitEvent): void => {
      event.preventDefault();
      const form = event.target as HTMLFormElement;
      void this.#after(this.#keep(String(new FormData(form).get("title")).trim()));
      form.reset();
    };
    return html`
      <form class="row" @submit=${keep} ?hidden=${!this.studio.session}>
        <input type="text" name="title" maxlength="120" aria-label="Name"
          placeholder="A name for the session as it is now" />
        <button class="primary">${icon(SaveIcon)}Save</button>
      </form>
      ${this.complaint ? html`<p class="danger" role="alert">${this.complaint}</p>` : nothing}
      <ul>${this.saves.map((save) => this.#item(save))}</ul>
      <p class="hint">
        Old autosaves make way for new ones. What you save yourself stays until you delete it, or
        clear the browser's data.
      </p>
    `;
  }

  #item({ id, title, seed, tick, kind, written }: Save): TemplateResult {
    const isOpen = id === this.#openId;
    const sort = kind === "kept" ? "Saved" : "Autosaved";
    const standing = `${isOpen ? "Open now" : sort}, ${momentText(written)}`;
    const open = (): void => {
      this.close();
      this.studio.attempt(openSave(this.studio, id));
    };
    const isDoomed = this.doomed === id;
    const remove = (): void => {
      this.doomed = id;
      if (isDoomed) void this.#after(deleteSave(id));
    };
    return html`<li class="row">
      <div>
        <b>${title}</b>
        <p class="hint">Tick ${numberText(tick)} · seed ${seed} · ${standing}</p>
      </div>
      <button ?disabled=${isOpen} @click=${open}>Open</button>
      <button class="quiet square" aria-label="Export" title="Export as a file"
        @click=${() => this.#after(exportSave(id))}>${icon(Download)}</button>
      <button class=${isDoomed ? "danger" : "quiet square"} title="Delete" ?disabled=${isOpen}
        @click=${remove}>${icon(Trash2)}${isDoomed ? "Delete for good" : nothing}</button>
    </li>`;
  }

  async #keep(title: string): Promise<void> {
    const { session } = this.studio;
    if (!session?.run.info) return;
    const { run, subject, lesson } = session;
    const { bytes, tick } = await run.save(provenanceOf(run));
    const save = describeSave(run, session.run.info, subject);
    const kept = { id: newSaveId(), title: title || save.title, tick, lesson: lesson?.name };
    await writeSave({ ...save, ...kept, kind: "kept" }, { saved: bytes });
  }

  /** Lists the saves again after an action, or says why that could not be done. */
  async #after(action: Promise<unknown>): Promise<void> {
    try {
      await action;
      this.saves = await listSaves();
      this.complaint = "";
    } catch (error) {
      this.complaint = error instanceof DOMException ? NO_STORAGE : failureOf(error).message;
    }
  }
}

customElements.define("formicary-saves", SavesList);
