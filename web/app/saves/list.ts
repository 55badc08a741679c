import { css, html, nothing, type TemplateResult } from "lit";
import { state } from "lit/decorators.js";
import { Download, Save as SaveIcon, Trash2 } from "lucide";
import { failureOf } from "../../live/run-state.js";
import { counted, numberText } from "../../text/text.js";
import { freshId } from "../../ui/fresh-id.js";
import { icon } from "../../ui/icon.js";
import { momentText } from "../../ui/moment.js";
import { openSave } from "../arrival.js";
import { exportSave } from "../exports.js";
import { Sheet, sheetStyles } from "../sheet.js";
import { describeSave, provenanceOf } from "./autosave.js";
import {
  askToPersist,
  deleteSave,
  isPersistent,
  listSaves,
  type Save,
  writeSave,
} from "./store.js";

const NO_STORAGE =
  "This browser's storage is full or switched off. The File menu can download the session instead.";

const PERSISTENT = "What you save yourself stays until you delete it or clear the browser's data.";
const EVICTABLE =
  "This browser may clear all of these when it runs short of space, so export what you must not lose.";

/** What tells one run of a model from another. */
function contentsOf({ tick, seed, log, files = [] }: Save): string {
  const count = log.filter(({ kind }) => kind !== "fork").length;
  const parts = [
    `Tick ${numberText(tick)}`,
    `seed ${seed}`,
    count > 0 && counted(count, "intervention"),
    count < log.length && "with a B",
    ...files,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** The sessions kept in this browser. */
class SavesList extends Sheet {
  @state() private saves: Save[] = [];
  @state() private problem = "";
  @state() private isPersistent = false;
  /** The save whose Delete has been pressed once. */
  @state() private confirming?: string;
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
    this.isPersistent = await isPersistent();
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
          placeholder="A name for this session" />
        <button class="primary">${icon(SaveIcon)}Save</button>
      </form>
      ${this.problem ? html`<p class="danger" role="alert">${this.problem}</p>` : nothing}
      <p class="hint">
        Old autosaves make way for new ones. ${this.isPersistent ? PERSISTENT : EVICTABLE}
      </p>
      <ul>${this.saves.map((save) => this.#item(save))}</ul>
    `;
  }

  #item(save: Save): TemplateResult {
    const { id, title, kind, written } = save;
    const isOpen = id === this.#openId;
    const how = kind === "kept" ? "Saved" : "Autosaved";
    const when = `${isOpen ? "Open now" : how}, ${momentText(written)}`;
    const open = (): void => {
      this.close();
      this.studio.attempt(openSave(this.studio, id));
    };
    const isConfirming = this.confirming === id;
    const remove = (): void => {
      this.confirming = id;
      if (isConfirming) void this.#after(deleteSave(id));
    };
    return html`<li class="row" data-id=${id}>
      <div>
        <b>${title}</b>
        <p class="hint">${contentsOf(save)}</p>
        <p class="hint">${when}</p>
      </div>
      <button ?disabled=${isOpen} @click=${open}>Open</button>
      <button class="quiet square" aria-label="Export" title="Export as a file"
        @click=${() => this.#after(exportSave(id))}>${icon(Download)}</button>
      <button class=${isConfirming ? "danger" : "quiet square"} title="Delete" ?disabled=${isOpen}
        @click=${remove}>${icon(Trash2)}${isConfirming ? "Delete for good" : nothing}</button>
    </li>`;
  }

  async #keep(title: string): Promise<void> {
    const { session } = this.studio;
    if (!session) return;
    // Firefox asks the user, and the save does not wait for the answer.
    void askToPersist().then((isGranted) => {
      this.isPersistent = isGranted;
    });
    const { bytes, tick } = await session.run.save(provenanceOf(session.run));
    const save = describeSave(session.position, session);
    const kept = { id: freshId(), title: title || save.title, tick };
    await writeSave({ ...save, ...kept, kind: "kept" }, { saved: bytes });
  }

  /** Lists the saves again after an action, or says why that could not be done. */
  async #after(action: Promise<unknown>): Promise<void> {
    try {
      await action;
      const saves = await listSaves();
      // Named saves come first, since there may be many autosaves.
      this.saves = saves.sort(
        (one, other) => Number(other.kind === "kept") - Number(one.kind === "kept"),
      );
      this.problem = "";
    } catch (error) {
      this.problem = error instanceof DOMException ? NO_STORAGE : failureOf(error).message;
    }
  }
}

customElements.define("formicary-saves", SavesList);
