//! Settings that a table lists: the user's own design, or a posterior's particles.

use crate::PlannedTable;
use crate::runner::Runner;
use formicary::limits::MAX_WHOLE;
use formicary::{Input, Result, Value};
use std::collections::BTreeSet;

/// The columns of a posterior that are not parameters.
pub(crate) const PARTICLE_COLUMNS: [&str; 3] = ["weight", "distance", "seed"];

/// A table's rows, checked against the model.
pub(crate) struct Listed {
    /// The parameters.
    pub names: Vec<String>,
    pub rows: Vec<Vec<Value>>,
    /// A design's seed for each row, if it has them.
    pub seeds: Option<Vec<u64>>,
    /// A posterior's weight for each row. A design has none.
    pub weights: Vec<f64>,
}

impl Listed {
    /// Every column is a parameter, but for `seed` if the model has none of that name.
    pub fn design(table: &PlannedTable, runner: &Runner) -> Result<Self> {
        if table.columns.ends_with(&PARTICLE_COLUMNS.map(str::to_owned)) {
            return Err(table.refuse(
                "this is a posterior, whose weights a design would ignore; forecast from it instead",
            ));
        }
        let has_own_seed = runner.declaration().input("seed").is_ok();
        let mut listed = Self::read(table, runner, if has_own_seed { &[] } else { &["seed"] })?;
        if !has_own_seed {
            let is_seed = |seed: f64| seed.fract() == 0.0 && seed <= MAX_WHOLE as f64;
            let seeds = numbers(table, "seed", "a whole number of at least 0", is_seed)?;
            listed.seeds = seeds.map(|all| all.into_iter().map(|seed| seed as u64).collect());
        }
        Ok(listed)
    }

    /// Without a column `weight`, the particles weigh the same.
    pub fn posterior(table: &PlannedTable, runner: &Runner) -> Result<Self> {
        let listed = Self::read(table, runner, &PARTICLE_COLUMNS)?;
        let weights = numbers(table, "weight", "a number of at least 0", f64::is_finite)?;
        let weights = weights.unwrap_or_else(|| vec![1.0; listed.rows.len()]);
        if weights.iter().all(|&weight| weight == 0.0) {
            return Err(table.refuse("every weight is 0"));
        }
        if listed.names.is_empty() {
            return Err(table.refuse("it has no column for a parameter"));
        }
        Ok(Self { weights, ..listed })
    }

    fn read(table: &PlannedTable, runner: &Runner, others: &[&str]) -> Result<Self> {
        table.check_shape()?;
        let mut names = Vec::new();
        let mut rows = vec![Vec::new(); table.rows.len()];
        for (place, heading) in table.columns.iter().enumerate() {
            if others.contains(&heading.as_str()) {
                continue;
            }
            let name = heading.strip_prefix("param.").unwrap_or(heading);
            let input =
                runner.declaration().input(name).map_err(|own| table.refuse(own.message))?;
            // Asking the model is slow, and only a text can be wrong in ways that its input hides.
            let mut asked = BTreeSet::new();
            for (number, (cells, row)) in table.rows.iter().zip(&mut rows).enumerate() {
                let Some(cell) = &cells[place] else {
                    return Err(table.refuse_row(number, format!("{name} has no value")));
                };
                let refuse = |error: formicary::Error| table.refuse_row(number, error.message);
                let value = typed(cell, input).map_err(refuse)?;
                if number == 0 || matches!(&value, Value::Text(text) if asked.insert(text.clone()))
                {
                    runner.check_param(name, &value).map_err(refuse)?;
                }
                row.push(value);
            }
            names.push(input.name.clone());
        }
        Ok(Self { names, rows, seeds: None, weights: Vec::new() })
    }
}

/// The value as its input takes it. A text is read as it would be on a command line, and a switch
/// may be 0 or 1, as a table of numbers has it.
pub(crate) fn typed(value: &Value, input: &Input) -> Result<Value> {
    match (value, &input.value) {
        _ if input.check(value).is_ok() => Ok(value.clone()),
        (&Value::Number(number), Value::Bool(_)) if number == 0.0 || number == 1.0 => {
            Ok((number == 1.0).into())
        }
        _ => input.parse(&value.to_string()),
    }
}

/// The column called `name`, if there is one. Its numbers must be at least 0, and pass `is_allowed`.
fn numbers(
    table: &PlannedTable,
    name: &str,
    expected: &str,
    is_allowed: impl Fn(f64) -> bool,
) -> Result<Option<Vec<f64>>> {
    let Some(place) = table.columns.iter().position(|own| own == name) else { return Ok(None) };
    let cells = table.rows.iter().enumerate().map(|(row, cells)| match cells[place] {
        Some(Value::Number(number)) if number >= 0.0 && is_allowed(number) => Ok(number),
        _ => Err(table.refuse_row(row, format!("{name} must be {expected}"))),
    });
    cells.collect::<Result<_>>().map(Some)
}
