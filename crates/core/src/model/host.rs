//! Running a Rust model under the scheduler.

use super::base::construct_turtle;
use super::passes::{each_patch, each_turtle};
use super::{Model, Patch, Phase};
use crate::display::{Dashboard, Decorations, VectorShape, check_shapes};
use crate::lifecycle::{Engine, Host, MainHook, PatchHook, Rows, TurtleHook, WorldLoan};
use crate::loading::refuse_tables;
use crate::project::{Overrides, Project};
use crate::store::{AnyColumn, Main};
use crate::tables::{EventTable, WORLD_TABLES, check_ticks_per_day};
use crate::{
    Action, Blueprint, Color, Declaration, Error, Origin, Result, Setup, Simulation, Value, World,
};
use std::fmt::Debug;
use std::marker::PhantomData;
use std::rc::Rc;

/// The [`Blueprint`] of a Rust model.
pub struct RustModel<M> {
    project: Rc<Project>,
    shapes: Vec<VectorShape>,
    event_tables: Vec<EventTable>,
    model: PhantomData<M>,
}

impl<M: Model> RustModel<M> {
    /// The model with its own project, which is checked.
    pub fn new() -> Result<Self> {
        Self::with_project(M::project())
    }

    /// The model with another project.
    pub fn with_project(project: Project) -> Result<Self> {
        let shapes = M::shapes();
        check_shapes(&shapes)?;
        let has_phases = !M::phases().is_empty();
        if has_phases && project.visit_mode.is_some() {
            return Err(Error::bad_value("a model has either phases or a visit mode, not both"));
        }
        let project = if has_phases { project.aligned() } else { project };
        let event_tables = M::event_tables();
        event_tables.iter().try_for_each(EventTable::check)?;
        check_ticks_per_day(M::TICKS_PER_DAY)?;
        Ok(Self { project: Rc::new(project.prepared()?), shapes, event_tables, model: PhantomData })
    }

    fn host(&self, setup: &Setup) -> Result<Box<dyn Host>> {
        if !M::READS_TABLES {
            refuse_tables(&setup.data)?;
        }
        let mut world = World::new(&self.project, setup)?;
        world.declare_event_tables(&self.event_tables);
        world.declare_shapes(&self.shapes);
        let phases = M::phases();
        phases.iter().for_each(|phase| world.declare_phase(phase.plan.clone()));
        let model = M::new(&mut world);
        world.take_fault()?;
        Ok(Box::new(Owned { model, world, phases }))
    }
}

impl<M: Model> Blueprint for RustModel<M> {
    fn declaration(&self) -> &Declaration {
        &self.project.declaration
    }

    fn own_overrides(&self) -> Overrides {
        self.project.own_overrides()
    }

    fn acts(&self, name: &str) -> Option<crate::Acts> {
        self.project.acts(name, M::acts(name))
    }

    fn shapes(&self) -> &[VectorShape] {
        &self.shapes
    }

    fn ticks_per_day(&self) -> Option<f64> {
        M::TICKS_PER_DAY
    }

    fn world_tables(&self) -> &[&str] {
        &WORLD_TABLES
    }

    fn event_tables(&self) -> &[EventTable] {
        &self.event_tables
    }

    fn check_param(&self, name: &str, value: &Value) -> Result {
        M::check_param(name, value)
    }

    fn create(&self, setup: &Setup) -> Result<Box<dyn Simulation>> {
        Ok(Box::new(Engine::create(self.host(setup)?, setup)?))
    }

    fn restore(&self, setup: &Setup, snapshot: &[u8]) -> Result<Box<dyn Simulation>> {
        Ok(Box::new(Engine::restore(self.host(setup)?, setup, snapshot)?))
    }
}

struct Owned<M> {
    model: M,
    world: World,
    phases: Vec<Phase<M>>,
}

/// The host through which a hook calls back into the scheduler.
pub(super) struct Borrowed<'a, M> {
    pub model: &'a M,
    pub world: &'a mut World,
}

/// A model and its world, however they are held.
pub(super) trait ModelAndWorld {
    type Model: Model;
    fn split(&mut self) -> (&Self::Model, &mut World);

    /// A hook that calls back into the scheduler never runs a phase.
    fn run_rule(&mut self, _phase: usize, _rows: Rows) -> Result {
        Ok(())
    }
}

impl<M: Model> ModelAndWorld for Owned<M> {
    type Model = M;

    fn split(&mut self) -> (&M, &mut World) {
        (&self.model, &mut self.world)
    }

    fn run_rule(&mut self, phase: usize, rows: Rows) -> Result {
        let Self { model, world, phases } = self;
        let Phase { plan, pass } = &phases[phase];
        pass(model, world, rows);
        finish(world, "phase", &plan.name)
    }
}

impl<M: Model> ModelAndWorld for Borrowed<'_, M> {
    type Model = M;

    fn split(&mut self) -> (&M, &mut World) {
        (self.model, self.world)
    }
}

/// Turns a fault that a hook has raised into an error that says where.
fn finish(world: &mut World, owner: &str, hook: &dyn Debug) -> Result {
    world.take_fault().map_err(|error| {
        let when = format!("hook, at tick {})", world.tick);
        let message = format!("{error} (in the {owner} {hook:?} {when}");
        // A fault from a hook that this one called already says where it happened.
        if error.message.ends_with(&when) { error } else { Error { message, ..error } }
    })
}

