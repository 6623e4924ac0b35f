//! The bit-parallel search: one layer of poses at a time, 64 poses at a time.
//!
//! Layer `k` holds the poses first reached with `k` rotations, so all of one
//! layer lie the same way. A pose is a bit at its tail's place. For each word:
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
//! The search runs down the grid's strips of 64 columns, so the word above is in a register.
//! A run starts only where the last layer may rotate or the strip to the left has
//! reached its edge, and it ends soon after its last gain. A pose is gained once,
//! so the work is linear in the cells even with thousands of layers.

use super::trail::Gain;
use crate::puzzle::{Grid, Orientation, Pose};

/// The most rows that a run passes without a gain. Passing a few is quicker than
/// a branch that cannot be predicted, and the limit keeps the work linear.
const SLACK: usize = 4;

/// The most bytes that a flood takes on a grid of this many words.
#[cfg(feature = "server")]
pub(super) fn memory_bound(words: usize) -> usize {
    // A run that adds a span has two words or more, and a `Vec` may be half empty.
    let lists = 3 * size_of::<Span>() * words;
    lists + size_of::<[u64; 2]>() * (words + words.min(Grid::MAX_SIDE))
}

/// Some rows of one strip. Spans sort in the order of the search.
#[derive(Clone, Copy)]
struct Span {
    strip: u16,
    start: u16,
    end: u16,
}

impl Span {
    /// From the first to the last of `rows`, whose lowest bit is the row before `end`.
    fn around(rows: u64, strip: usize, end: usize) -> Option<Self> {
        let (strip, end) = (strip as u16, end as u16);
        let start = end - 1 - rows.checked_ilog2()? as u16;
        Some(Self { strip, start, end: end - rows.trailing_zeros() as u16 })
    }

    fn order(self) -> u32 {
        u32::from(self.strip) << 16 | u32::from(self.start)
    }
}

pub(super) struct Flood<'a> {
    grid: &'a Grid,
    /// The rows and the strips that are searched.
    height: usize,
    strips: usize,
    /// The poses reached so far, by strip, row and orientation. An empty strip stands
    /// left of the first, and the others are added as the search comes to them.
    seen: Vec<[u64; 2]>,
    /// The orientation of the newest layer.
    orientation: Orientation,
    /// Where the layer before could rotate into the newest.
    seeds: Vec<Span>,
    /// Where the newest layer slid in from the strip to the left.
    spills: Vec<Span>,
    /// Where the newest layer can rotate into poses not yet seen.
    turns: Vec<Span>,
}

impl<'a> Flood<'a> {
    /// Floods layer 0, and shows each gain to `record`. The search stops at the row
    /// and the strip of `last`, which must be neither above nor left of `start`.
    pub fn new(grid: &'a Grid, start: Pose, last: Pose, mut record: impl FnMut(Gain)) -> Self {
        let (height, strips) = (last.row + 1, last.col / 64 + 1);
        let mut flood = Self {
            grid,
            height,
            strips,
            seen: Vec::with_capacity((strips + 1) * height),
            orientation: start.orientation,
            seeds: Vec::new(),
            spills: Vec::new(),
            turns: Vec::new(),
        };
        // Seed the start as if entered from above; the walk back stops before it reads that bit.
        let (mut row, mut above) = (start.row, 1 << (start.col % 64));
        while above != 0 {
            (row, above) = flood.run(start.col / 64, row, 1, above, &mut record);
        }
        flood.fill(record);
        flood
    }

    /// Floods the next layer, unless there is none.
    pub fn advance(&mut self, record: impl FnMut(Gain)) -> bool {
        std::mem::swap(&mut self.turns, &mut self.seeds);
        self.turns.clear();
        self.spills.clear();
        self.orientation = self.orientation.other();
        self.fill(record);
        !self.seeds.is_empty()
    }

    pub fn has_reached(&self, pose: Pose) -> bool {
        let word = self.seen.get((pose.col / 64 + 1) * self.height + pose.row);
        word.is_some_and(|word| word[pose.orientation as usize] >> (pose.col % 64) & 1 != 0)
    }

