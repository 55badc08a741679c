//! The legacy lifecycle, for models that were written against it. Every way in which it differs
//! from the aligned one is decided in this file. `docs/legacy.md` compares the two.

use super::start::{self, MAIN_INIT, SETUP, Steps};
use super::{Host, MainHook, Rows, TurtleHook};
use crate::Result;
use crate::loading::load_links;
use crate::project::{Agent, Lifecycle, Overrides};
use std::ops::Range;

pub(super) struct Legacy;

impl Steps for Legacy {
    /// Patches have no `init`.
    fn after_patches(&self, _host: &mut dyn Host) -> Result {
        Ok(())
    }

    fn after_cells(&self, host: &mut dyn Host, overrides: &Overrides) -> Result<bool> {
        let (mut world, has_turtles) = (host.world(), overrides.agent.is_some());
        world.load_patch_data()?;
        if !has_turtles {
            world.check_loaded_turtles()?;
            load_links(&mut world)?;
        }
        Ok(has_turtles)
    }

    /// Each turtle is set up twice at the start, and once at a Reset.
    fn after_population(&self, host: &mut dyn Host, rows: Range<u32>, is_reset: bool) -> Result {
        for _ in 0..if is_reset { 1 } else { 2 } {
            host.run_turtles(TurtleHook::Setup, Rows::Range(rows.clone()))?;
            host.world().restore_loaded_rows(rows.clone())?;
        }
        Ok(())
    }

    /// Main's `setup` is not called at the start.
    fn after_agents(&self, host: &mut dyn Host) -> Result {
        let mut world = host.world();
        let turtles = world.turtle_count();
        world.restore_loaded_rows(0..turtles)?;
        load_links(&mut world)?;
        world.report_changes_to_loaded()
    }

    /// Resets the whole world, once any tick in progress has ended.
    fn base_reset(&self, host: &mut dyn Host) -> Result {
        if host.world().ticking {
            host.world().reset_world();
            return Ok(());
        }
        start::run_main(host, MAIN_INIT, MainHook::Init)?;
        start::clear_queues(host);
        start::reset_patches(host)?;
        host.world().load_patch_data()?;
        start::recreate_turtles(host)?;
        load_links(&mut host.world())?;
        start::run_main(host, SETUP, MainHook::Setup)?;
        host.world().report_changes_to_loaded()
    }

    /// The clock returns to zero even if an override forgot to call the base `reset`.
    fn after_reset(&self, host: &mut dyn Host) -> Result {
        host.world().tick = 0;
        Ok(())
    }
}

/// The differences within a hook, where a call through [`Steps`] would be too slow.
impl Lifecycle {
    /// Whether the base steps evaluate the updaters.
    #[inline(always)]
    pub(crate) fn calls_updaters(self) -> bool {
        self != Self::Legacy
    }

    /// Whether a turtle born during a run gets its `init` and `setup`.
    #[inline(always)]
    pub(crate) fn initialises_births(self) -> bool {
        self != Self::Legacy
    }

    /// Whether a colour that a patch's constructor chose is kept over the configured one.
    pub(crate) fn keeps_constructed_colors(self) -> bool {
        self == Self::Legacy
    }

    /// Whether resetting one turtle also calls its `setup`.
    pub(crate) fn sets_up_reset_turtles(self) -> bool {
        self == Self::Legacy
    }
}

impl Overrides {
    /// Completes the overrides of the protocol's `initCells` message, given the model's `own`. An
    /// aligned message says whether turtles will follow, and a legacy one leaves that to the model.
    pub fn for_init_cells(self, own: &Self) -> Self {
        let (has_turtles, await_agents) = match self.lifecycle {
            Lifecycle::Aligned => (self.await_agents, self.await_agents),
            Lifecycle::Legacy => (own.agent.is_some(), false),
        };
        Self { await_agents, agent: has_turtles.then(Agent::default), ..self }
    }
}
