//! From an experiment's CSV to means with intervals, or to sensitivity indices.
//!
//! It needs the plan but not the model, so merged shards are analysed like any other results.

use crate::Plan;
use crate::design::Design;
use crate::experiment::RUN_COLUMNS;
use crate::rows::{RunSplitter, cells, last_row};
use crate::sensitivity::{Effect, effects};
use formicary::{Error, ErrorCode, Result};
use formicary_formats::CsvWriter;
use formicary_session::statistics::{Interval, Moments};
use serde::Serialize;

/// What an experiment found, from the final values of its runs.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Report {
    /// For a sweep: per setting, each measure's mean over the replicates that gave it a value.
    pub settings: Vec<Vec<Option<Interval>>>,
    /// For a sensitivity analysis: its indices, by measure and then by parameter.
    pub effects: Vec<Effect>,
    /// The same as a tidy table.
    pub csv: String,
}

/// Reads an experiment's CSV, and makes its [`Report`].
pub struct Analysis {
    plan: Plan,
    design: Design,
    splitter: RunSplitter,
    /// The number of runs read; none until the header has been.
    runs: Option<u32>,
    /// Per measure, the replicates so far of the present setting.
    moments: Vec<Moments>,
    /// Per measure, each setting's mean, for a sensitivity analysis.
    responses: Vec<Vec<f64>>,
    report: Report,
}

fn foreign() -> Error {
    Error::new(ErrorCode::BadFile, "these are not the whole results of this plan")
}

impl Analysis {
    /// `plan` is the [experiment's own](crate::Experiment::plan), which names its measures.
    pub fn new(plan: &Plan) -> Result<Self> {
        Ok(Self {
            plan: plan.clone(),
            design: Design::of(plan)?,
            splitter: RunSplitter::new(plan),
            runs: None,
            moments: vec![Moments::default(); plan.measures.len()],
            responses: vec![Vec::new(); plan.measures.len()],
            report: Report::default(),
        })
    }

    /// Takes the next piece of the CSV, which may end anywhere.
    pub fn read(&mut self, text: &str) -> Result {
        self.splitter.push(text).iter().try_for_each(|run| self.add(run))
    }

    /// The report, once all has been read.
    pub fn finish(mut self) -> Result<Report> {
        let last = self.splitter.finish().ok_or_else(foreign)?;
        self.add(&last)?;
        if !self.design.is_sensitivity() {
            return Ok(self.report);
        }
        let settings = self.design.samples as usize * self.design.block();
        let mut csv = CsvWriter::new();
        csv.header(["measure", "parameter", "index", "value", "low", "high", "samples"]);
        for (measure, responses) in self.plan.measures.iter().zip(&self.responses) {
            if responses.len() != settings {
                return Err(foreign());
            }
            for effect in effects(&self.design, &self.plan.vary, measure, responses) {
                csv.text(measure).text(&effect.parameter).text(effect.index);
                csv.number(effect.value).number(effect.low).number(effect.high);
                csv.number(effect.samples.into()).end_row();
                self.report.effects.push(effect);
            }
        }
        Ok(Report { csv: csv.finish(), ..self.report })
    }

    /// Takes the header first, and then the rows of one run at a time.
    fn add(&mut self, run: &str) -> Result {
        let cells = cells(last_row(run));
        let factors = self.design.factors;
        if cells.len() != factors + RUN_COLUMNS.len() + self.moments.len() {
            return Err(foreign());
        }
        let setting = cells[..factors].concat();
        let Some(runs) = &mut self.runs else {
            self.runs = Some(0);
            self.report.csv = setting + "measure,mean,low,high,count\n";
            return Ok(());
        };
        for (moments, cell) in self.moments.iter_mut().zip(&cells[factors + RUN_COLUMNS.len()..]) {
            moments.add(cell.trim_end_matches([',', '\n']).parse().unwrap_or(f64::NAN));
        }
        *runs += 1;
        if runs.is_multiple_of(self.design.replicates) {
            self.close_setting(&setting);
        }
        Ok(())
    }

    fn close_setting(&mut self, setting: &str) {
        let intervals = self.moments.iter_mut().map(|moments| std::mem::take(moments).interval());
        let intervals: Vec<Option<Interval>> = intervals.collect();
        if self.design.is_sensitivity() {
            for (responses, interval) in self.responses.iter_mut().zip(intervals) {
                // A mean over other seeds than its neighbours' would pass for an effect.
                let whole = interval.filter(|interval| interval.count == self.design.replicates);
                responses.push(whole.map_or(f64::NAN, |interval| interval.mean));
            }
            return;
        }
        for (measure, interval) in self.plan.measures.iter().zip(&intervals) {
            let mut csv = CsvWriter::new();
            csv.text(measure);
            let (numbers, count) = match *interval {
                Some(Interval { mean, low, high, count }) => ([Some(mean), low, high], count),
                None => ([None; 3], 0),
            };
            for number in numbers {
                csv.number(number.unwrap_or(f64::NAN));
            }
            csv.number(count.into());
            self.report.csv += setting;
            self.report.csv += &csv.finish();
        }
        self.report.settings.push(intervals);
    }
}
