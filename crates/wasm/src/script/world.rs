//! What hooks ask of the world as a whole: its settings, columns, clock, colours and random draws.

use super::host::{JsHost, ScriptHost};
use crate::convert::{Outcome, failure, to_js};
use formicary::project::{Actors, Order, Pass, PhasePlan};
use formicary::random::StreamLayout;
use formicary::store::Found;
use formicary::{
    Color, ColumnKey, Error, Kind, Lattice, Owner, Result, StrideLayout, Value, Values, World,
    lifecycle,
};
use serde::Serialize;
use std::cell::{Cell, RefCell, RefMut};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

const TURTLE_BUILT_INS: usize = 7;

/// What [`RawWorld::layout`] tells of a column, by number.
pub const LAYOUT_PARTS: [&str; 4] = ["current", "next", "pending", "capacity"];

/// The columns that every world has. JavaScript names each by its place.
pub fn built_in_columns() -> impl Iterator<Item = ColumnKey> {
    let of_turtles = (0..TURTLE_BUILT_INS).map(ColumnKey::TurtleBuiltIn);
    [ColumnKey::PatchColor].into_iter().chain(of_turtles)
}

/// The row that stands for no turtle and no patch. JavaScript sees it as −1.
pub const NONE: i32 = -1;

/// A world, for JavaScript. Every row given to it must exist, which `web/model` sees to.
#[wasm_bindgen]
pub struct RawWorld {
    world: Rc<RefCell<World>>,
    /// The patches' colour, the turtles' built-ins, and then the declared Stores.
    columns: RefCell<Vec<ColumnKey>>,
    /// The rows that the last query found, which JavaScript reads in place.
    found: RefCell<Vec<u32>>,
    /// The address of those rows.
    found_at: Cell<usize>,
    /// Why the last call failed, if it said only that it did.
    refusal: Cell<Option<Error>>,
    /// What the last turtle sensed, which JavaScript reads in place.
    pub(super) sensed: Cell<[f64; 3]>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Settings {
    lattice: Lattice,
    width: f64,
    height: f64,
    aligned: bool,
    maps_patch_shift: bool,
    maps_turtle_shift: bool,
    has_patch_pass: bool,
    params: Values,
    epoch_address: usize,
    found_address: usize,
    directions_address: usize,
    strides: StrideLayout,
    stream: StreamLayout,
}

impl RawWorld {
    pub fn new(world: Rc<RefCell<World>>) -> Self {
        Self {
            world,
            columns: RefCell::new(built_in_columns().collect()),
            found: RefCell::default(),
            found_at: Cell::default(),
            refusal: Cell::default(),
            sensed: Cell::default(),
        }
    }

    #[inline(always)]
    pub(super) fn world(&self) -> RefMut<'_, World> {
        self.world.borrow_mut()
    }

    /// Lets `query` list rows, and gives their number.
    #[inline(always)]
    pub(super) fn find(&self, query: impl FnOnce(&mut World, &mut Vec<u32>)) -> u32 {
        let mut found = self.found.borrow_mut();
        found.clear();
        query(&mut self.world(), &mut found);
        self.found_at.set(found.as_ptr() as usize);
        found.len() as u32
    }

    /// Keeps a failure for [`Self::refusal`]. A `Result` would cross as an array, which costs more
    /// than a birth.
    #[inline(always)]
    pub(super) fn attempt<T>(&self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.refusal.set(Some(error))).ok()
    }

    #[inline(always)]
    fn key(&self, column: usize) -> ColumnKey {
        self.columns.borrow()[column]
    }

    /// The declared Store that is this column.
    #[inline(always)]
    pub(super) fn store(&self, column: usize) -> Found {
        match self.key(column) {
            ColumnKey::Declared(_, store) => store,
            built_in => unreachable!("{built_in:?} is not a declared Store"),
        }
    }

    fn nested(&self, host: JsHost) -> ScriptHost {
        ScriptHost::nested(self.world.clone(), host)
    }
}

#[wasm_bindgen]
impl RawWorld {
    pub fn settings(&self) -> Outcome<JsValue> {
        let mut world = self.world();
        let stream = world.rng().layout();
        let (config, space) = (world.config(), world.space());
        Ok(to_js(&Settings {
            lattice: config.lattice,
            width: space.x.length,
            height: space.y.length,
            aligned: config.is_aligned(),
            maps_patch_shift: config.maps_shift_hook(Pass::Patches),
            maps_turtle_shift: config.maps_shift_hook(Pass::Turtles),
            has_patch_pass: config.visit_mode.passes().contains(&Pass::Patches),
            params: world.params(),
            epoch_address: world.layout_epoch_address(),
            found_address: self.found_at.as_ptr() as usize,
            directions_address: formicary::math::direction_table_address(),
            strides: world.stride_layout(),
            stream,
        }))
    }

