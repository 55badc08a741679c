//! The whole state of a patch/turtle world, and what rules can do with it.
//!
//! The state is in parts that work without a world: see [`crate::turtles`], [`crate::patches`],
//! [`crate::store`] and [`crate::loading`]. The methods here join those parts, one topic to a file.

mod births;
mod colors;
mod commit;
mod deaths;
pub(crate) mod drawing;
mod fields;
mod first_values;
mod hosting;
pub(crate) mod inspection;
mod links;
mod loading;
mod map;
mod movement;
mod params;
mod queries;
mod saving;
mod stores;
pub(crate) mod tables;
mod turtles;
mod vacancies;
mod visits;

pub use first_values::Origin;
pub use hosting::{ColumnKey, TurtleLayout};
pub use params::Param;
pub use queries::Nearby;
pub use stores::Holder;

pub(crate) use births::InitialPopulation;
pub(crate) use saving::SavedWorld;

use crate::color::ColorTable;
use crate::loading::Loaded;
use crate::math::Compass;
use crate::patches::{FieldQueue, Visits};
use crate::project::{Config, PhasePlan, Project};
use crate::random::{Purpose, Stream};
use crate::space::{Seams, Space};
use crate::store::{Column, Table};
use crate::turtles::{Finder, HeldMoves, Links, Population};
use crate::warnings::Warnings;
use crate::{
    Color, Error, MainStore, Patch, PatchId, Result, Setup, Shape, Turtle, TurtleRow, Value,
};
use drawing::Appearance;
use std::cell::Cell;
use std::rc::Rc;
use vacancies::Vacancies;

/// Patches, turtles, their Stores, the clock and the random stream in use.
#[derive(Debug)]
pub struct World {
    pub(crate) project: Rc<Project>,
    pub(crate) config: Config,
    /// The phases of a tick. Without any, the visit mode gives its passes.
    pub(crate) phases: Vec<PhasePlan>,
    pub(crate) space: Space,
    pub(crate) compass: Compass,
    seams: Seams,
    pub(crate) seed: u64,
    pub(crate) tick: u64,
    /// How far into the tick a Runge–Kutta stage is, as a share of `dt`.
    pub(crate) stage: f64,
    pub(crate) stopped: bool,
    pub(crate) ticking: bool,
    pub(crate) reset_requested: bool,
    pub(crate) stream: Stream,
    /// Each value, and whether the model has read it since it was last watched.
    params: Vec<(Value, Cell<bool>)>,
    pub(crate) loaded: Loaded,

    pub(crate) main: Table,
    pub(crate) stocks: Vec<MainStore>,
    pub(crate) patches: Table,
    pub(crate) patch_color: Column<u32>,
    pub(crate) has_patches: bool,
    pub(crate) visits: Visits,
    field_queue: FieldQueue,
    pub(crate) turtles: Population,
    held_moves: HeldMoves,
    vacancies: Vacancies,
    pub(crate) populations: Vec<InitialPopulation>,
    /// The configured colour and shape. It is worked out again after colours are renumbered.
    default_look: Option<(Color, Shape)>,
    links: Links,

    finder: Finder,
    colors: ColorTable,
    pub(crate) appearance: Appearance,

    /// Changes whenever a host's views of the columns must be made anew.
    layout_epoch: u32,
    fault: Option<Error>,
    pub(crate) warnings: Warnings,
    pub(crate) events: tables::Events,
}

