//! Reading a window of a raster, with blocks of its cells merged into one.

use crate::outlet::Outlet;
use crate::raster::{Resampling, Source, Window};
use formicary::data::{MapFrame, check_size};
use formicary::limits::MAX_CELLS;
use formicary::{Error, Result};

/// The most cells that are read to make one grid: 32,768 × 32,768.
const MOST_CELLS_READ: u64 = 1 << 30;

impl Window {
    /// The least factor that coarsens it to a size that a world can have.
    pub fn least_factor(self) -> u32 {
        let fits = |factor: &u32| {
            check_size(self.cols.div_ceil(*factor), self.rows.div_ceil(*factor)).is_ok()
        };
        (1..=u32::from(u16::MAX)).find(fits).unwrap_or(1 << 16)
    }
}

impl Source<'_> {
    /// Refuses, before anything is allocated, what is too large to read or to hold.
    pub fn check(&self, window: Window, factor: u32) -> Result {
        let Window { cols, rows, .. } = window;
        if u64::from(cols) * u64::from(rows) > MOST_CELLS_READ {
            return Err(Error::too_large(format!(
                "{cols} × {rows} cells is too large, even to coarsen: the limit is \
                 {MOST_CELLS_READ} cells; clip it in a GIS"
            )));
        }
        if let Err(error) = check_size(cols.div_ceil(factor), rows.div_ceil(factor)) {
            let least = window.least_factor();
            let message = format!("{error}. Coarsen it by {least} or more (--coarsen {least})");
            return Err(Error { message, ..error });
        }
        if u64::from(cols) * u64::from(factor.min(rows)) > MAX_CELLS.into() {
            return Err(Error::too_large(format!("it is too wide to coarsen by {factor}")));
        }
        self.rows.check(window)
    }

    /// Whether every value in a window that has been [checked](Self::check) is a whole number.
    pub fn is_whole(&mut self, window: Window) -> Result<bool> {
        if self.rows.are_integers() {
            return Ok(true);
        }
        let mut values = vec![0.0; window.cols as usize];
        for row in window.top..window.top + window.rows {
            self.rows.read(row, window.left, &mut values)?;
            if values.iter().any(|value| value.fract().abs() > 0.0) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Gives the window's values to an outlet, a row at a time.
    pub fn pour(&mut self, window: Window, outlet: Outlet) -> Result {
        self.check(window, 1)?;
        let mut values = vec![0.0; window.cols as usize];
        for row in window.top..window.top + window.rows {
            self.rows.read(row, window.left, &mut values)?;
            outlet(window.cols * window.rows, &values);
        }
        Ok(())
    }

    /// The window's values, with one for each `factor` × `factor` cells. The blocks along the right
    /// and bottom edges may reach past the window.
    pub fn read(
        &mut self,
        window: Window,
        factor: u32,
        method: Resampling,
    ) -> Result<(MapFrame, Vec<f64>)> {
        self.check(window, factor)?;
        let own = self.head.frame;
        let (left, top) = own.to_map((window.left.into(), window.top.into()));
        let (cols, rows) = (window.cols.div_ceil(factor), window.rows.div_ceil(factor));
        let [cell_width, cell_height] =
            [own.cell_width, own.cell_height].map(|side| side * f64::from(factor));
        let frame = MapFrame { cols, rows, left, top, cell_width, cell_height };

        let mut values = Vec::with_capacity(cols as usize * rows as usize);
        let (width, side) = (window.cols as usize, factor as usize);
        let (mut strip, mut block) = (Vec::new(), Vec::new());
        for first in (0..window.rows).step_by(side) {
            strip.resize(width * side.min((window.rows - first) as usize), 0.0);
            for (row, into) in (window.top + first..).zip(strip.chunks_mut(width)) {
                self.rows.read(row, window.left, into)?;
            }
            if factor == 1 {
                values.extend_from_slice(&strip);
                continue;
            }
            for col in (0..width).step_by(side) {
                let across = side.min(width - col);
                let lines = strip.chunks(width).map(|line| &line[col..][..across]);
                values.push(if method == Resampling::Nearest {
                    let middle = |count: usize| (side / 2).min(count - 1);
                    strip[middle(lines.len()) * width + col + middle(across)]
                } else {
                    block.clear();
                    block.extend(lines.flatten().map(|value| (*value, 1.0)));
                    merge(&mut block, method)
                });
            }
        }
        Ok((frame, values))
    }
}

/// The mode or else the mean of values with their weights, of which the missing are left out. Of
/// several commonest values, the least is taken.
pub fn merge(weighted: &mut Vec<(f64, f64)>, method: Resampling) -> f64 {
    weighted.retain(|(value, weight)| !value.is_nan() && *weight > 0.0);
    let total = |run: &[(f64, f64)]| run.iter().map(|(_, weight)| weight).sum::<f64>();
    let Some(&(first, _)) = weighted.first() else { return f64::NAN };
    if weighted.iter().all(|(value, _)| *value == first) {
        return first;
    }
    if method != Resampling::Mode {
        let sum: f64 = weighted.iter().map(|(value, weight)| value * weight).sum();
        return formicary::snapshot::canonical(sum / total(weighted));
    }
    weighted.sort_by(|one, other| one.0.total_cmp(&other.0));
    let runs = weighted.chunk_by(|one, other| one.0 == other.0).map(|run| (run[0].0, total(run)));
    runs.rev().max_by(|one, other| one.1.total_cmp(&other.1)).map_or(first, |(value, _)| value)
}