    /// Adds a phase. `actors` and `order` are places in `ACTORS` and `ORDERS` of
    /// `web/model/phases.ts`, and `kinds` is only for the ODD description.
    pub fn add_phase(
        &self,
        name: String,
        actors: usize,
        order: usize,
        kinds: String,
        about: String,
    ) {
        let actors = [Actors::Main, Actors::Patches, Actors::Turtles][actors];
        let order = [Order::Creation, Order::Random, Order::RandomByKind].get(order).copied();
        self.world().declare_phase(PhasePlan { name, actors, kinds: vec![kinds], order, about });
    }

    pub fn tick(&self) -> f64 {
        self.world().tick() as f64
    }

    pub fn time(&self) -> f64 {
        self.world().time()
    }

    pub fn warn(&self, advice: &str) {
        self.world().warn(advice);
    }

    /// Why the last call failed that said only that it did.
    pub fn refusal(&self) -> Outcome<JsValue> {
        Ok(self.refusal.take().map_or(JsValue::UNDEFINED, failure))
    }

    pub fn base_init(&self, host: JsHost) {
        lifecycle::base_init(&mut self.nested(host));
    }

    pub fn base_reset(&self, host: JsHost) -> Outcome {
        lifecycle::base_reset(&mut self.nested(host)).map_err(failure)
    }

    pub fn reset_world(&self) {
        self.world().reset_world();
    }

    pub fn initialize_patches(&self, host: JsHost) -> Outcome {
        lifecycle::initialize_patches(&mut self.nested(host)).map_err(failure)
    }

    /// The count is a number, or the name of an input, or neither.
    pub fn initialize_turtles(
        &self,
        host: JsHost,
        kind: u8,
        count: Option<f64>,
        input: Option<String>,
    ) -> Outcome {
        let count = count.map(Value::Number).or(input.map(Value::Text));
        lifecycle::initialize_turtles(&mut self.nested(host), Kind(kind), count).map_err(failure)
    }

    pub fn declare_column(&self, of_turtles: bool, name: &str, is_flag: bool) -> Outcome<usize> {
        let owner = if of_turtles { Owner::Turtles } else { Owner::Patches };
        let key = self.world().declare_column(owner, name, is_flag).map_err(failure)?;
        let mut columns = self.columns.borrow_mut();
        columns.push(key);
        Ok(columns.len() - 1)
    }

    /// The address of a column's current values, next values or pending bits, or its capacity.
    /// Asking for one at a time allocates nothing, and so cannot detach a view.
    pub fn layout(&self, column: usize, part: usize) -> usize {
        let at = self.world().any_column(self.key(column)).addresses();
        let parts: [usize; LAYOUT_PARTS.len()] = [at.current, at.next, at.pending, at.capacity];
        parts[part]
    }

    pub fn touch(&self, column: usize, row: u32) {
        self.world().touch(self.key(column), row);
    }

    /// Announces pending writes to all of the first rows of a column that has next values.
    pub fn touch_first(&self, column: usize, rows: u32) {
        let mut world = self.world();
        let column = world.any_column(self.key(column));
        for row in (0..rows).step_by(u32::BITS as usize) {
            column.touch(row);
        }
    }

    pub fn remember(&self, column: usize, row: u32) {
        self.world().any_column(self.key(column)).remember(row);
    }

    pub fn remember_all(&self, column: usize) {
        self.world().any_column(self.key(column)).remember_all();
    }

    pub fn reset_row(&self, column: usize, row: u32) {
        self.world().reset_row(self.key(column), row);
    }

    pub fn is_loaded(&self, store: &str) -> bool {
        self.world().is_loaded(store)
    }

    pub fn css_code(&self, css: &str) -> Outcome<u32> {
        Ok(self.world().color_of(&css.into()).map_err(failure)?.code())
    }

    pub fn color_value(&self, code: u32) -> Outcome<JsValue> {
        Ok(self
            .world()
            .color_value(Color::from_code(code))
            .map_or(JsValue::UNDEFINED, |own| to_js(&own)))
    }

    pub fn shape_code(&self, name: &str) -> Outcome<u8> {
        Ok(self.world().shape_named(name).map_err(failure)?.code())
    }

    pub fn shape_name(&self, code: u8) -> Option<String> {
        self.world().shape_name(code).map(str::to_owned)
    }

    pub fn random(&self) -> f64 {
        self.world().random()
    }

    pub fn below(&self, count: u32) -> u32 {
        self.world().rng().below(count)
    }

    pub fn chance(&self, probability: f64) -> bool {
        self.world().rng().chance(probability)
    }

    pub fn angle(&self) -> f64 {
        self.world().rng().angle()
    }

    pub fn normal(&self) -> f64 {
        self.world().rng().normal()
    }

    pub fn exponential(&self) -> f64 {
        self.world().rng().exponential()
    }

    pub fn gamma(&self, shape: f64) -> f64 {
        self.world().rng().gamma(shape)
    }

    pub fn poisson(&self, mean: f64) -> f64 {
        self.world().rng().poisson(mean)
    }

    pub fn binomial(&self, trials: f64, probability: f64) -> f64 {
        self.world().rng().binomial(trials as u64, probability)
    }
}
