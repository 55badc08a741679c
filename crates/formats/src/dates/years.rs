//! Dates such as `2024.5`, which is May to some and the middle of the year to others.

use super::day_number;
use crate::text::{bad_file, is_digits, on_line, quoted};
use formicary::Result;

/// The year, and the digits after its decimal mark.
fn split(text: &str) -> Option<(&str, &str)> {
    let (year, digits) = text.split_once(['.', ','])?;
    let is_number = is_digits(year) && is_digits(digits) && !digits.is_empty();
    (year.len() == 4 && is_number).then_some((year, digits))
}

/// Reads a column of decimal years as days since 1970.
pub fn read_decimal(texts: &[String], lines: &[u32]) -> Result<Vec<f64>> {
    let read = |(text, &line): (&String, &u32)| {
        let refusal = || bad_file(format!("{} is not a decimal year like 2024.5", quoted(text)));
        decimal_year(text).ok_or_else(|| on_line(line, refusal()))
    };
    texts.iter().zip(lines).map(read).collect()
}

fn decimal_year(text: &str) -> Option<f64> {
    let (year, digits) = split(text).or((text.len() == 4).then_some((text, "0")))?;
    let share: f64 = format!("0.{digits}").parse().ok()?;
    let (first, last) = (day_number(year, "1", "1")?, day_number(year, "12", "31")?);
    Some(first + share * (last + 1.0 - first))
}

/// Refuses a date of this kind, unless its column shows which month it is. `are_months` says
/// whether the header calls them months.
pub fn check_months(texts: &[String], lines: &[u32], are_months: bool) -> Result {
    let endings = || texts.iter().map(|text| split(text).map(|(_, digits)| digits));
    let is_month = |digits: &str| digits.len() == 2 && ("01"..="12").contains(&digits);
    let (row, cause) = if are_months {
        // A spreadsheet takes 2024.10 for a number, and drops its zero.
        let has_october = endings().any(|digits| digits == Some("10"));
        let row = endings().position(|digits| digits == Some("1") && !has_october);
        (row, "January or October. Write months like 2024-01 and 2024-10")
    } else {
        let is_padded = endings().flatten().any(|digits| is_month(digits) && digits < "10");
        let row = endings().position(|own| own.is_some_and(|own| !is_padded || !is_month(own)));
        let cause = "a decimal year, or a year and a month. Head the column \
            \"date (decimal year)\" or \"date (yyyy.mm)\"";
        (row, cause)
    };
    let Some(row) = row else { return Ok(()) };
    let cause = format!("the date {} is ambiguous: it could be {cause}", quoted(&texts[row]));
    Err(on_line(lines[row], bad_file(cause)))
}
