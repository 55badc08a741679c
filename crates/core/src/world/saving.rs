//! A world's state in one canonical form, which is both its snapshot and what its digest hashes.
//!
//! Colours and kinds are numbered by first appearance, so that two worlds in the same state give
//! the same bytes however they got there.

use super::fields::Change;
use super::population::{NEWBIE, ZOMBIE};
use super::visits::SavedVisits;
use super::{Kind, SHAPES, Way, World};
use crate::lifecycle::SavedTurtles;
use crate::limits::{MAX_TURTLES, MAX_WHOLE};
use crate::snapshot::Fingerprint;
use crate::store::{Column, Found, SavedColumn, SavedTable};
use crate::{Color, Error, Lattice, Packed, Result, Store, TurtleRow, Values};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SavedWorld {
    tick: u64,
    seed: u64,
    stopped: bool,
    lattice: Lattice,
    params: Values,
    main: SavedTable,
    patches: SavedTable,
    patch_color: SavedColors,
    visits: SavedVisits,
    field_operations: Vec<(String, Change)>,
    roster: Roster,
    built_in: [SavedColumn<f64>; 5],
    turtle_color: SavedColors,
    shape: (SavedColumn<u8>, Vec<String>),
    turtles: SavedTable,
    links: SavedLinks,
}

/// Who the turtles are.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Roster {
    next_id: u64,
    inserted: u32,
    ids: Packed<f64>,
    flags: Packed<u8>,
    kinds: Packed<u8>,
    kind_names: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedColors {
    codes: SavedColumn<u32>,
    texts: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedLinks {
    from: Packed<u32>,
    to: Packed<u32>,
    weight: Packed<f64>,
    directed: Packed<u8>,
}

fn require(holds: bool, otherwise: &str) -> Result {
    if holds { Ok(()) } else { Err(Error::damaged(otherwise)) }
}

impl SavedWorld {
    pub fn fingerprint(&self) -> Fingerprint {
        let mut print = Fingerprint::default();
        print.add("clock", &(self.tick, self.seed, self.stopped, self.lattice));
        print.add("parameters", &self.params);
        print.add("population", &self.roster);
        for (owner, table) in
            [("main", &self.main), ("patch", &self.patches), ("turtle", &self.turtles)]
        {
            table.numbers.iter().for_each(|(name, own)| print.add(&format!("{owner}.{name}"), own));
            table.flags.iter().for_each(|(name, own)| print.add(&format!("{owner}.{name}"), own));
        }
        print.add("patch.color", &self.patch_color);
        for (name, column) in ["x", "y", "theta", "speed", "size"].iter().zip(&self.built_in) {
            print.add(&format!("turtle.{name}"), column);
        }
        print.add("turtle.color", &self.turtle_color);
        print.add("turtle.shape", &self.shape);
        print.add("links", &self.links);
        print.add("visits", &(&self.visits, &self.field_operations));
        print
    }

    /// Each turtle's id and the name of its kind, queued births included.
    pub fn turtles(&self) -> Result<SavedTurtles<'_>> {
        let Roster { next_id, inserted, ids, flags, kinds, kind_names } = &self.roster;
        let rows = ids.len();
        let whole = rows <= MAX_TURTLES as usize
            && *inserted as usize <= rows
            && (flags.len(), kinds.len()) == (rows, rows)
            && *next_id <= MAX_WHOLE
            && ids.iter().all(|id| id.fract() == 0.0 && (0.0..*next_id as f64).contains(id))
            && ids.is_sorted_by(|one, next| one < next)
            && kinds.iter().all(|&kind| usize::from(kind) < kind_names.len());
        require(whole, "its list of turtles does not add up")?;
        Ok(SavedTurtles { ids, kinds, kind_names })
    }
}

impl World {
    pub(crate) fn save(&self) -> SavedWorld {
        let (turtles, cells, rows) = (&self.turtles, self.space.cells(), self.turtles.len);
        let operations = self.field_operations.iter();
        let links: Vec<_> = self.links().collect();
        SavedWorld {
            tick: self.tick,
            seed: self.seed,
            stopped: self.stopped,
            lattice: self.space.lattice,
            params: self.params(),
            main: self.main.save(1, false),
            patches: self.patches.save(cells, false),
            patch_color: self.save_colors(self.patch_color.save(cells, false)),
            visits: self.visits.save(),
            field_operations: operations
                .map(|operation| (self.column(operation.store).name.clone(), operation.change))
                .collect(),
            roster: self.save_roster(),
            built_in: turtles.built_in_numbers().map(|column| column.save(rows, true)),
            turtle_color: self.save_colors(turtles.color.save(rows, true)),
            shape: (turtles.shape.save(rows, true), turtles.own_shapes.clone()),
            turtles: turtles.table.save(rows, true),
            links: SavedLinks {
                from: links.iter().map(|link| link.own.0).collect(),
                to: links.iter().map(|link| link.other.0).collect(),
                weight: links.iter().map(|link| link.weight).collect(),
                directed: links.iter().map(|link| u8::from(link.way == Way::Out)).collect(),
            },
        }
    }

