//! The one scheduler. It decides which hook runs on which objects next, and a [`Host`] runs it.

mod aligned;
mod describe;
mod engine;
mod legacy;
mod phases;
mod start;
mod stocks;
mod tick;

pub use engine::Engine;
pub use start::{base_init, base_reset, initialize_patches, initialize_turtles};

use crate::display::{Dashboard, Decorations};
use crate::snapshot::Fingerprint;
use crate::tables::Page;
use crate::{Action, Kinds, Owner, Result, Target, Value, World};
use std::cell::RefMut;
use std::ops::{Deref, DerefMut, Range};

/// A hook of Main.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is the hook of that name")]
pub enum MainHook {
    Init,
    InitCells,
    InitAgents,
    Setup,
    Coordinate,
    Update,
    Reset,
}

/// Something that a host does to each of a run of patches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PatchHook {
    /// Constructs it.
    Construct,
    /// Gives it the configured colour, through its colour setter.
    Color,
    /// Calls its `init`.
    Init,
    /// Calls its `setup`.
    Setup,
    /// Calls its step.
    Step,
    /// Calls its shift hook.
    Shift,
    /// Calls its `reset`.
    Reset,
}

/// A hook of each of a run of turtles. A turtle that has died by its turn is passed over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is the hook of that name")]
pub enum TurtleHook {
    Setup,
    Step,
    Shift,
}

/// The patches or turtles of one phase, in order.
#[derive(Clone, Debug)]
pub enum Rows<'a> {
    /// Consecutive rows.
    Range(Range<u32>),
    /// These rows.
    List(&'a [u32]),
}

impl Rows<'_> {
    /// Visits each row.
    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(u32)) {
        // One loop serves both forms, so that the hook is inlined only once.
        let (places, list) = match self {
            Self::Range(rows) => (rows, &[][..]),
            Self::List(list) => (0..list.len() as u32, list),
        };
        for place in places {
            visit(list.get(place as usize).copied().unwrap_or(place));
        }
    }
}

/// A loan of a host's world. The scheduler returns it before every hook.
pub enum WorldLoan<'a> {
    /// From a host that alone holds the world.
    Sole(&'a mut World),
    /// From a host that shares the world with its hooks, as one for JavaScript does.
    Shared(RefMut<'a, World>),
}

impl Deref for WorldLoan<'_> {
    type Target = World;

    fn deref(&self) -> &World {
        match self {
            Self::Sole(world) => world,
            Self::Shared(world) => world,
        }
    }
}

impl DerefMut for WorldLoan<'_> {
    fn deref_mut(&mut self) -> &mut World {
        match self {
            Self::Sole(world) => world,
            Self::Shared(world) => world,
        }
    }
}

/// The turtles of a snapshot, for a host that must make an object for each.
#[derive(Clone, Copy, Debug)]
pub struct SavedTurtles<'a> {
    /// Their ids, ascending.
    pub ids: &'a [f64],
    /// Each one's place in `kind_names`.
    pub kinds: &'a [u8],
    /// The names of their kinds.
    pub kind_names: &'a [String],
}

/// Runs one world's model code, a phase at a time.
///
/// Rust models have a host already; see [`Model`](crate::Model). The methods with a default are
/// for a host that keeps objects of its own beside the world's columns.
pub trait Host {
    /// The world.
    fn world(&mut self) -> WorldLoan<'_>;

    /// Calls a hook of Main.
    fn run_main(&mut self, hook: MainHook) -> Result;

    /// Does something to each of these patches.
    fn run_patches(&mut self, hook: PatchHook, rows: Rows) -> Result;

    /// Calls a hook of each of these turtles.
    fn run_turtles(&mut self, hook: TurtleHook, rows: Rows) -> Result;

    /// Creates `count` turtles of the initial population with this number, one at a time:
    /// constructor, start values, `init`, customisation, loaded values.
    fn create_population(&mut self, population: u32, count: u32) -> Result;

    /// Calls the rule of the [declared phase](World::declare_phase) at this place: once for Main,
    /// or on each of these patches or turtles.
    fn run_phase(&mut self, _phase: usize, _rows: Rows) -> Result {
        Ok(())
    }

    /// The kinds of turtle that act in the phase at this place.
    fn phase_kinds(&mut self, phase: usize) -> Result<Kinds> {
        self.world().phase_kinds(phase)
    }

    /// Asks the model whether the run should stop.
    fn should_stop(&mut self) -> Result<bool>;

    /// The stocks' values.
    fn stock_values(&mut self) -> Vec<f64>;

    /// Writes the stocks' values.
    fn set_stock_values(&mut self, values: &[f64]);

    /// The stocks' rates of change at their current values.
    fn flows(&mut self) -> Result<Vec<f64>>;

    /// Returns the stocks to their initial values.
    fn reset_stocks(&mut self);

    /// Tells the model of a parameter's new value.
    fn param_changed(&mut self, name: &str, value: &Value) -> Result;

    /// Uses one of the model's tools, and returns false if its target was missing.
    fn use_tool(&mut self, action: &Action) -> Result<bool>;

    /// The declared measures.
    fn measure(&mut self) -> Result<Vec<f64>>;

    /// The model's labels, link styles and drawing.
    fn decorations(&mut self) -> Result<Option<Decorations>> {
        Ok(None)
    }

    /// The model's own plots, readouts and output.
    fn dashboard(&mut self) -> Result<Option<Dashboard>> {
        Ok(None)
    }

    /// Begins to watch whether the model reads this parameter.
    fn watch_param(&mut self, name: &str) {
        self.world().was_read(name).set(false);
    }

    /// Whether the model has read a watched parameter since.
    fn has_read_param(&mut self, name: &str) -> bool {
        self.world().was_read(name).get()
    }

    /// Commits the host's own Stores.
    fn commit(&mut self) {}

    /// Forgets the pending writes of the host's own Stores.
    fn drop_pending(&mut self) {}

    /// Drops its objects for the turtles that had these ascending rows. Later rows have moved down.
    fn forget_turtles(&mut self, _rows: Rows) {}

    /// Clears any cache of colour and shape codes, because they have been renumbered.
    fn forget_codes(&mut self) {}

    /// Follows each tick, for warnings that depend on what happened in it.
    fn review_tick(&mut self) {}

    /// The state of the host's own objects.
    fn save_objects(&mut self) -> Result<Vec<u8>> {
        Ok(Vec::new())
    }

    /// Makes an object for each saved turtle, before the world is overwritten.
    fn rebuild_turtles(&mut self, _turtles: SavedTurtles) -> Result {
        Ok(())
    }

    /// Overwrites the host's own objects, after the world has been.
    fn load_objects(&mut self, _saved: &[u8]) -> Result {
        Ok(())
    }

    /// Adds the host's own objects to a fingerprint.
    fn fingerprint_objects(&mut self, _fingerprint: &mut Fingerprint) -> Result {
        Ok(())
    }

    /// Replaces or adds to the fields shown for a turtle or a patch.
    fn inspect_object(&mut self, _target: Target, _fields: &mut Vec<(String, Value)>) {}

    /// Replaces or adds to the columns of a page of the turtles or patches in these rows.
    fn complete_table(&mut self, _owner: Owner, _rows: &[u32], _page: &mut Page) -> Result {
        Ok(())
    }

    /// The number by which the host knows this world.
    fn key(&self) -> Option<u32> {
        None
    }
}
