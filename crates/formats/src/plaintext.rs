//! Plaintext patterns (`.cells`): one character per cell, and comments behind `!`.

use crate::text::{Line, bad_file, is_fence, lines, on_line, quoted};
use formicary::data::{Pattern, check_size};
use formicary::{Error, Packed, Result};

const DEAD: char = '.';
const LIVE: [char; 5] = ['O', 'o', '*', 'X', 'x'];

fn is_cell(letter: char) -> bool {
    letter == DEAD || LIVE.contains(&letter)
}

/// Whether a file that opens with `line` is a plaintext pattern.
pub fn could_begin(line: &str) -> bool {
    line.starts_with('!') || line.chars().all(is_cell)
}

pub fn read(text: &str) -> Result<Pattern> {
    let (cols, rows) = measure(text)?;
    let mut cells = vec![0; cols as usize * rows as usize];
    for (row, line) in cells.chunks_mut(cols as usize).zip(picture(text)) {
        for (cell, letter) in row.iter_mut().zip(line.text.chars()) {
            *cell = u8::from(letter != DEAD);
        }
    }
    Ok(Pattern { cols, rows, cells: Packed(cells), rule: None, bounds: None })
}

/// The rows of the picture. A blank line inside it is a row of dead cells.
fn picture(text: &str) -> impl Iterator<Item = Line<'_>> {
    lines(text)
        .map(|line| Line { text: line.text.trim_end(), ..line })
        .filter(|line| !line.text.trim_start().starts_with('!') && !is_fence(line.text))
        .skip_while(|line| line.text.is_empty())
}

/// Checks every cell, and finds the width and height.
fn measure(text: &str) -> Result<(u32, u32)> {
    let (mut cols, mut rows) = (0, 0);
    for (row, line) in (1..).zip(picture(text)).filter(|(_, line)| !line.text.is_empty()) {
        if let Some(stray) = line.text.matches(|letter| !is_cell(letter)).next() {
            let cause = format!(
                "{} is not a cell: write . for dead and O for live, and start a comment with !",
                quoted(stray)
            );
            return Err(Error::at_line(line.number, cause));
        }
        cols = cols.max(line.text.len() as u32);
        rows = row;
        check_size(cols, rows).map_err(|error| on_line(line.number, error))?;
    }
    if rows == 0 {
        return Err(bad_file("the file has comments but no cells"));
    }
    Ok((cols, rows))
}
