//! Packs evenly spaced cells into bits, 16 at a time.
//!
//! The text is XORed with a *blank*: free cells in the same spacing. That leaves 1 at a
//! wall and 0 everywhere else. Any other bit is *stray*, and means that the text does not
//! follow the pattern.
//!
//! ```text
//! text     0 , 1 , 1 , 0 ,
//! blank    0 , 0 , 0 , 0 ,
//! XOR      0 0 1 0 1 0 0 0
//! ```

use wide::bytemuck::{cast, cast_slice, cast_slice_mut};
use wide::{i16x8, u8x16};

const ZERO: u8x16 = u8x16::ZERO;

/// As the `STEP` of a function, this picks the version that takes cells in any spacing.
pub(super) const ANY_STEP: usize = 0;

/// How the cells of a row are written: one byte each, with the same gap between them.
pub(super) struct Cells {
    /// The bytes of a free cell and of a wall.
    glyphs: [u8; 2],
    /// The bytes from one cell to the next.
    pub step: usize,
    /// Three times `step` vectors, for 16 cells: their blank, the bits that are stray in it,
    /// and each cell's bit of the result, in the 16-bit lane that the cell falls in.
    vectors: Vec<u8x16>,
}

impl Cells {
    /// Cells that are written as `glyphs`, with `gap` between them.
    pub fn new(glyphs: [u8; 2], gap: &[u8]) -> Self {
        let step = 1 + gap.len();
        let mut vectors = vec![ZERO; 3 * step];
        let (masks, bits) = vectors.split_at_mut(2 * step);
        let (blank, stray) = cast_slice_mut::<_, u8>(masks).split_at_mut(16 * step);
        let cell_and_gap = glyphs[..1].iter().chain(gap);
        blank.iter_mut().zip(cell_and_gap.cycle()).for_each(|(blank, &byte)| *blank = byte);
        stray.fill(0xff);
        for cell in 0..16 {
            stray[cell * step] = !(glyphs[0] ^ glyphs[1]);
            cast_slice_mut::<_, u16>(bits)[cell * step / 2] = 1 << cell;
        }
        Self { glyphs, step, vectors }
    }

    /// What stands between two cells. In a run that is nothing.
    pub fn gap(&self) -> &[u8] {
        &self.blank()[1..self.step]
    }

    pub fn is_free(&self, glyph: u8) -> bool {
        glyph == self.glyphs[0]
    }

