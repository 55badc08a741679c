//! The variables of turtles or of links, one record each.

use super::fields::{BREED, HANDLE};
use super::schema::Family;
use crate::fault::{Outcome, fail};
use crate::limits::MOST_VARIABLES;
use crate::values::{Cells, Kind, Value};

/// A slot is reused under a new generation, so a handle on its last agent stays dead.
#[derive(Debug)]
pub struct Records {
    pub cells: Cells,
    kind: Kind,
    width: usize,
    /// Slot 0 is never used, so that it can stand for no agent.
    slots: usize,
    free: Vec<Value>,
    /// Agents that may still be running code, whose records must stay as they are.
    dying: Vec<Value>,
}

impl Records {
    pub fn new(kind: Kind, width: usize) -> Self {
        let cells = Cells::zeros(width);
        Self { cells, kind, width, slots: 1, free: Vec::new(), dying: Vec::new() }
    }

    /// Makes an agent whose fields are left for the caller to fill.
    #[inline]
    pub fn add(&mut self) -> Outcome<Value> {
        let agent = match self.free.pop() {
            Some(last) => Value::agent(self.kind, last.slot(), last.generation() + 1),
            None => self.add_slot()?,
        };
        self.set(agent, HANDLE, agent);
        Ok(agent)
    }

    fn add_slot(&mut self) -> Outcome<Value> {
        let needed = (self.slots + 1) * self.width;
        if needed > MOST_VARIABLES || self.slots > Value::SLOT_MASK as usize {
            let plural = self.kind.plural();
            return fail(format!("the {plural}' variables would need more than 1 GiB; make fewer"));
        }
        if needed > self.cells.len() {
            self.cells.grow_to((needed + needed / 2).min(MOST_VARIABLES));
        }
        self.slots += 1;
        Ok(Value::agent(self.kind, self.slots - 1, 0))
    }

    #[inline]
    pub fn remove(&mut self, agent: Value) {
        self.set(agent, HANDLE, Value::ZERO);
        if agent.generation() < Value::SLOT_MASK {
            self.dying.push(agent);
        }
    }

    /// Frees the slots of the dead. No agent but the observer may be running code.
    #[inline]
    pub fn recycle(&mut self) {
        if !self.dying.is_empty() {
            self.free.append(&mut self.dying);
        }
    }

    #[inline]
    pub fn is_alive(&self, agent: Value) -> bool {
        self.get(agent, HANDLE) == agent
    }

    /// The living agent in a slot.
    #[inline]
    pub fn agent_in(&self, slot: usize) -> Value {
        self.cells[slot * self.width + HANDLE]
    }

    #[inline]
    pub fn get(&self, agent: Value, field: usize) -> Value {
        self.cells[agent.slot() * self.width + field]
    }

    #[inline]
    pub fn set(&mut self, agent: Value, field: usize, value: Value) {
        self.cells[agent.slot() * self.width + field] = value;
    }

    #[inline]
    pub fn breed(&self, agent: Value) -> usize {
        self.get(agent, BREED).index()
    }

    #[inline]
    pub fn record(&mut self, agent: Value) -> &mut [Value] {
        &mut self.cells[agent.slot() * self.width..][..self.width]
    }

    /// The first fields of a record, which then need no check of their bounds.
    #[inline(always)]
    pub fn head<const COUNT: usize>(&self, agent: Value) -> &[Value; COUNT] {
        self.head_in(agent.slot())
    }

    #[inline(always)]
    pub fn head_in<const COUNT: usize>(&self, slot: usize) -> &[Value; COUNT] {
        self.cells[slot * self.width..].first_chunk().expect("a record is whole")
    }

    #[inline(always)]
    pub fn head_mut<const COUNT: usize>(&mut self, agent: Value) -> &mut [Value; COUNT] {
        self.cells[agent.slot() * self.width..].first_chunk_mut().expect("a record is whole")
    }

    /// Gives `to` every field of `from` but its handle.
    #[inline]
    pub fn copy(&mut self, from: Value, to: Value) {
        let start = from.slot() * self.width;
        self.cells.copy_within(start + 1..start + self.width, to.slot() * self.width + 1);
    }

    /// Changes an agent's breed. It keeps the variables that both breeds own.
    pub fn change_breed(&mut self, family: &Family, agent: Value, breed: usize) {
        let old = self.breed(agent);
        for &owned in &family.breeds[breed].owns {
            let variable = &family.variables[owned];
            if !variable.owners.contains(&old) {
                self.set(agent, variable.field, Value::ZERO);
            }
        }
        self.set(agent, BREED, Value::breed(self.kind, breed));
    }

    /// Every field in use, for the collector.
    pub fn values(&self) -> &[Value] {
        &self.cells[..self.slots * self.width]
    }
}
