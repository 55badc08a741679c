import { css, html, nothing, type TemplateResult } from "lit";
import { state } from "lit/decorators.js";
import { Plus, Trash2 } from "lucide";
import { failureOf, isAbort } from "../../live/run-state.js";
import type { ButtonFace, Layout } from "../../protocol/netlogo.js";
import { failureText } from "../../text/text.js";
import { controlOf } from "../../ui/events.js";
import { icon } from "../../ui/icon.js";
import { buttonsOf } from "../../ui/netlogo/state.js";
import { Sheet, sheetStyles } from "../sheet.js";
import type { Studio } from "../studio.js";
import { mounted } from "./sheets.js";

/** Set-up code may begin with this, and still be a button's. */
const STARTUP = "startup ";
const OTHER = "other";

/** Which code is Reset and which is Run, and what is measured besides the monitors. */
class Settings extends Sheet {
  @state() private code = { setup: "", go: "" };
  @state() private runsStartup = false;
  @state() private reports: string[] = [];
  @state() private complaint = "";

  static override styles = [
    ...sheetStyles,
    css`
      dialog { --width: 40em; }
      section { padding-top: 0.9em; border-top: 1px solid var(--formicary-border); }
      .part { display: grid; grid-template-columns: 3.5em minmax(0, 1fr) minmax(0, 1.3fr); align-items: center; gap: 0.5em; }
      textarea { resize: vertical; }
      input[type="text"], textarea, code { font-family: ui-monospace, monospace; font-size: 0.95em; overflow-wrap: anywhere; }
      .row { flex-wrap: nowrap; }
      .row :is(input[type="text"], code) { flex: 1; }
      ul { max-height: 14em; padding: 0; overflow: auto; list-style: none; }
      li label { min-height: 1.9em; }
      .end { justify-content: end; }
      [role="alert"] { white-space: pre-line; overflow-wrap: anywhere; }
    `,
  ];

  protected override heading(): string {
    return "Reset, Run and measures";
  }

  protected override async prepare(): Promise<void> {
    const { layout, model } = this.studio.session?.run ?? {};
    if (!layout || !model || !("netlogo" in model)) return;
    this.runsStartup = layout.setup.startsWith(STARTUP);
    this.code = { setup: layout.setup.slice(this.runsStartup ? STARTUP.length : 0), go: layout.go };
    this.reports = model.netlogo.reports ?? [];
  }

  protected override content(): unknown {
    const layout = this.studio.session?.run.layout;
    if (!layout) return nothing;
    const buttons = buttonsOf(layout).filter(({ code, mistake }) => code && !mistake);
    const setStartup = (event: Event): void => {
      this.runsStartup = controlOf(event).checked;
    };
    const startup = html`<label class="row">
      <input type="checkbox" .checked=${this.runsStartup} @change=${setStartup} />
      Run startup before each Reset, as NetLogo does once on opening the model
    </label>`;
    return html`<p>
        Reset begins a run, and Run repeats its code once in each tick. Comparisons, forecasts and
        experiments use the same two.
      </p>
      ${this.#part(
        "setup",
        "Reset",
        buttons.filter(({ forever }) => !forever),
      )}
      ${this.#part("go", "Run", buttons)} ${layout.hasStartup ? startup : nothing}
      <section class="stack">${this.#measures(layout)}</section>
      <p class="danger" role="alert" ?hidden=${!this.complaint}>${this.complaint}</p>
      <div class="row end">
        <button @click=${this.close}>Cancel</button>
        <button class="primary" @click=${this.#apply}>Apply</button>
      </div>`;
  }

