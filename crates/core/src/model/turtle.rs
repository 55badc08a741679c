//! One turtle, as a rule sees it.

use super::Patch;
use crate::math::direction;
use crate::store::Stored;
use crate::{
    Color, Kind, Kinds, Nearby, PatchId, PatchStore, Shape, TurtleRow, TurtleStore, World,
};
use std::ops::{Deref, DerefMut};

/// One turtle of a world. The methods of [`World`] can be called on it too.
///
/// Built-in numbers are NaN until they are set.
pub struct Turtle<'w> {
    world: &'w mut World,
    row: TurtleRow,
    /// Whether a phase's rule was given it. This is a constant in the phase's loop, which so holds
    /// none of the code that schedules moves.
    pub(super) is_acting_in_phase: bool,
}

impl<'w> Turtle<'w> {
    #[inline(always)]
    pub(crate) fn new(world: &'w mut World, row: TurtleRow) -> Self {
        Self { world, row, is_acting_in_phase: false }
    }
}

impl Deref for Turtle<'_> {
    type Target = World;

    #[inline(always)]
    fn deref(&self) -> &World {
        self.world
    }
}

impl DerefMut for Turtle<'_> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut World {
        self.world
    }
}

/// The four accessors of one built-in value.
macro_rules! built_in {
    (
        $what:literal, $type:ty, $wrap:expr, $unwrap:expr,
        $get:ident, $set:ident, $next:ident, $set_next:ident
    ) => {
        #[doc = concat!("Its current ", $what, ".")]
        #[inline(always)]
        pub fn $get(&self) -> $type {
            $wrap(self.turtles.$get.get(self.row.0))
        }

        #[doc = concat!("Writes its ", $what, " at once.")]
        #[inline(always)]
        pub fn $set(&mut self, value: $type) {
            self.world.turtles.$get.set(self.row.0, $unwrap(value));
        }

        #[doc = concat!("Its pending ", $what, ", or its current one if none is pending.")]
        #[inline(always)]
        pub fn $next(&self) -> $type {
            $wrap(self.turtles.$get.next(self.row.0))
        }

        #[doc = concat!("Writes the ", $what, " that it takes at the next shift.")]
        #[inline(always)]
        pub fn $set_next(&mut self, value: $type) {
            self.world.turtles.$get.set_next(self.row.0, $unwrap(value));
        }
    };
}

