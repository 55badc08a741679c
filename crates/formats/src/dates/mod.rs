//! Dates as people and spreadsheets write them.
//!
//! `01/02/2024` has two meanings, so the order of day and month is settled for a whole column: by
//! its header, or by a date that only one order allows.

mod years;

use crate::text::{bad_file, is_digits, is_one_of, on_line, quoted};
use chrono::{Month, NaiveDate, NaiveTime, Timelike, Weekday};
use formicary::Result;

const SECONDS_PER_DAY: f64 = 86_400.0;
/// The number that spreadsheets give 1 January 1970.
const SPREADSHEET_1970: f64 = 25_569.0;

/// The order of a date's three numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    DayMonthYear,
    MonthDayYear,
    YearMonthDay,
}

const ORDERS: [Order; 3] = [Order::DayMonthYear, Order::MonthDayYear, Order::YearMonthDay];

/// How a header says that its dates are written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Ordered(Order),
    /// `2024.5` is May.
    YearMonth,
    /// `2024.5` is the middle of the year.
    DecimalYear,
}

impl Form {
    /// The form that a note such as `dd/mm/yyyy` or `decimal year` shows.
    pub fn of_note(note: &str) -> Option<Self> {
        let mut letters = note.to_ascii_lowercase().into_bytes();
        letters.retain(u8::is_ascii_alphabetic);
        letters.dedup();
        match &letters[..] {
            b"dmy" => Some(Self::Ordered(Order::DayMonthYear)),
            b"mdy" => Some(Self::Ordered(Order::MonthDayYear)),
            b"ymd" => Some(Self::Ordered(Order::YearMonthDay)),
            b"ym" => Some(Self::YearMonth),
            b"decimal" | b"decimalyear" | b"decimalyears" => Some(Self::DecimalYear),
            _ => None,
        }
    }
}

/// What a text means in each of the [`ORDERS`], in days since 1970.
type Meanings = [Option<f64>; 3];

/// Reads a column of dates, which stand on these lines, as days since 1970.
pub fn read(texts: &[String], lines: &[u32], form: Option<Form>) -> Result<Vec<f64>> {
    if form == Some(Form::DecimalYear) {
        return years::read_decimal(texts, lines);
    }
    years::check_months(texts, lines, form == Some(Form::YearMonth))?;
    let stated = if let Some(Form::Ordered(order)) = form { Some(order) } else { None };
    let mut is_possible = ORDERS.map(|order| stated.is_none_or(|stated| stated == order));
    let mut settled_at = None;
    let mut all = Vec::with_capacity(texts.len());
    for (text, &line) in texts.iter().zip(lines) {
        let meanings = meanings(text, stated).unwrap_or_default();
        let remaining = [0, 1, 2].map(|order| is_possible[order] && meanings[order].is_some());
        if remaining == [false; 3] {
            let cause = match settled_at {
                _ if meanings == [None; 3] => "is not a date; write it like 2024-03-31".to_owned(),
                Some(other) => format!("has its day and month in another order than line {other}"),
                None => "is not in the order that the header gives".to_owned(),
            };
            return Err(on_line(line, bad_file(format!("{} {cause}", quoted(text)))));
        }
        if remaining != is_possible {
            (is_possible, settled_at) = (remaining, Some(line));
        }
        all.push(meanings);
    }
    let settle = |((meanings, text), &line): ((&Meanings, &String), &u32)| {
        let mut possible = (0..3).filter(|&order| is_possible[order]).flat_map(|at| meanings[at]);
        let first = possible.next().expect("every row allows the orders that remain");
        match possible.find(|other| *other != first) {
            Some(other) => Err(on_line(line, ambiguous(text, [first, other]))),
            None => Ok(first),
        }
    };
    all.iter().zip(texts).zip(lines).map(settle).collect()
}

fn ambiguous(text: &str, meanings: [f64; 2]) -> formicary::Error {
    let date = |days: f64| NaiveDate::from_epoch_days(days.floor() as i32).unwrap_or_default();
    let [one, other] = meanings.map(date);
    bad_file(format!(
        "the date {} is ambiguous: it could mean {one} or {other}. Write dates in that form, or \
         give the order of day and month in the header, as \"date (dd/mm/yyyy)\" or \
         \"date (mm/dd/yyyy)\"",
        quoted(text)
    ))
}

