/** From an open run and the user's choices to the attributes that show the same. */

import { deedText, treatmentAt } from "../app/log-text.js";
import type { LiveRun } from "../live/live-run.js";
import type { Declaration, RunInfo, Value } from "../protocol/index.js";
import {
  type FileLink,
  offeredParts,
  PART_ATTRIBUTES,
  type Parts,
  usualParts,
} from "./attributes.js";
import { type Attributes, dataUrl } from "./markup.js";

const MOST_DEEDS_NAMED = 5;
/** The speed of a model that declares none. */
const USUAL_SPEED = 30;

/** What is to be embedded. */
export interface Embeddable {
  /** A model of the library, or source from anywhere else, which is never trusted. */
  subject: { name: string } | { source: string };
  run: LiveRun;
  lesson?: { measures: string[] };
}

export interface Choices {
  parts: Parts;
  autorun: boolean;
  /** Whether the run's interventions are replayed. Otherwise it starts with today's parameters. */
  replay: boolean;
}

/** A lesson brings its evidence along, and a comparison starts without sliders to distract. */
export function firstChoices({ run, lesson }: Embeddable, declaration: Declaration): Choices {
  const parts = usualParts(declaration);
  if (run.b) {
    const firstPlot = declaration.measures.find(({ plot }) => plot)?.plot;
    const plotted = declaration.measures.filter(({ plot }) => plot && plot === firstPlot);
    parts.charts = lesson?.measures ?? plotted.map(({ name }) => name);
    parts.inputs = [];
  }
  return { parts, autorun: true, replay: run.log.some(({ kind }) => kind !== "set") };
}

function changedParams({ declaration, files }: RunInfo, params: Record<string, Value>): Attributes {
  const isDefault = ([name, value]: [string, Value]): boolean =>
    declaration.inputs.some((input) => input.name === name && input.value === value);
  // A file may ask for a size of its own, which only a stated parameter overrides.
  const changed = Object.entries(params).filter((param) => files.length > 0 || !isDefault(param));
  return changed.length > 0 ? { params: JSON.stringify(Object.fromEntries(changed)) } : {};
}

function changedParts(declaration: Declaration, parts: Parts): Attributes {
  const [usual, offered] = [usualParts(declaration), offeredParts(declaration)];
  const attributes: Attributes = {};
  for (const attribute of PART_ATTRIBUTES) {
    const names = offered[attribute].filter((name) => parts[attribute].includes(name));
    if (String(names) !== String(usual[attribute]))
      attributes[attribute] = names.join(", ") || "none";
  }
  return attributes;
}

function fileLinks({ files }: LiveRun): Attributes {
  const links: FileLink[] = files.map(({ bytes, ...file }) => {
    return { ...file, src: dataUrl("application/octet-stream", bytes) };
  });
  return links.length > 0 ? { files: JSON.stringify(links) } : {};
}

function replayed({ log, status, tick }: LiveRun, { declaration }: RunInfo): Attributes {
  const deeds = treatmentAt(declaration, log, tick).slice(0, MOST_DEEDS_NAMED);
  const treatment = deeds.map((deed) => deedText(declaration, deed)).join("; ");
  const forkTick = status?.forkTick;
  return {
    ...(treatment ? { treatment } : {}),
    ...(forkTick ? { "start-tick": String(forkTick) } : {}),
    log: JSON.stringify(log),
  };
}

function changedSpeed({ status }: LiveRun, { declaration }: RunInfo): Attributes {
  const speed = status?.clock.speed;
  if (speed === undefined || speed === (declaration.speed ?? USUAL_SPEED)) return {};
  return { speed: Number.isFinite(speed) ? String(speed) : "max" };
}

export function attributesFor(
  { subject, run }: Embeddable,
  info: RunInfo,
  choices: Choices,
): Attributes {
  const params = choices.replay ? info.startParams : (run.status?.params ?? {});
  return {
    ...("name" in subject ? { model: subject.name } : { source: subject.source, sandbox: "" }),
    seed: String(info.seed),
    ...changedParams(info, params),
    ...changedParts(info.declaration, choices.parts),
    ...changedSpeed(run, info),
    ...(choices.autorun ? { autorun: "" } : {}),
    ...(choices.replay ? replayed(run, info) : {}),
    ...fileLinks(run),
  };
}

/** The same for a page with no library beside it. */
export function withOwnModel({ run }: Embeddable, attributes: Attributes): Attributes {
  const { model: _name, ...others } = attributes;
  return "source" in run.model ? { ...others, source: run.model.source } : attributes;
}
