//! The plots of an exported world.

use super::rows::{Row, Table, number_in, truth_in};
use crate::color;
use crate::fault::{Outcome, fail};
use crate::machine::Machine;
use crate::plots::{Pen, PlotPoint, Range};

/// A point's x, y, colour and whether its pen was down.
const COLUMNS_OF_A_PEN: usize = 4;

impl Machine {
    pub(super) fn import_plots(&mut self, rows: &[Row]) -> Outcome {
        let Some((current, rows)) = rows.split_first() else { return Ok(()) };
        self.plots.current = self.find_plot(current.cell(0)).unwrap_or(self.plots.current);
        // Each plot's name is in the row before the header of its axes.
        let titles: Vec<usize> = (0..rows.len().saturating_sub(1))
            .filter(|&at| rows[at + 1].cell(0) == "x min")
            .collect();
        for (place, &at) in titles.iter().enumerate() {
            let end = titles.get(place + 1).copied().unwrap_or(rows.len());
            let name = rows[at].blame(self.imported_text(rows[at].cell(0)))?;
            match self.find_plot(&name) {
                Ok(plot) => self.import_plot(plot, &rows[at + 1..end])?,
                Err(_) => self.output.warn(format!("import-world left out the plot \"{name}\"")),
            }
        }
        Ok(())
    }

    /// Blank rows separate the axes, the pens and the points.
    fn import_plot(&mut self, place: usize, rows: &[Row]) -> Outcome {
        let mut parts = rows.split(Row::is_blank);
        let [axes, pens, points] = [(); 3].map(|()| parts.next().unwrap_or_default());
        let (axes, pens) = (Table::new(axes)?, Table::new(pens)?);
        // Two rows name the pens and their columns.
        let points = points.get(2..).unwrap_or_default();
        for (number, row) in pens.rows.iter().enumerate() {
            let mut pen = row.blame(self.imported_pen(&pens, row))?;
            pen.points = points_in(points, COLUMNS_OF_A_PEN * number)?;
            let plot = &mut self.plots.all[place];
            match plot.find_pen(&pen.name) {
                Some(known) => plot.pens[known] = pen,
                None => plot.pens.push(pen),
            }
        }
        let Some(row) = axes.rows.first() else { return Ok(()) };
        row.blame(self.import_axes(place, &axes, row))
    }

    /// Without its points.
    fn imported_pen(&mut self, pens: &Table, row: &Row) -> Outcome<Pen> {
        Ok(Pen {
            color: color::argb_of_number(pens.number(row, "color")?),
            interval: pens.number(row, "interval")?,
            mode: (pens.number(row, "mode")? as u8).min(2),
            is_down: pens.truth(row, "pen down?")?,
            x: pens.number(row, "x")?,
            ..Pen::new(&self.imported_text(pens.cell(row, "pen name"))?)
        })
    }

    fn import_axes(&mut self, place: usize, axes: &Table, row: &Row) -> Outcome {
        let current_pen = self.imported_text(axes.cell(row, "current pen"))?;
        let is_automatic = axes.truth(row, "autoplot?")?;
        let range = |min, max| -> Outcome<Range> {
            Ok(Range { min: axes.number(row, min)?, max: axes.number(row, max)?, is_automatic })
        };
        let plot = &mut self.plots.all[place];
        plot.x = range("x min", "x max")?;
        plot.y = range("y min", "y max")?;
        plot.has_legend = axes.truth(row, "legend open?")?;
        plot.current_pen = plot.find_pen(&current_pen).unwrap_or(0);
        Ok(())
    }
}

/// The points of the pen whose columns start here.
fn points_in(rows: &[Row], column: usize) -> Outcome<Vec<PlotPoint>> {
    let point = |row: &Row| {
        let numbers = [0, 1, 2].map(|offset| number_in(row.cell(column + offset)));
        match (numbers, truth_in(row.cell(column + 3))) {
            ([Some(x), Some(y), Some(color)], Some(is_down)) => {
                Ok(PlotPoint(x, y, color::argb_of_number(color), is_down))
            }
            _ => row.blame(fail("a plot's point must be three numbers and true or false")),
        }
    };
    rows.iter().filter(|row| !row.cell(column).is_empty()).map(point).collect()
}
