//! Where turtles are and how they move.

use super::World;
use crate::math::ROUGHNESS;
use crate::project::{Edge, Movement};
use crate::space::Axis;
use crate::turtles::HeldMoves;
use crate::{Error, ErrorCode, PatchId, Result, TurtleRow};
use std::f64::consts::PI;

/// How a move at an edge ends.
struct Landing {
    /// `None` if the turtle has died.
    position: Option<(f64, f64)>,
    /// Its new heading, if it has bounced.
    heading: Option<f64>,
}

impl World {
    /// A turtle's current position.
    #[inline(always)]
    pub fn position(&self, TurtleRow(row): TurtleRow) -> (f64, f64) {
        self.turtles.position(row)
    }

    /// A turtle's current heading.
    #[inline(always)]
    pub fn heading(&self, TurtleRow(row): TurtleRow) -> f64 {
        self.turtles.theta.get(row)
    }

    /// The patch that a turtle stands on.
    #[inline(always)]
    pub fn patch_of(&self, turtle: TurtleRow) -> PatchId {
        let (x, y) = self.position(turtle);
        self.space.patch_under(x, y)
    }

    /// The point at a distance from another along a heading, which may lie outside the world.
    #[inline(always)]
    pub(crate) fn ahead(&self, (x, y): (f64, f64), heading: f64, distance: f64) -> (f64, f64) {
        let (cos, sin) = self.compass.direction(heading);
        (x + distance * cos, y + distance * sin)
    }

    /// The patch under the point [ahead](Self::ahead). A rough direction settles which it is,
    /// unless that point is near a border.
    #[inline(always)]
    pub(crate) fn patch_along(&self, (x, y): (f64, f64), heading: f64, distance: f64) -> PatchId {
        if let Some((cos, sin)) = self.compass.rough_direction(heading)
            && let point = (x + distance * cos, y + distance * sin)
            && let Some(patch) = self.space.patch_around(point, distance.abs() * ROUGHNESS)
        {
            return patch;
        }
        self.patch_exactly_along((x, y), heading, distance)
    }

    #[cold]
    #[inline(never)]
    fn patch_exactly_along(&self, from: (f64, f64), heading: f64, distance: f64) -> PatchId {
        let (x, y) = self.ahead(from, heading, distance);
        self.space.patch_under(x, y)
    }

    /// The point wrapped or clamped into the world. It must be finite.
    #[inline(always)]
    fn confined(&self, turtle: TurtleRow, (x, y): (f64, f64)) -> Result<(f64, f64)> {
        if self.space.is_inside((x, y)) {
            return Ok((x, y));
        }
        self.confined_from_outside(turtle, (x, y))
    }

    #[inline(never)]
    fn confined_from_outside(&self, turtle: TurtleRow, (x, y): (f64, f64)) -> Result<(f64, f64)> {
        if x.is_finite() && y.is_finite() {
            Ok((self.space.x.confine(x), self.space.y.confine(y)))
        } else {
            Err(self.lost(turtle, format_args!("was sent to ({x}, {y})")))
        }
    }

    #[cold]
    fn lost(&self, turtle: TurtleRow, how: std::fmt::Arguments) -> Error {
        let (kind, id) = (self.kind_name(self.kind_of(turtle)), self.id_of(turtle));
        Error::new(ErrorCode::Model, format!("{kind} {id} {how}, which is no position"))
    }

    /// Moves a turtle at once, so that queries see it there. Returns false if turtles are
    /// exclusive and the patch is taken.
    #[inline(always)]
    pub fn move_turtle(&mut self, turtle: TurtleRow, to: (f64, f64)) -> Result<bool> {
        if self.held_moves.is_empty() && self.move_unseen(turtle, to) {
            return Ok(true);
        }
        self.move_with_checks(turtle, to)
    }

    /// Makes a move that stays in the world and that no other turtle or index needs to know of.
    #[inline(always)]
    pub(crate) fn move_unseen(&mut self, TurtleRow(row): TurtleRow, to: (f64, f64)) -> bool {
        let may_be_seen = self.is_exclusive() | self.finder.is_in_use();
        if !self.space.is_inside(to)
            || (may_be_seen && (self.is_exclusive() || self.finder.tracks(row)))
        {
            return false;
        }
        self.turtles.set_position(row, to);
        true
    }

