import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { property, state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import { Layers, X } from "lucide";
import type { Branch, Declaration, Target, Tool, View } from "../protocol/index.js";
import "../render/legend.js";
import { Camera } from "../render/camera.js";
import { legendOf } from "../render/painters.js";
import "../render/world-view.js";
import type { ToolUse, WorldView } from "../render/world-view.js";
import { controlOf } from "./events.js";
import { icon } from "./icon.js";
import { toolChoiceOf } from "./tool-choice.js";
import "./inspector.js";
import { captionOf, numberText, titleOf } from "../text/text.js";
import { reveal } from "./reveal.js";
import { RunElement } from "./run-element.js";
import { stageStyles } from "./stage-styles.js";
import { controls } from "./theme.js";

/**
 * World A, and B beside it, with the inspector, the legend and the choice of overlay. It fits the
 * height that it is given, if any. Its slot floats over the top of the worlds, clear of their zoom
 * buttons, and the slot `key` follows the legend.
 */
export class Stage extends RunElement {
  /** Lets the plain wheel zoom and one finger pan, which otherwise scroll the page. */
  @property({ type: Boolean }) immersive = false;
  @property({ type: Boolean, attribute: "hide-legend" }) hideLegend = false;
  /** Leaves all the room it can to the worlds, by folding the inspector and the legend away. */
  @property({ type: Boolean, reflect: true }) compact = false;
  /** Whether presses on a world are the model's mouse, which `world-mouse` tells of. */
  @property({ type: Boolean }) mouse = false;
  /** What sets B apart, for its caption. */
  @property() treatment = "";

  @state() private following = false;
  @state() private isInspectorFolded = false;
  #camera = new Camera();
  #lastTool?: Tool;

  protected override readonly frameInterval = 0;

  static override styles = [controls, stageStyles];

  /** A world's view, for a picture or a video of it. */
  world(branch: Branch = "A"): WorldView | null {
    return this.renderRoot.querySelector<WorldView>(`formicary-world.${branch}`);
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has("run")) this.#camera = new Camera();
    if (changed.has("compact")) this.isInspectorFolded = this.compact;
    if (!this.run.watched.inspect) this.following = false;
  }

  protected override render(): TemplateResult {
    const { run } = this;
    const follow = (event: CustomEvent<boolean>): void => {
      this.following = event.detail === true;
    };
    const fold = (event: CustomEvent<boolean>): void => {
      this.isInspectorFolded = event.detail;
    };
    const inspector = html`<formicary-inspector .run=${run} .following=${this.following}
      ?folded=${this.isInspectorFolded} @inspector-follow=${follow}
      @inspector-fold=${fold}></formicary-inspector>`;
    return html`
      <div class="scene">
        <div class="worlds" @world-unfollow=${follow}>
          ${this.#figure("A")} ${run.b ? this.#figure("B") : nothing}
          <div class="over"><slot></slot></div>
        </div>
        ${run.watched.inspect ? inspector : nothing}
      </div>
      <div class="row key">
        ${this.#toolInHand()}
        ${run.declaration && !this.hideLegend ? this.#key(run.declaration) : nothing}
      </div>
    `;
  }

  protected override updated(): void {
    const { tool } = toolChoiceOf(this.run);
    if (tool?.pointer && tool !== this.#lastTool) reveal(this);
    this.#lastTool = tool;
  }

  #figure(branch: Branch): TemplateResult {
    const { run } = this;
    const choice = toolChoiceOf(run);
    const pointer = choice.tool?.pointer;
    const { radius } = choice.args;
    const tool = pointer && { pointer, radius: typeof radius === "number" ? radius : undefined };
    const isInspected = run.watched.inspect?.[0] === branch;
    const title = run.declaration ? titleOf(run.declaration) : "World";
    const caption = html`<figcaption>
      <span class="branch ${branch}">${branch}</span>
      <span>${branch === "A" ? "Control" : this.treatment || "Treated copy"}</span>
    </figcaption>`;
    const pick = ({ detail }: CustomEvent<Target>): void => {
      run.watch({ inspect: [branch, detail] });
      reveal(this);
    };
    const use = ({ detail: { x, y, continues } }: CustomEvent<ToolUse>): void =>
      run.attempt(choice.use({ x, y }, continues));
    const look = ({ detail }: CustomEvent<View>): void => this.#look(detail);
    return html`<figure>
      ${run.b ? caption : nothing}
      <formicary-world class=${branch} .frame=${run.frameOf(branch)} .camera=${this.#camera}
        .label=${run.b ? `${title}, world ${branch}` : title}
        .tool=${tool} .mouse=${this.mouse} .immersive=${this.immersive}
        .inspection=${isInspected ? run.status?.inspection : undefined}
        .follow=${live(isInspected && this.following)}
        @world-pick=${pick} @world-tool=${use} @world-view=${look}></formicary-world>
    </figure>`;
  }

  #look(view: View): void {
    this.run.watch({ view: { ...this.run.watched.view, ...view } });
  }

  #toolInHand(): unknown {
    const choice = toolChoiceOf(this.run);
    if (!choice.tool?.pointer) return nothing;
    const where = choice.branch ? " in B" : "";
    const when = choice.tick === undefined ? "" : ` at tick ${numberText(choice.tick)}`;
    return html`<div class="row tool" role="group" aria-label="Tool in hand">
      <span>${captionOf(choice.tool)}${where}${when}</span>
      <button class="quiet square" aria-label="Put the tool down"
        @click=${() => choice.take(undefined)}>${icon(X)}</button>
    </div>`;
  }

  #key({ layers, legend }: Declaration): unknown {
    const shown = layers.find((layer) => layer.name === this.run.watched.view?.layer);
    const { a, b } = this.run;
    const entries = a ? legendOf(a, b, shown) : (shown?.legend ?? legend);
    const choose = (event: Event): void =>
      this.#look({ layer: controlOf(event).value || undefined });
    const option = (layer: (typeof layers)[number]): TemplateResult =>
      html`<option value=${layer.name} .selected=${layer === shown}>${layer.label}</option>`;
    const chooser = html`<label class="row muted overlay">
      ${icon(Layers)}<span class="unseen">Overlay</span>
      <select @change=${choose}>
        <option value="" .selected=${!shown}>No overlay</option>
        ${layers.map(option)}
      </select>
    </label>`;
    return html`
      ${layers.length > 0 ? chooser : nothing}
      <formicary-legend class=${shown ? "asked" : ""} .entries=${entries}></formicary-legend>
      <slot name="key"></slot>
    `;
  }
}

customElements.define("formicary-stage", Stage);
