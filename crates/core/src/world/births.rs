//! Turtles' arrivals and departures.

use super::World;
use crate::project::{Agent, Collision, Specs, turtle_count};
use crate::turtles::{ANYWHERE, HOLDER, NEWBIE, UNBORN, ZOMBIE};
use crate::{Color, Error, Kind, PatchId, Result, Shape, TurtleRow, Value};
use std::ops::Range;

/// Where a new turtle's built-in values come from. Any still unset then take the defaults.
#[derive(Clone, Copy, Debug)]
pub enum Origin<'a> {
    /// The defaults alone.
    Defaults,
    /// The start with this number in the population being created. It fills only what is unset.
    Start {
        /// Which of the world's populations it is, counted from 0.
        population: u32,
        /// Its place in that population.
        place: u32,
    },
    /// This turtle's current values.
    Parent(TurtleRow),
    /// This patch's centre.
    Patch(PatchId),
    /// These values.
    Specs(&'a Specs),
}

/// How to make one initial population, again at each Reset.
#[derive(Clone, Debug)]
pub(crate) struct InitialPopulation {
    pub kind: Kind,
    /// Its own count; without one, it takes the project's count and starts.
    pub count: Option<Value>,
    /// The rows of a loaded table that it takes instead.
    pub loaded_rows: Option<Vec<u32>>,
}

impl World {
    pub(crate) fn configure_turtles(&mut self, overrides: &Agent) -> Result {
        let agent = overrides.over(&self.project.agent.clone().unwrap_or_default());
        let starts = agent.starts.iter().flatten();
        let numbers = starts.flat_map(|at| [at.x, at.y, at.theta, at.speed, at.size]);
        if !numbers.chain([agent.speed, agent.size]).flatten().all(f64::is_finite) {
            return Err(Error::bad_value("the agents' starts, speed and size must be finite"));
        }
        self.config.agent = agent;
        self.default_look = None;
        Ok(())
    }

    pub(crate) fn population_size(&self, population: usize) -> Result<u32> {
        let (initial, agent) = (&self.populations[population], &self.config.agent);
        match (&initial.loaded_rows, initial.count.as_ref().or(agent.count.as_ref())) {
            (Some(rows), _) => Ok(rows.len() as u32),
            (None, Some(count)) => turtle_count(count, &self.params()),
            (None, None) => Ok(agent.starts.as_ref().map_or(0, Vec::len) as u32),
        }
    }

    #[inline]
    pub(super) fn is_exclusive(&self) -> bool {
        self.config.agent.collision == Some(Collision::Exclusive)
    }

    /// Queues a turtle whose built-in values are all unset.
    #[inline(always)]
    pub fn allocate_turtle(&mut self, kind: Kind) -> Result<TurtleRow> {
        if self.turtles.len >= self.turtles.blank_until {
            self.blank_more_rows()?;
        }
        let turtles = &mut self.turtles;
        let row = turtles.len;
        turtles.len += 1;
        turtles.ids[row as usize] = turtles.next_id;
        turtles.next_id += 1;
        turtles.kinds[row as usize] = kind.0;
        turtles.flags[row as usize] = NEWBIE;
        turtles.possible_flags |= NEWBIE;
        Ok(TurtleRow(row))
    }

    /// Gives a new turtle its built-in values.
    #[inline(always)]
    pub fn fill_turtle(&mut self, TurtleRow(row): TurtleRow, origin: Origin) -> Result {
        if self.is_exclusive() {
            return self.fill_exclusive(row, origin);
        }
        if let Origin::Parent(TurtleRow(parent)) = origin
            && self.turtles.inherit(row, parent)
        {
            return Ok(());
        }
        self.fill_unset(row, origin)
    }

    #[inline(never)]
    fn fill_exclusive(&mut self, row: u32, origin: Origin) -> Result {
        // Its constructor may have put it somewhere.
        self.release_patch(row);
        let (x, y) = self.turtles.position(row);
        let is_placed = match origin {
            Origin::Defaults | Origin::Start { .. } => false,
            Origin::Specs(specs) => specs.x.or(specs.y).is_some(),
            Origin::Patch(_) => true,
            Origin::Parent(TurtleRow(parent)) => {
                self.turtles.inherit(row, parent);
                true
            }
        };
        self.fill_unset(row, origin)?;
        // An initial population is spread out as a whole.
        if !matches!(origin, Origin::Start { .. }) {
            self.note_placed(row, !is_placed && x.is_nan() && y.is_nan());
        }
        Ok(())
    }

