//! The only part of an experiment that touches its model. Requests and answers are bytes, so that
//! it can be in the model's WebAssembly engine while the rest is in another.

use crate::Evaluation;
use crate::kept_tables::{KeptTables, TableSink};
use crate::procedure::Procedure;
use formicary::data::{Dataset, MapSource};
use formicary::snapshot::{Fingerprint, decode, encode};
use formicary::{Blueprint, Declaration, Error, Input, Result, Setup, Value, Values};
use formicary_formats::maps;
use formicary_session::{Branch, Drive, File, Intervention, Opening, Session, check_table_name};
use serde::{Deserialize, Serialize};
use std::cell::{Cell, OnceCell};
use std::rc::Rc;

const WRITES_FILES: &str = "The model writes files, which an experiment does not keep. Record \
    measures instead, or repeat one run by its seed.";

/// A call of the [`Evaluator`]'s method of the same name. `Open` comes first.
#[derive(Serialize, Deserialize)]
pub(crate) enum Request {
    Open(u64, Values),
    CheckParam(String, Value),
    CheckIntervention(Intervention),
    Fingerprint(String, u128, Vec<u8>),
    Evaluate(Procedure, Values, u64),
}

/// What an experiment needs to know of its model.
#[derive(Serialize, Deserialize)]
pub(crate) struct Opened {
    pub declaration: Declaration,
    /// Every parameter's value, unless a run is given another.
    pub params: Values,
    /// The ends of the sliders whose values may also lie outside them.
    pub usual_ranges: Vec<(String, (f64, f64))>,
    pub has_short_seeds: bool,
    pub ticks_per_day: Option<f64>,
    /// The date of tick 0 in days since 1970, if the drive gives one.
    pub first_date: Option<f64>,
}

/// A run that a model makes and measures by rules of its own.
#[non_exhaustive]
pub struct OwnRun<'a> {
    /// Its seed and all its parameters.
    pub setup: Setup,
    /// Its place in the experiment, from 0.
    pub index: u32,
    /// The most ticks that it may take.
    pub ticks: u64,
    /// The places of the measures to record among those declared.
    pub recorded: &'a [usize],
}

type MakeRun = dyn Fn(OwnRun) -> Evaluation;

/// Makes one experiment's runs of a model. See [`Experiment::through`](crate::Experiment::through).
pub struct Evaluator {
    blueprint: Rc<dyn Blueprint>,
    unread_files: Cell<Vec<File>>,
    /// The fixed parameters and the data, which are read once for all runs.
    setup: OnceCell<Setup>,
    /// What the readers of the files found, which holds for every run.
    file_warnings: OnceCell<Vec<String>>,
    tables: Option<KeptTables>,
    make_run: Option<Box<MakeRun>>,
}

impl Evaluator {
    /// `files` are those that the plan loads.
    pub fn new(blueprint: Rc<dyn Blueprint>, files: Vec<File>) -> Self {
        let (setup, file_warnings) = Default::default();
        Self {
            blueprint,
            unread_files: Cell::new(files),
            setup,
            file_warnings,
            tables: None,
            make_run: None,
        }
    }

    /// Has every later run give `sink` these tables: those of individuals at each recorded tick,
    /// and those of events as they happen.
    pub fn keep_tables(&mut self, names: Vec<String>, sink: Box<TableSink>) -> Result {
        names.iter().try_for_each(|name| check_table_name(&*self.blueprint, name))?;
        self.tables = Some(KeptTables { names, sink });
        Ok(())
    }

    /// Has `make_run` make every later run. The plan's interventions and stops then do nothing.
    pub fn run_with(&mut self, make_run: impl Fn(OwnRun) -> Evaluation + 'static) {
        self.make_run = Some(Box::new(make_run));
    }

    /// Answers a request.
    ///
    /// # Panics
    /// If the request does not come from an experiment of this version of Formicary.
    pub fn answer(&self, request: &[u8]) -> Vec<u8> {
        match decode(request).expect("the experiment is of this version of Formicary") {
            Request::Open(seed, params) => encode(&self.open(seed, params)),
            Request::CheckParam(name, value) => encode(&self.check_param(&name, &value)),
            Request::CheckIntervention(intervention) => {
                encode(&intervention.check(&*self.blueprint))
            }
            Request::Fingerprint(version, source_hash, plan) => {
                encode(&self.fingerprint(&version, source_hash, &plan))
            }
            Request::Evaluate(procedure, settings, seed) => {
                encode(&self.evaluate(&procedure, &settings, seed))
            }
        }
    }

