/** Whether the user has asked for less motion, so that nothing may start running by itself. */
export function prefersStillness(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
