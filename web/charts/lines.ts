/** Lines and fans over time, as drawings for a plot. */

import uPlot from "uplot";
import { endsOf, faded, MUTED, type ResolveColor } from "./axes.js";
import type { Drawing } from "./plot.js";
import type { Series } from "./table.js";

export interface Line extends Series {
  color: string;
  dashed?: boolean;
  /** Whether its fan is hatched, so that it can be told from a tinted one that it overlaps. */
  hatched?: boolean;
  /** Whether the area between it and zero is tinted. */
  filled?: boolean;
}

/** A value with no neighbour has no line, so it gets a dot. */
const loneValues: uPlot.Series.Points.Filter = ({ data }, series) => {
  const sampled = Array.from(data[series].keys()).filter((at) => data[series][at] !== undefined);
  const isDefined = (place: number) => data[series][sampled[place]] != null;
  return sampled.filter(
    (_, place) => isDefined(place) && !isDefined(place - 1) && !isDefined(place + 1),
  );
};

/** A run that has barely begun is still given ten ticks. */
const tickRange: uPlot.Range.Function = ({ data: [ticks] }) => {
  const first = ticks[0] ?? 0;
  return [first, Math.max(ticks[ticks.length - 1] ?? 0, first + 10)];
};

/** Amounts that come near zero are shown from zero. Others fill the height. */
const heightRange: uPlot.Range.Function = (_plot, least, most) =>
  endsOf(least > 0 && least < most / 2 ? 0 : least, most, 0.08);

const aboutZero: uPlot.Range.Function = (_plot, least, most) =>
  least || most ? endsOf(Math.min(0, least), Math.max(0, most), 0.08) : [-1, 1];

function forkMark(tick: number, color: string): (plot: uPlot) => void {
  return (plot) => {
    const { ctx, bbox } = plot;
    const x = Math.round(plot.valToPos(tick, "x", true));
    if (x < bbox.left || x > bbox.left + bbox.width) return;
    ctx.fillStyle = color;
    ctx.fillRect(x, bbox.top, Math.round(uPlot.pxRatio), bbox.height);
  };
}

/** Diagonal stripes, with nothing between them. */
function hatching(color: string): CanvasPattern | string {
  const side = Math.round(6 * uPlot.pxRatio);
  const tile = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const context = tile.getContext("2d") as CanvasRenderingContext2D;
  context.strokeStyle = color;
  context.lineWidth = uPlot.pxRatio;
  // The neighbouring stripes cut the tile's corners.
  for (const shift of [-side, 0, side]) {
    context.moveTo(shift, side);
    context.lineTo(shift + side, 0);
  }
  context.stroke();
  return context.createPattern(tile, "repeat") ?? color;
}

export function linesOver(
  ticks: number[],
  lines: Line[],
  look: { forkTick?: number; isDifference?: boolean; foot: Drawing["foot"] },
): Drawing {
  const columns = lines.flatMap(({ line, fan }) =>
    fan ? [line, fan.median, fan.p90, fan.p10] : [line],
  );
  const options = (resolve: ResolveColor) => {
    const series: uPlot.Series[] = [{}];
    const bands: uPlot.Band[] = [];
    const dashes = (...lengths: number[]) => lengths.map((length) => length * uPlot.pxRatio);
    for (const { color, dashed, hatched, filled, fan } of lines) {
      const stroke = resolve(color);
      const tint = resolve(faded(color, 17));
      series.push({
        stroke,
        width: 1.6,
        pxAlign: 0,
        dash: dashed ? dashes(5, 3) : undefined,
        fill: filled ? tint : undefined,
        points: { show: false, filter: loneValues, size: 4, fill: stroke },
      });
      if (!fan) continue;
      const edge = { stroke: tint, width: 1, points: { show: false } };
      const dash = dashed ? dashes(5, 3) : dashes(1.5, 2.5);
      series.push({ ...edge, stroke, width: 1.4, dash }, edge, { ...edge });
      const fill = hatched ? hatching(resolve(faded(color, 55))) : tint;
      bands.push({ series: [series.length - 2, series.length - 1], fill });
    }
    const scales = {
      x: { time: false, range: tickRange },
      y: { range: look.isDifference ? aboutZero : heightRange },
    };
    const marks =
      look.forkTick === undefined ? [] : [forkMark(look.forkTick, resolve(faded(MUTED, 70)))];
    return { series, bands, scales, hooks: { drawAxes: marks } };
  };
  const styles = lines.map(({ line, fan, ...style }) => [style, !fan]);
  return {
    kind: JSON.stringify([styles, look]),
    data: [ticks, ...columns],
    options,
    foot: look.foot,
  };
}
