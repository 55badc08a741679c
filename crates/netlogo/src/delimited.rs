//! Splitting delimited text into cells, for `import-world` and the extension `csv`.

use crate::fault::Outcome;
use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

/// It is slow to make, and can split any number of texts.
pub struct Splitter {
    reader: Reader,
    unquoted: Vec<u8>,
}

/// How a text ended.
#[derive(PartialEq, Eq)]
pub enum End {
    AfterRow,
    WithinQuotes,
}

impl Splitter {
    pub fn new(delimiter: u8) -> Self {
        Self { reader: ReaderBuilder::new().delimiter(delimiter).build(), unquoted: Vec::new() }
    }

    /// Visits each cell, with whether it is the last of its row. An empty line has no cells.
    pub fn split(
        &mut self,
        text: &str,
        visit: &mut dyn FnMut(&str, bool) -> Outcome,
    ) -> Outcome<End> {
        self.reader.reset();
        self.unquoted.resize(text.len() + 2, 0);
        let mut length = 0;
        // With a line break of its own, the last row ends unless a quote is still open.
        for mut input in [text.as_bytes(), b"\n"] {
            while !input.is_empty() {
                let room = &mut self.unquoted[length..];
                let (result, read, written) = self.reader.read_field(input, room);
                input = &input[read..];
                length += written;
                if let ReadFieldResult::Field { record_end } = result {
                    visit(&String::from_utf8_lossy(&self.unquoted[..length]), record_end)?;
                    length = 0;
                }
            }
        }
        Ok(if length == 0 { End::AfterRow } else { End::WithinQuotes })
    }
}
