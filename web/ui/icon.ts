import { guard } from "lit/directives/guard.js";
import { createElement, type IconNode } from "lucide";

/** A decorative Lucide icon, for a Lit template. */
export function icon(node: IconNode): unknown {
  return guard([node], () => createElement(node, { class: "icon", "aria-hidden": "true" }));
}
