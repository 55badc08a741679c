//! The world's marks as the page's drawing layer.

use super::{Parts, in_plane, packed, pixels_per_patch, shapes, theta};
use crate::machine::Machine;
use crate::world::drawing::{Area, Mark, Raster, Shown, Stamp, Stroke};
use crate::world::space::{Point, Space};
use formicary::display::{Drawing, Ink};
use std::f64::consts::FRAC_1_SQRT_2;
use std::rc::Rc;

/// A mark comes in again across an edge that wraps at most this many times.
const MOST_LAPS: f64 = 8.0;

/// Only the marks that are new since the last picture are converted. None if nothing is drawn.
pub fn up_to_date(model: &Parts, machine: &Machine) -> Option<Rc<Drawing>> {
    let (marks, space) = (&machine.world.drawing.marks, machine.world.space);
    let patch_size = pixels_per_patch(machine);
    let mut kept = machine.world.drawing.shown.borrow_mut();
    kept.take_if(|shown| (shown.space, shown.patch_size) != (space, patch_size));
    let shown =
        kept.get_or_insert_with(|| Shown { space, patch_size, count: 0, layer: Rc::default() });
    for mark in &marks[shown.count..] {
        let layer = Rc::make_mut(&mut shown.layer);
        match mark {
            Mark::Stroke(stroke) => add_stroke(layer, &space, stroke, patch_size),
            Mark::Stamp(stamp) => {
                add_stamp(layer, &space, stamp, shapes::number(&model.file, stamp.shape as usize));
            }
            Mark::Area(area) => add_area(layer, &space, area),
            Mark::Raster(raster) => add_raster(layer, &space, raster),
            Mark::Picture(path) => {
                if let Ok(file) = machine.picture_bytes(path) {
                    layer.image((0.0, 0.0), (space.x.length(), space.y.length()), &file);
                }
            }
        }
    }
    shown.count = marks.len();
    (!marks.is_empty()).then(|| shown.layer.clone())
}

fn place(space: &Space, [x, y]: [f32; 2]) -> (f64, f64) {
    in_plane(space, Point { x: x.into(), y: y.into() })
}

fn ink(argb: u32, erases: bool) -> Ink {
    if erases { Ink::Eraser } else { Ink::Color(packed(argb)) }
}

fn add_stroke(layer: &mut Drawing, space: &Space, stroke: &Stroke, patch_size: f64) {
    let (from, to) = (place(space, stroke.from), place(space, stroke.to));
    let width = f64::from(stroke.size) / patch_size;
    for (across, down) in copies(space, [from, to], width / 2.0) {
        let moved = |(x, y)| (x + across, y + down);
        layer.line(moved(from), moved(to), width, ink(stroke.color, stroke.erases));
    }
}

fn add_stamp(layer: &mut Drawing, space: &Space, stamp: &Stamp, shape: u8) {
    let ((x, y), size) = (place(space, stamp.at), f64::from(stamp.size).abs());
    let (theta, ink) = (theta(stamp.heading.into()), ink(stamp.color, stamp.erases));
    for (across, down) in copies(space, [(x, y); 2], size * FRAC_1_SQRT_2) {
        layer.stamp((x + across, y + down), theta, size, shape, ink);
    }
}

fn add_area(layer: &mut Drawing, space: &Space, area: &Area) {
    let corner = |&own: &[f32; 2]| {
        let (x, y) = place(space, own);
        format!("{x:.3} {y:.3}")
    };
    let ring = |own: &Vec<_>| format!("M{}z", own.iter().map(corner).collect::<Vec<_>>().join("L"));
    let path: String = area.rings.iter().filter(|own| !own.is_empty()).map(ring).collect();
    layer.area(&path, ink(area.color, false));
}

fn add_raster(layer: &mut Drawing, space: &Space, raster: &Raster) {
    let [left, bottom, right, top] = raster.corners;
    let size = (f64::from(right - left), f64::from(top - bottom));
    let color = |own: &[u8]| u32::from_le_bytes([own[0], own[0], own[0], own[1]]);
    let colors: Vec<u32> = raster.pixels.chunks_exact(2).map(color).collect();
    layer.pixels(place(space, [left, top]), size, raster.width, &colors);
}

/// The shifts by whole worlds that bring part of a mark into view. It reaches past its ends.
fn copies(
    space: &Space,
    [from, to]: [(f64, f64); 2],
    reach: f64,
) -> impl Iterator<Item = (f64, f64)> {
    let shifts = move |length: f64, wraps: bool, from: f64, to: f64| {
        let lap = |at: f64| (at / length).floor().clamp(-MOST_LAPS, MOST_LAPS) as i32;
        let laps =
            if wraps { lap(from.min(to) - reach)..=lap(from.max(to) + reach) } else { 0..=0 };
        laps.map(move |lap| f64::from(-lap) * length)
    };
    let downs = shifts(space.y.length(), space.y.wraps, from.1, to.1);
    let acrosses = shifts(space.x.length(), space.x.wraps, from.0, to.0);
    acrosses.flat_map(move |across| downs.clone().map(move |down| (across, down)))
}
