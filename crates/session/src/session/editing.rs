//! Changing a run's log. Nothing is recorded until all of a change has been checked.

use super::Session;
use crate::change::idle_setting;
use crate::log::{Entry, Intervention, Log};
use formicary::limits::MAX_WHOLE;
use formicary::{Error, ErrorCode, Result, gather};
use std::collections::{BTreeMap, BTreeSet};

fn idle_warning(name: &str, tick: u64) -> String {
    format!(
        "{name} acts only at the start, so the change at tick {tick} does nothing until a Reset. \
         To compare two starts, fork again with it as the treatment."
    )
}

impl Session {
    /// Records an intervention for A and B alike, carries it out if it is due, and gives its id.
    /// Setting a parameter that acts only at the start gives a warning, as it waits for a Reset.
    pub fn intervene(&mut self, intervention: &Intervention) -> Result<u32> {
        self.check_tick_of(intervention)?;
        let checked = intervention.checked(&*self.blueprint)?;
        self.log.check_room(1)?;
        self.record(checked, None)
    }

    pub(super) fn record(&mut self, checked: Intervention, fork: Option<u32>) -> Result<u32> {
        let tick = checked.tick.unwrap_or(self.tick);
        let idle = idle_setting(&checked.kind, &checked.args, &*self.blueprint);
        self.warnings.extend(idle.map(|name| idle_warning(name, tick)));
        self.warnings.extend(self.warning_of_drive(&checked.kind, &checked.args, tick));
        let id = self.log.record(tick, &checked.kind, checked.args, fork);
        self.apply_edit_at(tick)?;
        Ok(id)
    }

    /// Refuses a tick that has passed.
    pub(crate) fn ticks_until(&self, tick: u64) -> Result<u64> {
        let now = self.tick;
        tick.checked_sub(now).ok_or_else(|| {
            let message = format!(
                "tick {tick} has passed: the run is at tick {now}. Choose a later tick, or rewind"
            );
            Error::new(ErrorCode::OutOfOrder, message)
        })
    }

    pub(super) fn check_tick_of(&self, intervention: &Intervention) -> Result {
        self.check_running()?;
        let tick = intervention.tick.unwrap_or(self.tick);
        self.ticks_until(tick)?;
        if tick > MAX_WHOLE {
            return Err(Error::too_large(format!("a tick must be at most {MAX_WHOLE}")));
        }
        Ok(())
    }

    /// Warnings of the entries that set a parameter to no effect, or only until the drive does.
    pub(super) fn idle_warnings(&self, entries: &[Entry]) -> Vec<String> {
        let (mut first_ticks, mut of_drive) = (BTreeMap::new(), Vec::new());
        for entry in entries {
            let overridden = self.warning_of_drive(&entry.kind, &entry.args, entry.tick);
            of_drive.extend(overridden.filter(|warning| !of_drive.contains(warning)));
            if let Some(name) = idle_setting(&entry.kind, &entry.args, &*self.blueprint) {
                first_ticks.entry(name).or_insert(entry.tick);
            }
        }
        let idle = first_ticks.into_iter().map(|(name, tick)| idle_warning(name, tick));
        idle.chain(of_drive).collect()
    }

    pub(super) fn apply_edit_at(&mut self, tick: u64) -> Result {
        self.forget_after(tick);
        self.halting_on_error(Self::apply_due)?;
        self.follow_model().map(drop)
    }

    /// Drops the checkpoints, history and events after a tick at which the log has changed.
    pub(super) fn forget_after(&mut self, tick: u64) {
        self.revision += 1;
        let last_unchanged = self.moment().max((tick, 0));
        if let Some(memory) = &mut self.memory {
            memory.events.forget_after(last_unchanged);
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
        let ids: BTreeSet<u32> = gather(ids.iter().copied());
        let is_listed = |id: u32| ids.contains(&id);
        let known: BTreeSet<u32> = gather(self.log().iter().map(|entry| entry.id));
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
            self.replace_with(rewound);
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
        let known: BTreeMap<u32, &Entry> = gather(old[shared..].iter().map(|was| (was.id, was)));
        for entry in new[shared..].iter().filter(|entry| !entry.is_fork()) {
            if !known.get(&entry.id).is_some_and(|was| was.acts_like(entry)) {
                entry.change(&*self.blueprint)?;
            }
        }
        let differing = [old, new].into_iter().filter_map(|entries| entries.get(shared));
        let Some(tick) = differing.map(|entry| entry.tick).min() else { return Ok(None) };
        let changes_start =
            [old, new].iter().any(|log| log.get(shared).is_some_and(Entry::changes_start));
        let warnings = self.idle_warnings(&new[shared..]);
        if shared >= self.cursor && tick >= self.tick && self.halt.is_none() && !changes_start {
            self.warnings.extend(warnings);
            self.log = log;
            return self.apply_edit_at(tick).map(|()| None);
        }
        let tick = tick.max(self.handover_tick().unwrap_or(0));
        let mut rewound = self.rewound(tick.min(self.tick), log, self.memory.clone())?;
        rewound.forget_after(tick);
        rewound.warnings.extend(warnings);
        Ok(Some(rewound))
    }
}
