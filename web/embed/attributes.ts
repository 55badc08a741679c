/** Reading `<formicary-sim>`'s attributes. Each function throws an error that names a bad one. */

import type { Start } from "../live/live-run.js";
import {
  type DataFile,
  type Declaration,
  DRIVE,
  type LogEntry,
  type Value,
} from "../protocol/index.js";
import { keptSeed, LEAST_NETLOGO_SEED, NETLOGO_MODEL } from "../protocol/netlogo.js";
import { READ_OPTIONS } from "../protocol/read-options.js";
import { refuse } from "../protocol/refusal.js";
import type { Lesson } from "../ui/lessons.js";
import type { ModelSource } from "../worker/envelope.js";
import { fetchFile, fetchText, fileNameIn, libraryModels, libraryUrl } from "./library.js";

/** Changing one of these starts another run. */
export const RUN_ATTRIBUTES = [
  "model",
  "lesson",
  "src",
  "source",
  "engine",
  "sandbox",
  "seed",
  "params",
  "files",
  "drive",
  "log",
  "start-tick",
  "name",
  "setup",
  "go",
  "reports",
  "netlogo",
  "experiment",
];
/** Each of these lists what is shown. */
export const PART_ATTRIBUTES = ["controls", "inputs", "tools", "measures", "charts"] as const;

const CONTROLS = ["title", "buttons", "speed", "seed", "legend", "plots"];
/** Each form of a NetLogo model's file has a mark that no module has. */
const NETLOGO_MARK = /^@#\$#@#\$#@\r?$|^\s*(<\?xml.*\s*)?<model /m;
export const INLINE_TYPE = "text/formicary";

/** The names of all that is shown, by attribute. */
export type Parts = Record<(typeof PART_ATTRIBUTES)[number], string[]>;

function addressIn(
  element: Element,
  attribute: string,
  text = element.getAttribute(attribute),
): URL {
  if (!text || !URL.canParse(text, element.baseURI))
    refuse(`${attribute}: "${text ?? ""}" is not a URL`);
  return new URL(text, element.baseURI);
}

async function fetchModel(url: URL, isSandboxed: boolean): Promise<ModelSource> {
  // The sandbox cannot fetch relative imports, and says so more clearly without a URL.
  return { source: await fetchText(url), url: isSandboxed ? undefined : url.href };
}

async function namedModel(element: Element, name: string): Promise<ModelSource> {
  const isSandboxed = element.hasAttribute("sandbox");
  if (element.hasAttribute("engine")) {
    if (isSandboxed) refuse("an engine cannot be loaded in the sandbox");
    return { builtIn: name, engine: addressIn(element, "engine").href };
  }
  const entry = libraryModels.find((model) => model.name === name);
  if (!entry) {
    const known = libraryModels.map((model) => model.name).join(", ");
    refuse(`there is no model "${name}"; the models are ${known}`, "unknown-name");
  }
  if (entry.builtIn) return { builtIn: name };
  if (entry.netlogo) return { source: await fetchText(new URL(`${name}.nlogo`, libraryUrl(name))) };
  // The build makes a chunk of each model's text, which a user's bundler then carries unchanged.
  const text = await import(`../../www/models/${name}.js`, { with: { type: "text" } });
  return { source: text.default };
}

/** The lesson that the element names. Lessons are downloaded only by an element that has one. */
export async function lessonOf(element: Element): Promise<Lesson | undefined> {
  const name = element.getAttribute("lesson");
  if (name === null) return undefined;
  const [{ LESSONS }] = await Promise.all([import("../ui/lessons.js"), import("../ui/lesson.js")]);
  const lesson = LESSONS.find((own) => own.name === name);
  if (lesson) return lesson;
  const known = LESSONS.map((own) => own.name).join(", ");
  return refuse(`there is no lesson "${name}"; the lessons are ${known}`, "unknown-name");
}

