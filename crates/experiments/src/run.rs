//! One run of an experiment, and its rows.

use crate::Experiment;
use crate::design::check_count;
use formicary::{Error, ErrorCode, Result, Setup, Value};
use formicary_formats::CsvWriter;
use formicary_session::{Branch, Session};
use serde::Serialize;

/// How one run ended.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Outcome {
    /// Its place in the experiment, from 0.
    pub index: u32,
    /// Its values of the varied parameters, in the plan's order.
    pub values: Vec<Value>,
    /// Which run of its setting it is, from 1.
    pub replicate: u32,
    /// Its seed.
    pub seed: u64,
    /// The last tick that it completed.
    pub tick: u64,
    /// The recorded measures at that tick, with NaN for one that is undefined.
    pub measures: Vec<f64>,
    /// Why it failed, if it did. It then has one row, with no tick and no measures.
    pub error: Option<String>,
    /// Its rows.
    pub csv: String,
}

impl Outcome {
    fn add_row(&mut self) {
        let mut csv = CsvWriter::new();
        for value in &self.values {
            csv.value(value);
        }
        let tick = if self.error.is_some() { f64::NAN } else { self.tick as f64 };
        let run_cells = [self.replicate.into(), self.seed as f64, tick];
        for &number in run_cells.iter().chain(&self.measures) {
            csv.number(number);
        }
        self.csv += &csv.finish();
    }

    fn fail(&mut self, error: String) {
        self.measures.fill(f64::NAN);
        self.error = Some(error);
        self.csv.clear();
        self.add_row();
    }
}

impl Experiment {
    /// Makes one run. A model's failure is an outcome; only an index past the end is an error.
    pub fn run(&self, index: u32) -> Result<Outcome> {
        let mut outcome = self.blank(index)?;
        if let Err(error) = self.simulate(&mut outcome) {
            outcome.fail(error.message);
        }
        Ok(outcome)
    }

    /// The outcome of a run that took its thread down with it.
    pub fn crashed(&self, index: u32, cause: &str) -> Result<Outcome> {
        let mut outcome = self.blank(index)?;
        outcome.fail(cause.to_owned());
        Ok(outcome)
    }

    fn blank(&self, index: u32) -> Result<Outcome> {
        check_count("a run's index", index.into(), 0, (self.runs() - 1).into())?;
        let (values, seed) = self.design.run(index, &self.factors);
        let replicate = index % self.design.replicates + 1;
        let (measures, csv) = (vec![f64::NAN; self.recorded.len()], String::new());
        Ok(Outcome { index, values, replicate, seed, tick: 0, measures, error: None, csv })
    }

    fn start(&self, outcome: &Outcome) -> Result<Session> {
        let mut setup = Setup { seed: outcome.seed, ..self.setup.clone() };
        for (factor, value) in self.factors.iter().zip(&outcome.values) {
            self.blueprint.check_param(&factor.name, value)?;
            setup.params.insert(factor.name.clone(), value.clone());
        }
        Session::bare(self.blueprint.clone(), setup)
    }

    /// A row is a closing observation, so each tick's interventions come after it.
    fn simulate(&self, outcome: &mut Outcome) -> Result {
        let mut session = self.start(outcome)?;
        let mut schedule = self.plan.interventions.iter().peekable();
        loop {
            let tick = outcome.tick;
            let is_last =
                tick == self.plan.ticks || (tick > 0 && self.has_stopped(&mut session)?);
            if is_last || self.plan.every.is_some_and(|every| tick.is_multiple_of(every)) {
                let measures = session.read(Branch::A)?;
                outcome.measures = self.recorded.iter().map(|&place| measures[place]).collect();
                outcome.add_row();
            }
            if is_last {
                return Ok(());
            }
            while let Some(due) = schedule.next_if(|next| next.tick == Some(tick)) {
                session.intervene(due)?;
            }
            session.step_session()?;
            if session.restarts() > 0 {
                let message = "the model reset itself; end a run with stopWhen() instead";
                return Err(Error::new(ErrorCode::Model, message));
            }
            outcome.tick += 1;
        }
    }

    fn has_stopped(&self, session: &mut Session) -> Result<bool> {
        if session.stopped() || self.stops.is_empty() {
            return Ok(session.stopped());
        }
        let measures = session.read(Branch::A)?;
        Ok(self.stops.iter().any(|stop| stop.holds(&measures)))
    }
}
