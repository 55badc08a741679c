//! An experiment's CSV: writing a run's rows, and reading stored ones back.

use crate::factor::split_name;
use crate::{Evaluation, Plan, PlanFile, Series, Trial};
use formicary::{Error, ErrorCode, Result, Value};
use formicary_formats::CsvWriter;

/// The columns between the varied parameters and the measures.
pub(crate) const RUN_COLUMNS: [&str; 3] = ["replicate", "seed", "tick"];
const TREATMENT: &str = "treatment";

pub(crate) fn not_of_this_plan() -> Error {
    let message = "the results are incomplete or do not fit this plan; run the experiment again";
    Error::new(ErrorCode::BadFile, message)
}

/// The columns of an experiment's CSV.
#[derive(Clone)]
pub(crate) struct Layout {
    /// The headings of the varied parameters, and then that of the treatment if there is one.
    pub settings: Vec<String>,
    measures: Vec<String>,
}

impl Layout {
    /// A name that is already taken gets `param.` or `measure.` before it.
    pub fn new(file: &PlanFile, measures: &[String]) -> Self {
        let treatment = (!file.treatments().is_empty()).then_some(TREATMENT);
        let is_ours = |name: &str| RUN_COLUMNS.contains(&name) || treatment == Some(name);
        let varied: Vec<&str> = file.plan.vary.iter().map(|text| split_name(text).0).collect();
        let parameters = varied.iter().map(|&name| match is_ours(name) {
            true => format!("param.{name}"),
            false => name.to_owned(),
        });
        let measures = measures.iter().map(|name| {
            let is_taken = is_ours(name) || varied.contains(&name.as_str());
            if is_taken { format!("measure.{name}") } else { name.clone() }
        });
        Self {
            settings: parameters.chain(treatment.map(str::to_owned)).collect(),
            measures: measures.collect(),
        }
    }

    /// The number of measures.
    pub fn width(&self) -> usize {
        self.measures.len()
    }

    pub fn header(&self) -> String {
        let mut csv = CsvWriter::new();
        let run_columns = RUN_COLUMNS.map(str::to_owned);
        csv.header(self.settings.iter().chain(&run_columns).chain(&self.measures));
        csv.finish()
    }

    /// The evaluation whose rows these are. A failed run's rows do not hold its cause.
    pub fn read(&self, rows: &str) -> Result<Evaluation> {
        let mut series = Series::default();
        for row in split_unquoted(rows, '\n') {
            let cells = self.cells(row)?;
            let (run, measures) = cells[self.settings.len()..].split_at(RUN_COLUMNS.len());
            match run[RUN_COLUMNS.len() - 1] {
                "" => return Ok(Evaluation::failed(0, "the cause was not recorded")),
                tick => {
                    let tick = tick.parse().map_err(|_| not_of_this_plan())?;
                    series.push(tick, measures.iter().map(|cell| number(cell)));
                }
            }
        }
        let tick = series.ticks().last().copied().ok_or_else(not_of_this_plan)?.into();
        Ok(Evaluation { series, tick, ..Evaluation::default() })
    }

    /// The setting and the measures in the last of a run's rows.
    pub fn read_last(&self, rows: &str) -> Result<(Vec<Value>, Vec<f64>)> {
        let cells = self.cells(split_unquoted(rows, '\n').last().unwrap_or_default())?;
        let (values, rest) = cells.split_at(self.settings.len());
        let measures = rest[RUN_COLUMNS.len()..].iter().map(|cell| number(cell));
        Ok((values.iter().map(|cell| value(cell)).collect(), measures.collect()))
    }

    /// A row's cells, still in their quotes, if it has as many as there are columns.
    pub fn cells<'a>(&self, row: &'a str) -> Result<Vec<&'a str>> {
        let cells: Vec<&str> = cells_of(row).collect();
        let width = self.settings.len() + RUN_COLUMNS.len() + self.width();
        if cells.len() == width { Ok(cells) } else { Err(not_of_this_plan()) }
    }
}

