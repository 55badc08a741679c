/** All that a model can import from "formicary". */

export { math } from "./math.js";
