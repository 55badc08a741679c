//! Raster datasets: reading and changing their cells, and moving them to and from the patches.

use super::envelope::Envelope;
use super::grid::{Grid, Sampling, check_shape};
use super::loading::{Loaded, Origin};
use super::overlap::envelope_under;
use super::vector::Vertex;
use super::{Listed, convolution, number_or_missing, set_patches, transformation, world_envelope};
use crate::extensions::Handle;
use crate::fault::{Outcome, fail};
use crate::machine::{Machine, write_number};
use crate::primitives::{Column, Of, Primitive};
use crate::values::{Class, Kind, Kinds, Species, Thing, Types, Value};
use formicary::snapshot::{decode, encode};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::fmt::Write;
use std::rc::Rc;

const SAMPLINGS: [(&str, Sampling); 4] = [
    ("NEAREST_NEIGHBOR", Sampling::Nearest),
    ("BILINEAR", Sampling::Bilinear),
    ("BICUBIC", Sampling::Bicubic),
    ("BICUBIC_2", Sampling::Sharper),
];

type Own = Handle<Raster>;

#[derive(Debug)]
pub struct Raster {
    pub grid: Grid,
    sampling: Sampling,
    /// The file that it came from, while no cell has changed.
    origin: Option<Origin>,
}

#[derive(Serialize, Deserialize)]
enum Saved {
    Loaded(Origin),
    Cells([usize; 2], Envelope, ByteBuf),
}

pub static RASTER: Species =
    Species { label: "gis:RasterDataset", noun: "a raster dataset", restore, import: None };

fn restore(machine: &Machine, _: Vec<Value>, bytes: &[u8]) -> Option<Box<dyn Thing>> {
    let (sampling, saved) = decode(bytes).ok()?;
    let raster = match saved {
        Saved::Loaded(origin) => {
            match machine.program.maps.load(&*machine.program.folder, &origin).ok()? {
                (Loaded::Raster(grid), _) => Raster::loaded(grid, origin),
                _ => return None,
            }
        }
        Saved::Cells(size, envelope, bytes) => {
            check_shape(size, envelope).ok()?;
            let cells = bytes.as_chunks().0.get(..size[0] * size[1])?;
            let cell = |column, row| f64::from_le_bytes(cells[row * size[0] + column]);
            Raster::new(Grid::new(size, envelope, &cell).ok()?)
        }
    };
    Some(Box::new(Raster { sampling, ..raster }))
}

impl Raster {
    pub fn new(grid: Grid) -> Self {
        Self { grid, sampling: Sampling::Nearest, origin: None }
    }

    pub fn loaded(grid: Grid, origin: Origin) -> Self {
        Self { origin: Some(origin), ..Self::new(grid) }
    }

    /// The least and the greatest of its cells.
    pub fn range(&self) -> [f64; 2] {
        let widen = |[low, high]: [f64; 2], &cell: &f64| [low.min(cell), high.max(cell)];
        self.grid.cells.iter().fold([f64::MAX, f64::MIN], widen)
    }

    fn place(&self, column: i32, row: i32) -> Outcome<usize> {
        let [columns, rows] = self.grid.size;
        if (column as usize) < columns && (row as usize) < rows {
            return Ok(row as usize * columns + column as usize);
        }
        fail(format!("a raster of {columns} by {rows} cells has none at {column} {row}"))
    }
}

impl Thing for Raster {
    fn species() -> &'static Species {
        &RASTER
    }

    fn words(&self) -> usize {
        self.grid.cells.len()
    }

    fn save(&self) -> Vec<u8> {
        let Grid { size, envelope, cells } = &self.grid;
        let saved = match &self.origin {
            Some(origin) => Saved::Loaded(origin.clone()),
            None => {
                let bytes: Vec<u8> = cells.iter().flat_map(|cell| cell.to_le_bytes()).collect();
                Saved::Cells(*size, *envelope, bytes.into())
            }
        };
        encode(&(self.sampling, saved))
    }
}

