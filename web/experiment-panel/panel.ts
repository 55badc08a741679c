import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from "lit";
import { property, query, state } from "lit/decorators.js";
import { Download, FolderOpen, Play } from "lucide";
import {
  isSensitivity,
  type Plan,
  type PlannedTable,
  planText,
  shortPlan,
} from "../experiments/plan.js";
import { MOST_WORKERS, usualWorkers } from "../live/pool.js";
import type { DataFile, Declaration, Value } from "../protocol/index.js";
import { counted, sentence } from "../text/text.js";
import { download, fileStem } from "../ui/download.js";
import { takeChosen } from "../ui/events.js";
import { icon } from "../ui/icon.js";
import { controls } from "../ui/theme.js";
import { Connection } from "../worker/connection.js";
import type { ModelSource } from "../worker/envelope.js";
import { type Spawn, spawnTrusted } from "../worker/port.js";
import * as fitFields from "./calibration-form.js";
import { type Draft, forecastDraft, kindOf, planOf, unfinishedField } from "./draft.js";
import { numberField } from "./fields.js";
import { fixedParams } from "./fixed-params.js";
import * as fields from "./form.js";
import * as formState from "./form-state.js";
import { ExperimentHistory } from "./history.js";
import { openFiles, openTable } from "./opening.js";
import "./results.js";
import type { Prepared } from "../experiments/services.js";
import { withLabel } from "../experiments/words.js";
import { StoredExperiments } from "./stored.js";
import { type ChosenRun, MOST_RUNS_IN_PAGE, type ModelSetup, prepare, Study } from "./study.js";
import { fieldStyles, formStyles } from "./styles.js";
import { forExperiment, isSameModel, nameOf, textOf } from "./subject.js";

const TOO_LARGE =
  `The page makes at most ${counted(MOST_RUNS_IN_PAGE, "run")}. ` +
  "Download the plan for the command line.";

/** Compares by content, because a running model sends a new parameters object every frame. */
function differs(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) !== JSON.stringify(other);
}

function isOtherModel(one?: ModelSource, other?: ModelSource): boolean {
  return one && other ? !isSameModel(one, other) : one !== other;
}

/**
 * Defines an experiment on a model, runs it and shows its results.
 * It fires `open-run`, whose detail is a `ChosenRun`, when a result is clicked.
 */
class Experiments extends LitElement {
  @property({ attribute: false, hasChanged: isOtherModel }) model?: ModelSource;
  @property({ attribute: false }) spawn: Spawn = spawnTrusted;
  @property({ attribute: false }) declaration?: Declaration;
  /** The values of the parameters that are not varied. */
  @property({ attribute: false, hasChanged: differs }) params?: Record<string, Value>;
  /** The master seed, until the user gives another. */
  @property({ type: Number }) seed?: number;
  /** Data that every run loads. */
  @property({ attribute: false }) files: DataFile[] = [];
  /** The identity of how the run on show began. */
  @property({ attribute: false }) identity?: string;

