//! Where lowered code finds the machine's parts: by offset if it is compiled, and by these methods
//! if it is interpreted.

use super::Machine;
use crate::code::{Area, Register};
use crate::values::{Cells, Value};
use std::mem::offset_of;

pub const ME: usize = offset_of!(Machine, me);
pub const MYSELF: usize = offset_of!(Machine, myself);
pub const SIGNAL: usize = offset_of!(Machine, signal);
pub const COLLECTION_IS_DUE: usize = offset_of!(Machine, heap.due);
pub const WORK: usize = offset_of!(Machine, work.cells) + Cells::ADDRESS;
pub const WORK_TOP: usize = offset_of!(Machine, work.top);
pub const WORK_LIMIT: usize = offset_of!(Machine, work.cells) + Cells::LENGTH;
pub const FRAMES: usize = offset_of!(Machine, frames.cells) + Cells::ADDRESS;
pub const FRAME_TOP: usize = offset_of!(Machine, frames.top);
pub const FRAME_LIMIT: usize = offset_of!(Machine, frames.limit);
pub const GLOBALS: usize = offset_of!(Machine, globals) + Cells::ADDRESS;
pub const CONSTANTS: usize = offset_of!(Machine, constants) + Cells::ADDRESS;
pub const TURTLES: usize = offset_of!(Machine, world.turtles.records.cells) + Cells::ADDRESS;
pub const LINKS: usize = offset_of!(Machine, world.links.records.cells) + Cells::ADDRESS;
pub const PATCHES: usize = offset_of!(Machine, world.patches.cells) + Cells::ADDRESS;
pub const COLUMNS: usize = offset_of!(Machine, world.patches.addresses);
pub const PATCH_COUNT: usize = offset_of!(Machine, world.patches.count);
pub const TIES: usize = offset_of!(Machine, world.links.ties);
pub const WORDS: usize = offset_of!(Machine, random.words);
pub const NEXT_WORD: usize = offset_of!(Machine, random.next);
pub const STREAM: usize = offset_of!(Machine, random.stream);
pub const TURNS: usize = offset_of!(Machine, turns.address);
pub const TURN_TOP: usize = offset_of!(Machine, turns.top);
pub const TURN_LIMIT: usize = offset_of!(Machine, turns.limit);
pub const RESUMES: usize = offset_of!(Machine, turns.resumes);

impl Machine {
    pub fn area(&mut self, area: Area) -> &mut [Value] {
        match area {
            Area::Globals => &mut self.globals,
            Area::Turtles => &mut self.world.turtles.records.cells,
            Area::Patches => &mut self.world.patches.cells,
            Area::Column(field) => self.world.patches.column_onward(field.into()),
            Area::Links => &mut self.world.links.records.cells,
            Area::Work => &mut self.work.cells,
            Area::Turns => self.turns.cells(),
        }
    }

    pub fn read(&self, register: Register) -> i32 {
        match register {
            Register::WorkTop => self.work.top as i32,
            Register::CollectionIsDue => self.heap.due,
            Register::Signal => self.signal,
            Register::PatchCount => self.world.patches.count as i32,
            Register::WorkLimit => self.work.cells.len() as i32,
            Register::Ties => self.world.links.ties as i32,
            Register::NextWord => self.random.next as i32,
            Register::Stream => self.random.stream as i32,
            Register::TurnTop => self.turns.top as i32,
            Register::TurnLimit => self.turns.limit as i32,
            Register::Resumes => self.turns.resumes,
        }
    }

    pub fn write(&mut self, register: Register, value: i32) {
        match register {
            Register::WorkTop => self.work.top = value as usize,
            Register::Signal => self.signal = value,
            Register::NextWord => self.random.next = value as usize,
            Register::TurnTop => self.turns.top = value as usize,
            Register::Resumes => self.turns.resumes = value,
            _ => unreachable!("code only reads the other registers"),
        }
    }
}
