//! A run-time error, with who met it and the chain of calls that led there.

use super::{Machine, Signal, Style};
use crate::code::Function;
use crate::fault::Fault;
use crate::syntax::source::Position;
use crate::values::{Kind, Value};
use formicary::{Error, ErrorCode};
use std::rc::Rc;

/// A longer chain is cut short, as after endless recursion.
const MOST_CALLS: usize = 12;

#[derive(Debug)]
pub struct Failure {
    /// What `error-message` reports.
    pub message: String,
    agent: String,
    /// From the innermost: each function, and where it had got to.
    calls: Vec<(Rc<Function>, Position)>,
    left_out: usize,
}

impl Machine {
    /// Notes why the current call fails, and gives the mark of failure.
    #[cold]
    pub fn record(&mut self, fault: Fault) -> Value {
        if let Fault::Message(message) = fault {
            let agent = match self.text_of(self.me, Style::Plain) {
                _ if self.me == Value::OBSERVER => "the observer".to_owned(),
                Ok(name) if !self.world.is_dead(self.me) => name.replace(['(', ')'], ""),
                _ => format!("a dead {}", Kind::of(self.me).name()),
            };
            let message = *message;
            self.failure = Some(Failure { message, agent, calls: Vec::new(), left_out: 0 });
            self.signal = Signal::Error as i32;
        }
        Value::FAILED
    }

    pub fn signal_is(&self, signal: Signal) -> bool {
        self.signal == signal as i32
    }

    /// Adds a function that the failure is leaving.
    pub(super) fn add_call(&mut self, function: Rc<Function>, at: u32) {
        let Some(failure) = &mut self.failure else { return };
        if failure.calls.len() >= MOST_CALLS {
            failure.left_out += 1;
            return;
        }
        let position = Position { source: function.position.source.clone(), at };
        failure.calls.push((function, position));
    }

    /// The error behind a fault. There is none if code only left early.
    pub fn take_failure(&mut self, fault: Fault) -> Option<Failure> {
        self.record(fault);
        self.failure.take().filter(|_| self.signal_is(Signal::Error))
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        let Some((_, position)) = failure.calls.first() else {
            return Self::new(ErrorCode::Model, failure.message);
        };
        let mut text =
            format!("{}\n  {} was running {}", failure.message, failure.agent, position.word());
        for (function, position) in &failure.calls {
            let name =
                if function.is_anonymous { "an anonymous procedure" } else { &function.name };
            text += &match name {
                "" => format!("\n  from {position}"),
                _ => format!("\n  in {name} ({position})"),
            };
        }
        if failure.left_out > 0 {
            text += &format!("\n  and {} more calls", failure.left_out);
        }
        position.error(&text)
    }
}
