//! The way to `formicary-maps`, which can be a WebAssembly module of its own as the
//! [other readers](crate::heavy) can.

pub use formicary_maps::placing::{Answer, Choices, Job, Request};

use crate::format::extension_of;
use crate::heavy;
use formicary::limits::MAX_FILE_BYTES;
use formicary::snapshot::{decode, encode};
use formicary::{Error, Result};
use formicary_maps::outlet::{Outlet, Values};

/// What GIS programs add to the name of a file, or to its stem. Those after `.msk` hold indexes,
/// previews and descriptions, which a run has no use for.
const SIDE_ENDINGS: &str = ".dbf .shx .prj .cpg .aux.xml .aux .tfw .tifw .wld .msk \
    .ovr .qix .qmd .qpj .sbn .sbx .xml .vat.dbf .vat.cpg";

/// The job of reading a file of this name, if it is in a format of maps.
pub fn job_for(name: &str) -> Option<Job> {
    match extension_of(name).to_ascii_lowercase().as_str() {
        ".tif" | ".tiff" => Some(Job::GeoTiff),
        ".geojson" | ".json" => Some(Job::GeoJson),
        ".shp" => Some(Job::Shapefile),
        ".zip" => Some(Job::Zip),
        _ => None,
    }
}

/// Whether a file of this name only ever goes with another.
pub fn is_side_file(name: &str) -> bool {
    SIDE_ENDINGS.split(' ').any(|ending| ending.eq_ignore_ascii_case(extension_of(name)))
}

/// Whether `side` goes with `main`, as `lakes.dbf` does with `lakes.shp`.
pub fn is_side_of(side: &str, main: &str) -> bool {
    let (side, main) = (side.to_ascii_lowercase(), main.to_ascii_lowercase());
    let (stem, extension) = main.split_at(main.len() - extension_of(&main).len());
    let ending = side.strip_prefix(&main).filter(|own| own.starts_with('.'));
    let ending = ending.or(side.strip_prefix(stem));
    matches!(extension, ".shp" | ".tif" | ".tiff" | ".asc")
        && SIDE_ENDINGS.split(' ').any(|own| Some(own) == ending)
}

/// Does a job for the file called `name`, which then starts each warning and any error.
pub fn ask(name: &str, request: &Request, bytes: &[u8]) -> Result<Answer> {
    let longest = request.sides.iter().map(|(_, own)| own.len()).fold(bytes.len(), usize::max);
    let answer = if longest > MAX_FILE_BYTES && job_for(name) == Some(request.job) {
        Err(crate::too_large())
    } else if cfg!(feature = "heavy-elsewhere") {
        ask_elsewhere(name, request, bytes)
    } else {
        request.carry_out(bytes)
    };
    let mut answer =
        answer.map_err(|error| Error { message: format!("{name}: {}", error.message), ..error })?;
    answer.warnings.iter_mut().for_each(|warning| *warning = format!("{name}: {warning}"));
    Ok(answer)
}

fn ask_elsewhere(name: &str, request: &Request, bytes: &[u8]) -> Result<Answer> {
    let mut values = Values::default();
    let answer = heavy::ask_elsewhere("maps", name, bytes, &encode(request), &mut values)?;
    Ok(decode::<Result<Answer>>(&answer)??.with(values))
}

/// Does a job for another module. The `request` and the `Result<Answer>` are encoded, and a grid's
/// values go to the `outlet`.
pub fn answer(bytes: &[u8], request: &[u8], outlet: Outlet) -> Vec<u8> {
    encode(&decode(request).and_then(|request: Request| request.pour_out(bytes, outlet)))
}
