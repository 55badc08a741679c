// The studio's editor of JavaScript, in a Playwright page.

export const codeOf = (page) => page.getByRole("textbox", { name: "Model code" });

export const textIn = (page) => page.locator("formicary-editor").evaluate((editor) => editor.text);

/** Puts this source in the place of all the code. */
export async function write(page, source) {
  await codeOf(page).press("ControlOrMeta+a");
  await page.keyboard.insertText(source);
}
