//! The messages that begin a run. One that fails leaves the dispatcher as it was.

use super::replies::{Patches, Reply, Status};
use super::viewer::displays;
use super::{Dispatcher, Stage};
use crate::{Branch, Opening, Session, loading};
use formicary::project::{Agent, Overrides};
use formicary::{Error, ErrorCode, Result, Setup, Simulation};

fn out_of_order(message: &str) -> Error {
    Error::new(ErrorCode::OutOfOrder, message)
}

/// Files that have been read give their memory to the world.
fn forget_bytes(opening: &mut Opening) {
    opening.files.iter_mut().for_each(|file| file.bytes = Default::default());
}

impl Dispatcher {
    pub(super) fn init_cells(&mut self, mut opening: Opening, overrides: Overrides) -> Result {
        if !matches!(self.stage, Stage::Empty) {
            return Err(out_of_order("initCells has already been sent; reopen starts another run"));
        }
        let overrides = overrides.for_init_cells(&self.blueprint.own_overrides());
        let base = Setup { overrides, ..Setup::default() };
        let (setup, warnings) = opening.setup_over(&*self.blueprint, base, &[])?;
        forget_bytes(&mut opening);
        let began = (self.clock)();
        let mut world = self.blueprint.create(&setup)?;
        let cost = (self.clock)() - began;
        self.warn_of_files(&opening, warnings);
        if !world.awaits_agents() {
            self.begin_session(setup, world, cost)?;
            return self.send_status(Reply::Cellinit);
        }
        let declaration = self.blueprint.declaration();
        let mut status = self.viewer.of_cells(&*self.blueprint, &setup, &mut *world);
        if !setup.overrides.await_agents {
            // A legacy display may well need turtles, and until there are some it is undefined.
            let undefined = vec![f64::NAN; declaration.measures.len()];
            status.a.displays = Some(displays(declaration, world.measure().unwrap_or(undefined)));
        }
        self.outbox.push(Reply::Cellinit(Box::new(status)));
        self.stage = Stage::AwaitingAgents { setup: Box::new(setup), world: Some(world), cost };
        Ok(())
    }

    pub(super) fn init_agents(&mut self, agent: Agent) -> Result {
        let (mut setup, world, cost) = match &mut self.stage {
            Stage::AwaitingAgents { setup, world, cost } => {
                ((**setup).clone(), world.take(), *cost)
            }
            Stage::Empty => {
                return Err(out_of_order("initAgents came before initCells; send initCells first"));
            }
            Stage::Ready(_) => {
                return Err(out_of_order(
                    "initAgents came when no agents were awaited; the world is already complete",
                ));
            }
        };
        // A failed attempt has used up its world, and the next one makes the same again.
        let mut world = world.map_or_else(|| self.blueprint.create(&setup), Ok)?;
        setup.overrides.agent = Some(agent);
        let (began, aligned) = ((self.clock)(), setup.overrides.await_agents);
        world.add_agents(&setup.overrides)?;
        self.begin_session(setup, world, cost + (self.clock)() - began)?;

        let status = self.status()?;
        if aligned {
            let mut agents_only = Status { run: None, log: None, identity: None, ..status.clone() };
            (agents_only.a.displays, agents_only.a.patches) = (None, Patches::default());
            self.outbox.push(Reply::Agentinit(Box::new(agents_only)));
        }
        let reply = if aligned { Reply::Worldinit } else { Reply::Agentinit };
        self.outbox.push(reply(Box::new(status)));
        Ok(())
    }

    fn begin_session(&mut self, setup: Setup, world: Box<dyn Simulation>, cost: f64) -> Result {
        let session = Session::around(self.blueprint.clone(), setup, world, self.clock, cost)?;
        let observed = session.history(Branch::A)?.measures;
        self.adopt(session);
        self.viewer.fresh_measures = observed.iter().map(|(_, own)| own.first().copied()).collect();
        Ok(())
    }

    /// Passes on what the readers found. A file that is loaded again is warned of again.
    fn warn_of_files(&mut self, opening: &Opening, warnings: Vec<String>) {
        self.warned.retain(|given| !opening.files.iter().any(|file| given.contains(&file.name)));
        self.outbox.extend(warnings.into_iter().map(|message| Reply::Warning { message }));
    }

    fn adopt(&mut self, session: Session) {
        self.discard_job();
        self.pause();
        self.viewer.start_over();
        self.stage = Stage::Ready(Box::new(session));
    }

    /// Begins another run with the present parameters and files, but for those given or unloaded.
    pub(super) fn reopen(
        &mut self,
        seed: Option<u64>,
        mut opening: Opening,
        unload: &[String],
    ) -> Result {
        let session = self.session()?;
        let (params, stores) = (session.undriven_params(), session.world(Branch::A)?.stores());
        let stores = loading::patch_store_names(&stores);
        let mut base = Setup { params, ..session.setup().clone() };
        let loaded = || base.data.iter().map(|data| data.name.as_str());
        if let Some(name) = unload.iter().find(|name| loaded().all(|file| file != *name)) {
            return Err(Error::unknown("loaded file", name, loaded()));
        }
        let declaration = self.blueprint.declaration();
        loading::unload(declaration, &mut base, |data| unload.contains(&data.name))?;
        opening.seed = seed.unwrap_or(base.seed);
        let (setup, warnings) = opening.setup_over(&*self.blueprint, base, &stores)?;
        forget_bytes(&mut opening);
        self.adopt(Session::start(self.blueprint.clone(), setup, self.clock)?);
        self.send_status(Reply::Worldinit)?;
        self.warn_of_files(&opening, warnings);
        Ok(())
    }

    pub(super) fn load(&mut self, file: &[u8]) -> Result {
        let (session, note) = Session::load(self.blueprint.clone(), file, self.clock)?;
        self.adopt(session);
        self.outbox.extend(note.map(|message| Reply::Warning { message }));
        self.send_status(Reply::Worldinit)
    }
}
