//! The empty cells of a table of one column.
//!
//! They look like the blank lines and comments that other tables skip, but to skip one here would
//! move every later value up a row.

use super::header::Header;
use crate::text::{Line, bad_file, has_content, lines, on_line, quoted};
use formicary::Result;
use formicary::data::is_missing;
use std::borrow::Cow;

/// The text with `NA` on each line that stands for an empty cell.
pub fn mark<'a>(
    text: &'a str,
    header: &Header,
    warnings: &mut Vec<String>,
) -> Result<Cow<'a, str>> {
    if header.names.len() > 1 {
        return Ok(text.into());
    }
    // Blank lines at the end are no rows.
    let body = lines(text.trim_end()).skip_while(|line| line.offset < header.body);
    let is_blank = |line: &Line| line.text.trim().is_empty();
    let is_double_spaced =
        body.clone().enumerate().all(|(place, line)| is_blank(&line) == (place % 2 == 0));
    let last_row = body.clone().filter(|line| is_row(line.text)).last();
    let end = last_row.map_or(0, |line| line.number);

    let (mut marked, mut copied) = (String::new(), 0);
    let (mut first_blank, mut is_in_quotes) = (None, false);
    for line in body.take_while(|line| line.number <= end) {
        let cell = line.text.trim();
        if is_in_quotes || cell.starts_with('"') && cell != EMPTY {
            is_in_quotes ^= cell.matches('"').count() % 2 == 1;
        } else if is_failed_formula(cell) {
            let cause = format!("{} is not a number", quoted(cell));
            return Err(on_line(line.number, bad_file(cause)));
        } else if is_gap(cell) || cell.is_empty() && !is_double_spaced {
            first_blank = first_blank.or(cell.is_empty().then_some(line.number));
            marked.extend([&text[copied..line.offset], "NA"]);
            copied = line.offset + line.text.len();
        }
    }
    warnings.extend(first_blank.map(|line| {
        format!(
            "line {line} is blank, which in a table of one column is a missing value. Delete any \
             blank line that is not one."
        )
    }));
    Ok((marked + &text[copied..]).into())
}

/// How pandas writes an empty cell that is alone in its row.
const EMPTY: &str = "\"\"";

fn is_row(line: &str) -> bool {
    has_content(line) || is_gap(line.trim()) || is_failed_formula(line.trim())
}

/// Whether this spells out a missing value.
fn is_gap(cell: &str) -> bool {
    cell == EMPTY || !cell.is_empty() && is_missing(cell)
}

/// Whether this is a spreadsheet's `#DIV/0!` or `#NAME?`, and not a comment.
fn is_failed_formula(cell: &str) -> bool {
    let is_in_code = |letter: char| matches!(letter, 'A'..='Z' | '0' | '/');
    let code = cell.strip_prefix('#').and_then(|rest| rest.strip_suffix(['!', '?']));
    code.is_some_and(|code| !code.is_empty() && code.chars().all(is_in_code))
}