/** The model that the element names or holds, or else that of its lesson. */
async function modelOf(element: Element, lesson?: Lesson): Promise<ModelSource> {
  const name = element.getAttribute("model");
  const script = element.querySelector(`script[type="${INLINE_TYPE}"]`);
  const inline = element.getAttribute("source") ?? script?.textContent;
  const isSandboxed = element.hasAttribute("sandbox");
  const ways = [name, element.getAttribute("src"), inline].filter((way) => way != null);
  if (ways.length === 0 && lesson) return namedModel(element, lesson.model);
  if (ways.length !== 1) {
    refuse(`give exactly one of model="…", src="…" and a <script type="${INLINE_TYPE}"> inside`);
  }
  if (name !== null) return namedModel(element, name);
  if (element.hasAttribute("engine")) refuse('an engine needs model="…" to say which model to run');
  if (inline == null) return fetchModel(addressIn(element, "src"), isSandboxed);
  return { source: inline, url: isSandboxed ? undefined : element.baseURI };
}

/** A model and how it starts. A NetLogo model takes the files as its own, for its code to read. */
export async function openingOf(element: Element, lesson?: Lesson): Promise<[ModelSource, Start]> {
  const [model, start] = await Promise.all([modelOf(element, lesson), startOf(element, lesson)]);
  const isNamedSo = /\.nlogox?($|[?#])/i.test(element.getAttribute("src") ?? "");
  const isNetLogo = "source" in model && (isNamedSo || NETLOGO_MARK.test(model.source));
  const seed = wholeNumberIn(element, "seed", isNetLogo ? LEAST_NETLOGO_SEED : 0);
  start.seed = seed === undefined ? lesson?.seed : keptSeed(seed);
  if (!isNetLogo) return [model, start];
  return (await import("./netlogo.js")).netLogoOpening(element, model, start);
}

function wholeNumberIn(element: Element, attribute: string, least = 0): number | undefined {
  const text = element.getAttribute(attribute)?.trim();
  if (text === undefined) return undefined;
  const number = Number(text);
  if (/^-?\d+$/.test(text) && Number.isSafeInteger(number) && number >= least) return number;
  return refuse(
    `${attribute}="${text}" is not a whole number from ${least} to ${Number.MAX_SAFE_INTEGER}`,
  );
}

/** An attribute's JSON, which must be of the same kind as the example: an object or an array. */
function jsonIn<T>(element: Element, attribute: string, example: object): T | undefined {
  const text = element.getAttribute(attribute);
  if (text === null) return undefined;
  const advice = `${attribute} must be JSON like ${attribute}='${JSON.stringify(example)}'`;
  let value: T;
  try {
    value = JSON.parse(text);
  } catch (error) {
    refuse(`${advice} (${(error as Error).message})`);
  }
  return value?.constructor === example.constructor ? value : refuse(advice);
}

function paramsOf(element: Element): Record<string, Value> | undefined {
  const params = jsonIn<Record<string, Value>>(element, "params", { density: 0.3 });
  for (const [name, value] of Object.entries(params ?? {})) {
    if (typeof value === "object")
      refuse(`params: "${name}" must be a number, a text or a boolean`);
  }
  return params;
}

/** An entry of the `files` attribute. Its name, which tells the format, defaults to its URL's. */
export type FileLink = Partial<Omit<DataFile, "bytes">> & { src: string };

const LINK_KEYS: string[] = ["src", "name", ...READ_OPTIONS];

async function filesOf(element: Element): Promise<DataFile[]> {
  const links = jsonIn<(string | FileLink)[]>(element, "files", ["glider.rle"]) ?? [];
  if (element.hasAttribute("drive"))
    links.push({ src: addressIn(element, "drive").href, store: DRIVE });
  const load = async (link: string | FileLink): Promise<DataFile> => {
    const given: Partial<FileLink> = typeof link === "string" ? { src: link } : { ...link };
    const unknown = Object.keys(given).find((key) => !LINK_KEYS.includes(key));
    if (unknown !== undefined) {
      refuse(
        `files: there is no "${unknown}"; an entry may have ${LINK_KEYS.join(", ")}`,
        "unknown-name",
      );
    }
    const { src = "", name, ...reading } = given;
    const url = addressIn(element, "files", src);
    const bytes = new Uint8Array(await (await fetchFile(url)).arrayBuffer());
    return { ...reading, name: name ?? fileNameIn(url.pathname), bytes };
  };
  return Promise.all(links.map(load));
}

async function startOf(element: Element, lesson?: Lesson): Promise<Start> {
  const entry = { id: 0, tick: 50, kind: "set", args: { name: "speed", value: 2 }, missed: false };
  return {
    params: paramsOf(element) ?? lesson?.params,
    log: jsonIn<LogEntry[]>(element, "log", [entry]),
    tick: wholeNumberIn(element, "start-tick"),
    files: await filesOf(element),
  };
}

/** Ticks per second, if the element asks for a speed. */
export function speedOf(element: Element): number | undefined {
  const text = element.getAttribute("speed");
  if (text === null) return undefined;
  const speed = text === "max" ? Number.POSITIVE_INFINITY : Number(text);
  return speed > 0 ? speed : refuse(`speed="${text}" is neither a number above 0 nor "max"`);
}

/** All that a model could show. */
export function offeredParts({ name, inputs, tools, measures }: Declaration): Parts {
  const measureNames = measures.map(({ name }) => name);
  return {
    controls: name === NETLOGO_MODEL ? [...CONTROLS, "widgets"] : CONTROLS,
    inputs: inputs.map(({ name }) => name),
    tools: tools.map(({ kind }) => kind),
    measures: measureNames,
    charts: measureNames,
  };
}

/** What is shown where an attribute is left out. A lesson has its evidence, and no sliders. */
export function usualParts(
  { name, inputs }: Declaration,
  lesson?: Pick<Lesson, "measures">,
): Parts {
  const hasWidgets = name === NETLOGO_MODEL;
  return {
    controls: [
      "title",
      "buttons",
      "speed",
      ...(hasWidgets ? ["seed", "widgets"] : ["legend", "plots"]),
    ],
    inputs: inputs.filter(({ group }) => !group && !lesson && !hasWidgets).map(({ name }) => name),
    tools: [],
    measures: [],
    charts: lesson?.measures ?? [],
  };
}

/** Commas and spaces separate names, except within a known name that has them. */
function splitNames(text: string, known: string[]): string[] {
  const pieces = text.split(",");
  const names: string[] = [];
  while (pieces.length > 0) {
    const upTo = (last: number): string =>
      pieces
        .slice(0, last + 1)
        .join(",")
        .trim();
    const last = pieces.findLastIndex((_, place) => known.includes(upTo(place)));
    names.push(...(last < 0 ? pieces[0].split(/\s+/) : [upTo(last)]));
    pieces.splice(0, Math.max(last, 0) + 1);
  }
  return names.filter(Boolean);
}

function namesIn(attribute: string, text: string, known: string[]): string[] {
  const names = splitNames(text, known);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown === undefined) return [...new Set(names)];
  if (text.trim() === "all") return known;
  if (text.trim() === "none") return [];
  const choices = ["all", "none", ...known.slice(0, 20), ...(known.length > 20 ? ["…"] : [])];
  const message = `${attribute}: there is no "${unknown}"; the choices are ${choices.join(", ")}`;
  return refuse(message, "unknown-name");
}

export function partsOf(element: Element, declaration: Declaration, lesson?: Lesson): Parts {
  const offered = offeredParts(declaration);
  const parts = usualParts(declaration, lesson);
  for (const attribute of PART_ATTRIBUTES) {
    const text = element.getAttribute(attribute);
    if (text !== null) parts[attribute] = namesIn(attribute, text, offered[attribute]);
  }
  return parts;
}
