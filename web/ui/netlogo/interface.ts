/** A NetLogo model's Interface tab. Only a page with such a model downloads this. */

import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { property, query, state } from "lit/decorators.js";
import { guard } from "lit/directives/guard.js";
import { styleMap } from "lit/directives/style-map.js";
import { LayoutDashboard, Rows3 } from "lucide";
import type { Layout, Mouse, Place } from "../../protocol/netlogo.js";
import { numberText } from "../../text/text.js";
import { passesThrough } from "../events.js";
import { icon } from "../icon.js";
import { RunElement } from "../run-element.js";
import "../stage.js";
import type { Stage } from "../stage.js";
import { controls } from "../theme.js";
import { toolChoiceOf } from "../tool-choice.js";
import { type Arrangement, arrange, type Room } from "./arrangement.js";
import { buttonView, faceView } from "./faces.js";
import { operatorOf } from "./operator.js";
import "./prompt.js";
import { readingOrder } from "./reading-order.js";
import { awaitingReset, buttonsOf, widgetStateOf } from "./state.js";
import { interfaceStyles } from "./styles.js";

/** The size of the widgets' text at the author's own scale, and the least that it shrinks to. */
const FONT_PIXELS = { usual: 12, least: 9.5 };
/** About how many pixels an embed's title and clock take, which should fit on the screen too. */
const AROUND_EMBED = 200;
/** The controls in which a letter is typed, and presses no button. */
const TAKES_LETTERS =
  'dialog, select, textarea, [contenteditable], input:not([type="range"], [type="checkbox"])';

function boxStyle(place?: Place, layer?: number): ReturnType<typeof styleMap> {
  if (!place) return styleMap({});
  const [left, top, width, height] = [place.x, place.y, place.width, place.height].map(
    (pixels) => `${pixels}px`,
  );
  return styleMap({ left, top, width, height, zIndex: layer });
}

/** The widgets' indices in reading order. Buttons that follow one another form one group. */
function groupsOf(layout: Layout): number[][] {
  const isButton = (index: number): boolean => layout.widgets[index].face.kind === "button";
  const groups: number[][] = [];
  for (const index of readingOrder(layout)) {
    const last = groups.at(-1);
    if (last && isButton(last[0]) && isButton(index)) last.push(index);
    else groups.push([index]);
  }
  return groups;
}

/**
 * The view and the widgets of a NetLogo run, as their author arranged them or else in a flow. Its
 * slot floats over its foot, and the slot `bar` lies beside the tick counter.
 */
export class NetLogoInterface extends RunElement {
  /** Whether it is all that the page is about. Its keys then work wherever the focus is. */
  @property({ type: Boolean, attribute: "in-studio" }) inStudio = false;
  /** Whether it takes the height that it needs. Otherwise it fits the height that it is given. */
  @property({ type: Boolean, reflect: true }) scrolls = false;
  /** What sets B apart, for its caption. */
  @property() treatment = "";

