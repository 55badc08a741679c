//! A run's drive: the time series that sets its parameters.

use formicary::data::{Cells, Content, Dataset, TableColumn, TimeSeries, TimeUnit};
use formicary::{Acts, Blueprint, Error, ErrorCode, Input, Result, Setup, Value, closest};
use std::iter::repeat;
use std::mem::take;

/// A checked time series, whose times are ticks and whose columns are named as parameters are.
#[derive(Clone, Copy)]
pub struct Drive<'a> {
    /// The name of its file.
    pub name: &'a str,
    /// Its rows.
    pub series: &'a TimeSeries,
    blueprint: &'a dyn Blueprint,
}

impl<'a> Drive<'a> {
    /// The drive that the user gave, or else the model's own.
    pub fn of(blueprint: &'a dyn Blueprint, setup: &'a Setup) -> Option<Self> {
        let data = setup.drive().map(|(data, _)| data).or_else(|| blueprint.own_drive())?;
        Some(Self { name: &data.name, series: data.series()?, blueprint })
    }

    /// The names of the parameters that it sets.
    pub fn parameters(self) -> impl Iterator<Item = &'a str> {
        self.series.table.columns.iter().map(|column| column.name.as_str())
    }

    /// The first tick from `tick` on at which it sets the parameter of this name.
    pub fn next_setting(self, name: &str, tick: u64) -> Option<u64> {
        let times = &self.series.times;
        let next = times.get(times.partition_point(|&time| time < tick as f64))?;
        self.parameters().any(|own| own == name).then_some(*next as u64)
    }

    /// What it sets at this tick.
    pub(crate) fn settings_at(self, tick: u64) -> Vec<(String, Value)> {
        let times = &self.series.times;
        let Ok(row) = times.binary_search_by(|time| time.total_cmp(&(tick as f64))) else {
            return Vec::new();
        };
        let setting = |column: &TableColumn| {
            let input = self.blueprint.declaration().input(&column.name).ok()?;
            Some((column.name.clone(), value_for(input, column.cells.get(row)?).ok()?))
        };
        self.series.table.columns.iter().filter_map(setting).collect()
    }

    /// Says so if a run from `from` to `to` comes to where a series of dates would have its next
    /// row. One of ticks or days is more often a list of changes, whose last is meant to stay.
    pub(crate) fn warning_of_end(self, from: u64, to: u64) -> Option<String> {
        let [.., before, last] = self.series.times[..] else { return None };
        let beyond = (2.0 * last - before) as u64 + 1;
        (self.series.first_date.is_some() && from < beyond && beyond <= to).then(|| {
            let (name, last) = (self.name, last as u64);
            format!("{name} has no row after tick {last}, so its last values hold from there on.")
        })
    }
}

/// A cell as a value of a parameter's own type.
fn value_for(input: &Input, cell: Value) -> Result<Value> {
    if input.check(&cell).is_ok() {
        return Ok(cell);
    }
    let text = cell.to_string();
    match (&input.value, text.to_ascii_lowercase().as_str()) {
        (Value::Bool(_), "1" | "yes" | "on") => Ok(true.into()),
        (Value::Bool(_), "0" | "no" | "off") => Ok(false.into()),
        _ => input.parse(&text).or_else(|error| {
            let alike = input.choices.iter().find(|own| own.text().eq_ignore_ascii_case(&text));
            alike.cloned().ok_or(error)
        }),
    }
}

/// Checks a file against a model if it is a time series, and makes a [`Drive`] of it. Gives
/// warnings of what it leaves out or assumes.
pub fn prepare_drive(blueprint: &dyn Blueprint, data: &mut Dataset) -> Result<Vec<String>> {
    let Content::Series(series) = &mut data.content else { return Ok(Vec::new()) };
    let is_assumed = series.unit == TimeUnit::Day && blueprint.ticks_per_day().is_none();
    let name = &data.name;
    let mut warnings = Vec::new();
    for (column, spellings) in series.table.columns.iter_mut().zip(take(&mut series.spellings)) {
        restore_spellings(blueprint, column, &spellings);
    }
    while let Some(place) = place_of_notes(blueprint, series) {
        let column = series.table.columns.remove(place).name;
        warnings.push(format!("{name}: the column {column} names no parameter, and is not used."));
    }
    prepare(blueprint, series).map_err(|error| Error {
        code: ErrorCode::BadFile,
        message: format!("{name}: {error}"),
        line: error.line,
    })?;
    warnings.extend(is_assumed.then(|| {
        format!(
            "{name}: a day is taken to be one tick, as the model declares no ticksPerDay. If that \
             is wrong, give the file a column called tick."
        )
    }));
    Ok(warnings)
}