fn meanings(text: &str, stated: Option<Order>) -> Option<Meanings> {
    let (date, share_of_day) = split_time(text)?;
    let (mut numbers, mut month) = (Vec::new(), None);
    for word in words(date) {
        if is_digits(word) {
            numbers.push(word);
        } else if let Some(named) = month_named(word).filter(|_| month.is_none()) {
            month = Some(named.number_from_month().to_string());
        } else if word.parse::<Weekday>().is_err()
            && !is_one_of(word, &["st", "nd", "rd", "th", "of"])
        {
            return None;
        }
    }
    let is_year = |number: &str| number.len() == 4;
    let days = match (month.as_deref(), &numbers[..]) {
        (Some(month), &[year]) if is_year(year) => [day_number(year, month, "1"); 3],
        (Some(month), &[year, day]) if is_year(year) => [day_number(year, month, day); 3],
        (Some(month), &[day, year]) => [day_number(year, month, day); 3],
        (None, &[year]) if is_year(year) => [day_number(year, "1", "1"); 3],
        (None, &[serial]) if serial.len() == 5 && serial == date => {
            [serial.parse().ok().map(|serial: f64| serial - SPREADSHEET_1970); 3]
        }
        (None, &[all]) if all.len() == 8 => [day_number(&all[..4], &all[4..6], &all[6..]); 3],
        (None, &[year, month]) if is_year(year) => [day_number(year, month, "1"); 3],
        (None, &[month, year]) if is_year(year) => [day_number(year, month, "1"); 3],
        (None, &[year, month, day]) if is_year(year) => [day_number(year, month, day); 3],
        (None, &[first, second, third]) => {
            // With slashes or dots, a short year is put last by all but a few.
            let may_lead = date.contains('-') || stated == Some(Order::YearMonthDay);
            let year_first = day_number(first, second, third).filter(|_| may_lead);
            [day_number(third, second, first), day_number(third, first, second), year_first]
        }
        _ => return None,
    };
    Some(days.map(|days| Some(days? + share_of_day)))
}

/// The runs of digits and of letters.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric()).flat_map(|mut rest| {
        std::iter::from_fn(move || {
            let is_number = rest.chars().next()?.is_ascii_digit();
            let end = rest.find(|letter: char| letter.is_ascii_digit() != is_number);
            let word;
            (word, rest) = rest.split_at(end.unwrap_or(rest.len()));
            Some(word)
        })
    })
}

fn month_named(word: &str) -> Option<Month> {
    if word.eq_ignore_ascii_case("sept") { Some(Month::September) } else { word.parse().ok() }
}

/// A year of two digits lies from 1969 to 2068, as POSIX has it.
fn day_number(year: &str, month: &str, day: &str) -> Option<f64> {
    let year = match (year.len(), year.parse().ok()?) {
        (2, year @ 69..) => 1900 + year,
        (2, year) => 2000 + year,
        (4, year) => year,
        _ => return None,
    };
    let date = NaiveDate::from_ymd_opt(year, month.parse().ok()?, day.parse().ok()?)?;
    Some(date.to_epoch_days().into())
}

/// The date, and the time of day that follows it as a share of a day. A time zone is left out, so
/// that each day of summer time begins at its own midnight.
fn split_time(text: &str) -> Option<(&str, f64)> {
    let Some(colon) = text.find(':') else { return Some((text, 0.0)) };
    let date = text[..colon].trim_end_matches(|letter: char| letter.is_ascii_digit());
    let forms = ["%I:%M:%S %p", "%I:%M %p", "%H:%M:%S%.f", "%H:%M"];
    let parse = |form| NaiveTime::parse_and_remainder(&text[date.len()..], form).ok();
    let (time, zone) = forms.into_iter().find_map(parse)?;
    let zone = zone.trim();
    let is_zone = is_one_of(zone, &["", "z", "utc", "gmt"]) || zone.starts_with(['+', '-']);
    let share = f64::from(time.num_seconds_from_midnight()) / SECONDS_PER_DAY;
    is_zone.then_some((date.strip_suffix('T').unwrap_or(date), share))
}
