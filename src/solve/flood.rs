//! The bit-parallel search: one layer of poses at a time, 64 poses at a time.
//!
//! Layer `k` holds the poses first reached with `k` rotations, so all of one
//! layer lie the same way. A pose is a bit at its tail's place in the grid's own
//! layout. For each word:
//!
//! ```text
//! horizontal = free & (free >> 1)        vertical = free & free_below
//! may rotate = horizontal & horizontal_below
//! ```
//!
//! Sliding down is an AND with the word above. Sliding right is one addition,
//! because the carry runs along the open bits and stops at the first closed one.
//! With the lowest bit on the left, as in the grid:
//!
//! ```text
//! open                                     1 1 1 1 0 1 1 0
//! seeds                                    0 1 0 0 0 0 0 0
//! open + seeds                             1 0 0 0 1 1 1 0
//! ((open + seeds) ^ open | seeds) & open   0 1 1 1 0 0 0 0
//! ```
//!
//! A word is visited only if it lies in the last layer, or right of or below a
//! word that has just gained a pose. A pose is gained once, so the work is linear
//! in the cells even with thousands of layers.

use std::ops::Range;

use super::trail::Entered;
use crate::puzzle::{Grid, Orientation, Pose};

/// `seen` with its extra row, and two lists of spans. A list has at most one span
/// for every two words, in a `Vec` that may be half empty.
pub(super) const BYTES_PER_WORD: usize = 24 + 2 * size_of::<Span>();

/// Neighbouring words that all gained a pose. It may run over many rows.
type Span = Range<u32>;

pub(super) struct Flood<'a> {
    grid: &'a Grid,
    /// The poses reached so far, by word and orientation. An empty row comes
    /// first: a word's own entry is at `word + stride`, the one above at `word`.
    seen: Vec<[u64; 2]>,
    /// The orientation of the newest layer.
    orientation: Orientation,
    /// The words of the newest layer, in order.
    layer: Vec<Span>,
    /// The words of the layer before, where rotations may begin the newest one.
    seeds: Vec<Span>,
}

impl<'a> Flood<'a> {
    /// Floods layer 0. `record` is told how the new poses of each word are entered.
    pub fn new(grid: &'a Grid, start: Pose, record: impl FnMut(usize, usize, Entered)) -> Self {
        let (word, bit) = grid.locate(start.row, start.col);
        let mut flood = Self {
            grid,
            seen: vec![[0; 2]; grid.words().len() + grid.stride()],
            orientation: start.orientation,
            layer: Vec::new(),
            seeds: Vec::new(),
        };
        flood.seeds.push(word as u32..word as u32 + 1);
        flood.fill(bit, record);
        flood
    }

    /// Floods the next layer, and says whether it holds any pose.
    pub fn advance(&mut self, record: impl FnMut(usize, usize, Entered)) -> bool {
        std::mem::swap(&mut self.layer, &mut self.seeds);
        self.layer.clear();
        self.orientation = self.orientation.other();
        self.fill(0, record);
        !self.layer.is_empty()
    }

    pub fn has_reached(&self, pose: Pose) -> bool {
        let (word, bit) = self.grid.locate(pose.row, pose.col);
        self.seen[word + self.grid.stride()][pose.orientation as usize] & bit != 0
    }

    pub fn orientation(&self) -> Orientation {
        self.orientation
    }

    /// The words of the newest layer in order, each with all the poses of that
    /// orientation reached there so far.
    pub fn layer(&self) -> impl Iterator<Item = (usize, u64)> {
        let seen = &self.seen[self.grid.stride()..];
        let words = self.layer.iter().cloned().flatten();
        words.map(|word| (word as usize, seen[word as usize][self.orientation as usize]))
    }

    fn fill(&mut self, start: u64, record: impl FnMut(usize, usize, Entered)) {
        match self.orientation {
            Orientation::Horizontal => self.fill_as::<0>(start, record),
            Orientation::Vertical => self.fill_as::<1>(start, record),
        }
    }

    /// Fills `layer` with poses of orientation `O`. `start` is a pose to add in
    /// the first word.
    ///
    /// Older layers in `seen` do no harm as sources: whatever they lead to has
    /// been seen already, and so is no longer open.
    fn fill_as<const O: usize>(
        &mut self,
        mut start: u64,
        mut record: impl FnMut(usize, usize, Entered),
    ) {
        let (free, stride) = (self.grid.words(), self.grid.stride());
        let seen = self.seen.as_mut_slice();
        let horizontal = |word: usize| free[word] & (free[word] >> 1 | free[word + 1] << 63);
        let (mut next_seed, mut next_above, mut word) = (0, 0, 0);
        loop {
            // The layer so far is its own queue: the words below it come next.
            let seed = self.seeds.get(next_seed);
            let above = self.layer.get(next_above);
            let below = above.map(|span| span.start + stride as u32..span.end + stride as u32);
            let due = match (seed, below) {
                (Some(seed), Some(below)) if below.start < seed.start => {
                    next_above += 1;
                    below
                }
                (Some(seed), _) => {
                    next_seed += 1;
                    seed.clone()
                }
                (None, Some(below)) => {
                    next_above += 1;
                    below
                }
                (None, None) => return,
            };

            word = word.max(due.start as usize);
            let mut first = word;
            let mut carry = 0;
            // Going on after any gain takes care of the carry, and crosses open
            // country in one span. The walls below the grid end it.
            while word < due.end as usize || first < word {
                let (above, here) = (seen[word][O], seen[word + stride]);
                let flat = horizontal(word);
                let fits = if O == 0 { flat } else { free[word] & free[word + stride] };
                let rotated = here[1 - O] & flat & horizontal(word + stride);

                let open = fits & !here[O];
                let seeds = (above | rotated | carry | start) & open;
                let gained = ((open.wrapping_add(seeds) ^ open) | seeds) & open;
                if gained != 0 {
                    seen[word + stride][O] = here[O] | gained;
                    let (from_above, from_left) = (gained & above, gained & (gained << 1 | carry));
                    record(word, O, Entered { from_above, from_left });
                } else {
                    if first < word {
                        self.layer.push(first as u32..word as u32);
                    }
                    first = word + 1;
                }
                (carry, start) = (gained >> 63, 0);
                word += 1;
            }
        }
    }
}
