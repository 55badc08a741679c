/** What each kind of widget looks like. All of a model's words go in as text. */

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { styleMap } from "lit/directives/style-map.js";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { until } from "lit/directives/until.js";
import { Grid2x2, type IconNode, MousePointer2, Navigation2, Repeat, Spline } from "lucide";
import { keepToEnd } from "../../charts/keep-to-end.js";
import type { LiveRun } from "../../live/live-run.js";
import type { Value } from "../../protocol/index.js";
import type { ButtonFace, Face, FaceOf, Shown } from "../../protocol/netlogo.js";
import { controlOf } from "../events.js";
import { icon } from "../icon.js";
import { operatorOf } from "./operator.js";
import "./plot.js";
import "./slider.js";

/** All that a widget's look depends on. */
export interface Reading {
  run: LiveRun;
  shown: Shown;
  /** What it shows in B, if it is a monitor and there is a B. */
  inB?: Shown;
  /** The height that its author gave it. */
  height: number;
}

const AGENT_ICONS: Record<string, IconNode | undefined> = {
  turtle: Navigation2,
  patch: Grid2x2,
  link: Spline,
};
const PARTS = {
  reset: "This is Reset. The same seed gives the same world, and the dice give another.",
  run: "This is Run.",
  step: "This is Step.",
};
/** NetLogo's usual size of text, which is one em among the widgets. */
const USUAL_FONT_SIZE = 12;
const NOTE_LINE_HEIGHT = 1.15;
/** How much wider than usual a button's bold letters are. */
const BOLD_WIDTH = 1.15;

/** A widget's words, which shrink a little if that lets this many letters fit across it. */
function caption(text: string, letters = text.length): TemplateResult {
  return html`<span class="caption fitted" style="--letters: ${letters}">${text}</span>`;
}

/**
 * Settles once the widgets show the outcome. `restore` puts the old value back in a control that
 * already shows the new one, if that is refused.
 */
async function set(run: LiveRun, name: string, value: Value, restore?: () => void): Promise<void> {
  const setting = operatorOf(run).set(name, value);
  run.attempt(setting);
  await setting.then(() => run.send({ op: "status" })).catch(() => restore?.());
}

/** Sets what has been chosen from a list, in which the place `held` is the present value's. */
function choose(event: Event, run: LiveRun, name: string, value: Value, held: number): void {
  const list = event.currentTarget as HTMLSelectElement;
  void set(run, name, value, () => {
    list.selectedIndex = held;
  });
}

function buttonHint({ label, mistake, part, agent, forever, followsMouse }: ButtonFace): string {
  const remarks = [
    mistake,
    part && PARTS[part],
    agent !== "observer" && `Each ${agent} runs it.`,
    forever && followsMouse && !part && "While it is down, use the mouse on the view.",
  ];
  return [label, ...remarks.filter(Boolean)].join("\n");
}

export function buttonView(face: ButtonFace, run: LiveRun, isDue: boolean): TemplateResult {
  const operator = operatorOf(run);
  const { label, forever, key, agent, part, mistake } = face;
  const longestWord = Math.max(...label.split(/[\s-]/).map((word) => word.length));
  const marks = [
    AGENT_ICONS[agent],
    forever && (face.followsMouse && !part ? MousePointer2 : Repeat),
  ];
  return html`<button class="press ${part ?? ""} ${isDue ? "due" : ""} ${mistake ? "danger" : ""}"
    title=${buttonHint(face)} aria-pressed=${forever ? operator.isDown(face) : nothing}
    aria-keyshortcuts=${key?.trim() ? key : nothing} ?disabled=${!operator.isEnabled(face)}
    @click=${() => run.attempt(operator.press(face))}>
    ${caption(label, BOLD_WIDTH * longestWord)}
    <span class="marks" aria-hidden="true">${marks.map((mark) => (mark ? icon(mark) : nothing))}</span>
    ${key?.trim() ? html`<kbd aria-hidden="true">${key}</kbd>` : nothing}
  </button>`;
}

