//! The processes that each colony runs before its adults take their turns.

mod brood;
mod fertility;
mod founding;
mod seasons;

pub use brood::{LARVA_BODY_SHARE, MEAL};
