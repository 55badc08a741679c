import { checked, engine, loadingAsNeeded } from "../engine/engine.js";
import type { NLSimMain } from "../model/main.js";
import { syncWorlds } from "../model/world.js";
import {
  type Acts,
  asDrive,
  type Branch,
  type Dashboard,
  type DataFile,
  type Declaration,
  type Forecast,
  FormicaryError,
  type Identity,
  type Intervention,
  type LogEntry,
  type Message,
  type Provenance,
  type Reply,
  type ReplyOf,
  type Reported,
  type RunInfo,
  replyOf,
  type SaveSummary,
  type Status,
  type Table,
  tableOf,
  throwIfError,
  type Value,
  type WrittenFile,
} from "../protocol/index.js";
import { NETLOGO_MODEL } from "../protocol/netlogo.js";
import { type Opening, openingMessages } from "../protocol/opening.js";
import { SimDispatcher } from "./dispatcher.js";
import { engineOf, type Model } from "./models.js";
import { NetLogoModel, savedSources } from "./netlogo.js";

/** What both `open` and `load` can be told. */
export interface SessionOptions {
  /** Gets advice for the model's author. By default it goes to the console. */
  onWarning?(message: string): void;
  /** A JavaScript model's text. Saved files then hold it, so that the app can open them. */
  source?: string;
}

/** How a run begins. Without a seed it gets a fresh one, which `seed` then shows. */
export interface OpenOptions extends Partial<Opening>, SessionOptions {
  /** A time series: a table with a column `tick`, `day` or `date`, and one for each parameter. */
  drive?: Omit<DataFile, "store">;
}

/** Measures by name. One that is undefined is null. */
export type Measures = Record<string, number | null>;

/** What makes B differ from A. */
export interface Treatment {
  params?: Record<string, Value>;
  interventions?: Intervention[];
}

/** A run of a model, in this thread. Every method throws a {@link FormicaryError} if refused. */
export class Session {
  readonly #dispatcher: SimDispatcher;
  readonly #provenance: Provenance;
  readonly #onWarning: (message: string) => void;
  readonly #isNetLogo: boolean;
  #run!: RunInfo;

  private constructor(dispatcher: SimDispatcher, model: Model, options: SessionOptions) {
    this.#dispatcher = dispatcher;
    this.#provenance = typeof model === "string" ? { builtIn: model } : { source: options.source };
    this.#onWarning = options.onWarning ?? toConsole;
    this.#isNetLogo = model instanceof NetLogoModel;
  }

  /** @internal */
  static async begin(
    model: Model,
    options: SessionOptions,
    messages: (dispatcher: SimDispatcher) => Message[],
  ): Promise<Session> {
    const dispatcher = await SimDispatcher.create(model, {
      pictures: false,
      source: options.source,
    });
    const session = new Session(dispatcher, model, options);
    try {
      for (const message of messages(dispatcher)) {
        await loadingAsNeeded(() => session.send(message));
      }
    } catch (error) {
      session.dispose();
      throw error;
    }
    return session;
  }

  /** The model's inputs, measures and tools. */
  get declaration(): Declaration {
    return this.#dispatcher.model.declaration;
  }

  /** When each parameter acts. One of which the model does not say is left out. */
  get acts(): Record<string, Acts> {
    return this.#dispatcher.model.acts ?? {};
  }

  /** The run's seed. A NetLogo model's is as `random-seed` takes it, and may be negative. */
  get seed(): number {
    return this.#isNetLogo ? this.#run.seed | 0 : this.#run.seed;
  }

  /**
   * How the run began.
   * @internal
   */
  get runInfo(): RunInfo {
    return this.#run;
  }

  /** The current tick. */
  get tick(): number {
    return this.#dispatcher.tick;
  }

  /** The tick at which it was saved under its model's earlier rules, if so. Seeks stop there. */
  get handoverTick(): number | undefined {
    return this.#run.handoverTick;
  }

  /** A's current parameters. */
  get params(): Status["params"] {
    return this.#ask({ op: "status" }, "status").params;
  }

  /** Whether a stopping condition held after the last tick, in A or in B. */
  get stopped(): boolean {
    return this.#ask({ op: "status" }, "status").stopped;
  }

