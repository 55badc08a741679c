//! A world's state in one canonical form, which is both its snapshot and what its digest hashes.
//!
//! Colours and kinds are numbered by first appearance, so that two worlds in the same state give
//! the same bytes however they got there.

use super::World;
use crate::color::ColorTable;
use crate::lifecycle::SavedTurtles;
use crate::limits::{MAX_TURTLES, MAX_WHOLE};
use crate::patches::{Change, SavedVisits};
use crate::snapshot::Fingerprint;
use crate::space::Space;
use crate::store::{Column, SavedColumn, SavedTable};
use crate::turtles::{ANYWHERE, HOLDER, Links, NEWBIE, Population, ZOMBIE};
use crate::{Color, Error, Kind, Lattice, Packed, Result, SHAPES, Values, Way};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// These flags are saved apart, and are left out of the digest, which is older than they are.
const BIRTHPLACE: u8 = HOLDER | ANYWHERE;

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
    roster: SavedPopulation,
    built_in: [SavedColumn<f64>; 5],
    turtle_color: SavedColors,
    shape: (SavedColumn<u8>, Vec<String>),
    turtles: SavedTable,
    links: SavedLinks,
    /// Which queued turtles hold their patches, or may be born on others.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    birthplaces: Packed<u8>,
}

/// The turtles' ids, states and kinds.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct SavedPopulation {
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
        let SavedPopulation { next_id, inserted, ids, flags, kinds, kind_names } = &self.roster;
        let rows = ids.len();
        let whole = rows <= MAX_TURTLES as usize
            && *inserted as usize <= rows
            && (flags.len(), kinds.len()) == (rows, rows)
            && *next_id <= MAX_WHOLE
            && ids.iter().all(|id| id.fract() == 0.0 && (0.0..*next_id as f64).contains(id))
            && ids.is_sorted_by(|one, next| one < next)
            && kinds.iter().all(|&kind| usize::from(kind) < kind_names.len());
        require(whole, "its turtles' ids, states and kinds do not match")?;
        Ok(SavedTurtles { ids, kinds, kind_names })
    }

    pub fn of(world: &World) -> Self {
        let (turtles, cells, rows) = (&world.turtles, world.space.cells(), world.turtles.len);
        let queued = &turtles.flags[turtles.inserted as usize..rows as usize];
        Self {
            tick: world.tick,
            seed: world.seed,
            stopped: world.stopped,
            lattice: world.space.lattice,
            params: world.params(),
            main: world.main.save(1, false),
            patches: world.patches.save(cells, false),
            patch_color: SavedColors::of(world.patch_color.save(cells, false), &world.colors),
            visits: world.visits.save(),
            field_operations: world.field_queue.save(&world.patches),
            roster: SavedPopulation::of(turtles),
            built_in: turtles.built_in_numbers().map(|column| column.save(rows, true)),
            turtle_color: SavedColors::of(turtles.color.save(rows, true), &world.colors),
            shape: (turtles.shape.save(rows, true), turtles.own_shapes.clone()),
            turtles: turtles.table.save(rows, true),
            links: SavedLinks::of(&world.links),
            birthplaces: queued
                .iter()
                .filter(|_| world.is_exclusive())
                .map(|own| own & BIRTHPLACE)
                .collect(),
        }
    }

    /// Overwrites a freshly started world. After an error the world is unusable.
    pub fn restore_into(mut self, world: &mut World) -> Result {
        let cells = world.space.cells();
        if self.lattice != world.space.lattice {
            let Lattice { cols, rows, .. } = self.lattice;
            return Err(Error::damaged(format!("its {cols} × {rows} world is not this model's")));
        }
        require(self.tick.max(self.seed) <= MAX_WHOLE, "its tick or seed is too large")?;
        (world.tick, world.seed, world.stopped) = (self.tick, self.seed, self.stopped);
        for (name, value) in &self.params {
            // A parameter that the model no longer has is ignored.
            if world.project.declaration.input(name).is_ok() {
                world.set_param(name, value)?;
            }
        }
        world.drop_pending();
        world.main.load(&self.main, 1, false)?;
        world.patches.load(&self.patches, cells, false)?;
        self.patch_color.recode_for(&mut world.colors)?;
        world.patch_color.load(&self.patch_color.codes, cells, false)?;
        world.visits.load(&self.visits, cells)?;
        world.field_queue.load(&self.field_operations, &world.patches)?;

        let rows = self.turtles()?.ids.len() as u32;
        world.remove_all_turtles();
        world.reserve_turtles(rows)?;
        self.roster.restore_into(&mut world.turtles)?;
        self.turtle_color.recode_for(&mut world.colors)?;
        self.restore_columns(&mut world.turtles, &world.space)?;
        self.links.restore_into(&mut world.links, &world.turtles)?;
        let queued = &mut world.turtles.flags[self.roster.inserted as usize..rows as usize];
        queued
            .iter_mut()
            .zip(self.birthplaces.iter())
            .for_each(|(own, saved)| *own |= saved & BIRTHPLACE);
        world.recount_held();
        world.layout_changed();
        Ok(())
    }

    fn restore_columns(&mut self, turtles: &mut Population, space: &Space) -> Result {
        let rows = turtles.len;
        for (column, saved) in turtles.built_in_numbers_mut().into_iter().zip(&self.built_in) {
            column.load(saved, rows, true)?;
        }
        turtles.color.load(&self.turtle_color.codes, rows, true)?;
        turtles.shape.load(&self.shape.0, rows, true)?;
        turtles.own_shapes = std::mem::take(&mut self.shape.1);
        turtles.table.load(&self.turtles, rows, true)?;
        let all_on = |column: &Column<f64>, axis: crate::space::Axis| {
            (0..rows).all(|row| axis.contains(column.get(row)) && axis.contains(column.next(row)))
        };
        require(SHAPES.len() + turtles.own_shapes.len() <= u8::MAX.into(), "too many shapes")?;
        let inside = all_on(&turtles.x, space.x) && all_on(&turtles.y, space.y);
        require(inside, "a turtle is outside the world")
    }
}

