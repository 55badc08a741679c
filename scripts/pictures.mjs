// Takes the gallery's thumbnails and the README's screenshot from the built site in dist/.
// It takes those that are missing, or else those named, or `all`.

import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { launchChromium, root, serve } from "../tests/support/browser.mjs";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("../web/app/shell.js").App} App */

const SIZE = { width: 600, height: 400 };
const USUAL_TICKS = 250;
/**
 * Where the usual tick is too early or too late to show what a model does.
 * @type {Record<string, number>}
 */
const TICKS = {
  colony: 1250,
  antz: 500,
  life: 80,
  agents: 500,
  dla: 1500,
  "forest-fire": 120,
  epidemic: 90,
};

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
  await page.goto(url);
  await page
    .locator("formicary-world")
    .nth(url.includes("lesson=") ? 1 : 0)
    .waitFor();
  await page.locator("formicary-app").evaluate(async (app, tick) => {
    const { session } = /** @type {App} */ (app).studio;
    await session?.run.step(session.lesson?.ticks ?? tick);
    await session?.run.send({ op: "status" });
  }, tick);
}

/**
 * The worlds on show, side by side and cropped to fill a thumbnail, as WebP in base 64.
 * @param {Element[]} worlds
 * @param {typeof SIZE} size
 */
async function thumbnailOf(worlds, { width, height }) {
  const canvas = Object.assign(document.createElement("canvas"), {
    width: width * worlds.length,
    height,
  });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.imageSmoothingQuality = "high";
  for (const [place, world] of worlds.entries()) {
    const view = /** @type {HTMLElementTagNameMap["formicary-world"]} */ (world);
    const picture = await createImageBitmap(await view.toPng());
    const scale = Math.min(picture.width / width, picture.height / height);
    const [left, top] = [
      (picture.width - width * scale) / 2,
      (picture.height - height * scale) / 2,
    ];
    context.drawImage(
      picture,
      left,
      top,
      width * scale,
      height * scale,
      place * width,
      0,
      width - 2 * (worlds.length - 1 - place),
      height,
    );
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
    await stage(page, `${address}&seed=1`, TICKS[name] ?? USUAL_TICKS);
    await writeFile(
      path,
      await page.locator("formicary-world").evaluateAll(thumbnailOf, SIZE),
      "base64",
    );
    console.log(path);
  }
}

/**
 * @param {Page} page
 * @param {string} site
 */
async function takeScreenshot(page, site) {
  const path = join(root, "docs/images/studio.png");
  if (!isWanted("studio", path)) return;
  await stage(page, `${site}?model=colony&seed=1`, 4050);
  await page.locator("formicary-world").evaluateAll(thumbnailOf, SIZE);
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
  await takeScreenshot(page, site.url);
} finally {
  await browser.close();
  site.close();
}
