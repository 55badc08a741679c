//! Copying a run and moving through it. A snapshot is the fast way, and replay the one that is
//! always right.

use super::forking::setup_of_b;
use super::{Fork, Memory, Session, check_ticks};
use crate::checkpoints::{Checkpoint, ForkSnapshot};
use crate::log::Log;
use formicary::{ErrorCode, Result, Simulation};

const REPLAYED_UNDER_OTHER_RULES: &str = "This run began under the model's earlier rules. It has \
    been replayed under the present ones, so it differs from the run that was saved.";

/// `None` if the world must be copied by replay.
pub(super) fn unless_replay<T>(attempt: Result<T>) -> Result<Option<T>> {
    match attempt {
        Err(error) if error.code == ErrorCode::NeedsReplay => Ok(None),
        other => other.map(Some),
    }
}

impl Session {
    pub(super) fn checkpoint(&mut self) -> Result<Checkpoint> {
        let b = match &mut self.b {
            &mut Some(Fork { id, tick, ref mut world, have_stopped }) => {
                Some(ForkSnapshot { id, tick, bytes: world.snapshot()?.into(), have_stopped })
            }
            None => None,
        };
        Ok(Checkpoint { tick: self.tick, a: self.a.snapshot()?.into(), b })
    }

    pub(super) fn checkpoint_if_due(&mut self, milliseconds: f64) {
        let (tick, memory) = (self.tick, self.memory.as_mut());
        if !memory.is_some_and(|memory| memory.checkpoints.is_due_after(tick, milliseconds)) {
            return;
        }
        let began = (self.clock)();
        let checkpoint = self.checkpoint().ok();
        if let Some(memory) = &mut self.memory {
            memory.checkpoints.add(checkpoint, (self.clock)() - began);
        }
    }

    fn latest_checkpoint_by(&self, tick: u64) -> Option<&Checkpoint> {
        self.memory.as_ref()?.checkpoints.latest_by(tick)
    }

    /// A session like this one around other worlds, with no log or memory yet.
    fn sibling(&self, a: Box<dyn Simulation>, b: Option<Fork>) -> Self {
        Self {
            setup_hash: self.setup_hash.clone(),
            origin: self.origin.clone(),
            handover: self.handover.clone(),
            b,
            farthest: self.farthest,
            revision: self.revision + 1,
            restarts: self.restarts,
            ..Self::unobserved(self.blueprint.clone(), self.setup.clone(), a, self.clock)
        }
    }

    pub(super) fn restored(&self, checkpoint: &Checkpoint, with_b: bool) -> Result<Self> {
        let b = match checkpoint.b.as_ref().filter(|_| with_b) {
            Some(&ForkSnapshot { id, tick, ref bytes, have_stopped }) => {
                let setup = setup_of_b(&self.setup, &self.log, id, &*self.blueprint);
                Some(Fork { id, tick, world: self.blueprint.restore(&setup, bytes)?, have_stopped })
            }
            None => None,
        };
        Ok(self.sibling(self.blueprint.restore(&self.setup, &checkpoint.a)?, b))
    }

    /// A copy under `log` at the latest checkpoint by `tick`, or else at the start. That tick's
    /// entries have yet to act.
    pub(super) fn rewound(&self, tick: u64, log: Log, memory: Option<Memory>) -> Result<Self> {
        let with_b = log.entries.iter().any(|entry| entry.is_fork());
        let latest = self.latest_checkpoint_by(tick);
        if let Some(handover) = &self.handover {
            handover.place_in(&log, tick)?;
            if latest.is_none_or(|checkpoint| checkpoint.tick <= handover.tick) {
                return self.at_handover(handover, log, memory);
            }
        }
        let origin = self.origin.as_ref().and_then(|origin| origin.state.as_ref());
        let mut copy = None;
        for checkpoint in latest.into_iter().chain(origin.filter(|state| state.tick <= tick)) {
            copy = unless_replay(self.restored(checkpoint, with_b))?;
            if copy.is_some() {
                break;
            }
        }
        let mut copy = match copy {
            Some(copy) => copy,
            None => self.sibling(self.start_again()?, None),
        };
        // The model may have changed since the file was saved, so going back before the loaded
        // tick drops the history and checkpoints that came from the file.
        copy.memory = match memory {
            Some(memory) if copy.tick < memory.loaded_at && self.handover.is_none() => {
                Some(self.cleared(&memory))
            }
            memory => memory,
        };
        copy.cursor = log.first_from(copy.tick);
        copy.log = log;
        copy.observe()?;
        Ok(copy)
    }

