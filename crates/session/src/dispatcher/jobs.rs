//! Advances and seeks: work on a copy, a slice at a time, that replaces the session in one step.

use super::replies::{JobKind, JobState, Progress, Reply};
use super::{Dispatcher, Stage};
use crate::Session;
use crate::session::check_ticks;
use formicary::limits::MAX_WHOLE;
use formicary::{Error, ErrorCode, Result};

/// The working time of an advance that names no budget, and of each round of catching up.
const USUAL_BUDGET_MS: f64 = 30_000.0;
const NEWS_EVERY_MS: f64 = 100.0;

/// A job in progress. Its times are milliseconds of work.
pub(super) struct Job {
    copy: Session,
    progress: Progress,
    budget: f64,
    spent: f64,
    spent_at_last_news: f64,
    /// The copy's count when the job began.
    restarts: u32,
    ignores_stops: bool,
}

impl Job {
    /// Whether it has only to wait for a hidden page to earn more ticks.
    pub fn is_caught_up(&self) -> bool {
        self.copy.tick() >= self.progress.target
    }

    pub fn is_catch_up(&self) -> bool {
        self.progress.errand == JobKind::CatchUp
    }

    /// Whether it has come to the tick, if any, at which the live run is to pause.
    fn has_reached(&self, until: Option<u64>) -> bool {
        until.is_some_and(|until| self.copy.tick() >= until)
    }

    /// Whether the model has ended the job early.
    fn is_cut_short(&self) -> bool {
        let has_stepped = self.copy.tick() > self.progress.from;
        let stopped = !self.ignores_stops && has_stepped && self.copy.finished();
        stopped || self.copy.restarts() != self.restarts
    }

    fn news(&self, state: JobState) -> Reply {
        Reply::Progress(Progress { standing: state, tick: self.copy.tick(), ..self.progress })
    }
}

impl Dispatcher {
    pub(super) fn begin_job(&mut self, kind: JobKind, copy: Session, target: u64, budget: f64) {
        self.discard_job();
        self.jobs_begun += 1;
        let (job, from, restarts) = (self.jobs_begun, copy.tick(), copy.restarts());
        let progress =
            Progress { job, errand: kind, standing: JobState::Working, from, tick: from, target };
        self.outbox.push(Reply::Progress(progress));
        let ignores_stops =
            kind == JobKind::Seek || (kind == JobKind::CatchUp && self.run_until.is_some());
        self.job = Some(Job {
            copy,
            progress,
            budget,
            spent: 0.0,
            spent_at_last_news: 0.0,
            restarts,
            ignores_stops,
        });
    }

    pub(super) fn advance(&mut self, target: Option<u64>, budget: Option<f64>) -> Result {
        let nothing_to_resume = Error::new(ErrorCode::OutOfOrder, "there is no advance to resume");
        let target =
            target.or(self.unreached.map(|paused| paused.target)).ok_or(nothing_to_resume)?;
        let budget = budget.unwrap_or(USUAL_BUDGET_MS);
        if budget.is_nan() || budget < 0.0 {
            return Err(Error::bad_value(format!("a budget must be 0 or more, not {budget}")));
        }
        let session = self.session()?;
        check_ticks(session.ticks_until(target)?)?;
        let copy = session.copy(true)?;
        self.begin_job(JobKind::Advance, copy, target, budget);
        Ok(())
    }

    /// Drops any copy and any unreached target.
    pub(super) fn discard_job(&mut self) {
        if let Some(job) = self.job.take() {
            self.outbox.push(job.news(JobState::Discarded));
        }
        if let Some(progress) = self.unreached.take() {
            let withdrawn = Progress { standing: JobState::Discarded, ..progress };
            self.outbox.push(Reply::Progress(withdrawn));
        }
    }

    /// Adds what a hidden page has earned to the target of the catch-up, beginning one if need be.
    pub(super) fn catch_up(&mut self) -> Result {
        let earned = self.credit.take_hidden_ticks().min(crate::MAX_TICKS_AT_ONCE);
        if earned == 0 {
            return Ok(());
        }
        let last = self.run_until.unwrap_or(MAX_WHOLE);
        if let Some(job) = &mut self.job {
            if job.is_catch_up() {
                job.progress.target = (job.progress.target + earned).min(last);
            }
            return Ok(());
        }
        let owed = self.unreached.filter(|paused| paused.errand == JobKind::CatchUp);
        let session = self.session()?;
        let target = owed.map_or(0, |paused| paused.target).max(session.tick()) + earned;
        let target = target.min(last).max(session.tick());
        let copy = session.copy(true)?;
        self.begin_job(JobKind::CatchUp, copy, target, USUAL_BUDGET_MS);
        Ok(())
    }

    /// Steps the copy until `deadline`, and hands it over at its target or its budget.
    pub(super) fn work_on_job(&mut self, deadline: f64) -> Result {
        let Some(job) = &mut self.job else { return Ok(()) };
        let (began, spent_before) = ((self.clock)(), job.spent);
        // A rewound copy has yet to apply the entries of its own tick.
        let mut outcome = job.copy.travel_to(job.copy.tick());
        let mut out_of_budget = false;
        while outcome.is_ok() && !job.is_caught_up() && !job.is_cut_short() && !out_of_budget {
            outcome = job.copy.step_session();
            let now = (self.clock)();
            job.spent = spent_before + (now - began);
            out_of_budget = job.spent >= job.budget;
            if now >= deadline {
                break;
            }
        }
        if outcome.is_err() {
            self.discard_job();
            return outcome;
        }
        // While the page stays hidden, a catch-up that has drawn level waits for more.
        let waits =
            job.is_catch_up() && self.credit.earns_hidden() && !job.has_reached(self.run_until);
        if job.is_cut_short() || (job.is_caught_up() && !waits) {
            self.hand_over(JobState::Done);
        } else if out_of_budget {
            self.hand_over(JobState::OutOfBudget);
        } else if job.spent - job.spent_at_last_news >= NEWS_EVERY_MS {
            job.spent_at_last_news = job.spent;
            self.outbox.push(job.news(JobState::Working));
        }
        Ok(())
    }

    fn hand_over(&mut self, state: JobState) {
        let Some(mut job) = self.job.take() else { return };
        if job.progress.errand == JobKind::Advance {
            job.copy.warn_of_unread(1);
        }
        self.outbox.push(job.news(state));
        if state == JobState::OutOfBudget {
            self.unreached = Some(job.progress);
        }
        if job.is_cut_short() || job.has_reached(self.run_until) {
            self.pause();
        }
        self.stage = Stage::Ready(Box::new(job.copy));
        self.changed = true;
    }
}