#[inline(never)]
fn run_patches<M: Model>(model: &M, world: &mut World, hook: PatchHook, rows: Rows) -> Result {
    match hook {
        PatchHook::Construct => each_patch(model, world, rows, &M::new_patch),
        PatchHook::Color => {
            let (color, configured) = world.configured_patch_color()?;
            let always = configured && !world.config.lifecycle.keeps_constructed_colors();
            each_patch(model, world, rows, &|model: &M, patch: &mut Patch| {
                if always || patch.color() == Color::UNSET {
                    model.set_patch_color(patch, color);
                }
            });
        }
        PatchHook::Init => each_patch(model, world, rows, &M::patch_init),
        PatchHook::Setup => each_patch(model, world, rows, &M::patch_setup),
        PatchHook::Step => each_patch(model, world, rows, &M::patch_step),
        PatchHook::Shift => each_patch(model, world, rows, &M::patch_shift),
        PatchHook::Reset => each_patch(model, world, rows, &M::patch_reset),
    }
    finish(world, "patch", &hook)
}

fn run_turtles<M: Model>(model: &M, world: &mut World, hook: TurtleHook, rows: Rows) -> Result {
    match hook {
        TurtleHook::Setup => each_turtle(model, world, rows, &M::turtle_setup),
        TurtleHook::Step => {
            each_turtle(model, world, rows, &M::turtle_step);
            world.take_held_moves();
        }
        TurtleHook::Shift => each_turtle(model, world, rows, &M::turtle_shift),
    }
    finish(world, "turtle", &hook)
}

#[inline(never)]
fn run_main<M: Model>(model: &M, world: &mut World, hook: MainHook) -> Result {
    match hook {
        MainHook::Init => model.init(world),
        MainHook::InitCells => model.init_cells(world),
        MainHook::InitAgents => model.init_agents(world),
        MainHook::Setup => model.setup(world),
        MainHook::Coordinate => model.coordinate(world),
        MainHook::Update => model.update(world),
        MainHook::Reset => model.reset(world),
    }
    finish(world, "Main", &hook)
}

#[inline(never)]
fn create_population<M: Model>(
    model: &M,
    world: &mut World,
    population: u32,
    count: u32,
) -> Result {
    let kind = world.populations[population as usize].kind;
    for place in 0..count {
        let row = construct_turtle(model, world, kind, Origin::Start { population, place }, true)?;
        model.customize_turtle(&mut world.turtle(row), place);
        world.apply_loaded_row(row, population, place)?;
    }
    finish(world, "turtle", &format_args!("Init"))
}

impl<P: ModelAndWorld> Host for P {
    fn world(&mut self) -> WorldLoan<'_> {
        WorldLoan::Sole(self.split().1)
    }

    fn run_main(&mut self, hook: MainHook) -> Result {
        let (model, world) = self.split();
        run_main(model, world, hook)
    }

    fn run_patches(&mut self, hook: PatchHook, rows: Rows) -> Result {
        let (model, world) = self.split();
        run_patches(model, world, hook, rows)
    }

    fn run_turtles(&mut self, hook: TurtleHook, rows: Rows) -> Result {
        let (model, world) = self.split();
        run_turtles(model, world, hook, rows)
    }

    fn create_population(&mut self, population: u32, count: u32) -> Result {
        let (model, world) = self.split();
        create_population(model, world, population, count)
    }

    fn run_phase(&mut self, phase: usize, rows: Rows) -> Result {
        self.run_rule(phase, rows)
    }

    fn should_stop(&mut self) -> Result<bool> {
        let (model, world) = self.split();
        Ok(model.stop_when(world))
    }

    fn stock_values(&mut self) -> Vec<f64> {
        let world = self.split().1;
        world.stocks.iter().map(|&stock| world.read(Main, stock)).collect()
    }

    fn set_stock_values(&mut self, values: &[f64]) {
        let world = self.split().1;
        for (stock, &value) in world.stocks.iter().zip(values) {
            world.main.numbers[stock.index as usize].set(0, value);
        }
    }

    fn flows(&mut self) -> Result<Vec<f64>> {
        let (model, world) = self.split();
        Ok(world.stocks.iter().map(|&stock| model.flow(world, stock)).collect())
    }

    fn reset_stocks(&mut self) {
        let world = self.split().1;
        for stock in &world.stocks {
            world.main.numbers[stock.index as usize].reset(0);
        }
    }

    fn param_changed(&mut self, name: &str, _value: &Value) -> Result {
        let (model, world) = self.split();
        model.on_param(world, name);
        world.take_fault()
    }

    fn use_tool(&mut self, action: &Action) -> Result<bool> {
        let (model, world) = self.split();
        let acted = model.use_tool(world, action);
        world.take_fault().map(|()| acted)
    }

    fn measure(&mut self) -> Result<Vec<f64>> {
        let (model, world) = self.split();
        let mut measures = model.measure(world);
        measures.resize(world.project.declaration.measures.len(), f64::NAN);
        Ok(measures)
    }

    fn decorations(&mut self) -> Result<Option<Decorations>> {
        let (model, world) = self.split();
        Ok(model.decorations(world))
    }

    fn dashboard(&mut self) -> Result<Option<Dashboard>> {
        let (model, world) = self.split();
        Ok(model.dashboard(world))
    }
}
