//! Tables with a column of ticks, days or dates.

use super::header::{Header, Subject};
use super::records::Records;
use crate::dates::{self, Form};
use crate::number::DecimalMark;
use crate::text::{bad_file, is_one_of, lines, on_line};
use formicary::Result;
use formicary::data::{Cells, TimeSeries, TimeUnit};

/// What a column of times holds. Of two such columns, the one that is first here gives the time.
#[derive(Clone, Copy, PartialEq)]
pub enum Clock {
    Tick,
    /// With their form, if the header states it.
    Date(Option<Form>),
    Day,
}

impl Clock {
    fn of(header: &str) -> Option<Self> {
        let (name, note) = header.split_once(['(', '[', ' ']).unwrap_or((header, ""));
        let form = Form::of_note(note);
        match note {
            "" if is_one_of(name, &["tick", "ticks"]) => Some(Self::Tick),
            "" if is_one_of(name, &["day", "days"]) => Some(Self::Day),
            _ if note.is_empty() || form.is_some() => {
                is_one_of(name, &["date"]).then_some(Self::Date(form))
            }
            _ => None,
        }
    }

    /// The place of the column that gives the time, and what it holds.
    pub fn among(names: &[String]) -> Option<(usize, Self)> {
        let clocks = names.iter().enumerate().filter_map(|(at, name)| Some((at, Self::of(name)?)));
        clocks.min_by_key(|(_, clock)| match clock {
            Self::Tick => 0,
            Self::Date(_) => 1,
            Self::Day => 2,
        })
    }
}

pub fn read(text: &str, chosen: Option<DecimalMark>) -> Result<TimeSeries> {
    let header = Header::of_series(text)?;
    let Subject::Series(place, clock) = header.subject else { unreachable!("not a series") };
    let mut table = super::read_rows(text, &header, chosen)?;
    let lines = row_lines(text, &header)?;
    if lines.is_empty() {
        return Err(bad_file("it has a header but no rows"));
    }
    let unnamed_before = header.names[..place].iter().filter(|name| name.is_empty()).count();
    let mut spellings = super::spellings::of(text, &header, &table)?;
    spellings.remove(place - unnamed_before);
    let mut times = match (table.columns.remove(place - unnamed_before).cells, clock) {
        (Cells::Texts(texts), Clock::Date(form)) => dates::read(&texts, &lines, form)?,
        (Cells::Numbers(numbers), _) => checked_counts(numbers.0, clock, &lines)?,
        (Cells::Texts(_), _) => unreachable!("ticks and days are read as numbers"),
    };
    let mut order: Vec<usize> = (0..times.len()).collect();
    order.sort_by(|&one, &other| times[one].total_cmp(&times[other]));
    let first_date = matches!(clock, Clock::Date(_)).then(|| times[order[0]]);
    times.iter_mut().for_each(|time| *time -= first_date.unwrap_or(0.0));
    for column in &mut table.columns {
        column.cells = match &column.cells {
            Cells::Numbers(numbers) => Cells::Numbers(in_order(numbers, &order)),
            Cells::Texts(texts) => Cells::Texts(in_order(texts, &order)),
        };
    }
    for column in spellings.iter_mut().filter(|column| !column.is_empty()) {
        let cells: Vec<&str> = in_order(&column.lines().collect::<Vec<_>>(), &order);
        *column = cells.join("\n");
    }
    let unit = if clock == Clock::Tick { TimeUnit::Tick } else { TimeUnit::Day };
    let (times, lines) = (in_order(&times, &order), in_order(&lines, &order));
    Ok(TimeSeries { unit, times, first_date, lines, table, spellings })
}

fn in_order<T: Clone, All: FromIterator<T>>(cells: &[T], order: &[usize]) -> All {
    order.iter().map(|&row| cells[row].clone()).collect()
}

fn checked_counts(times: Vec<f64>, clock: Clock, lines: &[u32]) -> Result<Vec<f64>> {
    let is_bad = |time: &f64| *time < 0.0 || (clock == Clock::Tick && time.fract() != 0.0);
    let Some(row) = times.iter().position(is_bad) else { return Ok(times) };
    let rule = if clock == Clock::Tick { "a tick is a whole number" } else { "days count" };
    Err(on_line(lines[row], bad_file(format!("{rule} from 0, so it cannot be {}", times[row]))))
}

/// The line on which each row begins.
fn row_lines(text: &str, header: &Header) -> Result<Vec<u32>> {
    let mut records = Records::new(text, header.body, header.separator);
    let (mut all_lines, mut number) = (lines(text).peekable(), 1);
    let mut numbers = Vec::new();
    while records.advance()? {
        while let Some(line) = all_lines.next_if(|line| line.offset <= records.start()) {
            number = line.number;
        }
        numbers.push(number);
    }
    Ok(numbers)
}
