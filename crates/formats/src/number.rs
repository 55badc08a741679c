//! Numbers as files spell them.

use serde::Deserialize;
use std::fmt::Write;

/// The sign between a number's whole part and its fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DecimalMark {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

/// Appends the fewest digits that read back as the finite `number`.
pub fn push_number(out: &mut String, number: f64) {
    let is_plain = number == 0.0 || (1e-6..1e21).contains(&number.abs());
    let written = if is_plain { write!(out, "{number}") } else { write!(out, "{number:e}") };
    written.expect("a String takes any text");
}
