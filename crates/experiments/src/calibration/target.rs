//! What a run is compared with, and the statistics that are taken from it for that.

use super::Calibration;
use super::observed::read_observed;
use crate::runner::Runner;
use crate::sampling::check_count;
use crate::stop::find_measure;
use crate::{Evaluation, Series};
use formicary::{Declaration, Error, Result};
use formicary_session::MAX_TICKS_AT_ONCE;
use std::ops::Range;

/// The most values that one run records on the way to its statistics.
const MAX_RECORDED: u64 = 20_000_000;
const SUMMARIES: [(&str, Statistic); 4] = [
    ("mean", Statistic::Mean),
    ("sd", Statistic::Sd),
    ("min", Statistic::Min),
    ("max", Statistic::Max),
];

/// What is taken from a measure.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Statistic {
    Last,
    Mean,
    Sd,
    Min,
    Max,
    /// Its values at these ticks.
    At(Vec<u64>),
}

/// The values that meet a target. Its ends are the same for an observed value.
#[derive(Clone, Copy, Debug)]
pub(super) struct Goal {
    pub low: f64,
    pub high: f64,
}

pub(super) struct Target {
    /// As the user wrote it, such as `mean(birds)`.
    pub name: String,
    /// The measure's place among those recorded.
    pub measure: usize,
    pub statistic: Statistic,
    /// Its places among a run's statistics. Only a series has more than one.
    pub places: Range<usize>,
    /// The standard deviation of the observations' error.
    pub noise: f64,
}

pub(crate) struct Targets {
    pub(super) all: Vec<Target>,
    /// One for each of a run's statistics.
    pub(super) goals: Vec<Goal>,
    /// The measures that the runs record.
    pub(super) measures: Vec<String>,
    /// The ticks of a run that does not stop early.
    pub(super) ticks: u64,
    burn_in: u64,
    step: u64,
    pub warnings: Vec<String>,
}

impl Goal {
    pub fn at(value: f64) -> Self {
        Self { low: value, high: value }
    }

    pub fn is_range(self) -> bool {
        self.low < self.high
    }

    /// How far above it a value is: negative below it, and 0 within it.
    pub fn miss(self, value: f64) -> f64 {
        value - value.clamp(self.low, self.high)
    }

    /// Reads `VALUE` or `LOW:HIGH`, of which one end may be left out.
    fn parse(text: &str) -> Option<Self> {
        let Some((low, high)) = text.split_once(':') else { return number(text).map(Self::at) };
        let end =
            |part: &str, open: f64| if part.trim().is_empty() { Some(open) } else { number(part) };
        let (low, high) = (end(low, f64::NEG_INFINITY)?, end(high, f64::INFINITY)?);
        (low <= high && (low.is_finite() || high.is_finite())).then_some(Self { low, high })
    }
}

impl Target {
    pub fn is_series(&self) -> bool {
        matches!(self.statistic, Statistic::At(_))
    }

    fn is_over_time(&self) -> bool {
        !self.is_series() && self.statistic != Statistic::Last
    }
}

impl Targets {
    pub fn new(calibration: &Calibration, ticks: u64, runner: &Runner) -> Result<Self> {
        let (burn_in, step) = (calibration.burn_in.unwrap_or(0), calibration.every.unwrap_or(1));
        check_count("the burn-in", burn_in, 0, ticks)?;
        check_count("the ticks between a summary's values", step, 1, MAX_TICKS_AT_ONCE)?;
        let (all, goals, measures, warnings) = Default::default();
        let mut targets = Self { all, goals, measures, ticks, burn_in, step, warnings };
        for text in &calibration.targets {
            targets.add_typed(text, runner.declaration())?;
        }
        if let Some(table) = &calibration.observed {
            for own in read_observed(table, burn_in..=ticks, runner, &mut targets.warnings)? {
                let goals = own.values.into_iter().map(Goal::at).collect();
                targets.add(own.measure.clone(), &own.measure, Statistic::At(own.ticks), goals)?;
            }
        }
        for text in &calibration.noise {
            targets.add_noise(text)?;
        }
        targets.check()?;
        Ok(targets)
    }

    /// The ticks between the rows that a run must record, unless its last is enough.
    pub fn every(&self) -> Option<u64> {
        let needed = self.all.iter().flat_map(|target| match &target.statistic {
            Statistic::Last => Vec::new(),
            Statistic::At(ticks) => [ticks, &[self.ticks.max(1)][..]].concat(),
            _ => vec![self.burn_in, self.step],
        });
        needed.reduce(greatest_common_divisor)
    }

    /// The headings of a run's statistics.
    pub fn columns(&self) -> Vec<String> {
        let headings = |target: &Target| match &target.statistic {
            Statistic::At(ticks) => {
                ticks.iter().map(|tick| format!("{}@{tick}", target.name)).collect()
            }
            _ => vec![target.name.clone()],
        };
        self.all.iter().flat_map(headings).collect()
    }

    /// The run, with its statistics in place of its series.
    pub fn summarise(&self, evaluation: Evaluation) -> Evaluation {
        if evaluation.last().is_none() {
            return evaluation;
        }
        let statistics = self.all.iter().flat_map(|own| self.statistics(own, &evaluation.series));
        let series = Evaluation::ended(evaluation.tick, statistics).series;
        Evaluation { series, ..evaluation }
    }

    /// Whether a run either meets the targets or does not, with no nearly.
    pub(super) fn are_ranges(&self) -> bool {
        self.goals.iter().all(|goal| goal.is_range())
    }

