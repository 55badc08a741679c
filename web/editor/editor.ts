import { javascript } from "@codemirror/lang-javascript";
import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from "lit";
import { property, query, state } from "lit/decorators.js";
import { Download, FilePlus, FolderOpen, Link } from "lucide";
import { failureOf } from "../live/run-state.js";
import type { Failure } from "../protocol/index.js";
import { download, fileStem } from "../ui/download.js";
import { icon } from "../ui/icon.js";
import { controls } from "../ui/theme.js";
import type { ConsoleLine } from "../worker/envelope.js";
import { CodeView } from "./code-view.js";
import { apiHelp } from "./completion.js";
import "./console.js";
import { type Draft, draftOf, saveDraft } from "./drafts.js";
import {
  editorStyles,
  NO_ROOM_FOR_DRAFT,
  onRunKeys,
  runButtons,
  SAVED_AS_TYPED,
} from "./editor-parts.js";
import type { Fault } from "./fault.js";
import { editsSinceRun, lineNow, setIsRun } from "./moved-lines.js";
import "./open-dialog.js";
import type { Choice, OpenDialog } from "./open-dialog.js";
import { problemRow, problemStyles } from "./problems.js";
import { nameIn, TEMPLATES, templateSource } from "./sources.js";

/**
 * A model's code. It never runs that itself, but fires `editor-run` and `editor-share`, each with
 * the text as its detail, and `editor-stop`.
 */
export class Editor extends LitElement {
  /** The model to show. Without one, the editor starts from a template. */
  @property({ attribute: false }) source = "";
  /** What is wrong with the code that was last run. */
  @property({ attribute: false }) error?: Failure;
  /** The slips in it. */
  @property({ attribute: false }) warnings: Fault[] = [];
  @property({ attribute: false }) lines: ConsoleLine[] = [];
  /** Whether there is a Worker for Stop to end. */
  @property({ type: Boolean }) running = false;

  @state() private status: unknown = nothing;
  @query("formicary-open-code") private readonly openDialog!: OpenDialog;

  readonly #holder = Object.assign(document.createElement("div"), { className: "code" });
  #code?: CodeView;
  #draft?: Draft;
  /** The text as it was opened or last run, to which an error's line refers. */
  #lastRun = "";
  /** The page's model, which a reload brings back. */
  #original = "";
  #wasEdited = false;

  static override styles = [
    controls,
    editorStyles,
    problemStyles,
    css`
      .foot { flex-wrap: nowrap; gap: 0.9em; padding-right: 0.8em; }
      .foot .status { flex: 1; }
      @container (max-width: 30em) { .wide { display: none; } }
    `,
  ];

