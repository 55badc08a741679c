//! Writing a patch/turtle model in Rust.

mod base;
mod host;
mod passes;
mod patch;
mod phase;
mod turtle;

pub use base::Base;
pub use host::RustModel;
pub use patch::Patch;
pub use phase::Phase;
pub use turtle::Turtle;

use crate::display::{Dashboard, Decorations, VectorShape};
use crate::project::Project;
use crate::tables::EventTable;
use crate::{Action, Color, MainStore, Result, Shape, Value, World};

/// A patch/turtle model: the hooks of Main, of its patches and of its turtles.
///
/// Override only the hooks you need. Where an override should also do what the default does, call
/// the method of [`Base`] that the default calls.
///
/// Hooks take `&self`: the model holds handles, and all that changes lives in the [`World`]'s
/// Stores. That is what lets every model be saved, rewound and forked with no code of its own.
#[allow(unused_variables, reason = "the names document the hooks")]
pub trait Model: Sized + 'static {
    /// The ticks that make a day, by which the days and dates of a time series become ticks.
    const TICKS_PER_DAY: Option<f64> = None;

    /// Whether it reads loaded tables with [`World::table`]. If not, they are refused.
    const READS_TABLES: bool = false;

    /// The configuration.
    fn project() -> Project;

    /// Main's constructor: declares Stores and kinds, and looks up parameters.
    fn new(world: &mut World) -> Self;

    /// When the parameter of this name acts. The project settles that for those that give the
    /// world's size or its first number of turtles.
    fn acts(name: &str) -> Option<crate::Acts> {
        None
    }

    /// Refuses a value that the input's range allows but the model cannot use.
    fn check_param(name: &str, value: &Value) -> Result {
        Ok(())
    }

    /// Runs before there are patches: once if aligned, and also at each legacy Reset.
    fn init(&self, world: &mut World) {
        self.base_init(world);
    }

    /// Creates the patches.
    fn init_cells(&self, world: &mut World) {
        self.initialize_patches(world);
    }

    /// Creates the initial turtles.
    fn init_agents(&self, world: &mut World) {
        self.initialize_turtles(world, Default::default(), None);
    }

    /// Prepares a run, after the patches and turtles have. The legacy lifecycle calls it at Reset
    /// only.
    fn setup(&self, world: &mut World) {}

    /// The phases of a tick, in order. With any, they take the place of the visit mode, the step
    /// hooks and the shift hooks, and the lifecycle is the aligned one.
    ///
    /// Each phase ends by committing next values, removing the dead and inserting the newborn, so
    /// the following one sees them. [`Turtle::forward`] moves at once.
    fn phases() -> Vec<Phase<Self>> {
        Vec::new()
    }

    /// Opens each tick.
    fn coordinate(&self, world: &mut World) {}

    /// Closes each tick, seeing the advanced time and the committed state.
    fn update(&self, world: &mut World) {}

    /// Begins a Reset.
    fn reset(&self, world: &mut World) {
        self.base_reset(world);
    }

    /// Whether the run should stop, asked after every tick.
    fn stop_when(&self, world: &World) -> bool {
        false
    }

    /// A stock's rate of change, from the current values.
    fn flow(&self, world: &World, stock: MainStore) -> f64 {
        0.0
    }

    /// The declared measures, in order.
    fn measure(&self, world: &World) -> Vec<f64> {
        Vec::new()
    }

    /// The turtle shapes that it adds to the built-in ones. One may take a built-in one's name.
    fn shapes() -> Vec<VectorShape> {
        Vec::new()
    }

    /// The tables that it adds rows to with [`World::record_event`].
    fn event_tables() -> Vec<EventTable> {
        Vec::new()
    }

    /// Its labels, link styles and drawing. Styles are in the order of [`World::links`].
    fn decorations(&self, world: &World) -> Option<Decorations> {
        None
    }

    /// Its own plots, readouts and output.
    fn dashboard(&self, world: &World) -> Option<Dashboard> {
        None
    }

    /// Follows a change to the parameter of this name.
    fn on_param(&self, world: &mut World, name: &str) {}

    /// Uses a declared tool, and returns false if its target was missing.
    fn use_tool(&self, world: &mut World, action: &Action) -> bool {
        false
    }

    /// A patch's constructor. It has no colour yet.
    fn new_patch(&self, patch: &mut Patch) {}

    /// The setter that configured and reset colours go through.
    fn set_patch_color(&self, patch: &mut Patch, color: Color) {
        patch.set_color(color);
    }

    /// Runs once per patch under the aligned lifecycle, when all are coloured.
    fn patch_init(&self, patch: &mut Patch) {}

    /// Prepares a patch for a run under the aligned lifecycle.
    fn patch_setup(&self, patch: &mut Patch) {}

    /// A selected patch's rule.
    #[inline(always)]
    fn patch_step(&self, patch: &mut Patch) {
        self.base_patch_step(patch);
    }

    /// Follows the commit, for a selected patch, if Main has asked for patch shifts.
    fn patch_shift(&self, patch: &mut Patch) {}

    /// Resets a patch.
    fn patch_reset(&self, patch: &mut Patch) {
        self.base_patch_reset(patch);
    }

    /// A patch's next colour, if the aligned base step should write one.
    fn patch_color_updater(&self, patch: &mut Patch) -> Option<Color> {
        None
    }

    /// A turtle's constructor. Its built-in values are unset.
    fn new_turtle(&self, turtle: &mut Turtle) {}

    /// Runs when a turtle has its built-in values. The legacy lifecycle skips it for births.
    fn turtle_init(&self, turtle: &mut Turtle) {}

    /// Follows `turtle_init` for the turtle at this place in an initial population.
    fn customize_turtle(&self, turtle: &mut Turtle, place: u32) {}

    /// Runs when a turtle has been inserted. The legacy lifecycle skips it for births.
    fn turtle_setup(&self, turtle: &mut Turtle) {}

    /// A turtle's rule.
    #[inline(always)]
    fn turtle_step(&self, turtle: &mut Turtle) {
        self.base_turtle_step(turtle);
    }

    /// Follows the commit, in visit modes that call shift hooks.
    #[inline(always)]
    fn turtle_shift(&self, turtle: &mut Turtle) {
        self.base_turtle_shift(turtle);
    }

    /// A turtle's next heading, if the aligned base step should write one.
    fn theta_updater(&self, turtle: &mut Turtle) -> Option<f64> {
        None
    }

    /// A turtle's next colour, if the aligned base step should write one.
    fn color_updater(&self, turtle: &mut Turtle) -> Option<Color> {
        None
    }

    /// A turtle's next size, if the aligned base step should write one.
    fn size_updater(&self, turtle: &mut Turtle) -> Option<f64> {
        None
    }

    /// A turtle's next shape, if the aligned base step should write one.
    fn shape_updater(&self, turtle: &mut Turtle) -> Option<Shape> {
        None
    }
}
