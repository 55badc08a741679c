//! Reads maps, converts between coordinate systems, and places data on the map under a world.
//!
//! ```
//! use formicary_maps::{Crs, Transform};
//!
//! let to_utm = Transform::new(&Crs::wgs84(), &Crs::parse("EPSG:32633")?)?;
//! let (easting, _) = to_utm.apply((15.0, 46.0));
//! assert!((easting - 500_000.0).abs() < 1e-6);
//! # Ok::<(), formicary::Error>(())
//! ```

mod burn;
mod coarsen;
mod crs;
mod extent;
mod features;
mod geojson;
mod geotiff;
pub mod outlet;
pub mod placing;
mod raster;
mod resample;
mod shapefile;
mod side_files;
mod unused_sides;

pub use crs::{Crs, Transform};
pub use extent::Extent;
pub use features::{Feature, Layer, Point, Shape};
pub use geojson::read_geojson;
pub use geotiff::{read_geotiff, write_geotiff};
pub use raster::{Raster, Resampling};
pub use shapefile::{read_shapefile, read_zipped_shapefile};
pub use side_files::SideFiles;

use formicary::{Error, ErrorCode};

fn bad_file(cause: impl Into<String>) -> Error {
    Error::new(ErrorCode::BadFile, cause)
}

/// A name from a file, cut short so that it cannot fill a message.
fn quoted(name: &str) -> String {
    const LONGEST: usize = 80;
    format!("\"{}\"", name.chars().take(LONGEST).collect::<String>())
}

/// A coordinate or a size for a message, with no more digits than tell places apart.
fn rounded(number: f64) -> f64 {
    format!("{number:.7e}").parse().unwrap_or(number)
}
