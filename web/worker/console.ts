/** Passes a model's console output to the page, without letting a loop flood it. */

import type { ConsoleLine } from "./envelope.js";

const MOST_LINES_A_SECOND = 200;
const LONGEST_LINE = 2000;
const MOST_ITEMS = 100;

/** The first items, and a mark if there are more. */
function listed<Item>(items: Item[], textOf: (item: Item) => string): string {
  const texts = items.slice(0, MOST_ITEMS).map(textOf);
  return [...texts, ...(items.length > MOST_ITEMS ? ["…"] : [])].join(", ");
}

/** Patches and turtles refer to the whole world, so only an object's first level is shown. */
function show(value: unknown, nested = false): string {
  if (typeof value === "string") return nested ? JSON.stringify(value) : value;
  if (typeof value === "function") return `[function ${value.name}]`;
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) {
    if (nested) return `[${value.length} items]`;
    return `[${listed(value, (item) => show(item, true))}]`;
  }
  if (value instanceof Map || value instanceof Set) {
    const kind = value instanceof Map ? "Map" : "Set";
    if (nested) return `${kind}(${value.size})`;
    const entry = ([key, own]: [unknown, unknown]): string =>
      kind === "Map" ? `${show(key, true)} => ${show(own, true)}` : show(own, true);
    return `${kind}(${value.size}) { ${listed([...value.entries()], entry)} }`;
  }
  if (value.toString && value.toString !== Object.prototype.toString) return String(value);
  if (nested) return "{…}";
  return `{ ${listed(Object.entries(value), ([key, field]) => `${key}: ${show(field, true)}`)} }`;
}

/** Sends each line at once, so that it also arrives from inside an endless loop. */
export function forwardConsole(send: (line: ConsoleLine) => void): void {
  let secondBegan = 0;
  let lines = 0;
  const levels = { log: "log", info: "log", debug: "log", warn: "warn", error: "error" } as const;
  for (const [method, level] of Object.entries(levels)) {
    const original = console[level];
    console[method as keyof typeof levels] = (...values: unknown[]) => {
      if (performance.now() - secondBegan > 1000) {
        secondBegan = performance.now();
        lines = 0;
      }
      lines += 1;
      if (lines === MOST_LINES_A_SECOND) {
        send({ level: "warn", text: "Too much output; some is left out." });
      }
      if (lines >= MOST_LINES_A_SECOND) return;
      original(...values);
      const text = values.map((value) => show(value)).join(" ");
      send({ level, text: text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE)}…` : text });
    };
  }
}
