//! Linear regression, and forecasts from the trend of a series.

use super::numbers::Matrix;
use super::solving::{solve, sum};
use crate::extensions::Handle;
use crate::fault::{Outcome, fail};
use crate::machine::Machine;
use crate::primitives::{Of, Primitive};
use crate::values::{Types, Value};
use formicary_java::math::{exp, ln, pow};

type Series = Of<{ Types::LIST.0 }>;

pub fn table() -> Vec<Primitive> {
    let forecasts = [
        Primitive::new("matrix:forecast-linear-growth", |machine: &mut Machine, own: Series| {
            forecast(machine, own, Growth::Linear)
        }),
        Primitive::new("matrix:forecast-compound-growth", |machine: &mut Machine, own: Series| {
            forecast(machine, own, Growth::Compound)
        }),
        Primitive::new(
            "matrix:forecast-continuous-growth",
            |machine: &mut Machine, own: Series| forecast(machine, own, Growth::Continuous),
        ),
    ];
    let forecasts = forecasts.map(|own| own.gives(Types::LIST));
    forecasts.into_iter().chain([Primitive::new("matrix:regress", regress)]).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Growth {
    Linear,
    Compound,
    Continuous,
}

struct Fit {
    /// The constant first.
    coefficients: Vec<f64>,
    /// The sums of squares about the mean, and about the fitted values.
    total: f64,
    residual: f64,
}

/// Fits the first column to the others.
fn fit(data: &Matrix) -> Outcome<Fit> {
    let observed = Matrix::new(data.rows, 1, |row, _| data[[row, 0]]);
    let mut terms = data.clone();
    (0..data.rows).for_each(|row| terms[[row, 0]] = 1.0);
    let coefficients = solve(&terms, &observed)?;
    let (fitted, observed) = (terms.times(&coefficients)?.cells, observed.cells);
    let mean = sum(observed.iter().copied()) / data.rows as f64;
    Ok(Fit {
        coefficients: coefficients.cells,
        total: sum(observed.iter().map(|own| (own - mean) * (own - mean))),
        residual: sum(fitted.iter().zip(&observed).map(|(fit, own)| (fit - own) * (fit - own))),
    })
}

fn regress(machine: &mut Machine, data: Handle<Matrix>) -> Outcome<Vec<Value>> {
    if machine[data].rows < machine[data].columns {
        return fail("a regression needs at least as many rows as columns");
    }
    let Fit { coefficients, total, residual } = fit(&machine[data])?;
    // Where the first column never varies, the share that is explained is undefined.
    let explained = if total > 0.0 { (1.0 - residual / total).into() } else { Value::MISSING };
    let sums = [crate::primitives::finite(total)?, crate::primitives::finite(residual)?];
    let statistics = machine.heap.add_items(&[explained, sums[0].into(), sums[1].into()]);
    Ok(vec![machine.list_of_numbers(&coefficients)?, statistics])
}

/// The next value, the trend's start and growth, and the share of the variance that it explains.
fn forecast(machine: &mut Machine, Of(series): Series, growth: Growth) -> Outcome<Value> {
    let series = machine.numbers_in(series)?;
    if growth != Growth::Linear && series.iter().any(|&own| own <= 0.0) {
        return fail("this kind of growth needs every number to be above 0");
    }
    match series[..] {
        [] => return fail("a forecast needs at least one number"),
        [only] => {
            let no_growth = if growth == Growth::Compound { 1.0 } else { 0.0 };
            return machine.list_of_numbers(&[only, only, no_growth, 0.0]);
        }
        _ => {}
    }
    let data = Matrix::new(series.len(), 2, |time, column| match (column, growth) {
        (0, Growth::Linear) => series[time],
        (0, _) => ln(series[time]),
        _ => time as f64,
    });
    let Fit { coefficients, total, residual } = fit(&data)?;
    let (start, slope, time) = (coefficients[0], coefficients[1], series.len() as f64);
    let explained = if total > 0.0 { 1.0 - residual / total } else { 1.0 };
    machine.list_of_numbers(&match growth {
        Growth::Linear => [start + slope * time, start, slope, explained],
        Growth::Compound => [exp(start) * pow(exp(slope), time), exp(start), exp(slope), explained],
        Growth::Continuous => [exp(start) * exp(slope * time), exp(start), slope, explained],
    })
}
