//! `ask-concurrent`, in which agents take turns. A turn ends with any command that changes the
//! world. Agents run [versions of functions](crate::code::turns) that can leave off and go on.

use super::{Machine, Signal, TOO_DEEP, procedures};
use crate::code::Function;
use crate::code::native::Compiled;
use crate::fault::{Fault, Outcome, fail};
use crate::limits::MOST_FRAME_WORDS;
use crate::lower::STOPPED;
use crate::primitives::{Place, Rest, Set};
use crate::values::{Batch, Cells, Value, Work};
use std::collections::BTreeMap;
use std::rc::Rc;

/// What a function gives when it has left off.
pub const TURN_ENDED: Value = Value::NOBODY;
/// A call that has left off has its locals on the stack, then a cell for the result of the call
/// that it waits for, and then its [`Bookmark`].
pub const RESULT_BELOW_TOP: usize = 2;

const NESTED: &str = "An agent that is taking turns has used ask-concurrent. That runs to its end in \
    one turn here, so the results may not be NetLogo's. Use ask there.";

#[derive(Debug, Default)]
pub struct Turns {
    /// The calls that each agent is in the middle of.
    stacks: Vec<Work>,
    /// The stack of the agent whose turn it is. The next three fields are that stack's.
    current: Option<usize>,
    pub address: usize,
    pub top: usize,
    pub limit: usize,
    /// The entry at which the function that is being entered is to go on with the topmost call.
    pub resumes: i32,
    /// The strings that agents may be in the middle of.
    begun: BTreeMap<usize, Rc<Function>>,
    /// By their numbers, the compiled functions that have gone on so far.
    resumed: Vec<Option<Compiled>>,
}

impl Turns {
    #[inline]
    pub fn cells(&mut self) -> &mut Cells {
        &mut self.stacks[self.current.expect("it is some agent's turn")].cells
    }

    /// What the collector must keep.
    pub fn values(&self) -> impl Iterator<Item = &[Value]> {
        self.stacks.iter().enumerate().map(|(place, stack)| {
            &stack.cells[..if self.current == Some(place) { self.top } else { stack.top }]
        })
    }

    /// That of the topmost call.
    #[inline]
    fn bookmark(&mut self) -> Bookmark {
        let top = self.top;
        self.cells()[top - 1].into()
    }

    #[inline]
    fn switch_to(&mut self, next: Option<usize>) {
        if let Some(last) = std::mem::replace(&mut self.current, next) {
            self.stacks[last].top = self.top;
        }
        if let Some(Work { cells, top }) = next.map(|next| &self.stacks[next]) {
            (self.address, self.top, self.limit) = (cells.address(), *top, cells.len());
        }
    }
}

/// Which function has left off, and at which of its entries.
#[derive(Clone, Copy)]
pub struct Bookmark {
    pub id: usize,
    pub entry: usize,
}

impl From<Bookmark> for Value {
    fn from(Bookmark { id, entry }: Bookmark) -> Self {
        Self((id as u64) << 32 | entry as u64)
    }
}

impl From<Value> for Bookmark {
    fn from(cell: Value) -> Self {
        Self { id: (cell.0 >> 32) as usize, entry: cell.index() }
    }
}

/// Lets the stack reach past its new top.
pub fn make_room(machine: &mut Machine) -> Outcome {
    let turns = &mut machine.turns;
    if turns.top > MOST_FRAME_WORDS {
        return fail(TOO_DEEP);
    }
    let room = 2 * turns.top + 16;
    turns.cells().grow_to(room);
    turns.switch_to(turns.current);
    Ok(())
}

/// The function that `run` calls within a turn. A string takes turns, but an anonymous command not.
pub fn version_in_turns(machine: &mut Machine, Place(id): Place) -> Place {
    let function = machine.program.function(id);
    if function.is_anonymous {
        return Place(id);
    }
    let function = machine.turns.begun.entry(id).or_insert(function);
    Place(machine.program.in_turns(function).id)
}

pub fn ask_concurrent(machine: &mut Machine, Set(set): Set, block: Value) -> Outcome {
    if machine.turns.current.is_some() {
        machine.output.warn(NESTED.to_owned());
    }
    let batch = machine.shuffled(set);
    let agents = machine.work.take(batch).to_vec();
    let prepare = |machine: &mut Machine| {
        let id = procedures::prepare(machine, block, Rest(Batch::items(machine.work.top)))?;
        Ok(machine.program.function(id.index()))
    };
    let result = machine.run_in_turns(&agents, &prepare).map(drop);
    if result.is_ok() && machine.world.is_dead(machine.me) {
        machine.signal = Signal::Died as i32;
        return Err(Fault::Passing);
    }
    result
}

