//! Tables of turtles, links, time series or anything else (`.csv`, `.tsv`).
//!
//! A cell's meaning depends on the rest of its column and file, so the rows are read twice: once
//! to learn each column's type and the decimal mark, and once to convert them.

mod column;
mod direction;
mod gaps;
mod header;
mod records;
mod series;
mod spellings;

pub use series::read as read_series;

use crate::number::{DecimalMark, Evidence, Notation};
use crate::text::{bad_file, is_one_of, quoted};
use column::{Column, Survey};
use formicary::data::{Content, Table};
use formicary::limits::{MAX_LINKS, MAX_TABLE_ROWS, MAX_TURTLES};
use formicary::{Error, Result};
use header::{Header, Subject};
use records::Records;

/// Rows times columns, which bounds the memory of a file made of empty cells.
const MAX_TABLE_CELLS: usize = 1 << 25;

pub fn read(
    text: &str,
    chosen: Option<DecimalMark>,
    warnings: &mut Vec<String>,
) -> Result<Content> {
    let header = Header::find(text, warnings)?;
    let table = read_rows(&gaps::mark(text, &header, warnings)?, &header, chosen)?;
    Ok(match header.subject {
        Subject::Turtles => Content::Turtles(table),
        Subject::Links => Content::Links(direction::from_gephi(table)?),
        Subject::Series(..) | Subject::Other => {
            warnings.extend(summary_row(&table));
            Content::Table(table)
        }
    })
}

/// A spreadsheet's last row often sums up the others, and a model would take it for one of them.
fn summary_row(table: &Table) -> Option<String> {
    const SUMMARIES: [&str; 6] = ["total", "totals", "grand total", "sum", "mean", "average"];
    let label = table.columns.first()?.cells.get(table.rows().checked_sub(1)?)?;
    is_one_of(label.text().trim_end_matches(':'), &SUMMARIES).then(|| {
        let label = quoted(label.text());
        format!("its last row, {label}, is read like the others; delete it if it sums them up.")
    })
}

/// The table, and the spellings of its numbers.
pub fn read_plain(
    text: &str,
    chosen: Option<DecimalMark>,
    warnings: &mut Vec<String>,
) -> Result<(Table, Vec<String>)> {
    let header = Header::of_plain(text)?;
    let text = gaps::mark(text, &header, warnings)?;
    let table = read_rows(&text, &header, chosen)?;
    let spellings = spellings::of(&text, &header, &table)?;
    Ok((table, spellings))
}

fn read_rows(text: &str, header: &Header, chosen: Option<DecimalMark>) -> Result<Table> {
    let (surveys, rows) = survey(text, header)?;
    let named = || header.names.iter().zip(&surveys).filter(|(name, _)| !name.is_empty());
    let evidence = named().map(|(_, survey)| survey.evidence());
    let evidence = evidence.fold(Evidence::default(), Evidence::merge);
    let mut columns: Vec<Column> =
        named().map(|(name, survey)| survey.column(name, rows)).collect();
    fill(text, header, &mut columns, &Notation { chosen, evidence })?;
    Ok(Table { columns: columns.into_iter().map(|column| column.filled).collect() })
}

/// Checks the table's shape, surveys each column and counts the rows.
fn survey(text: &str, header: &Header) -> Result<(Vec<Survey>, usize)> {
    // Empty columns on the right are a spreadsheet's padding.
    let width = header.names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
    let names = &header.names[..width];
    let mut surveys: Vec<_> = (0..width).map(|place| Survey::new(header, place)).collect();
    let mut records = Records::new(text, header.body, header.separator);
    let mut rows = 0;
    while records.advance()? {
        rows += 1;
        check_rows(rows, width, header.subject)
            .and_then(|()| check_shape(&records, names))
            .map_err(|error| records.on_row(error))?;
        for (survey, cell) in surveys.iter_mut().zip(records.cells()) {
            survey.add(cell, header.separator);
        }
    }
    Ok((surveys, rows))
}

fn check_rows(rows: usize, width: usize, subject: Subject) -> Result {
    let most = match subject {
        Subject::Turtles => MAX_TURTLES,
        Subject::Links => MAX_LINKS,
        Subject::Series(..) | Subject::Other => MAX_TABLE_ROWS,
    };
    if rows > most as usize || rows * width > MAX_TABLE_CELLS {
        return Err(Error::too_large(format!(
            "the table is too large: the limit is {most} rows, and {MAX_TABLE_CELLS} cells in all"
        )));
    }
    Ok(())
}

/// Refuses a row whose cells do not line up with the header.
fn check_shape(row: &Records, names: &[String]) -> Result {
    let (cells, width) = (row.cells().len(), names.len());
    if cells < width {
        return Err(bad_file(format!(
            "the header has {width} columns, but this row has {cells}; give it a cell for each"
        )));
    }
    // An unnamed first column holds the row labels that R and pandas add.
    let is_unnamed = |column: usize| column > 0 && names.get(column).is_none_or(String::is_empty);
    match row.cells().enumerate().find(|(column, cell)| is_unnamed(*column) && !cell.is_empty()) {
        Some((column, cell)) => Err(bad_file(format!(
            "{} is in column {}, which has no name in the header; name the column, or put quotes \
             around cells that contain the separator",
            quoted(cell),
            column + 1
        ))),
        None => Ok(()),
    }
}

fn fill(text: &str, header: &Header, columns: &mut [Column], notation: &Notation) -> Result {
    let mut records = Records::new(text, header.body, header.separator);
    while records.advance()? {
        let cells = header.names.iter().zip(records.cells()).filter(|(name, _)| !name.is_empty());
        for (column, (name, cell)) in columns.iter_mut().zip(cells) {
            column.push(cell, notation).map_err(|error| {
                records.on_row(bad_file(format!("column {}: {error}", quoted(name))))
            })?;
        }
    }
    Ok(())
}
