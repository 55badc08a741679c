//! What a world says about itself. Nothing here changes it.

mod columns;
mod explain;
mod inspect;
mod odd;
mod stores;

pub use columns::{measures, table_header};
pub use odd::describe;
pub use stores::store_names;
