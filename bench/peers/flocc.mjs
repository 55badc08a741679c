// Flocc: agents in an environment. It has no cell-occupancy index, so grid models keep their
// own; its Terrain holds only bytes, so real-valued fields use one agent per cell. That makes
// `diffuse` and `ants` so slow that ../sections/speed.mjs skips them.

import { Agent, Environment, Terrain, utils } from "flocc";
import {
  fieldStats,
  flockStats,
  initialFood,
  MOORE,
  random,
  randomInt,
  schellingStats,
  shortest,
  sum,
  TAU,
  walkStart,
  walkStats,
  wrap,
} from "./common.mjs";

/** @import { Params, Species } from "./workloads.mjs" */

const IN_ORDER = { randomizeOrder: false };

/** @param {number} size */
const world = (size, torus = true) => new Environment({ width: size, height: size, torus });

/**
 * @param {Environment} env
 * @param {object} data
 */
function add(env, data) {
  const agent = new Agent(data);
  env.addAgent(agent);
  return agent;
}

/**
 * A torus of cell agents that diffuse `value`. Flocc applies a rule's returned data synchronously.
 * @param {number} size
 * @param {number} rate
 * @param {number} keep
 * @param {(x: number, y: number) => object} initial
 */
function field(size, rate, keep, initial) {
  const env = world(size);
  /** @param {Agent} cell */
  function tick(cell) {
    let around = 0;
    for (const other of cell.get("neighbours")) around += other.get("value");
    return { value: keep * ((1 - rate) * cell.get("value") + (rate / 8) * around) };
  }
  const cells = env.getAgents();
  for (let y = 0; y < size; y++)
    for (let x = 0; x < size; x++) add(env, { ...initial(x, y), tick });
  cells.forEach((cell, i) => {
    const x = i % size;
    const y = Math.floor(i / size);
    cell.set(
      "neighbours",
      MOORE.map(([dx, dy]) => cells[wrap(y + dy, size) * size + wrap(x + dx, size)]),
    );
  });
  return env;
}

/** @param {Params["schelling"]} p */
export function schelling(p) {
  const { size, radius, wanted } = p;
  const env = world(size, false);
  const grid = new Array(size * size).fill(null);
  /** @param {Agent} agent */
  function moveToEmpty(agent) {
    let cell = randomInt(grid.length);
    while (grid[cell]) cell = randomInt(grid.length);
    grid[cell] = agent;
    agent.set({ x: cell % size, y: Math.floor(cell / size) });
  }
  /** @param {Agent} agent */
  function tick(agent) {
    const { x: cx, y: cy, group } = agent.getData();
    let alike = -1;
    for (let y = Math.max(0, cy - radius); y <= Math.min(size - 1, cy + radius); y++)
      for (let x = Math.max(0, cx - radius); x <= Math.min(size - 1, cx + radius); x++)
        if (grid[y * size + x]?.get("group") === group) alike++;
    if (alike >= wanted) return;
    moveToEmpty(agent);
    grid[cy * size + cx] = null;
  }
  for (let i = 0; i < p.agents; i++) moveToEmpty(add(env, { group: 1 + (i % 2), tick }));
  return {
    step: () => env.tick(),
    observe: () =>
      schellingStats(
        grid.map((a) => a?.get("group") ?? 0),
        p,
      ),
  };
}

/** @param {Params["flocking"]} p */
export function flocking(p) {
  const { size, vision, separation, cohere, separate, match } = p;
  const env = world(size);
  /** @param {Agent} bird */
  function tick(bird) {
    const { x, y, vx, vy } = bird.getData();
    let n = 0;
    let ax = 0;
    let ay = 0;
    // At this population, testing every bird is faster than Flocc's KDTree.
    for (const other of env.getAgents()) {
      const o = other.getData();
      const dx = shortest(o.x - x, size);
      const dy = shortest(o.y - y, size);
      const d2 = dx * dx + dy * dy;
      if (d2 > vision * vision || other === bird) continue;
      const pull = d2 < separation * separation ? cohere - separate : cohere;
      n++;
      ax += pull * dx + match * o.vx;
      ay += pull * dy + match * o.vy;
    }
    const ux = vx + ax / (n || 1);
    const uy = vy + ay / (n || 1);
    const length = Math.hypot(ux, uy);
    bird.set({ vx: ux / length, vy: uy / length, x: x + ux / length, y: y + uy / length });
  }
  for (let i = 0; i < p.agents; i++) {
    const x = random() * size;
    const y = random() * size;
    const angle = random() * TAU;
    add(env, { x, y, vx: Math.cos(angle), vy: Math.sin(angle), tick });
  }
  return {
    step: () => env.tick(),
    observe: () =>
      flockStats(
        env.getAgents().map((a) => a.getData()),
        p,
      ),
  };
}

