// The trials of bench/drawing.mjs, which run in the page.

import { LiveRun } from "../../web/live/live-run.js";
import { cssColor } from "../../web/render/canvas.js";
import { chance } from "../../web/render/colony/paint.js";
import { WorldView } from "../../web/render/world-view.js";

/** @typedef {import("../../web/render/frame.js").Frame} Frame */

const SIDE = 200;
const PIXELS = 800;
const CROWD = { count: 100_000, cols: SIDE, rows: SIDE };
const MILLION_WALKERS = { count: 1_000_000, cols: 1000, rows: 1000 };
const LARGEST_LIFE = { cols: 4096, rows: 4096 };
const TRIAL_MS = 2000;
/** The corners of the `arrow` shape, for a turtle of size 1. */
const ARROW = [
  [0.5, 0],
  [-0.42, 0.36],
  [-0.22, 0],
  [-0.42, -0.36],
];

const nextFrame = () => new Promise(requestAnimationFrame);

/** @param {() => Promise<unknown>} showOne resolves when another frame has been drawn */
async function framesPerSecond(showOne) {
  for (let warmUp = 0; warmUp < 4; warmUp++) await showOne();
  const start = performance.now();
  let frames = 0;
  for (; performance.now() - start < TRIAL_MS; frames++) await showOne();
  return (1000 * frames) / (performance.now() - start);
}

/**
 * Makes a trial that has a run of a built-in model, shown in a view.
 * @param {string} builtIn
 * @param {Record<string, number | string>} params
 * @param {(run: LiveRun, world: WorldView) => Promise<number>} measure
 */
function trial(builtIn, params, measure) {
  return async () => {
    const run = new LiveRun({ builtIn }, { seed: 1, params });
    const world = new WorldView();
    world.style.height = `${PIXELS}px`;
    document.body.replaceChildren(world);
    run.addEventListener("frame", () => Object.assign(world, { frame: run.a }));
    try {
      await run.ready;
      return await measure(run, world);
    } finally {
      run.dispose();
    }
  };
}

/**
 * Spreads a frame's turtles over the world, and gives a function that moves them all on.
 * @param {LiveRun} run
 */
function wanderers(run) {
  const frame = /** @type {Frame} */ (run.a);
  const { x, y, theta } = frame.picture.agents;
  const [across, down] = [theta.map(Math.cos), theta.map(Math.sin)];
  x.set(x.map((_, at) => SIDE * chance(at, 0)));
  y.set(y.map((_, at) => SIDE * chance(at, 1)));
  return () => {
    for (let at = 0; at < x.length; at++) {
      x[at] = (x[at] + across[at] + SIDE) % SIDE;
      y[at] = (y[at] + down[at] + SIDE) % SIDE;
    }
    return { ...frame };
  };
}

/** @param {LiveRun} run */
function asPaths(run) {
  const move = wanderers(run);
  const canvas = Object.assign(document.createElement("canvas"), { width: PIXELS, height: PIXELS });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const colors = Array.from(move().picture.agents.color, cssColor);
  const scale = PIXELS / SIDE;
  document.body.replaceChildren(canvas);
  return framesPerSecond(() => {
    const { x, y, theta, size } = move().picture.agents;
    context.fillStyle = "black";
    context.fillRect(0, 0, PIXELS, PIXELS);
    for (let at = 0; at < x.length; at++) {
      const cos = Math.cos(theta[at]) * size[at];
      const sin = Math.sin(theta[at]) * size[at];
      context.fillStyle = colors[at];
      context.beginPath();
      for (const [ahead, aside] of ARROW) {
        context.lineTo(
          scale * (x[at] + ahead * cos - aside * sin),
          scale * (y[at] + ahead * sin + aside * cos),
        );
      }
      context.fill();
    }
    return nextFrame();
  });
}

/**
 * @param {LiveRun} run
 * @param {WorldView} world
 */
function inWorldView(run, world) {
  const move = wanderers(run);
  return framesPerSecond(async () => {
    world.frame = move();
    await world.updateComplete;
    await nextFrame();
  });
}

/**
 * Counts only the frames that show a new tick.
 * @param {LiveRun} run
 */
async function flatOut(run) {
  await run.setSpeed(Number.POSITIVE_INFINITY);
  await run.run();
  return framesPerSecond(async () => {
    const tick = run.a?.tick;
    while (run.a?.tick === tick) await nextFrame();
  });
}

/** @param {LiveRun} run */
async function framesUntilPaused(run) {
  await flatOut(run);
  run.attempt(run.pause());
  let frames = 0;
  for (; run.running; frames++) await nextFrame();
  return frames;
}

/** @param {LiveRun} run */
async function msUntilPaused(run) {
  await flatOut(run);
  const start = performance.now();
  await run.pause();
  await nextFrame();
  return performance.now() - start;
}

/**
 * The colony is drawn in every frame, between its ticks too.
 * @param {LiveRun} run
 */
async function atUsualSpeed(run) {
  await run.step(300);
  await run.run();
  return framesPerSecond(nextFrame);
}

const trials = {
  paths: trial("agents", CROWD, asPaths),
  world: trial("agents", CROWD, inWorldView),
  live: trial("agents", CROWD, flatOut),
  pause: trial("agents", CROWD, framesUntilPaused),
  walkers: trial("agents", MILLION_WALKERS, flatOut),
  walkersPause: trial("agents", MILLION_WALKERS, msUntilPaused),
  life: trial("life", LARGEST_LIFE, flatOut),
  lifePause: trial("life", LARGEST_LIFE, msUntilPaused),
  colony: trial("colony", {}, atUsualSpeed),
  matureColony: trial("colony", { preset: "mature" }, atUsualSpeed),
};
Object.assign(globalThis, { trials });
