// No framework: one typed array per property, one thread, 64-bit floats.

export { ants } from "./typed-js/ants.mjs";
export { diffuse } from "./typed-js/diffuse.mjs";
export { flocking } from "./typed-js/flocking.mjs";
export { life } from "./typed-js/life.mjs";
export { schelling } from "./typed-js/schelling.mjs";
export { walk } from "./typed-js/walk.mjs";
export { wolfsheep } from "./typed-js/wolfsheep.mjs";
