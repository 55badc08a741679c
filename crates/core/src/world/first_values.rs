//! A new turtle's built-in values.

use super::World;
use crate::project::{Agent, Specs};
use crate::{Color, Error, PatchId, Result, Shape, TurtleRow};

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

impl World {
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
        let (x, y) = self.turtles.position(row);
        if x.is_nan() || y.is_nan() {
            let start = self.random_start();
            let x = if x.is_nan() { self.space.x.confine(start.0) } else { x };
            let y = if y.is_nan() { self.space.y.confine(start.1) } else { y };
            self.turtles.set_position(row, (x, y));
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
}
