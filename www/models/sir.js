import { NLSimMain, Stock } from "formicary";

const [COLS, ROWS] = [40, 25];
const [SUSCEPTIBLE, INFECTED, RECOVERED, VACCINATED] = ["#58b7f2", "#ff5a4f", "#7d8596", "#5fcf80"];
const FIRST_CASES = 0.002;

/** @typedef {import("formicary").DisplayConfig<Main>} Display */
/** @type {(label: string, color: string, stock: string) => Display} */
const percent = (label, color, stock) => ({
  label,
  color,
  unit: "%",
  plot: "Population",
  value: (main) => 100 * main[stock].value,
});

/** @type {import("formicary").Project<Main>} */
export const Project = {
  name: "sir",
  title: "SIR",
  about:
    "An epidemic as stocks and flows, with no chance in it. People flow from susceptible to " +
    "infected to recovered, and the tide turns once each case causes fewer than one more. The " +
    "figures only show the stocks: each stands for a thousandth of the population.",
  tryThis: [
    "Fork a B with an R₀ of 1.5. The peak is lower and later. Are fewer infected in the end?",
    "Vaccinate before you run. With an R₀ of 2.5, why is 60% enough?",
  ],
  lifecycle: "aligned",
  visitMode: "A",
  dt: 0.25,
  ticksPerDay: 4,
  integrator: "RK4",
  cell: { cols: COLS, rows: ROWS, color: "#10141c" },
  agent: { count: COLS * ROWS, movement: "Next_Location", shape: "person" },
  legend: {
    Susceptible: SUSCEPTIBLE,
    Infected: INFECTED,
    Recovered: RECOVERED,
    Vaccinated: VACCINATED,
  },
  input: {
    r0: { label: "Reproduction number R₀", value: 2.5, min: 0, max: 10, step: 0.1 },
    days: { label: "Days infectious", value: 7, min: 1, max: 30, step: 0.5 },
  },
  acts: { live: ["r0", "days"] },
  display: {
    susceptible: percent("Susceptible", SUSCEPTIBLE, "susceptible"),
    infected: percent("Infected", INFECTED, "infected"),
    recovered: percent("Recovered", RECOVERED, "recovered"),
    spread: { label: "New cases per case", value: (m) => m.params.r0 * m.susceptible.value },
    day: { label: "Day", plot: false, value: (main) => main.time },
  },
  tools: {
    vaccinate: {
      label: "Vaccinate",
      args: { share: { label: "Of the susceptible", value: 30, min: 0, max: 100, unit: "%" } },
      apply(main, { share }) {
        const doses = (main.susceptible.value * share) / 100;
        main.susceptible.value -= doses;
        main.vaccinated.value += doses;
        main.paint();
      },
    },
  },
};

export class Main extends NLSimMain {
  init() {
    super.init();
    /** @type {() => number} */
    const recoveries = () => this.infected.value / this.params.days;
    /** @type {() => number} */
    const infections = () => this.params.r0 * this.susceptible.value * recoveries();
    this.susceptible = new Stock(this, 1 - FIRST_CASES, () => -infections());
    this.infected = new Stock(this, FIRST_CASES, () => infections() - recoveries());
    this.recovered = new Stock(this, 0, recoveries);
    this.vaccinated = new Stock(this, 0);
  }

  setup() {
    const seats = this.shuffled(this.patches);
    for (const figure of this.turtles) figure.moveTo(seats[figure.id]);
    this.paint();
  }

  update() {
    this.paint();
  }

  /** The figures fall ill in order from the first, and are vaccinated from the last. */
  paint() {
    const { recovered, infected, vaccinated } = this;
    for (const figure of this.turtles) {
      const rank = (figure.id + 0.5) / this.turtles.length;
      if (rank < recovered.value) figure.color = RECOVERED;
      else if (rank < recovered.value + infected.value) figure.color = INFECTED;
      else figure.color = rank < 1 - vaccinated.value ? SUSCEPTIBLE : VACCINATED;
    }
  }

  stopWhen() {
    return this.infected.value < 1e-5;
  }
}
