import { type Diagnostic, linter } from "@codemirror/lint";
import type { EditorState, Text } from "@codemirror/state";
import { EditorView, lineNumbers } from "@codemirror/view";
import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from "lit";
import { property, state } from "lit/decorators.js";
import { Download } from "lucide";
import { failureOf } from "../../live/run-state.js";
import type { Failure } from "../../protocol/index.js";
import type { NetLogoSources } from "../../runtime/netlogo.js";
import { download } from "../../ui/download.js";
import { controlOf } from "../../ui/events.js";
import { icon } from "../../ui/icon.js";
import { controls } from "../../ui/theme.js";
import { CodeView } from "../code-view.js";
import {
  editorStyles,
  faultRow,
  NO_ROOM_FOR_DRAFT,
  onRunKeys,
  runButtons,
  SAVED_AS_TYPED,
} from "../editor-parts.js";
import type { Fault } from "../fault.js";
import { readDraft, saveDraft } from "./drafts.js";
import { netlogoLanguage } from "./language.js";
import type { ModelCode, Remark } from "./model-code.js";

/** The milliseconds without typing after which the code is checked. */
const PAUSE_MS = 400;

/** A fault, with the file that its line is of. */
type PlacedFault = Fault & { file?: string };

/** An error lists the places that led to it. The first that is in the editor is the one to show. */
function placed({ message }: Failure, files: string[]): PlacedFault {
  for (const { 1: line, index } of message.matchAll(/, line (\d+), column \d+/g)) {
    const named = files.filter((file) => message.slice(0, index).endsWith(file));
    const [file] = named.sort((one, other) => other.length - one.length);
    if (file) return { message, file, line: Number(line) };
  }
  return { message };
}

/**
 * A NetLogo model's Code tab and the files that it includes. It fires `editor-run` with the edited
 * model's sources, and `editor-stop`.
 */
class NetLogoEditor extends LitElement {
  @property({ attribute: false }) code!: ModelCode;
  /** What is wrong with the code that was last run. */
  @property({ attribute: false }) error?: Failure;
  /** Whether there is a Worker for Stop to end. */
  @property({ type: Boolean }) running = false;

  @state() private file = "";
  @state() private remarks: Remark[] = [];
  @state() private status: unknown = SAVED_AS_TYPED;

  readonly #holder = Object.assign(document.createElement("div"), { className: "code" });
  readonly #view = new CodeView(
    this.#holder,
    [
      netlogoLanguage(() => this.code.words),
      linter(({ state }) => this.#review(state.doc), { delay: PAUSE_MS }),
    ],
    () => this.#onEdit(),
  );
  #edits = new Map<string, string>();
  /** The files that have been shown, each with its cursor and undo history. */
  readonly #shown = new Map<string, EditorState>();

  static override styles = [
    controls,
    editorStyles,
    css`
      :host { min-height: 17em; }
      select { flex: 0 1 auto; min-width: 4em; text-overflow: ellipsis; }
      .fault p { white-space: pre-wrap; }
    `,
  ];

  constructor() {
    super();
    onRunKeys(this, () => this.#run());
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("code")) this.#receive(changed.get("code"));
  }

  protected override render(): TemplateResult {
    const stop = () => this.#send("editor-stop");
    const [first] = this.remarks;
    const fault = first ? this.#faultOf(first) : this.#runFault();
    return html`
      <div class="row bar">
        ${runButtons(() => this.#run(), this.running ? stop : undefined)}
        <span class="gap"></span>
        ${this.#fileChoice()}
        <button class="quiet" aria-label="Download code" title="Download ${this.file}"
          @click=${this.#download}>
          ${icon(Download)}<span class="optional">Download</span>
        </button>
      </div>
      ${this.#holder} ${fault ? faultRow(fault, () => this.#goTo(fault)) : nothing}
      <div class="row status hint" role="status">${this.status}</div>
    `;
  }

  protected override firstUpdated(): void {
    EditorView.findFromDOM(this.#holder)?.setRoot(this.renderRoot as ShadowRoot);
  }

  protected override updated(changed: PropertyValues<this>): void {
    if (!changed.has("error")) return;
    const fault = this.#runFault();
    if (fault?.file) this.#mark(fault);
    else this.#view.markFault();
  }

  #fileChoice(): unknown {
    const { files } = this.code;
    if (files.length === 1) return nothing;
    const option = (file: string): TemplateResult =>
      html`<option value=${file} .selected=${file === this.file}>
        ${file}${this.#edits.has(file) ? " (edited)" : ""}
      </option>`;
    const choose = (event: Event): void => this.#show(controlOf(event).value);
    return html`<select aria-label="File" @change=${choose}>${files.map(option)}</select>`;
  }

