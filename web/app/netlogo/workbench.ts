/** A NetLogo model's interface in the studio, with the ways to its settings and its files. */

import { html, nothing, type TemplateResult } from "lit";
import { FolderOpen, Settings2 } from "lucide";
import type { LiveRun } from "../../live/live-run.js";
import { icon } from "../../ui/icon.js";
import "../../ui/netlogo/interface.js";
import type { FileWanted } from "../../ui/netlogo/prompt.js";
import { buttonsOf } from "../../ui/netlogo/state.js";
import { chooseFiles } from "../dropped.js";
import { treatmentText } from "../log-text.js";
import { branchButtons } from "../panels/panel.js";
import type { Studio } from "../studio.js";
import { showFiles } from "./file-list.js";
import { giveFiles } from "./opening.js";
import { showSettings } from "./settings.js";

function branchChoice(run: LiveRun): TemplateResult {
  return html`<div slot="bar" class="row steering" role="group" aria-label="Widgets act on">
    <span class="muted spare">Widgets act on</span>${branchButtons(run)}
  </div>`;
}

/** What Reset and Run do, in a few words. */
function partsText({ layout }: LiveRun): string {
  const nameOf = (part: string): string | undefined =>
    buttonsOf(layout).find((own) => own.part === part)?.name;
  const reset = nameOf("reset") ?? (layout?.setup || "nothing");
  const run = nameOf("run") ?? nameOf("step") ?? (layout?.go || "nothing");
  const startup = layout?.missesStartup ? ", without startup" : "";
  return `Reset: ${reset}${startup} · Run: ${run}`;
}

export function workbench(studio: Studio, run: LiveRun, scrolls: boolean): TemplateResult {
  const supply = async ({ path }: FileWanted): Promise<void> =>
    giveFiles(studio, await chooseFiles(path ? "several" : "one"), true);
  return html`<formicary-netlogo-interface in-studio .run=${run} .scrolls=${scrolls}
    .treatment=${treatmentText(run) || "No treatment"}
    @netlogo-file-wanted=${({ detail }: CustomEvent<FileWanted>) => studio.attempt(supply(detail))}>
    ${run.b ? branchChoice(run) : nothing}
    <button slot="bar" class="quiet" title="Choose Reset, Run and measures"
      @click=${() => studio.attempt(showSettings(studio))}>
      ${icon(Settings2)}<span class="spare">${partsText(run)}</span>
    </button>
    <button slot="bar" class="quiet" title="The model's files" @click=${() => studio.attempt(showFiles(studio))}>
      ${icon(FolderOpen)}<span class="spare">Files</span>
    </button>
    <formicary-banners .studio=${studio}></formicary-banners>
  </formicary-netlogo-interface>`;
}
