//! What the particles say of each parameter, and how far that is to be trusted.

use super::gaussian::{Weighted, explained, share_below};
use super::pool::Run;
use super::prior::Prior;
use super::target::Targets;
use super::weighted::Sample;
use super::{Histogram, ParameterFit, Problem, Verdict, brief, listing};
use formicary::math::{exp, log};

const BINS: usize = 24;
/// The evenly spread values that stand for a prior.
const PRIOR_VALUES: u32 = 1200;
/// A posterior that keeps more than this share of its prior's spread is weak, and one that keeps
/// more than the second, and has the prior's shape too, is undetermined.
const KEPT_SPREADS: (f64, f64) = (0.5, 0.8);
/// Parameters are tied together if the others explain this share of one's variance.
const TIED: f64 = 0.8;
/// The tolerance matters if the particles' own misses explain this share of a parameter's variance,
/// which widens its interval by a fifth.
const WIDENED: f64 = 0.3;
/// A series enters that regression as the means of at most this many stretches.
const STRETCHES: usize = 5;

/// Runs with weights that add up to 1.
pub(super) struct Posterior<'a> {
    pub particles: Vec<(&'a Run, f64)>,
    pub effective_size: f64,
}

impl Posterior<'_> {
    /// The parameter on `axis`, with no cross-validation yet.
    pub fn estimate(&self, prior: &Prior, axis: usize) -> ParameterFit {
        let sample = self.sample(|run| prior.value(run.point[axis]).number());
        let share = |place: u32| (f64::from(place) + 0.5) / f64::from(PRIOR_VALUES);
        let before =
            Sample::even((0..PRIOR_VALUES).map(|place| prior.value_at(share(place)).number()));
        ParameterFit {
            name: prior.name.clone(),
            mean: sample.mean(),
            sd: sample.sd(),
            low: sample.quantile(0.025),
            median: sample.quantile(0.5),
            high: sample.quantile(0.975),
            prior_low: before.quantile(0.025),
            prior_high: before.quantile(0.975),
            verdict: Some(self.verdict(&sample, axis)),
            recovery: None,
            coverage: None,
            histogram: histogram(prior, &before, &sample),
        }
    }

    /// Sentences on what the data leave open.
    pub fn doubts(&self, problem: &Problem, estimates: &[ParameterFit]) -> Vec<String> {
        let names_where = |holds: &dyn Fn(usize) -> bool| {
            let axes = (0..estimates.len()).filter(|&axis| holds(axis));
            axes.map(|axis| estimates[axis].name.as_str()).collect::<Vec<_>>()
        };
        let judged =
            |verdict: Verdict| names_where(&|axis| estimates[axis].verdict == Some(verdict));
        let tied = names_where(&|axis| self.is_tied(axis));
        let mut undetermined = judged(Verdict::Undetermined);
        undetermined.retain(|name| !tied.contains(name));
        let mut weak = judged(Verdict::Weak);
        weak.retain(|name| !tied.contains(name));
        let widened = names_where(&|axis| self.is_widened(axis, &problem.targets));

        let mut doubts = Vec::new();
        let mut say = |names: &[&str], sentence: &str| {
            if !names.is_empty() {
                doubts.push(sentence.replace("{}", &listing(names)));
            }
        };
        say(
            &undetermined,
            "The data do not determine {}: the posterior is much the same as the prior.",
        );
        say(
            &weak,
            "The data say only a little about {}: the posterior keeps over half of the \
             prior's spread.",
        );
        say(
            &tied,
            "The data determine a combination of {} better than any one alone, since a change in \
             one makes up for a change in another.",
        );
        say(
            &widened,
            "The tolerance accounts for much of the spread of {}, so more runs would narrow it. If \
             the model has no chance in it, give the observations' error as noise.",
        );
        let priors = problem.priors.iter().enumerate();
        doubts.extend(priors.filter_map(|(axis, prior)| self.pressing(prior, axis)));
        doubts
    }

    fn sample(&self, value: impl Fn(&Run) -> f64) -> Sample {
        Sample::new(self.particles.iter().map(|&(run, weight)| (value(run), weight)))
    }

    /// On the scale on which the prior is uniform from 0 to 1.
    fn shares(&self, axis: usize) -> Sample {
        self.sample(|run| share_below(run.point[axis]))
    }

    /// A posterior with two narrow peaks is wide, but is not its prior, so the shape counts too.
    fn verdict(&self, values: &Sample, axis: usize) -> Verdict {
        let shares = self.shares(axis);
        let kept = shares.sd() * 12.0_f64.sqrt();
        let by_chance = 1.63 / self.effective_size.sqrt();
        let has_prior_shape = shares.distance_from_uniform() < by_chance.max(0.1) + 0.03;
        let is_one_level = values.quantile(0.025) == values.quantile(0.975);
        if is_one_level || kept <= KEPT_SPREADS.0 {
            Verdict::Determined
        } else if kept > KEPT_SPREADS.1 && has_prior_shape {
            Verdict::Undetermined
        } else {
            Verdict::Weak
        }
    }

    /// The share of a parameter's variance that a linear function of `predictors` explains, or 0 if
    /// there are too few particles to tell.
    fn explained_by(&self, axis: usize, predictors: impl Fn(&Run) -> Vec<f64>) -> f64 {
        let row = |&(run, _): &(&Run, f64)| {
            [predictors(run), vec![share_below(run.point[axis])]].concat()
        };
        let rows: Vec<Vec<f64>> = self.particles.iter().map(row).collect();
        if self.effective_size < 4.0 * rows[0].len() as f64 + 10.0 {
            return 0.0;
        }
        let weights = self.particles.iter().map(|&(_, weight)| weight);
        let points: Vec<Weighted> = rows.iter().map(|row| &row[..]).zip(weights).collect();
        explained(&points, self.effective_size)
    }

    fn is_tied(&self, axis: usize) -> bool {
        let others = |run: &Run| {
            let scores = run.point.iter().enumerate().filter(|&(own, _)| own != axis);
            scores.map(|(_, &score)| share_below(score)).collect()
        };
        self.explained_by(axis, others) > TIED
    }

    /// With a tolerance of 0, every particle would have the same statistics, and they would explain
    /// nothing. The width of a range is the user's own, so ranges are left out.
    fn is_widened(&self, axis: usize, targets: &Targets) -> bool {
        let values = targets.all.iter().filter(|own| !targets.goals[own.places.start].is_range());
        let stretches = |run: &Run| {
            let sums = values.clone().flat_map(|target| {
                let own = &run.statistics[target.places.clone()];
                own.chunks(own.len().div_ceil(STRETCHES)).map(|stretch| stretch.iter().sum())
            });
            sums.collect()
        };
        self.explained_by(axis, stretches) > WIDENED
    }

    /// A posterior that is cut off by its prior has its mean within about one deviation of the cut.
    fn pressing(&self, prior: &Prior, axis: usize) -> Option<String> {
        let shares = self.shares(axis);
        let (mean, sd) = (shares.mean(), shares.sd());
        let is_low = prior.value_at(mean).number() < prior.value_at(0.5).number();
        let (side, end, can_widen) = match is_low {
            true => ("lower", prior.ends.0, prior.can_widen.0),
            false => ("upper", prior.ends.1, prior.can_widen.1),
        };
        let room = mean.min(1.0 - mean);
        (can_widen && room < 0.2 && room < 1.5 * sd).then(|| {
            let (name, end) = (&prior.name, brief(end));
            format!(
                "{name} presses against the {side} end of its prior, {end}. The data may favour \
                 values beyond it."
            )
        })
    }
}

