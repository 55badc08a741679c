//! The answer to a radius query.

/// Rows whose marks share a word.
const WORD: usize = 64;

/// Rows, of which the marked ones were found. Leaving the others in place saves packing
/// the list, and lets the compiler turn a visit that only counts into a count of bits.
#[derive(Debug, Default)]
pub(crate) struct Hits {
    /// It only grows, and is at least as long as `marks`.
    rows: Vec<[u32; WORD]>,
    marks: Vec<u64>,
}

impl Hits {
    /// Makes room for this many rows, and lends them and their clear marks to be filled.
    #[inline(always)]
    pub(super) fn lend(&mut self, count: usize) -> (&mut [u32], &mut [u16]) {
        let words = count.div_ceil(WORD);
        if self.rows.len() < words {
            self.grow(words);
        }
        self.marks.clear();
        for _ in 0..words {
            self.marks.push(0);
        }
        (self.rows.as_flattened_mut(), bytemuck::cast_slice_mut(&mut self.marks))
    }

    #[cold]
    fn grow(&mut self, words: usize) {
        self.rows.resize(words, [0; WORD]);
    }

    /// Becomes these rows, all of them marked.
    pub(super) fn set(&mut self, found: &[u32]) {
        let (rows, marks) = self.lend(found.len());
        rows[..found.len()].copy_from_slice(found);
        for (marks, sixteen) in marks.iter_mut().zip(found.chunks(16)) {
            *marks = u16::MAX >> (16 - sixteen.len());
        }
    }

    /// Visits the rows that were found, in order.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(u32)) {
        for (rows, &marks) in self.rows.iter().zip(&self.marks) {
            let mut rest = marks;
            while rest != 0 {
                visit(rows[rest.trailing_zeros() as usize % WORD]);
                rest &= rest - 1;
            }
        }
    }

    /// The number of rows that were found.
    pub fn count(&self) -> u32 {
        self.marks.iter().map(|marks| marks.count_ones()).sum()
    }

    /// Drops the rows that `accepts` is false of, with no branch that is hard to predict.
    #[inline(always)]
    pub fn retain(&mut self, accepts: impl Fn(u32) -> bool) {
        for (rows, marks) in self.rows.iter().zip(&mut self.marks) {
            let (mut rest, mut kept) = (*marks, 0);
            while rest != 0 {
                let place = rest.trailing_zeros();
                kept |= u64::from(accepts(rows[place as usize % WORD])) << place;
                rest &= rest - 1;
            }
            *marks = kept;
        }
    }

    /// Makes `list` the rows that were found.
    #[inline(never)]
    pub fn write_to(&self, list: &mut Vec<u32>) {
        list.resize(self.count() as usize, 0);
        // Pushing would store the length, and check the capacity, for each row.
        let (slots, mut place) = (list.as_mut_slice(), 0);
        self.for_each(|row| {
            slots[place] = row;
            place += 1;
        });
    }
}
