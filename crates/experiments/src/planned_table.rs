//! A table that a plan holds: a design, a posterior or observations.

use formicary::data::{Cells, is_missing};
use formicary::{Declaration, Error, ErrorCode, Result, Value};
use formicary_formats::{CsvWriter, ReadOptions, read_table_as_spelt};
use serde::{Deserialize, Serialize};
use std::fmt::Display;

/// A plan is copied to every job, so its tables are kept to this many cells.
const MAX_CELLS: usize = 2_000_000;

/// Rows that a plan gives itself, or that the host reads from the file that it names.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(default, deny_unknown_fields)]
pub struct PlannedTable {
    /// The file's path, from the plan's folder.
    pub file: Option<String>,
    /// `point` or `comma`, for a file whose numbers leave the decimal mark open.
    #[cfg_attr(feature = "typescript", ts(type = r#""point" | "comma" | null"#, optional))]
    pub decimal: Option<String>,
    /// The headings.
    pub columns: Vec<String>,
    /// Each row has a cell for each heading, which is none where it is empty.
    pub rows: Vec<Vec<Option<Value>>>,
    /// How the file wrote each column's numbers, with a line for each row. It is there only until
    /// the plan meets its model, which may take `007` as a text.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(skip))]
    pub spellings: Option<Vec<String>>,
}

impl PlannedTable {
    /// Reads the CSV file called `name`, and gives its reader's warnings too.
    pub fn read(name: &str, bytes: &[u8], options: &ReadOptions) -> Result<(Self, Vec<String>)> {
        let (table, spellings, warnings) = read_table_as_spelt(name, bytes, options)?;
        let mut own = Self { file: Some(name.to_owned()), ..Self::default() };
        own.check_size(table.rows() * table.columns.len())?;
        own.rows = vec![Vec::new(); table.rows()];
        for column in table.columns {
            for (place, row) in own.rows.iter_mut().enumerate() {
                row.push(match &column.cells {
                    Cells::Numbers(all) => (!all[place].is_nan()).then(|| all[place].into()),
                    Cells::Texts(all) => {
                        (!is_missing(&all[place])).then(|| all[place].as_str().into())
                    }
                });
            }
            own.columns.push(column.name);
        }
        own.spellings = Some(spellings).filter(|all| all.iter().any(|own| !own.is_empty()));
        Ok((own, warnings))
    }

    /// Makes a text of each number whose parameter takes it as it was written.
    pub(crate) fn restore_texts(&mut self, declaration: &Declaration) {
        self.restore(|heading, spelling, _| {
            let name = heading.strip_prefix("param.").unwrap_or(heading);
            declaration.inputs.iter().any(|own| own.name == name && own.takes_text(spelling))
        });
    }

    /// Makes a text of each date that has lost a zero, without which `2024.10` would be January.
    pub(crate) fn restore_dates(&mut self) {
        self.restore(|heading, spelling, number| {
            let name = heading.split(['(', '[', ' ']).next().unwrap_or(heading);
            name.eq_ignore_ascii_case("date") && spelling.ends_with('0') && number.fract() != 0.0
        });
    }

    /// Gives a number its spelling back if `is_text` says so of its heading, spelling and value,
    /// and forgets the other spellings.
    fn restore(&mut self, is_text: impl Fn(&str, &str, f64) -> bool) {
        let spellings = self.spellings.take().unwrap_or_default();
        for (place, (heading, lines)) in self.columns.iter().zip(spellings).enumerate() {
            for (row, spelling) in self.rows.iter_mut().zip(lines.lines()) {
                if let Some(Some(cell)) = row.get_mut(place)
                    && matches!(*cell, Value::Number(own) if is_text(heading, spelling, own))
                {
                    *cell = spelling.into();
                }
            }
        }
    }

    /// What a fingerprint covers.
    pub(crate) fn content(&self) -> (&[String], &[Vec<Option<Value>>]) {
        (&self.columns, &self.rows)
    }

    /// What messages call it.
    pub(crate) fn name(&self) -> &str {
        self.file.as_deref().unwrap_or("the plan's table")
    }

    pub(crate) fn refuse(&self, cause: impl Display) -> Error {
        Error::new(ErrorCode::BadFile, format!("{}: {cause}", self.name()))
    }

    /// `row` counts from 0, below the headings.
    pub(crate) fn refuse_row(&self, row: usize, cause: impl Display) -> Error {
        self.refuse(format!("row {}: {cause}", row + 1))
    }

    pub(crate) fn check_shape(&self) -> Result {
        let width = self.columns.len();
        self.check_size(self.rows.len() * width)?;
        if self.rows.is_empty() || width == 0 {
            return Err(self.refuse("it needs a row of headings, and at least one row below it"));
        }
        match self.rows.iter().position(|row| row.len() != width) {
            Some(row) => {
                Err(self.refuse_row(row, format!("it needs {width} cells, one per column")))
            }
            None => Ok(()),
        }
    }

    pub(crate) fn csv(&self) -> String {
        let mut csv = CsvWriter::new();
        csv.header(&self.columns);
        for row in &self.rows {
            csv.row(row.iter().cloned());
        }
        csv.finish()
    }

    fn check_size(&self, cells: usize) -> Result {
        if cells <= MAX_CELLS {
            return Ok(());
        }
        Err(Error::too_large(format!(
            "{} has {cells} cells; the limit is {MAX_CELLS}",
            self.name()
        )))
    }
}