/// A file is read before its model is known, so a text such as `007` has become a number. This
/// makes it a text again, if its parameter takes that text.
fn restore_spellings(blueprint: &dyn Blueprint, column: &mut TableColumn, spellings: &str) {
    let Ok(input) = live_input(blueprint, &column.name) else { return };
    let is_text = |spelling: &str| input.takes_text(spelling);
    if !spellings.lines().any(is_text) {
        return;
    }
    let text = |(row, spelling): (usize, &str)| match column.cells.get(row) {
        Some(number) if !is_text(spelling) => number.to_string(),
        _ => spelling.to_owned(),
    };
    let rows = (0..column.cells.count()).zip(spellings.lines().chain(repeat("")));
    column.cells = Cells::Texts(rows.map(text).collect());
}

/// A column of texts whose name is nothing like a parameter's, unless it is the only column.
fn place_of_notes(blueprint: &dyn Blueprint, series: &TimeSeries) -> Option<usize> {
    let names: Vec<&str> = blueprint.declaration().inputs.iter().map(|own| &*own.name).collect();
    let columns = &series.table.columns;
    let is_notes = |column: &TableColumn| {
        matches!(column.cells, Cells::Texts(_)) && closest(&column.name, &names).is_none()
    };
    columns.iter().position(is_notes).filter(|_| columns.len() > 1)
}

fn prepare(blueprint: &dyn Blueprint, series: &mut TimeSeries) -> Result {
    let ticks = series.ticks(blueprint.ticks_per_day().unwrap_or(1.0), None)?;
    if let Some(row) = (1..ticks.len()).find(|&row| ticks[row] == ticks[row - 1]) {
        let cause = format!(
            "this row falls on tick {}, as the one before it does; keep one row for each tick",
            ticks[row]
        );
        return Err(series.on_row(row, cause));
    }
    for place in 0..series.table.columns.len() {
        let column = &series.table.columns[place];
        let input = live_input(blueprint, &column.name)?;
        for row in 0..ticks.len() {
            let gap = || {
                Error::bad_value(format!(
                    "column \"{}\" has a gap; fill it in, or delete the row to keep the values \
                     before it",
                    column.name
                ))
            };
            let cell = column.cells.get(row).ok_or_else(gap);
            cell.and_then(|cell| value_for(input, cell))
                .and_then(|value| blueprint.check_param(&input.name, &value))
                .map_err(|error| series.on_row(row, error))?;
        }
        series.table.columns[place].name = input.name.clone();
    }
    series.unit = TimeUnit::Tick;
    series.times = ticks.iter().map(|&tick| tick as f64).collect();
    // A title above the header must not make it another run.
    series.lines.clear();
    Ok(())
}

/// The parameter that a column names in any letter case, if it can change during a run.
fn live_input<'a>(blueprint: &'a dyn Blueprint, name: &str) -> Result<&'a Input> {
    let declaration = blueprint.declaration();
    let alike = declaration.inputs.iter().find(|input| input.name.eq_ignore_ascii_case(name));
    let input = declaration.input(name).or_else(|error| alike.ok_or(error))?;
    if input.structural || blueprint.acts(&input.name).is_some_and(|acts| acts != Acts::Live) {
        return Err(Error::bad_value(format!(
            "{name} acts only at the start of a run, so it cannot change over time; delete its \
             column"
        )));
    }
    Ok(input)
}

/// Gives a set-up the values that its drive has for tick 0, so that the model's set-up sees them.
/// Warns of each that takes the place of a value of the user's.
pub(crate) fn start_driven(blueprint: &dyn Blueprint, setup: &mut Setup) -> Vec<String> {
    let Some(drive) = Drive::of(blueprint, setup) else { return Vec::new() };
    let (file, settings) = (drive.name.to_owned(), drive.settings_at(0));
    let mut warnings = Vec::new();
    for (name, value) in settings {
        let usual = blueprint.declaration().input(&name).ok().map(|input| &input.value);
        let given = setup.params.insert(name.clone(), value.clone());
        if let Some(given) = given.filter(|given| *given != value && Some(given) != usual) {
            warnings.push(format!("{file} sets {name} from tick 0, so {given} is not used."));
        }
    }
    warnings
}