    /// As [`Self::move_turtle`], failing the run on an error.
    #[cold]
    #[inline(never)]
    pub(crate) fn move_or_fail(&mut self, turtle: TurtleRow, to: (f64, f64)) -> bool {
        let moved = self.move_with_checks(turtle, to);
        self.or_fail(moved).unwrap_or(false)
    }

    #[inline(never)]
    fn move_with_checks(&mut self, turtle: TurtleRow, to: (f64, f64)) -> Result<bool> {
        let to = self.confined(turtle, to)?;
        self.take_held_moves();
        let (row, is_exclusive) = (turtle.0, self.is_exclusive());
        if is_exclusive && row >= self.turtles.inserted {
            self.move_queued(row, to);
            return Ok(true);
        }
        if is_exclusive && self.is_held(to) {
            return Ok(false);
        }
        let is_indexed = is_exclusive || self.finder.tracks(row);
        if is_indexed && !self.finder.try_move(&self.turtles, row, to, is_exclusive) {
            return Ok(false);
        }
        self.turtles.set_position(row, to);
        Ok(true)
    }

    /// Moves a turtle at once. If turtles are exclusive, one that is in the way takes its place.
    pub(super) fn swap_into(&mut self, turtle: TurtleRow, to: (f64, f64)) -> Result {
        if !self.move_turtle(turtle, to)? {
            let to = self.confined(turtle, to)?;
            self.finder.swap(&mut self.turtles, turtle.0, to);
        }
        Ok(())
    }

    /// Writes the position that a turtle takes at the next shift.
    #[inline(always)]
    pub fn set_next_position(&mut self, turtle: TurtleRow, to: (f64, f64)) -> Result {
        let (x, y) = self.confined(turtle, to)?;
        self.take_held_moves();
        self.turtles.x.set_next(turtle.0, x);
        self.turtles.y.set_next(turtle.0, y);
        Ok(())
    }

    /// Schedules a move from a turtle's next position along its next heading. In a model of phases,
    /// the move is made at once.
    #[inline(always)]
    pub fn schedule_move(&mut self, turtle: TurtleRow, distance: f64) -> Result {
        if self.has_phases() {
            let has_moved = self.move_ahead_unseen(turtle, distance);
            return if has_moved { Ok(()) } else { self.move_ahead_with_checks(turtle, distance) };
        }
        let heading = self.turtles.theta.next(turtle.0);
        if self.hold_move(turtle.0, heading, distance) {
            return Ok(());
        }
        self.move_along(turtle, heading, distance)
    }

    /// Makes a move along a turtle's heading, if it is as simple as [`Self::move_unseen`] needs.
    #[inline(always)]
    pub(crate) fn move_ahead_unseen(&mut self, turtle: TurtleRow, distance: f64) -> bool {
        let (heading, (x, y)) = (self.heading(turtle), self.position(turtle));
        let Some((cos, sin)) = self.compass.tabled_direction(heading) else { return false };
        let to = (x + distance * cos, y + distance * sin);
        !self.turtles.may_have_next_poses() && self.move_unseen(turtle, to)
    }

    /// As [`Self::schedule_move`] in a model of phases, failing the run on an error.
    #[cold]
    #[inline(never)]
    pub(crate) fn move_ahead_or_fail(&mut self, turtle: TurtleRow, distance: f64) {
        let moved = self.move_ahead_with_checks(turtle, distance);
        self.or_fail(moved);
    }

    #[inline(never)]
    fn move_ahead_with_checks(&mut self, turtle: TurtleRow, distance: f64) -> Result {
        let (turtles, row) = (&self.turtles, turtle.0);
        let from = (turtles.x.next(row), turtles.y.next(row));
        let mut to = self.ahead(from, turtles.theta.next(row), distance);
        if !self.space.is_inside(to) {
            let landing = self.meet_edge(turtle, from, to)?;
            to = landing.position.unwrap_or(from);
            match landing.heading {
                Some(theta) if self.turtles.theta.is_pending(row) => {
                    self.turtles.theta.set_next(row, theta);
                }
                Some(theta) => self.turtles.theta.set(row, theta),
                None => {}
            }
        }
        if self.turtles.may_have_next_poses() {
            self.turtles.x.drop_pending(row);
            self.turtles.y.drop_pending(row);
        }
        self.move_with_checks(turtle, to).map(drop)
    }

    /// Lets moves be held back in a pass that goes through the turtles row by row.
    pub(crate) fn begin_holding_moves(&mut self) {
        if self.space.x.wraps && self.space.y.wraps {
            self.held_moves.open(self.turtles.inserted);
        }
    }

