/** What the engine says of a new world: its shape, and where its parts lie in memory. */

import type { RawWorld } from "#engine";
import { FormicaryError, type Lattice, type Value } from "../protocol/index.js";
import type { StreamLayout } from "./draws.js";
import type { StrideLayout } from "./held-moves.js";

export interface Settings {
  lattice: Lattice;
  width: number;
  height: number;
  aligned: boolean;
  mapsPatchShift: boolean;
  mapsTurtleShift: boolean;
  hasPatchPass: boolean;
  params: Record<string, Value>;
  epochAddress: number;
  foundAddress: number;
  directionsAddress: number;
  strides: StrideLayout;
  stream: StreamLayout;
}

export function settingsOf(raw: RawWorld): Settings {
  const settings: Settings = raw.settings();
  if (settings.directionsAddress !== undefined) return settings;
  const message =
    "this engine was built against an older Formicary; build it again to run JavaScript models";
  throw new FormicaryError({ code: "model", message });
}
