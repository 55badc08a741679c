//! From the final values of an experiment's runs to means with intervals, or to sensitivity indices.
//!
//! It needs the plan but not the model, so merged shards are analysed like any other results.

use crate::factor::split_name;
use crate::forecast::{Forecaster, PosteriorFan};
use crate::morris::Morris;
use crate::rows::{Layout, RunSplitter, not_of_this_plan};
use crate::sampling::Sampling;
use crate::sensitivity::{Effect, Estimator, effects};
use crate::sobol::Sobol;
use crate::treatment::Pairing;
use crate::{Evaluation, Method, Plan, PlanFile};
use formicary::{Error, Result, Value};
use formicary_formats::CsvWriter;
use formicary_session::statistics::{Interval, Moments};
use serde::Serialize;

/// The headings of what [`write_interval`] writes, for a mean and for a paired difference.
pub(crate) const MEAN_COLUMNS: [&str; 4] = ["mean", "low", "high", "count"];
pub(crate) const DIFFERENCE_COLUMNS: [&str; 4] =
    ["difference", "differenceLow", "differenceHigh", "pairs"];

pub(crate) fn write_interval(csv: &mut CsvWriter, interval: Option<Interval>) {
    let (numbers, count) = match interval {
        Some(Interval { mean, low, high, count }) => ([Some(mean), low, high], count),
        None => ([None; 3], 0),
    };
    for number in numbers {
        csv.number(number.unwrap_or(f64::NAN));
    }
    csv.number(count.into());
}

/// What an experiment found, from the final values of its runs.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Report {
    /// For a sweep: per setting, each measure's mean over the replicates that gave it a value.
    pub settings: Vec<Vec<Option<Interval>>>,
    /// For a sensitivity analysis: its indices, by measure and then by parameter.
    pub effects: Vec<Effect>,
    /// The same as a tidy table.
    pub csv: String,
}

/// A [`Report`], with what treatments and a posterior add to it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Findings {
    /// The means or indices. Each treatment of a setting counts as a setting, control first.
    #[serde(flatten)]
    pub report: Report,
    /// With treatments: per setting, each measure's mean paired difference from its control.
    pub differences: Vec<Vec<Option<Interval>>>,
    /// With a posterior: the spread of each measure over time, by setting.
    pub fans: Vec<PosteriorFan>,
}

/// Takes an experiment's runs in order, and makes its [`Report`].
pub struct Analysis {
    plan: Plan,
    layout: Layout,
    sampling: Sampling,
    pairing: Option<Pairing>,
    forecaster: Option<Forecaster>,
    spans: Option<Vec<Option<f64>>>,
    /// Holds the end of a stored CSV until it is known to be a whole run.
    splitter: RunSplitter,
    has_read_header: bool,
    runs: u32,
    /// Per measure, the replicates so far of the present setting.
    moments: Vec<Moments>,
    /// Each finished setting's values of the varied parameters.
    settings: Vec<Vec<Value>>,
    /// Each finished setting's mean of each measure.
    means: Vec<Vec<Option<Interval>>>,
}

impl Analysis {
    /// `plan` is the [experiment's own](crate::Experiment::plan), which names its measures.
    pub fn new(plan: &Plan) -> Result<Self> {
        Self::of_file(&plan.clone().into())
    }

    /// As [`new`](Self::new), for an experiment's [whole plan file](crate::Experiment::file).
    pub fn of_file(file: &PlanFile) -> Result<Self> {
        if file.calibration.is_some() {
            return Err(Error::bad_value(
                "a calibration's runs have no summary of their own; run the calibration again \
                 without a shard, and it takes them in",
            ));
        }
        let plan = &file.plan;
        let layout = Layout::new(file, &plan.measures);
        Ok(Self {
            plan: plan.clone(),
            sampling: Sampling::of(plan)?,
            pairing: Pairing::of(file),
            forecaster: Forecaster::of(file, &layout)?,
            layout,
            spans: None,
            splitter: RunSplitter::of_file(file),
            has_read_header: false,
            runs: 0,
            moments: vec![Moments::default(); plan.measures.len()],
            settings: Vec::new(),
            means: Vec::new(),
        })
    }

    /// Gives it the [experiment's spans](crate::Experiment::spans), by which Morris's effects are
    /// scaled. Without them, the span of a parameter whose values the plan leaves to the model is
    /// estimated from the runs.
    pub fn with_spans(self, spans: Vec<Option<f64>>) -> Result<Self> {
        if spans.len() != self.plan.vary.len() {
            return Err(not_of_this_plan());
        }
        Ok(Self { spans: Some(spans), ..self })
    }

    /// Takes the next run: its values of the varied parameters, and its final measures.
    pub fn add(&mut self, values: &[Value], measures: &[f64]) -> Result {
        self.finish_reading()?;
        self.add_run(values, &Evaluation::ended(self.plan.ticks, measures.iter().copied()))
    }

    /// Takes the next run as its rows, from which a forecast also gets the earlier ticks.
    pub fn add_rows(&mut self, rows: &str) -> Result {
        self.finish_reading()?;
        self.read_rows(rows)
    }

    /// Takes the next piece of a stored CSV, which may end anywhere. Stored runs come before any
    /// that are [added](Self::add).
    pub fn read(&mut self, text: &str) -> Result {
        self.splitter.push(text).iter().try_for_each(|rows| self.read_run(rows))
    }

