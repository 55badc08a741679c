//! A raster, which fixes the map or is fitted to it.

use super::ground::Ground;
use super::{Placing, is_somewhere};
use crate::raster::{HeldRows, Raster, Resampling, Source, Window};
use crate::resample::Overlay;
use crate::{Crs, Extent, bad_file, rounded};
use formicary::data::{Content, Grid, Map, MapFrame, MapSource, Mapped};
use formicary::math::cos;
use formicary::{Packed, Result};

fn grid(frame: &MapFrame, values: Vec<f64>, is_placed: bool) -> Content {
    let placement = frame.placement().filter(|_| is_placed);
    Content::Grid(Grid { cols: frame.cols, rows: frame.rows, values: Packed(values), placement })
}

impl Placing<'_> {
    /// An ASCII grid or an image, unless it is to stay as it is.
    pub(super) fn ascii_grid(&mut self, grid: &Grid, crs: Option<Crs>) -> Result<Option<Content>> {
        let frame = MapFrame::of(grid);
        let has_crs = crs.is_some() || self.crs.is_some();
        let is_placed = grid.placement.is_some() && is_somewhere(&frame);
        // Programs that know nothing of maps write any origin, and mean cell upon cell.
        let is_stray = self.map.is_some_and(|Map { frame: map, crs }| {
            let is_same_size = (map.cols, map.rows) == (frame.cols, frame.rows);
            let overlaps = Extent::of(map).grown(-map.cell_width / 2.0).meets(&Extent::of(&frame));
            is_placed && is_same_size && !overlaps && !has_crs && crs.is_none()
        });
        if is_stray {
            self.warn(
                "its header puts it off the map of the first grid. Neither has a coordinate system \
                 and they are of one size, so it is loaded cell upon cell.",
            );
            return Ok(None);
        }
        let head = Raster { frame, is_placed, crs, values: Vec::new(), no_data: None };
        let mut content =
            self.raster(Source { head, rows: Box::new(HeldRows(&grid.values, grid.cols)) })?;
        // A frame holds the top edge, from which the bottom one may come back rounded.
        if let Content::Mapped(mapped) = &mut content
            && let (MapSource::Raster, Content::Grid(own)) = (mapped.source, &mut mapped.content)
            && (own.cols, own.rows) == (grid.cols, grid.rows)
        {
            own.placement = grid.placement;
        }
        Ok(Some(content))
    }

    pub(super) fn raster(&mut self, mut source: Source) -> Result<Content> {
        let content = self.on_map(&mut source)?;
        if let Some(mark) = source.rows.undeclared_mark() {
            self.warn(format!(
                "it declares no no-data value, so its cells of {mark:?} count as values. If they \
                 are missing, set that value in a GIS, as with gdal_translate -a_nodata."
            ));
        }
        Ok(content)
    }

    fn on_map(&mut self, source: &mut Source) -> Result<Content> {
        source.head.crs = source.head.crs.take().or(self.crs.take());
        let mapped = match self.map {
            Some(map) if source.head.is_placed => self.fit(source, map)?,
            _ => {
                let (frame, values) = self.coarsened(source)?;
                let content = grid(&frame, values, source.head.is_placed);
                if !source.head.is_placed {
                    return Ok(content);
                }
                let map = Map { frame, crs: source.head.crs.as_ref().map(Crs::for_map) };
                self.check_cells(&map);
                Mapped { map, source: MapSource::Raster, no_data: None, content }
            }
        };
        let no_data = source.head.no_data.map(formicary::snapshot::canonical);
        Ok(Content::Mapped(Box::new(Mapped { no_data, ..mapped })))
    }

    /// The user's way to resample or the usual one, and the end of a sentence that says which.
    fn method(
        &self,
        source: &mut Source,
        window: Window,
        is_finer: bool,
    ) -> Result<(Resampling, String)> {
        let chosen = self.choices.resample.as_deref().map(str::parse).transpose()?;
        let is_whole = chosen.is_none() && source.is_whole(window)?;
        let method = chosen.unwrap_or(Resampling::usual(is_whole, is_finer));
        let other = if is_finer { "mean" } else { "bilinear" };
        let advice = format!(
            " Its whole numbers may be classes; if they are amounts, resample by {other} \
             (--resample {other})."
        );
        let advice = if is_whole { &advice } else { "" };
        Ok((method, format!("Each cell takes {}.{advice}", method.in_words())))
    }

    /// Gives no values if they have gone to the outlet as they were read.
    fn coarsened(&mut self, source: &mut Source) -> Result<(MapFrame, Vec<f64>)> {
        let (window, factor) =
            (Window::whole(&source.head.frame), self.choices.coarsen.unwrap_or(1));
        match factor {
            0 => return Err(bad_file("coarsen must be 1 or more")),
            1 => return source.pour(window, self.outlet).map(|()| (source.head.frame, Vec::new())),
            _ => source.check(window, factor)?,
        }
        let (method, how) = self.method(source, window, true)?;
        if method == Resampling::Bilinear {
            return Err(bad_file(
                "a grid is coarsened by mean, mode or nearest, and not by bilinear",
            ));
        }
        let (frame, values) = source.read(window, factor, method)?;
        self.warn(format!(
            "it was coarsened by {factor}, from {} × {} cells to {} × {}. {how}",
            window.cols, window.rows, frame.cols, frame.rows
        ));
        Ok((frame, values))
    }

    /// A world's cells are squares, so it distorts a map whose cells are not.
    fn check_cells(&mut self, Map { frame, crs }: &Map) {
        let is_geographic = crs.as_ref().is_some_and(|crs| crs.is_geographic);
        let (_, middle) = frame.to_map((0.0, f64::from(frame.rows) / 2.0));
        let narrowing = if is_geographic { cos(middle.to_radians()) } else { 1.0 };
        let ratio = frame.cell_width * narrowing / frame.cell_height;
        if (ratio - 1.0).abs() > 0.05 {
            self.warn(format!(
                "on the ground its cells are {ratio:.2} times as wide as they are high, but the \
                 world's cells are squares, so distances and headings are distorted. If those \
                 matter, reproject it to square cells in metres."
            ));
        }
    }

    fn fit(&mut self, source: &mut Source, map: &Map) -> Result<Mapped> {
        let (own, ground) = (source.head.frame, Ground::new(map, source.head.crs.clone())?);
        let (transform, is_geographic) =
            (&ground.transform.reversed(), ground.is_file_geographic());
        let overlay = Overlay { map: &map.frame, raster: &own, transform, is_geographic };
        let off_map = || ground.refuse_off_map(Extent::of(&own));
        let window = overlay.window().ok_or_else(off_map)?;
        let factor = window.least_factor();
        source.check(window, factor)?;
        let is_aligned = overlay.is_aligned();
        let (method, how) = match is_aligned {
            true => (Resampling::Nearest, String::new()),
            false => self.method(source, window, overlay.ratio() > 1.5)?,
        };
        // The margin around a map of the largest size must not coarsen what fits it cell for cell.
        let (window, factor) =
            if is_aligned { (overlap(&overlay).ok_or_else(off_map)?, 1) } else { (window, factor) };
        let (cols, rows) = (map.frame.cols, map.frame.rows);
        let (values, reached) = if is_aligned && is_map(window, &overlay) {
            source.pour(window, self.outlet)?;
            (Vec::new(), cols * rows)
        } else {
            let (part, values) = source.read(window, factor, method)?;
            Overlay { raster: &part, ..overlay }.resample(&values, method)
        };
        if reached == 0 {
            return Err(off_map());
        }

        let is_same = is_aligned && (own.cols, own.rows, reached) == (cols, rows, cols * rows);
        let has_same_crs = source.head.crs.is_some() == map.crs.is_some();
        let kind = if is_same && has_same_crs { MapSource::Raster } else { MapSource::Fitted };
        let mapped = self.place(&ground, kind, grid(&map.frame, values, true));
        if !is_aligned {
            self.warn(format!(
                "its cells of side {} were resampled to the map's {cols} × {rows} of side {}. {how}",
                rounded(own.cell_width),
                rounded(map.frame.cell_width)
            ));
        } else if u64::from(own.cols) * u64::from(own.rows) > reached.into() {
            self.warn("it was cut to the map, and the rest of it is not used.");
        }
        if is_aligned && self.choices.coarsen > Some(1) {
            self.warn("it was not coarsened, because an earlier grid has fixed the map's cells.");
        }
        if reached < cols * rows {
            self.warn(format!(
                "it covers only {reached} of the map's {} cells, and the others are missing.",
                cols * rows
            ));
        }
        Ok(mapped)
    }
}

/// Whether this window of an aligned raster has just the map's cells, in their order.
fn is_map(window: Window, &Overlay { map, raster, .. }: &Overlay) -> bool {
    let (left, top) = raster.to_cell((map.left, map.top));
    (window.cols, window.rows) == (map.cols, map.rows)
        && (left.round(), top.round()) == (window.left.into(), window.top.into())
}

/// The cells of an aligned raster that are under the map.
fn overlap(&Overlay { map, raster, is_geographic, .. }: &Overlay) -> Option<Window> {
    let (left, top) = raster.to_cell((map.left, map.top));
    let span = |start: f64, count: u32, most: u32| {
        let [from, to] =
            [start, start + f64::from(count)].map(|own| (own.round() as u32).min(most));
        (from < to).then(|| (from, to - from))
    };
    let is_across_date_line =
        is_geographic && (left < -0.5 || left + f64::from(map.cols) > f64::from(raster.cols) + 0.5);
    let (left, cols) =
        if is_across_date_line { (0, raster.cols) } else { span(left, map.cols, raster.cols)? };
    let (top, rows) = span(top, map.rows, raster.rows)?;
    Some(Window { left, top, cols, rows })
}