    /// Reads the files. A text among `params` is read as it would be on a command line.
    fn open(&self, seed: u64, params: Values) -> Result<Opened> {
        let mut opening = Opening { files: self.unread_files.take(), ..Opening::seeded(seed) };
        for (name, value) in params {
            if let Value::Text(text) = value {
                opening.typed.insert(name, text);
            } else {
                opening.params.insert(name, value);
            }
        }
        let (setup, warnings) = opening.setup_and_warnings(&*self.blueprint)?;
        self.file_warnings.get_or_init(|| warnings);
        let declaration = self.blueprint.declaration().clone();
        let range = |own: &Input| Some((own.name.clone(), self.blueprint.usual_range(&own.name)?));
        Ok(Opened {
            ticks_per_day: self.blueprint.ticks_per_day(),
            first_date: Drive::of(&*self.blueprint, &setup).and_then(|own| own.series.first_date),
            params: self.setup.get_or_init(|| setup).params.clone(),
            usual_ranges: declaration.inputs.iter().filter_map(range).collect(),
            has_short_seeds: self.blueprint.has_short_seeds(),
            declaration,
        })
    }

    fn setup(&self) -> &Setup {
        self.setup.get().expect("an experiment opens its model first")
    }

    fn check_param(&self, name: &str, value: &Value) -> Result {
        self.blueprint.declaration().input(name)?.check(value)?;
        let drive = Drive::of(&*self.blueprint, self.setup());
        if let Some(drive) = drive.filter(|drive| drive.next_setting(name, 0) == Some(0)) {
            let file = drive.name;
            let cause = format!("{name} cannot be varied, because {file} sets it from tick 0");
            return Err(Error::bad_value(cause));
        }
        self.blueprint.check_param(name, value)
    }

    /// Stored manifests hold this hash, so it must not change.
    fn fingerprint(&self, version: &str, source_hash: u128, encoded_plan: &[u8]) -> String {
        let mut fingerprint = Fingerprint::default();
        fingerprint.add_hash(version, source_hash);
        fingerprint.add_bytes("plan", encoded_plan);
        for data in &self.setup().data {
            // 0.1.0 did not read the .prj beside an ASCII grid, which changes none of its values.
            if data.map_source() == Some(MapSource::Raster) && maps::job_for(&data.name).is_none() {
                let (name, store) = (data.name.clone(), data.store.clone());
                fingerprint.add("data", &Dataset { name, store, content: data.plain().clone() });
            } else {
                fingerprint.add("data", &**data);
            }
        }
        fingerprint.digest()
    }

    fn evaluate(&self, procedure: &Procedure, settings: &Values, seed: u64) -> Evaluation {
        let setup = self.setup_with(settings, seed);
        let evaluation = setup.and_then(|setup| match &self.make_run {
            Some(make_run) => {
                let &Procedure { index, ticks, ref recorded, .. } = procedure;
                Ok(make_run(OwnRun { setup, index, ticks, recorded }))
            }
            None => self.run(procedure, settings, setup),
        });
        let mut evaluation =
            evaluation.unwrap_or_else(|error| Evaluation::failed(0, error.message));
        evaluation.warnings.splice(..0, self.file_warnings.get().into_iter().flatten().cloned());
        evaluation
    }

    /// The error is that of a run which cannot begin.
    fn run(&self, procedure: &Procedure, settings: &Values, setup: Setup) -> Result<Evaluation> {
        let mut session = Session::bare(self.blueprint.clone(), setup)?;
        let mut evaluation = Evaluation::default();
        if let Err(error) = procedure.follow(&mut session, &mut evaluation, self.tables.as_ref()) {
            evaluation = Evaluation::failed(evaluation.tick, error.message);
        }
        session.warn_of_unread(1);
        let mut warnings = session.take_warnings();
        for name in settings.keys() {
            let Some(drive) = session.drive() else { break };
            warnings.extend(drive.next_setting(name, 0).map(|tick| {
                let file = drive.name;
                format!("{file} sets {name} from tick {tick}, so varying it acts only until then.")
            }));
        }
        if session.world(Branch::A).is_ok_and(|world| !world.written_files().is_empty()) {
            warnings.push(WRITES_FILES.to_owned());
        }
        Ok(Evaluation { warnings, ..evaluation })
    }

    fn setup_with(&self, settings: &Values, seed: u64) -> Result<Setup> {
        let mut setup = Setup { seed, ..self.setup().clone() };
        for (name, value) in settings {
            self.check_param(name, value)?;
            setup.params.insert(name.clone(), value.clone());
        }
        Ok(setup)
    }
}
