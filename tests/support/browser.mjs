// Serving the built site on loopback, and driving it in a real browser.

import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import sirv from "sirv";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** The program that the environment variable `setting` names, or the first of `names` on PATH. */
function findProgram(setting, names) {
  const folders = process.env.PATH.split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[setting] ?? candidates.find((path) => existsSync(path));
  if (!found) throw new Error(`${names[0]} is not on PATH; install it, or set ${setting}`);
  return found;
}

/** Serves a folder, or a request handler, on a free loopback port. Its `url` ends with a slash. */
export async function serve(what = join(root, "dist")) {
  const server = createServer(typeof what === "string" ? sirv(what, { dev: true }) : what);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return { url: `http://127.0.0.1:${server.address().port}/`, close };
}

/** A Playwright browser. */
export function launchChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  return chromium.launch({ executablePath: findProgram("CHROMIUM", names) });
}

/** A Puppeteer browser, because Playwright drives only its own build of Firefox. */
export async function launchFirefox() {
  const { default: puppeteer } = await import("puppeteer-core");
  const executablePath = findProgram("FIREFOX", ["firefox", "firefox-esr"]);
  return puppeteer.launch({ browser: "firefox", executablePath });
}
