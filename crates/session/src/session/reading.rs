//! Looking at a session, which never changes it.

use super::{Branch, Session};
use crate::observations::{Observations, Observed, Series};
use formicary::data::{Bounds, Content, Grid, Pattern};
use formicary::{Error, ErrorCode, Owner, Packed, Result, Simulation, StoreName, Value};
use formicary_formats::{CsvWriter, write_ascii_grid, write_rle};

pub(super) fn no_b() -> Error {
    Error::new(ErrorCode::OutOfOrder, "there is no B yet; fork() creates it")
}

impl Session {
    /// One of the worlds, to look at. Changing it would set it apart from its log.
    pub fn world(&mut self, branch: Branch) -> Result<&mut dyn Simulation> {
        match branch {
            Branch::A => Ok(&mut *self.a),
            Branch::B => Ok(&mut *self.b.as_mut().ok_or_else(no_b)?.world),
        }
    }

    /// The current measures in declared order, with NaN for one that is undefined. After an
    /// intervention they may differ from this tick's closing observation.
    pub fn read(&mut self, branch: Branch) -> Result<Vec<f64>> {
        self.world(branch)?.measure()
    }

    /// One current measure.
    pub fn measure(&mut self, branch: Branch, name: &str) -> Result<f64> {
        let names = self.declaration().measures.iter().map(|measure| measure.name.as_str());
        let place = names.clone().position(|own| own == name);
        let place = place.ok_or_else(|| Error::unknown("measure", name, names))?;
        Ok(self.read(branch)?[place])
    }

    /// A hash of one world's whole state, without the log or the history.
    pub fn digest(&mut self, branch: Branch) -> Result<String> {
        Ok(self.world(branch)?.fingerprint()?.digest())
    }

    /// The model's advice to its author since the last call.
    pub fn take_warnings(&mut self) -> Vec<String> {
        let own = self.origin.as_ref().and_then(|origin| origin.take_warning());
        self.worlds().flat_map(|world| world.take_warnings()).chain(own).collect()
    }

    /// A branch's rows up to the current tick. Up to the fork, B's are A's.
    fn rows<'a, T: Clone + 'a>(
        &'a self,
        branch: Branch,
        series: fn(&Observations) -> &Series<T>,
    ) -> Result<Vec<(u64, &'a [T])>> {
        let shared_until = match branch {
            Branch::A => self.tick,
            Branch::B => self.fork_tick().ok_or_else(no_b)?,
        };
        let Some(memory) = &self.memory else { return Ok(Vec::new()) };
        let [of_a, of_b] = memory.observations.each_ref().map(series);
        // B has fewer rows and is thinned later, but a difference needs both at the same ticks.
        let own = of_b.rows(shared_until + 1, self.tick).filter(|(tick, _)| of_a.is_due(*tick));
        Ok(of_a.rows(0, shared_until).chain(own).collect())
    }

    fn as_columns(&self, rows: &[(u64, &[f64])], wanted: impl Fn(&str) -> bool) -> Observed {
        let measures = self.declaration().measures.iter().enumerate();
        let column = |place: usize| rows.iter().map(|(_, cells)| cells[place]).collect();
        Observed {
            ticks: rows.iter().map(|(tick, _)| *tick as f64).collect(),
            measures: measures
                .filter(|(_, measure)| wanted(&measure.name))
                .map(|(place, measure)| (measure.name.clone(), column(place)))
                .collect(),
        }
    }

    /// The recorded closing observations.
    pub fn history(&self, branch: Branch) -> Result<Observed> {
        Ok(self.as_columns(&self.rows(branch, |own| &own.records)?, |_| true))
    }

    /// The chart points of these measures.
    pub fn chart(&self, branch: Branch, measures: &[String]) -> Result<Observed> {
        let rows = self.rows(branch, |own| &own.chart)?;
        Ok(self.as_columns(&rows, |name| measures.iter().any(|own| own == name)))
    }

    /// The ticks between exported rows, if a long run has had to be thinned to fit its budget.
    pub fn thinned_to(&self) -> Option<u64> {
        let [of_a, _] = &self.memory.as_ref()?.observations;
        let declaration = self.declaration();
        let has_table = !declaration.table.is_empty();
        let every = if has_table { of_a.table.every() } else { of_a.records.every() };
        (every > declaration.record_every.into()).then_some(every)
    }