    /// The report on the settings so far. Sensitivity indices need every run.
    pub fn report(&mut self) -> Result<Report> {
        self.finish_reading()?;
        if self.sampling.is_sensitivity() { self.indices() } else { Ok(self.summary()) }
    }

    /// The report on the settings so far, with any paired differences and fans.
    pub fn findings(&mut self) -> Result<Findings> {
        let report = self.report()?;
        let differences = self.pairing.as_ref().map_or(Vec::new(), |own| own.differences.clone());
        let fans = self.forecaster.as_ref().map_or(Vec::new(), |own| own.fans.clone());
        Ok(Findings { report, differences, fans })
    }

    /// The report, once all has been read.
    pub fn finish(mut self) -> Result<Report> {
        self.finish_reading()?;
        if !self.has_read_header && self.runs == 0 {
            return Err(not_of_this_plan());
        }
        self.report()
    }

    fn finish_reading(&mut self) -> Result {
        self.splitter.finish().map_or(Ok(()), |rows| self.read_run(&rows))
    }

    fn read_run(&mut self, text: &str) -> Result {
        if !std::mem::replace(&mut self.has_read_header, true) {
            return self.layout.cells(text).map(drop);
        }
        self.read_rows(text)
    }

    fn read_rows(&mut self, rows: &str) -> Result {
        let (values, measures) = self.layout.read_last(rows)?;
        let evaluation = match self.forecaster {
            Some(_) => self.layout.read(rows)?,
            None => Evaluation::ended(self.plan.ticks, measures),
        };
        self.add_run(&values, &evaluation)
    }

    fn add_run(&mut self, values: &[Value], evaluation: &Evaluation) -> Result {
        let undefined = vec![f64::NAN; self.moments.len()];
        let measures = evaluation.last().unwrap_or(&undefined);
        if values.len() != self.layout.settings.len() || measures.len() != self.moments.len() {
            return Err(not_of_this_plan());
        }
        if let Some(pairing) = &mut self.pairing {
            pairing.add(self.runs, measures);
        }
        if let Some(forecaster) = &mut self.forecaster {
            forecaster.add(values, evaluation);
        }
        for (moments, &measure) in self.moments.iter_mut().zip(measures) {
            moments.add(measure);
        }
        self.runs += 1;
        if self.runs.is_multiple_of(self.sampling.replicates) {
            let moments = self.moments.iter_mut().map(std::mem::take);
            self.means.push(moments.map(|moments| moments.interval()).collect());
            self.settings.push(values.to_vec());
        }
        Ok(())
    }

    fn summary(&self) -> Report {
        let csv = self.forecaster.as_ref().map_or_else(|| self.means_table(), Forecaster::table);
        Report { settings: self.means.clone(), effects: Vec::new(), csv }
    }

    fn means_table(&self) -> String {
        let mut csv = CsvWriter::new();
        let paired = self.pairing.iter().flat_map(|_| DIFFERENCE_COLUMNS);
        let columns = ["measure"].into_iter().chain(MEAN_COLUMNS).chain(paired);
        csv.header(self.layout.settings.iter().map(String::as_str).chain(columns));
        for (setting, (values, means)) in self.settings.iter().zip(&self.means).enumerate() {
            for (place, measure) in self.plan.measures.iter().enumerate() {
                for value in values {
                    csv.value(value);
                }
                csv.text(measure);
                write_interval(&mut csv, means[place]);
                if let Some(pairing) = &self.pairing {
                    write_interval(&mut csv, pairing.differences[setting][place]);
                }
                csv.end_row();
            }
        }
        csv.finish()
    }

    fn indices(&self) -> Result<Report> {
        let Self { plan, sampling, spans, settings, .. } = self;
        if settings.len() != sampling.samples as usize * sampling.block() {
            return Err(not_of_this_plan());
        }
        let estimator: &dyn Estimator = match plan.method {
            Method::Morris => &Morris::new(sampling, &plan.vary, spans.as_deref(), settings),
            _ => &Sobol { factors: sampling.factors + 1 },
        };
        let parameters: Vec<&str> = plan.vary.iter().map(|text| split_name(text).0).collect();
        let mut found = Vec::new();
        for (place, measure) in plan.measures.iter().enumerate() {
            found.extend(effects(
                sampling,
                estimator,
                &parameters,
                measure,
                &self.responses(place),
            ));
        }
        let mut csv = CsvWriter::new();
        csv.header(["measure", "parameter", "index", "value", "low", "high", "samples"]);
        for effect in &found {
            csv.text(&effect.measure).text(&effect.parameter).text(effect.index);
            csv.number(effect.value).number(effect.low).number(effect.high);
            csv.number(effect.samples.into()).end_row();
        }
        Ok(Report { settings: Vec::new(), effects: found, csv: csv.finish() })
    }

    /// Each setting's mean of one measure. It is NaN if a replicate has no value, because a mean
    /// over other seeds than the next setting's would look like an effect.
    fn responses(&self, measure: usize) -> Vec<f64> {
        let response = |means: &Vec<Option<Interval>>| match means[measure] {
            Some(Interval { mean, count, .. }) if count == self.sampling.replicates => mean,
            _ => f64::NAN,
        };
        self.means.iter().map(response).collect()
    }
}
