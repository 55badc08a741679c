//! Drawing features and rasters on the drawing layer.

use super::envelope::{Envelope, Point};
use super::geometry::{Form, Geometry, Path};
use super::overlap::geometries;
use super::raster::Raster;
use super::transformation;
use crate::color;
use crate::extensions::Handle;
use crate::fault::{Outcome, fail};
use crate::machine::Machine;
use crate::primitives::colors::Color;
use crate::primitives::{Of, Primitive};
use crate::values::{Types, Value};
use crate::world::compass::unit_step;
use crate::world::drawing::{self, Area, Mark, Stroke};

/// Points that are fewer pixels than this from the last are left out, which keeps snapshots small.
const DETAIL: f64 = 0.5;
/// A raster is painted with at most this many pixels along a side.
const MOST_PIXELS: usize = 1024;

pub fn table() -> Vec<Primitive> {
    vec![
        Primitive::new("gis:drawing-color", drawing_color).gives(Types::NUMBER | Types::LIST),
        Primitive::new("gis:set-drawing-color", set_drawing_color),
        Primitive::new("gis:draw", |machine: &mut Machine, shapes: Value, thickness: f64| {
            draw(machine, shapes, thickness, false)
        }),
        Primitive::new("gis:fill", |machine: &mut Machine, shapes: Value, thickness: f64| {
            draw(machine, shapes, thickness, true)
        }),
        Primitive::new("gis:paint", paint),
    ]
}

fn drawing_color(machine: &mut Machine) -> Outcome<Value> {
    match &machine.extensions.map.color.clone()[..] {
        &[number] => crate::primitives::finite(number).map(Value::number),
        channels => machine.list_of_numbers(channels),
    }
}

fn set_drawing_color(machine: &mut Machine, Of(color): Color) -> Outcome {
    machine.color(color)?;
    let parts = color.as_number().map_or_else(|| machine.numbers_in(color), |own| Ok(vec![own]))?;
    machine.extensions.map.color = parts.into();
    Ok(())
}

struct Pen {
    color: u32,
    thickness: f64,
    fills: bool,
    /// The size of a pixel in patches.
    pixel: f64,
    world: Envelope,
}

fn draw(machine: &mut Machine, shapes: Value, thickness: f64, fills: bool) -> Outcome {
    let (fit, color) = (transformation(machine)?, drawing_color(machine)?);
    let pen = Pen {
        color: color::argb(&machine.heap, color),
        thickness,
        fills,
        pixel: 1.0 / machine.observer.patch_size,
        world: Envelope::of_patches(&machine.world.space).widened(0.5),
    };
    for geometry in geometries(machine, shapes)? {
        let marks = pen.marks(&geometry, &|point| fit.to_world(point));
        marks.into_iter().for_each(|mark| machine.world.drawing.add(mark));
    }
    Ok(())
}

fn rough(point: Point) -> [f32; 2] {
    point.map(|own| own as f32)
}

impl Pen {
    fn marks(&self, geometry: &Geometry, to_world: &dyn Fn(Point) -> Point) -> Vec<Mark> {
        let thinned = |path: &Path| self.thinned(path.points.iter().map(|&point| to_world(point)));
        let paths = geometry.paths.iter().map(thinned);
        let area = |rings| Mark::Area(Area { rings, color: self.color });
        match geometry.form {
            Form::Points => paths.map(|path| area(vec![self.dot(path[0])])).collect(),
            Form::Areas if self.fills => {
                vec![area(paths.map(|ring| ring.into_iter().map(rough).collect()).collect())]
            }
            _ => {
                let strokes = |path: Vec<Point>| -> Vec<Mark> {
                    path.windows(2).filter_map(|ends| self.stroke(ends[0], ends[1])).collect()
                };
                paths.flat_map(strokes).collect()
            }
        }
    }

    fn thinned(&self, points: impl ExactSizeIterator<Item = Point>) -> Vec<Point> {
        let (mut kept, count) = (Vec::<Point>::new(), points.len());
        for (place, point) in (1..).zip(points) {
            let is_far = |last: &Point| {
                (0..2).any(|axis| (point[axis] - last[axis]).abs() >= DETAIL * self.pixel)
            };
            if place == count || kept.last().is_none_or(is_far) {
                kept.push(point);
            }
        }
        kept
    }

    /// Its radius is the pen's thickness.
    fn dot(&self, [x, y]: Point) -> Vec<[f32; 2]> {
        let radius = self.thickness * self.pixel;
        let corners = (0..12).map(|hour| unit_step(f64::from(hour) * 30.0));
        corners.map(|step| rough([x + radius * step.x, y + radius * step.y])).collect()
    }

    /// The part of a line that is within the world, since the rest would wrap.
    fn stroke(&self, from: Point, to: Point) -> Option<Mark> {
        let (mut start, mut end) = (0.0_f64, 1.0_f64);
        for axis in 0..2 {
            let [first, second] = [self.world.low, self.world.high]
                .map(|edge| (edge[axis] - from[axis]) / (to[axis] - from[axis]));
            (start, end) = (start.max(first.min(second)), end.min(first.max(second)));
        }
        let at =
            |share: f64| rough([0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share));
        let (color, size) = (self.color, self.thickness as f32);
        (start <= end).then(|| {
            Mark::Stroke(Stroke { from: at(start), to: at(end), color, size, erases: false })
        })
    }
}

/// The lowest cell is black and the highest is white. Missing cells are clear.
fn paint(machine: &mut Machine, raster: Handle<Raster>, transparency: i32) -> Outcome {
    let Ok(transparency) = u8::try_from(transparency) else {
        return fail("a transparency is from 0 to 255");
    };
    let fit = transformation(machine)?;
    let grid = &machine[raster].grid;
    let [least, most] = machine[raster].range();
    let [columns, rows] =
        grid.size.map(|count| (0..count as isize).step_by(count.div_ceil(MOST_PIXELS)));
    let width = columns.len() as u32;
    let cells = rows.flat_map(|row| columns.clone().map(move |column| grid.cell(column, row)));
    let pixel = |cell: f64| {
        let gray = (255.0 * (cell - least) / (most - least)) as u8;
        let opacity = if cell.is_nan() { 0 } else { 255 - transparency };
        [gray, opacity]
    };
    let pixels = cells.flat_map(pixel).collect::<Vec<u8>>().into();
    let [[left, bottom], [right, top]] =
        [grid.envelope.low, grid.envelope.high].map(|own| rough(fit.to_world(own)));
    let picture = drawing::Raster { corners: [left, bottom, right, top], width, pixels };
    machine.world.drawing.add(Mark::Raster(Box::new(picture)));
    Ok(())
}
