//! Changing a run's log. Nothing is recorded until all of a change has been checked.

use super::{Session, no_b};
use crate::log::{Deed, Entry, FORK, Intervention, Log, Treatment};
use formicary::limits::MAX_WHOLE;
use formicary::{Error, ErrorCode, Result, Values};
use std::collections::{BTreeMap, BTreeSet};

impl Session {
    /// Records an intervention for A and B alike, carries it out if it is due, and gives its id.
    pub fn intervene(&mut self, intervention: &Intervention) -> Result<u32> {
        self.record(intervention, None)
    }

    /// Makes B, a copy of A with a treatment, in place of any B there is. Gives the fork's id.
    pub fn fork(&mut self, treatment: &Treatment) -> Result<u32> {
        self.check_running()?;
        let params = treatment.params.iter();
        let settings: Vec<_> =
            params.map(|(name, to)| Intervention::set(name, to.clone())).collect();
        let all = settings.iter().chain(&treatment.interventions);
        let checked = all.map(|part| Ok((&part.kind, self.check_intervention(part)?)));
        let checked = checked.collect::<Result<Vec<_>>>()?;
        self.log.check_room(checked.len() + 1)?;
        let fork = self.log.record(self.tick, FORK, Values::new(), None);
        for (kind, (tick, args)) in checked {
            self.log.record(tick, kind, args, Some(fork));
        }
        self.apply_edit_at(self.tick)?;
        Ok(fork)
    }

    /// Records an intervention for the present B alone, and gives its id.
    pub fn treat(&mut self, intervention: &Intervention) -> Result<u32> {
        let fork = self.b.as_ref().ok_or_else(no_b)?.id;
        self.record(intervention, Some(fork))
    }

    fn record(&mut self, intervention: &Intervention, fork: Option<u32>) -> Result<u32> {
        let (tick, args) = self.check_intervention(intervention)?;
        self.log.check_room(1)?;
        let id = self.log.record(tick, &intervention.kind, args, fork);
        self.apply_edit_at(tick)?;
        Ok(id)
    }

    /// Its tick, and its arguments with the defaults added.
    fn check_intervention(&self, intervention: &Intervention) -> Result<(u64, Values)> {
        self.check_running()?;
        let (tick, now) = (intervention.tick.unwrap_or(self.tick), self.tick);
        if tick < now {
            let message =
                format!("tick {tick} has passed: the run is at {now}, so seek back first");
            return Err(Error::new(ErrorCode::OutOfOrder, message));
        }
        if tick > MAX_WHOLE {
            return Err(Error::too_large(format!("a tick must be at most {MAX_WHOLE}")));
        }
        Ok((tick, intervention.check(&*self.blueprint)?))
    }

    fn apply_edit_at(&mut self, tick: u64) -> Result {
        self.forget_after(tick);
        self.halting_on_error(Self::apply_due)?;
        self.follow_model().map(drop)
    }

    /// Forgets what an edit at this tick has made untrue.
    fn forget_after(&mut self, tick: u64) {
        self.revision += 1;
        if let Some(memory) = &mut self.memory {
            memory.checkpoints.forget_after(tick);
            memory.observations.iter_mut().for_each(|branch| branch.forget_after(tick));
        }
    }

    /// Takes entries out of the log, a fork with its treatment, and shows the run without them.
    pub fn remove(&mut self, ids: &[u32]) -> Result {
        let log = self.log_without(ids)?;
        self.replace_log(log)
    }

    /// The log as [`Self::remove`] would leave it.
    pub(crate) fn log_without(&self, ids: &[u32]) -> Result<Vec<Entry>> {
        let ids: BTreeSet<u32> = ids.iter().copied().collect();
        let is_listed = |id: u32| ids.contains(&id);
        let known: BTreeSet<u32> = self.log().iter().map(|entry| entry.id).collect();
        if let Some(id) = ids.iter().find(|id| !known.contains(id)) {
            let message = format!("the log has no entry with the id {id}");
            return Err(Error::new(ErrorCode::UnknownName, message));
        }
        let stays = |entry: &&Entry| !is_listed(entry.id) && !entry.fork.is_some_and(is_listed);
        Ok(self.log().iter().filter(stays).cloned().collect())
    }

    /// Gives the run another log, and shows it at the current tick under that log.
    pub fn replace_log(&mut self, entries: Vec<Entry>) -> Result {
        let tick = self.tick;
        if let Some(mut rewound) = self.rewound_for_log(entries)? {
            rewound.travel_to(tick)?;
            *self = rewound;
        }
        Ok(())
    }

    /// Takes the log at once if it only adds to what has acted. Otherwise gives a copy under that
    /// log, from before the first difference, and leaves this session as it is.
    pub(crate) fn rewound_for_log(&mut self, entries: Vec<Entry>) -> Result<Option<Self>> {
        let log = Log::from_entries(entries)?;
        let (old, new) = (&self.log.entries, &log.entries);
        let shared = old.iter().zip(new).take_while(|(old, new)| old.acts_like(new)).count();
        // An entry already in the log may stay, even if a corrected model has lost its tool.
        let known: BTreeMap<u32, &Entry> = old[shared..].iter().map(|was| (was.id, was)).collect();
        for entry in new[shared..].iter().filter(|entry| !entry.is_fork()) {
            if !known.get(&entry.id).is_some_and(|was| was.acts_like(entry)) {
                Deed::of(&entry.kind, &entry.args, &*self.blueprint)?;
            }
        }
        let differing = [old, new].into_iter().filter_map(|entries| entries.get(shared));
        let Some(tick) = differing.map(|entry| entry.tick).min() else { return Ok(None) };
        if shared >= self.cursor && tick >= self.tick && self.halt.is_none() {
            self.log = log;
            return self.apply_edit_at(tick).map(|()| None);
        }
        let mut rewound = self.rewound(tick.min(self.tick), log, self.memory.clone())?;
        rewound.forget_after(tick);
        Ok(Some(rewound))
    }
}