  constructor() {
    super();
    onRunKeys(this, () => this.#run());
  }

  /** The text as it is now, which may not have been run. */
  get text(): string {
    return this.#code?.text ?? this.source;
  }

  /** Whether the text differs from the one that was opened or last run. */
  get hasUnrunChanges(): boolean {
    return this.#code !== undefined && this.text !== this.#lastRun.replaceAll("\r\n", "\n");
  }

  /** Whether the user has typed in it since the page was loaded. */
  get wasEdited(): boolean {
    return this.#wasEdited;
  }

  /** Notes that the text as it is now is the one that errors refer to, and gives it. */
  takeForRun(): string {
    this.#lastRun = this.text;
    this.#code?.dispatch({ effects: setIsRun.of(true) });
    return this.text;
  }

  override focus(): void {
    this.#code?.focus();
  }

  protected override render(): TemplateResult {
    const save = () => download(`${fileStem(nameIn(this.text))}.js`, this.text, "text/javascript");
    const stop = () => this.#send("editor-stop");
    return html`
      <div class="row bar">
        ${runButtons(() => this.#run(), this.running ? stop : undefined)}
        <span class="gap"></span>
        <button class="quiet" aria-label="New model" title="Start a new model" @click=${this.#new}>
          ${icon(FilePlus)}<span class="optional">New</span>
        </button>
        <button class="quiet" aria-label="Open code" title="Open a template, a draft or a file"
          @click=${() => this.openDialog.show()}>${icon(FolderOpen)}<span class="wide">Open</span></button>
        <button class="quiet" aria-label="Download code" title="Download the code" @click=${save}>
          ${icon(Download)}<span class="optional">Download</span>
        </button>
        <button class="quiet" aria-label="Share code" title="Share the code as a link"
          @click=${() => this.#send("editor-share", this.text)}>
          ${icon(Link)}<span class="optional">Share</span>
        </button>
      </div>
      ${this.#holder}
      <div class="problems">
        ${this.error ? this.#problem("error", this.error) : nothing}
        ${this.warnings.map((warning) => this.#problem("warning", warning))}
      </div>
      <div class="row foot">
        <div class="row status hint" role="status">${this.status}</div>
        <a href="manual/tutorial.html">Tutorial</a>
        <a href="manual/api.html">API</a>
      </div>
      <formicary-console .lines=${this.lines}></formicary-console>
      <formicary-open-code @choose=${({ detail }: CustomEvent<Choice>) => this.#choose(detail)}></formicary-open-code>
    `;
  }

  protected override updated(changed: PropertyValues<this>): void {
    const isNew = !this.#code || (changed.has("source") && this.source !== this.#lastRun);
    this.#code ??= new CodeView(this.#holder, [javascript(), apiHelp, editsSinceRun], () =>
      this.#onEdit(),
    );
    if (changed.has("source")) this.#original = this.source;
    if (isNew) this.#receive(this.source);
    // A draft that has been run belongs to that run, and no longer to the model before it.
    else if (changed.has("source") && this.#draft?.source === this.source)
      this.#saveDraft(this.source);
    if (changed.has("error")) this.#markError();
  }

  #problem(kind: "error" | "warning", { message, line }: Fault): TemplateResult {
    const now = this.#code && lineNow(this.#code.state, line);
    return problemRow(kind, { message, line: now }, (own) => this.#code?.goTo(own));
  }

  #markError(): void {
    this.#code?.markFault(lineNow(this.#code.state, this.error?.line));
  }

  /** Shows the page's model, or the user's later changes to it. */
  async #receive(given: string): Promise<void> {
    try {
      const source = given || (await templateSource(TEMPLATES[0].name));
      if (given !== this.source) return;
      this.#original = source;
      const draft = draftOf(source);
      this.#open({ source: draft?.source ?? source, draft });
      if (!draft || draft.source === source) return;
      this.#lastRun = source;
      this.#code?.dispatch({ effects: setIsRun.of(false) });
      this.#markError();
      this.status = html`These are your latest changes, which have not been run.
        <button @click=${() => this.#open({ source })}>Show the original</button>`;
    } catch (error) {
      this.#complain(failureOf(error).message);
    }
  }

  #open({ source, draft }: Choice): void {
    this.#code?.open(source);
    this.#draft = draft;
    this.#lastRun = source;
    this.status = SAVED_AS_TYPED;
    this.#markError();
    this.requestUpdate();
  }

  async #new(): Promise<void> {
    try {
      this.#choose({ source: await templateSource(TEMPLATES[0].name) });
    } catch (error) {
      this.#complain(failureOf(error).message);
    }
  }

  #choose(choice: Choice): void {
    this.#open(choice);
    this.#run();
    this.focus();
  }

  #onEdit(): void {
    this.#wasEdited = true;
    this.#saveDraft(this.text);
    // The lines of the problems may have moved.
    this.requestUpdate();
  }

  #saveDraft(text: string): void {
    try {
      this.#draft = saveDraft(text, this.#original, this.#draft);
      this.status = "Draft saved.";
    } catch {
      this.#complain(NO_ROOM_FOR_DRAFT);
    }
  }

  #complain(text: string): void {
    this.status = html`<span class="danger">${text}</span>`;
  }

  #run(): void {
    this.#send("editor-run", this.takeForRun());
  }

  #send(type: string, detail?: string): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }
}

customElements.define("formicary-editor", Editor);
