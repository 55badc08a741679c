//! Whether the model comes near its targets at all, and how its fresh runs compare with them.

use super::pool::Run;
use super::target::{Goal, Statistic, Target, Targets};
use super::weighted::{Sample, median, root_mean_square};
use super::{TargetFit, brief};
use formicary_session::statistics::quantile;

/// A target is out of reach if even the nearest particle misses it by more than this many of the
/// particles' standard deviations, and by more than this share of what counts as large for it.
const DEVIATIONS: f64 = 2.0;
const LARGE_SHARE: f64 = 0.2;
/// Fewer fresh runs than this say too little to warn by.
const LEAST_CHECKS: usize = 15;
/// A 90% band that holds less than this share of a series is too narrow for it.
const LEAST_COVERED: f64 = 0.6;

fn column(runs: &[&Run], place: usize) -> Vec<f64> {
    runs.iter().map(|run| run.statistics[place]).collect()
}

fn goal_text(Goal { low, high }: Goal) -> String {
    match (low.is_finite(), high.is_finite()) {
        (true, false) => format!("at least {low}"),
        (false, true) => format!("at most {high}"),
        _ if low == high => low.to_string(),
        _ => format!("{low} to {high}"),
    }
}

/// A sentence for each target that the particles do not come near. There is at least one particle.
pub(super) fn misses(targets: &Targets, particles: &[&Run], prior_runs: &[Run]) -> Vec<String> {
    let prior_runs: Vec<&Run> = prior_runs.iter().collect();
    let is_met = |run: &&Run| {
        targets.goals.iter().zip(&run.statistics).all(|(goal, &own)| goal.miss(own) == 0.0)
    };
    if targets.are_ranges() && !particles.iter().any(is_met) {
        let unmet = targets.all.iter().filter_map(|target| {
            let place = target.places.start;
            let (goal, value) = (targets.goals[place], particles[0].statistics[place]);
            (goal.miss(value) != 0.0)
                .then(|| format!("{} was {}, not {}", target.name, brief(value), goal_text(goal)))
        });
        let unmet = unmet.collect::<Vec<_>>().join("; ");
        return vec![format!("No run met every range. In the nearest, {unmet}.")];
    }
    let miss_of = |target| miss(target, &targets.goals, particles, &prior_runs);
    targets.all.iter().filter_map(miss_of).collect()
}

fn miss(
    target: &Target,
    goals: &[Goal],
    particles: &[&Run],
    prior_runs: &[&Run],
) -> Option<String> {
    let places = || target.places.clone();
    let residuals = |run: &Run| {
        places().map(|place| goals[place].miss(run.statistics[place])).collect::<Vec<_>>()
    };
    let size = |run: &Run| root_mean_square(residuals(run).into_iter());
    let nearest = particles.iter().min_by(|one, other| size(one).total_cmp(&size(other)))?;
    let gap = systematic_part(&residuals(nearest));

    let deviation = |place: usize| Sample::even(column(particles, place).into_iter()).sd().max(0.0);
    let spread = root_mean_square(places().map(deviation));
    let own_size = root_mean_square(
        places().map(|place| nearest.statistics[place].clamp(goals[place].low, goals[place].high)),
    );
    let prior_spread = root_mean_square(places().map(|place| robust_sd(column(prior_runs, place))));
    let large = if own_size > 0.0 { prior_spread.min(own_size) } else { prior_spread };
    if gap <= DEVIATIONS * spread || gap <= LARGE_SHARE * large || gap <= 1e-6 * own_size {
        return None;
    }
    let (name, first) = (&target.name, target.places.start);
    Some(match target.is_series() {
        true => format!(
            "The best runs miss the observed {name} by {} on average.",
            brief(size(nearest))
        ),
        false => format!(
            "{name} should be {}, but the best runs get no nearer than {}.",
            goal_text(goals[first]),
            brief(nearest.statistics[first])
        ),
    })
}

/// The size of a miss, less any scatter. Errors of observation do not carry over from one time to
/// the next, while a wrong curve does, so the mean product of neighbours holds only the latter.
fn systematic_part(residuals: &[f64]) -> f64 {
    let whole = root_mean_square(residuals.iter().copied());
    if residuals.len() < 2 {
        return whole;
    }
    let products = residuals.windows(2).map(|pair| pair[0] * pair[1]);
    let shared = products.sum::<f64>() / (residuals.len() - 1) as f64;
    if shared > 0.5 * whole * whole { shared.sqrt() } else { 0.0 }
}

/// From the median absolute deviation, unless most values are the same.
fn robust_sd(mut values: Vec<f64>) -> f64 {
    if values.is_empty() {
        return 0.0;
    }
    let middle = median(&mut values);
    let mut deviations: Vec<f64> = values.iter().map(|value| (value - middle).abs()).collect();
    let robust = 1.4826 * median(&mut deviations);
    if robust > 0.0 { robust } else { root_mean_square(deviations.into_iter()) }
}

/// A target beside the fresh runs, with a warning if they disagree.
pub(super) fn compare(
    target: &Target,
    targets: &Targets,
    checks: &[&Run],
) -> (TargetFit, Option<String>) {
    let goals = &targets.goals[target.places.clone()];
    let mut columns: Vec<Vec<f64>> =
        target.places.clone().map(|place| column(checks, place)).collect();
    columns.iter_mut().for_each(|values| values.sort_by(f64::total_cmp));
    let line =
        |share: f64| columns.iter().map(|values| quantile(values, share)).collect::<Vec<_>>();
    let within = columns[0].iter().filter(|&&value| goals[0].miss(value) == 0.0).count();
    let fit = TargetFit {
        name: target.name.clone(),
        measure: targets.measures[target.measure].clone(),
        ticks: match &target.statistic {
            Statistic::At(ticks) => ticks.clone(),
            _ => Vec::new(),
        },
        observed_low: goals.iter().map(|goal| goal.low.is_finite().then_some(goal.low)).collect(),
        observed_high: goals
            .iter()
            .map(|goal| goal.high.is_finite().then_some(goal.high))
            .collect(),
        p05: line(0.05),
        median: line(0.5),
        p95: line(0.95),
        met: goals[0].is_range().then(|| within as f64 / checks.len() as f64),
    };
    if checks.len() < LEAST_CHECKS {
        return (fit, None);
    }

    let (low, high) =
        if target.is_series() { (line(0.05), line(0.95)) } else { (line(0.0), line(1.0)) };
    // A miss in the last digits, as an optimiser leaves on a model without chance, is none.
    let holds = |(place, goal): &(usize, &Goal)| {
        let slack = 1e-3 * low[*place].abs().max(high[*place].abs());
        low[*place] - slack <= goal.high && goal.low <= high[*place] + slack
    };
    let covered = goals.iter().enumerate().filter(holds).count();
    let name = &target.name;
    let warning = match target.is_series() {
        _ if covered as f64 >= LEAST_COVERED * goals.len() as f64 => None,
        true => Some(format!(
            "The 90% band of fresh runs holds only {covered} of the {} observations of {name}, so \
             any intervals are too narrow. The model lacks something, or the observations have an \
             error, which can be given as noise.",
            goals.len()
        )),
        false => Some(format!(
            "{name} should be {}, but fresh runs give {} to {}. The fit is close, but not a match.",
            goal_text(goals[0]),
            brief(low[0]),
            brief(high[0])
        )),
    };
    (fit, warning)
}