    fn save_roster(&self) -> Roster {
        let (turtles, rows) = (&self.turtles, ..self.turtles.len as usize);
        let mut kind_names = Vec::new();
        let mut renumbered = [None; 256];
        let kinds = turtles.kinds[rows].iter().map(|&kind| {
            *renumbered[usize::from(kind)].get_or_insert_with(|| {
                kind_names.push(self.kind_name(Kind(kind)).to_owned());
                kind_names.len() as u8 - 1
            })
        });
        Roster {
            next_id: turtles.next_id,
            inserted: turtles.inserted,
            ids: turtles.ids[rows].iter().map(|&id| id as f64).collect(),
            flags: Packed(turtles.flags[rows].to_vec()),
            kinds: kinds.collect(),
            kind_names,
        }
    }

    fn save_colors(&self, mut codes: SavedColumn<u32>) -> SavedColors {
        let (mut texts, mut renumbered) = (Vec::new(), BTreeMap::new());
        for code in codes.values().filter(|code| Color(**code).css_place().is_some()) {
            *code = *renumbered.entry(*code).or_insert_with(|| {
                texts.extend(self.color_value(Color(*code)).map(|text| text.to_string()));
                Color::css(texts.len() - 1).code()
            });
        }
        SavedColors { codes, texts }
    }

    /// Overwrites a freshly started world. After an error the world is unusable.
    pub(crate) fn load(&mut self, mut saved: SavedWorld) -> Result {
        let cells = self.space.cells();
        if saved.lattice != self.space.lattice {
            let Lattice { cols, rows, .. } = saved.lattice;
            return Err(Error::damaged(format!("its {cols} × {rows} world is not this model's")));
        }
        require(saved.tick.max(saved.seed) <= MAX_WHOLE, "its tick or seed is too large")?;
        (self.tick, self.seed, self.stopped) = (saved.tick, saved.seed, saved.stopped);
        for (name, value) in &saved.params {
            // A parameter that the model has since lost is left behind.
            if self.project.declaration.input(name).is_ok() {
                self.set_param(name, value)?;
            }
        }
        self.drop_pending();
        self.main.load(&saved.main, 1, false)?;
        self.patches.load(&saved.patches, cells, false)?;
        self.adopt_colors(&mut saved.patch_color)?;
        self.patch_color.load(&saved.patch_color.codes, cells, false)?;
        self.visits.load(&saved.visits, cells)?;
        for (name, change) in &saved.field_operations {
            if let Some(Found::Number(index)) = self.patches.find(name) {
                self.queue_change(Store::at(index as u32), *change)?;
            }
        }
        self.load_roster(&saved)?;
        self.load_turtle_columns(&mut saved)?;
        self.load_saved_links(&saved.links)?;
        self.layout_changed();
        Ok(())
    }

    fn adopt_colors(&mut self, saved: &mut SavedColors) -> Result {
        let colors = saved.texts.iter().map(|text| self.colors.intern(text));
        let colors = colors.collect::<Result<Vec<_>>>()?;
        for code in saved.codes.values() {
            if let Some(place) = Color(*code).css_place() {
                *code = colors.get(place).ok_or(Error::damaged("a colour is missing"))?.code();
            }
        }
        Ok(())
    }

    fn load_roster(&mut self, saved: &SavedWorld) -> Result {
        let SavedTurtles { ids, kinds, kind_names } = saved.turtles()?;
        let own_kinds = kind_names.iter().map(|name| self.try_kind(name));
        let own_kinds = own_kinds.collect::<Result<Vec<_>>>()?;
        self.remove_all_turtles();
        self.reserve_turtles(ids.len() as u32)?;
        let turtles = &mut self.turtles;
        (turtles.len, turtles.inserted) = (ids.len() as u32, saved.roster.inserted);
        (turtles.next_id, turtles.possible_flags) = (saved.roster.next_id, ZOMBIE | NEWBIE);
        for row in 0..ids.len() {
            turtles.ids[row] = ids[row] as u64;
            turtles.flags[row] = saved.roster.flags[row] & (ZOMBIE | NEWBIE);
            turtles.kinds[row] = own_kinds[usize::from(kinds[row])].0;
        }
        Ok(())
    }

    fn load_turtle_columns(&mut self, saved: &mut SavedWorld) -> Result {
        self.adopt_colors(&mut saved.turtle_color)?;
        let (turtles, rows) = (&mut self.turtles, saved.roster.ids.len() as u32);
        for (column, saved) in turtles.built_in_numbers_mut().into_iter().zip(&saved.built_in) {
            column.load(saved, rows, true)?;
        }
        turtles.color.load(&saved.turtle_color.codes, rows, true)?;
        turtles.shape.load(&saved.shape.0, rows, true)?;
        turtles.own_shapes = std::mem::take(&mut saved.shape.1);
        turtles.table.load(&saved.turtles, rows, true)?;
        let all_on = |column: &Column<f64>, axis: crate::space::Axis| {
            (0..rows).all(|row| axis.contains(column.get(row)) && axis.contains(column.next(row)))
        };
        require(SHAPES.len() + turtles.own_shapes.len() <= u8::MAX.into(), "too many shapes")?;
        let inside = all_on(&turtles.x, self.space.x) && all_on(&turtles.y, self.space.y);
        require(inside, "a turtle is outside the world")
    }

    fn load_saved_links(
        &mut self,
        SavedLinks { from, to, weight, directed }: &SavedLinks,
    ) -> Result {
        let whole = [to.len(), weight.len(), directed.len()] == [from.len(); 3]
            && from.iter().chain(to.iter()).all(|&row| row < self.turtles.len);
        require(whole, "its links do not add up")?;
        (0..from.len()).try_for_each(|link| {
            self.link(TurtleRow(from[link]), TurtleRow(to[link]), weight[link], directed[link] != 0)
        })
    }
}
