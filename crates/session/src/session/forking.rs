//! Making B and treating it. B is a copy of A, unless its treatment changes how it starts.

use super::{Branch, Fork, Session, no_b};
use crate::change::Change;
use crate::log::{Entry, FORK, Intervention, Log, Treatment};
use formicary::{Blueprint, Result, Setup, Values};

/// A recorded change to B. If it changed B's start, the run must be taken again from tick 0.
pub(crate) struct Recorded {
    /// The id of the new entry.
    pub id: u32,
    /// A copy under the new log, at tick 0. The session itself is then as it was.
    pub rewound: Option<Session>,
}

impl Session {
    /// Makes B, a copy of A with a treatment, in place of any B there is or is to come. Gives the
    /// fork's id.
    ///
    /// If the treatment sets a parameter that acts [at the start](formicary::Acts::Start), B is
    /// started with that value from the same seed, and both are run up to the current tick.
    pub fn fork(&mut self, treatment: &Treatment) -> Result<u32> {
        let recorded = self.record_fork(treatment)?;
        self.return_to_present(recorded)
    }

    /// Records an intervention for the present B alone, and gives its id. As in [`Self::fork`], a
    /// parameter that acts at the start makes B start again.
    pub fn treat(&mut self, intervention: &Intervention) -> Result<u32> {
        let recorded = self.record_treatment(intervention)?;
        self.return_to_present(recorded)
    }

    fn return_to_present(&mut self, Recorded { id, rewound }: Recorded) -> Result<u32> {
        if let Some(mut rewound) = rewound {
            rewound.travel_to(self.tick)?;
            self.replace_with(rewound);
        }
        Ok(id)
    }

    pub(crate) fn record_fork(&mut self, treatment: &Treatment) -> Result<Recorded> {
        self.check_running()?;
        let params = treatment.params.iter();
        let settings: Vec<_> =
            params.map(|(name, to)| Intervention::set(name, to.clone())).collect();
        let all = settings.iter().chain(&treatment.interventions);
        let parts = all.map(|part| self.check_treatment(part)).collect::<Result<Vec<_>>>()?;
        self.log.check_room(parts.len() + 1)?;

        let now = self.tick;
        let mut log = self.log.without_forks(|fork| fork.tick > now);
        let id = log.record(now, FORK, Values::new(), None);
        for part in parts {
            log.record(part.tick.unwrap_or(now), &part.kind, part.args, Some(id));
        }
        let treatment = log.keeping(|_, entry| entry.fork == Some(id));
        let warnings = self.idle_warnings(&treatment.entries);
        Ok(Recorded { id, rewound: self.take_log_of_b(log, id, warnings)? })
    }

    pub(crate) fn record_treatment(&mut self, intervention: &Intervention) -> Result<Recorded> {
        let fork = self.b.as_ref().ok_or_else(no_b)?.id;
        let part = self.check_treatment(intervention)?;
        self.log.check_room(1)?;
        if part.changes_start() {
            let mut log = self.log.clone();
            let id = log.record(self.tick, &part.kind, part.args, Some(fork));
            return Ok(Recorded { id, rewound: self.take_log_of_b(log, fork, Vec::new())? });
        }
        self.warnings.extend(self.later_fork().map(|later| {
            format!(
                "This B lasts until tick {}, where a later fork replaces it. Remove that fork to \
                 keep this one.",
                later.tick
            )
        }));
        Ok(Recorded { id: self.record(part, Some(fork))?, rewound: None })
    }

    fn later_fork(&self) -> Option<&Entry> {
        self.log()[self.cursor..].iter().find(|entry| entry.is_fork())
    }

    fn check_treatment(&self, intervention: &Intervention) -> Result<Intervention> {
        self.check_tick_of(intervention)?;
        intervention.checked_for_b(&*self.blueprint)
    }

    /// Takes a log with a new fork or treatment, or gives a copy under it if B must start again.
    /// Either way, no later fork is left.
    fn take_log_of_b(
        &mut self,
        log: Log,
        fork: u32,
        mut warnings: Vec<String>,
    ) -> Result<Option<Self>> {
        warnings.extend(self.later_fork().map(|later| {
            format!("The new B replaces the one that was forked at tick {}.", later.tick)
        }));
        if !log.entries.iter().any(|entry| entry.fork == Some(fork) && entry.changes_start()) {
            self.log = log;
            self.warnings.extend(warnings);
            return self.apply_edit_at(self.tick).map(|()| None);
        }
        let mut rewound = self.rewound(0, log.with_fork_at_start(fork), self.memory.clone())?;
        rewound.forget_after(0);
        rewound.warnings = warnings;
        // A start that fails is refused now, and not halfway through the way back.
        rewound.travel_to(0)?;
        Ok(Some(rewound))
    }

    /// Carries out a fork's entry.
    pub(super) fn make_b(&mut self, id: u32) -> Result {
        let starts_anew = self.log.start_treatment(id).next().is_some();
        let world = if starts_anew {
            self.start_like_a(&setup_of_b(&self.setup, &self.log, id, &*self.blueprint))?
        } else {
            self.copy_of_a()?
        };
        self.b = Some(Fork { id, tick: self.tick, world, have_stopped: [false; 2] });
        self.forget_unread(Branch::B);
        if starts_anew { self.observe_b() } else { Ok(()) }
    }

    /// Whether there is a B that began with other parameters than A.
    pub(super) fn b_started_differently(&self) -> bool {
        self.b.as_ref().is_some_and(|fork| self.log.start_treatment(fork.id).next().is_some())
    }
}

/// What the B of this fork began with.
pub(super) fn setup_of_b(of_a: &Setup, log: &Log, fork: u32, blueprint: &dyn Blueprint) -> Setup {
    let mut setup = of_a.clone();
    for entry in log.start_treatment(fork) {
        if let Ok(Change::StartWith(name, value)) = entry.change(blueprint) {
            setup.params.insert(name.to_owned(), value.clone());
        }
    }
    setup
}
