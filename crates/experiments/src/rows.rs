//! Reading an experiment's own CSV back, a piece at a time and byte for byte.

use crate::Plan;
use crate::experiment::RUN_COLUMNS;

/// Splits at each `separator` outside quotes, which stays on the end of its piece.
fn split_unquoted(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    text.split_inclusive(move |character| {
        is_quoted ^= character == '"';
        character == separator && !is_quoted
    })
}

/// A row's cells as they were written, each with the comma or line end after it.
pub(crate) fn cells(row: &str) -> Vec<&str> {
    split_unquoted(row, ',').collect()
}

pub(crate) fn last_row(run: &str) -> &str {
    split_unquoted(run, '\n').last().unwrap_or_default()
}

/// Cuts an experiment's CSV into its header and then the rows of each run.
pub struct RunSplitter {
    /// Where the tick is, if a run may have several rows.
    series_tick: Option<usize>,
    unread: String,
    run: String,
}

impl RunSplitter {
    /// For the CSV of this plan.
    pub fn new(plan: &Plan) -> Self {
        let series_tick = plan.every.map(|_| plan.vary.len() + RUN_COLUMNS.len() - 1);
        Self { series_tick, unread: String::new(), run: String::new() }
    }

    /// Takes the next piece of the file, and gives what is now known to be whole.
    pub fn push(&mut self, text: &str) -> Vec<String> {
        let text = std::mem::take(&mut self.unread) + text;
        let mut runs = Vec::new();
        for row in split_unquoted(&text, '\n') {
            if !row.ends_with('\n') || row.matches('"').count() % 2 == 1 {
                self.unread = row.to_owned();
                break;
            }
            if self.starts_run(row) && !self.run.is_empty() {
                runs.push(std::mem::take(&mut self.run));
            }
            self.run += row;
        }
        runs
    }

    /// The last run, at the end of the file.
    pub fn finish(&mut self) -> Option<String> {
        Some(std::mem::take(&mut self.run)).filter(|run| !run.is_empty())
    }

    /// A time series begins at tick 0, and a failed run has no tick.
    fn starts_run(&self, row: &str) -> bool {
        let Some(place) = self.series_tick else { return true };
        let tick = split_unquoted(row, ',').nth(place).unwrap_or_default();
        matches!(tick.trim_end_matches([',', '\n']), "0" | "")
    }
}
