import { blankCanvas, type Context } from "../canvas.js";
import type { Viewport } from "../viewport.js";

/** A small drawing in a box from -50 to 50, heading along +x. Those with one key look the same. */
export interface Figure {
  key: string;
  draw(context: Context): void;
}

/** How much larger than its box a figure may be, with its legs, wings and load. */
const MARGIN = 1.6;
const MOST_SPRITES = 600;
/** Figures longer than this many pixels are few, and are drawn afresh. */
const LARGEST_SPRITE = 128;

/** Figures that are drawn once and then copied. */
export class Sprites {
  readonly #drawn = new Map<string, HTMLCanvasElement>();

  /** Draws a figure `length` units long. It leaves the context's transform changed. */
  place(
    context: Context,
    view: Viewport,
    figure: Figure,
    x: number,
    y: number,
    length: number,
    heading = 0,
  ): void {
    const { box, origin, scale } = view;
    const pixels = length * scale;
    const across = origin.x + x * scale;
    const down = origin.y + y * scale;
    if (across + pixels < box.left || across - pixels > box.left + box.width) return;
    if (down + pixels < box.top || down - pixels > box.top + box.height) return;
    const cos = (Math.cos(heading) * pixels) / 100;
    const sin = (Math.sin(heading) * pixels) / 100;
    context.setTransform(cos, sin, -sin, cos, across, down);
    if (pixels > LARGEST_SPRITE) {
      context.save();
      figure.draw(context);
      context.restore();
      return;
    }
    const reach = 50 * MARGIN;
    context.drawImage(this.#spriteOf(figure, pixels), -reach, -reach, 2 * reach, 2 * reach);
  }

  #spriteOf(figure: Figure, pixels: number): HTMLCanvasElement {
    // A sprite up to twice as fine as the screen stays crisp when it is turned.
    const grade = Math.ceil(2 * Math.log2(pixels * 1.3));
    const key = `${grade} ${figure.key}`;
    let sprite = this.#drawn.get(key);
    if (!sprite) {
      if (this.#drawn.size >= MOST_SPRITES) this.#drawn.clear();
      const side = Math.ceil(2 ** (grade / 2) * MARGIN);
      const context = blankCanvas(side, side);
      const unit = side / (100 * MARGIN);
      context.setTransform(unit, 0, 0, unit, side / 2, side / 2);
      figure.draw(context);
      sprite = context.canvas;
      this.#drawn.set(key, sprite);
    }
    return sprite;
  }
}
