//! Where a GeoTIFF lies. As in GDAL, an `.aux.xml` file overrules the tags, and they a world file.

use super::metadata::Metadata;
use super::tags::Tags;
use crate::{Raster, SideFiles, bad_file};
use formicary::Result;
use formicary::data::MapFrame;
use tiff::tags::Tag;

/// GDAL's six numbers: x, then its steps by column and by row, and the same for y.
pub type Affine = [f64; 6];

const WORLD_FILES: [&str; 3] = [".tfw", ".tifw", ".wld"];
const UNPLACED: Affine = [0.0, 1.0, 0.0, 0.0, 0.0, 1.0];
const RATIONAL_POLYNOMIALS: Tag = Tag::Unknown(50844);

/// A raster without values, and whether the file has its southern row first.
pub fn read(
    tags: &mut Tags,
    metadata: &Metadata,
    sides: &SideFiles,
    warnings: &mut Vec<String>,
) -> Result<(Raster, bool)> {
    let keys = tags.geokeys()?;
    let in_tags = from_tags(tags, warnings)?;
    let in_tags =
        in_tags.map(|affine| if keys.is_of_points() { from_centre(affine) } else { affine });
    let affine = match metadata.affine()?.or(in_tags) {
        Some(affine) => Some(affine),
        None => from_world_file(sides)?,
    };
    let needs_warping = !tags.floats(Tag::ModelTiepointTag)?.is_empty()
        || !tags.floats(RATIONAL_POLYNOMIALS)?.is_empty();
    let needs_warping = needs_warping || metadata.has("gcplist");
    // ArcGIS lays its own warp over whatever the tags say.
    let is_warped = metadata.has("sourcegcps") || metadata.has("coeffx");
    if is_warped || affine.is_none() && needs_warping {
        return Err(bad_file(
            "it is placed by control points or a sensor model, which are not supported; warp it \
             in a GIS",
        ));
    }
    let crs = match metadata.crs()?.or_else(|| keys.crs()) {
        Some(crs) => Some(crs),
        None => sides.crs()?,
    };
    let (cols, rows) = tags.size()?;
    let affine = affine.filter(|affine| *affine != UNPLACED);
    let is_placed = affine.is_some();
    let upright = affine.unwrap_or([0.0, 1.0, 0.0, rows.into(), 0.0, -1.0]);
    let [left, cell_width, x_by_row, y, y_by_col, y_by_row] = upright;
    if !upright.iter().all(|number| number.is_finite()) {
        return Err(bad_file("its position is not a number"));
    }
    let drifts = [x_by_row * f64::from(rows) / cell_width, y_by_col * f64::from(cols) / y_by_row];
    if cell_width < 0.0 || !drifts.iter().all(|cells| cells.abs() < 1e-3) {
        return Err(bad_file(
            "it is rotated or mirrored, which is not supported; warp it to north-up in a GIS",
        ));
    }
    let is_south_up = y_by_row > 0.0;
    let top = if is_south_up { y + y_by_row * f64::from(rows) } else { y };
    let frame = MapFrame { cols, rows, left, top, cell_width, cell_height: y_by_row.abs() };
    if is_placed && !is_south_up {
        warnings.extend(overruled_world_file(sides, &frame));
    }
    Ok((Raster { frame, is_placed, crs, values: Vec::new(), no_data: None }, is_south_up))
}

/// The scale and offset of the heights in a file that has a vertical system.
pub fn vertical_scaling(tags: &mut Tags) -> Result<Option<(f64, f64)>> {
    let (scale, ties) =
        (tags.floats(Tag::ModelPixelScaleTag)?, tags.floats(Tag::ModelTiepointTag)?);
    let (&[_, _, scale, ..], &[_, _, number, _, _, height, ..]) = (&scale[..], &ties[..]) else {
        return Ok(None);
    };
    Ok((scale != 0.0 && tags.geokeys()?.have_heights()).then_some((scale, height - number * scale)))
}

fn from_tags(tags: &mut Tags, warnings: &mut Vec<String>) -> Result<Option<Affine>> {
    let (scale, ties) =
        (tags.floats(Tag::ModelPixelScaleTag)?, tags.floats(Tag::ModelTiepointTag)?);
    if let (&[width, height, ..], &[col, row, _, x, y, ..]) = (&scale[..], &ties[..])
        && width != 0.0
        && height != 0.0
    {
        if height < 0.0 {
            warnings.push(
                "its cells have a negative height; north is taken to be up, as in GDAL.".into(),
            );
        }
        let height = height.abs();
        return Ok(Some([x - col * width, width, 0.0, y + row * height, 0.0, -height]));
    }
    Ok(match tags.floats(Tag::ModelTransformationTag)?[..] {
        [x_by_col, x_by_row, _, x, y_by_col, y_by_row, _, y, ..] => {
            Some([x, x_by_col, x_by_row, y, y_by_col, y_by_row])
        }
        _ => None,
    })
}

/// Moves the origin from the centre of the first cell to its corner.
fn from_centre([x, x_by_col, x_by_row, y, y_by_col, y_by_row]: Affine) -> Affine {
    let (x, y) = (x - (x_by_col + x_by_row) / 2.0, y - (y_by_col + y_by_row) / 2.0);
    [x, x_by_col, x_by_row, y, y_by_col, y_by_row]
}

/// Whether these numbers put a north-up raster where `frame` is, to a hundredth of a cell.
pub fn agrees([x, x_by_col, x_by_row, y, y_by_col, y_by_row]: Affine, frame: &MapFrame) -> bool {
    let (cols, rows) = (f64::from(frame.cols), f64::from(frame.rows));
    let across = [x - frame.left, (x_by_col - frame.cell_width) * cols, x_by_row * rows];
    let down = [y - frame.top, (y_by_row + frame.cell_height) * rows, y_by_col * cols];
    across.iter().all(|shift| shift.abs() < frame.cell_width / 100.0)
        && down.iter().all(|shift| shift.abs() < frame.cell_height / 100.0)
}

/// Says so if a world file does not put a raster at the `frame` that it has in its own right.
pub fn overruled_world_file(sides: &SideFiles, frame: &MapFrame) -> Option<String> {
    let name = WORLD_FILES.into_iter().find_map(|ending| sides.name(ending))?;
    let is_same = from_world_file(sides).is_ok_and(|own| own.is_some_and(|own| agrees(own, frame)));
    (!is_same).then(|| format!("its world file, {name}, does not agree with it, and is not used."))
}

fn from_world_file(sides: &SideFiles) -> Result<Option<Affine>> {
    let Some(text) = WORLD_FILES.into_iter().find_map(|own| sides.text(own)) else {
        return Ok(None);
    };
    let words = text.split_whitespace().take(6);
    let numbers: Vec<f64> = words.map_while(|word| word.replace(',', ".").parse().ok()).collect();
    let [x_by_col, y_by_col, x_by_row, y_by_row, x, y] = numbers[..] else {
        return Err(bad_file("its world file does not hold six numbers"));
    };
    Ok(Some(from_centre([x, x_by_col, x_by_row, y, y_by_col, y_by_row])))
}
