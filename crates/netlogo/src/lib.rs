#![doc = include_str!("../README.md")]

mod code;
mod color;
mod delimited;
mod export;
mod extensions;
mod fault;
mod files;
mod import;
mod interface;
mod limits;
mod lower;
mod machine;
mod model;
mod output;
mod picture;
mod plots;
mod primitives;
mod program;
mod random;
mod review;
mod rounding;
mod snapshot;
mod syntax;
mod values;
mod workspace;
mod world;

pub use code::native::Linker;
pub use files::Folder;
pub use machine::loops::{LongLoop, watch_loops};
pub use model::{Host, NetLogoModel, Outline, Printer, RUN_NUMBER, Recording, Row, Sources};
pub use program::{Options, Program};
pub use random::Stream;
pub use review::{CodeTab, Remark, Word, WordKind};
pub use workspace::{Ending, Workspace};
