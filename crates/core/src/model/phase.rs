//! A phase of a Rust model.

use super::passes::{each_patch, each_turtle};
use super::{Patch, Turtle};
use crate::World;
use crate::lifecycle::Rows;
use crate::project::{Actors, Order, PhasePlan};

/// A rule inside its loop over those who act, so that it is inlined there.
type Pass<M> = Box<dyn Fn(&M, &mut World, Rows) + Send + Sync>;

/// One phase of a tick: its name, who acts, in what order, and the rule that each follows. See
/// [`Model::phases`](super::Model::phases).
pub struct Phase<M> {
    pub(super) plan: PhasePlan,
    pub(super) pass: Pass<M>,
}

impl<M> Phase<M> {
    fn new(name: &str, actors: Actors, pass: Pass<M>) -> Self {
        let (name, about) = (name.to_owned(), String::new());
        Self { plan: PhasePlan { name, actors, kinds: Vec::new(), order: None, about }, pass }
    }

    /// A phase in which Main acts once.
    pub fn main(name: &str, rule: impl Fn(&M, &mut World) + Send + Sync + 'static) -> Self {
        Self::new(name, Actors::Main, Box::new(move |model, world, _| rule(model, world)))
    }

    /// A phase in which every patch acts, by default row by row.
    pub fn patches(name: &str, rule: impl Fn(&M, &mut Patch) + Send + Sync + 'static) -> Self {
        let pass: Pass<M> =
            Box::new(move |model, world, rows| each_patch(model, world, rows, &rule));
        Self::new(name, Actors::Patches, pass)
    }

    /// A phase in which every turtle acts, by default in a new random order.
    pub fn turtles(name: &str, rule: impl Fn(&M, &mut Turtle) + Send + Sync + 'static) -> Self {
        let rule = move |model: &M, turtle: &mut Turtle| {
            turtle.is_acting_in_phase = true;
            rule(model, turtle);
        };
        let pass: Pass<M> =
            Box::new(move |model, world, rows| each_turtle(model, world, rows, &rule));
        Self::new(name, Actors::Turtles, pass)
    }

    /// Lets only the turtles of this kind act. Call it again to add another kind.
    pub fn kind(mut self, name: &str) -> Self {
        self.plan.kinds.push(name.to_owned());
        self
    }

    /// Sets the order in which they act.
    pub fn order(mut self, order: Order) -> Self {
        self.plan.order = Some(order);
        self
    }

    /// Says what happens in it, for the ODD description.
    pub fn about(mut self, about: &str) -> Self {
        self.plan.about = about.to_owned();
        self
    }
}
