//! From the runs of a finished calibration to its [`Fit`], with its warnings and tables.

use super::estimates::Posterior;
use super::pool::Run;
use super::validation::cross_validate;
use super::{Fit, FitMethod, Fitting, Particle, listing, reach};
use crate::listed::PARTICLE_COLUMNS;
use formicary::Value;
use formicary_formats::CsvWriter;

/// A posterior of fewer effective particles than this is too rough to quote.
const FEW_PARTICLES: f64 = 30.0;
/// Simulated data say next to nothing of a parameter if they explain less than this share of it.
const LEAST_RECOVERY: f64 = 0.1;

impl Fit {
    pub(super) fn of(fitting: &Fitting) -> Self {
        let problem = &*fitting.problem;
        let posterior = posterior_of(fitting);
        let runs: Vec<&Run> = posterior.particles.iter().map(|&(run, _)| run).collect();
        let checks: Vec<&Run> = fitting.checks.iter().collect();
        let mut fit = Self {
            method: problem.method,
            tolerance: runs.last().map_or(f64::NAN, |farthest| fitting.distance(farthest)),
            effective_size: posterior.effective_size,
            fresh_runs: checks.len() as u32,
            generations: fitting.generations.clone(),
            warnings: run_warnings(fitting, &runs),
            ..Self::default()
        };
        if runs.is_empty() {
            fit.misses.push("The runs failed, or left a target's measure undefined.".to_owned());
            return fit;
        }
        fit.misses = reach::misses(&problem.targets, &runs, fitting.generation(0));
        fit.fits = fit.misses.is_empty();
        for target in &problem.targets.all {
            let (compared, warning) = reach::compare(target, &problem.targets, &checks);
            fit.targets.push(compared);
            fit.warnings.extend(warning.filter(|_| fit.fits));
        }
        fit.band_csv = fit.band_table();
        if fit.fits {
            fit.add_estimates(fitting, &posterior);
            fit.add_particles(fitting, &posterior);
        }
        fit
    }

    fn add_estimates(&mut self, fitting: &Fitting, posterior: &Posterior) {
        let problem = &*fitting.problem;
        let priors = problem.priors.iter().enumerate();
        self.parameters = priors.map(|(axis, prior)| posterior.estimate(prior, axis)).collect();
        if let Some((sets, found)) = cross_validate(fitting.generation(0), fitting.metric()) {
            self.data_sets = sets as u32;
            for (own, recovery) in self.parameters.iter_mut().zip(found) {
                (own.recovery, own.coverage) = (Some(recovery.explained), Some(recovery.coverage));
            }
        }
        if problem.method == FitMethod::Optimise {
            self.keep_only_the_point();
        } else if self.effective_size < FEW_PARTICLES {
            self.warnings.push(format!(
                "The posterior has an effective size of only {:.0}, so its intervals are rough. \
                 Give the calibration more runs.",
                self.effective_size
            ));
        }
        if problem.method != FitMethod::Optimise && posterior.particles.len() > 2 {
            self.warnings.extend(posterior.doubts(problem, &self.parameters));
        }
        self.summary_csv = self.summary_table();
    }

    fn keep_only_the_point(&mut self) {
        for own in &mut self.parameters {
            (own.sd, own.low, own.high, own.verdict) = (f64::NAN, f64::NAN, f64::NAN, None);
        }
        let lost = self
            .parameters
            .iter()
            .filter(|own| own.recovery.is_some_and(|share| share < LEAST_RECOVERY));
        let names: Vec<&str> = lost.map(|own| own.name.as_str()).collect();
        if !names.is_empty() {
            self.warnings.push(format!(
                "Simulated data of this kind do not determine {}, so the best value may be arbitrary.",
                listing(&names)
            ));
        }
    }

    fn add_particles(&mut self, fitting: &Fitting, posterior: &Posterior) {
        let problem = &*fitting.problem;
        let particle = |&(run, weight): &(&Run, f64)| Particle {
            index: run.index,
            values: problem.values(&run.point),
            weight,
            distance: fitting.distance(run),
            seed: problem.seed_of(run.index),
        };
        self.particles = posterior.particles.iter().map(particle).collect();
        if problem.method == FitMethod::Optimise {
            // The luckiest seed must not come first, as if it were the result.
            self.particles.sort_by_key(|own| own.index);
        }
        let names =
            self.parameters.iter().map(|own| match PARTICLE_COLUMNS.contains(&&*own.name) {
                true => format!("param.{}", own.name),
                false => own.name.clone(),
            });
        let mut csv = CsvWriter::new();
        csv.header(names.chain(PARTICLE_COLUMNS.map(str::to_owned)));
        for own in &self.particles {
            let numbers = [own.weight, own.distance, own.seed as f64].map(Value::from);
            csv.row(own.values.iter().cloned().chain(numbers).map(Some));
        }
        self.posterior_csv = csv.finish();
    }

    fn summary_table(&self) -> String {
        let mut csv = CsvWriter::new();
        csv.header(["parameter", "mean", "sd", "low", "median", "high"]);
        for own in &self.parameters {
            csv.text(&own.name).number(own.mean).number(own.sd);
            csv.number(own.low).number(own.median).number(own.high).end_row();
        }
        csv.finish()
    }

    fn band_table(&self) -> String {
        let mut csv = CsvWriter::new();
        csv.header([
            "target",
            "tick",
            "observed",
            "observedLow",
            "observedHigh",
            "p05",
            "median",
            "p95",
        ]);
        for own in &self.targets {
            for place in 0..own.median.len() {
                let (low, high) = (own.observed_low[place], own.observed_high[place]);
                let observed = if low == high { [low, None, None] } else { [None, low, high] };
                let tick = own.ticks.get(place).map(|&tick| tick as f64);
                let band = [own.p05[place], own.median[place], own.p95[place]].map(Some);
                csv.text(&own.name);
                for number in [tick].into_iter().chain(observed).chain(band) {
                    csv.number(number.unwrap_or(f64::NAN));
                }
                csv.end_row();
            }
        }
        csv.finish()
    }
}

/// Nearest first.
fn posterior_of(fitting: &Fitting) -> Posterior<'_> {
    if fitting.problem.method != FitMethod::Optimise {
        let accepted = fitting.population.0.iter();
        let particles = accepted.map(|own| (&fitting.runs[own.place], own.weight)).collect();
        return Posterior { particles, effective_size: fitting.population.effective_size() };
    }
    let effective_size = fitting.checks.len() as f64;
    let mut particles: Vec<_> =
        fitting.checks.iter().map(|run| (run, 1.0 / effective_size)).collect();
    particles.sort_by(|one, other| fitting.distance(one.0).total_cmp(&fitting.distance(other.0)));
    Posterior { particles, effective_size }
}

fn run_warnings(fitting: &Fitting, particles: &[&Run]) -> Vec<String> {
    let targets = &fitting.problem.targets;
    let mut warnings = targets.warnings.clone();
    if fitting.lost > 0 {
        warnings.push(format!(
            "{} of the runs failed or left a target's measure undefined, and count as far from the \
             targets.",
            fitting.lost
        ));
    }
    let stopped = particles.iter().filter(|run| run.tick < targets.ticks).count();
    if stopped > 0 && targets.use_earlier_ticks() {
        warnings.push(format!(
            "{stopped} of the {} particles stopped before tick {}. Their summaries cover the ticks \
             that they ran, and later observations are compared with their last values.",
            particles.len(),
            targets.ticks
        ));
    }
    warnings
}
