//! The few statistics that forecasts and experiments share, the same on every platform.

use formicary::math::{cos, sin};
use serde::Serialize;
use std::f64::consts::FRAC_PI_2;

/// A mean and its 95% confidence interval, by Student's t.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Interval {
    /// The mean.
    pub mean: f64,
    /// The interval's lower end; none from a single value.
    pub low: Option<f64>,
    /// The interval's upper end.
    pub high: Option<f64>,
    /// The number of values.
    pub count: u32,
}

/// Running moments by Welford's method, which needs no list of the values.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moments {
    count: u32,
    mean: f64,
    squares: f64,
}

impl Moments {
    /// Adds a value, unless it is NaN or infinite.
    pub fn add(&mut self, value: f64) {
        if value.is_finite() {
            self.count += 1;
            let deviation = value - self.mean;
            self.mean += deviation / f64::from(self.count);
            self.squares += deviation * (value - self.mean);
        }
    }

    /// The mean and its interval, if there are any values.
    pub fn interval(&self) -> Option<Interval> {
        let Self { count, mean, squares } = *self;
        let freedom = count.checked_sub(1)?;
        let error = (squares / f64::from(freedom) / f64::from(count)).sqrt();
        let margin = (freedom > 0).then(|| t_975(freedom) * error);
        let (low, high) = (margin.map(|margin| mean - margin), margin.map(|margin| mean + margin));
        Some(Interval { mean, low, high, count })
    }
}

/// The mean of the finite values and its interval, if there are any.
pub(crate) fn mean_interval(values: impl IntoIterator<Item = f64>) -> Option<Interval> {
    let mut moments = Moments::default();
    values.into_iter().for_each(|value| moments.add(value));
    moments.interval()
}

/// The value that a further draw falls below with probability `share`, from sorted values; NaN if
/// there are none. Rank k of n stands at k / (n + 1), which keeps small samples' bands honest.
pub fn quantile(sorted: &[f64], share: f64) -> f64 {
    let Some(last) = sorted.len().checked_sub(1) else { return f64::NAN };
    let position = (share * (sorted.len() + 1) as f64 - 1.0).clamp(0.0, last as f64);
    let below = position as usize;
    let (low, high) = (sorted[below], sorted[last.min(below + 1)]);
    low + (high - low) * (position - below as f64)
}

/// The 97.5th percentile of Student's t.
fn t_975(freedom: u32) -> f64 {
    const NORMAL: f64 = 1.959_963_984_540_054;
    let nu = f64::from(freedom);
    if freedom > 200 {
        let square = NORMAL * NORMAL;
        let second = (5.0 * square * square + 16.0 * square + 3.0) / (96.0 * nu * nu);
        return NORMAL * (1.0 + (square + 1.0) / (4.0 * nu) + second);
    }
    let (mut low, mut high) = (0.0, FRAC_PI_2);
    for _halving in 0..52 {
        let middle = 0.5 * (low + high);
        if central_probability(freedom, middle) < 0.95 { low = middle } else { high = middle }
    }
    nu.sqrt() * sin(low) / cos(low)
}

/// P(|t| < √ν · tan `angle`), which is a finite series for a whole ν.
fn central_probability(freedom: u32, angle: f64) -> f64 {
    let (sine, cosine) = (sin(angle), cos(angle));
    let odd = freedom % 2 == 1;
    let (mut term, mut series) = (if odd { cosine } else { 1.0 }, 0.0);
    for power in (u32::from(odd)..freedom.saturating_sub(1)).step_by(2) {
        series += term;
        term *= cosine * cosine * f64::from(power + 1) / f64::from(power + 2);
    }
    if odd { (angle + sine * series) / FRAC_PI_2 } else { sine * series }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn t_percentiles_match_the_published_table() {
        let table = [(1, 12.706), (2, 4.303), (5, 2.571), (30, 2.042), (120, 1.980), (1000, 1.962)];
        for (freedom, expected) in table {
            assert!((t_975(freedom) - expected).abs() < 5e-4, "{freedom}: {}", t_975(freedom));
        }
    }

    #[test]
    fn an_interval_is_t_standard_errors_wide_and_skips_undefined_values() {
        let interval = mean_interval([2.0, 4.0, f64::NAN, 6.0]).unwrap();
        assert_eq!((interval.mean, interval.count), (4.0, 3));
        assert!((interval.high.unwrap() - (4.0 + 4.303 * 2.0 / 3f64.sqrt())).abs() < 1e-3);
        assert_eq!(mean_interval([1.0]).unwrap().low, None);
        assert_eq!(mean_interval([]), None);
    }

    #[test]
    fn quantiles_place_rank_k_at_k_over_n_plus_one() {
        let sorted: Vec<f64> = (1..=9).map(f64::from).collect();
        assert_eq!([0.1, 0.5, 0.9].map(|share| quantile(&sorted, share)), [1.0, 5.0, 9.0]);
        assert_eq!(quantile(&sorted, 0.25), 2.5);
    }
}
