//! The turtles as a whole: their number, kinds, shapes and states.

use super::World;
use crate::limits::{MAX_STORE_BYTES, MAX_TURTLES};
use crate::store::Table;
use crate::turtles::{NEWBIE, ZOMBIE};
use crate::{Error, Kind, Kinds, Result, SHAPES, Shape, TurtleRow};

impl World {
    /// Makes room for `extra` more turtles, or says which limit forbids them.
    pub(crate) fn reserve_turtles(&mut self, extra: u32) -> Result {
        let wanted = u64::from(self.turtles.len) + u64::from(extra);
        let capacity = self.turtles.table.capacity as u64;
        if wanted <= capacity {
            return Ok(());
        }
        if wanted > u64::from(MAX_TURTLES) {
            return Err(Error::too_large(format!("too many turtles: the limit is {MAX_TURTLES}")));
        }
        let capacity = wanted.max(2 * capacity).min(MAX_TURTLES.into()) as usize;
        let added_rows = (capacity - self.turtles.table.capacity) as u64;
        self.check_store_bytes(added_rows * self.turtles.table.row_bytes())?;
        self.turtles.grow(capacity);
        self.layout_changed();
        Ok(())
    }

    /// Readies several rows for births at once, which is much quicker than one at a time.
    #[inline(never)]
    pub(super) fn blank_more_rows(&mut self) -> Result {
        const ROWS_AT_ONCE: usize = 128;
        self.reserve_turtles(1)?;
        let turtles = &mut self.turtles;
        let first = turtles.len as usize;
        let end = turtles.table.capacity.min(first + ROWS_AT_ONCE);
        turtles.columns().for_each(|column| column.clear(first..end));
        turtles.blank_until = end as u32;
        Ok(())
    }

    /// Refuses `extra` bytes of Stores if memory could not hold them.
    pub(super) fn check_store_bytes(&self, extra: u64) -> Result {
        let held = |table: &Table| table.row_bytes() * table.capacity as u64;
        let bytes = held(&self.patches) + held(&self.turtles.table) + extra;
        if bytes > MAX_STORE_BYTES {
            let (needed, limit) = (bytes >> 20, MAX_STORE_BYTES >> 20);
            let message = format!("the Stores would take {needed} MiB; the limit is {limit} MiB");
            return Err(Error::too_large(message));
        }
        Ok(())
    }

    /// The kind called `name`, which is declared if it is new. The first is the default kind.
    pub fn try_kind(&mut self, name: &str) -> Result<Kind> {
        self.turtles.declare_kind(name)
    }

    /// As [`Self::try_kind`], failing the run at the 33rd kind.
    pub fn kind(&mut self, name: &str) -> Kind {
        let kind = self.try_kind(name);
        self.or_fail(kind).unwrap_or_default()
    }

    pub(crate) fn kind_name(&self, kind: Kind) -> &str {
        self.turtles.kind_name(kind)
    }

    /// The shape called `name`. One that is neither in [`SHAPES`] nor the model's own is kept, and
    /// drawn as a circle.
    pub fn shape_named(&mut self, name: &str) -> Result<Shape> {
        if let Some(place) = self.turtles.shape_names().position(|known| known == name) {
            return Ok(Shape(place as u8 + 1));
        }
        let declared = self.appearance.declared_shapes.iter().map(String::as_str);
        let unknown = Error::unknown("shape", name, SHAPES.into_iter().chain(declared));
        let code = u8::try_from(SHAPES.len() + self.turtles.own_shapes.len() + 1);
        let code = code.map_err(|_| unknown.clone())?;
        if !self.appearance.declared_shapes.iter().any(|declared| declared == name) {
            self.warn(&format!("A turtle is drawn as a circle because of its {unknown}"));
        }
        self.turtles.own_shapes.push(name.to_owned());
        Ok(Shape(code))
    }

    /// The name of the shape with this code; `None` if it is unset.
    pub fn shape_name(&self, code: u8) -> Option<&str> {
        self.turtles.shape_names().nth(usize::from(code.checked_sub(1)?))
    }

    /// The size of the population, which counts zombies and not queued births.
    #[inline]
    pub fn turtle_count(&self) -> u32 {
        self.turtles.inserted
    }

    /// The population in creation order, zombies included.
    pub fn turtles(&self) -> impl Iterator<Item = TurtleRow> + use<> {
        (0..self.turtles.inserted).map(TurtleRow)
    }

    /// The number of living turtles of these kinds.
    pub fn count(&self, kinds: impl Into<Kinds>) -> u32 {
        let (kinds, rows) = (kinds.into(), self.turtles.inserted as usize);
        let turtles = self.turtles.kinds[..rows].iter().zip(&self.turtles.flags[..rows]);
        turtles.map(|(&kind, flags)| u32::from(kinds.contains(kind) & (flags & ZOMBIE == 0))).sum()
    }

    /// A turtle's id, which no other turtle of the run has.
    #[inline]
    pub fn id_of(&self, turtle: TurtleRow) -> u64 {
        self.turtles.ids[turtle.0 as usize]
    }

    /// A turtle's kind.
    #[inline(always)]
    pub fn kind_of(&self, turtle: TurtleRow) -> Kind {
        Kind(self.turtles.kinds[turtle.0 as usize])
    }

    /// The turtle with this id, unless it has been removed.
    pub fn turtle_with_id(&self, id: u64) -> Option<TurtleRow> {
        self.turtles.with_id(id)
    }

    /// Whether a turtle has died and awaits removal.
    #[inline(always)]
    pub fn is_zombie(&self, turtle: TurtleRow) -> bool {
        self.turtles.possible_flags & ZOMBIE != 0 && self.turtles.has(turtle.0, ZOMBIE)
    }

    /// Whether a turtle is newly born, and so hidden from queries.
    #[inline]
    pub fn is_newbie(&self, turtle: TurtleRow) -> bool {
        self.turtles.has(turtle.0, NEWBIE)
    }

    /// Hides a turtle from queries as newly born, or reveals it.
    #[inline(always)]
    pub fn set_newbie(&mut self, turtle: TurtleRow, newbie: bool) {
        if newbie {
            self.turtles.mark(turtle.0, NEWBIE);
            self.finder.by_radius.note_newbie();
        } else if self.turtles.possible_flags & NEWBIE != 0 {
            self.turtles.flags[turtle.0 as usize] &= !NEWBIE;
        }
    }
}