impl Turtle<'_> {
    built_in!("heading", f64, f64::from, f64::from, theta, set_theta, next_theta, set_next_theta);
    built_in!("speed", f64, f64::from, f64::from, speed, set_speed, next_speed, set_next_speed);
    built_in!("size", f64, f64::from, f64::from, size, set_size, next_size, set_next_size);
    built_in!("colour", Color, Color, Color::code, color, set_color, next_color, set_next_color);
    built_in!("shape", Shape, Shape, Shape::code, shape, set_shape, next_shape, set_next_shape);

    /// Its place in the population, until the next shift.
    #[inline(always)]
    pub fn row(&self) -> TurtleRow {
        self.row
    }

    /// Its id, which no other turtle of the run has.
    #[inline(always)]
    pub fn id(&self) -> u64 {
        self.id_of(self.row)
    }

    /// Its kind.
    #[inline(always)]
    pub fn kind(&self) -> Kind {
        self.kind_of(self.row)
    }

    /// A Store's current value.
    #[inline(always)]
    pub fn get<T: Stored>(&self, store: TurtleStore<T>) -> T {
        self.read(self.row, store)
    }

    /// Writes a Store's current value at once.
    #[inline(always)]
    pub fn set<T: Stored>(&mut self, store: TurtleStore<T>, value: T) {
        self.world.write(self.row, store, value);
    }

    /// A Store's pending value, or its current one if none is pending.
    #[inline(always)]
    pub fn next<T: Stored>(&self, store: TurtleStore<T>) -> T {
        self.read_next(self.row, store)
    }

    /// Writes the value that a Store takes at the next shift.
    #[inline(always)]
    pub fn set_next<T: Stored>(&mut self, store: TurtleStore<T>, value: T) {
        self.world.write_next(self.row, store, value);
    }

    /// Its current position.
    #[inline(always)]
    pub fn position(&self) -> (f64, f64) {
        self.world.position(self.row)
    }

    /// Its pending position, or its current one if no move is pending.
    #[inline(always)]
    pub fn next_position(&mut self) -> (f64, f64) {
        self.take_held_moves();
        (self.turtles.x.next(self.row.0), self.turtles.y.next(self.row.0))
    }

    /// Moves it at once. Returns false if turtles are exclusive and the patch is taken.
    #[inline(always)]
    pub fn move_to(&mut self, point: (f64, f64)) -> bool {
        if !self.is_acting_in_phase {
            self.take_held_moves();
        }
        self.world.move_unseen(self.row, point) || self.world.move_or_fail(self.row, point)
    }

    /// Writes the position that it takes at the next shift.
    #[inline(always)]
    pub fn set_next_position(&mut self, point: (f64, f64)) {
        let written = self.world.set_next_position(self.row, point);
        self.or_fail(written);
    }

    /// Schedules a move from its next position along its next heading. In a model of phases, the
    /// move is made at once.
    #[inline(always)]
    pub fn forward(&mut self, distance: f64) {
        if !self.is_acting_in_phase {
            let moved = self.world.schedule_move(self.row, distance);
            self.or_fail(moved);
        } else if !self.world.move_ahead_unseen(self.row, distance) {
            self.world.move_ahead_or_fail(self.row, distance);
        }
    }

    /// The patch that it stands on.
    #[inline(always)]
    pub fn here(&mut self) -> Patch<'_> {
        let patch = self.patch_of(self.row);
        self.world.patch(patch)
    }

    /// The patch at a distance along its heading turned by `turn`.
    #[inline(always)]
    pub fn patch_ahead(&self, distance: f64, turn: f64) -> PatchId {
        self.patch_along(self.position(), self.theta() + turn, distance)
    }

    /// A patch Store's values at `distance`: along its heading turned by −`spread`, straight ahead,
    /// and turned by +`spread`.
    #[inline(always)]
    pub fn sense<T: Stored>(&self, store: PatchStore<T>, distance: f64, spread: f64) -> [T; 3] {
        let ((x, y), (cos, sin)) = (self.position(), self.compass.direction(self.theta()));
        let (dx, dy, (along, aside)) = (distance * cos, distance * sin, direction(spread));
        let (middle_x, middle_y) = (x + along * dx, y + along * dy);
        let patches = [
            self.space.patch_under(middle_x + aside * dy, middle_y - aside * dx),
            self.space.patch_under(x + dx, y + dy),
            self.space.patch_under(middle_x - aside * dy, middle_y + aside * dx),
        ];
        [self.read(patches[0], store), self.read(patches[1], store), self.read(patches[2], store)]
    }

    /// The shortest distance to a point.
    #[inline(always)]
    pub fn distance_to(&self, point: (f64, f64)) -> f64 {
        self.space.distance(self.position(), point)
    }

    /// The heading of the shortest way to a point.
    #[inline(always)]
    pub fn towards(&self, point: (f64, f64)) -> f64 {
        self.space.towards(self.position(), point)
    }

    /// Visits the other turtles of these kinds within `radius`, apart from zombies and newbies.
    #[inline(always)]
    pub fn for_each_in_radius(
        &mut self,
        radius: f64,
        kinds: impl Into<Kinds>,
        visit: impl FnMut(&mut World, Nearby),
    ) {
        self.world.for_each_near(self.position(), radius, kinds, Some(self.row), visit);
    }

    /// The number of turtles that [`Self::for_each_in_radius`] would visit.
    #[inline(always)]
    pub fn count_in_radius(&mut self, radius: f64, kinds: impl Into<Kinds>) -> u32 {
        let (kinds, centre, TurtleRow(row)) = (kinds.into(), self.position(), self.row);
        let is_counted = row < self.turtles.inserted && self.turtles.is_visible(row, kinds);
        let count = self.world.count_near(centre, radius, kinds);
        // A radius below 0 finds none, not even this turtle.
        count.saturating_sub(is_counted.into())
    }

    /// The nearest other turtle of these kinds, apart from zombies and newbies.
    pub fn nearest(&mut self, kinds: impl Into<Kinds>) -> Option<TurtleRow> {
        self.world.nearest_to(self.position(), f64::INFINITY, kinds, Some(self.row))
    }

    /// Dies. Queries stop seeing it at once, and it is removed at the next shift.
    #[inline(always)]
    pub fn die(&mut self) {
        self.world.kill(self.row);
    }
}