    /// Whether it matters to the statistics that a run stopped early.
    pub(super) fn use_earlier_ticks(&self) -> bool {
        self.every().is_some()
    }

    fn statistics(&self, target: &Target, series: &Series) -> Vec<f64> {
        let at = |tick: u64| series.at(tick)[target.measure];
        let over_time = |summary: fn(&[f64]) -> f64| {
            let is_taken = |tick: u64| {
                tick.checked_sub(self.burn_in).is_some_and(|since| since % self.step == 0)
            };
            let rows = series.rows().filter(|&(tick, _)| is_taken(tick.into()));
            let mut values: Vec<f64> = rows.map(|(_, measures)| measures[target.measure]).collect();
            if values.is_empty() {
                // The run stopped during the burn-in.
                values.push(at(self.ticks));
            }
            values.retain(|value| !value.is_nan());
            if values.is_empty() { f64::NAN } else { summary(&values) }
        };
        vec![match &target.statistic {
            Statistic::At(ticks) => return ticks.iter().map(|&tick| at(tick)).collect(),
            Statistic::Last => at(self.ticks),
            Statistic::Mean => over_time(mean),
            Statistic::Sd => over_time(sd),
            Statistic::Min => over_time(|all| all.iter().copied().fold(all[0], f64::min)),
            Statistic::Max => over_time(|all| all.iter().copied().fold(all[0], f64::max)),
        }]
    }

    fn add_typed(&mut self, text: &str, declaration: &Declaration) -> Result {
        // A measure that is named by its code may hold signs of its own.
        let parts =
            text.rsplit_once('=').and_then(|(name, goal)| Some((name.trim(), Goal::parse(goal)?)));
        let (name, goal) = parts.ok_or_else(|| {
            Error::bad_value(format!(
                "cannot read the target \"{text}\": give MEASURE=VALUE or MEASURE=LOW:HIGH, with \
                 the lower number first"
            ))
        })?;
        let summary = SUMMARIES.iter().find_map(|(function, statistic)| {
            let inner =
                name.strip_prefix(function)?.trim_start().strip_prefix('(')?.strip_suffix(')')?;
            Some((inner.trim(), statistic.clone()))
        });
        let is_measure = find_measure(declaration, name).is_ok();
        let (measure, statistic) =
            summary.filter(|_| !is_measure).unwrap_or((name, Statistic::Last));
        find_measure(declaration, measure)?;
        self.add(name.to_owned(), measure, statistic, vec![goal])
    }

    fn add(
        &mut self,
        name: String,
        measure: &str,
        statistic: Statistic,
        goals: Vec<Goal>,
    ) -> Result {
        if !self.measures.iter().any(|own| own == measure) {
            self.measures.push(measure.to_owned());
        }
        let measure = self.measures.iter().take_while(|own| *own != measure).count();
        let places = self.goals.len()..self.goals.len() + goals.len();
        let target = Target { name, measure, statistic, places, noise: 0.0 };
        let is_same =
            |own: &Target| own.name == target.name && own.is_series() == target.is_series();
        if self.all.iter().any(is_same) {
            return Err(Error::bad_value(format!("{} has two targets", target.name)));
        }
        self.all.push(target);
        self.goals.extend(goals);
        Ok(())
    }

    fn add_noise(&mut self, text: &str) -> Result {
        let parts = text.rsplit_once('=').and_then(|(name, sd)| Some((name.trim(), number(sd)?)));
        let Some((name, sd)) = parts.filter(|&(_, sd)| sd >= 0.0) else {
            return Err(Error::bad_value(format!(
                "cannot read the noise \"{text}\": give TARGET=SD, with a number of at least 0"
            )));
        };
        if self.all.iter().all(|target| target.name != name) {
            let known = self.all.iter().map(|own| own.name.as_str());
            return Err(Error::unknown("target", name, known));
        }
        for target in self.all.iter_mut().filter(|target| target.name == name) {
            target.noise = sd;
        }
        Ok(())
    }

    fn check(&self) -> Result {
        let has_summary = self.all.iter().any(Target::is_over_time);
        let has_sd = self.all.iter().any(|target| target.statistic == Statistic::Sd);
        let rows = self.every().map_or(1, |every| self.ticks / every);
        let fault = if self.all.is_empty() {
            "a calibration needs a target or an observed series to fit"
        } else if self.step > 1 && !has_summary {
            "the ticks between values apply to a summary over time, such as mean(MEASURE), and no \
             target is one"
        } else if self.burn_in > 0 && !self.use_earlier_ticks() {
            "a burn-in applies to observed series and to summaries over time, such as \
             mean(MEASURE), and every target here is a final value"
        } else if has_sd && self.burn_in + self.step > self.ticks {
            "a standard deviation over time needs two values, so give the runs more ticks"
        } else if rows * self.measures.len() as u64 > MAX_RECORDED {
            "each run would record too many values; take a summary's values less often"
        } else {
            return Ok(());
        };
        Err(Error::bad_value(fault))
    }
}

fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The sample's, with n - 1. A run that stopped after one value did not vary.
fn sd(values: &[f64]) -> f64 {
    let mean = mean(values);
    let squares: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
    (squares / (values.len() - 1).max(1) as f64).sqrt()
}

fn greatest_common_divisor(one: u64, other: u64) -> u64 {
    if other == 0 { one } else { greatest_common_divisor(other, one % other) }
}
