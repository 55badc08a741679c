//! The intervention log: all that has been done to a run, by tick and then by recording order.

use formicary::limits::MAX_WHOLE;
use formicary::{Action, Blueprint, Error, ErrorCode, Result, Value, Values};
use serde::{Deserialize, Serialize};

/// The most entries that a log holds.
pub const MAX_ENTRIES: usize = 200_000;

const SET: &str = "set";
pub(crate) const FORK: &str = "fork";
/// Entries for B alone are ranked from here, so that a fork leaves A's random streams as they were.
const FIRST_TREATMENT_RANK: u64 = 1 << 32;

/// Something to do to a run: `set` a parameter, or use one of the model's tools.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Intervention {
    /// `set`, or a tool's kind.
    pub kind: String,
    /// When it acts; now, if this is left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tick: Option<u64>,
    /// `name` and `value` for `set`, and otherwise the tool's arguments.
    #[serde(flatten)]
    pub args: Values,
}

impl Intervention {
    /// Uses the tool of this kind, now.
    pub fn tool(kind: &str) -> Self {
        Self { kind: kind.to_owned(), tick: None, args: Values::new() }
    }

    /// Changes a parameter, now.
    pub fn set(name: &str, value: impl Into<Value>) -> Self {
        Self::tool(SET).with("name", name).with("value", value)
    }

    /// Adds an argument.
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.args.insert(name.to_owned(), value.into());
        self
    }

    /// Schedules it.
    pub fn at(self, tick: u64) -> Self {
        Self { tick: Some(tick), ..self }
    }

    /// Checks it against a model, and gives its arguments with the defaults added.
    pub fn check(&self, blueprint: &dyn Blueprint) -> Result<Values> {
        Ok(match Deed::of(&self.kind, &self.args, blueprint)? {
            Deed::Set(..) => self.args.clone(),
            Deed::Use(action) => action.args,
        })
    }
}

/// What makes B differ from A.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Treatment {
    /// Parameters that B takes at the fork.
    pub params: Values,
    /// Interventions for B alone, now or later.
    pub interventions: Vec<Intervention>,
}

impl Treatment {
    /// One changed parameter.
    pub fn setting(name: &str, value: impl Into<Value>) -> Self {
        Self { params: [(name.to_owned(), value.into())].into(), ..Self::default() }
    }
}

/// A checked intervention.
pub(crate) enum Deed<'a> {
    Set(&'a str, &'a Value),
    Use(Action),
}

impl<'a> Deed<'a> {
    pub fn of(kind: &str, args: &'a Values, blueprint: &dyn Blueprint) -> Result<Self> {
        let declaration = blueprint.declaration();
        if kind != SET {
            let args = declaration.tool(kind)?.complete_args(args)?;
            return Ok(Self::Use(Action { kind: kind.to_owned(), args }));
        }
        let (Some(Value::Text(name)), Some(value), 2) =
            (args.get("name"), args.get("value"), args.len())
        else {
            return Err(Error::new(ErrorCode::Malformed, "\"set\" takes a name and a value"));
        };
        let input = declaration.input(name)?;
        if input.structural {
            return Err(Error::bad_value(format!(
                "{name} is structural: changing it opens a new run, so it cannot be an intervention"
            )));
        }
        input.check(value)?;
        blueprint.check_param(name, value)?;
        Ok(Self::Set(name, value))
    }
}

/// One line of the log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "LogEntry", optional_fields))]
pub struct Entry {
    /// A number that no other entry has.
    pub id: u32,
    /// It acts after this tick's closing observation.
    pub tick: u64,
    /// `set`, `fork`, or a tool's kind.
    pub kind: String,
    /// Its arguments.
    #[serde(default)]
    pub args: Values,
    /// For part of a treatment, the id of its fork. It then goes to that B alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fork: Option<u32>,
    /// Whether its target was missing when it last acted.
    #[serde(default)]
    pub missed: bool,
    /// Its place among its tick's entries, which keys its random stream.
    #[serde(skip)]
    pub(crate) rank: u64,
}

impl Entry {
    pub(crate) fn is_fork(&self) -> bool {
        self.kind == FORK
    }

    pub(crate) fn concerns_b_alone(&self) -> bool {
        self.is_fork() || self.fork.is_some()
    }

    /// Whether two entries would do the same to a run.
    pub(crate) fn acts_like(&self, other: &Self) -> bool {
        (self.id, self.tick, &self.kind, &self.args, self.fork)
            == (other.id, other.tick, &other.kind, &other.args, other.fork)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Log {
    pub entries: Vec<Entry>,
    next_id: u32,
}

impl Log {
    /// A log from outside, such as a link's or a saved file's.
    pub fn from_entries(entries: Vec<Entry>) -> Result<Self> {
        Self::default().check_room(entries.len())?;
        let mut ids: Vec<u32> = entries.iter().map(|entry| entry.id).collect();
        ids.sort_unstable();
        let is_sound = entries.is_sorted_by_key(|entry| entry.tick)
            && entries.iter().all(|entry| entry.tick <= MAX_WHOLE && entry.id < u32::MAX / 2)
            && ids.is_sorted_by(|one, next| one < next);
        if !is_sound {
            let cause = "a log's entries must be in order of tick, each with an id of its own";
            return Err(Error::new(ErrorCode::Malformed, cause));
        }
        let mut log = Self { entries, next_id: ids.last().map_or(0, |last| last + 1) };
        log.rank_all();
        Ok(log)
    }

    pub fn check_room(&self, extra: usize) -> Result {
        if self.entries.len() + extra > MAX_ENTRIES {
            return Err(Error::too_large(format!("a log holds at most {MAX_ENTRIES} entries")));
        }
        Ok(())
    }

    /// Adds an entry after all others of its tick, and gives its id.
    pub fn record(&mut self, tick: u64, kind: &str, args: Values, fork: Option<u32>) -> u32 {
        let id = self.next_id;
        self.next_id += 1;
        let place = self.entries.partition_point(|entry| entry.tick <= tick);
        let entry = Entry { id, tick, kind: kind.to_owned(), args, fork, missed: false, rank: 0 };
        self.entries.insert(place, entry);
        self.rank(place);
        id
    }

    /// Ranks an entry after the last of its tick that goes to the same worlds: both, or B alone.
    fn rank(&mut self, place: usize) {
        let (earlier, [entry, ..]) = self.entries.split_at_mut(place) else { return };
        let mut same_tick = earlier.iter().rev().take_while(|other| other.tick == entry.tick);
        let previous = same_tick.find(|other| other.concerns_b_alone() == entry.concerns_b_alone());
        let first = if entry.concerns_b_alone() { FIRST_TREATMENT_RANK } else { 0 };
        entry.rank = previous.map_or(first, |previous| previous.rank + 1);
    }

    fn rank_all(&mut self) {
        (0..self.entries.len()).for_each(|place| self.rank(place));
    }

    /// The place of the first entry at or after this tick.
    pub fn first_from(&self, tick: u64) -> usize {
        self.entries.partition_point(|entry| entry.tick < tick)
    }

    /// A copy with only the entries that pass.
    pub fn keeping(&self, mut keep: impl FnMut(usize, &Entry) -> bool) -> Self {
        let kept = self.entries.iter().enumerate().filter(|(place, entry)| keep(*place, entry));
        let entries = kept.map(|(_, entry)| entry.clone()).collect();
        let mut log = Self { entries, next_id: self.next_id };
        log.rank_all();
        log
    }
}
