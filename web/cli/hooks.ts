/** Module hooks under which a model runs from any folder, with nothing installed beside it. */

import type { ResolveHook } from "node:module";

const PACKAGE = new URL("./node.js", import.meta.url).href;

export const resolve: ResolveHook = async (specifier, context, next) => {
  if (specifier === "formicary") return { url: PACKAGE, format: "module", shortCircuit: true };
  const found = await next(specifier, context);
  // A model is an ES module, whatever the nearest package.json says of .js files.
  const isAuthors = /^file:.*\.js$/i.test(found.url) && !found.url.includes("/node_modules/");
  return isAuthors ? { ...found, format: "module" } : found;
};