/// Puts an agent's inputs in the next frame, and gives the function that it runs.
type Prepare<'a> = &'a dyn Fn(&mut Machine) -> Outcome<Rc<Function>>;

impl Machine {
    /// Has agents take turns in this order, and gives those whose code ended by `stop`.
    pub fn run_in_turns(&mut self, agents: &[Value], prepare: Prepare) -> Outcome<Vec<Value>> {
        let (first, outer) = (self.turns.stacks.len(), self.turns.current);
        self.turns.stacks.resize_with(first + agents.len(), Work::default);
        let taker = |(&agent, stack)| Taker { agent, stack, bookmark: None };
        let takers = agents.iter().zip(first..).map(taker).collect();
        let mut rounds = Rounds { takers, asker: self.me, prepare, stopped: Vec::new() };
        let result = self.reenter(|machine| {
            while !rounds.takers.is_empty() {
                rounds.next(machine)?;
            }
            Ok(rounds.stopped)
        });
        self.turns.switch_to(outer);
        self.turns.stacks.truncate(first);
        if outer.is_none() {
            self.turns.begun.clear();
            self.turns.resumed.clear();
        }
        result
    }

    /// Goes straight into compiled code, which itself checks that there is room.
    #[inline(always)]
    fn resume(&mut self, id: usize) -> Value {
        match self.turns.resumed.get(id) {
            Some(&Some(native)) => native.call(self),
            _ => self.resume_first_time(id),
        }
    }

    #[inline(never)]
    fn resume_first_time(&mut self, id: usize) -> Value {
        let (function, resumed) = (self.program.function(id), &mut self.turns.resumed);
        resumed.resize(resumed.len().max(id + 1), None);
        resumed[id] = function.native.get();
        self.catch_up_constants();
        self.call(&function)
    }
}

/// An agent that has more to do.
#[derive(Clone, Copy)]
struct Taker {
    agent: Value,
    stack: usize,
    /// That of its topmost call, once it has begun. With a copy here, a turn starts without waiting
    /// for the stack to come from memory.
    bookmark: Option<Bookmark>,
}

struct Rounds<'a> {
    takers: Vec<Taker>,
    asker: Value,
    prepare: Prepare<'a>,
    stopped: Vec<Value>,
}

impl Rounds<'_> {
    /// Gives each agent one turn. A browser optimises a function only for its next call, so this
    /// must not become a part of the loop that runs every round.
    #[inline(never)]
    fn next(&mut self, machine: &mut Machine) -> Outcome {
        let mut unfinished = 0;
        for place in 0..self.takers.len() {
            let taker = self.takers[place];
            if machine.world.is_dead(taker.agent) {
                continue;
            }
            machine.turns.switch_to(Some(taker.stack));
            let ending = match taker.bookmark {
                Some(bookmark) => self.go_on(machine, taker.agent, bookmark),
                None => self.begin(machine, taker.agent)?,
            };
            match ending {
                TURN_ENDED => {
                    let bookmark = Some(machine.turns.bookmark());
                    self.takers[unfinished] = Taker { bookmark, ..taker };
                    unfinished += 1;
                }
                STOPPED => self.stopped.push(taker.agent),
                Value::FAILED if machine.signal_is(Signal::Ended) => self.stopped.push(taker.agent),
                Value::FAILED if machine.signal_is(Signal::Error) => return Err(Fault::Passing),
                Value::FAILED if machine.signal_is(Signal::Report) => {
                    return fail("another agent cannot report for this procedure");
                }
                _ => {}
            }
        }
        self.takers.truncate(unfinished);
        Ok(())
    }

    /// Gives how an agent's code has ended, or that it has more to do.
    #[inline(never)]
    fn begin(&self, machine: &mut Machine, agent: Value) -> Outcome<Value> {
        (machine.me, machine.myself) = (agent, self.asker);
        let function = (self.prepare)(machine)?;
        Ok(machine.call(&machine.program.in_turns(&function)))
    }

    /// As [`Self::begin`]. The innermost call goes on first, and its callers as each returns.
    #[inline(always)]
    fn go_on(&self, machine: &mut Machine, agent: Value, mut bookmark: Bookmark) -> Value {
        loop {
            (machine.me, machine.myself) = (agent, self.asker);
            machine.turns.resumes = bookmark.entry as i32;
            let result = machine.resume(bookmark.id);
            let top = machine.turns.top;
            // The entry is still there if there was no room even to enter the function.
            if result == TURN_ENDED || std::mem::take(&mut machine.turns.resumes) != 0 || top == 0 {
                return result;
            }
            machine.turns.cells()[top - RESULT_BELOW_TOP] = result;
            bookmark = machine.turns.bookmark();
        }
    }
}