    fn branches(&self) -> &'static [(Branch, &'static str)] {
        let both = &[(Branch::A, "A"), (Branch::B, "B")];
        &both[..1 + usize::from(self.b.is_some())]
    }

    /// The history as CSV, or the model's own table if it has one. With B, it has both branches.
    pub fn csv(&self) -> Result<String> {
        let declaration = self.declaration();
        if !declaration.table.is_empty() {
            return self.table_csv();
        }
        let mut csv = CsvWriter::new();
        let scenario = self.b.as_ref().map(|_| "scenario");
        let names = declaration.measures.iter().map(|measure| measure.name.as_str());
        csv.header(scenario.into_iter().chain(["tick"]).chain(names));
        for &(branch, name) in self.branches() {
            for (tick, cells) in self.rows(branch, |own| &own.records)? {
                let numbers = std::iter::once(tick as f64).chain(cells.iter().copied());
                let scenario = scenario.map(|_| Value::from(name));
                csv.row(scenario.into_iter().chain(numbers.map(Value::from)).map(Some));
            }
        }
        Ok(csv.finish())
    }

    fn table_csv(&self) -> Result<String> {
        let (mut csv, columns) = (CsvWriter::new(), &self.declaration().table);
        csv.header(columns);
        for &(branch, name) in self.branches() {
            for (_, cells) in self.rows(branch, |own| &own.table)? {
                csv.row(columns.iter().zip(cells).map(|(column, cell)| match column.as_str() {
                    "run" => Some((self.setup.seed as f64).into()),
                    "scenario" => Some(name.into()),
                    _ => cell.clone(),
                }));
            }
        }
        Ok(csv.finish())
    }

    /// The patch Store of this name, or else `usual`, or else the first.
    fn patch_values(
        &mut self,
        branch: Branch,
        store: Option<&str>,
        usual: Option<String>,
    ) -> Result<(String, Vec<f64>)> {
        let world = self.world(branch)?;
        let mut stores = world.stores();
        stores.retain(|own| own.owner == Owner::Patches);
        let first = stores.first().map(|own| own.name.clone());
        let name = store.map(str::to_owned).or(usual).or(first).unwrap_or_default();
        let known = stores.iter().map(|own| own.name.as_str());
        let values = world.store_values(&StoreName { owner: Owner::Patches, name: name.clone() });
        let values = values.ok_or_else(|| Error::unknown("patch Store", &name, known))?;
        Ok((name, values))
    }

    /// A patch Store as an ESRI ASCII grid. It lies where a loaded grid lay, and one loaded into
    /// this Store gives it its missing cells.
    pub fn ascii_grid(&mut self, branch: Branch, store: Option<&str>) -> Result<String> {
        let usual = self.declaration().grid_store.clone();
        let (name, mut values) = self.patch_values(branch, store, usual.clone())?;
        let lattice = self.world(branch)?.lattice();
        let mut placement = None;
        for data in &self.setup.data {
            let Content::Grid(loaded) = &data.content else { continue };
            if (loaded.cols, loaded.rows) != (lattice.cols, lattice.rows) {
                continue;
            }
            placement = placement.or(loaded.placement);
            if data
                .store
                .as_ref()
                .or(usual.as_ref())
                .is_none_or(|own| own.eq_ignore_ascii_case(&name))
            {
                let missing =
                    values.iter_mut().zip(loaded.values.iter()).filter(|(_, own)| own.is_nan());
                missing.for_each(|(value, _)| *value = f64::NAN);
            }
        }
        let (cols, rows) = (lattice.cols, lattice.rows);
        Ok(write_ascii_grid(&Grid { cols, rows, values: Packed(values), placement }))
    }

    /// A patch Store as an RLE pattern of the whole world, in which a cell from one half up lives.
    pub fn rle(&mut self, branch: Branch, store: Option<&str>) -> Result<String> {
        let usual = self.declaration().pattern_store.clone();
        let (_, values) = self.patch_values(branch, store, usual)?;
        let world = self.world(branch)?;
        let (lattice, params) = (world.lattice(), world.params());
        let (cols, rows, wrap) = (lattice.cols, lattice.rows, lattice.wrap_x && lattice.wrap_y);
        let rule =
            params.get("rule").map(|rule| rule.text().parse::<formicary_formats::LifeRule>());
        Ok(write_rle(&Pattern {
            cols,
            rows,
            cells: values.iter().map(|&value| u8::from(value >= 0.5)).collect(),
            rule: rule.and_then(Result::ok).map(|rule| rule.to_string()),
            bounds: Some(Bounds { cols, rows, wrap }),
        }))
    }
}
