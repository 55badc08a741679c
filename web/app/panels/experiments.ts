import { css, html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { guard } from "lit/directives/guard.js";
import type { Intervention, Value } from "../../protocol/index.js";
import type { Session } from "../studio.js";
import { StudioElement } from "../studio-element.js";

interface ChosenRun {
  seed: number;
  params: Record<string, Value>;
  interventions: Intervention[];
  tick: number;
}

/** The Experiments panel for the open model. A result that is clicked opens beside it. */
@customElement("formicary-experiments-panel")
export class ExperimentsPanel extends StudioElement {
  @state() private isLoaded = false;

  static override styles = css`
    :host(:not([hidden])) { display: block; }
  `;

  protected override firstUpdated(): void {
    const loading = import("../../experiments/panel.js").then(() => {
      this.isLoaded = true;
    });
    this.studio.attempt(loading);
  }

  protected override render(): unknown {
    const { session } = this.studio;
    if (!this.isLoaded || !session?.run.info) return nothing;
    const { run } = session;
    const { model, spawn, info, status } = run;
    return html`<formicary-experiments .model=${model} .spawn=${spawn}
      .declaration=${guard([model], () => run.declaration)} .params=${status?.params} .seed=${info?.seed}
      .files=${guard([info], () => run.files)}
      @open-run=${({ detail }: CustomEvent<ChosenRun>) => run.attempt(this.#open(session, detail))}></formicary-experiments>`;
  }

  async #open({ run }: Session, { seed, params, interventions, tick }: ChosenRun): Promise<void> {
    await run.reopen({ seed, params });
    for (const intervention of interventions) await run.intervene(intervention);
    await run.seek(tick);
  }
}