function sliderView({ name, unit, vertical }: FaceOf<"slider">, reading: Reading, flows: boolean) {
  const { run, shown } = reading;
  const input = run.declaration?.inputs.find((own) => own.name === name);
  const [least, most, step] = shown.bounds ?? [];
  const ends = [least ?? input?.min ?? 0, most ?? input?.max ?? 100];
  const letters = `${name} ${Math.max(...ends)}  ${unit ?? ""}`.length;
  return html`<formicary-netlogo-slider class="card ${vertical ? "" : "fitted"}"
    style="--letters: ${letters}" .name=${name} .unit=${unit ?? ""}
    .value=${Number(shown.value)} .min=${Math.min(...ends)} .max=${Math.max(...ends)}
    .step=${step && step > 0 ? step : (input?.step ?? 1)} .vertical=${vertical && !flows}
    .eager=${run.running && !input?.structural}
    .change=${(value: number) => set(run, name, value)}></formicary-netlogo-slider>`;
}

function switchView({ name }: FaceOf<"switch">, { run, shown }: Reading): TemplateResult {
  const toggle = (event: Event): void => {
    // The switch moves when the run says so.
    event.preventDefault();
    void set(run, name, shown.value !== true);
  };
  return html`<label class="card switch" title=${name}>
    <input type="checkbox" role="switch" .checked=${live(shown.value === true)} @click=${toggle} />
    ${caption(name, name.length + 4)}
  </label>`;
}

function chooserView({ name }: FaceOf<"chooser">, { run, shown }: Reading): TemplateResult {
  const choices = run.declaration?.inputs.find((own) => own.name === name)?.choices ?? [];
  const option = (choice: Value, place: number): TemplateResult =>
    html`<option value=${place} .selected=${live(choice === shown.value)}>${choice}</option>`;
  const place = choices.indexOf(shown.value as Value);
  const isListed = place >= 0;
  const onChange = (event: Event): void => {
    const chosen = choices[Number(controlOf(event).value)];
    choose(event, run, name, chosen, isListed ? place : choices.length);
  };
  return html`<label class="card titled" title=${name}>
    ${caption(name)}
    <select aria-label=${name} @change=${onChange}>
      ${choices.map(option)}
      ${isListed ? nothing : html`<option disabled .selected=${true}>${shown.value}</option>`}
    </select>
  </label>`;
}

function swatch(name: string, { run, shown }: Reading): TemplateResult {
  const option = ([color, number]: [string, number]): TemplateResult =>
    html`<option value=${number} .selected=${live(number === shown.value)}>${color}</option>`;
  const colors = run.layout?.colors ?? [];
  const place = colors.findIndex(([, number]) => number === shown.value);
  const isNamed = place >= 0;
  const onChange = (event: Event): void =>
    choose(event, run, name, Number(controlOf(event).value), place + 1);
  return html`<span class="swatch" style=${styleMap({ background: shown.color })}>
    <select aria-label="${name}, by name" @change=${onChange}>
      <option disabled .selected=${live(!isNamed)}>another colour</option>
      ${colors.map(option)}
    </select>
  </span>`;
}

function inputView({ name, holds, multiline }: FaceOf<"input">, reading: Reading): TemplateResult {
  const { run, shown } = reading;
  const isNumber = holds === "number" || holds === "color";
  const text = String(shown.value ?? "");
  const enter = (event: Event): void => {
    const box = controlOf(event);
    const restore = (): void => {
      box.value = text;
    };
    if (isNumber && !Number.isFinite(box.valueAsNumber)) restore();
    else void set(run, name, isNumber ? box.valueAsNumber : box.value, restore);
  };
  const box =
    multiline && !isNumber
      ? html`<textarea class=${holds} aria-label=${name} spellcheck="false" .value=${text}
          @change=${enter}></textarea>`
      : html`<input class=${holds} type=${isNumber ? "number" : "text"} step=${isNumber ? "any" : nothing}
          aria-label=${name} spellcheck="false" .value=${text} @change=${enter} />`;
  return html`<div class="card titled" title=${name}>
    ${caption(name)}
    <div class="entry">${holds === "color" ? swatch(name, reading) : nothing}${box}</div>
  </div>`;
}

