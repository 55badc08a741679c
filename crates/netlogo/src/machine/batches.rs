//! Turning agentsets into batches, and the steps of the loops that code runs over them.

use super::Machine;
use crate::fault::{Outcome, fail};
use crate::primitives::{Agents, Loose, Place, Set};
use crate::values::{Batch, Kind, Types, Value};

impl Machine {
    /// The living members of an agentset that is on the heap.
    pub fn living(&self, set: Value) -> impl Iterator<Item = Value> {
        self.heap.set(set).iter().copied().filter(|&agent| !self.world.is_dead(agent))
    }

    /// The size of an agentset or of a batch, which stays where it is.
    #[inline]
    pub fn count(&self, set: Value) -> usize {
        match (set.as_batch(), set.as_breed()) {
            (Some(batch), _) => self.work.top - batch.start(),
            (_, Some((Kind::Patch, _))) => self.world.patches.count,
            (_, Some((Kind::Link, breed))) => self.world.links.count(breed),
            (_, Some((_, breed))) => self.world.turtles.count(breed),
            _ if self.can_hold_dead(set) => self.living(set).count(),
            _ => self.heap.set(set).len(),
        }
    }

    #[inline]
    pub fn can_hold_dead(&self, set: Value) -> bool {
        set.set_kind() != Some(Kind::Patch) || self.world.patches.has_shrunk()
    }

    /// An agentset as a batch, with any members that have died since it was made.
    fn spread(&mut self, set: Value) -> Batch {
        let (work, world) = (&mut self.work, &mut self.world);
        let Some((kind, breed)) = set.as_breed() else {
            let start = work.extend(self.heap.set(set).iter().copied());
            let batch = Batch::agents(set.set_kind().unwrap_or(Kind::Turtle), start);
            return if self.can_hold_dead(set) { batch.stale() } else { batch };
        };
        let start = work.top;
        match kind {
            Kind::Patch => _ = work.extend((0..world.patches.count).map(Value::patch)),
            Kind::Link => world.links.members(breed).for_each(|link| work.push(link)),
            _ => _ = work.extend(world.turtles.members(breed).iter().map(|member| member.turtle)),
        }
        Batch::agents(kind, start).of_breed()
    }

    /// An agentset's living members as a batch, in order.
    #[inline]
    pub fn members(&mut self, set: Value) -> Batch {
        set.as_batch().unwrap_or_else(|| self.spread_living(set))
    }

    fn spread_living(&mut self, set: Value) -> Batch {
        let batch = self.spread(set);
        if batch.may_hold_dead() {
            self.work.retain(batch, |agent| !self.world.is_dead(agent));
        }
        Batch::agents(batch.kind().unwrap_or(Kind::Turtle), batch.start())
    }

    /// Marks an agentset's members, and pops it if it is a batch.
    pub fn mark_members(&mut self, set: Value) {
        let batch = self.members(set);
        self.marks.clear();
        self.work.take(batch).iter().for_each(|&agent| _ = self.marks.add(agent));
    }

    /// An agentset as a batch that is about to be shuffled. Its dead members take part.
    #[inline]
    fn for_shuffle(&mut self, set: Value) -> Batch {
        set.as_batch().unwrap_or_else(|| self.spread(set))
    }

    /// An agentset's living members as a batch, in random order.
    pub fn shuffled(&mut self, set: Value) -> Batch {
        let batch = self.for_shuffle(set);
        let agents = self.work.view(batch);
        for place in 0..agents.len().saturating_sub(1) {
            agents.swap(place, place + self.random.place(agents.len() - place));
        }
        self.work.retain(batch, |agent| !self.world.is_dead(agent));
        Batch::agents(batch.kind().unwrap_or(Kind::Turtle), batch.start())
    }
}

pub fn members(_: &mut Machine, Agents(batch): Agents) -> Batch {
    batch
}

pub fn draw_place(machine: &mut Machine, Place(count): Place) -> Place {
    Place(machine.random.place(count))
}

pub fn begin_set_shuffle(machine: &mut Machine, Set(set): Set) -> Batch {
    machine.for_shuffle(set)
}

/// As [`begin_set_shuffle`], for an agentset or one agent.
pub fn begin_shuffle(machine: &mut Machine, target: Value) -> Outcome<Batch> {
    match target.kind() {
        Some(kind) if !machine.world.is_dead(target) => {
            Ok(Batch::agents(kind, machine.work.extend([target].into_iter())).of_single())
        }
        _ if target.set_kind().is_some() => Ok(machine.for_shuffle(target)),
        _ => super::support::bad_target(machine, target),
    }
}

pub fn begin_ask(machine: &mut Machine, target: Value) -> Outcome<Batch> {
    if machine.me == Value::OBSERVER {
        machine.world.recycle();
        machine.clock.forget_agents();
    } else if let Some((kind @ (Kind::Turtle | Kind::Patch), 0)) = target.as_breed() {
        let plural = kind.plural();
        return fail(format!(
            "only the observer may ask all {plural}; is this inside another ask?"
        ));
    }
    begin_shuffle(machine, target)
}

/// Makes the results of `of` a list, unless one agent was asked.
pub fn finish_of(machine: &mut Machine, batch: Loose<{ Types::ANY.0 }>) -> Value {
    let batch = Batch(batch.0);
    if batch.is_single() { machine.work.take(batch)[0] } else { Batch::items(batch.start()).0 }
}

pub fn shuffle(machine: &mut Machine, Set(set): Set) -> Batch {
    machine.shuffled(set)
}

/// Moves the answers above a ranking's `end` down, to follow as many agents as gave one.
pub fn close_up(machine: &mut Machine, batch: Value, Place(end): Place) -> Batch {
    let (work, batch) = (&mut machine.work, Batch(batch));
    let count = work.top - end;
    work.cells.copy_within(end..work.top, batch.start() + count);
    work.top = batch.start() + 2 * count;
    batch
}

/// A batch with room above it for an answer from each agent.
pub fn begin_ranking(machine: &mut Machine, Set(set): Set, is_shuffled: bool) -> Batch {
    let batch = if is_shuffled { machine.for_shuffle(set) } else { machine.members(set) };
    machine.work.reserve(machine.work.top - batch.start());
    batch
}