    fn fill_unset(&mut self, row: u32, origin: Origin) -> Result {
        match origin {
            Origin::Defaults | Origin::Parent(_) => {}
            Origin::Patch(patch) => {
                let (x, y) = self.space.centre(patch);
                self.apply_specs(row, &Specs::at(x, y), true)?;
            }
            Origin::Specs(specs) => self.apply_specs(row, specs, true)?,
            Origin::Start { population, place } => {
                if let Some(start) = self.start_of(population as usize, place as usize) {
                    self.apply_specs(row, &start, false).map_err(|error| {
                        self.blame_loaded_row(self.loaded_row(population, place), error)
                    })?;
                }
            }
        }
        self.fill_defaults(row)
    }

    fn start_of(&self, population: usize, place: usize) -> Option<Specs> {
        let initial = self.populations.get(population)?;
        match &initial.loaded_rows {
            Some(rows) => Some(self.loaded.turtles.as_ref()?.specs(*rows.get(place)?)),
            None if initial.count.is_some() => None,
            None => self.config.agent.starts.as_ref()?.get(place).cloned(),
        }
    }

    pub(super) fn apply_specs(&mut self, row: u32, specs: &Specs, overwrite: bool) -> Result {
        let Specs { x, y, theta, speed, size, .. } = *specs;
        if ![x, y, theta, speed, size].into_iter().flatten().all(f64::is_finite) {
            return Err(Error::bad_value("a turtle's x, y, theta, speed and size must be finite"));
        }
        let (x, y) = (x.map(|x| self.space.x.confine(x)), y.map(|y| self.space.y.confine(y)));
        let columns = self.turtles.built_in_numbers_mut();
        for (column, given) in columns.into_iter().zip([x, y, theta, speed, size]) {
            if let Some(value) = given.filter(|_| overwrite || column.get(row).is_nan()) {
                column.set(row, value);
            }
        }
        let unset = self.turtles.color.get(row) == Color::UNSET.code();
        if let Some(color) = specs.color.as_ref().filter(|_| overwrite || unset) {
            self.turtles.color.set(row, self.colors.color_of(color)?.code());
        }
        let unset = self.turtles.shape.get(row) == Shape::UNSET.0;
        if let Some(shape) = specs.shape.as_ref().filter(|_| overwrite || unset) {
            let shape = self.shape_named(shape)?;
            self.turtles.shape.set(row, shape.0);
        }
        Ok(())
    }

    #[inline]
    fn fill_defaults(&mut self, row: u32) -> Result {
        let (color, shape) = match self.default_look {
            Some(look) => look,
            None => self.resolve_defaults()?,
        };
        if self.turtles.x.get(row).is_nan() || self.turtles.y.get(row).is_nan() {
            let (x, y) = self.random_start();
            self.apply_specs(row, &Specs::at(x, y), false)?;
        }
        let (turtles, agent) = (&mut self.turtles, &self.config.agent);
        if turtles.theta.get(row).is_nan() {
            turtles.theta.set(row, self.stream.angle());
        }
        for (column, default) in
            [(&mut turtles.speed, agent.speed), (&mut turtles.size, agent.size)]
        {
            if column.get(row).is_nan() {
                column.set(row, default.unwrap_or(1.0));
            }
        }
        if turtles.color.get(row) == Color::UNSET.code() {
            turtles.color.set(row, color.code());
        }
        if turtles.shape.get(row) == Shape::UNSET.0 {
            turtles.shape.set(row, shape.0);
        }
        Ok(())
    }

    #[cold]
    fn resolve_defaults(&mut self) -> Result<(Color, Shape)> {
        let Agent { color, shape, .. } = &self.config.agent;
        let (color, shape) = (color.clone().unwrap_or("white".into()), shape.clone());
        let look = (self.color_of(&color)?, self.shape_named(shape.as_deref().unwrap_or("arrow"))?);
        self.default_look = Some(look);
        Ok(look)
    }

    /// A random point, or for exclusive turtles the centre of a random patch.
    fn random_start(&mut self) -> (f64, f64) {
        if self.is_exclusive() {
            let patch = self.random_patch();
            return self.space.centre(patch);
        }
        (self.random() * self.space.x.length, self.random() * self.space.y.length)
    }

    /// Notes a turtle's Stores as they are now, for its reset to return to.
    #[inline]
    pub(crate) fn remember_turtle(&mut self, TurtleRow(row): TurtleRow) {
        self.turtles.table.for_each_in_reset_list(|column| column.remember(row));
    }

