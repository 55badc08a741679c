//! A plan that has been checked against its model.

use crate::calibration::{Fitting, Problem};
use crate::factor::split_name;
use crate::procedure::Procedure;
use crate::rows::Layout;
use crate::runner::Runner;
use crate::sampling::check_count;
use crate::stop::{Stop, find_measure};
use crate::sweep::FixedDesign;
use crate::treatment::{check_treatments, ordered_interventions};
use crate::{Design, Evaluation, Evaluator, Outcome, Plan, PlanFile, Schedule, Treatment, Trial};
use formicary::{Blueprint, Declaration, Error, Result, Value, Values};
use formicary_session::{File, MAX_TICKS_AT_ONCE};
use serde::Serialize;
use std::rc::Rc;
use xxhash_rust::xxh3::xxh3_128;

/// A plan and its model, ready to make any of its runs.
pub struct Experiment {
    runner: Runner,
    file: PlanFile,
    /// The names of the varied parameters.
    varied: Vec<String>,
    runs: Runs,
    layout: Layout,
    procedure: Procedure,
}

/// How the runs are chosen.
enum Runs {
    Fixed(FixedDesign),
    Fitted(Rc<Problem>),
}

/// All that is needed to repeat an experiment, and to tell whether two are the same.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Manifest {
    /// The version of Formicary.
    pub formicary: &'static str,
    /// A hash of the version, the model, its data and the plan, but not of where files lie.
    pub fingerprint: String,
    /// The number of runs.
    pub runs: u32,
    /// The plan, with every default filled in.
    #[cfg_attr(feature = "typescript", ts(as = "crate::PlanFile"))]
    pub plan: Plan,
}

impl Experiment {
    /// Checks all that can be checked without a run. `files` are those that the plan loads.
    pub fn new(blueprint: Rc<dyn Blueprint>, plan: Plan, files: Vec<File>) -> Result<Self> {
        let evaluator = Evaluator::new(blueprint, files);
        Self::through(move |request| evaluator.answer(request), plan)
    }

    /// As [`new`](Self::new), for a model that is somewhere else. `ask` takes each request to that
    /// model's own [`Evaluator::answer`].
    pub fn through(ask: impl Fn(&[u8]) -> Vec<u8> + 'static, plan: Plan) -> Result<Self> {
        Self::of_file(ask, plan.into())
    }

    /// As [`through`](Self::through), for all that a plan file can ask: a design of the user's,
    /// treatments, a posterior or a calibration. Its tables must hold their rows.
    pub fn of_file(ask: impl Fn(&[u8]) -> Vec<u8> + 'static, mut file: PlanFile) -> Result<Self> {
        let runner = Runner::new(Box::new(ask), file.plan.seed, file.plan.params.clone())?;
        let declaration = runner.declaration();
        check_count("ticks", file.plan.ticks, 0, MAX_TICKS_AT_ONCE)?;
        let every = file.plan.every.unwrap_or(1);
        check_count("the ticks between a time series' rows", every, 1, MAX_TICKS_AT_ONCE)?;
        if file.plan.measures.is_empty() {
            let names = declaration.measures.iter().map(|measure| measure.name.clone());
            file.plan.measures = names.collect();
        }
        for table in [&mut file.design, &mut file.posterior].into_iter().flatten() {
            table.restore_texts(declaration);
        }
        if let Some(observed) = file.calibration.as_mut().and_then(|own| own.observed.as_mut()) {
            observed.restore_dates();
        }
        let runs = match file.calibration {
            Some(_) => Runs::Fitted(Rc::new(Problem::new(&mut file, &runner)?)),
            None => Runs::Fixed(FixedDesign::new(&mut file, &runner)?),
        };
        let varied = varied_names(&file.plan)?;
        check_treatments(&mut file, &varied, &runner)?;

        let plan = &mut file.plan;
        plan.params = runner.params();
        plan.params.retain(|name, _| !varied.contains(name));
        plan.interventions = ordered_interventions(&plan.interventions, plan.ticks, &runner)?;
        let (every, columns) = match &runs {
            Runs::Fixed(_) => (plan.every, plan.measures.clone()),
            Runs::Fitted(problem) => (problem.targets.every(), problem.targets.columns()),
        };
        let stops = plan.stop_when.iter().map(|text| Stop::parse(text, declaration));
        let procedure = Procedure {
            index: 0,
            ticks: plan.ticks,
            every,
            interventions: plan.interventions.clone(),
            stops: stops.collect::<Result<_>>()?,
            recorded: measure_places(&plan.measures, declaration)?,
        };
        let layout = Layout::new(&file, &columns);
        Ok(Self { runner, file, varied, runs, layout, procedure })
    }

    /// The plan, with every default filled in.
    pub fn plan(&self) -> &Plan {
        &self.file.plan
    }

    /// The whole plan file, with every default filled in.
    pub fn file(&self) -> &PlanFile {
        &self.file
    }

    /// The number of runs, whose indices start at 0.
    pub fn runs(&self) -> u32 {
        self.batches().iter().sum()
    }

    /// The number of runs in each batch.
    pub fn batches(&self) -> &[u32] {
        match &self.runs {
            Runs::Fixed(design) => std::slice::from_ref(&design.runs),
            Runs::Fitted(problem) => &problem.budget.batches,
        }
    }

    /// What the plan leaves out or assumes, which its author should know before it is run.
    pub fn warnings(&self) -> &[String] {
        match &self.runs {
            Runs::Fixed(_) => &[],
            Runs::Fitted(problem) => &problem.targets.warnings,
        }
    }

