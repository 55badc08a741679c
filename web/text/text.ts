/** How numbers and declared things are put into words. */

import type { Declaration, Failure, Value } from "../protocol/index.js";
import { NETLOGO_MODEL } from "../protocol/netlogo.js";

const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const ROUNDED = new Intl.NumberFormat("en", {
  maximumSignificantDigits: 4,
  signDisplay: "negative",
});
const EXACT = new Intl.NumberFormat("en", {
  maximumSignificantDigits: 21,
  signDisplay: "negative",
});

/** Whole numbers in full, others to four digits, and a dash for one that is undefined. */
export function numberText(value: number | null | undefined): string {
  if (value == null || Number.isNaN(value)) return "–";
  const size = Math.abs(value);
  if (size >= 1e15 || (size > 0 && size < 1e-4)) return value.toExponential(2);
  return (size >= 1000 ? WHOLE : ROUNDED).format(value);
}

/** Drops the noise that arithmetic leaves on a short decimal, as in 0.30000000000000004. */
export function tidy(value: number): number {
  return Number(value.toPrecision(12));
}

export function signedText(value: number | null | undefined): string {
  return `${value != null && value > 0 ? "+" : ""}${numberText(value)}`;
}

/** A count and its noun, such as "1 run" or "1,200 runs". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function valueText(value: Value): string {
  if (typeof value === "boolean") return value ? "on" : "off";
  return typeof value === "number" ? numberText(value) : value;
}

/** A value that someone has chosen, or a limit on one, which rounding would misstate. */
export function exactText(value: Value): string {
  if (typeof value !== "number") return valueText(value);
  const size = Math.abs(value);
  return size >= 1e15 || (size > 0 && size < 1e-4) ? value.toExponential() : EXACT.format(value);
}

/** A failure's message, with the model's line if the message does not give that already. */
export function failureText({ message, line }: Pick<Failure, "message" | "line">): string {
  if (!line || new RegExp(`\\bline ${line}\\b`, "i").test(message)) return message;
  // A remedy may follow on lines of its own.
  return message.replace(/$/m, ` (line ${line})`);
}

/** The caption of an input, a measure or a tool. */
export function captionOf(
  item: { label?: string } & ({ name: string } | { kind: string }),
): string {
  return item.label ?? ("name" in item ? item.name : item.kind);
}

export function captionWithUnit(item: { name: string; label?: string; unit?: string }): string {
  return captionOf(item) + (item.unit ? ` (${item.unit})` : "");
}

export function titleOf(declaration: Declaration): string {
  return declaration.title ?? declaration.name;
}

/** The names of the measures that a model puts on its charts. */
export function plottedNames(declaration?: Declaration): string[] {
  return (declaration?.measures ?? []).filter(({ plot }) => plot).map(({ name }) => name);
}

/**
 * The measures to offer first: those that are plotted, or else all. A NetLogo model plots none, and
 * its first measure only counts ticks.
 */
export function leadingNames(declaration: Declaration): string[] {
  const plotted = plottedNames(declaration);
  if (plotted.length > 0) return plotted;
  const names = declaration.measures.map(({ name }) => name);
  return declaration.name === NETLOGO_MODEL ? names.slice(1) : names;
}

/** Starts a message with a capital, as a sentence on its own does. */
export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Items under their headings, in order of first mention. Those with none come under "". */
export function grouped<Item>(
  items: Item[],
  headingOf: (item: Item) => string | undefined,
): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const heading = headingOf(item) ?? "";
    const group = groups.get(heading) ?? [];
    group.push(item);
    groups.set(heading, group);
  }
  return groups;
}

/** What to tell of a run that passed from its model's earlier rules to the present ones. */
export function handoverText(tick: number): string {
  return (
    `The model's earlier rules made this run up to tick ${numberText(tick)}. It goes on under ` +
    "the present rules, and cannot be rewound to before then."
  );
}
