/** Reading `<formicary-sim>`'s attributes. Each function throws an error that names a bad one. */

import type { Start } from "../live/live-run.js";
import { type Declaration, FormicaryError, type Value } from "../protocol/index.js";
import type { ModelSource } from "../worker/envelope.js";
import { fetchText, libraryModels, libraryUrl } from "./library.js";

/** Changing one of these starts another run. */
export const RUN_ATTRIBUTES = ["model", "src", "engine", "sandbox", "seed", "params"];
/** Each of these lists what is shown. */
export const PART_ATTRIBUTES = ["controls", "inputs", "tools", "measures", "charts"] as const;

export const CONTROLS = ["title", "buttons", "speed", "seed", "legend"];
export const INLINE_TYPE = "text/formicary";

/** The names of all that is shown, by attribute. */
export type Parts = Record<(typeof PART_ATTRIBUTES)[number], string[]>;

function refuse(message: string): never {
  throw new FormicaryError({ code: "bad-value", message });
}

function addressIn(element: Element, attribute: string): URL {
  const text = element.getAttribute(attribute) ?? "";
  if (!text || !URL.canParse(text, element.baseURI)) refuse(`${attribute}="${text}" is not a URL`);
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
    const message = `there is no model "${name}"; the models are ${libraryModels.map((model) => model.name).join(", ")}`;
    throw new FormicaryError({ code: "unknown-name", message });
  }
  return entry.builtIn ? { builtIn: name } : fetchModel(libraryUrl(name), isSandboxed);
}

/** The model that the element names or holds. `given` is its `source` property. */
export async function modelOf(element: Element, given?: string): Promise<ModelSource> {
  const name = element.getAttribute("model");
  const inline = given ?? element.querySelector(`script[type="${INLINE_TYPE}"]`)?.textContent;
  const isSandboxed = element.hasAttribute("sandbox");
  const ways = [name, element.getAttribute("src"), inline].filter((way) => way != null);
  if (ways.length !== 1) {
    refuse(`give exactly one of model="…", src="…" and a <script type="${INLINE_TYPE}"> inside`);
  }
  if (name !== null) return namedModel(element, name);
  if (element.hasAttribute("engine")) refuse('an engine needs model="…" to say which model to run');
  if (inline == null) return fetchModel(addressIn(element, "src"), isSandboxed);
  return { source: inline, url: isSandboxed ? undefined : element.baseURI };
}

function seedOf(element: Element): number | undefined {
  const text = element.getAttribute("seed")?.trim();
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number.isSafeInteger(Number(text))) return Number(text);
  return refuse(`seed="${text}" is not a whole number from 0 to ${Number.MAX_SAFE_INTEGER}`);
}

function paramsOf(element: Element): Record<string, Value> | undefined {
  const text = element.getAttribute("params");
  if (text === null) return undefined;
  const advice = `params must be a JSON object, such as params='{"density": 0.3}'`;
  let params: Record<string, Value>;
  try {
    params = JSON.parse(text);
  } catch (error) {
    refuse(`${advice} (${(error as Error).message})`);
  }
  if (params?.constructor !== Object) refuse(advice);
  for (const [name, value] of Object.entries(params)) {
    if (typeof value === "object") refuse(`params: "${name}" must be a number, a text or a boolean`);
  }
  return params;
}

export function startOf(element: Element): Start {
  return { seed: seedOf(element), params: paramsOf(element) };
}

/** Ticks per second, if the element asks for a speed. */
export function speedOf(element: Element): number | undefined {
  const text = element.getAttribute("speed");
  if (text === null) return undefined;
  const speed = text === "max" ? Number.POSITIVE_INFINITY : Number(text);
  return speed > 0 ? speed : refuse(`speed="${text}" is neither a number above 0 nor "max"`);
}

/** All that a model could show. */
export function offeredParts({ inputs, tools, measures }: Declaration): Parts {
  const measureNames = measures.map(({ name }) => name);
  return {
    controls: CONTROLS,
    inputs: inputs.map(({ name }) => name),
    tools: tools.map(({ kind }) => kind),
    measures: measureNames,
    charts: measureNames,
  };
}

/** What is shown where an attribute is left out. */
export function usualParts({ inputs }: Declaration): Parts {
  return {
    controls: ["title", "buttons", "speed", "legend"],
    inputs: inputs.filter(({ group }) => !group).map(({ name }) => name),
    tools: [],
    measures: [],
    charts: [],
  };
}

function namesIn(attribute: string, text: string, known: string[]): string[] {
  // Spaces separate names too, except within a name that has one.
  const names = text
    .split(",")
    .map((piece) => piece.trim())
    .flatMap((piece) => (known.includes(piece) ? piece : piece.split(/\s+/)))
    .filter(Boolean);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown === undefined) return [...new Set(names)];
  if (text.trim() === "all") return known;
  if (text.trim() === "none") return [];
  const choices = ["all", "none", ...known.slice(0, 20), ...(known.length > 20 ? ["…"] : [])];
  const message = `${attribute}: there is no "${unknown}"; the choices are ${choices.join(", ")}`;
  throw new FormicaryError({ code: "unknown-name", message });
}

export function partsOf(element: Element, declaration: Declaration): Parts {
  const offered = offeredParts(declaration);
  const parts = usualParts(declaration);
  for (const attribute of PART_ATTRIBUTES) {
    const text = element.getAttribute(attribute);
    if (text !== null) parts[attribute] = namesIn(attribute, text, offered[attribute]);
  }
  return parts;
}
