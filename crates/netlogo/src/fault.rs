//! How a primitive fails.

/// The result of running something.
pub type Outcome<T = ()> = Result<T, Fault>;

/// It is one word, so that a primitive that may fail needs no room on the stack for it.
#[derive(Debug)]
pub enum Fault {
    /// What went wrong. The machine adds where, and who was running.
    #[allow(clippy::box_collection)]
    Message(Box<String>),
    /// Code that the primitive ran has failed or left early, and the machine knows why.
    Passing,
}

impl Fault {
    #[cold]
    #[inline(never)]
    pub fn new(message: impl Into<String>) -> Self {
        Self::Message(Box::new(message.into()))
    }
}

#[inline(always)]
pub fn fail<T>(message: impl Into<String>) -> Outcome<T> {
    Err(Fault::new(message))
}
