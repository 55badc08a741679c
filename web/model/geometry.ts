/**
 * The few calculations that hooks ask for so often that crossing into the engine would cost more
 * than they do. They give the engine's bits, since they use only exactly rounded arithmetic.
 */

import type { Column } from "./column.js";
import type { NLPatch } from "./patch.js";
import type { Place } from "./places.js";
import type { NLTurtle } from "./turtle.js";
import type { World } from "./world.js";

/** One direction of the turtles' plane. */
export class Axis {
  /** A longer way than this is shorter across the seam. */
  private readonly longest: number;

  constructor(
    /** The turtles' coordinates. */
    private readonly column: Column<Float64Array>,
    private readonly coordinateOf: (place: Place) => number,
    readonly length: number,
    wraps: boolean,
  ) {
    this.longest = wraps ? 0.5 * length : Number.POSITIVE_INFINITY;
  }

  /** The shortest signed way from one coordinate to another. */
  offset(from: number, to: number): number {
    const direct = to - from;
    return Math.abs(direct) > this.longest ? +this.acrossSeam(direct) : direct;
  }

  /** The same from a turtle to a place. Loops over neighbours call it, so it is short to inline. */
  between(from: NLTurtle, to: Place): number {
    const other = to as NLTurtle | undefined;
    if (other?.$family === "turtle" && other.$world === from.$world) {
      const { current } = this.column;
      const direct = current[other.$row] - current[from.$row];
      if (Math.abs(direct) <= this.longest) return direct;
      if (direct > 0) return direct - this.length;
      if (direct < 0) return direct + this.length;
    }
    return +this.betweenAny(from, to);
  }

  private betweenAny(from: Place, to: Place): number {
    return this.offset(this.coordinateOf(from), this.coordinateOf(to));
  }

  /** Either end may lie any number of laps outside the world. */
  private acrossSeam(direct: number): number {
    const { length } = this;
    // Adding zero turns -0 into 0.
    const way =
      Math.abs(direct) > length && Number.isFinite(direct) ? (direct % length) + 0 : direct;
    return Math.abs(way) > this.longest ? way - Math.sign(way) * length : way;
  }
}

/** The shortest distance between two points. */
export function distance(world: World, x: number, y: number, toX: number, toY: number): number {
  const across = world.across.offset(x, toX);
  const down = world.down.offset(y, toY);
  return Math.sqrt(across * across + down * down);
}

/** Where the patches within one radius lie from its centre, in the engine's order. */
interface Disc {
  /** The most steps that any lies away, across or down. */
  reach: number;
  across: Int32Array;
  down: Int32Array;
  /** The same, as places in the list of patches. */
  offsets: Int32Array;
}

/** A model that asks for more radii than this probably works each one out anew. */
const MOST_DISCS = 32;

/** The patches within a radius. On a square grid every disc has one shape, which is kept. */
export class Discs {
  readonly #byRadius = new Map<number, Disc>();

  constructor(private readonly world: World) {}

  around(centre: NLPatch, radius: number): NLPatch[] {
    const { world } = this;
    const { $row: row, x, y } = centre;
    const disc = this.#byRadius.get(radius) ?? this.#learn(radius);
    if (!disc) return this.#askEngine(row, radius);
    const { reach, offsets } = disc;
    const isClear = x >= reach && y >= reach && x + reach < world.cols && y + reach < world.rows;
    if (!isClear) return this.#overEdge(disc, x, y);
    const { patches } = world;
    const found = new Array<NLPatch>(offsets.length);
    for (let place = 0; place < found.length; place++) found[place] = patches[row + offsets[place]];
    return found;
  }

  #askEngine(row: number, radius: number): NLPatch[] {
    return this.world.foundPatches(this.world.raw.find_patches_in_radius(row, radius));
  }

  /** Takes a disc's shape from the middle of the world, if it fits there. */
  #learn(radius: number): Disc | undefined {
    const { cols, rows, isHex } = this.world;
    const fits = 2 * Math.ceil(radius) < Math.min(cols, rows);
    if (isHex || !fits || this.#byRadius.size === MOST_DISCS) return undefined;
    // A patch's constructor may ask before the others exist.
    if (this.world.patches.length < cols * rows) return undefined;
    const [x, y] = [cols >> 1, rows >> 1];
    const patches = this.#askEngine(y * cols + x, radius);
    const across = Int32Array.from(patches, (patch) => patch.x - x);
    const down = Int32Array.from(patches, (patch) => patch.y - y);
    const offsets = across.map((steps, place) => down[place] * cols + steps);
    const disc = { reach: down.at(-1) ?? 0, across, down, offsets };
    this.#byRadius.set(radius, disc);
    return disc;
  }

  #overEdge({ across, down }: Disc, x: number, y: number): NLPatch[] {
    const { cols, rows, patches, settings } = this.world;
    const { wrapX, wrapY } = settings.lattice;
    const found = [];
    for (let place = 0; place < across.length; place++) {
      const col = wrapped(x + across[place], cols, wrapX);
      const row = wrapped(y + down[place], rows, wrapY);
      if (col >= 0 && row >= 0) found.push(patches[row * cols + col]);
    }
    return found;
  }
}

/** A column or a row brought into the world by at most one lap, or −1 beyond an edge. */
function wrapped(place: number, count: number, wraps: boolean): number {
  if (place >= 0 && place < count) return place;
  if (!wraps) return -1;
  return place < 0 ? place + count : place - count;
}