    /// Runs over the seeds, and over the spills as they come, in one sorted sweep.
    #[inline(always)]
    fn fill(&mut self, mut record: impl FnMut(Gain)) {
        let (mut next_seed, mut next_spill) = (0, 0);
        let (mut strip, mut row) = (0, 0);
        loop {
            let due = match (self.seeds.get(next_seed), self.spills.get(next_spill)) {
                (Some(&seed), spill) if spill.is_none_or(|spill| seed.order() < spill.order()) => {
                    next_seed += 1;
                    seed
                }
                (_, Some(&spill)) => {
                    next_spill += 1;
                    spill
                }
                (_, None) => return,
            };
            let done = if strip == due.strip { row } else { 0 };
            (strip, row) = (due.strip, done.max(due.start.into()));
            let (end, mut above) = (usize::from(due.end), 0);
            while row < end || above != 0 {
                let least = end.saturating_sub(row).min(SLACK);
                (row, above) = self.run(strip.into(), row, least, above, &mut record);
            }
        }
    }

    #[inline(always)]
    fn run(
        &mut self,
        strip: usize,
        start: usize,
        least: usize,
        above: u64,
        record: impl FnMut(Gain),
    ) -> (usize, u64) {
        match self.orientation {
            Orientation::Horizontal => self.run_as::<0>(strip, start, least, above, record),
            Orientation::Vertical => self.run_as::<1>(strip, start, least, above, record),
        }
    }

    /// Floods `least` rows from `start`, and on while they gain, up to 64 in all.
    /// Returns the next row, and the poses that may slide down into it.
    ///
    /// Older layers in `seen` do no harm as sources: whatever they lead to has
    /// been seen already, and so is no longer open.
    #[inline(always)]
    fn run_as<const O: usize>(
        &mut self,
        strip: usize,
        start: usize,
        least: usize,
        mut above: u64,
        mut record: impl FnMut(Gain),
    ) -> (usize, u64) {
        let height = self.height;
        if self.seen.len() < (strip + 2) * height {
            self.seen.resize((strip + 2) * height, [0; 2]);
        }
        let most = (height - start).min(64);
        let (left, seen) = self.seen[strip * height + start..].split_at_mut(height);
        let (left, seen) = (&left[..most], &mut seen[..most]);
        // The last strip ends in a wall, so any strip will do beside it.
        let [words, beside] = [strip, (strip + 1).min(self.grid.strips() - 1)]
            .map(|strip| &self.grid.strip(strip)[start..][..most + 1]);
        // Bit rotates stand in for shifts here and below: some CPUs shift two words slowly.
        let masks =
            |at: usize| (words[at], words[at] & (words[at] & !1 | beside[at] & 1).rotate_right(1));

        let (mut free, mut flat) = masks(0);
        // A bit for each row so far, with the latest lowest.
        let (mut rows, mut turns, mut spills) = (0, 0u64, 0u64);
        while rows < most {
            let (free_below, flat_below) = masks(rows + 1);
            let (here, carry) = (seen[rows], left[rows][O] >> 63);
            let may_rotate = flat & flat_below;

            let open = if O == 0 { flat } else { free & free_below } & !here[O];
            let seeds = (above | here[1 - O] & may_rotate | carry) & open;
            let poses = ((open.wrapping_add(seeds) ^ open) | seeds) & open;
            seen[rows][O] = here[O] | poses;
            if poses != 0 {
                let (from_above, from_left) = (poses & above, poses & (poses << 1 | carry));
                record(Gain {
                    row: start + rows,
                    strip,
                    orientation: self.orientation,
                    poses,
                    from_above,
                    from_left,
                });
            }

            turns = (turns << 1) + u64::from(poses & may_rotate & !here[1 - O] != 0);
            spills = spills.rotate_left(1) ^ poses >> 63;
            (above, free, flat, rows) = (poses, free_below, flat_below, rows + 1);
            if poses | u64::from(rows < least) == 0 {
                break;
            }
        }
        let end = start + rows;
        self.turns.extend(Span::around(turns, strip, end));
        self.spills
            .extend(Span::around(spills, strip + 1, end).filter(|_| strip + 1 < self.strips));
        (end, if end < height { above } else { 0 })
    }
}
