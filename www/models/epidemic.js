import { math, NLSimMain, NLTurtle } from "formicary";

// A person's colour is their state.
const [SUSCEPTIBLE, INFECTED, RECOVERED, VACCINATED] = ["#58b7f2", "#ff5a4f", "#7d8596", "#5fcf80"];

/** @type {Record<string, (main: NLSimMain, contacts: number) => void>} */
const NETWORKS = {
  "Small world": (main, contacts) => main.linkSmallWorld(contacts, main.params.shortcuts),
  Hubs: (main, contacts) => main.linkPreferentially(contacts / 2),
  Random: (main, contacts) => main.linkAtRandom(contacts / (main.turtles.length - 1)),
};

/** @type {(label: string, color: string) => import("formicary").DisplayConfig<NLSimMain>} */
const headcount = (label, color) => ({
  label,
  color,
  plot: "People",
  value: (m) => m.count(color),
});

/** @type {import("formicary").Project} */
export const Project = {
  name: "epidemic",
  title: "Network Epidemic",
  about:
    "An infection can pass only along links. Each day, an infected person may pass it to each " +
    "of their contacts, and after some days recovers for good. With the same number of links, " +
    "their pattern decides how fast and how far it goes. Larger dots have more contacts.",
  tryThis: [
    "Set Shortcuts to 0. The infection can only creep round the ring.",
    "Choose Hubs, and vaccinate the ten largest dots before you run.",
  ],
  lifecycle: "aligned",
  visitMode: "A",
  speed: 8,
  ticksPerDay: 1,
  cell: { cols: 100, rows: 100, wrap: false, color: "#10141c" },
  agent: { count: "people", movement: "Next_Location", shape: "circle", color: SUSCEPTIBLE },
  legend: {
    Susceptible: SUSCEPTIBLE,
    Infected: INFECTED,
    Recovered: RECOVERED,
    Vaccinated: VACCINATED,
  },
  input: {
    network: { label: "Network", choices: Object.keys(NETWORKS) },
    transmission: { label: "Chance per contact and day", value: 0.12, min: 0, max: 1, step: 0.01 },
    days: { label: "Days infectious", value: 8, min: 1, max: 30, integer: true },
    contacts: { label: "Contacts each", value: 4, choices: [2, 4, 6, 8] },
    shortcuts: { label: "Shortcuts", value: 0.06, min: 0, max: 1, step: 0.01 },
    cases: { label: "First cases", value: 3, min: 0, max: 20, integer: true },
    people: { label: "People", value: 240, min: 20, max: 1000, integer: true },
  },
  acts: {
    start: ["network", "contacts", "shortcuts", "cases", "people"],
    live: ["transmission", "days"],
  },
  display: {
    susceptible: headcount("Susceptible", SUSCEPTIBLE),
    infected: headcount("Infected", INFECTED),
    recovered: headcount("Recovered", RECOVERED),
  },
  tools: {
    vaccinate: { label: "Vaccinate", pointer: "brush", apply: turnInto(VACCINATED) },
    infect: { label: "Infect", pointer: "click", apply: turnInto(INFECTED) },
  },
};

/** @type {(color: string) => import("formicary").ToolConfig<NLSimMain>["apply"]} */
function turnInto(color) {
  return (_main, { patch }) => {
    const people = patch.turtlesInRadius(2.5);
    for (const person of people) if (person.color === SUSCEPTIBLE) person.color = color;
  };
}

export class Main extends NLSimMain {
  setup() {
    NETWORKS[this.params.network](this, this.params.contacts);
    for (const person of this.turtles) person.size = 0.75 * Math.sqrt(person.linked().length + 1);
    for (const person of this.shuffled(this.turtles).slice(0, this.params.cases)) {
      person.color = INFECTED;
    }
    layOut(this);
  }

  /** @param {string} color */
  count(color) {
    return this.turtles.filter((person) => person.color === color).length;
  }

  stopWhen() {
    return this.count(INFECTED) === 0;
  }
}

export class Turtle extends NLTurtle {
  static stores = { daysIll: 0 };

  turtleStep() {
    if (this.color !== INFECTED) return;
    const { transmission, days } = this.main.params;
    for (const contact of this.linked()) {
      if (contact.color === SUSCEPTIBLE && this.main.chance(transmission)) {
        contact.nextColor = INFECTED;
      }
    }
    this.nextDaysIll = this.daysIll + 1;
    if (this.nextDaysIll >= days) this.nextColor = RECOVERED;
  }
}

/**
 * Only for the picture: from a ring, people push each other away and links pull them together.
 * @param {NLSimMain} main
 */
function layOut(main) {
  const { turtles } = main;
  const dots = turtles.map(({ id }) => {
    const angle = (math.TAU * id) / turtles.length;
    return { x: 20 * math.cos(angle), y: 20 * math.sin(angle) };
  });
  const contacts = turtles.map((person) => person.linked().map(({ id }) => dots[id]));
  for (let stride = 4; stride > 0.1; stride *= 0.95) {
    for (const [id, dot] of dots.entries()) {
      let [x, y] = [-0.3 * dot.x, -0.3 * dot.y];
      for (const other of dots) {
        const [across, down] = [dot.x - other.x, dot.y - other.y];
        const push = 2 / (across * across + down * down + 0.01);
        x += push * across;
        y += push * down;
      }
      for (const other of contacts[id]) [x, y] = [x + other.x - dot.x, y + other.y - dot.y];
      const scale = Math.min(0.2, stride / math.hypot(x, y));
      dot.x += scale * x;
      dot.y += scale * y;
    }
  }
  const zoom = 47 / Math.max(...dots.flatMap(({ x, y }) => [x, -x, y, -y]));
  for (const [id, { x, y }] of dots.entries()) turtles[id].moveTo(50 + zoom * x, 50 + zoom * y);
}