    /// Each varied parameter's greatest value less its least; none for one whose values are texts.
    pub fn spans(&self) -> Vec<Option<f64>> {
        match &self.runs {
            Runs::Fixed(design) => design.spans(),
            Runs::Fitted(_) => vec![None; self.varied.len()],
        }
    }

    /// Its manifest. `source` is the model's code, unless that is built into Formicary.
    pub fn manifest(&self, source: &str) -> Manifest {
        self.manifest_by_hash(xxh3_128(source.as_bytes()))
    }

    /// Its manifest, from the XXH3 hash of the model's code. The hash of an earlier text that gives
    /// the same runs lets that text's results be resumed and merged.
    pub fn manifest_by_hash(&self, source_hash: u128) -> Manifest {
        let formicary = env!("CARGO_PKG_VERSION");
        let model = self.runner.declaration().name.clone();
        let without_paths = Plan { model, load: Vec::new(), ..self.plan().clone() };
        let additions = self.file.encoded_additions();
        let hash = match additions.is_empty() {
            true => source_hash,
            false => xxh3_128(&[&source_hash.to_le_bytes(), &additions[..]].concat()),
        };
        let fingerprint = self.runner.fingerprint(formicary, hash, &without_paths);
        Manifest { formicary, fingerprint, runs: self.runs(), plan: self.plan().clone() }
    }

    /// Runs the model once, with the plan's data, interventions, stops and measures.
    ///
    /// `settings` may give any of the model's parameters, and the rest are as the plan has them.
    /// If the model fails, or refuses a setting, the evaluation says why.
    pub fn evaluate(&self, settings: &Values, seed: u64) -> Evaluation {
        self.runner.evaluate(&self.procedure, settings, seed)
    }

    /// Makes a trial's run, with its treatment. A calibration's run gives one row, of the statistics
    /// that are compared with its targets.
    pub fn evaluate_trial(&self, trial: &Trial) -> Evaluation {
        let mut settings = self.settings(trial);
        let mut procedure = Procedure { index: trial.index, ..self.procedure.clone() };
        if let Some(treatment) = self.treatment_of(trial) {
            settings.extend(treatment.params.clone());
            procedure.interventions.extend(treatment.interventions.iter().cloned());
            procedure.interventions.sort_by_key(|intervention| intervention.tick);
        }
        let evaluation = self.runner.evaluate(&procedure, &settings, trial.seed);
        match &self.runs {
            Runs::Fixed(_) => evaluation,
            Runs::Fitted(problem) => problem.targets.summarise(evaluation),
        }
    }

    /// The plan's own design, at its first batch.
    pub fn schedule(&self) -> Schedule {
        match &self.runs {
            Runs::Fixed(design) => Schedule::new(design.clone()),
            Runs::Fitted(problem) => Schedule::new(Fitting::new(problem.clone())),
        }
    }

    /// A trial's values under the names of the varied parameters.
    pub fn settings(&self, trial: &Trial) -> Values {
        self.varied.iter().cloned().zip(trial.values.iter().cloned()).collect()
    }

    /// Makes one run of a sweep or a sensitivity analysis. A model's failure is an outcome; only an
    /// index past the end is an error.
    pub fn run(&self, index: u32) -> Result<Outcome> {
        let trial = self.trial(index)?;
        let evaluation = self.evaluate_trial(&trial);
        Ok(self.outcome(trial, &evaluation))
    }

    /// The outcome of a run that the host could not finish, because it crashed or took too long.
    pub fn crashed(&self, index: u32, cause: &str) -> Result<Outcome> {
        Ok(self.outcome(self.trial(index)?, &Evaluation::failed(0, cause)))
    }

    /// The CSV's first line. A name that is already taken gets `param.` or `measure.` before it.
    pub fn header(&self) -> String {
        self.layout.header()
    }

    /// A run's final values, and its rows of the CSV.
    pub fn outcome(&self, trial: Trial, evaluation: &Evaluation) -> Outcome {
        let trial = Trial { seed: self.runner.seed_for(trial.seed), ..trial };
        Outcome::new(trial, evaluation, self.layout.width())
    }

    /// Reads one run's rows of a stored CSV, as a [`RunSplitter`](crate::RunSplitter) gives them.
    pub fn read_rows(&self, rows: &str) -> Result<Evaluation> {
        self.layout.read(rows)
    }

    fn trial(&self, index: u32) -> Result<Trial> {
        check_count("a run's index", index.into(), 0, (self.runs() - 1).into())?;
        match &self.runs {
            Runs::Fixed(design) => Ok(design.trial(index)),
            Runs::Fitted(_) => Err(Error::bad_value(
                "a calibration's runs depend on earlier ones, so take them from its schedule",
            )),
        }
    }

    fn treatment_of(&self, trial: &Trial) -> Option<&Treatment> {
        let Value::Text(name) = trial.values.get(self.varied.len())? else { return None };
        self.file.treatments().iter().find(|treatment| treatment.name == *name)
    }
}

fn varied_names(plan: &Plan) -> Result<Vec<String>> {
    let mut names: Vec<String> = Vec::new();
    for (name, _) in plan.vary.iter().map(|text| split_name(text)) {
        if names.iter().any(|other| other == name) {
            return Err(Error::bad_value(format!("{name} is varied twice")));
        }
        if plan.params.contains_key(name) {
            return Err(Error::bad_value(format!("{name} cannot be both set and varied")));
        }
        names.push(name.to_owned());
    }
    Ok(names)
}

fn measure_places(names: &[String], declaration: &Declaration) -> Result<Vec<usize>> {
    let mut places = Vec::new();
    for name in names {
        let place = find_measure(declaration, name)?;
        if places.contains(&place) {
            return Err(Error::bad_value(format!("the measure {name} is listed twice")));
        }
        places.push(place);
    }
    Ok(places)
}
