//! The turtles on each patch, in order of arrival, which decides the order of `turtles-here`.

use std::ops::Range;

/// Chains of turtles' slots. Slot 0 stands for none, and may be written to, which saves branches.
#[derive(Debug, Default)]
pub struct Residents {
    /// For each patch, its first turtle, its last, and how many it has.
    chains: Vec<[u32; 3]>,
    /// For each turtle, the one before it and the one after it.
    beside: Vec<[u32; 2]>,
}

/// The first turtles of the patches that a search has found occupied.
#[derive(Debug, Default)]
pub struct Firsts {
    slots: Vec<u32>,
    count: usize,
}

impl Firsts {
    #[cold]
    fn grow(&mut self, more: usize) {
        self.slots.resize(2 * (self.count + more), 0);
    }

    /// Empties it.
    #[inline]
    pub fn take(&mut self) -> &[u32] {
        &self.slots[..std::mem::take(&mut self.count)]
    }
}

const FIRST: usize = 0;
const COUNT: usize = 2;
const BEFORE: usize = 0;
const AFTER: usize = 1;

impl Residents {
    pub fn new(patches: usize) -> Self {
        Self { chains: vec![[0; 3]; patches], beside: Vec::new() }
    }

    /// Makes room for a new turtle.
    #[inline]
    pub fn expect(&mut self, turtle: usize) {
        if turtle >= self.beside.len() {
            self.beside.resize(turtle * 2, [0; 2]);
        }
    }

    #[inline(always)]
    pub fn arrive(&mut self, patch: usize, turtle: usize) {
        let ([first, last, count], own) = (self.chains[patch], turtle as u32);
        self.chains[patch] = [if count == 0 { own } else { first }, own, count + 1];
        self.beside[last as usize][AFTER] = own;
        self.beside[turtle] = [last, 0];
    }

    #[inline(always)]
    pub fn leave(&mut self, patch: usize, turtle: usize) {
        let ([first, last, count], [before, after]) = (self.chains[patch], self.beside[turtle]);
        let first = if before == 0 { after } else { first };
        let last = if after == 0 { before } else { last };
        self.chains[patch] = [first, last, count - 1];
        self.beside[before as usize][AFTER] = after;
        self.beside[after as usize][BEFORE] = before;
    }

    #[inline]
    pub fn count(&self, patch: usize) -> usize {
        self.chains[patch][COUNT] as usize
    }

    /// Adds the first turtle of each of some patches that has any. No branch depends on which do.
    #[inline(always)]
    pub fn add_firsts(&self, patches: Range<usize>, firsts: &mut Firsts) {
        let (chains, mut count) = (&self.chains[patches], firsts.count);
        if count + chains.len() > firsts.slots.len() {
            firsts.grow(chains.len());
        }
        let slots = firsts.slots.as_mut_slice();
        for chain in chains {
            slots[count] = chain[FIRST];
            count += usize::from(chain[FIRST] != 0);
        }
        firsts.count = count;
    }

    /// The slots of the turtles on a patch.
    #[inline]
    pub fn on(&self, patch: usize) -> impl Iterator<Item = usize> {
        self.onward_from(self.chains[patch][FIRST])
    }

    /// A turtle's slot, and those of the later arrivals on its patch.
    #[inline(always)]
    pub fn onward_from(&self, first: u32) -> impl Iterator<Item = usize> {
        let mut next = first as usize;
        std::iter::from_fn(move || {
            let turtle = (next != 0).then_some(next)?;
            next = self.beside[turtle][AFTER] as usize;
            Some(turtle)
        })
    }
}
