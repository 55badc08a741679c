import { css, html, nothing, type TemplateResult } from "lit";
import type { LiveRun } from "../live/live-run.js";
import type { Progress } from "../protocol/index.js";
import { failureText, numberText } from "../text/text.js";
import { banner, bannerStyles, dismissButton } from "../ui/alerts.js";
import { controls } from "../ui/theme.js";
import type { Note, Undo } from "./studio.js";
import { StudioElement } from "./studio-element.js";

const DOING = { advance: "Advancing", catchUp: "Catching up", seek: "Going" };

/** All that floats over the world: work under way, errors and news. */
class Banners extends StudioElement {
  static override styles = [
    controls,
    bannerStyles,
    css`
      :host { display: block; }
      progress { flex: 1; }
      /* Work that is over in a moment should not flash a banner. */
      .patient { animation: wait 0.4s step-end; }
      @keyframes wait { from { visibility: hidden; } }
    `,
  ];

  protected override render(): TemplateResult {
    const { session, pending, note, undo } = this.studio;
    // News of what has replaced a run shares a banner with its Undo.
    const isShared = undo && note?.kind === "news" && !note.action;
    const cancel = html`<button @click=${() => this.studio.cancelOpening()}>Cancel</button>`;
    const loop = pending?.looping ? `\n${failureText(pending.looping)}` : "";
    const opening = html`<div class="patient">
      ${banner("news", `Opening the model…${loop}`, cancel)}
    </div>`;
    return html`
      ${session ? html`<formicary-alerts .run=${session.run}></formicary-alerts>` : nothing}
      ${note && !isShared ? this.#note(note) : nothing}
      ${undo ? this.#undo(undo, isShared ? note : undefined) : nothing}
      ${session?.run.progress ? this.#progress(session.run, session.run.progress) : nothing}
      ${pending ? opening : nothing}
    `;
  }

  #note({ kind, text, action }: Note): TemplateResult {
    const { studio } = this;
    const act =
      action &&
      html`<button @click=${() => studio.attempt(action.perform())}>${action.label}</button>`;
    return banner(kind, text, [act, dismissButton(() => studio.tell(undefined))]);
  }

  #undo(undo: Undo, news?: Note): TemplateResult {
    const { studio } = this;
    const fate = studio.session?.autosave.failing
      ? "The previous run could not be autosaved."
      : "The previous run is kept among the autosaves.";
    const dismiss = (): void => {
      if (news) studio.tell(undefined);
      studio.offerUndo(undefined);
    };
    const goBack = (): void => studio.attempt(studio.goBack(undo));
    const button = html`<button @click=${goBack}>${undo.label}</button>`;
    return banner("news", news ? `${news.text} ${fate}` : fate, [button, dismissButton(dismiss)]);
  }

  #progress(run: LiveRun, { errand, standing, from, tick, target }: Progress): TemplateResult {
    const callOff = (): void => run.attempt(run.send({ op: "cancel" }));
    const cancel = html`<button @click=${callOff}>Cancel</button>`;
    const goal = numberText(target);
    if (standing === "outOfBudget") {
      const goOn = (): void =>
        run.attempt(run.send({ op: "advance", budget: this.studio.advanceBudget }));
      const resume = html`<button class="primary" @click=${goOn}>Resume</button>`;
      const text = `The time budget ran out at tick ${numberText(tick)}, short of ${goal}.`;
      return banner("news", text, [resume, cancel]);
    }
    const bar = html`<progress aria-label="Ticks done"
      max=${target - from || 1} value=${tick - from}></progress>`;
    const text = `${DOING[errand]} to tick ${goal}`;
    return html`<div class="patient">${banner("news", text, [bar, cancel])}</div>`;
  }
}

customElements.define("formicary-banners", Banners);
