import { css, html, nothing, type TemplateResult } from "lit";
import { state } from "lit/decorators.js";
import { Check, Copy } from "lucide";
import { controlOf } from "../ui/events.js";
import { icon } from "../ui/icon.js";
import { numberText } from "../ui/text.js";
import { filesFitLink, linkTo } from "./link.js";
import { Sheet, sheetStyles } from "./sheet.js";

/** Beyond this, mail and chat programs begin to cut links short. */
const LONG_LINK = 8000;
const FILES_LEFT_OUT = "The loaded files are not in the link, so it gives another run.";

function caution(text: string): TemplateResult {
  return html`<p class="danger">
    ${text} Download the session from the File menu, and send that instead.
  </p>`;
}

/** A link to the open run, or to some source. */
export class Share extends Sheet {
  @state() private link = "";
  @state() private copied = false;
  #source?: string;
  /** The tick of the run that the link holds, if it holds one. */
  #tick?: number;

  static override styles = [
    ...sheetStyles,
    css`
      dialog { --width: 36em; }
      input { flex: 1; font-family: ui-monospace, monospace; }
    `,
  ];

  /** Shares this source, instead of the open run. */
  async showSource(source: string): Promise<void> {
    this.#source = source;
    await this.show();
  }

  protected override heading(): string {
    return "Share a link";
  }

  protected override async prepare(): Promise<void> {
    const { session } = this.studio;
    const source = this.#source;
    const isOpenModel =
      session &&
      (source === undefined || ("source" in session.subject && session.subject.source === source));
    this.#source = undefined;
    this.#tick = isOpenModel ? session.run.tick : undefined;
    this.link = await (isOpenModel
      ? linkTo(session.subject, session.run, session.lesson?.name)
      : linkTo({ source: source ?? "" }));
    this.copied = false;
  }

  protected override content(): TemplateResult {
    const run = this.#tick === undefined ? undefined : this.studio.session?.run;
    const holds = run
      ? "It holds the model, seed, parameters and interventions, so whoever opens it gets " +
        `exactly this run at tick ${numberText(this.#tick)}.`
      : "It holds the model's source.";
    const lacksFiles = run && !filesFitLink(run);
    const isLong = this.link.length > LONG_LINK;
    return html`
      <p>${holds} Nothing is uploaded.</p>
      <div class="row">
        <input type="text" readonly aria-label="Link" .value=${this.link}
          @focus=${(event: Event) => controlOf(event).select()} />
        <button class="primary" autofocus @click=${this.#copy}>
          ${icon(this.copied ? Check : Copy)}${this.copied ? "Copied" : "Copy"}
        </button>
      </div>
      ${lacksFiles ? caution(FILES_LEFT_OUT) : nothing}
      ${isLong ? caution("This link is long, and some programs may cut it short.") : nothing}
    `;
  }

  async #copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(this.link);
      this.copied = true;
    } catch {
      // Without the clipboard, the selected link is ready to be copied by hand.
      this.renderRoot.querySelector("input")?.focus();
    }
  }
}

customElements.define("formicary-share", Share);