  @query("formicary-stage") readonly stage?: Stage;
  @state() private room: Room = { width: 0, height: 0 };
  /** The user's own choice between a flow and the author's arrangement. */
  @state() private prefersFlow?: boolean;
  #groups: number[][] = [];
  #arrangement?: Arrangement;
  #hadB = false;
  #listening?: AbortController;
  readonly #resizes = new ResizeObserver(([{ target }]) => {
    // The height may follow the width, and must not change while sizes are being reported.
    requestAnimationFrame(() => this.#measure(target as HTMLElement));
  });

  protected override readonly frameInterval = 60;

  static override styles = [controls, interfaceStyles];

  override connectedCallback(): void {
    super.connectedCallback();
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    const keyboard: EventTarget = this.inStudio ? window : this;
    keyboard.addEventListener("keydown", (event) => this.#onKey(event as KeyboardEvent), {
      signal,
    });
    void this.updateComplete.then(() => {
      const room = this.renderRoot.querySelector(".room");
      if (room) this.#resizes.observe(room, { box: "border-box" });
    });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#listening?.abort();
    this.#resizes.disconnect();
  }

  protected override willUpdate(changed: PropertyValues): void {
    const { layout, b } = this.run;
    if (!layout) return;
    if (changed.has("run")) this.#groups = groupsOf(layout);
    if (["run", "room", "scrolls"].some((name) => changed.has(name)) || this.#hadB !== Boolean(b)) {
      this.#hadB = Boolean(b);
      const height = this.scrolls ? innerHeight - AROUND_EMBED : this.room.height;
      this.#arrangement = arrange(layout, { ...this.room, height }, this.#hadB);
    }
  }

  protected override render(): unknown {
    const { run } = this;
    const arrangement = this.#arrangement;
    if (!run.layout || !arrangement) return nothing;
    const flows = this.prefersFlow ?? arrangement.isCramped;
    const board = this.#board(run.layout, flows ? undefined : arrangement);
    return html`<div class="frame ${flows ? "flows" : ""}">
      ${this.#bar(run.layout, flows)}
      <div class="room" data-repeatable>${this.room.width > 0 ? board : nothing}</div>
      <formicary-netlogo-prompt class="over" .run=${run} .inStudio=${this.inStudio}>
        <slot></slot>
      </formicary-netlogo-prompt>
    </div>`;
  }

  /** Scroll bars are left room, so that their coming and going changes nothing. */
  #measure({ offsetWidth, offsetHeight }: HTMLElement): void {
    const room = { width: offsetWidth - (this.scrolls ? 0 : 12), height: offsetHeight - 2 };
    const isSame =
      room.width === this.room.width && (this.scrolls || room.height === this.room.height);
    if (!isSame) this.room = room;
  }

  #bar(layout: Layout, flows: boolean): TemplateResult {
    const { run } = this;
    const ticks = widgetStateOf(run.status)?.ticks;
    const counter = html`<p class="counter">
      <span class="muted">${layout.tickLabel}</span> <b>${numberText(ticks)}</b>
    </p>`;
    const other = flows ? "Arrange the widgets as their author did" : "List the widgets";
    const toggle = (): void => {
      this.prefersFlow = !flows;
    };
    return html`<div class="row bar">
      ${layout.tickLabel === undefined || ticks == null ? nothing : counter}
      <p class="advice" role="status">${this.#advice(layout)}</p>
      <slot name="bar"></slot>
      <button class="quiet square muted" aria-label=${other} title=${other} @click=${toggle}>
        ${icon(flows ? LayoutDashboard : Rows3)}
      </button>
    </div>`;
  }

  #advice(layout: Layout): string {
    const { run } = this;
    const waiting = awaitingReset(run);
    if (waiting.length > 0) {
      const button = buttonsOf(layout).find(({ part }) => part === "reset")?.name ?? "Reset";
      return `Press ${button} to use the new ${waiting.length === 1 ? waiting[0] : "values"}.`;
    }
    return operatorOf(run).mouse.isWanted ? "The model is reading the mouse." : "";
  }

  #board(layout: Layout, arrangement?: Arrangement): TemplateResult {
    const { run } = this;
    const { mouse } = operatorOf(run);
    const { width, height, scale = 1 } = arrangement ?? {};
    // Text grows more slowly than its boxes, since today's typefaces are wider than the author's.
    const fontSize = `${Math.max(FONT_PIXELS.least, FONT_PIXELS.usual * Math.min(scale, scale ** 0.7))}px`;
    const size = arrangement ? { width: `${width}px`, height: `${height}px`, fontSize } : {};
    const isResetDue = awaitingReset(run).length > 0;
    const group = (indices: number[]): unknown => {
      const widgets = indices.map((index) => this.#widget(layout, index, isResetDue, arrangement));
      return widgets.length > 1 ? html`<div class="buttons">${widgets}</div>` : widgets;
    };
    return html`<div class="board" style=${styleMap(size)}>
      <div class="widget view" style=${boxStyle(arrangement?.view)}>
        <formicary-stage hide-legend .run=${run} .treatment=${this.treatment} .mouse=${mouse.isWanted}
          @world-mouse=${({ detail }: CustomEvent<Mouse>) => mouse.take(detail)}></formicary-stage>
      </div>
      ${this.#groups.map(group)}
    </div>`;
  }

  /** A model may have hundreds, so each is rendered again only when what it shows has changed. */
  #widget(layout: Layout, index: number, isResetDue: boolean, arrangement?: Arrangement): unknown {
    const { run } = this;
    const { face, place } = layout.widgets[index];
    const [inA = {}, inB] = [run.status, run.status?.b].map(
      (picture) => widgetStateOf(picture)?.widgets[index],
    );
    const isControl = face.kind !== "monitor";
    const shown = isControl && inB && toolChoiceOf(run).branch === "B" ? inB : inA;
    const differs = isControl && inB !== undefined && inA.value !== inB.value;
    const boxed = (content: unknown): TemplateResult =>
      html`<div class="widget is-${face.kind} ${differs ? "differs" : ""}"
        title=${differs ? `A has ${inA.value}, and B has ${inB.value}.` : nothing}
        style=${boxStyle(arrangement?.widgets[index], face.kind === "plot" ? 1 : 2)}>${content}</div>`;
    if (face.kind === "button")
      return boxed(buttonView(face, run, isResetDue && face.part === "reset"));
    const pictures = face.kind === "output" ? [run.status, run.status?.b] : [];
    const outputs = pictures.map((picture) => picture?.dashboard?.output);
    const readings = JSON.stringify([shown, inA, inB]);
    return guard([run, arrangement, run.running, readings, ...outputs], () =>
      boxed(faceView(face, { run, shown, inB, height: place.height }, !arrangement)),
    );
  }

  #onKey(event: KeyboardEvent): void {
    const { run } = this;
    const isTyped = passesThrough(event, TAKES_LETTERS);
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || isTyped) return;
    const button = buttonsOf(run.layout).find(
      ({ key }) => key?.trim() && key.toLowerCase() === event.key.toLowerCase(),
    );
    if (!button || !operatorOf(run).isEnabled(button)) return;
    event.preventDefault();
    if (!(event.repeat && button.forever)) run.attempt(operatorOf(run).press(button));
  }
}

customElements.define("formicary-netlogo-interface", NetLogoInterface);
