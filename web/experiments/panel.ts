import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from "lit";
import { property, query, state } from "lit/decorators.js";
import { Download, FolderOpen, Play } from "lucide";
import { MOST_WORKERS, usualWorkers } from "../live/pool.js";
import type { DataFile, Declaration, Value } from "../protocol/index.js";
import { download, fileStem } from "../ui/download.js";
import { takeChosen } from "../ui/events.js";
import { icon } from "../ui/icon.js";
import { counted, sentence } from "../ui/text.js";
import { controls } from "../ui/theme.js";
import { Connection } from "../worker/connection.js";
import type { ModelSource } from "../worker/envelope.js";
import { type Spawn, spawnTrusted } from "../worker/port.js";
import { type Draft, firstDraft, planOf, unfinishedField } from "./draft.js";
import { wholeField } from "./fields.js";
import * as fields from "./form.js";
import { openFiles } from "./opening.js";
import { jsonText, type Plan, shortPlan } from "./plan.js";
import "./results.js";
import type { Prepared } from "./services.js";
import { MOST_RUNS_IN_PAGE, prepare, Study, type Workshop } from "./study.js";
import { fieldStyles, formStyles } from "./styles.js";

const TOO_LARGE =
  `The page makes at most ${counted(MOST_RUNS_IN_PAGE, "run")}. ` +
  "Download the plan for the command line.";

/** A running model gives equal parameters in a new object at every frame. */
function differs(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) !== JSON.stringify(other);
}

/**
 * Defines an experiment on a model, runs it and shows its results.
 * It fires `open-run`, whose detail is a `ChosenRun`, when a result is clicked.
 */
class Experiments extends LitElement {
  @property({ attribute: false, hasChanged: differs }) model?: ModelSource;
  @property({ attribute: false }) spawn: Spawn = spawnTrusted;
  @property({ attribute: false }) declaration?: Declaration;
  /** The values of the parameters that are not varied. */
  @property({ attribute: false, hasChanged: differs }) params?: Record<string, Value>;
  /** The master seed, until the user gives another. */
  @property({ type: Number }) seed?: number;
  /** Data that every run loads. */
  @property({ attribute: false }) files: DataFile[] = [];
  /** The names of loaded files that came inside a saved session, whose bytes the page lacks. */
  @property({ attribute: false, hasChanged: differs }) lacking: string[] = [];

  @state() private draft?: Draft;
  @state() private workers = usualWorkers();
  /** What the engine last said of the draft: its size, or its fault. */
  @state() private verdict?: Prepared | Error;
  @state() private openingError = "";
  @state() private study?: Study;
  @query("input[type=file]") private chooser!: HTMLInputElement;
  @query("formicary-experiment-results") private results?: LitElement;
  /** The Worker that checks the draft as it is typed. */
  #checker?: Connection;
  #checking?: Promise<Prepared | Error>;

