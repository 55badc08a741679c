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
      assert.deepEqual(browser.errors, []);
    } finally {
      await page.close();
      browser.errors.length = 0;
    }
  });
}

export function settle(page) {
  return page.evaluate(() => stage.settle());
}
