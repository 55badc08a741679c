/** The manifest that lies beside an experiment's CSV. */

import type { Hash } from "node:crypto";
import { isResultsManifest, jsonText, type ResultsManifest } from "../experiments/plan.js";
import { refuse } from "./errors.js";
import { hashOf, isStream, readJson } from "./files.js";
import { planForFile, planFromFile } from "./plan-file.js";

export const MANIFEST_ENDING = ".manifest.json";

/** How the paths of the files that go with this CSV begin. */
export function stemOf(csv: string): string {
  return csv.replace(/\.csv$/, "");
}

export function manifestPath(csv: string): string {
  return stemOf(csv) + MANIFEST_ENDING;
}

/** What a message calls an output. */
export function placeName(path: string): string {
  return path === "-" ? "standard output" : path;
}

/** Rows go to a file with a manifest beside it, or by themselves to standard output. */
export function checkResultsPath({ out, summary }: { out: string; summary?: string }): void {
  if (out === "-" && summary === "-") refuse("--out and --summary cannot both be standard output");
  if (out !== "-" && isStream(out)) {
    refuse("--out must be an ordinary file, because a manifest goes beside it, or else -");
  }
}

/** The manifest beside this CSV. */
export function readManifest(csv: string): ResultsManifest {
  const path = manifestPath(csv);
  const held = readJson(path);
  if (!isResultsManifest(held)) {
    refuse(`${path} is damaged, or is not the manifest of an experiment's results`);
  }
  return { ...held, plan: planFromFile(held.plan, path) };
}

/** The text of the manifest beside this CSV. */
export function manifestText(csv: string, manifest: ResultsManifest): string {
  return jsonText({ ...manifest, plan: planForFile(manifest.plan, manifestPath(csv)) });
}

/** The running hash of the bytes that a manifest describes, unless they have changed. */
export function verifiedHash(csv: string, { bytes, sha256 }: ResultsManifest): Hash | undefined {
  const hash = hashOf(csv, bytes);
  return hash.copy().digest("hex") === sha256 ? hash : undefined;
}