  /** A's Main, for a JavaScript model. Seeking and Replay may replace it. */
  get main(): NLSimMain | undefined {
    return this.#dispatcher.main;
  }

  /** Takes `ticks` ticks, or fewer if A or B stops on the way. */
  step(ticks = 1): void {
    this.send({ op: "step", ticks, quiet: true });
  }

  /** Returns to tick 0 with the current parameters, and clears the log and B. */
  reset(): void {
    this.send({ op: "reset", quiet: true });
  }

  /** Runs the log again, from the start to the current tick. */
  replay(): void {
    this.send({ op: "replay" });
  }

  /** Goes back or forward to a tick, and keeps the log. */
  seek(tick: number): void {
    this.send({ op: "seek", tick });
  }

  /** The current measures. */
  read(branch: Branch = "A"): Measures {
    return this.#ask({ op: "read", branch }, "measures").displays;
  }

  /**
   * The value of a NetLogo reporter, which changes nothing. Lists are arrays, `nobody` is null, and
   * agents and agentsets are strings.
   */
  report(code: string, branch: Branch = "A"): Reported {
    return this.#ask({ op: "report", code, branch }, "report").value;
  }

  /** What NetLogo's `export-world` would write. */
  exportWorld(branch: Branch = "A"): string {
    return this.#ask({ op: "export", format: "world", branch }, "text").text;
  }

  /** The files that a NetLogo model has written up to this tick, which no disk has. */
  writtenFiles(branch: Branch = "A"): WrittenFile[] {
    return this.#ask({ op: "writtenFiles", branch }, "writtenFiles").files;
  }

  /** The recorded closing observations. A measure named `tick` is given as `measure.tick`. */
  history(branch: Branch = "A"): ({ tick: number } & Measures)[] {
    const { ticks, measures } = this.#ask({ op: "history", branch }, "history");
    const keyOf = (name: string): string => (name === "tick" ? "measure.tick" : name);
    return Array.from(ticks, (tick, row) => {
      const cells = measures.map(([name, values]) => [keyOf(name), orNull(values[row])]);
      return { tick, ...Object.fromEntries(cells) };
    });
  }

