//! How a table's numbers were written, for a parameter to which `007` is a text and not 7.

use super::header::Header;
use super::records::Records;
use formicary::Result;
use formicary::data::{Cells, Table};

/// A text for each column, with a line for each row. The line holds the cell if that became a
/// number which is printed in another way. The text is empty if the column has no such cell.
pub fn of(text: &str, header: &Header, table: &Table) -> Result<Vec<String>> {
    let mut spellings = vec![String::new(); table.columns.len()];
    let mut records = Records::new(text, header.body, header.separator);
    for row in 0..table.rows() {
        records.advance()?;
        let cells = header.names.iter().zip(records.cells()).filter(|(name, _)| !name.is_empty());
        for ((_, cell), (column, lines)) in cells.zip(table.columns.iter().zip(&mut spellings)) {
            let Cells::Numbers(numbers) = &column.cells else { continue };
            if !numbers[row].is_nan() && numbers[row].to_string() != cell {
                lines.push_str(cell);
            }
            lines.push('\n');
        }
    }
    spellings.iter_mut().filter(|lines| lines.trim().is_empty()).for_each(String::clear);
    Ok(spellings)
}
