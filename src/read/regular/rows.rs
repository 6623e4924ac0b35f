//! Rows that follow a pattern, packed as a [`Grid`] holds them.

use std::iter::successors;

use super::cells::ANY_STEP;
use super::pattern::Pattern;
use crate::puzzle::Grid;

const WORD: usize = size_of::<u64>();

/// The rows packed so far. Their exact text can be rebuilt from them and their pattern.
pub(super) struct Rows {
    pub pattern: Pattern,
    pub max_side: usize,
    pub count: usize,
    /// How many rows `words` has room for. One past `max_side` is enough to refuse a grid.
    capacity: usize,
    /// Strips as in a grid of `capacity` rows. Every bit past `count` rows is clear.
    words: Vec<u64>,
}

impl Rows {
    /// The rows that `text` starts with, and how many bytes they take.
    pub fn new(text: &[u8], pattern: Pattern, max_side: usize) -> (Self, usize) {
        let max_side = max_side.min(Grid::MAX_SIDE);
        let mut rows = Self { pattern, max_side, count: 0, capacity: 0, words: Vec::new() };
        rows.reserve(text.len(), text.len());
        let packed = rows.pack(text);
        (rows, packed)
    }

    /// The most bytes for the rows in a text of `len` bytes.
    pub fn max_memory(len: usize, max_side: usize) -> usize {
        // The rows may be up to twice too wide, and one too many.
        let by_cells = 2 * WORD * Grid::most_words(len, max_side.min(Grid::MAX_SIDE) + 1);
        // No row takes more than its text did, and two clear rows end each strip.
        let by_text = len + 256;
        by_cells.min(by_text) + Pattern::MAX_MEMORY
    }

    pub fn memory(&self) -> usize {
        WORD * self.words.capacity() + self.pattern.memory()
    }

    /// The bytes that [`Rows::reserve`] allocates.
    pub fn memory_to_reserve(&self, len: usize, max_len: usize) -> usize {
        let words = |capacity| Grid::words_for(capacity, self.pattern.cols);
        self.capacity_for(len, max_len).map_or(0, |capacity| WORD * words(capacity))
    }

    /// Makes room for the rows in `len` more bytes, of at most `max_len` that may yet come.
    pub fn reserve(&mut self, len: usize, max_len: usize) {
        let Some(capacity) = self.capacity_for(len, max_len) else { return };
        let mut words = vec![0; Grid::words_for(capacity, self.pattern.cols)];
        let old_strips = self.words.chunks(Grid::height_for(self.capacity));
        for (new, old) in words.chunks_mut(Grid::height_for(capacity)).zip(old_strips) {
            new[..self.count].copy_from_slice(&old[..self.count]);
        }
        (self.words, self.capacity) = (words, capacity);
    }

    /// The capacity to grow to, if there is too little.
    fn capacity_for(&self, len: usize, max_len: usize) -> Option<usize> {
        // The first row has no separator before it.
        let missing = if self.count == 0 { self.pattern.separator.len() } else { 0 };
        let rows = |len: usize| {
            (self.count + len.saturating_add(missing) / self.pattern.period())
                .min(self.max_side + 1)
        };
        let needed = rows(len);
        // Halve down from the most rows, so that doubling ends exactly there.
        let mut capacity = rows(max_len);
        while capacity / 2 >= needed.max(1) {
            capacity /= 2;
        }
        (needed > self.capacity).then_some(capacity)
    }

    /// Packs as many rows from the start of `text` as follow the pattern and have room, and
    /// says how many bytes they took. Each row but the first comes after a separator.
    pub fn pack(&mut self, text: &[u8]) -> usize {
        // Each common spacing gets a loop of its own, which keeps its vectors in registers.
        match self.pattern.cells.step {
            1 => self.pack_by::<1>(text),
            2 => self.pack_by::<2>(text),
            3 => self.pack_by::<3>(text),
            _ => self.pack_by::<ANY_STEP>(text),
        }
    }

    #[inline(never)]
    fn pack_by<const STEP: usize>(&mut self, text: &[u8]) -> usize {
        let Self { pattern, count, capacity, words, .. } = self;
        let (height, period, mut packed) = (Grid::height_for(*capacity), pattern.period(), 0);
        if *count == 0 {
            // The pattern was learnt from this row, so it fits.
            packed = pattern.cells.row_len(pattern.cols);
            pattern.cells.pack::<STEP>(&text[..packed], pattern.cols, |strip, word| {
                words[strip * height] = word;
            });
            *count = 1;
        }
        for (row, text) in (*count..*capacity).zip(text[packed..].chunks_exact(period)) {
            let words = &mut words[row..];
            if !pattern.pack::<STEP>(text, |strip, word| words[strip * height] = word) {
                words.iter_mut().step_by(height).for_each(|word| *word = 0);
                break;
            }
            (*count, packed) = (row + 1, packed + period);
        }
        packed
    }

    pub fn is_free(&self, row: usize, col: usize) -> bool {
        self.words[col / 64 * Grid::height_for(self.capacity) + row] >> (col % 64) & 1 != 0
    }

    /// The columns of the walls in `row`.
    pub fn walls(&self, row: usize) -> impl Iterator<Item = usize> {
        let words = self.words[row..].iter().step_by(Grid::height_for(self.capacity));
        let clear_bits = words.enumerate().flat_map(|(strip, free)| {
            let rests = successors(Some(!free), |walls| Some(walls & walls.wrapping_sub(1)));
            let rests = rests.take_while(|&walls| walls != 0);
            rests.map(move |walls| 64 * strip + walls.trailing_zeros() as usize)
        });
        clear_bits.take_while(|&col| col < self.pattern.cols)
    }

    pub fn has_free_cell(&self) -> bool {
        self.words.iter().any(|&word| word != 0)
    }

    /// Moves the rows into a grid.
    pub fn take_grid(&mut self) -> Option<Grid> {
        self.capacity = 0;
        let (count, words) = (std::mem::take(&mut self.count), std::mem::take(&mut self.words));
        Grid::from_strips(count, self.pattern.cols, words).ok()
    }
}
