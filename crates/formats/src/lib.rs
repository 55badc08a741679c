//! Reads and writes the files that Formicary exchanges with other tools.

mod csv_writer;
mod life_rule;
mod number;
mod plaintext;
mod rle;
mod text;

pub use csv_writer::CsvWriter;
pub use life_rule::LifeRule;
pub use number::DecimalMark;
pub use rle::write_rle;

use formicary::data::Content;
use formicary::limits::MAX_FILE_BYTES;
use formicary::{Error, ErrorCode, Result};
use serde::Deserialize;

/// Choices that a file cannot always make for itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ReadOptions {
    /// The decimal mark of a table or grid. Without it, the file's own numbers decide.
    pub decimal: Option<DecimalMark>,
}

/// Reads the file called `name`.
pub fn read(name: &str, bytes: &[u8], _options: &ReadOptions) -> Result<Content> {
    read_unnamed(name, bytes)
        .map_err(|error| Error { message: format!("{name}: {}", error.message), ..error })
}

fn read_unnamed(name: &str, bytes: &[u8]) -> Result<Content> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Error::too_large("the file is too large"));
    }
    let text = text::decode(bytes)?;
    match name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase().as_str() {
        "rle" => rle::read(&text).map(Content::Pattern),
        "cells" => plaintext::read(&text).map(Content::Pattern),
        _ => Err(Error::new(ErrorCode::BadFile, "use a .rle or .cells file")),
    }
}
