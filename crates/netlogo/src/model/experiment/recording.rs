//! One run of an experiment, which is stopped and measured by BehaviorSpace's rules.

use super::{Experiment, text_of};
use crate::machine::Style;
use crate::model::Parts;
use crate::model::looking::{evaluate, number_of};
use crate::model::measures::{report_name, warn_undefined};
use crate::model::run::Run;
use crate::program::Snippet;
use crate::syntax::tree::Role;
use crate::values::Kind;
use formicary::{Error, ErrorCode, Result, Setup, Simulation};
use std::rc::Rc;

const CHANGES_WORLD: &str = "A metric can change the world, as it does in BehaviorSpace. Measuring \
    does not change a run that is opened by itself, so that may differ.";
const NOT_RUN: &str = "The pre-experiment and post-experiment commands are not run, since each \
    run is made by itself.";

/// The measures at one step.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// The calls of the go code that have been completed.
    pub step: u64,
    /// Each measure as a number, and also as it prints if it is not one. Booleans are 1 and 0, and
    /// anything else is NaN.
    pub measures: Vec<(f64, Option<String>)>,
}

/// What one run of an experiment gave.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Recording {
    /// At least one, unless the run failed.
    pub rows: Vec<Row>,
    /// The calls of the go code that were completed.
    pub steps: u64,
    /// Why it failed, if it did.
    pub error: Option<Error>,
    /// What it warned of.
    pub warnings: Vec<String>,
    /// The files that its code wrote, by their paths.
    pub files: Vec<(String, Vec<u8>)>,
}

struct Recorder<'a> {
    experiment: &'a Experiment,
    metrics: Vec<Snippet>,
    run: Run,
    recording: Recording,
}

impl Experiment {
    pub(super) fn record(
        &self,
        model: &Rc<Parts>,
        setup: &Setup,
        metrics: &[&str],
        most_steps: u64,
    ) -> Result<Recording> {
        let snippet =
            |code: &&str| Snippet::new(&report_name(code), code, Role::Reporter, Kind::Observer);
        let metrics: Vec<Snippet> = metrics.iter().map(snippet).collect();
        let mut run = Run::start(model, setup.seed, setup.params.clone(), Vec::new())?;
        let output = &mut run.workspace.machine.output;
        for metric in &metrics {
            if model.program.usage(metric)?.changes_world {
                output.warn(CHANGES_WORLD.to_owned());
            }
        }
        let around = [&self.stored.pre_experiment, &self.stored.post_experiment];
        if around.into_iter().any(|code| text_of(code).is_some()) {
            output.warn(NOT_RUN.to_owned());
        }

        let mut recorder =
            Recorder { experiment: self, metrics, run, recording: Recording::default() };
        let error = recorder.follow(most_steps).err();
        let Recorder { mut run, recording, .. } = recorder;
        let files = run.written_files().into_iter();
        let files = files.map(|(path, bytes)| (path.to_owned(), bytes.to_vec())).collect();
        Ok(Recording { error, files, warnings: run.take_warnings(), ..recording })
    }
}

impl Recorder<'_> {
    fn follow(&mut self, most_steps: u64) -> Result {
        let Experiment { stored, exit_condition, metrics_condition, post_run, .. } =
            self.experiment;
        self.run.leave_setup()?;
        let is_series = self.experiment.is_series();
        loop {
            if is_series && (stored.metrics_every_step || self.holds(metrics_condition)?) {
                self.measure();
            }
            if self.recording.steps == most_steps || self.holds(exit_condition)? {
                break;
            }
            self.run.step()?;
            // The step in which the go code stops does not count.
            if self.run.stopped() {
                break;
            }
            self.recording.steps += 1;
        }
        if self.recording.rows.is_empty() {
            self.measure();
        }
        post_run.iter().try_for_each(|commands| self.run.press(commands))
    }

    fn holds(&mut self, condition: &Option<Snippet>) -> Result<bool> {
        let Some(condition) = condition else { return Ok(false) };
        let answer =
            evaluate(&mut self.run.workspace, condition, |_, value| Ok(value.as_boolean()))?;
        let message = "an experiment's condition must report true or false";
        answer.ok_or_else(|| Error::new(ErrorCode::Model, message))
    }

    fn measure(&mut self) {
        let workspace = &mut self.run.workspace;
        let read = |metric: &Snippet| {
            let measure = evaluate(workspace, metric, |machine, value| {
                let text = (!value.is_number()).then(|| machine.text_of(value, Style::Plain));
                Ok((number_of(value), text.transpose()?))
            });
            measure
                .inspect_err(|error| warn_undefined(workspace, error))
                .unwrap_or((f64::NAN, None))
        };
        let measures = self.metrics.iter().map(read).collect();
        self.recording.rows.push(Row { step: self.recording.steps, measures });
    }
}
