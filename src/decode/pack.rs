//! Packs the text of one JSON row into bits, 16 cells at a time.
//!
//! The text is XORed with a row of zeros in the same spacing. That leaves 1 at a
//! wall and 0 everywhere else, and any other value means that this is no plain row.
//!
//! ```text
//! text     0 , 1 , 1 , 0 ,
//! zeros    0 , 0 , 0 , 0 ,
//! XOR      0 0 1 0 1 0 0 0
//! ```
//!
//! `STEP` is the bytes from one cell to the next: 2 for `0,1` and 3 for `0, 1`.

use wide::bytemuck::cast;
use wide::u8x16;

/// Gives `put` each strip's number and word, and says whether it is a plain row.
///
/// `text` starts at the first of `cols` cells and is `cols * STEP` bytes long.
/// The bytes after the last cell are not looked at.
#[inline]
pub(super) fn row<const STEP: usize>(
    text: &[u8],
    cols: usize,
    mut put: impl FnMut(usize, u64),
) -> bool {
    if cols < 16 {
        return one_by_one::<STEP>(text, cols, put);
    }
    let mut stray = [u8x16::splat(0); STEP];
    let mut word_of = |text: &[u8]| {
        let chunks = text.chunks_exact(16 * STEP).enumerate();
        chunks.fold(0, |word, (at, chunk)| {
            word | sixteen::<STEP, false>(chunk, &mut stray) << (16 * at)
        })
    };
    let before_last = (cols - 1) / 16 * 16;
    let mut whole_words = text[..before_last * STEP].chunks_exact(64 * STEP);
    for (strip, text) in whole_words.by_ref().enumerate() {
        put(strip, word_of(&text[..64 * STEP]));
    }
    let word = word_of(whole_words.remainder());

    // The last 16 cells overlap those before, so that no load passes the row.
    let last = sixteen::<STEP, true>(&text[(cols - 16) * STEP..][..16 * STEP], &mut stray);
    put(before_last / 64, word | last >> (16 - (cols - before_last)) << (before_last % 64));
    let not_a_wall = |at: usize| stray[at] & load(&const { repeat(STEP, [0xfe, 0xff, 0xff]) }, at);
    zeros((0..STEP).map(not_a_wall).fold(u8x16::splat(0), |all, bits| all | bits)) == 0xffff
}

fn one_by_one<const STEP: usize>(
    text: &[u8],
    cols: usize,
    mut put: impl FnMut(usize, u64),
) -> bool {
    let (mut word, mut plain) = (0, true);
    for (col, cell) in text.chunks_exact(STEP).enumerate() {
        word |= u64::from(cell[0] == b'0') << col;
        plain &= cell[0] | 1 == b'1' && (col == cols - 1 || cell[1..] == b", "[..STEP - 1]);
    }
    put(0, word);
    plain
}

#[inline(always)]
fn load(bytes: &[u8], at: usize) -> u8x16 {
    u8x16::from_array(bytes.as_chunks::<16>().0[at])
}

/// A bit for each lane that is 0.
#[inline(always)]
fn zeros(lanes: u8x16) -> u32 {
    lanes.simd_eq(u8x16::splat(0)).to_bitmask()
}

/// The free cells among 16. All bits that differ from zeros are added to `stray`.
#[inline(always)]
fn sixteen<const STEP: usize, const LAST: bool>(text: &[u8], stray: &mut [u8x16; STEP]) -> u64 {
    let mut walls = |at: usize| {
        let mut walls = load(text, at) ^ load(&const { repeat(STEP, *b"0, ") }, at);
        if LAST {
            walls &= load(&const { up_to_last_cell(STEP) }, at);
        }
        stray[at] |= walls;
        walls
    };
    if STEP == 2 {
        // A cell and its comma are one 16-bit lane, which narrows to the cell.
        let lanes = |walls: u8x16| {
            if cfg!(target_endian = "big") {
                cast::<_, wide::i16x8>(walls) >> 8
            } else {
                cast(walls)
            }
        };
        zeros(u8x16::narrow_i16x8(lanes(walls(0)), lanes(walls(1)))).into()
    } else {
        // 3 and 16 share no factor, so the cells of three vectors fall in 16
        // different lanes. Two lookups put them back in order.
        let [low, high, ..] = zeros(walls(0) | walls(1) | walls(2)).to_le_bytes();
        (IN_ORDER[0][usize::from(low)] | IN_ORDER[1][usize::from(high)]).into()
    }
}

const fn repeat(step: usize, pattern: [u8; 3]) -> [u8; 48] {
    let (mut bytes, mut at) = ([0; 48], 0);
    while at < 48 {
        bytes[at] = pattern[at % step];
        at += 1;
    }
    bytes
}

const fn up_to_last_cell(step: usize) -> [u8; 48] {
    let mut bytes = [0xff; 48];
    bytes[15 * step + 1] = 0;
    bytes[15 * step + 2] = 0;
    bytes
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
