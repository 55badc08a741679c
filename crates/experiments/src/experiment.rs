//! A plan that has been checked against its model.

use crate::design::{Design, check_count};
use crate::factor::Factor;
use crate::stop::{Stop, find_measure};
use crate::{Method, Plan};
use formicary::snapshot::Fingerprint;
use formicary::{Blueprint, Error, Result, Setup, Value};
use formicary_formats::CsvWriter;
use formicary_session::{File, Intervention, MAX_TICKS_AT_ONCE, Opening};
use serde::Serialize;
use std::rc::Rc;

/// The columns between the varied parameters and the measures.
pub(crate) const RUN_COLUMNS: [&str; 3] = ["replicate", "seed", "tick"];

/// A plan and its model, ready to make any of its runs.
pub struct Experiment {
    pub(crate) blueprint: Rc<dyn Blueprint>,
    pub(crate) plan: Plan,
    pub(crate) design: Design,
    pub(crate) factors: Vec<Factor>,
    /// What all runs share, so that files are read once.
    pub(crate) setup: Setup,
    pub(crate) stops: Vec<Stop>,
    /// The places of the recorded measures among those declared.
    pub(crate) recorded: Vec<usize>,
    runs: u32,
}

/// All that is needed to repeat an experiment, and to tell whether two are the same.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Manifest {
    /// The version of Formicary.
    pub formicary: &'static str,
    /// A hash of the version, the model, its data and the plan, but not of where files lie.
    pub fingerprint: String,
    /// The number of runs.
    pub runs: u32,
    /// The plan, with every default filled in.
    pub plan: Plan,
}

impl Experiment {
    /// Checks all that can be checked without a run. `files` are those that the plan loads.
    pub fn new(blueprint: Rc<dyn Blueprint>, mut plan: Plan, files: Vec<File>) -> Result<Self> {
        let declaration = blueprint.declaration();
        check_count("ticks", plan.ticks, 0, MAX_TICKS_AT_ONCE)?;
        check_count("every", plan.every.unwrap_or(1), 1, MAX_TICKS_AT_ONCE)?;
        let design = Design::of(&plan)?;
        plan.samples = (plan.method != Method::Grid).then_some(design.samples);
        let factors = read_factors(&plan, &*blueprint)?;
        let runs = design.runs(&factors)?;

        let setup = opening(&plan, files).setup(&*blueprint)?;
        plan.params = setup.params.clone();
        for factor in &factors {
            plan.params.remove(&factor.name);
        }
        plan.interventions = schedule(&plan, &*blueprint)?;
        if plan.measures.is_empty() {
            let names = declaration.measures.iter().map(|measure| measure.name.clone());
            plan.measures = names.collect();
        }
        let (mut stops, mut recorded) = (Vec::new(), Vec::new());
        for text in &plan.stop_when {
            stops.push(Stop::parse(text, declaration)?);
        }
        for name in &plan.measures {
            let place = find_measure(declaration, name)?;
            if recorded.contains(&place) {
                return Err(Error::bad_value(format!("the measure {name} is listed twice")));
            }
            recorded.push(place);
        }
        if design.is_sensitivity() && recorded.is_empty() {
            return Err(Error::bad_value("this model has no measure to analyse"));
        }
        Ok(Self { blueprint, plan, design, factors, setup, stops, recorded, runs })
    }

    /// The plan, with every default filled in.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The number of runs, whose indices start at 0.
    pub fn runs(&self) -> u32 {
        self.runs
    }

    /// The CSV's first line. A name that is already taken gets `param.` or `measure.` before it.
    pub fn header(&self) -> String {
        let mut csv = CsvWriter::new();
        for Factor { name, .. } in &self.factors {
            let prefix = if RUN_COLUMNS.contains(&name.as_str()) { "param." } else { "" };
            csv.text(&format!("{prefix}{name}"));
        }
        for name in RUN_COLUMNS {
            csv.text(name);
        }
        for name in &self.plan.measures {
            let is_taken = RUN_COLUMNS.contains(&name.as_str())
                || self.factors.iter().any(|factor| factor.name == *name);
            csv.text(&format!("{}{name}", if is_taken { "measure." } else { "" }));
        }
        csv.finish()
    }

    /// Its manifest. `source` is the model's code, unless that is built into Formicary.
    pub fn manifest(&self, source: &str) -> Manifest {
        let formicary = env!("CARGO_PKG_VERSION");
        let mut fingerprint = Fingerprint::default();
        let model = self.blueprint.declaration().name.clone();
        fingerprint.add_bytes(formicary, source.as_bytes());
        fingerprint.add("plan", &Plan { model, load: Vec::new(), ..self.plan.clone() });
        for data in &self.setup.data {
            fingerprint.add("data", &**data);
        }
        let (fingerprint, plan) = (fingerprint.digest(), self.plan.clone());
        Manifest { formicary, fingerprint, runs: self.runs, plan }
    }
}

fn read_factors(plan: &Plan, blueprint: &dyn Blueprint) -> Result<Vec<Factor>> {
    let mut factors: Vec<Factor> = Vec::new();
    for text in &plan.vary {
        let factor = Factor::parse(text, plan.method, blueprint)?;
        let name = &factor.name;
        if factors.iter().any(|other| other.name == *name) {
            return Err(Error::bad_value(format!("{name} is varied twice")));
        }
        if plan.params.contains_key(name) {
            return Err(Error::bad_value(format!("{name} cannot be both set and varied")));
        }
        factors.push(factor);
    }
    Ok(factors)
}

fn opening(plan: &Plan, files: Vec<File>) -> Opening {
    let mut opening = Opening { files, ..Opening::seeded(plan.seed) };
    for (name, value) in &plan.params {
        if let Value::Text(text) = value {
            opening.typed.insert(name.clone(), text.clone());
        } else {
            opening.params.insert(name.clone(), value.clone());
        }
    }
    opening
}

/// The plan's interventions, checked, completed and in order of tick.
fn schedule(plan: &Plan, blueprint: &dyn Blueprint) -> Result<Vec<Intervention>> {
    let mut schedule: Vec<Intervention> = Vec::new();
    for intervention in &plan.interventions {
        let (kind, tick) = (intervention.kind.clone(), intervention.tick.unwrap_or(0));
        let args = intervention.check(blueprint)?;
        if tick >= plan.ticks {
            let end = plan.ticks;
            let message = format!("{kind} at tick {tick} is too late: the runs end at tick {end}");
            return Err(Error::bad_value(message));
        }
        let place = schedule.partition_point(|earlier| earlier.tick <= Some(tick));
        schedule.insert(place, Intervention { kind, tick: Some(tick), args });
    }
    Ok(schedule)
}
