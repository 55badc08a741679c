//! What the experiments compute from their runs.

use formicary::math;

/// How many of some runs something held in.
#[derive(Clone, Copy)]
pub struct Score {
    pub hits: usize,
    runs: usize,
}

impl Score {
    pub fn of<T>(results: &[T], holds: impl Fn(&T) -> bool) -> Self {
        Self { hits: results.iter().filter(|result| holds(result)).count(), runs: results.len() }
    }

    /// Whether it held at least as often as `hits` times in `in_runs`.
    pub fn at_least(self, hits: usize, in_runs: usize) -> bool {
        self.hits * in_runs >= hits * self.runs
    }
}

impl std::fmt::Display for Score {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{} of {}", self.hits, self.runs)
    }
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) =
        values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

/// The least-squares slope of y on x.
pub fn slope(points: &[(f64, f64)]) -> f64 {
    let (mean_x, mean_y) =
        (mean(points.iter().map(|point| point.0)), mean(points.iter().map(|point| point.1)));
    let covariance = mean(points.iter().map(|(x, y)| (x - mean_x) * (y - mean_y)));
    covariance / mean(points.iter().map(|(x, _)| (x - mean_x) * (x - mean_x)))
}

/// The logistic curve nearest to yearly counts, by a grid search. Returns its R² and the year at
/// which it reaches half its plateau.
pub fn fit_logistic(years: &[f64], counts: &[f64]) -> (f64, f64) {
    let average = mean(counts.iter().copied());
    let spread = mean(counts.iter().map(|count| (count - average) * (count - average)));
    let mut best = (f64::NEG_INFINITY, f64::NAN);
    for (rate, midpoint) in
        (1..=60).flat_map(|rate| (1..=200).map(move |midpoint| (rate, midpoint)))
    {
        let (rate, midpoint) = (f64::from(rate) / 10.0, f64::from(midpoint) / 20.0);
        let shape = || years.iter().map(|year| 1.0 / (1.0 + math::exp(rate * (midpoint - year))));
        let plateau =
            mean(shape().zip(counts).map(|(s, count)| s * count)) / mean(shape().map(|s| s * s));
        let error = mean(
            shape().zip(counts).map(|(s, count)| (plateau * s - count) * (plateau * s - count)),
        );
        if 1.0 - error / spread > best.0 {
            best = (1.0 - error / spread, midpoint);
        }
    }
    best
}
