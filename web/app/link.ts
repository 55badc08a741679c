/** Addresses of the app. What does not fit a readable query goes, compressed, in the fragment. */

import type { LiveRun, Start } from "../live/live-run.js";
import type { DataFile, LogEntry, Value } from "../protocol/index.js";
import { fromBase64Url, toBase64Url } from "./base64.js";
import type { Subject } from "./library.js";
import { paramsToState } from "./stated-params.js";

interface Packed {
  source?: string;
  params?: Record<string, Value>;
  log?: LogEntry[];
  tick?: number;
  lesson?: string;
  files?: (Omit<DataFile, "bytes"> & { bytes: string })[];
}

const FRAGMENT = "#run=";
const MOST_FILE_BYTES = 100_000;
const MOST_UNPACKED_BYTES = 32 << 20;

async function pack(packed: Packed): Promise<string> {
  const stream = new Blob([JSON.stringify(packed)]).stream();
  const response = new Response(stream.pipeThrough(new CompressionStream("deflate")));
  return toBase64Url(new Uint8Array(await response.arrayBuffer()));
}

async function unpack(text: string): Promise<Packed> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > MOST_UNPACKED_BYTES) stream.error();
      else stream.enqueue(chunk);
    },
  });
  const stream = new Blob([fromBase64Url(text)]).stream();
  return new Response(
    stream.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
  ).json();
}

/** The short address of a model, and perhaps of a seed. */
export function addressOf(subject: Subject, seed?: number): URL {
  const url = new URL(location.pathname, location.href);
  if ("name" in subject) url.searchParams.set("model", subject.name);
  if (seed !== undefined) url.searchParams.set("seed", String(seed));
  return url;
}

/** Whether a link can hold all of the files that this run has loaded. */
export function filesFitLink(run: LiveRun): boolean {
  const size = run.files.reduce((sum, file) => sum + file.bytes.length, 0);
  return run.files.length === run.info?.files.length && size <= MOST_FILE_BYTES;
}

/** A link to a model, or to a run of it as it is now. */
export async function linkTo(subject: Subject, run?: LiveRun, lesson?: string): Promise<string> {
  const packed: Packed = "source" in subject ? { source: subject.source } : {};
  if (lesson) packed.lesson = lesson;
  if (run) {
    const params = run.info && paramsToState(run.info, run.info.startParams);
    if (params) packed.params = params;
    if (run.log.length > 0) packed.log = run.log;
    if (run.tick > 0) packed.tick = run.tick;
    if (run.files.length > 0 && filesFitLink(run)) {
      packed.files = run.files.map((file) => ({ ...file, bytes: toBase64Url(file.bytes) }));
    }
  }
  const url = addressOf(subject, run?.info?.seed);
  if (Object.keys(packed).length > 0) url.hash = FRAGMENT + (await pack(packed));
  return url.href;
}

function readSeed(text: string | null): number | undefined {
  if (text === null) return undefined;
  if (/^\d+$/.test(text) && Number.isSafeInteger(Number(text))) return Number(text);
  throw new Error(`A seed is a whole number from 0 to ${Number.MAX_SAFE_INTEGER}, not "${text}".`);
}

async function readFragment(
  hash: string,
): Promise<{ source?: string; lesson?: string; start: Start }> {
  if (!hash.startsWith(FRAGMENT)) return { start: {} };
  try {
    const { source, lesson, params, log, tick, files } = await unpack(hash.slice(FRAGMENT.length));
    const loaded = files?.map((file) => ({ ...file, bytes: fromBase64Url(file.bytes) }));
    return { source, lesson, start: { params, log, tick, files: loaded } };
  } catch (cause) {
    throw new Error("This link is damaged or has been cut short. Ask for it again.", { cause });
  }
}

/** What an address asks for. It may name no model. */
export async function readLink(
  url: URL,
): Promise<{ subject?: Subject; lesson?: string; start: Start }> {
  const { source, lesson, start } = await readFragment(url.hash);
  const settings = url.searchParams.getAll("set").map((setting) => {
    const [name, ...value] = setting.split("=");
    return [name, value.join("=")];
  });
  start.typed = Object.fromEntries(settings);
  start.seed = readSeed(url.searchParams.get("seed"));
  const name = url.searchParams.get("model");
  if (typeof source === "string") return { subject: { source }, start };
  return { subject: name === null ? undefined : { name }, lesson, start };
}
