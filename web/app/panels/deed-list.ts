import { css, html, nothing, type TemplateResult } from "lit";
import { Trash2 } from "lucide";
import type { LiveRun } from "../../live/live-run.js";
import { icon } from "../../ui/icon.js";
import { numberText } from "../../ui/text.js";
import { type Deed, deedText } from "../log-text.js";

const MOST_SHOWN = 100;

export const deedListStyles = css`
  .deeds li { display: flex; align-items: center; gap: 0.4em; }
  .deeds .when { min-width: 3.6em; padding-inline: 0.4em; font-variant-numeric: tabular-nums; }
  .deeds .what { flex: 1; line-height: 1.25; }
`;

/** Interventions, each with a way to go to its tick and a way to see the run without it. */
export function deedList(run: LiveRun, deeds: Deed[]): unknown {
  const { declaration } = run;
  if (!declaration) return nothing;
  const item = (deed: Deed): TemplateResult => {
    const [{ tick, fork, kind }] = deed;
    const text = deedText(declaration, deed);
    const missed = deed.every((entry) => entry.missed) ? "found nothing to act on" : "";
    const remark = tick > run.tick ? "to come" : missed;
    const go = (): void => run.attempt(run.pause().then(() => run.seek(tick)));
    const remove = (): void =>
      run.attempt(run.send({ op: "remove", ids: deed.map(({ id }) => id) }));
    return html`<li>
      <button class="quiet when muted" aria-label="Go to tick ${numberText(tick)}"
        title="Go to this tick" @click=${go}>${numberText(tick)}</button>
      ${fork !== undefined || kind === "fork" ? html`<span class="branch B">B</span>` : nothing}
      <span class="what">${text} <span class="hint">${remark}</span></span>
      <button class="quiet square" aria-label="Remove ${text}" title="See the run without it"
        @click=${remove}>${icon(Trash2)}</button>
    </li>`;
  };
  const earlier = deeds.length - MOST_SHOWN;
  const leftOut = html`<p class="hint">${numberText(earlier)} earlier ones are not listed.</p>`;
  return html`
    ${earlier > 0 ? leftOut : nothing}
    <ul class="plain deeds">${deeds.slice(-MOST_SHOWN).map(item)}</ul>
  `;
}