impl World {
    /// An empty world, before any of the model's hooks has run.
    pub fn new(project: &Rc<Project>, setup: &Setup) -> Result<Self> {
        let config = Config::new(project, setup)?;
        let space = Space::new(config.lattice);
        let cells = space.cells() as usize;
        let param = |input: &crate::Input| setup.params.get(&input.name).cloned();
        let inputs = project.declaration.inputs.iter();
        let values = inputs.map(|input| param(input).unwrap_or(input.value.clone()));
        let mut warnings = Warnings::default();
        Ok(Self {
            project: project.clone(),
            phases: Vec::new(),
            space,
            compass: Compass::NEW,
            seams: Seams::of(&space),
            seed: setup.seed,
            tick: 0,
            stage: 0.0,
            stopped: false,
            ticking: false,
            reset_requested: false,
            stream: Stream::new(setup.seed, Purpose::named("construction"), 0),
            params: values.map(|value| (value, Cell::new(false))).collect(),
            loaded: Loaded::new(&setup.data, &space, &mut warnings),
            main: Table::with_capacity(1),
            stocks: Vec::new(),
            patches: Table::with_capacity(cells),
            colors: ColorTable::new(config.cell.palette.as_deref())?,
            appearance: Appearance::new(&config.cell)?,
            patch_color: Column::new("color", Color::UNSET.code(), cells),
            has_patches: false,
            visits: Visits::new(config.cell.visit_all.unwrap_or(false)),
            field_queue: FieldQueue::default(),
            turtles: Population::new(),
            held_moves: HeldMoves::default(),
            vacancies: Vacancies::default(),
            populations: Vec::new(),
            default_look: None,
            links: Links::default(),
            finder: Finder::new(space),
            layout_epoch: 0,
            fault: None,
            warnings,
            events: tables::Events::default(),
            config,
        })
    }

    /// The settings of this run.
    #[inline(always)]
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Whether its ticks are made of named phases.
    #[inline(always)]
    pub fn has_phases(&self) -> bool {
        !self.phases.is_empty()
    }

    /// The geometry.
    #[inline(always)]
    pub fn space(&self) -> &Space {
        &self.space
    }

    /// Every patch, row by row.
    pub fn patches(&self) -> impl Iterator<Item = PatchId> + use<> {
        (0..self.space.cells()).map(PatchId)
    }

    /// The patch with this id.
    #[inline(always)]
    pub fn patch(&mut self, id: PatchId) -> Patch<'_> {
        Patch::new(self, id)
    }

    /// The turtle in this row.
    #[inline(always)]
    pub fn turtle(&mut self, row: TurtleRow) -> Turtle<'_> {
        Turtle::new(self, row)
    }

    /// Ticks completed. During a tick, this is the tick it began at.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Model time. It is a product and not a running sum, so ten ticks of 0.1 make exactly 1.
    pub fn time(&self) -> f64 {
        (self.tick as f64 + self.stage) * self.config.dt
    }

    /// The random stream of the hook that is running.
    #[inline(always)]
    pub fn rng(&mut self) -> &mut Stream {
        &mut self.stream
    }

    /// Uniform on [0, 1).
    #[inline(always)]
    pub fn random(&mut self) -> f64 {
        self.stream.random()
    }

    pub(crate) fn use_stream(&mut self, purpose: Purpose, tick: u64) {
        self.stream.rekey(self.seed, purpose, tick);
        self.vacancies.begin_stage();
    }

    /// Asks for the session's Reset, which follows when the current tick has ended.
    pub fn reset_world(&mut self) {
        self.reset_requested = true;
    }

    /// Halts the run with this error once the current pass is over. Only the first error is kept.
    #[cold]
    pub fn fail(&mut self, error: Error) {
        self.fault.get_or_insert(error);
    }

    /// The value if there is one; otherwise the run [fails](Self::fail).
    #[inline(always)]
    pub fn or_fail<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.fail(error)).ok()
    }

    pub(crate) fn take_fault(&mut self) -> Result {
        self.fault.take().map_or(Ok(()), Err)
    }

    /// Gives the model's author this advice, unless it has been given.
    #[cold]
    pub fn warn(&mut self, advice: &str) {
        self.warnings.add(advice);
    }

    fn layout_changed(&mut self) {
        self.layout_epoch = self.layout_epoch.wrapping_add(1) % (1 << 30);
    }
}
