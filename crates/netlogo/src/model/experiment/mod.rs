//! A BehaviorSpace experiment that is stored in a model.
//!
//! The model is compiled for one experiment. That gives it the experiment's set-up code, go code
//! and metrics, and a parameter for each variable that the experiment sets. So any of its runs is
//! an ordinary run of that model, which can be opened, rewound and saved.

mod recording;
mod settings;

pub use recording::{Recording, Row};

use super::controls::{self, Parameter, Reader};
use super::naming::unused_name;
use super::{NetLogoModel, Sources};
use crate::primitives::asking::ExperimentRun;
use crate::program::{Program, Snippet};
use crate::syntax::tree::Role;
use crate::syntax::usage::Usage;
use crate::values::Kind;
use crate::workspace::Workspace;
use formicary::{Error, Input, Result, Setup, Value, Values};
use formicary_netlogo_file::{self as file, Code, ModelFile};
use serde::Serialize;
use settings::{Settings, Target};
use std::collections::BTreeSet;

/// The parameter whose value the reporter of this name gives.
pub const RUN_NUMBER: &str = "behaviorspace-run-number";

/// What a plan needs in order to make an experiment's runs in BehaviorSpace's order.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Outline {
    /// The parameters that it sets.
    pub columns: Vec<String>,
    /// Their values, a row for each setting.
    pub rows: Vec<Vec<Value>>,
    /// The runs of each row.
    pub replicates: u32,
    /// The most steps in a run.
    pub time_limit: Option<u32>,
    /// Whether a run can be measured more than once.
    pub is_series: bool,
    /// The reporters that are measured.
    pub metrics: Vec<String>,
    /// The version of the NetLogo that saved the model.
    pub release: String,
    /// `min-pxcor`, `max-pxcor`, `min-pycor` and `max-pycor`, as the model was saved.
    pub world: [i32; 4],
}

pub struct Experiment {
    name: String,
    stored: file::Experiment,
    settings: Settings,
    exit_condition: Option<Snippet>,
    metrics_condition: Option<Snippet>,
    post_run: Option<Snippet>,
    /// That of those three.
    pub usage: Usage,
}

/// The names of a model's experiments. Those that share a name are told apart by a number.
fn names(file: &ModelFile) -> Vec<String> {
    let mut taken = BTreeSet::new();
    let name = |experiment: &file::Experiment| match experiment.name.trim() {
        "" => unused_name("experiment", &mut taken),
        name => unused_name(name, &mut taken),
    };
    file.experiments.iter().map(name).collect()
}

fn text_of(code: &Option<Code>) -> Option<&str> {
    code.as_ref().map(|code| code.text.trim()).filter(|text| !text.is_empty())
}

impl NetLogoModel {
    /// The names of the BehaviorSpace experiments in its file.
    pub fn experiments(&self) -> Vec<String> {
        names(&self.0.file)
    }

    /// That of the experiment which its [`Sources`] name.
    pub fn outline(&self) -> Option<Outline> {
        self.0.experiment.as_ref().map(|own| own.outline(&self.0.program))
    }

    /// Makes one run of that experiment, of at most `most_steps`, and records these reporters.
    /// The error is that of a run which cannot begin.
    pub fn record(&self, setup: &Setup, metrics: &[&str], most_steps: u64) -> Result<Recording> {
        let none = || Error::bad_value("no experiment of this model has been chosen");
        self.0.experiment.as_ref().ok_or_else(none)?.record(&self.0, setup, metrics, most_steps)
    }
}

impl Experiment {
    pub fn new(name: &str, file: &ModelFile, program: &Program) -> Result<Self> {
        let names = names(file);
        let Some(place) = names.iter().position(|own| own == name) else {
            if names.is_empty() {
                return Err(Error::bad_value("this model holds no BehaviorSpace experiment"));
            }
            return Err(Error::unknown("experiment", name, names.iter().map(String::as_str)));
        };
        let stored = file.experiments[place].clone();
        let settings = Settings::new(&stored, file, program).map_err(|error| Error {
            message: format!("the experiment \"{name}\": {}", error.message),
            ..error
        })?;
        let mut usage = Usage::default();
        let mut compile = |what: &str, role: Role, code: &Option<Code>| -> Result<_> {
            let Some(code) = text_of(code) else { return Ok(None) };
            let snippet = Snippet::new(what, code, role, Kind::Observer);
            usage.add(&program.usage(&snippet)?);
            Ok(Some(snippet))
        };
        let exit_condition = compile("the stop condition", Role::Reporter, &stored.exit_condition)?;
        let metrics_condition =
            compile("the condition for measuring", Role::Reporter, &stored.metrics_condition)?;
        let post_run = compile("the post-run code", Role::TopLevel, &stored.post_run)?;
        let name = name.to_owned();
        Ok(Self { name, stored, settings, exit_condition, metrics_condition, post_run, usage })
    }

    /// The given set-up code and go code, or else its own, and its metrics before the given reports.
    pub fn code_with(&self, given: &Sources) -> Sources {
        let own = |code| Some(text_of(code).unwrap_or_default().to_owned());
        Sources {
            setup: given.setup.clone().or(own(&self.stored.setup)),
            go: given.go.clone().or(own(&self.stored.go)),
            reports: [self.metrics(), given.reports.clone()].concat(),
            ..Sources::default()
        }
    }

    fn metrics(&self) -> Vec<String> {
        let mut metrics: Vec<String> = Vec::new();
        for metric in self.stored.metrics.iter().map(|code| code.text.trim()) {
            if !metric.is_empty() && !metrics.iter().any(|own| own == metric) {
                metrics.push(metric.to_owned());
            }
        }
        metrics
    }

    /// The parameters that the model has only in this experiment.
    pub fn parameters(&self) -> impl Iterator<Item = (Input, Parameter)> {
        let own = self.settings.variables.iter().filter(|own| own.target != Target::Control);
        let inputs = own.map(settings::Variable::input).chain([Input::new(RUN_NUMBER, 1.0)]);
        inputs.map(|input| {
            (input, Parameter { range: None, reader: Reader::SetupAlone, is_for_button: false })
        })
    }

    /// Without metrics, BehaviorSpace gives each run one row, whatever else is asked for.
    fn is_series(&self) -> bool {
        let is_asked = self.stored.metrics_every_step || self.metrics_condition.is_some();
        is_asked && !self.metrics().is_empty()
    }

    fn outline(&self, program: &Program) -> Outline {
        let Self { stored, settings, .. } = self;
        let value_row = |row: &Vec<_>| row.iter().map(controls::value_of).collect();
        let space = &program.interface.space;
        Outline {
            columns: settings.variables.iter().map(|own| own.name.clone()).collect(),
            rows: settings.rows.iter().map(value_row).collect(),
            replicates: settings.replicates,
            time_limit: stored.time_limit,
            is_series: self.is_series(),
            metrics: self.metrics(),
            release: program.interface.release.clone(),
            world: [space.x.min, space.x.max, space.y.min, space.y.max],
        }
    }

    pub fn run_of(&self, params: &Values) -> ExperimentRun {
        ExperimentRun { name: self.name.clone(), number: params[RUN_NUMBER].number() }
    }

    /// Sets the seed, the world's size and the globals that have no control.
    pub fn prepare(&self, workspace: &mut Workspace, params: &Values) -> Result {
        let commands = self.settings.commands(params, &workspace.machine.world.space)?;
        workspace.command("the experiment's settings", &commands).map(drop)
    }
}
