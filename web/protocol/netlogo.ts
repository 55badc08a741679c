/** A NetLogo model's widgets, as `layout.rs` and `widgets.rs` of `crates/netlogo` give them. */

import type { RunInfo, Value } from "./generated.js";

/** The name in every NetLogo model's declaration, and in the summary of its saved sessions. */
export const NETLOGO_MODEL = "NetLogo model";

/** The least seed that `random-seed` takes. */
export const LEAST_NETLOGO_SEED = -(2 ** 31);

/** A session keeps one of NetLogo's negative seeds as the same 32 bits without a sign. */
export function keptSeed(seed: number): number {
  return seed < 0 ? seed >>> 0 : seed;
}

/** A run's seed as its user knows it. A NetLogo model's is as `random-seed` takes it. */
export function shownSeed({ declaration, seed }: RunInfo): number {
  return declaration.name === NETLOGO_MODEL ? seed | 0 : seed;
}

/** In the author's pixels, from the top left. */
export interface Place {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface ButtonFace {
  kind: "button";
  /** What the log calls it. */
  name: string;
  label: string;
  code: string;
  agent: "observer" | "turtle" | "patch" | "link";
  forever: boolean;
  key: string | null;
  /** Whether it is disabled until the tick counter has started. */
  needsTicks: boolean;
  /** Which of the clock's buttons does the same. */
  part: "reset" | "run" | "step" | null;
  /** Whether it only reacts to the mouse, and so needs no clock. */
  followsMouse: boolean;
  /** Why its code does not compile. */
  mistake: string | null;
}

export interface PenFace {
  name: string;
  inLegend: boolean;
  /** The reporter that it plots, if that is all it does. */
  plots: string | null;
}

export type Face =
  | ButtonFace
  | { kind: "slider"; name: string; unit: string | null; vertical: boolean }
  | { kind: "switch"; name: string }
  | { kind: "chooser"; name: string }
  | { kind: "input"; name: string; holds: "number" | "color" | "text" | "code"; multiline: boolean }
  | { kind: "monitor"; label: string; unit: string | null; fontSize: number }
  | { kind: "plot"; index: number; hasLegend: boolean; pens: PenFace[] }
  | { kind: "output"; fontSize: number }
  | {
      kind: "note";
      text: string;
      markdown: boolean;
      fontSize: number;
      color: string | null;
      background: string | null;
    }
  | { kind: "blank" };

export type FaceOf<Kind extends Face["kind"]> = Extract<Face, { kind: Kind }>;

/** What never changes in a model's interface. */
export interface Layout {
  view: Place;
  /** Absent if the model hides its tick counter. */
  tickLabel?: string;
  widgets: { place: Place; face: Face }[];
  /** The set-up code and the go code that are in use, which are empty if there is none. */
  setup: string;
  go: string;
  hasStartup: boolean;
  /** Whether `startup` does something that the set-up code leaves out. */
  missesStartup: boolean;
  /** The names and numbers of the colours that an input box offers. */
  colors: [string, number][];
}

/** What one widget shows. */
export interface Shown {
  /** A control's value, or a monitor's text. A monitor that fails has none. */
  value?: Value;
  /** A slider's least value, greatest value and step. One that cannot be worked out is null. */
  bounds?: [number | null, number | null, number | null];
  /** The CSS colour of a colour's input box. */
  color?: string;
}

export interface Mouse {
  x: number;
  y: number;
  down: boolean;
  inside: boolean;
}

export interface Question {
  wanted: "text" | "yesOrNo" | "choice" | "file" | "newFile" | "folder";
  text: string;
  choices: string[];
}

/** A dashboard's `widgets`. */
export interface WidgetState {
  /** In the order of the layout's widgets. */
  widgets: Shown[];
  ticks: number | null;
  /** The forever buttons that are down, other than the go code's. */
  held: string[];
  /** Whether the ticks are those of held buttons alone. */
  goIsUp: boolean;
  mouse: Mouse;
  /** Whether the mouse is read in each tick, and whether it is read with no tick. */
  ticksReadMouse: boolean;
  followsMouse: boolean;
  /** Whether code has asked where the mouse is while its button was up. */
  isHoverRead: boolean;
  question: Question | null;
  /** The rank of the intervention that has halted the run, unless a tick has. */
  failedRank: number | null;
  /** How many messages the model has given. The last of them are its notices. */
  messages: number;
}
