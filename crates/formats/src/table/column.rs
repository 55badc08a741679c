//! What one column holds, and the reading of its cells.

use super::header::{Header, Subject};
use super::series::Clock;
use crate::number::{DecimalMark, Evidence, Notation, Spelling};
use crate::text::{bad_file, check_decoded, is_digits, is_one_of, quoted};
use formicary::data::{Cells, TableColumn, is_missing};
use formicary::{Packed, Result};

const MISSING: &str = "the value is missing; fill it in or delete the row";

/// What a column's name demands of its cells.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// A number in every row.
    Coordinate,
    /// A turtle's id in every row.
    Id,
    /// Numbers, with gaps allowed.
    Quantity,
    /// 0 or 1, with gaps allowed.
    Switch,
    /// Texts or numbers that the engine interprets.
    Label,
    /// Whatever most of its cells are.
    Free,
    /// Likewise, but the model reads its texts, so they must be whole.
    Data,
    /// Likewise, but `yes` stays a text, since it may be one of a parameter's choices.
    Setting,
    /// A date in every row, which is read as text.
    Date,
}

impl Role {
    fn of(header: &Header, place: usize) -> Self {
        match (header.subject, header.names[place].as_str()) {
            (Subject::Series(time, Clock::Date(_)), _) if time == place => Self::Date,
            (Subject::Series(time, _), _) if time == place => Self::Coordinate,
            (Subject::Series(..), _) => Self::Setting,
            (Subject::Other, _) => Self::Data,
            (Subject::Turtles, "x" | "y") => Self::Coordinate,
            (Subject::Links, "from" | "to") => Self::Id,
            (Subject::Turtles, "theta" | "speed" | "size") => Self::Quantity,
            (Subject::Links, "weight") => Self::Quantity,
            (Subject::Links, "directed") => Self::Switch,
            (_, "color" | "shape" | "kind") => Self::Label,
            _ => Self::Free,
        }
    }
}

fn switch(cell: &str) -> Option<bool> {
    let is_on = is_one_of(cell, &["true", "yes"]);
    (is_on || is_one_of(cell, &["false", "no"])).then_some(is_on)
}

/// Whether this is a colour such as `008000` or `00e000`, which only happens to spell a number.
fn is_hex_color(cell: &str) -> bool {
    cell.len() == 6
        && cell.bytes().all(|byte| byte.is_ascii_hexdigit())
        && (cell.starts_with('0') || !is_digits(cell))
}

/// What a first pass learns about a column.
pub struct Survey {
    role: Role,
    numbers: u32,
    switches: u32,
    texts: u32,
    evidence: Evidence,
}

impl Survey {
    pub fn new(header: &Header, place: usize) -> Self {
        let role = Role::of(header, place);
        Self { role, numbers: 0, switches: 0, texts: 0, evidence: Evidence::default() }
    }

    pub fn add(&mut self, cell: &str, separator: u8) {
        let is_label = self.role == Role::Label && is_hex_color(cell);
        let Some(spelling) = Spelling::of(cell).filter(|_| !is_label) else {
            if switch(cell).is_some() {
                self.switches += 1;
            } else if !is_missing(cell) {
                self.texts += 1;
            }
            return;
        };
        self.numbers += 1;
        // In a comma-separated file, 1.234 is taken to have a decimal point.
        let is_everyday =
            spelling == Spelling::Ambiguous && separator == b',' && cell.contains('.');
        self.evidence.add(if is_everyday { Spelling::Only(DecimalMark::Point) } else { spelling });
    }

    fn is_numeric(&self) -> bool {
        match self.role {
            Role::Label => self.texts + self.switches == 0 && self.numbers > 0,
            // If at least half of the cells are numbers, a text among them is a mistake to refuse.
            Role::Free | Role::Data => self.texts <= self.numbers + self.switches,
            Role::Setting => self.switches == 0 && self.texts <= self.numbers,
            Role::Date => false,
            _ => true,
        }
    }

    /// What it shows about the file's decimal mark.
    pub fn evidence(&self) -> Evidence {
        if self.is_numeric() { self.evidence } else { Evidence::default() }
    }

    /// An empty column of the right type, with room for `rows`.
    pub fn column(&self, name: &str, rows: usize) -> Column {
        let cells = if self.is_numeric() {
            Cells::Numbers(Packed(Vec::with_capacity(rows)))
        } else {
            Cells::Texts(Vec::with_capacity(rows))
        };
        Column { role: self.role, filled: TableColumn { name: name.to_owned(), cells } }
    }
}

/// A column that a second pass fills.
pub struct Column {
    role: Role,
    pub filled: TableColumn,
}

impl Column {
    pub fn push(&mut self, cell: &str, notation: &Notation) -> Result {
        match &mut self.filled.cells {
            Cells::Numbers(numbers) => numbers.push(number(cell, self.role, notation)?),
            Cells::Texts(texts) => texts.push(text(cell, self.role)?.to_owned()),
        }
        Ok(())
    }
}

fn number(cell: &str, role: Role, notation: &Notation) -> Result<f64> {
    if is_missing(cell) {
        let is_needed = matches!(role, Role::Coordinate | Role::Id);
        return if is_needed { Err(bad_file(MISSING)) } else { Ok(f64::NAN) };
    }
    if let (Role::Switch | Role::Free | Role::Data, Some(on)) = (role, switch(cell)) {
        return Ok(on.into());
    }
    let refuse = |what: &str| Err(bad_file(format!("{} is not {what}", quoted(cell))));
    match (role, notation.parse(cell)) {
        (Role::Switch, number) if !matches!(number, Ok(0.0 | 1.0)) => refuse("true, false, 1 or 0"),
        (Role::Id, Ok(id)) if f64::from(id as u32) != id => {
            refuse("a turtle id, which is a whole number from 0")
        }
        (_, number) => number,
    }
}

fn text(cell: &str, role: Role) -> Result<&str> {
    match role {
        Role::Label if is_missing(cell) => Ok(""),
        Role::Date if is_missing(cell) => Err(bad_file(MISSING)),
        Role::Free => Ok(cell),
        _ => check_decoded(cell).map(|()| cell),
    }
}
