/** The form's account of what every run shares. */

import { html, type TemplateResult } from "lit";
import type { Plan } from "../experiments/plan.js";
import type { Declaration } from "../protocol/index.js";
import { captionOf, exactText } from "../text/text.js";
import type { FormState } from "./form-state.js";

function sourceText({ draft, held }: FormState): string {
  if (draft.params) return "the opened plan";
  return held ? "your run before you opened a result" : "the run on show";
}

/** Says where the parameters that are not varied come from, and lists any not at their defaults. */
export function fixedParams(
  form: FormState,
  { params, measures, load }: Plan,
  { inputs }: Declaration,
  followShownRun: () => void,
): TemplateResult {
  const changed = inputs
    .filter(({ name, value }) => name in params && params[name] !== value)
    .map((input) => `${captionOf(input)} = ${exactText(params[input.name])}`);
  const values = changed.length > 0 ? `${changed.join(", ")}, and otherwise` : "all";
  const files = load.map(({ file }) => file).join(", ");
  return html`<div class="row spread">
    <p class="hint fixed">
      Other parameters are as in ${sourceText(form)}: ${values} at their defaults.
      ${measures.length > 0 ? `It records ${measures.join(", ")}.` : ""}
      ${files && `Every run loads ${files}.`}
    </p>
    <button type="button" ?hidden=${!form.held && !form.draft.params} @click=${followShownRun}>
      Use the run on show
    </button>
  </div>`;
}
