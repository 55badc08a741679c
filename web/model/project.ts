/** The shape of a model module, and of the `Project` that it exports. */

import type {
  Acts,
  Agent,
  Axis,
  Cell,
  DataFile,
  Facing,
  LegendEntry,
  Paint,
  Pointer,
  ShapePart,
  Value,
} from "../protocol/index.js";
import type { NLSimMain } from "./main.js";
import type { NLPatch } from "./patch.js";
import type { Stock, Store } from "./store.js";
import type { NLTurtle } from "./turtle.js";

/** A parameter, or an argument of a tool. The page makes a control from it. */
export interface InputConfig {
  /** The default, which also fixes the type. With `choices` it defaults to the first. */
  value?: Value;
  /** The control's caption. */
  label?: string;
  /** What the value does. */
  about?: string;
  /** The unit of a number. */
  unit?: string;
  /** The smallest number allowed. */
  min?: number;
  /** The largest number allowed. */
  max?: number;
  /** The slider's step. */
  step?: number;
  /** Whether a number must be whole. */
  integer?: boolean;
  /** The only values allowed, such as the names of rival rules. */
  choices?: Value[];
  /**
   * Whether changing it opens a new run. An input that `cell` or `agent.count` names is so already.
   */
  structural?: boolean;
  /** The heading of a folded section that holds the control. */
  group?: string;
}

/** Reads one number from the world, and changes nothing. */
export type Reading<Main> = (
  main: Main,
) => number | boolean | null | undefined | Stock | Store<number>;

/** A measure: it is shown, charted, recorded and exported. */
export interface DisplayConfig<Main> {
  /** Reads it. */
  value: Reading<Main>;
  /** Its caption. */
  label?: string;
  /** Its unit. */
  unit?: string;
  /** The title of a chart, which measures can share. `false` keeps it off the charts. */
  plot?: string | boolean;
  /** The CSS colour of its line. */
  color?: string;
}

/** What a tool is given: its declared arguments, and a pointer's `x`, `y` and `patch`. */
// biome-ignore lint/suspicious/noExplicitAny: the model declares their names and types
export type ToolArguments = Record<string, any>;

/** A kind of intervention. */
export interface ToolConfig<Main> {
  /** Acts on the world. Returning `false` records that it found no target. */
  apply(main: Main, args: ToolArguments): unknown;
  /** Its button's caption. */
  label?: string;
  /** What it does. */
  about?: string;
  /** The heading it is listed under. */
  group?: string;
  /** Set when it acts at a place: once per click, or all along a drag. */
  pointer?: Pointer;
  /** Its arguments. The page draws one called `radius` as the brush's outline. */
  args?: Record<string, Value | InputConfig>;
}

/** A tool that is only its action. */
export interface ToolFunction<Main> {
  (main: Main, args: ToolArguments): unknown;
  /** Hides every function's own `apply`, which would leave a config's arguments without types. */
  apply(main: Main, args: ToolArguments): unknown;
}

/** A pattern, grid or table that the model carries with it. */
export interface FileConfig extends Omit<DataFile, "bytes"> {
  /** The content, if it is text. */
  text?: string;
  /** The content otherwise. */
  bytes?: Uint8Array;
}

/** A turtle shape, in a box from −50 to 50. It faces right, and y runs down. */
export interface ShapeConfig {
  /** SVG paths from back to front. Each is filled with the turtle's colour unless it says more. */
  parts: (string | ShapePart)[];
  /** Whether it turns with the `heading` (the default), is seen `sideways`, or stays `fixed`. */
  facing?: Facing;
}

/** Reads a pen's points from the world, and changes nothing. */
export type Points<Main> = (main: Main) => Iterable<ArrayLike<number>>;

/** One line, or one set of bars or dots, on a plot. It has either `points` or `histogram`. */
export interface PenConfig<Main> {
  /** Gives `[x, y]` pairs. A NaN breaks a line. */
  points?: Points<Main>;
  /** Gives values, which are counted in bars. */
  histogram?: (main: Main) => Iterable<number>;
  /** How points are drawn (`line`). */
  mode?: "line" | "bars" | "points";
  /** The width of the bar that starts at each x (1). */
  barWidth?: number;
  /** Its CSS colour. */
  color?: string;
}

/** A plot of the world as it is now. */
export interface PlotConfig<Main> {
  /** The axis across. An end that is not given follows the points. */
  x?: Axis;
  /** The axis up. */
  y?: Axis;
  /** The pens by their captions. */
  pens: Record<string, Points<Main> | PenConfig<Main>>;
}