  @state() private form?: formState.FormState;
  @state() private workers = usualWorkers();
  /** The result of the last check of the draft: its manifest, or what is wrong with it. */
  @state() private checked?: Prepared | Error;
  @state() private openingError = "";
  /** Doubts about the files that were opened last. */
  @state() private openingWarnings: string[] = [];
  @query("input[type=file]") private chooser!: HTMLInputElement;
  @query("h2") private heading!: HTMLElement;
  @query("formicary-experiment-results") private results?: LitElement;
  readonly #history = new ExperimentHistory(this, () => this.#setup);
  readonly #stored = new StoredExperiments(
    this,
    () => this.#setup,
    (study) => this.#show(study, this.workers || 1),
  );
  /** The Worker that checks the draft as it is typed. */
  #checker?: Connection;
  #checking?: Promise<Prepared | Error>;
  /** What the file chooser is open for, unless that is a plan or results. */
  #takeTable?: (table: PlannedTable) => void;

  static override styles = [controls, fieldStyles, formStyles];

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#history.study?.cancel();
    this.#dropChecker();
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (!this.model || !this.declaration) return;
    if (changed.has("model")) {
      this.#dropChecker();
      void this.#stored.list();
    }
    if (this.form?.subject !== formState.subjectOf(this.declaration)) {
      this.form = formState.firstState(this.declaration);
      void this.#history.restore();
    }
    if (changed.has("identity")) {
      this.form = formState.afterRunChanged(this.form, this.#shownRun);
      this.openingError = "";
      this.openingWarnings = [];
    }
    if (changed.has("form")) formState.rememberState(this.form);
    const inputs = ["model", "declaration", "params", "seed", "files", "form"];
    if (inputs.some((name) => changed.has(name))) void this.#check();
  }

  protected override render(): unknown {
    const { model, declaration } = this;
    if (!model || !declaration || !this.form) return nothing;
    const { draft } = this.form;
    const { study } = this.#history;
    const baseline = formState.baselineOf(this.form, this.#shownRun);
    const form: fields.Form = {
      draft,
      declaration,
      edit: (changes) => this.#replace({ ...this.#form.draft, ...changes }),
      replace: (other) => this.#replace(other),
      chooseTable: (take) => this.#choose(take),
    };
    const { edit } = form;
    const kind = kindOf(draft);
    const isSweep = kind !== "calibrate" && !isSensitivity(draft.method);
    const replicates = numberField(
      kind === "forecast" ? "Draws" : "Replicates",
      draft.replicates,
      (count) => edit({ replicates: count }),
    );
    const samples = numberField("Samples", draft.samples, (samples) => edit({ samples }));
    const setWorkers = (workers: number): void => {
      this.workers = Math.min(MOST_WORKERS, Math.max(1, Math.floor(workers)));
    };
    return html`
      <form class="stack" novalidate @submit=${this.#start}>
        <h2 tabindex="-1">Experiments</h2>
        ${this.#stored.render(baseline, Boolean(study?.working))} ${fields.kindFields(form)}
        ${kind === "forecast" ? html`<div>${fields.listedFields(form)}</div>` : nothing}
        ${fields.varyFields(form)} ${fitFields.targetFields(form)}
        <div class="counts">
          ${draft.method === "grid" ? nothing : samples}
          ${kind === "calibrate" ? fitFields.budgetFields(form) : replicates}
          ${numberField("Ticks", draft.ticks, (ticks) => edit({ ticks }))}
          ${numberField("Master seed", draft.seed ?? baseline.seed, (seed) => edit({ seed }))}
          ${numberField("Workers", this.workers, setWorkers)}
        </div>
        <div class="extras">
          ${isSweep ? fields.treatmentFields(form) : nothing}
          ${fields.interventionFields(form)} ${fields.stopFields(form)}
          ${kind === "calibrate" ? nothing : fields.seriesFields(form)}
          ${kind === "grid" ? fields.listedFields(form) : nothing}
          ${kind === "grid" || kind === "hypercube" ? fields.seedFields(form) : nothing}
          ${fields.timeoutFields(form)}
        </div>
        ${this.#fixedParams(baseline)} ${this.#actions()}
      </form>
      ${this.#history.render()} ${study ? this.#results(study) : nothing}
    `;
  }

  #results(study: Study): TemplateResult {
    const { name } = study.plan;
    const shown = name == null ? this.#setup.model : forExperiment(this.#setup.model, name);
    return html`<formicary-experiment-results .study=${study} .workers=${this.workers || 1}
      .outdated=${!isSameModel(study.setup.model, shown)}
      @open-run=${this.#holdBaseline} @forecast=${() => this.#forecastFrom(study)}></formicary-experiment-results>`;
  }

  #fixedParams(baseline: formState.Baseline): TemplateResult {
    const form = this.#form;
    const setup = this.#setup;
    const plan = planOf(form.draft, { ...setup, ...baseline }, setup.declaration);
    return fixedParams(form, plan, setup.declaration, () => {
      this.form = formState.followingShownRun(form);
    });
  }

  #actions(): TemplateResult {
    const { checked } = this;
    const isFaulty = checked instanceof Error;
    const runs = checked && !isFaulty ? checked.manifest.runs : 0;
    const warnings = [...this.openingWarnings, ...((!isFaulty && checked?.warnings) || [])];
    const isTooLarge = runs > MOST_RUNS_IN_PAGE;
    const complaint =
      this.openingError ||
      sentence(this.#history.error) ||
      (isFaulty && sentence(withLabel(checked.message, this.#setup.declaration))) ||
      (isTooLarge && TOO_LARGE);
    return html`
      <p class="danger" role="alert" ?hidden=${!complaint}>${complaint || nothing}</p>
      ${warnings.map((text) => html`<p class="hint">${text}</p>`)}
      <div class="row">
        <button class="primary" ?disabled=${isFaulty || isTooLarge || this.#history.study?.working}>
          ${icon(Play)}Start experiment
        </button>
        <p class="size">${runs > 0 ? counted(runs, "run") : nothing}</p>
        <button type="button" ?disabled=${isFaulty} @click=${this.#downloadPlan}
          title="A file for: formicary experiment PLAN.json --out FILE.csv">
          ${icon(Download)}Download plan
        </button>
        <button type="button" ?disabled=${this.#history.study?.working} @click=${() => this.#choose()}
          title="A plan, or a CSV together with its manifest">
          ${icon(FolderOpen)}Open plan or results
        </button>
        <input type="file" accept=".json,.csv" multiple hidden @change=${this.#open} />
      </div>`;
  }

  get #form(): formState.FormState {
    return this.form as formState.FormState;
  }

  get #shownRun(): formState.ShownRun {
    return { seed: this.seed ?? 1, params: this.params ?? {}, identity: this.identity };
  }

  get #setup(): ModelSetup {
    const { model, spawn, declaration, files } = this;
    return { model, spawn, declaration, files } as ModelSetup;
  }

  #replace(draft: Draft): void {
    [this.form, this.openingError] = [{ ...this.#form, draft }, ""];
  }

  #choose(takeTable?: (table: PlannedTable) => void): void {
    this.#takeTable = takeTable;
    this.chooser.multiple = !takeTable;
    this.chooser.accept = takeTable ? ".csv,.tsv,.txt" : ".json,.csv";
    this.chooser.click();
  }

  #forecastFrom({ plan, fit, setup }: Study): void {
    if (!fit) return;
    this.#replace(forecastDraft(plan, fit, setup.declaration));
    this.heading.focus();
  }

  #dropChecker(): void {
    this.#checker?.end();
    this.#checker = undefined;
  }

  async #prepareDraft(form: formState.FormState): Promise<Prepared> {
    const { draft } = form;
    const unfinished = unfinishedField(draft);
    if (unfinished) throw new Error(`${unfinished} must be a whole number`);
    if (draft.posterior?.rows.length === 0) {
      throw new Error("open a posterior, or calibrate first and forecast from its results");
    }
    const unaimed = draft.calibration?.targets.find((target) => target.trim().endsWith("="));
    if (unaimed) throw new Error(`give ${unaimed.trim().slice(0, -1)} a value or a range`);
    const setup = this.#setup;
    const subject = { ...setup, ...formState.baselineOf(form, this.#shownRun) };
    this.#checker ??= new Connection(
      setup.model,
      { onCrash: () => this.#dropChecker() },
      this.spawn,
    );
    return prepare(this.#checker, setup, planOf(draft, subject, setup.declaration));
  }

  /** Checks the draft. When checks overlap, only the latest one's result is shown. */
  async #check(): Promise<Prepared | undefined> {
    const checking = this.#prepareDraft(this.#form).catch((error: Error) => error);
    this.#checking = checking;
    const checked = await checking;
    if (this.#checking === checking) this.checked = checked;
    return checked instanceof Error ? undefined : checked;
  }

  async #start(event: Event): Promise<void> {
    event.preventDefault();
    const setup = this.#setup;
    const prepared = await this.#check();
    if (!prepared || prepared.manifest.runs > MOST_RUNS_IN_PAGE || this.#history.study?.working)
      return;
    await this.#show(new Study(setup, prepared), this.workers || 1);
  }

  /** A result has its own seed and parameters, which the next experiment must not take. */
  #holdBaseline({ detail }: CustomEvent<ChosenRun>): void {
    this.form = formState.beforeOpening(this.#form, this.#shownRun, detail.seed);
  }

  async #show(study: Study, workers: number): Promise<void> {
    this.#history.show(study, workers);
    this.openingError = "";
    await this.updateComplete;
    await this.results?.updateComplete;
    this.results?.scrollIntoView({ block: "nearest" });
  }

  /** A model that the command line does not know is downloaded with its plan. */
  async #downloadPlan(): Promise<void> {
    const { model, declaration } = this.#setup;
    const prepared = await this.#check();
    if (!prepared) return;
    const { measures } = this.#form.draft;
    const plan: Plan = { ...shortPlan(prepared.manifest.plan, declaration), measures };
    download(`${fileStem(nameOf(this.#setup))}-plan.json`, planText(plan), "application/json");
    const text = textOf(model);
    if (text !== undefined && plan.model.includes(".")) download(plan.model, text);
  }

  async #open(event: Event): Promise<void> {
    const files = takeChosen(event);
    if (files.length === 0) return;
    const takeTable = this.#takeTable;
    this.#takeTable = undefined;
    this.openingWarnings = [];
    const warn = (text: string): void => {
      this.openingWarnings = [...this.openingWarnings, text];
    };
    try {
      if (takeTable) return takeTable(await openTable(files[0], this.#setup, warn));
      const { draft, study } = await openFiles(files, this.#setup, warn);
      if (draft) this.#replace(draft);
      if (study) await this.#show(study, 0);
    } catch (error) {
      this.openingError = (error as Error).message;
    }
  }
}

customElements.define("formicary-experiments", Experiments);