  #part(part: "setup" | "go", label: string, buttons: ButtonFace[]): TemplateResult {
    const code = this.code[part];
    const same = buttons.filter((own) => own.code.toLowerCase() === code.trim().toLowerCase());
    const chosen = same.find(({ forever }) => forever) ?? same[0];
    const setCode = (text: string): void => {
      this.code = { ...this.code, [part]: text };
    };
    const option = (own: ButtonFace, place: number): TemplateResult =>
      html`<option value=${place} .selected=${own === chosen}>${own.name}</option>`;
    const choose = (event: Event): void =>
      setCode(buttons[Number(controlOf(event).value)]?.code ?? "");
    return html`<div class="part">
      <label for=${part}>${label}</label>
      <select id=${part} @change=${choose}>
        ${buttons.map(option)}
        <option value=${OTHER} .selected=${!chosen}>No button</option>
      </select>
      <textarea rows="1" aria-label="Code of ${label}" spellcheck="false" .value=${code}
        @input=${(event: Event) => setCode(controlOf(event).value)}></textarea>
    </div>`;
  }

  #measures({ widgets }: Layout): TemplateResult {
    const { run } = this.studio.session ?? {};
    const { text = "", reports: given = [] } =
      run && "netlogo" in run.model ? run.model.netlogo : {};
    const breeds = Array.from(text.matchAll(/^\s*breed\s*\[\s*([^\s\]]+)/gim), ([, name]) => name);
    const counts = (breeds.length > 0 ? breeds : ["turtles"]).map((name) => `count ${name}`);
    const isMonitor = (code: string): boolean =>
      !given.includes(code) &&
      Boolean(run?.declaration?.measures.some(({ name }) => name === code));
    const pens = widgets.flatMap(({ face }) => (face.kind === "plot" ? face.pens : []));
    const ofPens = pens.flatMap(({ plots }) => plots ?? []);
    const offered = new Set([...ofPens, ...counts].filter((code) => !isMonitor(code)));
    const offer = (code: string): TemplateResult => html`<li><label class="row">
      <input type="checkbox" .checked=${this.reports.includes(code)}
        @change=${(event: Event) => this.#measure(code, controlOf(event).checked)} /><code>${code}</code>
    </label></li>`;
    const own = (code: string): TemplateResult => html`<li class="row">
      <code>${code}</code>
      <button class="quiet square" aria-label="Remove ${code}"
        @click=${() => this.#measure(code, false)}>${icon(Trash2)}</button>
    </li>`;
    const add = (event: Event): void => {
      event.preventDefault();
      this.#takeTyped();
    };
    const items = [
      ...Array.from(offered, offer),
      ...this.reports.filter((code) => !offered.has(code)).map(own),
    ];
    return html`<h3>Measures</h3>
      <p>
        Forecasts, experiments and the history record the monitors. They can also record what a pen
        plots, a count, or any reporter.
      </p>
      ${items.length > 0 ? html`<ul>${items}</ul>` : nothing}
      <form class="row" @submit=${add}>
        <input type="text" aria-label="Reporter to measure" placeholder="Any reporter" spellcheck="false" />
        <button>${icon(Plus)}Add</button>
      </form>`;
  }

  #measure(code: string, isOn: boolean): void {
    const others = this.reports.filter((own) => own !== code);
    this.reports = isOn ? [...others, code] : others;
  }

  #takeTyped(): void {
    const box = this.renderRoot.querySelector<HTMLInputElement>("form input");
    if (!box?.value.trim()) return;
    this.#measure(box.value.trim(), true);
    box.value = "";
  }

  /** Measuring changes nothing, so if the code stays, so does the run. */
  async #apply(): Promise<void> {
    const { studio } = this;
    if (!studio.session || !("netlogo" in studio.session.subject)) return;
    const { subject, run, view, position } = studio.session;
    this.#takeTyped();
    const code = { setup: (this.runsStartup ? STARTUP : "") + this.code.setup, go: this.code.go };
    const changed = Object.entries(code).filter(
      ([part, text]) => text !== run.layout?.[part as "go"],
    );
    const { reports } = this;
    const netlogo = { ...subject.netlogo, ...Object.fromEntries(changed), reports };
    const { info, log, tick, farthest } = position;
    const start =
      changed.length > 0
        ? { params: run.chosenParams }
        : { params: info.startParams, log, tick, farthest };
    const added = reports.filter((own) => !subject.netlogo.reports?.includes(own));
    const charted = [...added, ...(view.charted ?? [])];
    try {
      await studio.open(
        { ...subject, netlogo },
        { seed: info.seed, files: run.files, ...start },
        { view: { ...view, charted } },
      );
      if (changed.length === 0) studio.offerUndo(undefined);
      this.close();
    } catch (error) {
      if (!isAbort(error)) this.complaint = failureText(failureOf(error));
    }
  }
}

customElements.define("formicary-netlogo-settings", Settings);

export function showSettings(studio: Studio): Promise<void> {
  return mounted(new Settings(), studio).show();
}
