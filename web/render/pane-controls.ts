/** What lies over each pane: the surface that takes input, its captions and its buttons. */

import { html, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { type StyleInfo, styleMap } from "lit/directives/style-map.js";
import { createElement, type IconNode, Minus, Plus, Scan } from "lucide";
import { type PaneActions, type PaneInput, ZOOM_STEP } from "./pane-input.js";
import { Viewport } from "./viewport.js";

function button(label: string, icon: IconNode, press: () => void): TemplateResult {
  const drawn = () => createElement(icon, { width: 15, height: 15, "aria-hidden": "true" });
  return html`<button type="button" aria-label=${label} title=${label} @click=${press}>
    ${guard([], drawn)}
  </button>`;
}

/** How many CSS pixels the zoom buttons need beside the world. */
const ZOOM_ROOM = 44;

/** Moves the zoom buttons onto the world, if they would otherwise lie across its edge. */
function zoomInset({ pane, ratio }: Viewport): StyleInfo {
  const { box, filled } = new Viewport(pane, ratio);
  const inset = (side: "width" | "height"): string => {
    const margin = (box[side] - filled[side]) / 2 / ratio;
    return `${margin < ZOOM_ROOM ? margin : 0}px`;
  };
  return { marginRight: inset("width"), marginBottom: inset("height") };
}

export function paneControls(
  name: string,
  actions: PaneActions,
  input: PaneInput,
  captions: unknown,
): TemplateResult {
  const view = actions.view();
  const { box } = view.pane;
  const tool = actions.tool();
  // A greedy pane takes one finger's drag, which would otherwise scroll the page.
  const isGreedy =
    actions.takesMouse() ||
    tool?.pointer === "brush" ||
    (actions.isImmersive() && view.pose.zoom > 1);
  const sides = Object.entries(box).map(([side, pixels]) => [side, `${pixels}px`]);
  const place = styleMap(Object.fromEntries(sides));
  const zoomBy = (factor: number) => () => actions.zoom(actions.view().zoomed(factor));
  const { aim, byKeyboard } = input;
  // The buttons would take the presses that are meant for the corner of the model's world.
  const isInTheWay = actions.takesMouse() && view.pose.zoom === 1;
  const enter = actions.takesMouse() ? "holds the mouse down" : "inspects";
  return html`<div class="pane" role="group" aria-label=${name} style=${place}>
    <div
      class="touch ${tool || actions.takesMouse() ? "aiming" : ""} ${isGreedy ? "greedy" : ""}"
      role="application"
      tabindex="0"
      aria-label=${name}
      aria-describedby="keys-${view.pane.name}"
      @pointerdown=${input.onPointerDown}
      @pointermove=${input.onPointerMove}
      @pointerup=${input.onPointerUp}
      @pointercancel=${input.onPointerUp}
      @pointerleave=${input.onLeave}
      @touchmove=${input.onTouchMove}
      @wheel=${input.onWheel}
      @keydown=${input.onKeyDown}
      @keyup=${input.onKeyUp}
      @focus=${input.onFocus}
      @blur=${input.onLeave}
    ></div>
    ${captions}
    <p class="keys" id="keys-${view.pane.name}">
      Arrows move the cursor, Enter ${tool ? "uses the tool" : enter}, + and − zoom,
      Shift and arrows pan, 0 fits.
    </p>
    <span class="spoken" aria-live="polite">
      ${aim && byKeyboard ? `Cursor at ${Math.floor(aim.x)}, ${Math.floor(aim.y)}` : ""}
    </span>
    <div class="zoom ${isInTheWay ? "away" : ""}" style=${styleMap(zoomInset(view))} data-repeatable>
      ${button("Zoom in", Plus, zoomBy(ZOOM_STEP))}
      ${button("Zoom out", Minus, zoomBy(1 / ZOOM_STEP))}
      ${button("Fit to view", Scan, () => actions.pan())}
    </div>
  </div>`;
}