impl SavedPopulation {
    fn of(turtles: &Population) -> Self {
        let rows = ..turtles.len as usize;
        let mut kind_names = Vec::new();
        let mut renumbered = [None; 256];
        let kinds = turtles.kinds[rows].iter().map(|&kind| {
            *renumbered[usize::from(kind)].get_or_insert_with(|| {
                kind_names.push(turtles.kind_name(Kind(kind)).to_owned());
                kind_names.len() as u8 - 1
            })
        });
        Self {
            next_id: turtles.next_id,
            inserted: turtles.inserted,
            ids: turtles.ids[rows].iter().map(|&id| id as f64).collect(),
            flags: turtles.flags[rows].iter().map(|flags| flags & !BIRTHPLACE).collect(),
            kinds: kinds.collect(),
            kind_names,
        }
    }

    /// It must have been checked, and the population must have room.
    fn restore_into(&self, turtles: &mut Population) -> Result {
        let own_kinds = self.kind_names.iter().map(|name| turtles.declare_kind(name));
        let own_kinds = own_kinds.collect::<Result<Vec<_>>>()?;
        (turtles.len, turtles.inserted) = (self.ids.len() as u32, self.inserted);
        (turtles.next_id, turtles.possible_flags) = (self.next_id, ZOMBIE | NEWBIE);
        for row in 0..self.ids.len() {
            turtles.ids[row] = self.ids[row] as u64;
            turtles.flags[row] = self.flags[row] & (ZOMBIE | NEWBIE);
            turtles.kinds[row] = own_kinds[usize::from(self.kinds[row])].0;
        }
        Ok(())
    }
}

impl SavedColors {
    fn of(mut codes: SavedColumn<u32>, colors: &ColorTable) -> Self {
        let (mut texts, mut renumbered) = (Vec::new(), BTreeMap::new());
        for code in codes.values().filter(|code| Color(**code).css_place().is_some()) {
            *code = *renumbered.entry(*code).or_insert_with(|| {
                texts.extend(colors.value_of(Color(*code)).map(|text| text.to_string()));
                Color::css(texts.len() - 1).code()
            });
        }
        Self { codes, texts }
    }

    /// Changes the saved codes of CSS colours to those that a world has for them.
    fn recode_for(&mut self, table: &mut ColorTable) -> Result {
        let colors = self.texts.iter().map(|text| table.intern(text));
        let colors = colors.collect::<Result<Vec<_>>>()?;
        for code in self.codes.values() {
            if let Some(place) = Color(*code).css_place() {
                *code = colors.get(place).ok_or(Error::damaged("a colour is missing"))?.code();
            }
        }
        Ok(())
    }
}

impl SavedLinks {
    fn of(links: &Links) -> Self {
        let links: Vec<_> = links.all().collect();
        Self {
            from: links.iter().map(|link| link.own.0).collect(),
            to: links.iter().map(|link| link.other.0).collect(),
            weight: links.iter().map(|link| link.weight).collect(),
            directed: links.iter().map(|link| u8::from(link.way == Way::Out)).collect(),
        }
    }

    fn restore_into(&self, links: &mut Links, turtles: &Population) -> Result {
        let Self { from, to, weight, directed } = self;
        let whole = [to.len(), weight.len(), directed.len()] == [from.len(); 3]
            && from.iter().chain(to.iter()).all(|&row| row < turtles.len);
        require(whole, "a link is incomplete, or leads to a turtle that does not exist")?;
        (0..from.len()).try_for_each(|link| {
            links.link(from[link], to[link], weight[link], directed[link] != 0)
        })
    }
}
