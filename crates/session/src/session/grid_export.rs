//! A patch Store as a grid that lies where the loaded one did.

use super::{Branch, Session};
use crate::loading;
use formicary::data::{Dataset, Grid, Map, MapFrame};
use formicary::{Error, Lattice, Packed, Result};
use formicary_formats::maps::{self, Choices, Job, Request};
use formicary_formats::write_ascii_grid;
use std::rc::Rc;

/// A patch Store, and the run's files.
struct Export {
    grid: Grid,
    files: Vec<Rc<Dataset>>,
    /// The raster that fills the Store.
    own: Option<Rc<Dataset>>,
}

impl Export {
    /// The grid of a file, if it lies cell upon cell on the world.
    fn grid_of<'a>(&self, file: &'a Dataset) -> Option<&'a Grid> {
        file.grid().filter(|own| (own.cols, own.rows) == (self.grid.cols, self.grid.rows))
    }

    fn take_gaps_from(&mut self, file: &Dataset) {
        let Some(given) = self.grid_of(file).filter(|_| file.is_raster()) else { return };
        let cells = self.grid.values.iter_mut().zip(given.values.iter());
        cells.filter(|(_, given)| given.is_nan()).for_each(|(value, _)| *value = f64::NAN);
    }

    /// The run's map. A world of another size than its grid, such as the colony's, spans it.
    fn map(&self) -> Option<Map> {
        let (Map { frame, crs }, Grid { cols, rows, .. }) = (Map::under(&self.files)?, &self.grid);
        let cell_width = frame.cell_width * (f64::from(frame.cols) / f64::from(*cols));
        let cell_height = frame.cell_height * (f64::from(frame.rows) / f64::from(*rows));
        Some(Map {
            frame: MapFrame { cols: *cols, rows: *rows, cell_width, cell_height, ..frame },
            crs,
        })
    }
}

const UNPLACED: &str = "This world's cells are not squares on the map, so the ASCII grid does not \
    say where it lies. Export a GeoTIFF (.tif) to keep that.";

impl Session {
    fn export_of(&mut self, branch: Branch, store: Option<&str>) -> Result<Export> {
        let usual = self.declaration().grid_store.clone();
        let (name, values) = self.patch_values(branch, store, usual)?;
        let Lattice { cols, rows, .. } = self.world(branch)?.lattice();
        let files = Dataset::beside_own(self.blueprint.own_files(), &self.setup.data);
        let stores = self.a.stores();
        let stores = loading::patch_store_names(&stores);
        let fills = |file: &&Rc<Dataset>| {
            let target = file.target(self.declaration(), &stores);
            file.fills_store() && target.is_ok_and(|target| target.eq_ignore_ascii_case(&name))
        };
        let own = files.iter().rfind(fills).filter(|file| file.is_raster()).cloned();
        let grid = Grid { cols, rows, values: Packed(values), placement: None };
        let mut export = Export { grid, files, own: own.clone() };
        if let Some(own) = own {
            export.take_gaps_from(&own);
        }
        Ok(export)
    }

    /// A patch Store as an ESRI ASCII grid. It lies where a loaded grid lay, and one loaded into
    /// this Store gives it its missing cells.
    pub fn ascii_grid(&mut self, branch: Branch, store: Option<&str>) -> Result<String> {
        let mut export = self.export_of(branch, store)?;
        let mut grids =
            export.own.iter().chain(&export.files).filter_map(|file| export.grid_of(file));
        export.grid.placement = grids.find_map(|grid| grid.placement);
        let is_oblong =
            Map::under(&export.files).is_some_and(|map| map.frame.placement().is_none());
        if is_oblong {
            return Err(Error::bad_value(
                "the map's cells are not squares, as an ASCII grid needs; export a GeoTIFF (.tif)",
            ));
        }
        if let Some(map) = export.map().filter(|map| map.crs.is_some()) {
            export.grid.placement = export.grid.placement.or(map.frame.placement());
            self.warnings.extend(export.grid.placement.is_none().then(|| UNPLACED.to_owned()));
        }
        Ok(write_ascii_grid(&export.grid))
    }

    /// A patch Store as a GeoTIFF with the map's position and coordinate system. It has the missing
    /// cells of the grid that was loaded into this Store, or else those of every loaded grid.
    pub fn geotiff(&mut self, branch: Branch, store: Option<&str>) -> Result<Vec<u8>> {
        let mut export = self.export_of(branch, store)?;
        if export.own.is_none() {
            export.files.clone().iter().for_each(|file| export.take_gaps_from(file));
        }
        let mut sources = export.own.iter().chain(&export.files).filter_map(|file| file.mapped());
        let job = Job::Write(sources.find_map(|source| source.no_data));
        let map = export.map().or(Some(Map { frame: MapFrame::of(&export.grid), crs: None }));
        let request = Request { job, map, choices: Choices::default(), sides: Vec::new() };
        let answer = maps::ask("the GeoTIFF", &request, bytemuck::cast_slice(&export.grid.values))?;
        Ok(answer.file.into_vec())
    }
}
