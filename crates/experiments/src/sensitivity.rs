//! Morris's and Sobol's indices, with bootstrap intervals.
//!
//! Each sample gives a row of terms, and every index is a function of the terms' means. The
//! bootstrap therefore resamples rows.

use crate::Method;
use crate::design::{Design, MORRIS_STEP};
use crate::factor::split_name;
use formicary::random::{Purpose, Stream};
use formicary_session::statistics::quantile;
use serde::Serialize;

const BOOTSTRAP: Purpose = Purpose::named("sensitivity bootstrap");
const RESAMPLES: usize = 499;
const MORRIS_INDICES: &[&str] = &["muStar", "mu", "sigma"];
const SOBOL_INDICES: &[&str] = &["first", "total"];

/// One index of one parameter's effect on one measure.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Effect {
    /// The measure.
    pub measure: String,
    /// The parameter, or `(seed)` for chance.
    pub parameter: String,
    /// `first` or `total` for Sobol; `muStar`, `mu` or `sigma` for Morris.
    pub index: &'static str,
    /// The estimate; NaN if there is none, as for Sobol's indices of a constant.
    pub value: f64,
    /// The lower end of its 95% bootstrap interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// The samples used. One is left out if any of its runs gave the measure no value.
    pub samples: u32,
}

/// The effects of the plan's `vary` and of the seed, from every setting's response.
pub(crate) fn effects(
    design: &Design,
    vary: &[String],
    measure: &str,
    responses: &[f64],
) -> Vec<Effect> {
    let rows = terms(design, responses);
    let values = indices(design, &rows, &mut |row| row);
    let resampled = bootstrap(design, &rows, values.len());
    let names = if design.method == Method::Morris { MORRIS_INDICES } else { SOBOL_INDICES };
    let effect = |(place, (value, sorted)): (usize, (f64, Vec<f64>))| {
        let varied = vary.get(place / names.len());
        Effect {
            measure: measure.to_owned(),
            parameter: varied.map_or("(seed)", |text| split_name(text).0).to_owned(),
            index: names[place % names.len()],
            value,
            low: quantile(&sorted, 0.025),
            high: quantile(&sorted, 0.975),
            samples: rows.len() as u32,
        }
    };
    values.into_iter().zip(resampled).enumerate().map(effect).collect()
}

/// For each of `count` indices, its finite estimates from the resampled rows, in ascending order.
fn bootstrap(design: &Design, rows: &[Vec<f64>], count: usize) -> Vec<Vec<f64>> {
    let mut stream = Stream::new(design.seed, BOOTSTRAP, 0);
    let mut resampled: Vec<Vec<f64>> = vec![Vec::new(); count];
    for _ in 0..RESAMPLES {
        let estimates = indices(design, rows, &mut |_| stream.below(rows.len() as u32) as usize);
        for (sorted, estimate) in resampled.iter_mut().zip(estimates) {
            if estimate.is_finite() {
                sorted.insert(sorted.partition_point(|&other| other < estimate), estimate);
            }
        }
    }
    resampled
}

/// A row for each sample whose responses are all defined.
fn terms(design: &Design, responses: &[f64]) -> Vec<Vec<f64>> {
    // Sobol's first-order estimator is noisy about any origin but the mean. Summing from one of
    // the responses keeps a constant's variance at exactly zero.
    let defined = responses.iter().filter(|response| response.is_finite());
    let origin = defined.clone().next().copied().unwrap_or(0.0);
    let offsets: f64 = defined.clone().map(|response| response - origin).sum();
    let centre = origin + offsets / defined.count() as f64;

    let mut rows = Vec::new();
    for (sample, block) in responses.chunks(design.block()).enumerate() {
        if block.iter().all(|response| response.is_finite()) {
            rows.push(match design.method {
                Method::Morris => morris_terms(design, sample as u32, block),
                _ => sobol_terms(block, centre),
            });
        }
    }
    rows
}

/// Per factor: its elementary effect's size, the effect, and its square.
fn morris_terms(design: &Design, sample: u32, block: &[f64]) -> Vec<f64> {
    let mut terms = Vec::new();
    for step in design.trajectory(sample) {
        let change = (block[step.turn] - block[step.turn - 1]) / MORRIS_STEP;
        terms.extend([change.abs(), if step.upward { change } else { -change }, change * change]);
    }
    terms
}

/// Per factor, Saltelli's first-order term and Jansen's total one; then the first two moments.
fn sobol_terms(block: &[f64], centre: f64) -> Vec<f64> {
    let (a, b) = (block[0] - centre, block[1] - centre);
    let mut terms = Vec::new();
    for mixed in &block[2..] {
        let change = mixed - block[0];
        terms.extend([b * change, change * change / 2.0]);
    }
    terms.extend([(a + b) / 2.0, (a * a + b * b) / 2.0]);
    terms
}

/// Every factor's indices, from as many picked rows as there are rows.
fn indices(design: &Design, rows: &[Vec<f64>], pick: &mut dyn FnMut(usize) -> usize) -> Vec<f64> {
    let is_morris = design.method == Method::Morris;
    let factors = design.factors + 1;
    let mut means = vec![0.0; if is_morris { 3 * factors } else { 2 * factors + 2 }];
    for row in 0..rows.len() {
        means.iter_mut().zip(&rows[pick(row)]).for_each(|(sum, term)| *sum += term);
    }
    let count = rows.len() as f64;
    means.iter_mut().for_each(|sum| *sum /= count);
    // The means become the indices in place: for Morris, the mean square gives way to sigma.
    if is_morris {
        for [_, mean, square] in means.as_chunks_mut().0 {
            let variance = (*square - *mean * *mean).abs() * count / (count - 1.0);
            *square = variance.sqrt();
        }
    } else {
        let moments = means.split_off(2 * factors);
        let variance = moments[1] - moments[0] * moments[0];
        means.iter_mut().for_each(|part| *part /= if variance > 0.0 { variance } else { f64::NAN });
    }
    means
}
