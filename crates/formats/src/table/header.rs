//! Finds a table's header row, and from it the separator and what the rows are.

use super::records::Records;
use super::series::Clock;
use crate::number::Spelling;
use crate::text::{
    Line, bad_file, check_decoded, has_content, is_digits, is_one_of, lines, on_line, quoted,
};
use formicary::data::is_missing;
use formicary::{Error, Result};
use std::collections::BTreeSet;

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// The lines, blank ones aside, that are searched for the header.
const MAX_TITLE_LINES: usize = 100;
/// Bounds the search when a title has a quote that is never closed.
const MAX_HEADER_BYTES: usize = 256 << 10;
const KNOWN_NAMES: [&str; 12] = [
    "x", "y", "theta", "speed", "size", "color", "shape", "kind", "from", "to", "weight",
    "directed",
];

/// What one row stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Turtles,
    Links,
    /// A point in time, which the column at this place gives.
    Series(usize, Clock),
    /// Anything else.
    Other,
}

pub struct Header {
    pub subject: Subject,
    /// One per column, and empty for a column without a name.
    pub names: Vec<String>,
    pub separator: u8,
    /// The number of its first line.
    line: u32,
    /// Where the rows below it start.
    pub body: usize,
}

/// What tells a row of data from a header.
struct RowShape {
    width: usize,
    has_number: bool,
    is_full: bool,
}

/// Says whether a row of this text is the header, and if so settles what the rows are.
type Test = fn(&mut Header, &str) -> bool;

impl Header {
    /// The header of a table of turtles or links, or failing that of any other table.
    pub fn find(text: &str, warnings: &mut Vec<String>) -> Result<Self> {
        let expected = "the columns x and y (turtles) or from and to (links), or with other \
            names and rows below it";
        let tests: [Test; 3] = [Self::of_individuals, Self::of_columns, Self::of_one_column];
        let header = Self::first_to_pass(text, &tests, expected)?;
        let Some(above) = header.table_around(text) else { return Ok(header) };
        if !header.heads_numbers(text) {
            return Ok(above);
        }
        let previous = lines(text).take_while(|line| line.number < header.line).last();
        let is_row = |line: &str| has_content(line) && line.contains(char::is_alphanumeric);
        if previous.is_some_and(|line| is_row(line.text)) {
            warnings.push(format!(
                "line {} is taken for the header, and the rows above it are not used. If they are \
                 titles, put a blank line below them.",
                header.line
            ));
        }
        Ok(header)
    }

    /// The header of a table in which this one, of turtles or links, could be a mere row.
    fn table_around(&self, text: &str) -> Option<Self> {
        if self.subject == Subject::Other || self.line == 1 {
            return None;
        }
        let above = Self::first_to_pass(text, &[Self::of_columns], "").ok()?;
        let is_alike = above.separator == self.separator && above.names.len() == self.names.len();
        (is_alike && above.line < self.line).then_some(above)
    }

    /// Whether any row below it has a number for a position, or for an end of a link.
    fn heads_numbers(&self, text: &str) -> bool {
        let needed = if self.subject == Subject::Turtles { ["x", "y"] } else { ["from", "to"] };
        let mut rows = Records::new(text, self.body, self.separator);
        while rows.advance().unwrap_or(false) {
            let mut cells = self.names.iter().zip(rows.cells());
            if cells.any(|(name, cell)| needed.contains(&name.as_str()) && is_number(cell)) {
                return true;
            }
        }
        false
    }

    pub fn of_plain(text: &str) -> Result<Self> {
        let tests: [Test; 2] = [Self::of_columns, Self::of_one_column];
        Self::first_to_pass(text, &tests, "the columns' names, and rows below it")
    }

    pub fn of_series(text: &str) -> Result<Self> {
        Self::first_to_pass(text, &[Self::of_times], "a column called tick, day or date")
    }

    fn first_to_pass(text: &str, tests: &[Test], expected: &str) -> Result<Self> {
        let mut widest = Line { number: 1, offset: 0, text: "" };
        for &test in tests {
            if let Some(header) = Self::search(text, test, &mut widest)? {
                return Ok(header);
            }
        }
        let found = quoted(widest.text);
        let cause = format!("expected a header row with {expected}, but found {found}");
        Err(Error::at_line(widest.number, cause))
    }

