/** `embed.js`, which defines `<formicary-sim>`. */

import { useWasmFrom } from "../worker/assets.js";
import { FormicarySim } from "./sim.js";

export { FormicarySim, type SimStatus } from "./sim.js";

const elsewhere = document.querySelector<HTMLLinkElement>('link[rel="formicary-wasm"]');
if (elsewhere) useWasmFrom(elsewhere.href);

customElements.define("formicary-sim", FormicarySim);
