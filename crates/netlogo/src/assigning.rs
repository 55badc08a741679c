//! Setting an agent's variable for it, as importing and restoring a world do.

use crate::fault::Outcome;
use crate::machine::Machine;
use crate::primitives::{Place, variables};
use crate::values::{Kind, Value};

impl Machine {
    /// Sets a variable as the agent's own code would, which checks the value of a built-in one.
    #[inline]
    pub fn assign(&mut self, agent: Value, field: usize, value: Value) -> Outcome {
        let running = std::mem::replace(&mut self.me, agent);
        let outcome = match Kind::of(agent) {
            Kind::Patch => variables::set_patch_field(self, Place(field), value),
            Kind::Link => variables::set_link_field(self, Place(field), value),
            _ => variables::set_turtle_field(self, Place(field), value),
        };
        self.me = running;
        outcome
    }
}
