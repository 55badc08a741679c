import { css, html, type TemplateResult } from "lit";
import type { LiveRun } from "../live/live-run.js";
import { controlOf } from "./events.js";

const USUAL_DELAY = 100;

export const scheduleStyles = css`
  .schedule { min-height: 2.3em; }
  .schedule input[type="number"] { width: 6em; margin-left: auto; text-align: right; }
`;

/** The choice between acting now, which is `undefined`, and at a later tick. */
export function scheduleRow(
  run: LiveRun,
  tick: number | undefined,
  choose: (tick: number | undefined) => void,
): TemplateResult {
  const toggle = (event: Event): void =>
    choose(controlOf(event).checked ? run.tick + USUAL_DELAY : undefined);
  const onTick = (event: Event): void => {
    const input = controlOf(event);
    if (input.reportValidity()) choose(input.valueAsNumber);
  };
  return html`<div class="row schedule">
    <label class="row">
      <input type="checkbox" .checked=${tick !== undefined} @change=${toggle} />Schedule for later
    </label>
    <input type="number" required min="0" aria-label="At tick" ?hidden=${tick === undefined}
      .value=${String(tick ?? "")} @change=${onTick} />
  </div>`;
}
