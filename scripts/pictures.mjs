// Takes the gallery's thumbnails and the README's screenshots from the built site in dist/.
// It takes those that are missing, or else those named, or `all`.

import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { launchChromium, root, serve } from "../tests/support/browser.mjs";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("../web/app/shell.js").App} App */

const MODEL_SIZE = { width: 600, height: 400 };
/** A lesson shows one pane of each world: the first, unless it is listed here. */
const LESSON_PANES = new Map([["lesson-queen", 1]]);
const LESSON_SIZE = { width: 500, height: 400 };
const USUAL_TICKS = 250;
/**
 * Where the usual tick is too early or too late to show what a model does.
 * @type {Record<string, number>}
 */
const TICKS = {
  colony: 1200,
  antz: 500,
  life: 80,
  "hex-life": 10,
  egol3: 25,
  agents: 500,
  dla: 1500,
  "forest-fire": 70,
  epidemic: 30,
  sir: 70,
  deer: 80,
  sugarscape: 40,
  "civil-violence": 2,
  flocking: 120,
  "coral-reef": 30,
  "bus-bunching": 1000,
};

const SCREENSHOTS = [
  { name: "studio", model: "colony", tick: 4000, width: 1600 },
  { name: "netlogo", model: "coral-reef", tick: 120, width: 1200 },
];

const wanted = process.argv.slice(2);

/**
 * @param {string} name
 * @param {string} path
 */
function isWanted(name, path) {
  return wanted.length === 0 ? !existsSync(path) : wanted.includes(name) || wanted.includes("all");
}

/**
 * Opens an address, and takes its run to a tick, or a lesson to its answer.
 * @param {Page} page
 * @param {string} url
 * @param {number} tick
 */
async function stage(page, url, tick) {
  // Going to the address that is on show is a reload, which would restore its autosave.
  await page.goto("about:blank");
  await page.goto(url);
  const lastWorld = url.includes("lesson=") ? 1 : 0;
  await page.locator("formicary-world").nth(lastWorld).waitFor();
  await page.locator("formicary-app").evaluate(async (app, tick) => {
    const { studio } = /** @type {App} */ (app);
    const { session } = studio;
    await session?.run.step(session.lesson?.ticks ?? tick);
    await session?.run.send({ op: "status" });
    studio.offerUndo(undefined);
  }, tick);
}

/**
 * The worlds on show, side by side and cropped to fill a thumbnail, as WebP in base 64.
 * @param {Element[]} worlds
 * @param {{ width: number, height: number, pane?: number }} crop
 */
async function thumbnailOf(worlds, { width, height, pane }) {
  const gap = 4;
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { width: (width + gap) * worlds.length - gap, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.imageSmoothingQuality = "high";
  for (const [place, world] of worlds.entries()) {
    const view = /** @type {HTMLElementTagNameMap["formicary-world"]} */ (world);
    const picture = await createImageBitmap(await view.toPng());
    const part = /** @type {HTMLElement | undefined} */ (
      view.renderRoot.querySelectorAll(".pane")[pane ?? -1]
    );
    const box = part
      ? new DOMRect(part.offsetLeft, part.offsetTop, part.offsetWidth, part.offsetHeight)
      : new DOMRect(0, 0, picture.width, picture.height);
    const scale = Math.min(box.width / width, box.height / height);
    const [across, down] = [width * scale, height * scale];
    const left = box.left + (box.width - across) / 2;
    const top = box.top + (box.height - down) / 2;
    context.drawImage(picture, left, top, across, down, place * (width + gap), 0, width, height);
  }
  return canvas.toDataURL("image/webp", 0.72).split(",")[1];
}

/**
 * @param {Page} page
 * @param {string} site
 */
async function takeThumbnails(page, site) {
  const folder = join(root, "www/thumbnails");
  await mkdir(folder, { recursive: true });
  await page.goto(`${site}?model=agents`);
  await page.getByRole("button", { name: "Gallery" }).click();
  await page.getByRole("dialog").waitFor();
  const cards = await page
    .getByRole("dialog")
    .getByRole("link")
    .evaluateAll((links) =>
      links.map((link) => [
        /** @type {HTMLAnchorElement} */ (link).href,
        link.querySelector("img")?.src ?? "",
      ]),
    );
  for (const [address, picture] of cards) {
    const name = basename(picture, ".webp");
    const path = join(folder, basename(picture));
    if (!isWanted(name, path)) continue;
    const ofLesson = { ...LESSON_SIZE, pane: LESSON_PANES.get(name) ?? 0 };
    const crop = name.startsWith("lesson-") ? ofLesson : MODEL_SIZE;
    await stage(page, `${address}&seed=1`, TICKS[name] ?? USUAL_TICKS);
    const thumbnail = await page.locator("formicary-world").evaluateAll(thumbnailOf, crop);
    await writeFile(path, thumbnail, "base64");
    console.log(path);
  }
}

/**
 * @param {Page} page
 * @param {string} site
 * @param {{ name: string, model: string, tick: number, width: number }} screenshot
 */
async function takeScreenshot(page, site, { name, model, tick, width }) {
  const path = join(root, `docs/images/${name}.png`);
  if (!isWanted(name, path)) return;
  await page.setViewportSize({ width, height: (width * 5) / 8 });
  await stage(page, `${site}?model=${model}&seed=1`, tick);
  // An export waits until the world has been painted in full.
  await page.locator("formicary-world").evaluateAll(thumbnailOf, MODEL_SIZE);
  await page.screenshot({ path });
  console.log(path);
}

const [site, browser] = await Promise.all([serve(), launchChromium()]);
try {
  const page = await browser.newPage({
    viewport: { width: 1600, height: 1000 },
    colorScheme: "dark",
    reducedMotion: "reduce",
    serviceWorkers: "block",
  });
  page.setDefaultTimeout(0);
  await takeThumbnails(page, site.url);
  for (const screenshot of SCREENSHOTS) await takeScreenshot(page, site.url, screenshot);
} finally {
  await browser.close();
  site.close();
}
