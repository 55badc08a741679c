/** Marking the line that an error blames. */

import { javascriptLanguage } from "@codemirror/lang-javascript";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { SyntaxNode } from "@lezer/common";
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

/** An error as the editor shows it. */
export type Fault = Pick<Failure, "message" | "line">;

/** Where the editor's parser first fails. It passes over a string that lacks its closing quote. */
function firstSyntaxError(source: string): SyntaxNode | undefined {
  const cursor = javascriptLanguage.parser.parse(source).cursor();
  while (cursor.next()) {
    const { type, from, to } = cursor;
    const isOpenString = type.name === "String" && source[to - 1] !== source[from];
    if (type.isError || isOpenString) return cursor.node;
  }
  return undefined;
}

/** The innermost opening bracket around this node. */
function bracketAround({ parent }: SyntaxNode): SyntaxNode | undefined {
  if (!parent) return undefined;
  const first = parent.firstChild;
  return first && ["(", "[", "{"].includes(first.name) ? first : bracketAround(parent);
}

/**
 * Finds the line to blame. Chromium names none for a syntax error, and a bracket that is never
 * closed fails only at the end of the text, which says nothing of where it was opened.
 */
export function faultOf({ message, line }: Failure, source: string): Fault {
  const lineOf = ({ from }: SyntaxNode): number => source.slice(0, from).split("\n").length;
  const error = message.startsWith("SyntaxError") ? firstSyntaxError(source) : undefined;
  const bracket = error && error.from >= source.trimEnd().length && bracketAround(error);
  if (bracket) {
    return { message: `${message}. A “${bracket.name}” is never closed.`, line: lineOf(bracket) };
  }
  return { message, line: Number.isInteger(line) ? line : error && lineOf(error) };
}
