/** `embed.html`, the iframe form: one element, whose attributes are in the address. */

// Anyone can write such an address, so it may not name code that would run with this site's rights.
const FROM_ADDRESS = [
  ...["model", "source", "seed", "params", "files", "log", "start-tick", "autorun", "speed"],
  ...["controls", "inputs", "tools", "measures", "charts", "treatment", "theme"],
];

function show(): void {
  const given = new URLSearchParams(`${location.search}&${location.hash.slice(1)}`);
  const sim = document.createElement("formicary-sim");
  for (const [name, value] of given) {
    if (FROM_ADDRESS.includes(name)) sim.setAttribute(name, value);
  }
  sim.toggleAttribute("sandbox", given.has("source"));
  document.querySelector("main")?.replaceChildren(sim);
}

show();
addEventListener("hashchange", show);

export {};
