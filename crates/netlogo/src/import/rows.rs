//! The rows, sections and tables of an exported world.

use crate::delimited::{End, Splitter};
use crate::fault::{Fault, Outcome, fail};
use crate::syntax::tokens::{LARGEST_EXACT, fold_case};

/// In the order in which they are written.
const SECTIONS: [&str; 9] = [
    "RANDOM STATE",
    "GLOBALS",
    "TURTLES",
    "PATCHES",
    "LINKS",
    "DRAWING",
    "OUTPUT",
    "PLOTS",
    "EXTENSIONS",
];

/// A line's cells, without the empty ones at its end that a spreadsheet adds.
pub struct Row {
    line: usize,
    pub cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, place: usize) -> &str {
        self.cells.get(place).map_or("", String::as_str)
    }

    pub fn is_blank(&self) -> bool {
        self.cells.is_empty()
    }

    /// Adds the line to an error.
    pub fn blame<T>(&self, outcome: Outcome<T>) -> Outcome<T> {
        outcome.or_else(|fault| match fault {
            Fault::Message(message) => {
                fail(format!("line {} of the world's file: {message}", self.line))
            }
            Fault::Passing => Err(fault),
        })
    }

    fn is_title(&self, name: &str) -> bool {
        self.cells == [name]
    }
}

/// No cell holds a line break, since strings are written with escapes.
pub fn read(text: &str) -> Outcome<Vec<Row>> {
    let mut splitter = Splitter::new(b',');
    let mut rows = Vec::new();
    for (line, text) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        let mut row = Row { line, cells: Vec::new() };
        let end = splitter.split(text, &mut |cell, _| {
            row.cells.push(cell.to_owned());
            Ok(())
        })?;
        if end == End::WithinQuotes {
            return row.blame(fail("a quote is never closed; the file may have been cut short"));
        }
        while row.cells.pop_if(|cell| cell.is_empty()).is_some() {}
        rows.push(row);
    }
    Ok(rows)
}

/// The rows under a title. Titles have no quotes of their own, unlike strings.
pub fn section<'a>(rows: &'a [Row], name: &str) -> &'a [Row] {
    let Some(title) = rows.iter().position(|row| row.is_title(name)) else { return &[] };
    let rest = &rows[title + 1..];
    // Only a later title ends it, since the row after "PLOTS" is a plot's name without quotes.
    let later = || SECTIONS.iter().skip_while(|title| **title != name).skip(1);
    let end = rest.iter().position(|row| later().any(|title| row.is_title(title)));
    &rest[..end.unwrap_or(rest.len())]
}

/// A header and the rows under it.
pub struct Table<'a> {
    pub names: Vec<String>,
    pub rows: Vec<&'a Row>,
}

impl<'a> Table<'a> {
    pub fn new(rows: &'a [Row]) -> Outcome<Self> {
        let mut rows = rows.iter().filter(|row| !row.is_blank());
        let header = rows.next().map_or(&[][..], |header| &header.cells);
        let rows: Vec<&Row> = rows.collect();
        if let Some(row) = rows.iter().find(|row| row.cells.len() > header.len()) {
            let (cells, columns) = (row.cells.len(), header.len());
            return row.blame(fail(format!("it has {cells} cells, but its header has {columns}")));
        }
        Ok(Self { names: header.iter().map(|name| fold_case(name)).collect(), rows })
    }

    /// The first column of this name.
    pub fn column(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|own| own == name)
    }

    pub fn cell(&self, row: &'a Row, name: &str) -> &'a str {
        self.column(name).map_or("", |column| row.cell(column))
    }

    pub fn number(&self, row: &Row, name: &str) -> Outcome<f64> {
        match number_in(self.cell(row, name)) {
            Some(number) => Ok(number),
            None => fail(format!("{name} must be a number")),
        }
    }

    /// A whole number from 0, which is small enough to count on from.
    pub fn count(&self, row: &Row, name: &str) -> Outcome<f64> {
        let number = self.number(row, name)?;
        if number.fract() != 0.0 || !(0.0..LARGEST_EXACT).contains(&number) {
            return fail(format!("{name} must be a whole number from 0 up to {LARGEST_EXACT}"));
        }
        Ok(number)
    }

    pub fn truth(&self, row: &Row, name: &str) -> Outcome<bool> {
        match truth_in(self.cell(row, name)) {
            Some(truth) => Ok(truth),
            None => fail(format!("{name} must be true or false")),
        }
    }
}

pub fn number_in(cell: &str) -> Option<f64> {
    cell.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

/// A spreadsheet writes `TRUE` and `FALSE`.
pub fn truth_in(cell: &str) -> Option<bool> {
    cell.trim().to_ascii_lowercase().parse().ok()
}
