import type { RawModel } from "#engine";
import type { NLSimMain } from "./main.js";
import type { ModelModule } from "./project.js";

export class Script {
  followModel?: () => void;
  constructor(readonly module: ModelModule) {}
  register(): RawModel {
    throw new Error("JavaScript models cannot run yet");
  }
  mainOf(_key?: number): NLSimMain | undefined {
    return undefined;
  }
  checkIdle(): void {}
}
