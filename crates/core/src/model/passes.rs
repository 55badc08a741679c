//! The loops that call a hook on each patch or turtle, with the hook inlined.
//!
//! They are not inlined themselves, so that they keep more in registers, and know that a write to a
//! Store changes neither the model nor the world's own fields. An empty hook's loop vanishes.

use super::{Patch, Turtle};
use crate::lifecycle::Rows;
use crate::{PatchId, TurtleRow, World};

/// The rows `first + offset`. One loop over these serves a range and a list alike, which matters
/// because a long hook is inlined only if it is called from one place.
#[derive(Clone, Copy)]
struct Batch<'a> {
    first: u32,
    offsets: &'a [u32],
}

static COUNTING: [u32; 256] = {
    let mut numbers = [0; _];
    let mut place = 0;
    while place < numbers.len() {
        numbers[place] = place as u32;
        place += 1;
    }
    numbers
};

#[inline(always)]
fn in_batches(rows: Rows, mut visit: impl FnMut(Batch)) {
    match rows {
        Rows::List(offsets) => visit(Batch { first: 0, offsets }),
        Rows::Range(rows) => {
            for first in rows.clone().step_by(COUNTING.len()) {
                let count = COUNTING.len().min((rows.end - first) as usize);
                visit(Batch { first, offsets: &COUNTING[..count] });
            }
        }
    }
}

pub(super) fn each_patch<M>(
    model: &M,
    world: &mut World,
    rows: Rows,
    hook: &impl Fn(&M, &mut Patch),
) {
    in_batches(rows, |batch| visit_patches(model, world, batch, hook));
}

#[inline(never)]
fn visit_patches<M>(model: &M, world: &mut World, batch: Batch, hook: &impl Fn(&M, &mut Patch)) {
    for offset in batch.offsets {
        hook(model, &mut world.patch(PatchId(batch.first + offset)));
    }
}

/// The positions of a population too large for the cache are fetched ahead, a few at a time.
pub(super) fn each_turtle<M>(
    model: &M,
    world: &mut World,
    rows: Rows,
    hook: &impl Fn(&M, &mut Turtle),
) {
    const TURTLES_IN_CACHE: u32 = 20_000;
    const FETCHED_AT_ONCE: usize = 64;
    match rows {
        Rows::List(list) if world.turtle_count() > TURTLES_IN_CACHE => {
            for offsets in list.chunks(FETCHED_AT_ONCE) {
                world.fetch_positions(offsets);
                visit_turtles(model, world, Batch { first: 0, offsets }, hook);
            }
        }
        _ => in_batches(rows, |batch| visit_turtles(model, world, batch, hook)),
    }
}

#[inline(never)]
fn visit_turtles<M>(model: &M, world: &mut World, batch: Batch, hook: &impl Fn(&M, &mut Turtle)) {
    for offset in batch.offsets {
        let turtle = TurtleRow(batch.first + offset);
        if !world.is_zombie(turtle) {
            hook(model, &mut world.turtle(turtle));
        }
    }
}