/// One run's rows. A failed run has one, whose tick and `width` measures are empty.
pub(crate) fn write(trial: &Trial, evaluation: &Evaluation, width: usize) -> String {
    let mut csv = CsvWriter::new();
    let (mut texts, mut places) = (evaluation.texts.iter().peekable(), 0..);
    let mut write_row = |tick: f64, measures: &[f64]| {
        for value in &trial.values {
            csv.value(value);
        }
        for number in [trial.replicate.into(), trial.seed as f64, tick] {
            csv.number(number);
        }
        for (&number, place) in measures.iter().zip(&mut places) {
            match texts.next_if(|(own, _)| *own == place) {
                Some((_, text)) => csv.value(&text.as_str().into()),
                None => csv.number(number),
            };
        }
        csv.end_row();
    };
    if evaluation.error.is_some() {
        write_row(f64::NAN, &vec![f64::NAN; width]);
    }
    for (tick, measures) in evaluation.series.rows() {
        write_row(tick.into(), measures);
    }
    csv.finish()
}

/// Version 0.1.0 put an apostrophe before `-Infinity`. A stored experiment writes booleans as words.
fn number(cell: &str) -> f64 {
    let number = cell.trim_start_matches('\'').parse();
    number.unwrap_or_else(|_| cell.parse::<bool>().map_or(f64::NAN, f64::from))
}

/// The value that is written as this cell. A text such as `1.0` stays text, since 1 is written `1`.
fn value(cell: &str) -> Value {
    let quoted = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let text = quoted.map_or_else(|| cell.to_owned(), |inner| inner.replace("\"\"", "\""));
    let is_written_so = |value: &Value| {
        let mut csv = CsvWriter::new();
        csv.value(value);
        csv.finish().strip_suffix('\n') == Some(cell)
    };
    let number = text.parse().ok().filter(|number: &f64| number.is_finite()).map(Value::Number);
    let unguarded = text.strip_prefix('\'').map(Value::from);
    let readings = [number, text.parse().ok().map(Value::Bool), unguarded];
    readings.into_iter().flatten().find(is_written_so).unwrap_or(Value::Text(text))
}

/// A row's cells, still in their quotes.
pub(crate) fn cells_of(row: &str) -> impl Iterator<Item = &str> {
    split_unquoted(row, ',').map(|cell| cell.trim_end_matches([',', '\r', '\n']))
}

/// Splits at each `separator` outside quotes, which stays on the end of its piece.
pub(crate) fn split_unquoted(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    text.split_inclusive(move |character| {
        is_quoted ^= character == '"';
        character == separator && !is_quoted
    })
}

/// Cuts an experiment's CSV into its header and then the rows of each run.
pub struct RunSplitter {
    /// Where the tick is, if a run may have several rows.
    series_tick: Option<usize>,
    unread: String,
    run: String,
}

impl RunSplitter {
    /// For the CSV of this plan.
    pub fn new(plan: &Plan) -> Self {
        Self::of_file(&plan.clone().into())
    }

    /// For the CSV of this plan file.
    pub fn of_file(file: &PlanFile) -> Self {
        let settings = Layout::new(file, &[]).settings.len();
        let series_tick = file.plan.every.map(|_| settings + RUN_COLUMNS.len() - 1);
        Self { series_tick, unread: String::new(), run: String::new() }
    }

    /// Takes the next piece of the file, and gives what is now known to be whole.
    pub fn push(&mut self, text: &str) -> Vec<String> {
        let text = std::mem::take(&mut self.unread) + text;
        let mut runs = Vec::new();
        for row in split_unquoted(&text, '\n') {
            if !row.ends_with('\n') || row.matches('"').count() % 2 == 1 {
                self.unread = row.to_owned();
                break;
            }
            if self.starts_run(row) && !self.run.is_empty() {
                runs.push(std::mem::take(&mut self.run));
            }
            self.run += row;
        }
        runs
    }

    /// The last run, at the end of the file.
    pub fn finish(&mut self) -> Option<String> {
        Some(std::mem::take(&mut self.run)).filter(|run| !run.is_empty())
    }

    /// A time series begins at tick 0 or with another setting or seed, and a failed run has no tick.
    fn starts_run(&self, row: &str) -> bool {
        let Some(place) = self.series_tick else { return true };
        let tick = cells_of(row).nth(place).unwrap_or_default();
        let key: usize = split_unquoted(row, ',').take(place).map(str::len).sum();
        matches!(tick, "0" | "") || !self.run.starts_with(&row[..key])
    }
}
