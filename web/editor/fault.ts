/** Marking the line that an error blames. */

import { javascriptLanguage } from "@codemirror/lang-javascript";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { Failure } from "../protocol/index.js";

/** Marks the line that starts at this position, or no line. */
export const setFault = StateEffect.define<number | null>();

const faulty = Decoration.line({ class: "cm-faulty" });

/** The marked line, which moves with the text as that is edited. */
export const faultField = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { changes, effects }) {
    const effect = effects.findLast((own) => own.is(setFault));
    if (!effect) return marks.map(changes);
    return effect.value === null ? Decoration.none : Decoration.set(faulty.range(effect.value));
  },
  provide: (field) => EditorView.decorations.from(field),
});

function firstSyntaxError(source: string): number | undefined {
  const cursor = javascriptLanguage.parser.parse(source).cursor();
  while (cursor.next()) {
    if (cursor.type.isError) return source.slice(0, cursor.from).split("\n").length;
  }
  return undefined;
}

/** The line at fault. Chromium names none for a syntax error, so the editor's parser finds it. */
export function lineOf(error: Failure, source: string): number | undefined {
  const parsed = error.message.startsWith("SyntaxError") ? firstSyntaxError(source) : undefined;
  const line = error.line ?? parsed;
  return Number.isInteger(line) ? line : undefined;
}
