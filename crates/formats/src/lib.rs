//! Reads and writes the files that Formicary exchanges with other tools.
//!
//! ```
//! use formicary::data::Content;
//! use formicary_formats::{ReadOptions, read};
//!
//! let content = read("ants.csv", b"X;Y\n1,5;2\n", &ReadOptions::default())?;
//! let Content::Turtles(turtles) = content else { unreachable!() };
//! assert_eq!(turtles.numbers("x"), Some(&[1.5][..]));
//! # Ok::<(), formicary::Error>(())
//! ```

mod ascii_grid;
mod csv_writer;
mod dates;
mod drive;
mod format;
pub mod heavy;
mod image;
mod life_rule;
pub mod maps;
mod number;
mod plaintext;
mod rle;
mod table;
mod text;

pub use ascii_grid::write_ascii_grid;
pub use csv_writer::CsvWriter;
pub use life_rule::LifeRule;
pub use number::DecimalMark;
pub use rle::write_rle;

use format::Format;
use formicary::data::{Content, Grid, Table, TimeSeries};
use formicary::limits::MAX_FILE_BYTES;
use formicary::{Error, Result};
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use text::decode;

/// Choices that a file cannot always make for itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReadOptions {
    /// The decimal mark of a table or grid. Without it, the file's own numbers decide.
    pub decimal: Option<DecimalMark>,
}

/// What a file holds, and what its reader has to say about it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reading {
    /// What the file holds.
    pub content: Content,
    /// Where the content differs from what the file says word for word. Each names the file.
    pub warnings: Vec<String>,
}

/// Reads the file called `name`, whose extension picks the reader. For `.txt` or no extension,
/// the first line does.
///
/// An error's message starts with `name`, then gives the line at fault and the cause.
pub fn read(name: &str, bytes: &[u8], options: &ReadOptions) -> Result<Content> {
    read_with_warnings(name, bytes, options).map(|reading| reading.content)
}

/// As [`read`], for a program that has a user to warn.
pub fn read_with_warnings(name: &str, bytes: &[u8], options: &ReadOptions) -> Result<Reading> {
    let Some(job) = maps::job_for(name) else {
        return read_named(name, bytes, &|| choose_reader(name, bytes, options));
    };
    let request = maps::Request { job, map: None, choices: Default::default(), sides: Vec::new() };
    let maps::Answer { content, warnings, .. } = maps::ask(name, &request, bytes)?;
    Ok(Reading { content: content.expect("a file that is read has content"), warnings })
}

/// Reads an ESRI ASCII grid in this module, even under the feature `heavy-elsewhere`.
pub fn read_ascii_grid(bytes: &[u8]) -> Result<Grid> {
    ascii_grid::read(&decode(bytes)?, None, &mut Vec::new())
}

/// Whether a text begins as an ASCII grid does, which ArcGIS saves as `.txt`.
pub fn begins_as_grid(bytes: &[u8]) -> bool {
    bytes[..bytes.len().min(16)].windows(5).any(|word| word.eq_ignore_ascii_case(b"ncols"))
}

fn too_large() -> Error {
    let limit = MAX_FILE_BYTES >> 20;
    Error::too_large(format!("the file is too large: the limit is {limit} MiB"))
}

/// Reads a time series that is to set parameters, and so has one row for each time.
pub fn read_drive(name: &str, bytes: &[u8], options: &ReadOptions) -> Result<Reading> {
    read_named(name, bytes, &|| heavy::DRIVES.ask(name, bytes, options))
}

/// Reads a table with a column called `tick`, `day` or `date`, and gives its warnings too. Its rows
/// are put in order of time. They may share a time, and have empty cells.
pub fn read_time_series(
    name: &str,
    bytes: &[u8],
    options: &ReadOptions,
) -> Result<(TimeSeries, Vec<String>)> {
    let read = || {
        let series = table::read_series(&decode(bytes)?, options.decimal)?;
        Ok(Reading { content: Content::Series(series), warnings: Vec::new() })
    };
    match read_named(name, bytes, &read)? {
        Reading { content: Content::Series(series), warnings } => Ok((series, warnings)),
        _ => unreachable!("a series was read"),
    }
}

/// Reads a table in which no column's name has a meaning of its own, and gives its warnings too.
/// Switches such as `true` and `no` are read as 1 and 0.
pub fn read_table(name: &str, bytes: &[u8], options: &ReadOptions) -> Result<(Table, Vec<String>)> {
    read_table_as_spelt(name, bytes, options).map(|(table, _, warnings)| (table, warnings))
}

/// As [`read_table`], with the [spellings](TimeSeries::spellings) of its numbers before the
/// warnings.
pub fn read_table_as_spelt(
    name: &str,
    bytes: &[u8],
    options: &ReadOptions,
) -> Result<(Table, Vec<String>, Vec<String>)> {
    let spellings = Cell::default();
    let read = || {
        let mut warnings = Vec::new();
        let (table, own) = table::read_plain(&decode(bytes)?, options.decimal, &mut warnings)?;
        spellings.set(own);
        Ok(Reading { content: Content::Table(table), warnings })
    };
    match read_named(name, bytes, &read)? {
        Reading { content: Content::Table(table), warnings } => {
            Ok((table, spellings.take(), warnings))
        }
        _ => unreachable!("a table was read"),
    }
}

/// Refuses a file that is too large, and puts its name before all that `read` says.
fn read_named(name: &str, bytes: &[u8], read: &dyn Fn() -> Result<Reading>) -> Result<Reading> {
    let reading = if bytes.len() > MAX_FILE_BYTES { Err(too_large()) } else { read() };
    let Reading { content, warnings } = reading
        .map_err(|error| Error { message: format!("{name}: {}", error.message), ..error })?;
    let warnings = warnings.iter().map(|warning| format!("{name}: {warning}")).collect();
    Ok(Reading { content, warnings })
}

fn choose_reader(name: &str, bytes: &[u8], options: &ReadOptions) -> Result<Reading> {
    if format::is_image(name, bytes) {
        heavy::IMAGES.ask(name, bytes, options)
    } else {
        heavy::TEXTS.ask(name, bytes, options)
    }
}

fn read_image(_name: &str, bytes: &[u8], _options: &ReadOptions) -> Result<Reading> {
    Ok(Reading { content: Content::Grid(image::read(bytes)?), warnings: Vec::new() })
}

fn read_text(name: &str, bytes: &[u8], &ReadOptions { decimal }: &ReadOptions) -> Result<Reading> {
    let format = Format::of(name, bytes)?;
    let (text, mut warnings) = (decode(bytes)?, Vec::new());
    let content = match format {
        Format::Rle => Content::Pattern(rle::read(&text, &mut warnings)?),
        Format::Plaintext => Content::Pattern(plaintext::read(&text)?),
        Format::AsciiGrid => Content::Grid(ascii_grid::read(&text, decimal, &mut warnings)?),
        Format::Table => table::read(&text, decimal, &mut warnings)?,
    };
    Ok(Reading { content, warnings })
}