    /// Steps to a later tick, past any stops, unless the model resets itself on the way.
    pub(crate) fn travel_to(&mut self, tick: u64) -> Result {
        self.halting_on_error(Self::apply_due)?;
        let restarts = self.restarts;
        while self.tick < tick && self.restarts == restarts {
            self.step_session()?;
        }
        Ok(())
    }

    /// A as it is now, in the middle of a tick's entries if a fork is one of them.
    pub(super) fn copy_of_a(&mut self) -> Result<Box<dyn Simulation>> {
        let copy = self.a.snapshot().and_then(|bytes| self.blueprint.restore(&self.setup, &bytes));
        if let Some(copy) = unless_replay(copy)? {
            return Ok(copy);
        }
        let so_far =
            self.log.keeping(|place, entry| place < self.cursor && !entry.concerns_b_alone());
        let mut replay = self.rewound(self.tick, so_far, None)?;
        replay.travel_to(self.tick)?;
        replay.a.take_events();
        Ok(replay.a)
    }

    /// A session that can go its own way from here, with or without the history and checkpoints.
    pub(crate) fn copy(&mut self, with_memory: bool) -> Result<Self> {
        self.check_running()?;
        let copy = self.checkpoint().and_then(|now| self.restored(&now, true));
        let mut copy = match unless_replay(copy)? {
            Some(copy) => Self { log: self.log.clone(), cursor: self.cursor, ..copy },
            None => {
                let mut replay = self.rewound(self.tick, self.log.clone(), None)?;
                replay.travel_to(self.tick)?;
                replay.worlds().for_each(|world| drop(world.take_events()));
                replay
            }
        };
        copy.memory = self.memory.as_ref().filter(|_| with_memory).cloned();
        self.pass_unread_to(&mut copy);
        Ok(copy)
    }

    /// The session from which `tick` is soonest reached, if that is not this one.
    pub(crate) fn rewound_for_seek(&self, tick: u64) -> Result<Option<Self>> {
        check_ticks(tick.saturating_sub(self.farthest))?;
        let latest = self.latest_checkpoint_by(tick);
        let is_nearest = latest.is_none_or(|checkpoint| checkpoint.tick <= self.tick);
        if tick >= self.tick && is_nearest && self.halt.is_none() {
            return Ok(None);
        }
        self.rewound(tick, self.log.clone(), self.memory.clone()).map(Some)
    }

    /// Becomes a rewound copy of itself, and keeps the warnings that have not been taken yet.
    pub(super) fn replace_with(&mut self, mut copy: Self) {
        self.warnings.append(&mut copy.warnings);
        copy.warnings = std::mem::take(&mut self.warnings);
        *self = copy;
    }

    /// Goes to a tick, earlier or later, with its entries applied. The log stays, and stops are
    /// ignored. No reset hook runs, but the worlds may be replaced.
    pub fn seek(&mut self, tick: u64) -> Result {
        if let Some(rewound) = self.rewound_for_seek(tick)? {
            self.replace_with(rewound);
        }
        self.travel_to(tick)
    }

    /// Runs the log again from the start, without checkpoints, up to the current tick. A run that
    /// began under earlier rules becomes another, with a warning.
    pub fn replay(&mut self) -> Result {
        let tick = self.tick;
        let memory = self.memory.as_ref().map(|memory| self.cleared(memory));
        let handover = self.handover.take();
        let again = self.rewound(0, self.log.clone(), memory);
        let again = again.inspect_err(|_| self.handover = handover.clone())?;
        self.replace_with(again);
        if handover.is_some() {
            self.restarts += 1;
            self.setup_hash.take();
            self.warnings.push(REPLAYED_UNDER_OTHER_RULES.to_owned());
        }
        self.travel_to(tick)
    }
}
