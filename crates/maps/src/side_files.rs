//! The files that GIS programs write beside a shapefile or a raster.

use crate::{Crs, bad_file};
use formicary::Result;

/// Side files by name. Only the endings of the names matter, in any letter case.
#[derive(Clone, Debug, Default)]
pub struct SideFiles<'a>(pub Vec<(&'a str, &'a [u8])>);

impl<'a> SideFiles<'a> {
    /// The last one whose name has this lower-case ending, such as `.prj`.
    pub fn get(&self, ending: &str) -> Option<&'a [u8]> {
        self.find(ending).map(|(_, bytes)| bytes)
    }

    pub(crate) fn name(&self, ending: &str) -> Option<&'a str> {
        self.find(ending).map(|(name, _)| name)
    }

    fn find(&self, ending: &str) -> Option<(&'a str, &'a [u8])> {
        self.0.iter().copied().rfind(|(name, _)| name.to_ascii_lowercase().ends_with(ending))
    }

    pub(crate) fn text(&self, ending: &str) -> Option<String> {
        let text = String::from_utf8_lossy(self.get(ending)?);
        Some(text.trim_start_matches('\u{feff}').trim().to_owned()).filter(|text| !text.is_empty())
    }

    /// The coordinate system in the `.prj` file.
    pub fn crs(&self) -> Result<Option<Crs>> {
        let crs = self.text(".prj").map(|text| Crs::parse(&text)).transpose();
        crs.map_err(|error| bad_file(format!("its .prj file cannot be read: {error}")))
    }
}