    /// The row with most cells is the likeliest header, and so is left in `widest` for an error.
    fn search<'a>(text: &'a str, test: Test, widest: &mut Line<'a>) -> Result<Option<Self>> {
        let mut separators = SEPARATORS.to_vec();
        let mut most_cells = 0;
        for line in lines(text).filter(|line| !line.text.trim().is_empty()).take(MAX_TITLE_LINES) {
            if let Some(declared) = declared_separator(line.text) {
                separators = vec![declared];
                continue;
            }
            let reach = (line.offset + MAX_HEADER_BYTES).min(text.len());
            let reach = (0..=reach).rfind(|end| text.is_char_boundary(*end)).unwrap_or(0);
            for &separator in &separators {
                let mut row = Records::new(&text[..reach], line.offset, separator);
                let outcome = row.read_row();
                let names = row.cells().enumerate().map(column_name).collect();
                let (subject, body) = (Subject::Other, row.end());
                let mut header = Self { subject, names, separator, line: line.number, body };
                if !test(&mut header, &text[..reach]) {
                    if header.named().count() > most_cells {
                        (most_cells, *widest) = (header.named().count(), line);
                    }
                    continue;
                }
                let checked = if row.end() == reach && reach < text.len() {
                    Err(Error::too_large("the header row is too long"))
                } else {
                    outcome.and_then(|_| header.check_names())
                };
                return checked.map(|()| Some(header)).map_err(|error| on_line(line.number, error));
            }
        }
        Ok(None)
    }

    fn named(&self) -> impl Iterator<Item = &String> {
        self.names.iter().filter(|name| !name.is_empty())
    }

    fn of_individuals(&mut self, _text: &str) -> bool {
        let names = &mut self.names;
        let position = |wanted: &str| names.iter().position(|name| is_one_of(name, &[wanted]));
        let pair = |first, second| position(first).zip(position(second));
        if pair("x", "y").is_some() {
            self.subject = Subject::Turtles;
        } else if let Some((from, to)) = pair("from", "to").or_else(|| pair("source", "target")) {
            (names[from], names[to]) = ("from".to_owned(), "to".to_owned());
            self.subject = Subject::Links;
        } else {
            return false;
        }
        let known = names.iter_mut().filter(|name| is_one_of(name, &KNOWN_NAMES));
        known.for_each(|name| name.make_ascii_lowercase());
        true
    }

    fn of_times(&mut self, _text: &str) -> bool {
        let Some((place, clock)) = Clock::among(&self.names) else { return false };
        self.subject = Subject::Series(place, clock);
        true
    }

    /// No name marks this header, so it is told from a title by the rows below it.
    fn of_columns(&mut self, text: &str) -> bool {
        let is_year = |name: &str| name.len() == 4 && is_digits(name);
        let is_data =
            |(place, name): (usize, &String)| is_number(name) && (place == 0 || !is_year(name));
        if self.named().count() < 2 || self.named().enumerate().any(is_data) {
            return false;
        }
        let [Some(next), after] = self.next_rows(text) else { return false };
        let width = self.names.iter().rposition(|name| !name.is_empty()).map_or(0, |at| at + 1);
        let is_next_the_header = after.is_some_and(|row| row.has_number) && next.is_full;
        next.has_number || (next.width == width && !is_next_the_header)
    }

    /// One name above numbers. Their commas are then decimal marks, unless the name follows a
    /// column without one, in which pandas and R number the rows.
    fn of_one_column(&mut self, text: &str) -> bool {
        let is_one_name = match &self.names[..] {
            [name] => self.separator != b',' && !is_number(name),
            [index, name] => index.is_empty() && !name.is_empty() && !is_number(name),
            _ => false,
        };
        if !is_one_name {
            return false;
        }
        let mut rows = Records::new(text, self.body, self.separator);
        while rows.advance().unwrap_or(false) {
            if !rows.cells().all(is_missing) {
                return rows.cells().any(is_number);
            }
        }
        false
    }

    fn next_rows(&self, text: &str) -> [Option<RowShape>; 2] {
        let mut rows = Records::new(text, self.body, self.separator);
        [(); 2].map(|()| {
            rows.advance().is_ok_and(|is_row| is_row).then(|| RowShape {
                width: rows.cells().len(),
                has_number: rows.cells().any(is_number),
                is_full: !rows.cells().any(is_missing),
            })
        })
    }

    fn check_names(&self) -> Result {
        let mut seen = BTreeSet::new();
        for name in self.named() {
            check_decoded(name)?;
            if !seen.insert(name.to_ascii_lowercase()) {
                return Err(bad_file(format!(
                    "two columns are called {}; rename one",
                    quoted(name)
                )));
            }
        }
        Ok(())
    }
}

fn column_name((column, cell): (usize, &str)) -> String {
    // NumPy and gnuplot write the header as a comment.
    cell.strip_prefix('#').filter(|_| column == 0).map_or(cell, str::trim_start).to_owned()
}

fn is_number(cell: &str) -> bool {
    Spelling::of(cell).is_some()
}

/// The separator that a line such as `sep=;` gives a spreadsheet.
fn declared_separator(line: &str) -> Option<u8> {
    let (key, rest) = line.trim_start_matches('"').split_at_checked(4)?;
    let separator = rest.bytes().next().filter(|_| key.eq_ignore_ascii_case("sep="))?;
    (separator.is_ascii() && !separator.is_ascii_alphanumeric()).then_some(separator)
}
