use formicary::prelude::*;
use formicary::{Error, Result};
use formicary_experiments::{
    Analysis, Evaluator, Experiment, Outcome, Plan, PlanFile, PlannedTable, Report,
};
use std::rc::Rc;

/// Functions of the inputs, a count that grows by `x` each tick, and one random number.
pub struct Formulas {
    inputs: [Param; 5],
    total: MainStore<f64>,
    noise: MainStore<f64>,
}

impl Model for Formulas {
    fn project() -> Project {
        let mut project = Project::new("formulas").aligned().cell(Cell::new(1, 1));
        for name in ["x", "y", "z", "w"] {
            project = project.input(Input::number(name, 1.0, -10.0, 10.0));
        }
        for name in ["ishigami", "linear", "noisy", "total", "switched"] {
            project = project.measure(Measure::new(name, name));
        }
        project
            .input(Input::new("fails", false))
            .input(Input::new("on", false))
            .input(Input::new("label", "none"))
            .input(Input::whole("level", 0, 0, 2))
            .input(Input::whole("total", 0, 0, 9))
            .input(Input::choice("note", &["plain", "=1+1", "a,\"b\"\n0,"]))
    }

    fn new(world: &mut World) -> Self {
        let inputs = ["x", "y", "z", "on", "level"].map(|name| world.param(name));
        let (total, noise) = (world.main_store("total", 0.0), world.main_store("noise", 0.0));
        Self { inputs, total, noise }
    }

    fn setup(&self, world: &mut World) {
        let noise = world.random();
        world.write(Main, self.noise, noise);
    }

    fn coordinate(&self, world: &mut World) {
        let fails = world.param("fails");
        if world.value(fails).is_on() && world.tick() == 2 {
            world.or_fail::<()>(Err(Error::bad_value("it broke")));
        }
        let total = world.read(Main, self.total) + world.number(self.inputs[0]);
        world.write(Main, self.total, total);
    }

    fn measure(&self, world: &World) -> Vec<f64> {
        let [x, y, z, on, level] = self.inputs.map(|input| world.value(input).number());
        let ishigami =
            math::sin(x) * (1.0 + 0.1 * z * z * z * z) + 7.0 * math::sin(y) * math::sin(y);
        vec![
            ishigami,
            2.0 * x - 5.0 * y,
            x + world.read(Main, self.noise),
            world.read(Main, self.total),
            100.0 * on + 100.0 * x + level,
        ]
    }
}

pub fn texts(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.to_owned()).collect()
}

/// A plan of no ticks that records one measure.
pub fn plan(vary: &[&str], measure: &str) -> Plan {
    Plan { vary: texts(vary), measures: texts(&[measure]), ticks: 0, ..Plan::default() }
}

pub fn experiment(plan: Plan) -> Result<Experiment> {
    Experiment::new(Rc::new(RustModel::<Formulas>::new()?), plan, Vec::new())
}

pub fn outcomes(experiment: &Experiment) -> Vec<Outcome> {
    (0..experiment.runs()).map(|index| experiment.run(index).unwrap()).collect()
}

pub fn csv(experiment: &Experiment) -> String {
    outcomes(experiment).iter().fold(experiment.header(), |csv, outcome| csv + &outcome.csv)
}

pub fn report(plan: Plan) -> Report {
    let experiment = experiment(plan).unwrap();
    let analysis = Analysis::new(experiment.plan()).unwrap();
    let mut analysis = analysis.with_spans(experiment.spans()).unwrap();
    for outcome in outcomes(&experiment) {
        analysis.add(&outcome.values, &outcome.measures).unwrap();
    }
    analysis.finish().unwrap()
}

pub fn experiment_of(file: PlanFile) -> Result<Experiment> {
    let evaluator = Evaluator::new(Rc::new(RustModel::<Formulas>::new()?), Vec::new());
    Experiment::of_file(move |request| evaluator.answer(request), file)
}

/// A table of numbers, in which NaN is an empty cell.
pub fn table(columns: &[&str], rows: &[&[f64]]) -> PlannedTable {
    let cells = |row: &&[f64]| row.iter().map(|&own| (!own.is_nan()).then(|| own.into())).collect();
    PlannedTable {
        columns: texts(columns),
        rows: rows.iter().map(cells).collect(),
        ..Default::default()
    }
}
