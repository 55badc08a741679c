import type { Picture, RunInfo } from "../protocol/index.js";

/** One world at one moment: all that is needed to draw it. */
export interface Frame {
  /** The same object until another run begins. */
  run: RunInfo;
  tick: number;
  /** Every cell's colour, row by row, with bytes R, G, B and A. It is updated in place. */
  cells: Uint32Array;
  /** The turtles, links and extras. */
  picture: Picture;
  /** Ticks per second while the clock runs, and 0 while it is paused. */
  speed: number;
}

/** The frame that follows `last`. Every status must pass through, since it holds only changes. */
export function nextFrame(last: Frame | undefined, now: Omit<Frame, "cells">): Frame {
  const { cols, rows } = now.run.lattice;
  const cells = last?.run === now.run ? last.cells : new Uint32Array(cols * rows);
  const { index, color } = now.picture.patches;
  if (index.length === cells.length) {
    cells.set(color);
  } else {
    for (let at = 0; at < index.length; at++) cells[index[at]] = color[at];
  }
  return { ...now, cells };
}
