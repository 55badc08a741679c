//! Tables whose rows lie at points in time.

use super::{Content, Dataset, Table};
use crate::limits::MAX_WHOLE;
use crate::{Error, ErrorCode, Packed, Result, Setup};
use serde::{Deserialize, Serialize};
use std::fmt::Display;

/// What a file has in place of a Store's name if it is the run's drive: a time series that sets
/// parameters.
pub const DRIVE: &str = "(drive)";

/// What the times of a [`TimeSeries`] count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TimeUnit {
    /// The run's ticks.
    Tick,
    /// Days since tick 0, or since the series' first date.
    Day,
}

/// A table with a time for each row.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TimeSeries {
    /// What `times` count.
    pub unit: TimeUnit,
    /// Each row's time, in ascending order.
    pub times: Packed<f64>,
    /// The earliest date in days since 1970, if the file gave dates.
    pub first_date: Option<f64>,
    /// Each row's line in its file. A run forgets them once it has checked the rows.
    pub lines: Packed<u32>,
    /// The other columns.
    pub table: Table,
    /// For each of those, a line for each row, which holds its number as written if that is not
    /// how it is printed, as with `007`. A run forgets them once it has checked the rows.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub spellings: Vec<String>,
}

impl TimeSeries {
    /// The first tick that is not before each row's time. Dates count from `origin`, in days since
    /// 1970, or else from the first of them.
    pub fn ticks(&self, ticks_per_day: f64, origin: Option<f64>) -> Result<Vec<u64>> {
        // A third of a day at 3 ticks a day must not round up to tick 2.
        const ROUNDING: f64 = 1e-4;
        let scale = if self.unit == TimeUnit::Day { ticks_per_day } else { 1.0 };
        let offset = self.first_date.zip(origin).map_or(0.0, |(first, origin)| first - origin);
        let mut ticks = Vec::with_capacity(self.times.len());
        for (row, time) in self.times.iter().enumerate() {
            let tick = (time + offset) * scale;
            if !(-ROUNDING..=MAX_WHOLE as f64).contains(&tick) {
                return Err(self.on_row(row, "its time is before the run's start, or too late"));
            }
            ticks.push((tick - ROUNDING).ceil() as u64);
        }
        Ok(ticks)
    }

    /// An error that points at a row's line.
    pub fn on_row(&self, row: usize, cause: impl Display) -> Error {
        match self.lines.get(row) {
            Some(&line) => Error::at_line(line, cause),
            None => Error::new(ErrorCode::BadFile, format!("row {}: {cause}", row + 1)),
        }
    }

    pub(super) fn is_whole(&self) -> bool {
        let rows = self.times.len();
        let columns = &self.table.columns;
        rows > 0 && self.times.is_sorted() && columns.iter().all(|own| own.cells.count() == rows)
    }
}

impl Dataset {
    /// Its time series, if it is one.
    pub fn series(&self) -> Option<&TimeSeries> {
        if let Content::Series(series) = &self.content { Some(series) } else { None }
    }
}

impl Setup {
    /// The file that sets parameters over time, if there is one, and its series in ticks.
    pub fn drive(&self) -> Option<(&Dataset, &TimeSeries)> {
        self.data.iter().find_map(|data| Some((&**data, data.series()?)))
    }
}