  /**
   * `turtles`, `patches` or `links` as they are now, or a table that the model declares. One of
   * events has the rows up to this tick, and a column `tick`.
   */
  table(name: string, branch: Branch = "A"): Table {
    return tableOf(this.#ask({ op: "table", name, branch }, "table").columns);
  }

  /** The model's own plots, readouts and output, if it has any. */
  dashboard(branch: Branch = "A"): Dashboard | undefined {
    return this.#ask({ op: "dashboard", branch }, "dashboard").dashboard ?? undefined;
  }

  /** The history as CSV, or the model's own table if it declares one. */
  csv(): string {
    return this.#ask({ op: "export", format: "csv" }, "text").text;
  }

  /** A patch Store as a GeoTIFF, with the map's position, coordinate system and missing cells. */
  geotiff(store?: string, branch: Branch = "A"): Promise<Uint8Array> {
    const message = { op: "export", format: "tif", store, branch } as const;
    return loadingAsNeeded(() => this.#ask(message, "bytes").bytes);
  }

  /** A hash of one world's whole state, without the log or history. */
  digest(branch: Branch = "A"): string {
    return this.#ask({ op: "digest", branch }, "digest").digest;
  }

  /** Acts on the run, now or at a later `tick`, and gives the log entry's id. */
  intervene(intervention: Intervention): number {
    return this.#ask({ op: "intervene", intervention }, "ok").id as number;
  }

  /**
   * Creates B as a copy of A with a treatment, and gives the log entry's id. A parameter that acts
   * at the start gives a B that started with that value, from the same seed.
   */
  fork(treatment: Treatment = {}): number {
    return this.#ask({ op: "fork", ...treatment }, "ok").id as number;
  }

  /** Every intervention and fork, in the order in which they act. */
  log(): LogEntry[] {
    return this.#ask({ op: "log" }, "log").log;
  }

  /** Hashes of the model, seed, starting parameters, loaded data and log. */
  identity(): Identity {
    return this.#ask({ op: "identity" }, "identity").identity;
  }

  /** The loaded files, also those of a saved session, in a form that {@link open} takes. */
  files(): DataFile[] {
    return this.#ask({ op: "files" }, "files").files;
  }

  /** Takes an entry out of the log, and shows the current tick as it would have been without. */
  remove(id: number): void {
    this.send({ op: "remove", ids: [id] });
  }

  /** Runs copies of the present for `ticks` ticks, each with a seed of its own. */
  async forecast(plan: { ticks: number; replicates: number }): Promise<Forecast> {
    return this.#ask({ op: "forecast", ...plan }, "forecast").forecast;
  }

  /** The whole session, for {@link load}. */
  save(): Uint8Array {
    return this.#ask({ op: "save", provenance: this.#provenance }, "saved").bytes;
  }

  /** Sends any message of the protocol. Its statuses carry no patches or turtles. */
  send(message: Message): Reply[] {
    const replies = this.#dispatcher.send(message);
    for (const reply of replies) {
      if (reply.op === "warning") this.#onWarning(reply.message);
      if ("run" in reply && reply.run) this.#run = reply.run;
    }
    return throwIfError(replies);
  }

  /**
   * Saves the time and memory of checkpoints, in a run that only goes forward.
   * @internal
   */
  forgoCheckpoints(): void {
    this.#dispatcher.forgoCheckpoints();
  }

  /** Frees the worlds, which garbage collection alone does not do in time. */
  dispose(): void {
    this.#dispatcher.dispose();
  }

  #ask<Op extends Reply["op"]>(message: Message, op: Op): ReplyOf<Op> {
    return replyOf(this.send(message), op);
  }
}

function toConsole(message: string): void {
  console.warn(message);
}

/** A session keeps one of NetLogo's negative seeds as the same 32 bits without a sign. */
function sessionSeed(model: Model, seed: number): number {
  return model instanceof NetLogoModel && seed === (seed | 0) ? seed >>> 0 : seed;
}

function orNull(value: number): number | null {
  return Number.isFinite(value) ? value : null;
}

/** Starts a run of a built-in model, a model module or a NetLogo model. */
export function open(model: Model, options: OpenOptions = {}): Promise<Session> {
  const { onWarning, source, drive, ...opening } = options;
  if (drive) opening.files = [...(opening.files ?? []), asDrive<DataFile>(drive)];
  return Session.begin(model, { onWarning, source }, (dispatcher) => {
    const seed = opening.seed ?? checked(engineOf(model).freshSeed);
    return openingMessages(dispatcher.model, { ...opening, seed: sessionSeed(model, seed) });
  });
}

/** Checks a saved file, and says which model, seed and tick it holds. */
export function summaryOf(bytes: Uint8Array): SaveSummary {
  if (!(bytes instanceof Uint8Array)) {
    throw new FormicaryError({ code: "bad-save", message: "a saved session must be a Uint8Array" });
  }
  try {
    return checked(() => engine.summaryOf(bytes));
  } finally {
    syncWorlds();
  }
}

/** The model with which a saved session of a NetLogo model goes on. */
async function savedNetLogo(
  bytes: Uint8Array,
  given: Model | undefined,
  { onWarning = toConsole }: SessionOptions,
): Promise<Model | undefined> {
  const saved = await savedSources(bytes);
  if (!saved) return given;
  if (!(given instanceof NetLogoModel)) return given ?? new NetLogoModel(saved);
  const { model, changes } = given.continuing(saved);
  if (changes.length > 0) {
    onWarning(
      `The session goes on from its saved state, but this has changed since: ${changes.join(", ")}.`,
    );
  }
  return model;
}

/**
 * Opens a saved session. JavaScript in the file is never run, so such a model must be given. A
 * NetLogo model need not be, since the file holds it and its code can reach nothing else.
 */
export async function load(
  bytes: Uint8Array,
  model?: Model,
  options: SessionOptions = {},
): Promise<Session> {
  const { provenance, model: name } = summaryOf(bytes);
  const chosen =
    name === NETLOGO_MODEL
      ? await savedNetLogo(bytes, model, options)
      : (model ?? provenance.builtIn);
  if (chosen === undefined) {
    const message = `this session is of the JavaScript model "${name}", so its module must be given`;
    throw new FormicaryError({ code: "bad-save", message });
  }
  const source = options.source ?? provenance.source;
  return Session.begin(chosen, { ...options, source }, () => [{ op: "load", bytes }]);
}
