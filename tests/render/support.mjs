import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startStage } from "./stage.mjs";

const browser = await startStage();
after(() => browser.close());

/** A test that has a fresh page, which must throw nothing. `options` are Playwright's. */
export function pageTest(name, body, options) {
  test(name, async () => {
    const page = await browser.open(options);
    try {
      await body(page);
      assert.deepEqual(browser.errors.splice(0), []);
    } finally {
      await page.close();
    }
  });
}

export function settle(page) {
  return page.evaluate(() => stage.settle());
}

export function assertNear(actual, expected, tolerance) {
  assert.ok(
    Math.abs(actual - expected) <= tolerance,
    `${actual} is not within ${tolerance} of ${expected}`,
  );
}
