import type uPlot from "uplot";
import type { ResolveColor } from "./axes.js";
import type { Drawing } from "./plot.js";

/**
 * Marks in any order, on axes with these ends. uPlot wants ascending x, so it is given only the
 * corners. A plot keeps its first `draw`, which must therefore read the latest marks itself.
 */
export function freeDrawing(
  across: number[],
  up: number[],
  draw: (plot: uPlot, resolve: ResolveColor) => void,
): Drawing {
  const range: uPlot.Range.Function = (_plot, least, most) => [least, most];
  const options: Drawing["options"] = (resolve) => ({
    series: [{}, { paths: () => null, points: { show: false } }],
    scales: { x: { time: false, range }, y: { range } },
    hooks: { draw: [(plot) => draw(plot, resolve)] },
  });
  return { kind: "free", data: [across, up], options };
}