  static override styles = [controls, fieldStyles, formStyles];

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.study?.cancel();
    this.#dropChecker();
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (!this.model || !this.declaration) return;
    if (changed.has("model")) this.#dropChecker();
    // An edit of a model's code keeps the draft, unless it changes what can be varied.
    const names = (own?: Declaration): unknown => [own?.name, own?.inputs.map(({ name }) => name)];
    const before = changed.has("declaration") ? changed.get("declaration") : this.declaration;
    if (!this.draft || differs(names(before), names(this.declaration))) {
      this.draft = firstDraft(this.declaration);
    }
    const inputs = ["model", "declaration", "params", "seed", "files", "lacking", "draft"];
    if (inputs.some((name) => changed.has(name))) void this.#check();
  }

  protected override render(): unknown {
    const { model, declaration, draft, study } = this;
    if (!model || !declaration || !draft) return nothing;
    const edit = (changes: Partial<Draft>): void => {
      this.draft = { ...draft, ...changes };
      this.openingError = "";
    };
    const form = { draft, declaration, edit };
    const samples = wholeField("Samples", draft.samples, (samples) => edit({ samples }));
    const setWorkers = (workers: number): void => {
      this.workers = Math.min(MOST_WORKERS, Math.max(1, Math.floor(workers)));
    };
    return html`
      <form class="stack" novalidate @submit=${this.#start}>
        <h2>Experiments</h2>
        ${fields.methodFields(form)} ${fields.varyFields(form)}
        <div class="counts">
          ${draft.method === "grid" ? nothing : samples}
          ${wholeField("Replicates", draft.replicates, (replicates) => edit({ replicates }))}
          ${wholeField("Ticks", draft.ticks, (ticks) => edit({ ticks }))}
          ${wholeField("Master seed", draft.seed ?? this.seed ?? 1, (seed) => edit({ seed }))}
          ${wholeField("Workers", this.workers, setWorkers)}
        </div>
        <div class="extras">
          ${fields.interventionFields(form)} ${fields.stopFields(form)} ${fields.seriesFields(form)}
        </div>
        ${this.#otherParams(draft, edit)} ${this.#actions()}
      </form>
      ${study ? this.#results(study) : nothing}
    `;
  }

  #results(study: Study): TemplateResult {
    return html`<formicary-experiment-results .study=${study} .workers=${this.workers || 1}
      .outdated=${differs(study.workshop.model, this.model)}
      @open-run=${this.#keepDraft}></formicary-experiment-results>`;
  }

  /** Says where the parameters that are not varied come from. */
  #otherParams({ params, measures }: Draft, edit: fields.Form["edit"]): TemplateResult {
    const names = this.files.map(({ name }) => name).join(", ");
    const data = names && `Every run loads ${names}.`;
    if (!params)
      return html`<p class="hint">Other parameters are as in the run on show. ${data}</p>`;
    const fixed = Object.entries(params).map(([name, value]) => `${name}=${value}`);
    const exceptions = fixed.length > 0 ? `, but for ${fixed.join(", ")}` : "";
    const forget = (): void => edit({ params: undefined, measures: [] });
    return html`<div class="row spread">
      <p class="hint">
        Other parameters are at their defaults${exceptions}.
        ${measures.length > 0 ? `It records ${measures.join(", ")}.` : ""} ${data}
      </p>
      <button type="button" @click=${forget}>Use the run on show</button>
    </div>`;
  }

  #actions(): TemplateResult {
    const { verdict } = this;
    const isFaulty = verdict instanceof Error;
    const runs = verdict && !isFaulty ? verdict.manifest.runs : 0;
    const isTooLarge = runs > MOST_RUNS_IN_PAGE;
    const complaint =
      this.openingError || (isFaulty && sentence(verdict.message)) || (isTooLarge && TOO_LARGE);
    return html`
      <p class="danger" role="alert" ?hidden=${!complaint}>${complaint || nothing}</p>
      <div class="row">
        <button class="primary" ?disabled=${isFaulty || isTooLarge || this.study?.working}>
          ${icon(Play)}Start experiment
        </button>
        <p class="size">${runs > 0 ? counted(runs, "run") : nothing}</p>
        <button type="button" ?disabled=${isFaulty} @click=${this.#downloadPlan}
          title="A file for: formicary experiment PLAN.json --out FILE.csv">
          ${icon(Download)}Download plan
        </button>
        <button type="button" ?disabled=${this.study?.working} @click=${() => this.chooser.click()}
          title="A plan, or a CSV together with its manifest">
          ${icon(FolderOpen)}Open plan or results
        </button>
        <input type="file" accept=".json,.csv" multiple hidden @change=${this.#open} />
      </div>`;
  }

  get #workshop(): Workshop {
    const { model, spawn, declaration, files } = this;
    return { model, spawn, declaration, files } as Workshop;
  }

  #dropChecker(): void {
    this.#checker?.end();
    this.#checker = undefined;
  }

  async #judge(draft: Draft): Promise<Prepared> {
    if (this.lacking.length > 0) {
      throw new Error(
        `load ${this.lacking.join(" and ")} again, so that every run can start from it`,
      );
    }
    const unfinished = unfinishedField(draft);
    if (unfinished) throw new Error(`${unfinished} must be a whole number`);
    const workshop = this.#workshop;
    const subject = { ...workshop, seed: this.seed ?? 1, params: this.params ?? {} };
    this.#checker ??= new Connection(
      workshop.model,
      { onCrash: () => this.#dropChecker() },
      this.spawn,
    );
    return prepare(this.#checker, workshop, planOf(draft, subject, workshop.declaration));
  }

  /** Judges the draft as it now is. Of checks that overlap, the last is the one shown. */
  async #check(): Promise<Prepared | undefined> {
    const checking = this.#judge(this.draft as Draft).catch((error: Error) => error);
    this.#checking = checking;
    const verdict = await checking;
    if (this.#checking === checking) this.verdict = verdict;
    return verdict instanceof Error ? undefined : verdict;
  }

  async #start(event: Event): Promise<void> {
    event.preventDefault();
    const workshop = this.#workshop;
    const prepared = await this.#check();
    if (!prepared || prepared.manifest.runs > MOST_RUNS_IN_PAGE || this.study?.working) return;
    await this.#show(new Study(workshop, prepared), this.workers || 1);
  }

  /** An opened run has its own seed and may have set parameters. The draft must not follow it. */
  #keepDraft(): void {
    const draft = this.draft as Draft;
    const { plan, workshop } = this.study as Study;
    const setsParams = plan.interventions.some(({ kind }) => kind === "set");
    const params = setsParams ? shortPlan(plan, workshop.declaration).params : undefined;
    this.draft = { ...draft, seed: draft.seed ?? this.seed, params: draft.params ?? params };
  }

  async #show(study: Study, workers: number): Promise<void> {
    this.study = study;
    this.openingError = "";
    study.addEventListener("working", () => this.requestUpdate());
    void study.work(workers);
    await this.updateComplete;
    await this.results?.updateComplete;
    this.results?.scrollIntoView({ block: "nearest" });
  }

  /** A model that the command line does not know is downloaded with its plan. */
  async #downloadPlan(): Promise<void> {
    const { model, declaration } = this.#workshop;
    const prepared = await this.#check();
    if (!prepared) return;
    const measures = this.draft?.measures ?? [];
    const plan: Plan = { ...shortPlan(prepared.manifest.plan, declaration), measures };
    download(`${fileStem(declaration.name)}-plan.json`, jsonText(plan), "application/json");
    if ("source" in model && plan.model.endsWith(".js")) download(plan.model, model.source);
  }

  async #open(event: Event): Promise<void> {
    const files = takeChosen(event);
    if (files.length === 0) return;
    try {
      const { draft, study } = await openFiles(files, this.#workshop);
      [this.draft, this.openingError] = [draft, ""];
      if (study) await this.#show(study, 0);
    } catch (error) {
      this.openingError = (error as Error).message;
    }
  }
}

customElements.define("formicary-experiments", Experiments);