/** One phase of a tick. */
export interface PhaseConfig {
  /** The method that each of its agents runs. */
  name: string;
  /**
   * Who acts: `"patches"`, `"turtles"`, `"main"`, or the names of kinds of turtle. By default it is
   * those whose exported class has the method.
   */
  agents?: string | string[];
  /** The order in which they act: random for turtles, and row by row for patches. */
  order?: Agent["order"];
  /** What happens in it, for the ODD description. */
  about?: string;
}

/** All that a model states before it runs. */
export interface Project<Main extends NLSimMain = NLSimMain> {
  /** Identifies the model, also in saved files. */
  name?: string;
  /** The name shown to people, if it differs. */
  title?: string;
  /** What the model shows. */
  about?: string;
  /** Things to try. */
  tryThis?: string[];
  /**
   * What happens in a tick, in order, as in `["grow", "move", "eat"]`. Each phase is a method that
   * all its agents run, and each sees all that the earlier ones did.
   */
  phases?: (string | PhaseConfig)[];
  /** For a model without `phases`: exactly `"aligned"`, or else it gets the legacy lifecycle. */
  lifecycle?: string;
  /** The passes of a tick without `phases`: `C_A` with `agent`, and `C` without. */
  visitMode?: "C" | "A" | "C_A" | "A_C" | "C/A" | "A/C";
  /** Whether `C/A` and `A/C` call shift hooks, at the closing shift (no). */
  slashShiftHooks?: boolean;
  /** Model time per tick (1). */
  dt?: number;
  /** How stocks are integrated (Euler). */
  integrator?: "Euler" | "RK4";
  /** `"replay"` copies worlds only by running them again, for a model with state in closures. */
  copy?: "snapshot" | "replay";
  /** Ticks between chart points (1). */
  chartEvery?: number;
  /** Ticks between recorded observations (1). */
  recordEvery?: number;
  /** Ticks per second that suit watching it. */
  speed?: number;
  /** The patches. */
  cell?: Omit<Cell, "colorBy"> & { colorBy?: Paint | Paint[] };
  /** The turtles, if it has any. */
  agent?: Agent;
  /** The parameters by name, each a default or a description. */
  input?: Record<string, Value | InputConfig>;
  /**
   * When the parameters act: `live` ones during the run, `start` ones only when the world is set
   * up, and `shape` ones on the world's shape. For example `{ start: ["wolves"], live: ["gain"] }`.
   * One that is not listed is taken to be live, with a warning if a change to it is never read.
   */
  acts?: Partial<Record<Acts, string[]>>;
  /** The measures by name. */
  display?: Record<string, Reading<Main> | DisplayConfig<Main>>;
  /** The interventions by kind. */
  tools?: Record<string, ToolFunction<Main> | ToolConfig<Main>>;
  /** What its colours mean: captions with their CSS colours, or whole entries. */
  legend?: Record<string, string | string[]> | LegendEntry[];
  /** More turtle shapes by name, each an SVG path or a description. */
  shapes?: Record<string, string | ShapeConfig>;
  /** Gives the text to show on a turtle, or nothing. */
  // biome-ignore lint/suspicious/noExplicitAny: a model may have several classes of turtle
  labels?: (turtle: any) => string | number | null | undefined | false;
  /** Plots by their titles, such as a histogram or one quantity against another. */
  plots?: Record<string, PlotConfig<Main>>;
  /** Texts to show beside the charts, by their captions. */
  readouts?: Record<string, (main: Main) => unknown>;
  /** Data that every run loads. */
  files?: FileConfig[];
  /** A time series that sets parameters, unless the user gives another. */
  drive?: Omit<FileConfig, "store">;
  /** The ticks that make a day, by which the days and dates of a time series become ticks. */
  ticksPerDay?: number;
  /** Tables of events by name, each with its columns. `main.recordEvent` adds their rows. */
  tables?: Record<string, string[]>;
  /** The patch Store that takes a loaded Life pattern. */
  patternStore?: string;
  /** The patch Store that takes a loaded grid when the user names none. */
  gridStore?: string;
}

/** A subclass of {@link NLPatch}. */
export type PatchClass = new (x: number, y: number, main: never) => NLPatch;

/** A patch class, or a factory that returns a patch. */
export type PatchGenerator = PatchClass | ((x: number, y: number, main: never) => NLPatch);

/** A subclass of {@link NLTurtle}, which is also a kind of turtle. */
export type TurtleClass<Turtle extends NLTurtle = NLTurtle> = new (main: never) => Turtle;

/** A subclass of {@link NLSimMain}. */
export type MainClass = new (Patch: never, Turtle: never) => NLSimMain;

/** A model: one ES module. A class that it leaves out is the base class. */
export interface ModelModule {
  /** Its configuration. It is checked when the model is opened. */
  Project: object;
  /** The model as a whole. */
  Main?: MainClass;
  /** Its patches. */
  Patch?: PatchGenerator;
  /** Its turtles. */
  Turtle?: TurtleClass;
}