    pub(crate) fn end_holding_moves(&mut self) {
        self.take_held_moves();
        self.held_moves = HeldMoves::default();
    }

    /// Returns false if this move must be made at once.
    #[inline(always)]
    fn hold_move(&mut self, row: u32, heading: f64, distance: f64) -> bool {
        if !self.held_moves.expects(row) {
            self.take_held_moves();
            if !self.held_moves.is_open_to(row) {
                return false;
            }
            self.held_moves.start_at(row);
        }
        if self.held_moves.hold(row, heading, distance) {
            self.make_held_moves();
        }
        true
    }

    /// Makes any moves that have been held back. A host must call it before it reads or writes a
    /// next position in place.
    #[inline(always)]
    pub fn take_held_moves(&mut self) {
        if !self.held_moves.is_empty() {
            self.make_held_moves();
        }
    }

    #[inline(never)]
    fn make_held_moves(&mut self) {
        for row in self.held_moves.release(&self.space, &mut self.turtles) {
            let (heading, distance) = self.held_moves.move_of(row);
            let moved = self.move_along(TurtleRow(row), heading, distance);
            self.or_fail(moved);
        }
    }

    #[inline(always)]
    fn move_along(&mut self, turtle: TurtleRow, heading: f64, distance: f64) -> Result {
        let row = turtle.0;
        let from = (self.turtles.x.next(row), self.turtles.y.next(row));
        let (x, y) = self.ahead(from, heading, distance);
        if !self.space.is_inside((x, y)) {
            return self.schedule_move_over_edge(turtle, from, (x, y));
        }
        self.turtles.x.set_next(row, x);
        self.turtles.y.set_next(row, y);
        Ok(())
    }

    /// Schedules the base step's move, if the turtles follow trajectories.
    #[inline(always)]
    pub fn schedule_trajectory(&mut self, turtle: TurtleRow) -> Result {
        if self.config.agent.movement == Some(Movement::NextLocation) {
            return Ok(());
        }
        self.schedule_move(turtle, self.turtles.speed.next(turtle.0))
    }

    #[inline(never)]
    fn schedule_move_over_edge(
        &mut self,
        turtle: TurtleRow,
        from: (f64, f64),
        to: (f64, f64),
    ) -> Result {
        let Landing { position, heading } = self.meet_edge(turtle, from, to)?;
        if let Some(theta) = heading {
            self.turtles.theta.set_next(turtle.0, theta);
        }
        position.map_or(Ok(()), |to| self.set_next_position(turtle, to))
    }

    /// Applies the project's rule for edges to a move that may leave the world.
    fn meet_edge(
        &mut self,
        turtle: TurtleRow,
        from: (f64, f64),
        to: (f64, f64),
    ) -> Result<Landing> {
        let (across, down) = (self.space.x, self.space.y);
        let mut theta = self.turtles.theta.next(turtle.0);
        if !(to.0.is_finite() && to.1.is_finite()) {
            let speed = self.turtles.speed.next(turtle.0);
            return Err(self.lost(
                turtle,
                format_args!("with heading {theta} and speed {speed} would reach {to:?}"),
            ));
        }
        let blocked = |axis: Axis, coordinate| !axis.wraps && !axis.contains(coordinate);
        if !(blocked(across, to.0) || blocked(down, to.1)) {
            return Ok(Landing { position: Some(to), heading: None });
        }
        Ok(match self.config.agent.edge.unwrap_or_default() {
            Edge::Bounce => {
                let ((x, turned_x), (y, turned_y)) = (across.reflect(to.0), down.reflect(to.1));
                theta = if turned_x { PI - theta } else { theta };
                theta = if turned_y { -theta } else { theta };
                Landing { position: Some((x, y)), heading: Some(theta) }
            }
            Edge::Stop => {
                let share = free_share(across, from.0, to.0).min(free_share(down, from.1, to.1));
                let stop = (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1));
                Landing { position: Some(stop), heading: None }
            }
            Edge::Die => {
                self.kill(turtle);
                Landing { position: None, heading: None }
            }
        })
    }
}

/// How much of a move along one axis is made before it meets an edge.
fn free_share(axis: Axis, from: f64, to: f64) -> f64 {
    if axis.wraps || axis.contains(to) {
        return 1.0;
    }
    let edge = if to < 0.0 { 0.0 } else { axis.length };
    (edge - from) / (to - from)
}