function monitorView({ label, unit, fontSize }: FaceOf<"monitor">, { shown, inB }: Reading) {
  const [a, b] = [shown, inB].map((own) => String(own?.value ?? "N/A"));
  const pair = html`<span class="A"><span class="unseen">A </span>${a}</span>
    <span class="B"><span class="unseen">B </span>${b}</span>`;
  const size = `${inB ? 0.95 : Math.max(1.15, fontSize / USUAL_FONT_SIZE)}em`;
  const letters = 1.2 * Math.max(a.length + (unit?.length ?? 0), inB ? b.length : 0);
  return html`<dl class="card titled monitor" title="${label}: ${inB ? `A ${a}, B ${b}` : a}">
    <dt>${caption(label)}</dt>
    <dd class="fitted ${inB ? "pair" : ""}" style=${styleMap({ "--size": size, "--letters": letters })}>
      ${inB ? pair : html`<span>${a}${unit ? html` <small>${unit}</small>` : nothing}</span>`}
    </dd>
  </dl>`;
}

function outputPane(name: string, text: string, fontSize: number): TemplateResult {
  return html`<pre class="card output" tabindex="0" role="group" aria-label=${name}
    style=${styleMap({ fontSize: `${fontSize / USUAL_FONT_SIZE}em` })}
    ${keepToEnd()}>${text}</pre>`;
}

function outputView({ fontSize }: FaceOf<"output">, { run: { status } }: Reading): TemplateResult {
  const [a = "", b] = [status, status?.b].map((picture) => picture?.dashboard?.output);
  if (b === undefined) return outputPane("Output", a, fontSize);
  return html`${outputPane("Output of A", a, fontSize)}${outputPane("Output of B", b, fontSize)}`;
}

async function rendered(markdown: string): Promise<unknown> {
  const { infoHtml } = await import("./markdown.js");
  return unsafeHTML(infoHtml(markdown.trim(), () => undefined));
}

/** An author chose colours for a white page, so they are kept to a lightness that can be read. */
function noteView(
  { text, markdown, fontSize, color, background }: FaceOf<"note">,
  height: number,
): TemplateResult {
  const hasOwnPaper = background !== null && background !== "#ffffff";
  const readable = `light-dark(oklch(from ${color} min(l, 0.48) c h), oklch(from ${color} max(l, 0.8) c h))`;
  const style = {
    fontSize: `${fontSize / USUAL_FONT_SIZE}em`,
    ...(hasOwnPaper ? { color: color ?? "#000", background } : {}),
    ...(!hasOwnPaper && color && color !== "#000000" ? { color: readable } : {}),
  };
  // A note with no room for another line shrinks, where wrapping would run into its neighbour.
  const lines = text.trimEnd().split("\n");
  const isFull = (lines.length + 1) * fontSize * NOTE_LINE_HEIGHT > height;
  const letters = lines.reduce((most, line) => Math.max(most, line.length), 0);
  const plain = html`<p class="plain ${isFull ? "full" : ""}"
    style="--letters: ${letters}">${text.trimEnd()}</p>`;
  const content = markdown
    ? until(
        rendered(text).catch(() => plain),
        plain,
      )
    : plain;
  return html`<div class="note" style=${styleMap(style)}>${content}</div>`;
}

/** Any widget but a button. */
export function faceView(face: Face, reading: Reading, flows: boolean): unknown {
  switch (face.kind) {
    case "slider":
      return sliderView(face, reading, flows);
    case "switch":
      return switchView(face, reading);
    case "chooser":
      return chooserView(face, reading);
    case "input":
      return inputView(face, reading);
    case "monitor":
      return monitorView(face, reading);
    case "plot":
      return html`<formicary-netlogo-plot class="card" .run=${reading.run}
        .face=${face}></formicary-netlogo-plot>`;
    case "output":
      return outputView(face, reading);
    case "note":
      return noteView(face, reading.height);
    default:
      return nothing;
  }
}