    /// Kills a turtle. Queries stop seeing it at once, and it is removed at the next shift.
    #[inline(always)]
    pub fn kill(&mut self, TurtleRow(row): TurtleRow) {
        self.finder.note_death(&self.turtles, row);
        self.turtles.mark(row, ZOMBIE);
        if self.is_exclusive() {
            self.note_vacated(TurtleRow(row));
        }
    }

    /// Removes the zombies and their links, and gives the rows that they had.
    pub(crate) fn remove_dead(&mut self) -> Vec<u32> {
        self.remove_marked(ZOMBIE)
    }

    fn remove_marked(&mut self, flag: u8) -> Vec<u32> {
        let removed = self.turtles.remove_marked(flag);
        if !removed.is_empty() {
            self.links.close_gaps(&removed);
            self.finder.invalidate();
            self.recount_held();
        }
        removed
    }

    /// Drops the queued births, giving their rows, and brings the zombies back to life.
    pub(crate) fn cancel_births_and_deaths(&mut self) -> Vec<u32> {
        (self.turtles.inserted..self.turtles.len).for_each(|row| self.turtles.mark(row, UNBORN));
        self.turtles.unmark_inserted(ZOMBIE);
        self.finder.invalidate();
        self.remove_marked(UNBORN)
    }

    /// Removes every turtle and restarts the ids. Gives the number of rows there were.
    pub(crate) fn remove_all_turtles(&mut self) -> u32 {
        let turtles = &mut self.turtles;
        turtles.columns().for_each(|column| column.drop_all_pending());
        turtles.own_shapes.clear();
        (turtles.inserted, turtles.next_id, turtles.possible_flags) = (0, 0, 0);
        turtles.blank_until = 0;
        self.links.clear();
        self.vacancies.held.clear();
        if let Some(table) = &mut self.loaded.turtles {
            table.made.clear();
        }
        self.default_look = None;
        self.finder.invalidate();
        std::mem::take(&mut self.turtles.len)
    }

    /// Drops the queued births whose patch is taken, if turtles are exclusive. Gives their rows.
    pub(crate) fn refuse_crowded_births(&mut self) -> Vec<u32> {
        if self.is_exclusive() {
            for row in self.finder.claim_patches(&self.turtles, &self.vacancies.held) {
                if !(self.turtles.has(row, ANYWHERE) && self.move_to_empty_patch(row)) {
                    self.turtles.mark(row, UNBORN);
                }
            }
        }
        self.remove_marked(UNBORN)
    }

    /// Gives a queued turtle whose patch is taken a random empty one, if there is one.
    fn move_to_empty_patch(&mut self, row: u32) -> bool {
        let Some(patch) = self.finder.random_empty_patch(&self.turtles, &mut self.stream) else {
            return false;
        };
        // The centre of the last hexagon in an odd row lies on the seam.
        self.turtles.set_position(row, self.space.wrap(self.space.centre(patch)));
        self.finder.claim_patch(row, patch);
        true
    }

    /// Moves each queued turtle whose patch is taken to a free one, if turtles are exclusive.
    pub(crate) fn spread_out_queued(&mut self) -> Result {
        if !self.is_exclusive() {
            return Ok(());
        }
        for row in self.finder.claim_patches(&self.turtles, &self.vacancies.held) {
            if !self.move_to_empty_patch(row) {
                let (turtles, cells) = (self.turtles.len, self.space.cells());
                let message = format!("{turtles} exclusive turtles cannot fit on {cells} patches");
                return Err(Error::bad_value(message));
            }
            if let Some(table) = &mut self.loaded.turtles {
                table.note_displaced(self.turtles.ids[row as usize], &mut self.warnings);
            }
        }
        Ok(())
    }

    /// Inserts the queued turtles, as newbies or not, and gives their rows.
    pub(crate) fn insert_queued(&mut self, as_newbies: bool) -> Range<u32> {
        let rows = self.turtles.inserted..self.turtles.len;
        self.turtles.inserted = rows.end;
        if self.is_exclusive() {
            rows.clone().for_each(|row| self.turtles.flags[row as usize] &= !(HOLDER | ANYWHERE));
            self.vacancies.held.clear();
        }
        if !as_newbies {
            rows.clone().for_each(|row| self.set_newbie(TurtleRow(row), false));
        }
        if !rows.is_empty() {
            self.finder.note_changes(self.is_exclusive());
        }
        rows
    }
}