/** @param {Params["wolfsheep"]} p */
export function wolfsheep(p) {
  const { size, regrowth } = p;
  // One environment per species, so that all sheep act before any wolf.
  const sheep = world(size, false);
  const wolves = world(size, false);
  const meadow = world(size, false);
  const grass = new Terrain(size, size, { grayscale: true, async: true });
  grass.init(() => (random() < 0.5 ? 0 : 1 + randomInt(regrowth)));
  grass.addRule((x, y) => {
    const countdown = grass.sample(x, y);
    if (countdown > 0) grass.set(x, y, countdown - 1);
  });
  meadow.use(grass);
  const sheepAt = new Map();
  /**
   * @param {number} x
   * @param {number} y
   */
  function graze(x, y) {
    if (grass.sample(x, y) > 0) return false;
    grass.set(x, y, regrowth);
    return true;
  }
  /**
   * @param {number} x
   * @param {number} y
   */
  function hunt(x, y) {
    const prey = sheepAt.get(y * size + x);
    if (!prey?.length) return false;
    sheep.removeAgent(prey.splice(randomInt(prey.length), 1)[0]);
    return true;
  }
  /**
   * @param {Environment} env
   * @param {Species} species
   * @param {(x: number, y: number) => boolean} feed
   */
  function populate(env, { count, gain, birth, diesBelow }, feed) {
    /** @param {Agent} agent */
    function tick(agent) {
      const from = agent.getData();
      let x = 0;
      let y = 0;
      do {
        const [dx, dy] = MOORE[randomInt(8)];
        x = from.x + dx;
        y = from.y + dy;
      } while (x < 0 || x >= size || y < 0 || y >= size);
      let energy = from.energy + (feed(x, y) ? gain - 1 : -1);
      if (energy < diesBelow) return env.removeAgent(agent);
      if (random() < birth) {
        energy /= 2;
        add(env, { x, y, energy, tick });
      }
      agent.set({ x, y, energy });
    }
    for (let i = 0; i < count; i++)
      add(env, { x: randomInt(size), y: randomInt(size), energy: 1 + randomInt(2 * gain), tick });
  }
  populate(sheep, p.sheep, graze);
  populate(wolves, p.wolves, hunt);
  return {
    step() {
      sheep.tick();
      sheepAt.clear();
      for (const s of sheep.getAgents()) {
        const cell = s.get("y") * size + s.get("x");
        if (!sheepAt.get(cell)?.push(s)) sheepAt.set(cell, [s]);
      }
      wolves.tick();
      meadow.tick(IN_ORDER);
    },
    observe: () => ({
      sheep: sheep.getAgents().length,
      wolves: wolves.getAgents().length,
      grass: samples(grass).filter((countdown) => countdown === 0).length,
    }),
  };
}

/** @param {Terrain} terrain */
function samples(terrain) {
  const { width, height } = terrain;
  return Array.from({ length: width * height }, (_, i) =>
    terrain.sample(i % width, Math.floor(i / width)),
  );
}

/** @param {Params["life"]} params */
export function life({ size, density }) {
  const env = world(size);
  const terrain = new Terrain(size, size, { grayscale: true });
  terrain.init(() => (random() < density ? 1 : 0));
  terrain.addRule((x, y) => {
    const around = utils.sum(terrain.neighbors(x, y, 1, true));
    return around === 2 ? terrain.sample(x, y) : around === 3 ? 1 : 0;
  });
  env.use(terrain);
  return { step: () => env.tick(IN_ORDER), observe: () => ({ live: sum(samples(terrain)) }) };
}

/** @param {Params["diffuse"]} params */
export function diffuse({ size, rate }) {
  const env = field(size, rate, 1, () => ({ value: random() }));
  return { step: () => env.tick(IN_ORDER), observe: () => fieldStats(env.stat("value")) };
}

/** @param {Params["ants"]} p */
export function ants(p) {
  const { size, nestRadius, threshold, turn, wiggle } = p;
  const nest = size / 2 + 0.5;
  const ground = field(size, p.rate, p.keep, (x, y) => ({ value: 0, food: initialFood(x, y, p) }));
  const colony = world(size);
  const cells = ground.getAgents();
  /**
   * @param {number} x
   * @param {number} y
   */
  const cellAt = (x, y) => cells[Math.floor(wrap(y, size)) * size + Math.floor(wrap(x, size))];
  /**
   * @param {number} x
   * @param {number} y
   * @param {number} angle
   */
  const sniff = (x, y, angle) => cellAt(x + Math.cos(angle), y + Math.sin(angle)).get("value");
  let delivered = 0;
  /** @param {Agent} ant */
  function tick(ant) {
    let { x, y, heading, carrying } = ant.getData();
    const here = cellAt(x, y);
    if (carrying) {
      here.increment("value");
      if (Math.hypot(nest - x, nest - y) > nestRadius) heading = Math.atan2(nest - y, nest - x);
      else {
        carrying = false;
        delivered++;
        heading += Math.PI;
      }
    } else if (here.get("food") > 0) {
      here.decrement("food");
      carrying = true;
      heading += Math.PI;
    } else {
      const ahead = Math.max(sniff(x, y, heading), threshold);
      const plus = sniff(x, y, heading + turn);
      const minus = sniff(x, y, heading - turn);
      if (plus > ahead || minus > ahead) heading += plus > minus ? turn : -turn;
    }
    heading += (2 * random() - 1) * wiggle;
    ant.set({ x: x + Math.cos(heading), y: y + Math.sin(heading), heading, carrying });
  }
  for (let i = 0; i < p.agents; i++)
    add(colony, { x: nest, y: nest, heading: random() * TAU, carrying: false, tick });
  return {
    step() {
      colony.tick(IN_ORDER);
      ground.tick(IN_ORDER);
    },
    observe: () => ({
      delivered,
      pheromone: sum(ground.stat("value")),
      food: sum(ground.stat("food")) + sum(colony.stat("carrying")) + delivered,
    }),
  };
}

/** @param {Params["walk"]} p */
export function walk(p) {
  const env = world(p.size);
  const walkers = env.getAgents();
  /** @param {Agent} walker */
  function tick(walker) {
    const angle = random() * TAU;
    walker.set("x", walker.get("x") + Math.cos(angle));
    walker.set("y", walker.get("y") + Math.sin(angle));
  }
  for (let i = 0; i < p.agents; i++) {
    const [x, y] = walkStart(i, p.size);
    add(env, { x: x + 0.5, y: y + 0.5, tick });
  }
  return {
    step: () => env.tick(IN_ORDER),
    observe: () => walkStats((i) => [walkers[i].get("x"), walkers[i].get("y")], p),
  };
}