pub fn table() -> Vec<Primitive> {
    vec![
        Primitive::new("gis:create-raster", create),
        Primitive::new("gis:width-of", |machine: &mut Machine, own: Own| machine[own].grid.size[0]),
        Primitive::new("gis:height-of", |machine: &mut Machine, own: Own| {
            machine[own].grid.size[1]
        }),
        Primitive::new("gis:minimum-of", |machine: &mut Machine, own: Own| machine[own].range()[0]),
        Primitive::new("gis:maximum-of", |machine: &mut Machine, own: Own| machine[own].range()[1]),
        Primitive::new("gis:raster-value", value),
        Primitive::new("gis:set-raster-value", set_value),
        Primitive::new("gis:sampling-method-of", |machine: &mut Machine, own: Own| {
            SAMPLINGS[machine[own].sampling as usize].0.to_owned()
        }),
        Primitive::new("gis:set-sampling-method", set_sampling),
        Primitive::new("gis:raster-sample", sample),
        Primitive::new("gis:raster-world-envelope", envelope_from_cell),
        Primitive::new("gis:resample", resample),
        Primitive::new("gis:convolve", convolution::convolve),
        Primitive::new("gis:apply-raster", apply).by(Kinds::OBSERVER),
        Primitive::new("gis:patch-dataset", of_patches).by(Kinds::OBSERVER),
        Primitive::new("gis:store-dataset", store),
    ]
}

fn grid_size(columns: i32, rows: i32) -> [usize; 2] {
    [columns, rows].map(|count| count.max(0) as usize)
}

fn create(machine: &mut Machine, columns: i32, rows: i32, Of(envelope): Listed) -> Outcome<Raster> {
    let envelope = Envelope::read(machine, envelope)?;
    Grid::new(grid_size(columns, rows), envelope, &|_, _| 0.0).map(Raster::new)
}

fn value(machine: &mut Machine, raster: Own, column: i32, row: i32) -> Outcome<Value> {
    let raster = &machine[raster];
    Ok(number_or_missing(raster.grid.cells[raster.place(column, row)?]))
}

fn set_value(
    machine: &mut Machine,
    raster: Own,
    column: i32,
    row: i32,
    Of(number): Of<{ Types::NUMBER.0 }>,
) -> Outcome {
    let raster = &mut machine[raster];
    let place = raster.place(column, row)?;
    Rc::make_mut(&mut raster.grid.cells)[place] = number.float();
    raster.origin = None;
    Ok(())
}

fn set_sampling(machine: &mut Machine, raster: Own, name: Rc<str>) -> Outcome {
    let Some(&(_, sampling)) = SAMPLINGS.iter().find(|(own, _)| own.eq_ignore_ascii_case(&name))
    else {
        let names = SAMPLINGS.map(|(own, _)| own).join(", ");
        return fail(format!("\"{name}\" is not a way of sampling; those are {names}"));
    };
    machine[raster].sampling = sampling;
    Ok(())
}

/// The value at a point, or the mean over a patch or an envelope.
fn sample(machine: &mut Machine, raster: Own, place: Value) -> Outcome<Value> {
    let Raster { grid, sampling, .. } = &machine[raster];
    let numbers =
        if place.has_class(Class::List) { machine.numbers_in(place)? } else { Vec::new() };
    Ok(number_or_missing(match (place.kind(), machine.thing(place), &numbers[..]) {
        (Some(kind @ (Kind::Patch | Kind::Turtle)), ..) if !machine.world.is_dead(place) => {
            let under = envelope_under(&machine.world, transformation(machine)?, place);
            if kind == Kind::Patch {
                grid.mean_within(under)
            } else {
                grid.at(under.low, *sampling)
            }
        }
        (_, Some(Vertex(point)), _) => grid.at(*point, *sampling),
        (.., &[x, y]) => grid.at(transformation(machine)?.to_map([x, y]), *sampling),
        (.., [_, _, _, _]) => grid.mean_within(Envelope::read(machine, place)?),
        _ => return machine.not_a("a turtle, a patch, a vertex, a point or an envelope", place),
    }))
}