  #runFault(): PlacedFault | undefined {
    return this.error && placed(this.error, this.code.files);
  }

  #faultOf({ file, line, message }: Remark): PlacedFault {
    const others = this.remarks.length - 1;
    const where = file === this.file ? "" : `In ${file}: `;
    const text = `${where}${message}${others > 0 ? ` (and ${others} more)` : ""}`;
    return this.#isInCode(file, line) ? { message: text, file, line } : { message: text };
  }

  /** A mistake can also be in a widget, or in the code that is made from a diagram. */
  #isInCode(file: string, line: number): boolean {
    if (!this.code.files.includes(file)) return false;
    const within = line - this.code.firstLine(file);
    return within >= 0 && within < this.#textOf(file).split("\n").length;
  }

  #textOf(file: string): string {
    return this.#edits.get(file) ?? this.code.original(file);
  }

  /** Takes another model. If that is the code that has just been run, the cursor stays. */
  #receive(last?: ModelCode): void {
    const { code } = this;
    if (this.file) this.#shown.set(this.file, this.#view.state);
    const isSameModel = last?.name === code.name;
    const wasRun = [...this.#edits].every(([file, to]) => code.original(file) === to);
    if (isSameModel && wasRun && this.#edits.size > 0) saveDraft(last, new Map());
    this.#edits = readDraft(code);
    // A draft may be too broken to say what its words mean, or which files it includes.
    if (this.#edits.size > 0) code.review();
    this.remarks = code.review(this.#edits);
    this.#reopen(isSameModel && code.files.includes(this.file) ? this.file : code.name);
    const discard = (): void => {
      this.#edits.clear();
      this.#saveDraft();
      this.#reopen(this.file);
    };
    const unrun = html`These are your latest changes, which have not been run.
      <button @click=${discard}>Discard them</button>`;
    this.status = this.#edits.size > 0 ? unrun : SAVED_AS_TYPED;
  }

  /** Shows a file, and forgets the undo history of each whose text is no longer what it was. */
  #reopen(file: string): void {
    for (const [name, { doc }] of this.#shown) {
      if (doc.toString() !== this.#textOf(name)) this.#shown.delete(name);
    }
    if (file === this.file && this.#view.text === this.#textOf(file)) return;
    this.file = "";
    this.#show(file);
  }

  #show(file: string): void {
    if (file === this.file) return;
    if (this.file) this.#shown.set(this.file, this.#view.state);
    this.file = file;
    const kept = this.#shown.get(file);
    // Lines are numbered as in the file, and so as in errors.
    const formatNumber = (line: number): string => String(line + this.code.firstLine(file) - 1);
    if (kept) this.#view.state = kept;
    else this.#view.open(this.#textOf(file), lineNumbers({ formatNumber }));
  }

  #mark({ file = this.file, line = 1 }: PlacedFault): void {
    this.#show(file);
    this.#view.markFault(line - this.code.firstLine(file) + 1);
  }

  #goTo(fault: PlacedFault): void {
    this.#mark(fault);
    this.#view.goToFault();
    if (this.remarks.length > 0) this.#view.markFault();
  }

  #review(doc: Text): Diagnostic[] {
    const { code, file } = this;
    this.remarks = code.review(this.#edits);
    const here = this.remarks.filter((own) => own.file === file && this.#isInCode(file, own.line));
    return here.map(({ line, column, length, message }) => {
      const { from: start, to: end } = doc.line(line - code.firstLine(file) + 1);
      const from = Math.min(start + column, end);
      return { from, to: Math.min(from + length, end), severity: "error", message };
    });
  }

  #onEdit(): void {
    const { text } = this.#view;
    if (text === this.code.original(this.file)) this.#edits.delete(this.file);
    else this.#edits.set(this.file, text);
    this.#saveDraft();
  }

  #saveDraft(): void {
    if (saveDraft(this.code, this.#edits)) this.status = "Draft saved.";
    else this.#complain(NO_ROOM_FOR_DRAFT);
  }

  #complain(text: string): void {
    this.status = html`<span class="danger">${text}</span>`;
  }

  #withEdits(use: (sources: NetLogoSources) => void): void {
    try {
      use(this.code.edited(this.#edits));
    } catch (error) {
      this.#complain(failureOf(error).message);
    }
  }

  #download(): void {
    const { file, code } = this;
    this.#withEdits(({ text, files }) => {
      const content = file === code.name ? text : (files?.[file] ?? "");
      download(file.slice(file.lastIndexOf("/") + 1), content, "application/octet-stream");
    });
  }

  #run(): void {
    this.#withEdits((sources) => this.#send("editor-run", sources));
  }

  #send(type: string, detail?: NetLogoSources): void {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

customElements.define("formicary-netlogo-editor", NetLogoEditor);