fn histogram(prior: &Prior, before: &Sample, after: &Sample) -> Histogram {
    let is_cut =
        |end: f64, sampled: f64| (end - sampled).abs() < 0.1 * (before.ends().1 - before.ends().0);
    // A normal prior may end far beyond any value that it is likely to give.
    let shown = |end: f64, sampled: f64| if is_cut(end, sampled) { end } else { sampled };
    let mut low = shown(prior.ends.0, before.ends().0).min(after.ends().0);
    let mut high = shown(prior.ends.1, before.ends().1).max(after.ends().1);
    let logarithmic = prior.is_logarithmic();
    let mut bins = BINS;
    if let Some(levels) =
        prior.levels().filter(|&levels| levels <= 10.0 * BINS as f64 && !logarithmic)
    {
        // Each bin takes the same number of levels, so that an even prior looks even.
        let step = (prior.ends.1 - prior.ends.0) / (levels - 1.0);
        let each = (levels / BINS as f64).ceil();
        bins = (levels / each).ceil() as usize;
        low = prior.ends.0 - step / 2.0;
        high = low + step * each * bins as f64;
    }
    let onto = |value: f64| if logarithmic { log(value) } else { value };
    let (from, width) = (onto(low), (onto(high) - onto(low)) / bins as f64);
    let masses = |sample: &Sample| {
        let mut masses = vec![0.0; bins];
        for &(value, weight) in sample.items() {
            masses[(((onto(value) - from) / width) as usize).min(bins - 1)] += weight;
        }
        masses
    };
    let edge = |bin: usize| {
        if logarithmic { exp(from + width * bin as f64) } else { from + width * bin as f64 }
    };
    Histogram {
        edges: (0..=bins).map(edge).collect(),
        logarithmic,
        prior: masses(before),
        posterior: masses(after),
    }
}