/// The envelope that gives each patch one cell, with this cell under the top left patch.
fn envelope_from_cell(machine: &mut Machine, raster: Own, column: i32, row: i32) -> Envelope {
    let (grid, space) = (&machine[raster].grid, &machine.world.space);
    let (left, top) = (f64::from(column), grid.size[1] as f64 - f64::from(row));
    let corners = [[left, top], [left + space.x.length(), top - space.y.length()]];
    let on_map = |cells: [f64; 2]| {
        [0, 1].map(|axis| grid.envelope.low[axis] + grid.cell_size(axis) * cells[axis])
    };
    Envelope::around(&corners.map(on_map))
}

fn resampled(
    machine: &mut Machine,
    raster: Own,
    size: [usize; 2],
    envelope: Envelope,
) -> Outcome<Grid> {
    if !machine[raster].grid.lines_up_with(size, envelope) {
        let why = "gis resampled a raster whose cells do not line up with the new ones";
        machine.output.warn(format!("{why}; NetLogo may take a neighboring cell for some"));
    }
    machine[raster].grid.resampled(size, envelope, machine[raster].sampling)
}

fn resample(
    machine: &mut Machine,
    raster: Own,
    envelope: Listed,
    columns: i32,
    rows: i32,
) -> Outcome<Raster> {
    let envelope = Envelope::read(machine, envelope.0)?;
    resampled(machine, raster, grid_size(columns, rows), envelope).map(Raster::new)
}

fn world_size(machine: &Machine) -> [usize; 2] {
    [machine.world.space.x.count(), machine.world.space.y.count()]
}

fn apply(machine: &mut Machine, raster: Own, field: Column) -> Outcome {
    let envelope = world_envelope(machine)?;
    let grid = resampled(machine, raster, world_size(machine), envelope)?;
    set_patches(machine, field, &mut |_, patch| Ok(number_or_missing(grid.cells[patch])))
}

fn of_patches(machine: &mut Machine, Column(field): Column) -> Outcome<Raster> {
    let (size, envelope) = (world_size(machine), world_envelope(machine)?);
    let cell = |column, row| machine.world.patches.get(row * size[0] + column, field).float();
    Grid::new(size, envelope, &cell).map(Raster::new)
}

/// Writes an ESRI ASCII grid, and its coordinate system beside it.
fn store(machine: &mut Machine, dataset: Value, path: Rc<str>) -> Outcome {
    let Some(Raster { grid, .. }) = machine.thing(dataset) else {
        return fail("gis:store-dataset is not available in Formicary for anything but a raster");
    };
    let ([columns, rows], [left, bottom], side) = (grid.size, grid.envelope.low, grid.cell_size(0));
    if (grid.cell_size(1) - side).abs() > 1e-9 * side {
        return fail("an ASCII grid has square cells, and this raster's are not; use gis:resample");
    }
    let mut text = format!("NCOLS {columns}\nNROWS {rows}\nXLLCORNER {left}\nYLLCORNER {bottom}\n");
    _ = writeln!(text, "CELLSIZE {side}\nNODATA_VALUE NaN");
    for (place, &cell) in (1..).zip(grid.cells.iter()) {
        write_number(&mut text, cell);
        text.push(if place % columns == 0 { '\n' } else { ' ' });
    }
    let stem = machine.files.path(path.strip_suffix(".asc").unwrap_or(&path));
    if let Some(system) = &machine.extensions.map.system {
        machine.files.replace(format!("{stem}.prj"), system.to_string())?;
    }
    machine.files.replace(format!("{stem}.asc"), text)
}
