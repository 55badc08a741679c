//! A session's history and patch Stores as text files.

use super::{Branch, Session};
use crate::loading::patch_store_names;
use formicary::data::{Bounds, Pattern};
use formicary::{Error, Lattice, Measure, Owner, Result, StoreName, Topology, Value};
use formicary_formats::{CsvWriter, LifeRule, write_rle};

impl Session {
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
    /// A measure that is named like another column gets `measure.` before its name.
    pub fn csv(&self) -> Result<String> {
        let declaration = self.declaration();
        if !declaration.table.is_empty() {
            return self.table_csv();
        }
        let mut csv = CsvWriter::new();
        let scenario = self.b.as_ref().map(|_| "scenario");
        let leading: Vec<String> = scenario.into_iter().chain(["tick"]).map(String::from).collect();
        let headings = declaration.measures.iter().map(|Measure { name, .. }| {
            if leading.contains(name) { format!("measure.{name}") } else { name.clone() }
        });
        csv.header(leading.iter().cloned().chain(headings));
        for &(branch, name) in self.branches() {
            for (tick, cells) in self.rows(branch, |seen| &seen.records)? {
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
            for (_, cells) in self.rows(branch, |seen| &seen.table)? {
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
    pub(super) fn patch_values(
        &mut self,
        branch: Branch,
        store: Option<&str>,
        usual: Option<String>,
    ) -> Result<(String, Vec<f64>)> {
        let world = self.world(branch)?;
        let stores = world.stores();
        let known = patch_store_names(&stores);
        let name =
            store.or(usual.as_deref()).or(known.first().copied()).unwrap_or_default().to_owned();
        let values = world.store_values(&StoreName { owner: Owner::Patches, name: name.clone() });
        let values = values.ok_or_else(|| Error::unknown("patch Store", &name, known))?;
        Ok((name, values))
    }

    /// A patch Store as an RLE pattern of the whole world, in which a cell from one half up lives.
    pub fn rle(&mut self, branch: Branch, store: Option<&str>) -> Result<String> {
        let usual = self.declaration().pattern_store.clone();
        let (_, values) = self.patch_values(branch, store, usual)?;
        let world = self.world(branch)?;
        let (lattice, params) = (world.lattice(), world.params());
        let (cols, rows, wrap) = (lattice.cols, lattice.rows, lattice.wrap_x && lattice.wrap_y);
        let rule = params.get("rule").map(|rule| rule.text().parse::<LifeRule>());
        self.warnings.extend(lost_in_rle(lattice));
        Ok(write_rle(&Pattern {
            cols,
            rows,
            cells: values.iter().map(|&value| u8::from(value >= 0.5)).collect(),
            rule: rule.and_then(Result::ok).map(|rule| rule.to_string()),
            bounds: Some(Bounds { cols, rows, wrap }),
        }))
    }
}

/// Warns of what an RLE file cannot say about a world.
fn lost_in_rle(lattice: Lattice) -> impl Iterator<Item = String> {
    let wrapping = (lattice.wrap_x != lattice.wrap_y).then_some(
        "This world wraps one way only, which RLE cannot say, so the pattern's world does not wrap.",
    );
    let shape = (lattice.topology == Topology::Hex)
        .then_some("This world's cells are hexagons, but the pattern's are squares.");
    wrapping.into_iter().chain(shape).map(str::to_owned)
}
