//! What hooks ask about turtles: births, deaths, moves and queries.

use super::patches::patch_reached;
use super::world::{NONE, RawWorld};
use crate::convert::{Outcome, failure, from_js};
use formicary::project::Specs;
use formicary::store::Found;
use formicary::{Kind, Kinds, Origin, PatchId, TurtleRow, TurtleStore, Value, World};
use wasm_bindgen::prelude::*;

/// What came of a move.
#[derive(Clone, Copy)]
pub enum Move {
    Refused,
    Made,
    /// It was made, and JavaScript may make the next ones itself.
    Unseen,
}

impl Move {
    #[inline(always)]
    fn after(is_made: bool, world: &World) -> Self {
        match is_made {
            false => Self::Refused,
            true if world.moves_are_unseen() => Self::Unseen,
            true => Self::Made,
        }
    }
}

fn row_or_none(turtle: Option<TurtleRow>) -> i32 {
    turtle.map_or(NONE, |turtle| turtle.0 as i32)
}

fn turtle_or_none(row: i32) -> Option<TurtleRow> {
    u32::try_from(row).ok().map(TurtleRow)
}

impl RawWorld {
    fn fill(&self, row: u32, origin: Origin) -> bool {
        self.attempt(self.world().fill_turtle(TurtleRow(row), origin)).is_some()
    }
}

#[wasm_bindgen]
impl RawWorld {
    pub fn kind(&self, name: &str) -> Outcome<u8> {
        Ok(self.world().try_kind(name).map_err(failure)?.0)
    }

    pub fn flags_address(&self) -> usize {
        self.world().turtle_layout().flags
    }

    pub fn turtle_count(&self) -> u32 {
        self.world().turtle_count()
    }

    /// Queues a turtle in the next row, and gives its id, or −1 if it is refused.
    pub fn allocate_turtle(&self, kind: u8) -> f64 {
        let mut world = self.world();
        let turtle = self.attempt(world.allocate_turtle(Kind(kind)));
        turtle.map_or(NONE.into(), |turtle| world.id_of(turtle) as f64)
    }

    pub fn fill_from_defaults(&self, row: u32) -> bool {
        self.fill(row, Origin::Defaults)
    }

    pub fn fill_from_start(&self, row: u32, population: u32, place: u32) -> bool {
        self.fill(row, Origin::Start { population, place })
    }

    pub fn fill_from_parent(&self, row: u32, parent: u32) -> bool {
        self.fill(row, Origin::Parent(TurtleRow(parent)))
    }

    pub fn fill_from_patch(&self, row: u32, patch: u32) -> bool {
        self.fill(row, Origin::Patch(PatchId(patch)))
    }

    pub fn fill_from_specs(&self, row: u32, specs: &JsValue) -> bool {
        let specs = self.attempt(from_js::<Specs>("specs", specs));
        specs.is_some_and(|specs| self.fill(row, Origin::Specs(&specs)))
    }

    pub fn has_loaded_rows(&self, population: u32) -> bool {
        self.world().has_loaded_rows(population)
    }

    pub fn apply_loaded_row(&self, row: u32, population: u32, place: u32) -> Outcome {
        self.world().apply_loaded_row(TurtleRow(row), population, place).map_err(failure)
    }

    /// A turtle's cell in the loaded table, for a Store that has no column.
    pub fn loaded_cell(&self, row: u32, column: &str) -> Outcome<JsValue> {
        Ok(match self.world().loaded_cell(TurtleRow(row), column).map_err(failure)? {
            Some(Value::Text(text)) => text.into(),
            Some(other) => other.number().into(),
            None => JsValue::UNDEFINED,
        })
    }

    pub fn kill(&self, row: u32) {
        self.world().kill(TurtleRow(row));
    }

    pub fn set_newbie(&self, row: u32, newbie: bool) {
        self.world().set_newbie(TurtleRow(row), newbie);
    }

    // JavaScript checks the numbers of a move, so these give no reason for a refusal.

    /// Gives a [`Move`].
    pub fn move_turtle(&self, row: u32, x: f64, y: f64) -> u8 {
        let mut world = self.world();
        let is_made = world.move_turtle(TurtleRow(row), (x, y)).unwrap_or(false);
        Move::after(is_made, &world) as u8
    }

    /// Moves a turtle in a model of phases, which needs no next position. Gives a [`Move`].
    pub fn move_ahead(&self, row: u32, distance: f64) -> u8 {
        let mut world = self.world();
        let is_made = world.schedule_move(TurtleRow(row), distance).is_ok();
        Move::after(is_made, &world) as u8
    }

    pub fn schedule_move(&self, row: u32, distance: f64) -> bool {
        let mut world = self.world();
        world.allocate_next_poses();
        world.schedule_move(TurtleRow(row), distance).is_ok()
    }

    pub fn schedule_trajectory(&self, row: u32) -> bool {
        let mut world = self.world();
        world.allocate_next_poses();
        world.schedule_trajectory(TurtleRow(row)).is_ok()
    }

    pub fn take_held_moves(&self) {
        self.world().take_held_moves();
    }

    /// The patch at `distance` from a turtle, along its heading turned by `turn`.
    pub fn patch_ahead(&self, row: u32, distance: f64, turn: f64) -> i32 {
        let world = self.world();
        let (x, y) = world.position(TurtleRow(row));
        let (cos, sin) = formicary::math::direction(world.heading(TurtleRow(row)) + turn);
        patch_reached(world.space(), x + distance * cos, y + distance * sin)
    }

    /// Gives the address of the three values.
    pub fn sense(&self, row: u32, column: usize, distance: f64, spread: f64) -> usize {
        let (store, mut world) = (self.numbers(column), self.world());
        self.sensed.set(world.turtle(TurtleRow(row)).sense(store, distance, spread));
        self.sensed.as_ptr() as usize
    }

    pub fn count(&self, kinds: u32) -> u32 {
        self.world().count(Kinds(kinds))
    }

    pub fn turtle_sum(&self, column: usize, kinds: u32) -> f64 {
        let (world, kinds) = (self.world(), Kinds(kinds));
        match self.store(column) {
            Found::Number(index) => world.turtle_sum(TurtleStore::<f64>::at(index as u32), kinds),
            Found::Flag(index) => world.turtle_sum(TurtleStore::<bool>::at(index as u32), kinds),
        }
    }

    pub fn find_on_patch(&self, patch: u32, kinds: u32) -> u32 {
        self.find(|world, rows| world.find_on_patch(PatchId(patch), Kinds(kinds), rows))
    }

    pub fn pick_on_patch(&self, patch: u32, kinds: u32) -> i32 {
        row_or_none(self.world().pick_on(PatchId(patch), Kinds(kinds)))
    }

    pub fn find_in_radius(&self, x: f64, y: f64, radius: f64, kinds: u32, except: i32) -> u32 {
        let except = turtle_or_none(except);
        self.find(|world, rows| world.find_in_radius((x, y), radius, Kinds(kinds), except, rows))
    }

    pub fn nearest(&self, x: f64, y: f64, within: f64, kinds: u32, except: i32) -> i32 {
        row_or_none(self.world().nearest_to((x, y), within, Kinds(kinds), turtle_or_none(except)))
    }
}
