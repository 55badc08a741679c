//! What side files say of an ASCII grid, which is read by its header and its `.prj` file alone.

use crate::SideFiles;
use crate::geotiff::metadata::Metadata;
use crate::geotiff::position::{agrees, overruled_world_file};
use formicary::Result;
use formicary::data::{Grid, MapFrame};

const ADVICE: &str = "To apply that, save the grid as a GeoTIFF in a GIS.";

/// A warning for each side file that could have changed the grid.
pub fn warnings(grid: &Grid, sides: &SideFiles) -> Vec<String> {
    let mut warnings = Vec::from_iter(overruled_world_file(sides, &MapFrame::of(grid)));
    if let Some(name) = sides.name(".aux.xml") {
        match unused_facts(grid, sides).map(|facts| facts.join(" and ")) {
            Ok(facts) if facts.is_empty() => {}
            Ok(facts) => warnings
                .push(format!("its side file {name} is not used, but gives {facts}. {ADVICE}")),
            Err(_) => warnings.push(format!("its side file {name} cannot be read.")),
        }
    }
    for name in [".aux", ".msk"].into_iter().filter_map(|ending| sides.name(ending)) {
        warnings
            .push(format!("its side file {name} is read only with a GeoTIFF, and is not used."));
    }
    warnings
}

/// Most `.aux.xml` files hold only statistics, or repeat the header.
fn unused_facts(grid: &Grid, sides: &SideFiles) -> Result<Vec<&'static str>> {
    let metadata = Metadata::beside(sides)?;
    let is_moved = metadata.affine()?.is_some_and(|own| !agrees(own, &MapFrame::of(grid)));
    let is_warped = ["gcplist", "sourcegcps", "coeffx"].iter().any(|name| metadata.has(name));
    let has_crs = metadata.has("srs") || metadata.has("wkt");
    let is_in_grid = |mark: f64| grid.values.iter().any(|value| *value as f32 == mark as f32);
    let facts = [
        ("another position", is_moved || is_warped),
        ("a coordinate system", has_crs && sides.get(".prj").is_none()),
        ("another no-data value", metadata.no_data(0)?.is_some_and(is_in_grid)),
        ("a scale or an offset", metadata.scaling(0)?.is_some_and(|own| own != (1.0, 0.0))),
    ];
    Ok(facts.into_iter().filter_map(|(fact, is_given)| is_given.then_some(fact)).collect())
}