    /// The bytes from the first of `cols` cells to the last.
    pub fn row_len(&self, cols: usize) -> usize {
        (cols - 1) * self.step + 1
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.vectors[..])
    }

    /// How many cells `text` starts with. Its first byte must be one.
    pub fn count(&self, text: &[u8]) -> usize {
        let more = text[1..].chunks_exact(self.step).take_while(|text| {
            is_same(&text[..self.step - 1], self.gap()) && self.is_glyph(text[self.step - 1])
        });
        1 + more.count()
    }

    /// Appends a row of `cols` cells to `text`, with walls in the columns that `walls` lists.
    pub fn write(&self, cols: usize, walls: impl Iterator<Item = usize>, text: &mut Vec<u8>) {
        let (start, end) = (text.len(), text.len() + self.row_len(cols));
        let blank = self.blank();
        while text.len() < end {
            text.extend_from_slice(&blank[..blank.len().min(end - text.len())]);
        }
        walls.for_each(|col| text[start + col * self.step] = self.glyphs[1]);
    }

    /// Gives `put` the number and the word of each strip, and says whether `row` follows
    /// the pattern. `row` is [`Cells::row_len`]`(cols)` bytes long, and `STEP` is either
    /// [`ANY_STEP`] or the true step.
    #[inline(always)]
    pub fn pack<const STEP: usize>(
        &self,
        row: &[u8],
        cols: usize,
        mut put: impl FnMut(usize, u64),
    ) -> bool {
        // The last cell has no gap after it, so it is packed on its own.
        let (text, count) = (&row[..row.len() - 1], cols - 1);
        let step = if STEP == ANY_STEP { self.step } else { STEP };
        let (word, fits) = match step {
            _ if count < 16 => self.pack_one_by_one(text, step),
            1 => self.pack_run(text, count, &mut put),
            2 => self.pack_close::<2>(text, count, &mut put),
            3 => self.pack_close::<3>(text, count, &mut put),
            _ => self.pack_apart(text, count, &mut put),
        };
        let last = row[row.len() - 1];
        put(count / 64, word | u64::from(self.is_free(last)) << (count % 64));
        fits && self.is_glyph(last)
    }

    #[inline(always)]
    fn pack_one_by_one(&self, text: &[u8], step: usize) -> (u64, bool) {
        let (gap, mut word, mut fits) = (&self.blank()[1..step], 0, true);
        for cell in text.chunks_exact(step).rev() {
            word = word << 1 | u64::from(self.is_free(cell[0]));
            fits &= self.is_glyph(cell[0]) & is_same(&cell[1..], gap);
        }
        (word, fits)
    }

    /// For `011` and `.##`.
    #[inline(always)]
    fn pack_run(&self, text: &[u8], count: usize, put: impl FnMut(usize, u64)) -> (u64, bool) {
        let ([free, wall], mut plain) = (self.glyphs.map(u8x16::splat), u8x16::splat(0xff));
        let word = by_sixteen(text, count, 1, put, |group| {
            let cells = load(group, 0);
            plain &= cells.simd_eq(free) | cells.simd_eq(wall);
            cells.simd_eq(free).to_bitmask()
        });
        (word, plain.to_bitmask() == 0xffff)
    }

    /// For `0,1` and `0, 1`.
    #[inline(always)]
    fn pack_close<const STEP: usize>(
        &self,
        text: &[u8],
        count: usize,
        put: impl FnMut(usize, u64),
    ) -> (u64, bool) {
        let blank: [u8x16; STEP] = std::array::from_fn(|at| self.vectors[at]);
        let mut seen = [ZERO; STEP];
        let word = by_sixteen(text, count, STEP, put, |group| {
            let mut walls = |at: usize| {
                let walls = load(group, at) ^ blank[at];
                seen[at] |= walls;
                walls
            };
            if STEP == 2 {
                // A cell and its gap are one 16-bit lane, which narrows to the cell.
                let shift = if cfg!(target_endian = "big") { 8 } else { 0 };
                let mut lanes = |at: usize| cast::<_, i16x8>(walls(at)) >> shift;
                zeros(u8x16::narrow_i16x8(lanes(0), lanes(1)))
            } else {
                // 3 and 16 share no factor, so the cells of three vectors fall in 16
                // different lanes. Two lookups put them back in order.
                let [low, high, ..] = zeros(walls(0) | walls(1) | walls(2)).to_le_bytes();
                (IN_ORDER[0][usize::from(low)] | IN_ORDER[1][usize::from(high)]).into()
            }
        });
        let stray = (0..STEP).fold(ZERO, |all, at| all | seen[at] & self.vectors[STEP + at]);
        (word, stray == ZERO)
    }

    /// For any wider gap.
    fn pack_apart(&self, text: &[u8], count: usize, put: impl FnMut(usize, u64)) -> (u64, bool) {
        let mut stray = ZERO;
        let word = by_sixteen(text, count, self.step, put, |group| {
            let (free, more_stray) = self.scan_group(group);
            stray |= more_stray;
            free.reduce_add().cast_unsigned().into()
        });
        (word, stray == ZERO)
    }

    /// For 16 digits with gaps: lanes that add up to the free cells, and the stray bits.
    #[inline(always)]
    fn scan_group(&self, group: &[u8]) -> (i16x8, u8x16) {
        let (blank, rest) = self.vectors.split_at(self.step);
        let (stray_bits, cell_bits) = rest.split_at(self.step);
        let (mut free, mut stray) = (i16x8::ZERO, ZERO);
        let masks = blank.iter().zip(stray_bits).zip(cell_bits);
        for (&text, ((&blank, &stray_bits), &cell_bits)) in group.as_chunks().0.iter().zip(masks) {
            let walls = u8x16::from_array(text) ^ blank;
            stray |= walls & stray_bits;
            free |= cast::<_, i16x8>(walls).simd_eq(i16x8::ZERO) & cast::<_, i16x8>(cell_bits);
        }
        (free, stray)
    }

    fn blank(&self) -> &[u8] {
        cast_slice(&self.vectors[..self.step])
    }

    fn is_glyph(&self, byte: u8) -> bool {
        (byte == self.glyphs[0]) | (byte == self.glyphs[1])
    }
}

/// `==` for slices of one length that are too short to be worth a call to `memcmp`.
#[inline(always)]
pub(super) fn is_same(left: &[u8], right: &[u8]) -> bool {
    left.iter().zip(right).all(|(left, right)| left == right)
}

/// Joins what `free` finds in each group of 16 cells into words. Full words go to `put`, and
/// the cells that are left over are returned. `count` is at least 16.
#[inline(always)]
fn by_sixteen(
    text: &[u8],
    count: usize,
    step: usize,
    mut put: impl FnMut(usize, u64),
    mut free: impl FnMut(&[u8]) -> u32,
) -> u64 {
    let mut group = |text: &[u8], cell: usize| u64::from(free(&text[cell * step..][..16 * step]));
    for strip in 0..count / 64 {
        let (text, mut word) = (&text[64 * step * strip..][..64 * step], 0);
        for cell in [0, 16, 32, 48] {
            word |= group(text, cell) << cell;
        }
        put(strip, word);
    }
    let (mut word, mut cell) = (0, count / 64 * 64);
    while cell + 16 <= count {
        word |= group(text, cell) << (cell % 64);
        cell += 16;
    }
    // The last group overlaps those before it, so that no load passes the row.
    word | group(text, count - 16) >> (16 - count % 16) << (cell % 64)
}

#[inline(always)]
fn load(bytes: &[u8], at: usize) -> u8x16 {
    u8x16::from_array(bytes.as_chunks().0[at])
}

/// A bit for each lane that is 0.
#[inline(always)]
fn zeros(lanes: u8x16) -> u32 {
    lanes.simd_eq(ZERO).to_bitmask()
}

/// For each half of the lanes and each set of them, the cells there. Cell `c` is
/// in lane `3c % 16`.
static IN_ORDER: [[u16; 256]; 2] = {
    let (mut table, mut at) = ([[0; 256]; 2], 0);
    while at < 16 * 256 {
        let (cell, lanes) = (at / 256, at % 256);
        let lane = 3 * cell % 16;
        table[lane / 8][lanes] |= (lanes as u16 >> (lane % 8) & 1) << cell;
        at += 1;
    }
    table
};
